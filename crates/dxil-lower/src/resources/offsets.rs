//! Texel offsets, which have four bits, and before shader model 6.7 have to be constants. Those of gathers are free.

use dxil_ir::Value;
use dxil_shader::{DxCall, DxOp, Facts, Param, Shader};

use crate::error::{Result, error_at};

fn short_offsets(call: DxCall<'_>) -> &[Value] {
    use DxOp::*;
    let takes_four_bits = matches!(call.op, TextureLoad | Sample | SampleBias | SampleLevel | SampleGrad)
        || matches!(call.op, SampleCmp | SampleCmpBias | SampleCmpLevel | SampleCmpLevelZero | SampleCmpGrad);
    takes_four_bits.then(|| call.run(Param::Offset0, 3)).flatten().unwrap_or_default()
}

/// The offsets of a call that have to be constants.
pub(crate) fn constant_offsets<'a>(facts: &Facts, call: DxCall<'a>) -> &'a [Value] {
    if facts.shader_model.at_least(6, 7) { &[] } else { short_offsets(call) }
}

/// Refuses the offsets that folding has not made legal.
pub(crate) fn check_offsets(Shader { module, facts }: &Shader) -> Result<()> {
    let (cx, may_vary) = (&module.cx, facts.shader_model.at_least(6, 7));
    for (_, body) in module.bodies.iter() {
        for (inst, call) in body.all_insts().filter_map(|inst| Some((inst, DxCall::of(cx, body, inst)?))) {
            for &offset in short_offsets(call) {
                let problem = match cx.signed(offset) {
                    Some(..-8 | 8..) => "be between -8 and 7",
                    None if !offset.is_const() && !may_vary => "be constants before shader model 6.7",
                    _ => continue,
                };
                let message = format!("offsets to texture access operations must {problem}");
                return Err(error_at(cx, body.location(inst), message));
            }
        }
    }
    Ok(())
}
