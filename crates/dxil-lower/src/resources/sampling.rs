//! Sampling, gathering, levels of detail and feedback.
//!
//! A method has its arguments in the order of its operation's parameters, but for the optional ones, which come last
//! and differ in type: offsets are integers, the clamp is a float and the status a pointer. So one function serves all.

use dxil_ir::{Const, Emit, Type, Value};
use dxil_shader::{DxOp, EmitDx, Param};
use smallvec::SmallVec;

use super::handles::Handle;
use super::methods::Status;
use super::words;
use crate::translate::{Components, Lowered, Lowering};

/// The validator refuses a constant bias outside this range.
const BIAS_RANGE: (f64, f64) = (-16.0, 15.99);

/// `choice` is the channel of a gather, or whether a level of detail is clamped.
pub(super) fn sample(l: &mut Lowering<'_>, op: DxOp, choice: u32, args: &[Value], ty: Type) -> Option<Lowered> {
    let (status, args) = Status::take(l, args);
    let (&object, args) = args.split_first()?;
    let (texture, mut args) = (Handle::of(l, object), args.iter().copied());
    let kind = texture.properties.kind;

    let mut operands = SmallVec::<[Value; 20]>::new();
    let mut vector = Components::new().into_iter();
    for param in op.info().params {
        use Param::*;
        let count = match param.name {
            Coord0 | C0 if op != DxOp::CalculateLOD => kind.coordinate_count(),
            Coord0 | Ddx0 | Ddy0 => kind.axis_count(),
            _ => 0,
        };
        if count > 0 {
            vector = l.components(args.next()?).into_iter().take(count).collect::<Components>().into_iter();
        }
        operands.push(match param.name {
            Handle => texture.value,
            SampledTex | Sampler => super::handle(l, args.next()?),
            CompareValue | Lod | LOD => required(l, args.next()?),
            Bias => bias(l, args.next()?),
            Channel => l.u32(choice),
            Clamped => Const::bool(choice != 0).into(),
            Offset0 | Offset1 | Offset2 => l.undef(Type::I32),
            Clamp => l.undef(Type::F32),
            _ => match vector.next() {
                Some(component) => l.defined(component),
                None => l.undef(Type::F32),
            },
        });
    }

    let mut offsets = SmallVec::<[Components; 1]>::new();
    for arg in args {
        match l.cx().types.is_float(l.cx().types.lane(l.old_type(arg))) {
            true => operands[op.position(Param::Clamp)?] = l.scalar(arg),
            false => offsets.push(l.components(arg)),
        }
    }
    let Some(first_offset) = op.position(Param::Offset0) else {
        let result = l.dx(op, ty, &operands);
        return Some(if ty == Type::VOID { Lowered::NOTHING } else { result.into() });
    };
    if offsets.is_empty() {
        offsets.push(Components::from_elem(l.u32(0), kind.offset_count()));
    }

    let leaf = l.leaf(ty);
    let mut results = Components::new();
    for offset in offsets {
        for (operand, component) in operands[first_offset..].iter_mut().zip(offset).take(kind.offset_count()) {
            *operand = l.defined(component);
        }
        let result = l.dx(op, leaf.element, &operands);
        status.iter().for_each(|status| status.note(l, result));
        results.push(result);
    }
    // A gather with four offsets takes one component from each of four.
    let components = match results[..] {
        [result] => words::members(l, result, (leaf.count as usize).min(4)),
        _ => results.into_iter().zip(0..4).map(|(result, member)| l.extract_value(result, member)).collect(),
    };
    Some(components.into())
}

fn required(l: &mut Lowering<'_>, old: Value) -> Value {
    let value = l.scalar(old);
    l.defined(value)
}

fn bias(l: &mut Lowering<'_>, old: Value) -> Value {
    let bias = required(l, old);
    let clamped = l.cx().float_value(bias).map(|bias| bias.clamp(BIAS_RANGE.0, BIAS_RANGE.1));
    clamped.map_or(bias, |bias| l.build.cx.float(Type::F32, bias).into())
}
