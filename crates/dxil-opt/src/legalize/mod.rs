//! Mending what folding can expose.
//!
//! The validator refuses some constants in places where it accepts any other value, so a shader can become invalid
//! just by being understood better. Such code either never runs or has no defined result, and gets one here:
//!
//! ```text
//! %p = getelementptr [4 x float], [4 x float]* %array, i32 0, i32 7
//! %x = load float, float* %p                                          =>   0.0
//! ```

mod disguise;
mod outputs;

use dxil_analysis::{Address, FunctionUnit, Group, Offset, Pass, Run, Session};
use dxil_ir::{BinaryOp, Body, Builder, Const, Context, Emit, Inst, Op, Type, Value};
use dxil_shader::{DxCall, DxOp, Param, Phase, Shader};

use crate::edit;
use crate::hints::{loop_node, set_loop_node};
use crate::memory::{gep_operands, steps_in_array};

static LEGALIZE: Pass =
    Pass { name: "legalize", group: Group::Core, summary: "", options: &[], run: Run::Function(legalize_function) };

/// Makes a shader that passes have changed acceptable to the validator again. Answers whether it had to.
pub fn legalize(shader: &mut Shader, session: &mut Session) -> bool {
    shader.facts.phase == Phase::Dxil && session.run(shader, &(&LEGALIZE).into()) == Ok(true)
}

fn legalize_function(unit: &mut FunctionUnit<'_>) {
    let body = &*unit.body;
    let may_offend = |&inst: &Inst| match (body[inst].op, body.operands(inst)) {
        (Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv), &[_, divisor]) => divisor.is_const(),
        (Op::Gep, [_, indices @ ..]) => indices.iter().all(|index| index.is_const()),
        (op, _) => matches!(op, Op::Call(_)),
    };
    for inst in body.all_insts().filter(may_offend).collect::<Vec<_>>() {
        match unit.body[inst].op {
            _ if !unit.body.contains(inst) => {}
            Op::Gep => legalize_address(unit, inst),
            Op::Call(_) => {
                disguise::disguise_refused_arguments(unit, inst);
                legalize_operation(unit, inst);
            }
            _ if unit.cx.bits(unit.body.operands(inst)[1]) == Some(0) => {
                let ones = unit.cx.scalar(unit.body[inst].ty, u64::MAX);
                unit.body.replace(inst, ones.into());
            }
            _ => {}
        }
    }
    give_loops_exits(unit);
    outputs::write_missing_outputs(unit);
}

/// A load from outside a variable gives zero, and a store there is lost. There is no zero resource, so that is the
/// array's first.
fn legalize_address(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, address: Inst) {
    join_steps(cx, body, address);
    if Address::of(cx, body, address.into()).offset != Offset::Outside {
        return;
    }
    let is_access =
        |&user: &Inst| matches!(body[user].op, Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. });
    let holds_numbers = cx.types.pointee(body[address].ty).is_some_and(|ty| edit::is_selectable(cx, ty));
    for access in body.users(address).filter(|user| holds_numbers && is_access(user)).collect::<Vec<_>>() {
        if body[access].ty != Type::VOID {
            body.replace_uses(access.into(), cx.zero(body[access].ty).into());
        }
        body.remove(access);
    }
    for index in 1..body.operands(address).len() {
        let is_field = dxil_ir::typing::gep_target(
            cx,
            cx.type_of(body, body.operands(address)[0]),
            &body.operands(address)[1..index],
        )
        .is_some_and(|outer| index > 1 && cx.types.as_struct(outer).is_some());
        if !is_field {
            body.set_operand(address, index, cx.zero(cx.type_of(body, body.operands(address)[index])).into());
        }
    }
    if !body.is_used(address) {
        body.remove(address);
    }
}

