//! Small local arrays that have to stay in memory, followed element by element.
//!
//! An array that is sometimes indexed by a variable cannot become values. But most of its accesses still name their
//! element, and a variable index can often reach only some:
//!
//! ```text
//! store float %x, float* %first
//! store float %y, float* %odd          ; element 2 * i + 1
//! %z = load float, float* %first       ; still %x
//! ```
//!
//! With a bit for each element, what is known and what will be read are each one word for each block.

use dxil_analysis::{FunctionUnit, Group, Object, Offset, Pass, Ranges, Run};

use dxil_ir::{BinaryOp, Block, Body, Inst, Op, Scalar, Type, TypeKind, Value};

use rustc_hash::FxHashMap;

use super::accesses::{self, Access, Kind, Usage};
use crate::edit;
use crate::ssa::{Definition, Skeleton, SsaBuilder};

pub(crate) static SMALL_ARRAYS: Pass = Pass {
    name: "small-arrays",
    group: Group::Optimize,
    summary: "Removes the loads and stores of small local arrays whose elements are known or never read",
    options: &[],
    run: Run::Function(follow_small_arrays),
};

/// An access, and the elements that it may touch.
#[derive(Clone, Copy)]
struct Touch {
    inst: Inst,
    block: Block,
    kind: Kind,
    elements: u64,
    /// Whether it certainly touches all of them.
    is_exact: bool,
}

fn follow_small_arrays(unit: &mut FunctionUnit<'_>) {
    let (mut skeleton, mut ssa, mut finished) = (None, None, Vec::new());
    for usage in accesses::locals(unit) {
        let Some((element, mut touches)) = touches(unit, &usage) else { continue };
        let skeleton = skeleton.get_or_insert_with(|| Skeleton::new(unit));
        skeleton.focus(unit.body, touches.iter().map(|touch| touch.block));
        let edges = skeleton.edges(unit.body);
        let known = known_loads(unit.body, &edges, &touches);
        if known.contains(&true) {
            let ssa = ssa.get_or_insert_with(|| SsaBuilder::new(unit));
            forward(unit, ssa, element, &touches, &known);
        }
        let mut is_known = known.into_iter();
        finished.extend(touches.extract_if(.., |_| is_known.next() == Some(true)).map(|load| load.inst));
        let unread = unread_stores(&edges, &touches);
        if !unread.is_empty() {
            accesses::hide_from_debuggers(unit.body, usage.object);
        }
        finished.extend(unread);
    }
    accesses::remove(unit, finished);
}

/// The element type and the accesses of an array of at most 64 scalars, if any of them names its element.
fn touches(unit: &FunctionUnit<'_>, usage: &Usage) -> Option<(Type, Vec<Touch>)> {
    let (cx, body) = (&*unit.cx, &*unit.body);
    let (Object::Local(array), &TypeKind::Array { element, len: len @ 1..=64 }) =
        (usage.object, &cx.types[usage.object.ty(cx, body)?])
    else {
        return None;
    };
    let (all, size) = (u64::MAX >> (64 - len), cx.layout.size(&cx.types, element));
    let ranges = Ranges { cx, body, threads: unit.entry().and_then(|entry| entry.threads) };
    let touch = |&Access { inst, kind, offset, ty }: &Access| {
        let (elements, is_exact) = match (offset, body.definition(body.operands(inst)[0])) {
            (Offset::Exact(offset), _) if ty == element => (1 << (offset / size), true),
            (_, Some((Op::Gep, &[base, zero, index]))) if base == array && cx.bits(zero) == Some(0) => {
                (reachable(ranges, index) & all, false)
            }
            _ => (all, false),
        };
        Touch { inst, block: body.block_of(inst), kind, elements, is_exact }
    };
    let is_worthwhile = cx.types.scalar(element).is_some()
        && edit::is_selectable(cx, element)
        && usage.accesses.iter().any(|access| matches!(access.offset, Offset::Exact(_)));
    is_worthwhile.then(|| (element, usage.accesses.iter().map(touch).collect()))
}

/// The numbers below 64 that an index can be.
fn reachable(ranges: Ranges<'_>, index: Value) -> u64 {
    let Some(ty @ Scalar::Int(32)) = ranges.cx.types.scalar(ranges.cx.type_of(ranges.body, index)) else {
        return u64::MAX;
    };
    let (base, shift) = match ranges.body.definition(index) {
        Some((Op::Binary(BinaryOp::Add), &[base, constant])) => {
            ranges.cx.bits(constant).map_or((index, 0), |shift| (base, shift))
        }
        _ => (index, 0),
    };
    let range = ranges.of(base, ty);
    let is_possible =
        |bits: u64| bits & !range.possible_bits == 0 && (range.min..=range.max).contains(&ty.to_i64(bits));
    (0..64u64).filter(|number| is_possible(number.wrapping_sub(shift) & ty.mask())).map(|number| 1 << number).sum()
}

