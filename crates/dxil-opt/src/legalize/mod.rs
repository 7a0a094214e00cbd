//! Mending what folding can expose.
//!
//! The validator refuses some constants in places where it accepts any other value, so a shader can become invalid
//! just by being understood better. Such code either never runs or has no defined result, and gets one here:
//!
//! ```text
//! %p = getelementptr [4 x float], [4 x float]* %array, i32 0, i32 7
//! %x = load float, float* %p                                          =>   0.0
//! ```

mod addresses;
mod disguise;
mod endless_loops;
mod operations;
mod outputs;

use dxil_analysis::{FunctionUnit, Pass, Session};
use dxil_ir::{BinaryOp, Inst, Op};
use dxil_shader::{Phase, Shader};

static LEGALIZE: Pass = Pass::on_functions("legalize", "Mends what folding has exposed", legalize_function);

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
            Op::Gep => addresses::legalize_address(unit, inst),
            Op::Call(_) => {
                disguise::disguise_refused_arguments(unit, inst);
                operations::legalize_operation(unit, inst);
            }
            _ if unit.cx.bits(unit.body.operands(inst)[1]) == Some(0) => {
                let ones = unit.cx.scalar(unit.body[inst].ty, u64::MAX);
                unit.body.replace(inst, ones.into());
            }
            _ => {}
        }
    }
    endless_loops::give_loops_exits(unit);
    outputs::write_missing_outputs(unit);
}