/// The validator takes a constant step from one element to another for a step out of the first: `&a[1] + 2` has to be
/// spelt `&a[3]`.
fn join_steps(cx: &mut Context, body: &mut Body, address: Inst) {
    let &[base, step] = body.operands(address) else { return };
    let Some(mut operands) = gep_operands(cx, body, base).filter(|it| steps_in_array(cx, body, it)) else { return };
    let last = operands.last_mut().expect("it has an index");
    let (ty, Some(index), Some(step)) = (cx.type_of(body, *last), cx.signed(*last), cx.signed(step)) else { return };
    *last = cx.scalar(ty, index.wrapping_add(step) as u64).into();
    body.rewrite(address, body[address], &operands);
}

fn legalize_operation(FunctionUnit { cx, body, facts, .. }: &mut FunctionUnit<'_>, inst: Inst) {
    let Some(call) = DxCall::of(cx, body, inst) else { return };
    let op = call.op;
    let mut fixes: smallvec::SmallVec<[(Param, u64); 3]> = smallvec::SmallVec::new();
    match op {
        DxOp::CreateHandle | DxOp::CreateHandleFromBinding => {
            let handle = facts.handle_info(cx, body, inst.into());
            if let (Some(resource), Some(register)) = (handle.resource, handle.index.and_then(|index| cx.bits(index)))
                && !resource.binding.contains(register as u32)
            {
                fixes.push((Param::Index, resource.binding.register.into()));
            }
        }
        // Hardware reads four bits of a texel offset.
        DxOp::TextureLoad
        | DxOp::Sample
        | DxOp::SampleBias
        | DxOp::SampleLevel
        | DxOp::SampleGrad
        | DxOp::SampleCmp
        | DxOp::SampleCmpLevelZero
        | DxOp::SampleCmpLevel
        | DxOp::SampleCmpGrad
        | DxOp::SampleCmpBias => {
            let offset = |param| Some((param, cx.signed(call.get(param)?).filter(|offset| !(-8..8).contains(offset))?));
            let offsets = [Param::Offset0, Param::Offset1, Param::Offset2].into_iter().filter_map(offset);
            fixes.extend(offsets.map(|(param, offset)| (param, (offset << 60 >> 60) as u64)));
        }
        DxOp::Log
        | DxOp::Asin
        | DxOp::Acos
        | DxOp::DerivCoarseX
        | DxOp::DerivCoarseY
        | DxOp::DerivFineX
        | DxOp::DerivFineY => {
            if let Some(infinity) = cx.float_value(call.args[0]).filter(|number| number.is_infinite()) {
                let result =
                    cx.float(body[inst].ty, if op == DxOp::Log && infinity > 0.0 { infinity } else { f64::NAN });
                edit::replace(cx, body, inst, result.into());
            }
        }
        _ => {}
    }
    for (param, bits) in fixes {
        let position = op.position(param).expect("the operation has the parameter") + 1;
        body.set_operand(inst, position, cx.scalar(Type::I32, bits).into());
    }
}

/// A loop that has turned out never to end gets an exit that it never takes.
fn give_loops_exits(FunctionUnit { cx, body, func, analyses, .. }: &mut FunctionUnit<'_>) {
    let loops = analyses.loops(body);
    for endless in loops.all() {
        if loops.exits(body, endless).next().is_some() {
            continue;
        }
        let (header, Some(latch)) = (loops.header(endless), loops.latches(body, endless).next()) else { continue };
        let hint = loop_node(cx, body, body.terminator(latch));
        set_loop_node(cx, body, body.terminator(latch), None);
        let (last, exit) = (body.split_edge(latch, header), body.append_block());
        body.rewrite(
            body.terminator(last),
            dxil_ir::InstData::new(Op::CondBr, Type::VOID),
            &[Const::TRUE.into(), header.into(), exit.into()],
        );
        set_loop_node(cx, body, body.terminator(last), hint);
        let result = Some(cx.signature(*func).0).filter(|&ty| ty != Type::VOID).map(|ty| Value::from(cx.zero(ty)));
        Builder::at_end(cx, body, exit).ret(result);
    }
}
