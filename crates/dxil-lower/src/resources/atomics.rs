//! `Interlocked` operations on resources: as methods of a byte-address buffer, and as functions of a place.

use dxil_ir::{AtomicOp, Emit, Type, Value};
use dxil_shader::{DxOp, EmitDx};

use super::handles::Handle;
use super::raw_buffers::Bytes;
use super::{Kind, Region};
use crate::translate::{Lowered, Lowering, Place, Root};

/// The operations of `atomicBinOp`, in the order of their codes.
const OPERATIONS: [AtomicOp; 9] = {
    use AtomicOp::*;
    [Add, And, Or, Xor, Min, Max, UMin, UMax, Xchg]
};

/// What an atomic operation does with the old content.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Atomic {
    Combine(AtomicOp),
    /// Replaces it if it equals the first of two arguments.
    CompareExchange,
}

/// `buffer.InterlockedAdd(address, value [, out original])` and its kin.
pub(super) fn update_address(l: &mut Lowering<'_>, atomic: Atomic, args: &[Value]) -> Option<Lowered> {
    let &[object, address, value, ..] = args else { return None };
    let handle = Handle::of(l, object);
    let place = Kind::Bytes(Box::new(Bytes::new(l, handle, address, None))).place(l.old_type(value));
    update_place(l, atomic, &place, &args[2..])
}

/// `InterlockedAdd(place, value [, out original])` and its kin, for a place that is not in shared memory. `args` are
/// those after the place. `None` if they do not fit.
pub(crate) fn update_place(l: &mut Lowering<'_>, atomic: Atomic, place: &Place, args: &[Value]) -> Option<Lowered> {
    let address = match &place.root {
        Root::Resource(Region(Kind::Bytes(bytes))) => bytes.atomic_address(l, place),
        Root::Resource(Region(Kind::Texel(_))) if place.picked.is_some() => {
            return Some(l.fail("typed resources used in atomic operations must have a scalar element type").into());
        }
        Root::Resource(Region(Kind::Texel(texel))) => texel.atomic_address(),
        _ => None,
    };
    let Some([handle, x, y, z]) = address else {
        return Some(l.fail("atomic operation targets must be groupshared, a node record or a UAV").into());
    };
    let (inputs, outputs) = args.split_at_checked(if let Atomic::CompareExchange = atomic { 2 } else { 1 })?;
    // A float is exchanged and compared by its bits.
    let ty = if l.cx().types.lane(l.old_type(inputs[0])) == Type::I64 { Type::I64 } else { Type::I32 };
    let [first, value] = [inputs[0], inputs[inputs.len() - 1]].map(|old| l.scalar(old));
    let value = l.same_bits(value, ty);
    let original = match atomic {
        Atomic::Combine(op) => {
            let code = l.u32(OPERATIONS.iter().position(|&other| other == op)? as u32);
            l.dx(DxOp::AtomicBinOp, ty, &[handle, code, x, y, z, value])
        }
        Atomic::CompareExchange => {
            let expected = l.same_bits(first, ty);
            l.dx(DxOp::AtomicCompareExchange, ty, &[handle, x, y, z, expected, value])
        }
    };
    for &output in outputs {
        let place = l.place(output);
        l.write(&place, original);
    }
    Some(Lowered::NOTHING)
}
