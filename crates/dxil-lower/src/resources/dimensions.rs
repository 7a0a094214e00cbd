//! The dimensions of each kind of resource, and `GetDimensions`.

use dxil_ir::{CastOp, Emit, Type, Value};
use dxil_shader::ResourceKind::{self, *};
use dxil_shader::{DxOp, EmitDx};

use super::handles::Handle;
use crate::translate::{Lowered, Lowering};

/// The member of `getDimensions`' result that counts mip levels or samples.
const LEVELS: u16 = 3;

/// How many coordinates choose a place within one slice.
pub(super) fn axis_count(kind: ResourceKind) -> usize {
    match kind {
        Texture2D | Texture2DArray | Texture2DMs | Texture2DMsArray | FeedbackTexture2D | FeedbackTexture2DArray => 2,
        Texture3D | TextureCube | TextureCubeArray => 3,
        _ => 1,
    }
}

/// The same, and one for the slice of an array.
pub(super) fn coordinate_count(kind: ResourceKind) -> usize {
    let has_slices =
        matches!(kind, Texture1DArray | Texture2DArray | Texture2DMsArray | TextureCubeArray | FeedbackTexture2DArray);
    axis_count(kind) + usize::from(has_slices)
}

pub(super) fn offset_count(kind: ResourceKind) -> usize {
    if matches!(kind, TextureCube | TextureCubeArray) { 0 } else { axis_count(kind) }
}

pub(super) fn is_multisampled(kind: ResourceKind) -> bool {
    matches!(kind, Texture2DMs | Texture2DMsArray)
}

fn has_mips(kind: ResourceKind) -> bool {
    matches!(kind, Texture1D | Texture1DArray | Texture2D | Texture2DArray | Texture3D | TextureCube | TextureCubeArray)
}

/// `resource.GetDimensions([mip,] out width, ...)`.
pub(super) fn get_dimensions(l: &mut Lowering<'_>, args: &[Value]) -> Option<Lowered> {
    let &[object, first, ..] = args else { return None };
    let Handle { value: handle, properties, .. } = Handle::of(l, object);
    let names_mip = l.cx().types.pointee(l.old_type(first)).is_none();
    let (mip, outputs) = match names_mip {
        true => (l.index(first), &args[2..]),
        false => (if has_mips(properties.kind) { l.u32(0) } else { l.undef(Type::I32) }, &args[1..]),
    };
    let dimensions = l.dx(DxOp::GetDimensions, Type::VOID, &[handle, mip]);
    for (member, &output) in (0..=LEVELS).zip(outputs) {
        let is_last = usize::from(member) + 1 == outputs.len();
        let number = match properties.kind {
            StructuredBuffer if is_last => l.u32(properties.stride),
            kind if is_last && (names_mip || is_multisampled(kind)) => l.extract_value(dimensions, LEVELS),
            _ => l.extract_value(dimensions, member),
        };
        let place = l.place(output);
        let ty = l.leaf(place.ty).element;
        let number = if l.cx().types.is_float(ty) { l.cast(CastOp::SiToFp, number, ty) } else { number };
        l.write(&place, number);
    }
    Some(Lowered::NOTHING)
}