/// What a block does to a set of elements.
#[derive(Clone, Copy, Default)]
struct Transfer {
    adds: u64,
    removes: u64,
}

impl Transfer {
    fn apply(self, set: u64) -> u64 {
        set & !self.removes | self.adds
    }

    fn then(self, next: Self) -> Self {
        Self { adds: next.apply(self.adds), removes: self.removes | next.removes }
    }
}

/// For each touch in `order`, the elements that some path to it has added and not removed since. The `edges` go in the
/// same direction, and all elements are there at the start of `full`.
fn flow<'a>(
    edges: impl Iterator<Item = (Block, Block)> + Clone,
    order: impl Iterator<Item = &'a Touch> + Clone,
    transfer: impl Fn(&Touch) -> Transfer,
    full: Option<Block>,
) -> Vec<u64> {
    let mut blocks = FxHashMap::from_iter(full.map(|block| (block, (u64::MAX, Transfer::default()))));
    for touch in order.clone() {
        let (_, whole) = blocks.entry(touch.block).or_default();
        *whole = whole.then(transfer(touch));
    }
    let mut grow = |(source, target)| {
        let after = blocks.get(&source).map_or(0, |&(before, whole)| whole.apply(before));
        let (before, _) = blocks.entry(target).or_default();
        std::mem::replace(before, *before | after) != *before
    };
    while edges.clone().fold(false, |has_grown, edge| grow(edge) | has_grown) {}

    let sets = order.map(|touch| {
        let (set, _) = blocks.entry(touch.block).or_default();
        std::mem::replace(set, transfer(touch).apply(*set))
    });
    sets.collect()
}

/// For each touch, whether it is a load of an element that every path has stored or loaded since it last changed.
fn known_loads(body: &Body, edges: &[(Block, Block)], touches: &[Touch]) -> Vec<bool> {
    let forgets = |touch: &Touch| match touch.kind {
        _ if touch.is_exact => Transfer { adds: 0, removes: touch.elements },
        Kind::Load => Transfer::default(),
        Kind::Store => Transfer { adds: touch.elements, removes: 0 },
        Kind::Lifetime => Transfer { adds: u64::MAX, removes: 0 },
    };
    let unknown = flow(edges.iter().copied(), touches.iter(), forgets, Some(body.entry()));
    touches
        .iter()
        .zip(unknown)
        .map(|(touch, unknown)| touch.kind == Kind::Load && touch.is_exact && touch.elements & unknown == 0)
        .collect()
}

fn forward(
    FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>,
    ssa: &mut SsaBuilder,
    element: Type,
    touches: &[Touch],
    known: &[bool],
) {
    let mut events: Vec<_> = touches.iter().zip(known).filter(|(touch, _)| touch.is_exact).collect();
    events.sort_by_key(|(touch, _)| touch.elements);
    for of_element in
        events.chunk_by(|a, b| a.0.elements == b.0.elements).filter(|events| events.iter().any(|(_, known)| **known))
    {
        let events = of_element.iter().map(|&(touch, &is_known)| {
            let definition = if touch.kind == Kind::Store {
                Definition::StoredBy(touch.inst)
            } else {
                Definition::Value(touch.inst.into())
            };
            (touch.inst, (!is_known).then_some(definition))
        });
        let initial = cx.undef(element).into();
        ssa.replace_loads(cx, body, element, initial, events);
    }
}

fn unread_stores(edges: &[(Block, Block)], touches: &[Touch]) -> Vec<Inst> {
    let needs = |touch: &Touch| match touch.kind {
        Kind::Load => Transfer { adds: touch.elements, removes: 0 },
        _ => Transfer { adds: 0, removes: if touch.is_exact { touch.elements } else { 0 } },
    };
    let needed = flow(edges.iter().rev().map(|&(source, target)| (target, source)), touches.iter().rev(), needs, None);
    let unread = touches
        .iter()
        .rev()
        .zip(needed)
        .filter(|(touch, needed)| touch.kind == Kind::Store && touch.elements & needed == 0);
    unread.map(|(store, _)| store.inst).collect()
}
