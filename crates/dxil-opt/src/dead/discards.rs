//! Removing `discard`, so that a tool sees every pixel that a draw covers.
//!
//! ```text
//! call void @dx.op.discard(i32 82, i1 %clipped)      =>      (nothing)
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_shader::{DxCall, DxOp};

use crate::edit::remove_where;

pub(crate) static REMOVE_DISCARDS: Pass = Pass {
    name: "hlsl-dxil-remove-discards",
    group: Group::Core,
    summary: "Removes every discard, which changes what the shader draws",
    options: &[],
    run: Run::Function(remove_discards),
};

fn remove_discards(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>) {
    remove_where(body, |body, inst| DxCall::of(cx, body, inst).is_some_and(|call| call.op == DxOp::Discard));
}
