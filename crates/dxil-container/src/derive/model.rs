//! The least shader model that can run some code, and the stages that can.
//!
//! In a library these are what the code needs once linked: the linker translates some operations to older ones.

use dxil_ir::{Context, Type};
use dxil_shader::{DxCall, DxOp, EntryPoint, Facts, Lanes, ShaderFlags as F, Stage, Stages, Version};

use super::BarrierRequest;

/// Where some code can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Support {
    /// The least shader model.
    pub shader_model: Version,
    /// The stages.
    pub stages: Stages,
}

impl Default for Support {
    fn default() -> Self {
        Self { shader_model: Version::new(6, 0), stages: Stages::ALL }
    }
}

/// The flags that each shader model brought, newest first.
const FLAGS_BY_MINOR: [(u32, F); 6] = [
    (8, F::SAMPLE_CMP_GRADIENT_OR_BIAS.union(F::EXTENDED_COMMAND_INFO)),
    (7, F::ADVANCED_TEXTURE_OPS.union(F::WRITEABLE_MSAA_TEXTURES)),
    (
        6,
        F::ATOMIC_INT64_ON_TYPED_RESOURCE
            .union(F::ATOMIC_INT64_ON_GROUP_SHARED)
            .union(F::ATOMIC_INT64_ON_HEAP_RESOURCE),
    ),
    (6, F::RESOURCE_HEAP_INDEXING.union(F::SAMPLER_HEAP_INDEXING)),
    (5, F::RAYTRACING_TIER_1_1.union(F::SAMPLER_FEEDBACK)),
    (4, F::SHADING_RATE),
];

impl Support {
    /// Where one operation can run, in the eyes of the shader's validator.
    #[inline]
    pub fn of_call(cx: &Context, facts: &Facts, call: &DxCall<'_>) -> Self {
        use DxOp::*;
        let (info, validator) = (call.op.info(), facts.validator);
        let mut support = Self { shader_model: info.shader_model, stages: info.stages };
        let is_translated = facts.is_library()
            && match call.op {
                RawBufferLoad | RawBufferStore | CreateHandleForLib | QuadVote => true,
                AnnotateHandle | CreateHandleFromBinding => validator != Version::new(1, 6),
                BarrierByMemoryType => BarrierRequest::of(cx, call).is_some_and(|barrier| barrier.is_classic),
                _ => false,
            };
        if is_translated {
            support.shader_model = Version::new(6, 0);
        }
        if info.lanes == Lanes::Derivative && call.op != SampleCmpBias && !validator.at_least(1, 8) {
            support.stages -= Stages::COMPUTE | Stages::MESH | Stages::AMPLIFICATION;
        } else if !validator.at_least(1, 5) {
            if is_wave_operation(call.op) {
                support.stages = stages_known_to(validator);
            }
        } else if matches!(call.op, AtomicBinOp | AtomicCompareExchange) && cx.signature(call.callee).0 == Type::I64 {
            support.require(6);
        } else if info.lanes == Lanes::Group {
            match BarrierRequest::of(cx, call).unwrap_or_default() {
                BarrierRequest { needs_reordering: true, .. } => {
                    support.require(9);
                    support.stages &= Stages::LIBRARY | Stages::RAY_GENERATION;
                }
                BarrierRequest { needs_node: true, .. } => support.stages &= Stages::LIBRARY | Stages::NODE,
                BarrierRequest { needs_group: true, .. } => support.stages &= Stages::LIBRARY | Stages::GROUPS,
                _ => {}
            }
        }
        support
    }

    /// Where both can run.
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self { shader_model: self.shader_model.max(other.shader_model), stages: self.stages & other.stages }
    }

    /// Adds what a function's flags demand, and what its being an entry point does.
    pub(super) fn finish(&mut self, validator: Version, flags: F, entry: Option<&EntryPoint>) {
        self.stages &= match entry {
            Some(entry) if entry.stage != Stage::Library => entry.stage.into(),
            _ => stages_known_to(validator),
        };
        if flags.contains(F::LOW_PRECISION | F::NATIVE_LOW_PRECISION) {
            self.require(2);
        } else if flags.intersects(F::VIEW_ID | F::BARYCENTRICS) {
            self.require(1);
        }
        if !validator.at_least(1, 8) {
            return;
        }
        if let Some(&(minor, _)) = FLAGS_BY_MINOR.iter().find(|&&(_, brought)| flags.intersects(brought)) {
            self.require(minor);
        }
        let Some(entry) = entry else { return };
        self.require(match entry.stage {
            Stage::Compute | Stage::Mesh | Stage::Amplification if flags.contains(F::USES_DERIVATIVES) => 6,
            Stage::Mesh | Stage::Amplification => 5,
            Stage::Node => 8,
            stage if stage.is_ray_tracing() => 3,
            _ => 0,
        });
        if let Some(size) = entry.wave_size.filter(|size| size.min != 0) {
            self.require(if size.max == 0 { 6 } else { 8 });
        }
    }

    fn require(&mut self, minor: u32) {
        self.shader_model = self.shader_model.max(Version::new(6, minor));
    }
}

fn stages_known_to(validator: Version) -> Stages {
    match validator {
        _ if validator.at_least(1, 8) => Stages::ALL,
        _ if validator.at_least(1, 5) => Stages::ALL - Stages::NODE,
        _ => Stages::ALL - Stages::NODE - Stages::MESH - Stages::AMPLIFICATION,
    }
}

/// Whether a device needs wave support for `op`.
#[inline]
pub(super) fn is_wave_operation(op: DxOp) -> bool {
    use DxOp::*;
    matches!(op.info().lanes, Lanes::Wave | Lanes::Quad)
        || matches!(op, WaveGetLaneIndex | WaveGetLaneCount | GetGroupWaveIndex | GetGroupWaveCount)
}
