//! `Process*TessFactors`: factors made fit for the hull shader's partitioning, and inside factors derived from the edges.
//!
//! Two results differ from DXC's, which gives zero for every `pow2` factor and an isoline's detail for its density.

use dxil_ir::{BinaryOp, CastOp, Emit, Type, Value};
use dxil_shader::{DxOp, Partitioning};

use super::Call;
use super::bits::{EXPONENT, MANTISSA};
use super::formulas::clamp;
use crate::math::Math;
use crate::translate::{Components, Lowered, Lowering};

/// How the factors of the edges give one for the inside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blend {
    Average,
    Max,
    Min,
}

/// Which edges an inside factor comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edges {
    All,
    /// Each axis has two.
    ByAxis,
}

/// With odd partitioning, a smaller inside factor would make the inside collapse.
const SMALL: f64 = 3.0;

pub(super) fn isoline(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let Some(partitioning) = partitioning(l) else { return Some(Lowered::NOTHING) };
    for position in 0..2 {
        let raw = call.number(l, position)?;
        let factor = limit(l, partitioning, raw);
        let factor = round_up(l, partitioning, factor);
        call.output(l, position + 2, factor)?;
    }
    Some(Lowered::NOTHING)
}

pub(super) fn patch(l: &mut Lowering<'_>, call: Call<'_>, from: Edges, blend: Blend) -> Option<Lowered> {
    let Some(partitioning) = partitioning(l) else { return Some(Lowered::NOTHING) };
    let (mut edges, scales, mut rounded_edges) = (call.numbers(l, 0)?, call.numbers(l, 1)?, Components::new());
    for edge in &mut edges {
        let (limited, one) = (limit(l, partitioning, *edge), l.constant(*edge, 1.0));
        rounded_edges.push(round_up(l, partitioning, limited));
        *edge = l.apply(DxOp::FMax, &[*edge, one]);
    }

    let mut insides = Components::new();
    for (edges, scale) in edges.chunks(if from == Edges::ByAxis { 2 } else { 4 }).zip(scales) {
        let bounds = [scale, l.constant(scale, 0.0), l.constant(scale, 1.0)];
        let (blended, scale) = (combine(l, blend, edges)?, clamp(l, bounds));
        let scaled = l.mul(blended, scale);
        let mut inside = limit(l, partitioning, scaled);
        if partitioning == Partitioning::FractionalOdd {
            let unscaled = combine(l, if blend == Blend::Max { blend } else { Blend::Average }, edges)?;
            let unscaled = limit(l, partitioning, unscaled);
            inside = replace_small(l, inside, unscaled);
        }
        insides.push(inside);
    }
    if let (Partitioning::FractionalOdd, &[u, v]) = (partitioning, &insides[..]) {
        let larger = l.apply(DxOp::FMax, &[u, v]);
        insides.iter_mut().for_each(|inside| *inside = replace_small(l, *inside, larger));
    }
    if edges.len() == 4 && insides.len() == 1 {
        insides.push(insides[0]);
    }

    let rounded_insides: Components = insides.iter().map(|&inside| round_up(l, partitioning, inside)).collect();
    call.output(l, 2, rounded_edges)?;
    call.output(l, 3, rounded_insides)?;
    call.output(l, 4, insides).map(|()| Lowered::NOTHING)
}

fn partitioning(l: &mut Lowering<'_>) -> Option<Partitioning> {
    let hull = l.facts.entry_of(l.func).and_then(|entry| entry.hull);
    if hull.is_none() {
        l.fail("tessellation factors can only be processed in a hull shader");
    }
    hull.map(|hull| hull.partitioning)
}

fn combine(l: &mut Lowering<'_>, blend: Blend, edges: &[Value]) -> Option<Value> {
    let mut pair = |a, b| match blend {
        Blend::Average => l.add(a, b),
        Blend::Max => l.apply(DxOp::FMax, &[a, b]),
        Blend::Min => l.apply(DxOp::FMin, &[a, b]),
    };
    let halves: Components = edges.chunks(2).filter_map(|half| half.iter().copied().reduce(&mut pair)).collect();
    let all = halves.into_iter().reduce(pair)?;
    Some(if blend == Blend::Average { l.times(all, 1.0 / edges.len() as f64) } else { all })
}

/// `factor`, or if that is small then `substitute`, as far as that is.
fn replace_small(l: &mut Lowering<'_>, factor: Value, substitute: Value) -> Value {
    let small = l.constant(factor, SMALL);
    let (is_small, substitute) = (l.less(factor, small), l.apply(DxOp::FMin, &[substitute, small]));
    l.select(is_small, substitute, factor)
}

fn limit(l: &mut Lowering<'_>, partitioning: Partitioning, factor: Value) -> Value {
    let (low, high) = match partitioning {
        Partitioning::FractionalOdd => (1.0, 63.0),
        Partitioning::FractionalEven => (2.0, 64.0),
        _ => (1.0, 64.0),
    };
    let operands = [factor, l.constant(factor, low), l.constant(factor, high)];
    clamp(l, operands)
}

fn round_up(l: &mut Lowering<'_>, partitioning: Partitioning, factor: Value) -> Value {
    match partitioning {
        Partitioning::Integer => l.apply(DxOp::RoundPi, &[factor]),
        // Any bit of the mantissa carries into the exponent.
        Partitioning::PowerOfTwo => {
            let bits = l.change(CastOp::Bitcast, factor, Type::I32);
            let carried = l.with(bits, BinaryOp::Add, MANTISSA);
            let power = l.with(carried, BinaryOp::And, EXPONENT);
            l.change(CastOp::Bitcast, power, Type::F32)
        }
        _ => factor,
    }
}
