//! `GetDimensions`.

use dxil_ir::{CastOp, Emit, Type, Value};

use dxil_shader::{DxOp, EmitDx, ResourceKind};

use super::handles::Handle;
use crate::translate::{Lowered, Lowering};

/// The member of `getDimensions`' result that counts mip levels or samples.
const LEVELS: u16 = 3;

/// `resource.GetDimensions([mip,] out width, ...)`.
pub(super) fn get_dimensions(l: &mut Lowering<'_>, args: &[Value]) -> Option<Lowered> {
    let &[object, first, ..] = args else { return None };
    let Handle { value: handle, properties, .. } = Handle::of(l, object);
    let names_mip = l.cx().types.pointee(l.old_type(first)).is_none();
    let (mip, outputs) = match names_mip {
        true => (l.index(first), &args[2..]),
        false => (if properties.kind.has_mips() { l.u32(0) } else { l.undef(Type::I32) }, &args[1..]),
    };
    let dimensions = l.dx(DxOp::GetDimensions, Type::VOID, &[handle, mip]);
    for (member, &output) in (0..=LEVELS).zip(outputs) {
        let is_last = usize::from(member) + 1 == outputs.len();
        let number = match properties.kind {
            ResourceKind::StructuredBuffer if is_last => l.u32(properties.stride),
            kind if is_last && (names_mip || kind.is_multisampled()) => l.extract_value(dimensions, LEVELS),
            _ => l.extract_value(dimensions, member),
        };
        let place = l.place(output);
        let ty = l.leaf(place.ty).element;
        let number = if l.cx().types.is_float(ty) { l.cast(CastOp::SiToFp, number, ty) } else { number };
        l.write(&place, number);
    }
    Some(Lowered::NOTHING)
}
