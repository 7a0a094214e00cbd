//! The idioms of filling and copying an array. The loop stays, without its store, for `loop-deletion` to remove.

use dxil_analysis::{Dependences, Evolution, FunctionUnit, Induction, MemoryAccess, Test};
use dxil_ir::{BinaryOp, CastOp, Const, Emit, Function, Inst, Op, Type, Value};

use super::agenda::{Needs, Site, reshape_loops};
use super::formulas::{compute, counts_up, successes};
use crate::edit::{at_end, operand_insts, remove_dead, sole};
use crate::flow::depends_on_lanes;

pub(super) fn replace_transfers(unit: &mut FunctionUnit<'_>) {
    reshape_loops(unit, Needs::PREHEADER, transfer, |unit, _, site, transfer| replace_transfer(unit, site, transfer));
}

/// A `getelementptr` that moves on by one scalar in each round: its base, and its indices in the first.
type Walk = (Value, Vec<Evolution>);

enum Source {
    Byte(u8),
    Array(Walk),
}

struct Transfer {
    store: Inst,
    target: Walk,
    source: Source,
    test: Test,
    /// Whether the round in which the test fails stores too.
    precedes_test: bool,
}

fn walk(induction: Induction<'_>, access: &MemoryAccess) -> Option<Walk> {
    let (element, body) = (access.element.as_ref()?, induction.body);
    let (Op::Gep, [base, indices @ ..]) = body.definition(*body.operands(access.inst).first()?)? else { return None };
    let starts = indices.iter().map(|&index| induction.line(index).map(|[start, _]| start)).collect::<Option<_>>()?;
    let is_dense = element.subscripts[0].step(induction.nest).as_number() == Some(1);
    (is_dense && induction.is_outside(*base) && !access.effects.volatile).then_some((*base, starts))
}

fn transfer(unit: &FunctionUnit<'_>, induction: Induction<'_>) -> Option<Transfer> {
    let Induction { cx, body, dominators, loops, nest } = induction;
    let (test, dependences) = (induction.exit_test()?, Dependences { induction, facts: unit.facts });
    let accesses = dependences.accesses();
    let write = sole(accesses.iter().filter(|access| !access.effects.can_drop()))?;
    let (Op::Store(_), &[_, value]) = body.definition(write.inst.into())? else { return None };
    let (block, width) = (body.block_of(write.inst), cx.types.scalar(cx.type_of(body, value))?.bits());
    let source = match cx.bits(value) {
        Some(bits) if (0..width).step_by(8).all(|shift| (bits >> shift) as u8 == bits as u8) => {
            Source::Byte(bits as u8)
        }
        _ => Source::Array(walk(induction, accesses.iter().find(|read| value == read.inst)?)?),
    };
    let is_plain = (counts_up(&test) || test.successes().is_some())
        && test.start.ty().bits() == 32
        && width >= 16
        && loops.of(block) == Some(nest)
        && loops.latches(body, nest).all(|latch| dominators.dominates(block, latch))
        && !depends_on_lanes(unit, loops.blocks(nest))
        && accesses.iter().all(|other| other.inst == write.inst || !dependences.may_conflict(write, other, &[]));
    let (target, precedes_test) = (walk(induction, write)?, dominators.dominates(block, test.block));
    is_plain.then_some(Transfer { store: write.inst, target, source, test, precedes_test })
}

/// The first address of a walk as a pointer to bytes, and how an intrinsic's name spells that type.
fn first_byte<'a>(out: &mut impl Emit<'a>, (base, indices): &Walk) -> (Value, String) {
    let indices: Vec<Value> = indices.iter().map(|index| compute(out, index)).collect();
    let (pointer, ty) = (out.gep(*base, &indices), out.type_of(*base));
    let types = &mut out.builder().cx.types;
    let space = types.address_space(ty).unwrap_or_default();
    let bytes = types.pointer(Type::I8, space);
    (out.cast(CastOp::Bitcast, pointer, bytes), format!("p{}i8", space.0))
}

fn replace_transfer(unit: &mut FunctionUnit<'_>, site: &Site, transfer: Transfer) {
    let Transfer { store, target, source, test, precedes_test } = transfer;
    let size = unit.cx.layout.size(&unit.cx.types, unit.cx.type_of(unit.body, unit.body.operands(store)[1]));
    let mut out = at_end(unit, site.preheader(unit.body));
    let repeats = match test.successes() {
        Some(count) => out.u32(count as u32),
        None => successes(&mut out, &test),
    };
    let (last, size) = (out.u32(precedes_test.into()), out.u32(size as u32));
    let count = out.binary(BinaryOp::Add, repeats, last);
    let (bytes, (to, to_name)) = (out.binary(BinaryOp::Mul, count, size), first_byte(&mut out, &target));
    let (from, name) = match source {
        Source::Byte(byte) => {
            (out.builder().cx.scalar(Type::I8, byte.into()).into(), format!("llvm.memset.{to_name}.i32"))
        }
        Source::Array(walk) => {
            let (from, from_name) = first_byte(&mut out, &walk);
            (from, format!("llvm.memcpy.{to_name}.{from_name}.i32"))
        }
    };
    let arguments = [to, from, bytes, size, Const::FALSE.into()];
    let params = arguments.map(|argument| out.type_of(argument));
    let cx = &mut *out.builder().cx;
    let signature = cx.types.function(Type::VOID, &params);
    let intrinsic =
        cx.globals.function_named(&name).unwrap_or_else(|| cx.add_function(Function::new(&name, signature)));
    out.builder().call(intrinsic, &arguments);

    let mut suspects = operand_insts(unit.body, store).collect();
    unit.body.remove(store);
    remove_dead(unit.cx, unit.facts, unit.body, &mut suspects);
}
