//! `Interlocked*` as functions. On groupshared memory they are LLVM's atomic instructions.

use dxil_ir::{Atomicity, CastOp, Emit, Flags, Op, Ordering, Type};
use dxil_shader::spaces;

use super::Call;
use crate::math::Math;
use crate::resources::{Atomic, update_place};
use crate::translate::{Lowered, Lowering};

const ATOMICITY: Atomicity = Atomicity { ordering: Ordering::SequentiallyConsistent, single_thread: false };

/// The arguments are the target, one or two values, and perhaps a place for what was there. Floats go as their bits.
pub(super) fn update(l: &mut Lowering<'_>, call: Call<'_>, atomic: Atomic) -> Option<Lowered> {
    let target = l.place(call.arg(0)?);
    let address = l.address(&target).map(|address| (address, l.type_of(address)));
    let is_shared = |&(_, ty): &(_, Type)| l.cx().types.address_space(ty) == Some(spaces::GROUP_SHARED);
    let Some((mut address, ty)) = address.filter(is_shared) else {
        return update_place(l, atomic, &target, call.skip(1)?.args);
    };
    if l.cx().types.pointee(ty) == Some(Type::F32) {
        let as_bits = l.build.cx.types.pointer(Type::I32, spaces::GROUP_SHARED);
        address = l.cast(CastOp::Bitcast, address, as_bits);
    }
    let mut bits =
        |position| call.number(l, position).map(|it| if l.is_float(it) { l.same_bits(it, Type::I32) } else { it });
    let (before, output) = match atomic {
        Atomic::Combine(op) => {
            let operands = [address, bits(1)?];
            (l.op(Op::AtomicRmw(op, ATOMICITY), Flags::empty(), &operands), 2)
        }
        Atomic::CompareExchange => {
            let operands = [address, bits(1)?, bits(2)?];
            let outcome =
                l.op(Op::CmpXchg { success: ATOMICITY, failure: ATOMICITY.ordering }, Flags::empty(), &operands);
            (l.extract_value(outcome, 0), 3)
        }
    };
    if call.args.len() > output {
        call.output(l, output, before)?;
    }
    Some(Lowered::NOTHING)
}
