//! The table of the methods of resources, and of the functions that only concern them.

use dxil_ir::{AtomicOp, BinaryOp, CastOp, Emit, Type, Value};
use dxil_shader::{DxOp, EmitDx, Intrinsic, ResourceKind};

use super::atomics::{Atomic, update_address};
use super::dimensions::get_dimensions;
use super::handles::{Handle, from_heap};
use super::raw_buffers::Bytes;
use super::sampling::sample;
use super::texels::Texel;
use super::{Kind, non_uniform, words};
use crate::translate::{Lowered, Lowering, Place};

/// The result of a call of type `ty`. `None` if the intrinsic is not one of these, or its arguments do not fit.
#[rustfmt::skip]
pub(crate) fn lower_intrinsic(l: &mut Lowering<'_>, intrinsic: Intrinsic, args: &[Value], ty: Type) -> Option<Lowered> {
    use Intrinsic::*;
    let sampled = |l, op, choice| sample(l, op, choice, args, ty);
    let combined = |l, op| update_address(l, Atomic::Combine(op), args);
    match intrinsic {
        CreateResourceFromHeap => from_heap(l, args),
        NonUniformResourceIndex => mark_non_uniform(l, args),
        CheckAccessFullyMapped => check_access(l, args),

        MethodLoad | MethodLoad2 | MethodLoad3 | MethodLoad4 => load(l, args, ty),
        MethodStore | MethodStore2 | MethodStore3 | MethodStore4 => store(l, args),
        MethodIncrementCounter => update_counter(l, args, 1),
        MethodDecrementCounter => update_counter(l, args, -1),
        MethodGetDimensions => get_dimensions(l, args),
        MethodGetSamplePosition => sample_position(l, args),

        MethodSample => sampled(l, DxOp::Sample, 0),
        MethodSampleBias => sampled(l, DxOp::SampleBias, 0),
        MethodSampleLevel => sampled(l, DxOp::SampleLevel, 0),
        MethodSampleGrad => sampled(l, DxOp::SampleGrad, 0),
        MethodSampleCmp => sampled(l, DxOp::SampleCmp, 0),
        MethodSampleCmpBias => sampled(l, DxOp::SampleCmpBias, 0),
        MethodSampleCmpLevel => sampled(l, DxOp::SampleCmpLevel, 0),
        MethodSampleCmpLevelZero => sampled(l, DxOp::SampleCmpLevelZero, 0),
        MethodSampleCmpGrad => sampled(l, DxOp::SampleCmpGrad, 0),
        MethodGather | MethodGatherRed => sampled(l, DxOp::TextureGather, 0),
        MethodGatherGreen => sampled(l, DxOp::TextureGather, 1),
        MethodGatherBlue => sampled(l, DxOp::TextureGather, 2),
        MethodGatherAlpha => sampled(l, DxOp::TextureGather, 3),
        MethodGatherCmp | MethodGatherCmpRed => sampled(l, DxOp::TextureGatherCmp, 0),
        MethodGatherCmpGreen => sampled(l, DxOp::TextureGatherCmp, 1),
        MethodGatherCmpBlue => sampled(l, DxOp::TextureGatherCmp, 2),
        MethodGatherCmpAlpha => sampled(l, DxOp::TextureGatherCmp, 3),
        MethodGatherRaw => sampled(l, DxOp::TextureGatherRaw, 0),
        MethodCalculateLevelOfDetail => sampled(l, DxOp::CalculateLOD, 1),
        MethodCalculateLevelOfDetailUnclamped => sampled(l, DxOp::CalculateLOD, 0),
        MethodWriteSamplerFeedback => sampled(l, DxOp::WriteSamplerFeedback, 0),
        MethodWriteSamplerFeedbackBias => sampled(l, DxOp::WriteSamplerFeedbackBias, 0),
        MethodWriteSamplerFeedbackLevel => sampled(l, DxOp::WriteSamplerFeedbackLevel, 0),
        MethodWriteSamplerFeedbackGrad => sampled(l, DxOp::WriteSamplerFeedbackGrad, 0),

        MethodInterlockedAdd | MethodInterlockedAdd64 => combined(l, AtomicOp::Add),
        MethodInterlockedAnd | MethodInterlockedAnd64 => combined(l, AtomicOp::And),
        MethodInterlockedOr | MethodInterlockedOr64 => combined(l, AtomicOp::Or),
        MethodInterlockedXor | MethodInterlockedXor64 => combined(l, AtomicOp::Xor),
        MethodInterlockedMin | MethodInterlockedMin64 => combined(l, AtomicOp::Min),
        MethodInterlockedMax | MethodInterlockedMax64 => combined(l, AtomicOp::Max),
        MethodInterlockedUMin => combined(l, AtomicOp::UMin),
        MethodInterlockedUMax => combined(l, AtomicOp::UMax),
        MethodInterlockedExchange | MethodInterlockedExchange64 | MethodInterlockedExchangeFloat => {
            combined(l, AtomicOp::Xchg)
        }
        MethodInterlockedCompareExchange | MethodInterlockedCompareExchange64
        | MethodInterlockedCompareExchangeFloatBitwise
        | MethodInterlockedCompareStore | MethodInterlockedCompareStore64
        | MethodInterlockedCompareStoreFloatBitwise => update_address(l, Atomic::CompareExchange, args),
        _ => None,
    }
}

