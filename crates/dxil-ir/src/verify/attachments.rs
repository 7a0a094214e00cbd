//! The attachments whose shape LLVM prescribes.

use super::{Check, ensure};
use crate::{Context, InstData, Meta, Op};

/// Checks the node that an instruction has under the kind called `name`.
pub fn check(cx: &Context, data: &InstData, name: &str, node: Meta) -> Check {
    let operands = cx.metadata.as_tuple(node).unwrap_or_default();
    match name {
        "dbg" => Err("!dbg must be a source location"),
        "fpmath" => {
            let accuracy = match operands {
                &[Some(only)] => cx.metadata.as_const(only).and_then(|constant| cx.float_value(constant)),
                _ => None,
            };
            ensure(cx.types.is_float(cx.types.lane(data.ty)), "!fpmath needs a float result")?;
            ensure(accuracy.is_some_and(|ulps| ulps.is_finite() && ulps > 0.0), "!fpmath must be one positive number")
        }
        "nonnull" => {
            let loads_pointer = matches!(data.op, Op::Load(_)) && cx.types.pointee(data.ty).is_some();
            ensure(loads_pointer, "!nonnull is only for loads of pointers")
        }
        "range" => check_ranges(cx, data, operands),
        _ => Ok(()),
    }
}

/// Half-open intervals, in signed order, that neither overlap nor touch. The last may wrap around.
fn check_ranges(cx: &Context, data: &InstData, operands: &[Option<Meta>]) -> Check {
    ensure(matches!(data.op, Op::Load(_) | Op::Call(_)), "!range is only for loads and calls")?;
    let limit = |operand: &Option<Meta>| {
        let constant = cx.metadata.as_const((*operand)?).filter(|&constant| cx.constants.ty(constant) == data.ty)?;
        cx.types.int_width(data.ty).and(cx.signed(constant))
    };
    let limits: Option<Vec<i64>> = operands.iter().map(limit).collect();
    let limits = limits.filter(|limits| limits.len() % 2 == 0).unwrap_or_default();
    let [first, .., end] = limits[..] else { return Err("!range must list pairs of integers of the result's type") };
    let rising = &limits[..limits.len() - usize::from(end < first)];
    ensure(rising.is_sorted_by(|a, b| a < b), "the intervals of !range are empty, out of order or not apart")
}
