//! Removing `discard`, so that a tool sees every pixel that a draw covers.
//!
//! ```text
//! call void @dx.op.discard(i32 82, i1 %clipped)      =>      (nothing)
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_shader::{DxCall, DxOp};

pub(crate) static REMOVE_DISCARDS: Pass = Pass {
    name: "hlsl-dxil-remove-discards",
    group: Group::Core,
    summary: "Removes every discard, which changes what the shader draws",
    options: &[],
    run: Run::Function(remove_discards),
};

fn remove_discards(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>) {
    let discards =
        body.all_insts().filter(|&inst| DxCall::of(cx, body, inst).is_some_and(|call| call.op == DxOp::Discard));
    discards.collect::<Vec<_>>().into_iter().for_each(|discard| body.remove(discard));
}