/// The `out` parameter that says whether all that a method read was mapped. It holds that answer itself, as 1 or 0,
/// because DXIL wants each operation's own status checked on the spot.
#[derive(Clone, Debug)]
pub(super) struct Status(Place);

impl Status {
    /// Splits it off the end of a method's arguments, if it is there.
    pub fn take<'a>(l: &mut Lowering<'_>, args: &'a [Value]) -> (Option<Self>, &'a [Value]) {
        match args {
            [rest @ .., last] if l.cx().types.pointee(l.old_type(*last)).is_some() => {
                let (place, mapped) = (l.place(*last), l.u32(1));
                l.write(&place, mapped);
                (Some(Self(place)), rest)
            }
            _ => (None, args),
        }
    }

    /// Takes the status of one more operation into account, which is the last member of its `result`.
    pub fn note(&self, l: &mut Lowering<'_>, result: Value) {
        let ty = l.type_of(result);
        let (Some(members @ 1..), &[so_far]) = (l.cx().types.member_count(ty), &*l.read_components(&self.0)) else {
            return;
        };
        let status = l.extract_value(result, members as u16 - 1);
        let is_mapped = l.dx(DxOp::CheckAccessFullyMapped, Type::I32, &[status]);
        let mapped = l.cast(CastOp::ZExt, is_mapped, Type::I32);
        let all_mapped = l.binary(BinaryOp::And, so_far, mapped);
        l.write(&self.0, all_mapped);
    }
}

fn check_access(l: &mut Lowering<'_>, args: &[Value]) -> Option<Lowered> {
    let status = l.index(*args.first()?);
    Some(l.cast(CastOp::Trunc, status, Type::I1).into())
}

fn mark_non_uniform(l: &mut Lowering<'_>, args: &[Value]) -> Option<Lowered> {
    let components = l.components(*args.first()?).into_iter();
    Some(Lowered::Components(components.map(|component| non_uniform::mark(&mut l.build, component)).collect()))
}

/// `buffer.Load(index)` or `texture.Load(coordinates [, sample] [, offset])`. A struct is given as a pointer.
fn load(l: &mut Lowering<'_>, args: &[Value], ty: Type) -> Option<Lowered> {
    let (status, &[object, location, ref rest @ ..]) = Status::take(l, args) else { return None };
    let handle = Handle::of(l, object);
    let region = match handle.properties.kind {
        ResourceKind::RawBuffer | ResourceKind::StructuredBuffer => {
            Kind::Bytes(Box::new(Bytes::new(l, handle, location, status)))
        }
        kind => {
            let (coordinates, mut rest) = (l.components(location), rest.iter());
            let level = match kind.is_multisampled() {
                true => Some(l.index(*rest.next()?)),
                false => coordinates.get(kind.coordinate_count()).map(|&mip| l.defined(mip)),
            };
            let mut texel = Texel::new(l, handle, &coordinates, level);
            let offsets = rest.next().map(|&offset| l.components(offset)).unwrap_or_default();
            for (slot, offset) in texel.offsets.iter_mut().zip(offsets).take(kind.offset_count()) {
                *slot = l.defined(offset);
            }
            texel.status = status;
            Kind::Texel(Box::new(texel))
        }
    };
    if let Some(aggregate) = l.cx().types.pointee(ty) {
        return Some(region.place(aggregate).into());
    }
    Some(l.read_value(&region.place(ty), ty))
}

/// `buffer.Store(address, value)`. A struct or array comes as a pointer.
fn store(l: &mut Lowering<'_>, args: &[Value]) -> Option<Lowered> {
    let &[object, address, value] = args else { return None };
    let handle = Handle::of(l, object);
    let region = Kind::Bytes(Box::new(Bytes::new(l, handle, address, None)));
    match l.lowered(value) {
        Lowered::Place(source) => l.copy(&region.place(source.ty), &source),
        content => l.write(&region.place(l.old_type(value)), content),
    }
    Some(Lowered::NOTHING)
}

fn update_counter(l: &mut Lowering<'_>, args: &[Value], step: i8) -> Option<Lowered> {
    let (handle, step) = (super::handle(l, *args.first()?), l.u8(step.cast_unsigned()));
    Some(l.dx(DxOp::BufferUpdateCounter, Type::VOID, &[handle, step]).into())
}

fn sample_position(l: &mut Lowering<'_>, args: &[Value]) -> Option<Lowered> {
    let &[object, sample] = args else { return None };
    let operands = [super::handle(l, object), l.index(sample)];
    let position = l.dx(DxOp::Texture2DMSGetSamplePosition, Type::VOID, &operands);
    Some(words::members(l, position, 2).into())
}
