//! HLSL's intrinsics and methods.

use dxil_ir::Type;
use dxil_shader::HlCall;

use crate::translate::{Lowered, Lowering};

/// The result of a `dx.hl.op` call of type `ty`.
pub(crate) fn lower(l: &mut Lowering<'_>, _call: HlCall<'_>, _ty: Type) -> Lowered {
    l.fail("intrinsics cannot be lowered yet").into()
}
