//! Chains of `llvm.memcpy`, which high-level IR has wherever a struct is passed on.
//!
//! ```text
//! memcpy(b, a, 64)              memcpy(b, a, 64)
//! memcpy(c, b, 64)      =>      memcpy(c, a, 64)
//! memcpy(a, c, 64)
//! ```

use dxil_analysis::{Address, FunctionUnit, Places};
use dxil_ir::{Align, Body, CastOp, Context, Inst, Op, Value};

use super::accesses;

/// How many earlier copies are remembered.
const WINDOW: usize = 32;

// The positions among a call's operands.
const SOURCE: usize = 1;
const ALIGNMENT: usize = 3;

/// A copy of a constant number of bytes that is not volatile.
#[derive(Clone, Copy)]
struct BlockCopy {
    to: Value,
    from: Value,
    bytes: u64,
    alignment: Option<Align>,
}

impl BlockCopy {
    fn of(cx: &Context, body: &Body, inst: Inst) -> Option<Self> {
        let (Op::Call(callee), &[to, from, bytes, alignment, volatile]) = body.definition(inst.into())? else {
            return None;
        };
        let is_copy = cx.globals[callee].name().starts_with("llvm.memcpy.") && cx.bits(volatile) == Some(0);
        is_copy.then_some(Self { to, from, bytes: cx.bits(bytes)?, alignment: Align::from_bytes(cx.bits(alignment)?) })
    }
}

pub(super) fn forward_block_copies(unit: &mut FunctionUnit<'_>) {
    // The copies whose two sides are still equal.
    let (mut intact, mut needless) = (Vec::<BlockCopy>::new(), Vec::new());
    for inst in unit.body.all_insts().filter(|&inst| !matches!(unit.body[inst].op, Op::Binary(_))).collect::<Vec<_>>() {
        let (cx, body) = (&mut *unit.cx, &mut *unit.body);
        let Some(mut copy) = BlockCopy::of(cx, body, inst) else {
            match (body[inst].op, intact.is_empty()) {
                (_, true) => {}
                (Op::Store(_), _) if !unit.effects(inst).volatile => {
                    forget(unit.cx, unit.body, &mut intact, unit.body.operands(inst)[0]);
                }
                (op, _)
                    if op.is_terminator() || unit.effects(inst).writes.intersects(Places::THREAD | Places::SHARED) =>
                {
                    intact.clear();
                }
                _ => {}
            }
            continue;
        };
        let is_source = |earlier: &&BlockCopy| is_same(body, earlier.to, copy.from) && earlier.bytes >= copy.bytes;
        let earlier = intact.iter().rev().find(is_source).copied();
        if is_same(body, copy.to, earlier.unwrap_or(copy).from) {
            needless.push(inst);
            continue;
        }
        if let Some(earlier) = earlier
            && cx.type_of(body, earlier.from) == cx.type_of(body, copy.from)
            && are_apart(cx, body, earlier.from, copy.to)
        {
            (copy.from, copy.alignment) = (earlier.from, copy.alignment.min(earlier.alignment));
            body.set_operand(inst, SOURCE, copy.from);
            body.set_operand(inst, ALIGNMENT, cx.u32(copy.alignment.and_then(Align::bytes).unwrap_or(1)).into());
        }
        forget(cx, body, &mut intact, copy.to);
        // Another thread may write what is not in the thread's own memory.
        let is_own = |pointer| cx.types.address_space(cx.type_of(body, pointer)) == Some(dxil_shader::spaces::THREAD);
        if intact.len() < WINDOW && are_apart(cx, body, copy.to, copy.from) && is_own(copy.to) && is_own(copy.from) {
            intact.push(copy);
        }
    }
    accesses::remove(unit, needless);
}

/// Drops the copies that a write through `pointer` may touch.
fn forget(cx: &Context, body: &Body, intact: &mut Vec<BlockCopy>, pointer: Value) {
    intact.retain(|copy| are_apart(cx, body, copy.to, pointer) && are_apart(cx, body, copy.from, pointer));
}

fn are_apart(cx: &Context, body: &Body, a: Value, b: Value) -> bool {
    let [a, b] = [a, b].map(|pointer| Address::of(cx, body, pointer).object);
    a.zip(b).is_some_and(|(a, b)| a != b)
}

/// Each call casts its pointers to bytes anew.
fn is_same(body: &Body, a: Value, b: Value) -> bool {
    let uncast = |pointer| match body.definition(pointer) {
        Some((Op::Cast(CastOp::Bitcast), &[inner])) => inner,
        _ => pointer,
    };
    uncast(a) == uncast(b)
}
