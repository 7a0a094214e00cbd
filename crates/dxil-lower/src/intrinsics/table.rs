//! What each intrinsic becomes.

use std::f64::consts::PI;

use dxil_ir::{AtomicOp, Emit};
use dxil_shader::barrier::Mode;
use dxil_shader::{DxOp, Intrinsic};

use super::bits::{Bytes, Packing};
use super::patterns::{direct, each, float_or_integer, identity, operation, unsupported};
use super::tessellation::{Blend, Edges};
use super::waves::Signedness::{Signed, Unsigned};
use super::waves::{Across, Bitwise, Reduction, Scan, Vote};
use super::{Call, atomics, bits, formulas, geometry, power, rays, tessellation, waves};
use crate::entry;
use crate::math::Math;
use crate::resources::{self, Atomic};
use crate::translate::{Lowered, Lowering};

pub(super) fn lower(l: &mut Lowering<'_>, intrinsic: Intrinsic, call: Call<'_>) -> Option<Lowered> {
    use Intrinsic::*;
    match intrinsic {
        // One operation for each component.
        Acos => operation(l, call, DxOp::Acos),
        Asin => operation(l, call, DxOp::Asin),
        Atan => operation(l, call, DxOp::Atan),
        Ceil => operation(l, call, DxOp::RoundPi),
        Cos => operation(l, call, DxOp::Cos),
        Cosh => operation(l, call, DxOp::Hcos),
        Countbits => operation(l, call, DxOp::Countbits),
        Ddx | DdxCoarse => operation(l, call, DxOp::DerivCoarseX),
        DdxFine => operation(l, call, DxOp::DerivFineX),
        Ddy | DdyCoarse => operation(l, call, DxOp::DerivCoarseY),
        DdyFine => operation(l, call, DxOp::DerivFineY),
        Exp2 => operation(l, call, DxOp::Exp),
        F16tof32 => operation(l, call, DxOp::LegacyF16ToF32),
        F32tof16 => operation(l, call, DxOp::LegacyF32ToF16),
        Asdouble => operation(l, call, DxOp::MakeDouble),
        Firstbitlow => operation(l, call, DxOp::FirstbitLo),
        Floor => operation(l, call, DxOp::RoundNi),
        Fma => operation(l, call, DxOp::Fma),
        Frac => operation(l, call, DxOp::Frc),
        Log2 => operation(l, call, DxOp::Log),
        Reversebits => operation(l, call, DxOp::Bfrev),
        Round => operation(l, call, DxOp::RoundNe),
        Rsqrt => operation(l, call, DxOp::Rsqrt),
        Saturate => operation(l, call, DxOp::Saturate),
        Sin => operation(l, call, DxOp::Sin),
        Sinh => operation(l, call, DxOp::Hsin),
        Sqrt => operation(l, call, DxOp::Sqrt),
        Tan => operation(l, call, DxOp::Tan),
        Tanh => operation(l, call, DxOp::Htan),
        Trunc => operation(l, call, DxOp::RoundZ),
        Umad => operation(l, call, DxOp::UMad),
        Umax => operation(l, call, DxOp::UMax),
        Umin => operation(l, call, DxOp::UMin),
        Mad => float_or_integer(l, call, DxOp::FMad, DxOp::IMad),
        Max => float_or_integer(l, call, DxOp::FMax, DxOp::IMax),
        Min => float_or_integer(l, call, DxOp::FMin, DxOp::IMin),
        Isfinite => formulas::classify(l, call, DxOp::IsFinite),
        Isinf => formulas::classify(l, call, DxOp::IsInf),
        Isnan => formulas::classify(l, call, DxOp::IsNaN),
        Isnormal => formulas::classify(l, call, DxOp::IsNormal),

        // A formula for each component.
        Abs => each(l, call, formulas::abs),
        Atan2 => each(l, call, formulas::atan2),
        Clamp => each(l, call, formulas::clamp),
        Exp => each(l, call, formulas::exp),
        Fmod => each(l, call, formulas::fmod),
        Fwidth => each(l, call, formulas::fwidth),
        Ldexp => each(l, call, formulas::ldexp),
        Lerp => each(l, call, formulas::lerp),
        Log => each(l, call, formulas::log),
        Log10 => each(l, call, formulas::log10),
        Sign => each(l, call, formulas::sign),
        Smoothstep => each(l, call, formulas::smoothstep),
        Step => each(l, call, formulas::step),
        Usign => each(l, call, formulas::unsigned_sign),
        Uclamp => each(l, call, |l, operands| formulas::clamp_with(l, [DxOp::UMax, DxOp::UMin], operands)),
        And => each(l, call, |l, [a, b]| l.and(a, b)),
        Or => each(l, call, |l, [a, b]| l.or(a, b)),
        Select => each(l, call, |l, [condition, a, b]| l.select(condition, a, b)),
        Degrees => each(l, call, |l, [x]| l.times(x, 180.0 / PI)),
        Radians => each(l, call, |l, [x]| l.times(x, PI / 180.0)),
        Rcp => each(l, call, |l, [x]| l.reciprocal(x)),
        Uabs => identity(l, call),
        Modf => formulas::modf(l, call),
        Pow => power::pow(l, call),
        Sincos => formulas::sincos(l, call),

        // Vectors and matrices.
        All => formulas::reduce(l, call, DxOp::VectorReduceAnd),
        Any => formulas::reduce(l, call, DxOp::VectorReduceOr),
        Clip => formulas::clip(l, call),
        Dot => geometry::dot(l, call, DxOp::IMad),
        Udot => geometry::dot(l, call, DxOp::UMad),
        Mul => geometry::mul(l, call, DxOp::IMad),
        Umul => geometry::mul(l, call, DxOp::UMad),
        Cross => geometry::cross(l, call),
        Determinant => geometry::determinant(l, call),
        Distance => geometry::distance(l, call),
        Dst => geometry::distance_vector(l, call),
        Faceforward => geometry::face_forward(l, call),
        Length => geometry::length(l, call),
        Lit => geometry::lit(l, call),
        Normalize => geometry::normalize(l, call),
        Reflect => geometry::reflect(l, call),
        Refract => geometry::refract(l, call),
        Transpose => geometry::transpose(l, call),

        // Bits and bytes.
        Asuint if call.args.len() == 3 => bits::split_double(l, call),
        Asfloat | Asfloat16 | Asint | Asint16 | Asuint | Asuint16 => bits::reinterpret(l, call),
        AddUint64 => bits::add_uint64(l, call),
        D3DCOLORtoUBYTE4 => bits::color_to_bytes(l, call),
        Frexp => bits::frexp(l, call),
        Msad4 => bits::msad4(l, call),
        Firstbithigh => bits::first_bit_high(l, call, DxOp::FirstbitSHi),
        Ufirstbithigh => bits::first_bit_high(l, call, DxOp::FirstbitHi),
        Dot2add => bits::dot_and_add(l, call, DxOp::Dot2AddHalf),
        Dot4addI8packed => bits::dot_and_add(l, call, DxOp::Dot4AddI8Packed),
        Dot4addU8packed => bits::dot_and_add(l, call, DxOp::Dot4AddU8Packed),
        PackS8 | PackU8 => bits::pack(l, call, Packing::Truncate),
        PackClampS8 => bits::pack(l, call, Packing::ClampSigned),
        PackClampU8 => bits::pack(l, call, Packing::ClampUnsigned),
        UnpackS8s16 | UnpackS8s32 => bits::unpack(l, call, Bytes::Signed),
        UnpackU8u16 | UnpackU8u32 => bits::unpack(l, call, Bytes::Unsigned),

        // Waves and quads.
        WaveActiveAllEqual => operation(l, call, DxOp::WaveActiveAllEqual),
        WaveReadLaneAt => operation(l, call, DxOp::WaveReadLaneAt),
        WaveReadLaneFirst => operation(l, call, DxOp::WaveReadLaneFirst),
        QuadReadLaneAt => operation(l, call, DxOp::QuadReadLaneAt),
        WaveActiveAllTrue => direct(l, call, DxOp::WaveAllTrue),
        WaveActiveAnyTrue => direct(l, call, DxOp::WaveAnyTrue),
        WaveActiveBallot => direct(l, call, DxOp::WaveActiveBallot),
        WaveActiveCountBits => direct(l, call, DxOp::WaveAllBitCount),
        WaveGetLaneCount => direct(l, call, DxOp::WaveGetLaneCount),
        WaveGetLaneIndex => direct(l, call, DxOp::WaveGetLaneIndex),
        WaveIsFirstLane => direct(l, call, DxOp::WaveIsFirstLane),
        WaveMultiPrefixCountBits => direct(l, call, DxOp::WaveMultiPrefixBitCount),
        WavePrefixCountBits => direct(l, call, DxOp::WavePrefixBitCount),
        WaveActiveMax => waves::reduce(l, call, DxOp::WaveActiveOp, Reduction::Max, Signed),
        WaveActiveUMax => waves::reduce(l, call, DxOp::WaveActiveOp, Reduction::Max, Unsigned),
        WaveActiveMin => waves::reduce(l, call, DxOp::WaveActiveOp, Reduction::Min, Signed),
        WaveActiveUMin => waves::reduce(l, call, DxOp::WaveActiveOp, Reduction::Min, Unsigned),
        WaveActiveProduct => waves::reduce(l, call, DxOp::WaveActiveOp, Reduction::Product, Signed),
        WaveActiveUProduct => waves::reduce(l, call, DxOp::WaveActiveOp, Reduction::Product, Unsigned),
        WaveActiveSum => waves::reduce(l, call, DxOp::WaveActiveOp, Reduction::Sum, Signed),
        WaveActiveUSum => waves::reduce(l, call, DxOp::WaveActiveOp, Reduction::Sum, Unsigned),
        WavePrefixProduct => waves::reduce(l, call, DxOp::WavePrefixOp, Reduction::Product, Signed),
        WavePrefixUProduct => waves::reduce(l, call, DxOp::WavePrefixOp, Reduction::Product, Unsigned),
        WavePrefixSum => waves::reduce(l, call, DxOp::WavePrefixOp, Reduction::Sum, Signed),
        WavePrefixUSum => waves::reduce(l, call, DxOp::WavePrefixOp, Reduction::Sum, Unsigned),
        WaveActiveBitAnd => waves::bitwise(l, call, Bitwise::And),
        WaveActiveBitOr => waves::bitwise(l, call, Bitwise::Or),
        WaveActiveBitXor => waves::bitwise(l, call, Bitwise::Xor),
        WaveMultiPrefixBitAnd => waves::multi_prefix(l, call, Scan::And, Signed),
        WaveMultiPrefixBitOr => waves::multi_prefix(l, call, Scan::Or, Signed),
        WaveMultiPrefixBitXor => waves::multi_prefix(l, call, Scan::Xor, Signed),
        WaveMultiPrefixProduct => waves::multi_prefix(l, call, Scan::Product, Signed),
        WaveMultiPrefixUProduct => waves::multi_prefix(l, call, Scan::Product, Unsigned),
        WaveMultiPrefixSum => waves::multi_prefix(l, call, Scan::Sum, Signed),
        WaveMultiPrefixUSum => waves::multi_prefix(l, call, Scan::Sum, Unsigned),
        WaveMatch => waves::matching(l, call),
        QuadAll => waves::quad_vote(l, call, Vote::All),
        QuadAny => waves::quad_vote(l, call, Vote::Any),
        QuadReadAcrossX => waves::read_across(l, call, Across::X),
        QuadReadAcrossY => waves::read_across(l, call, Across::Y),
        QuadReadAcrossDiagonal => waves::read_across(l, call, Across::Diagonal),

        // Barriers and atomics.
        AllMemoryBarrier => waves::fixed_barrier(l, Mode::DEVICE_UAVS | Mode::GROUP_SHARED),
        AllMemoryBarrierWithGroupSync => {
            waves::fixed_barrier(l, Mode::DEVICE_UAVS | Mode::GROUP_SHARED | Mode::SYNC_GROUP)
        }
        DeviceMemoryBarrier => waves::fixed_barrier(l, Mode::DEVICE_UAVS),
        DeviceMemoryBarrierWithGroupSync => waves::fixed_barrier(l, Mode::DEVICE_UAVS | Mode::SYNC_GROUP),
        GroupMemoryBarrier => waves::fixed_barrier(l, Mode::GROUP_SHARED),
        GroupMemoryBarrierWithGroupSync => waves::fixed_barrier(l, Mode::GROUP_SHARED | Mode::SYNC_GROUP),
        Barrier => waves::barrier(l, call),
        InterlockedAdd => atomics::update(l, call, Atomic::Combine(AtomicOp::Add)),
        InterlockedAnd => atomics::update(l, call, Atomic::Combine(AtomicOp::And)),
        InterlockedExchange => atomics::update(l, call, Atomic::Combine(AtomicOp::Xchg)),
        InterlockedMax => atomics::update(l, call, Atomic::Combine(AtomicOp::Max)),
        InterlockedMin => atomics::update(l, call, Atomic::Combine(AtomicOp::Min)),
        InterlockedOr => atomics::update(l, call, Atomic::Combine(AtomicOp::Or)),
        InterlockedUMax => atomics::update(l, call, Atomic::Combine(AtomicOp::UMax)),
        InterlockedUMin => atomics::update(l, call, Atomic::Combine(AtomicOp::UMin)),
        InterlockedXor => atomics::update(l, call, Atomic::Combine(AtomicOp::Xor)),
        InterlockedCompareExchange
        | InterlockedCompareExchangeFloatBitwise
        | InterlockedCompareStore
        | InterlockedCompareStoreFloatBitwise => atomics::update(l, call, Atomic::CompareExchange),

        // What a stage knows and does.
        DispatchMesh => direct(l, call, DxOp::DispatchMesh),
        SetMeshOutputCounts => direct(l, call, DxOp::SetMeshOutputCounts),
        IsHelperLane => direct(l, call, DxOp::IsHelperLane),
        GetRemainingRecursionLevels => direct(l, call, DxOp::GetRemainingRecursionLevels),
        GetRenderTargetSampleCount => direct(l, call, DxOp::RenderTargetGetSampleCount),
        GetRenderTargetSamplePosition => direct(l, call, DxOp::RenderTargetGetSamplePosition),
        GetGroupWaveCount => direct(l, call, DxOp::GetGroupWaveCount),
        GetGroupWaveIndex => direct(l, call, DxOp::GetGroupWaveIndex),
        ClusterID => direct(l, call, DxOp::ClusterID),
        ProcessIsolineTessFactors => tessellation::isoline(l, call),
        Process2DQuadTessFactorsAvg => tessellation::patch(l, call, Edges::ByAxis, Blend::Average),
        ProcessQuadTessFactorsAvg | ProcessTriTessFactorsAvg => {
            tessellation::patch(l, call, Edges::All, Blend::Average)
        }
        Process2DQuadTessFactorsMax => tessellation::patch(l, call, Edges::ByAxis, Blend::Max),
        ProcessQuadTessFactorsMax | ProcessTriTessFactorsMax => tessellation::patch(l, call, Edges::All, Blend::Max),
        Process2DQuadTessFactorsMin => tessellation::patch(l, call, Edges::ByAxis, Blend::Min),
        ProcessQuadTessFactorsMin | ProcessTriTessFactorsMin => tessellation::patch(l, call, Edges::All, Blend::Min),

        // Ray tracing.
        AcceptHitAndEndSearch => direct(l, call, DxOp::AcceptHitAndEndSearch),
        CallShader => direct(l, call, DxOp::CallShader),
        DispatchRaysDimensions => direct(l, call, DxOp::DispatchRaysDimensions),
        DispatchRaysIndex => direct(l, call, DxOp::DispatchRaysIndex),
        GeometryIndex => direct(l, call, DxOp::GeometryIndex),
        HitKind => direct(l, call, DxOp::HitKind),
        IgnoreHit => direct(l, call, DxOp::IgnoreHit),
        InstanceID => direct(l, call, DxOp::InstanceID),
        InstanceIndex => direct(l, call, DxOp::InstanceIndex),
        ObjectRayDirection => direct(l, call, DxOp::ObjectRayDirection),
        ObjectRayOrigin => direct(l, call, DxOp::ObjectRayOrigin),
        ObjectToWorld | ObjectToWorld3x4 | ObjectToWorld4x3 => direct(l, call, DxOp::ObjectToWorld),
        PrimitiveIndex => direct(l, call, DxOp::PrimitiveIndex),
        RayFlags => direct(l, call, DxOp::RayFlags),
        RayTCurrent => direct(l, call, DxOp::RayTCurrent),
        RayTMin => direct(l, call, DxOp::RayTMin),
        ReportHit => direct(l, call, DxOp::ReportHit),
        TraceRay => direct(l, call, DxOp::TraceRay),
        WorldRayDirection => direct(l, call, DxOp::WorldRayDirection),
        WorldRayOrigin => direct(l, call, DxOp::WorldRayOrigin),
        WorldToObject | WorldToObject3x4 | WorldToObject4x3 => direct(l, call, DxOp::WorldToObject),

        // Ray queries.
        AllocateRayQuery => rays::allocate_query(l, call),
        MethodAbort => direct(l, call, DxOp::RayQueryAbort),
        MethodCandidateGeometryIndex => direct(l, call, DxOp::RayQueryCandidateGeometryIndex),
        MethodCandidateInstanceContributionToHitGroupIndex => {
            direct(l, call, DxOp::RayQueryCandidateInstanceContributionToHitGroupIndex)
        }
        MethodCandidateInstanceID => direct(l, call, DxOp::RayQueryCandidateInstanceID),
        MethodCandidateInstanceIndex => direct(l, call, DxOp::RayQueryCandidateInstanceIndex),
        MethodCandidateObjectRayDirection => direct(l, call, DxOp::RayQueryCandidateObjectRayDirection),
        MethodCandidateObjectRayOrigin => direct(l, call, DxOp::RayQueryCandidateObjectRayOrigin),
        MethodCandidateObjectToWorld3x4 => direct(l, call, DxOp::RayQueryCandidateObjectToWorld3x4),
        MethodCandidateObjectToWorld4x3 => direct(l, call, DxOp::RayQueryCandidateObjectToWorld3x4),
        MethodCandidatePrimitiveIndex => direct(l, call, DxOp::RayQueryCandidatePrimitiveIndex),
        MethodCandidateProceduralPrimitiveNonOpaque => {
            direct(l, call, DxOp::RayQueryCandidateProceduralPrimitiveNonOpaque)
        }
        MethodCandidateTriangleBarycentrics => direct(l, call, DxOp::RayQueryCandidateTriangleBarycentrics),
        MethodCandidateTriangleFrontFace => direct(l, call, DxOp::RayQueryCandidateTriangleFrontFace),
        MethodCandidateTriangleRayT => direct(l, call, DxOp::RayQueryCandidateTriangleRayT),
        MethodCandidateType => direct(l, call, DxOp::RayQueryCandidateType),
        MethodCandidateWorldToObject3x4 => direct(l, call, DxOp::RayQueryCandidateWorldToObject3x4),
        MethodCandidateWorldToObject4x3 => direct(l, call, DxOp::RayQueryCandidateWorldToObject3x4),
        MethodCommitNonOpaqueTriangleHit => direct(l, call, DxOp::RayQueryCommitNonOpaqueTriangleHit),
        MethodCommitProceduralPrimitiveHit => direct(l, call, DxOp::RayQueryCommitProceduralPrimitiveHit),
        MethodCommittedGeometryIndex => direct(l, call, DxOp::RayQueryCommittedGeometryIndex),
        MethodCommittedInstanceContributionToHitGroupIndex => {
            direct(l, call, DxOp::RayQueryCommittedInstanceContributionToHitGroupIndex)
        }
        MethodCommittedInstanceID => direct(l, call, DxOp::RayQueryCommittedInstanceID),
        MethodCommittedInstanceIndex => direct(l, call, DxOp::RayQueryCommittedInstanceIndex),
        MethodCommittedObjectRayDirection => direct(l, call, DxOp::RayQueryCommittedObjectRayDirection),
        MethodCommittedObjectRayOrigin => direct(l, call, DxOp::RayQueryCommittedObjectRayOrigin),
        MethodCommittedObjectToWorld3x4 => direct(l, call, DxOp::RayQueryCommittedObjectToWorld3x4),
        MethodCommittedObjectToWorld4x3 => direct(l, call, DxOp::RayQueryCommittedObjectToWorld3x4),
        MethodCommittedPrimitiveIndex => direct(l, call, DxOp::RayQueryCommittedPrimitiveIndex),
        MethodCommittedRayT => direct(l, call, DxOp::RayQueryCommittedRayT),
        MethodCommittedStatus => direct(l, call, DxOp::RayQueryCommittedStatus),
        MethodCommittedTriangleBarycentrics => direct(l, call, DxOp::RayQueryCommittedTriangleBarycentrics),
        MethodCommittedTriangleFrontFace => direct(l, call, DxOp::RayQueryCommittedTriangleFrontFace),
        MethodCommittedWorldToObject3x4 => direct(l, call, DxOp::RayQueryCommittedWorldToObject3x4),
        MethodCommittedWorldToObject4x3 => direct(l, call, DxOp::RayQueryCommittedWorldToObject3x4),
        MethodProceed => direct(l, call, DxOp::RayQueryProceed),
        MethodRayFlags => direct(l, call, DxOp::RayQueryRayFlags),
        MethodRayTMin => direct(l, call, DxOp::RayQueryRayTMin),
        MethodTraceRayInline => direct(l, call, DxOp::RayQueryTraceRayInline),
        MethodWorldRayDirection => direct(l, call, DxOp::RayQueryWorldRayDirection),
        MethodWorldRayOrigin => direct(l, call, DxOp::RayQueryWorldRayOrigin),

        // Hit objects.
        DxMaybeReorderThread => rays::reorder(l, call),
        MethodDxHitObjectFromRayQuery => rays::hit_from_query(l, call),
        MethodDxHitObjectMakeNop => rays::make_hit(l, call, DxOp::HitObjectMakeNop),
        MethodDxHitObjectGetAttributes => direct(l, call, DxOp::HitObjectAttributes),
        MethodDxHitObjectGetGeometryIndex => direct(l, call, DxOp::HitObjectGeometryIndex),
        MethodDxHitObjectGetHitKind => direct(l, call, DxOp::HitObjectHitKind),
        MethodDxHitObjectGetInstanceID => direct(l, call, DxOp::HitObjectInstanceID),
        MethodDxHitObjectGetInstanceIndex => direct(l, call, DxOp::HitObjectInstanceIndex),
        MethodDxHitObjectGetObjectRayDirection => direct(l, call, DxOp::HitObjectObjectRayDirection),
        MethodDxHitObjectGetObjectRayOrigin => direct(l, call, DxOp::HitObjectObjectRayOrigin),
        MethodDxHitObjectGetObjectToWorld3x4 => direct(l, call, DxOp::HitObjectObjectToWorld3x4),
        MethodDxHitObjectGetObjectToWorld4x3 => direct(l, call, DxOp::HitObjectObjectToWorld3x4),
        MethodDxHitObjectGetPrimitiveIndex => direct(l, call, DxOp::HitObjectPrimitiveIndex),
        MethodDxHitObjectGetRayFlags => direct(l, call, DxOp::HitObjectRayFlags),
        MethodDxHitObjectGetRayTCurrent => direct(l, call, DxOp::HitObjectRayTCurrent),
        MethodDxHitObjectGetRayTMin => direct(l, call, DxOp::HitObjectRayTMin),
        MethodDxHitObjectGetShaderTableIndex => direct(l, call, DxOp::HitObjectShaderTableIndex),
        MethodDxHitObjectGetWorldRayDirection => direct(l, call, DxOp::HitObjectWorldRayDirection),
        MethodDxHitObjectGetWorldRayOrigin => direct(l, call, DxOp::HitObjectWorldRayOrigin),
        MethodDxHitObjectGetWorldToObject3x4 => direct(l, call, DxOp::HitObjectWorldToObject3x4),
        MethodDxHitObjectGetWorldToObject4x3 => direct(l, call, DxOp::HitObjectWorldToObject3x4),
        MethodDxHitObjectInvoke => direct(l, call, DxOp::HitObjectInvoke),
        MethodDxHitObjectIsHit => direct(l, call, DxOp::HitObjectIsHit),
        MethodDxHitObjectIsMiss => direct(l, call, DxOp::HitObjectIsMiss),
        MethodDxHitObjectIsNop => direct(l, call, DxOp::HitObjectIsNop),
        MethodDxHitObjectLoadLocalRootTableConstant => direct(l, call, DxOp::HitObjectLoadLocalRootTableConstant),
        MethodDxHitObjectMakeMiss => rays::make_hit(l, call, DxOp::HitObjectMakeMiss),
        MethodDxHitObjectSetShaderTableIndex => rays::make_hit(l, call, DxOp::HitObjectSetShaderTableIndex),
        MethodDxHitObjectTraceRay => rays::make_hit(l, call, DxOp::HitObjectTraceRay),

        Abort | Printf | SourceMark => unsupported(l, call, format_args!("DXIL has nothing for `{intrinsic}`")),
        EvaluateAttributeAtSample
        | EvaluateAttributeCentroid
        | EvaluateAttributeSnapped
        | GetAttributeAtVertex
        | MethodAppend
        | MethodRestartStrip => entry::lower_intrinsic(l, intrinsic, call.args),
        _ => resources::lower_intrinsic(l, intrinsic, call.args, call.ty),
    }
}
