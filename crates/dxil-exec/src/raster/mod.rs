//! A plain rasterizer: one render target with one sample to a pixel, no blending, and a depth test for "less".
//!
//! Primitives are drawn one after the other, and a wave of pixels never spans two of them.

mod clip;
mod coverage;
mod interpolation;
mod meshes;
mod pixels;
mod varyings;
mod vertices;

use dxil_ir::limits;
use dxil_shader::{DxOp, EntryPoint, ShaderFlags};

pub(crate) use meshes::draw_meshes;
pub(crate) use vertices::{Attribute, VertexList, draw_vertices};

use crate::{Callee, Error, Host, LaneMask, Machine, Resources};

/// Why shaders cannot draw together, or stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DrawError {
    /// The shader of this stage failed.
    #[error("{1}")]
    Shader(dxil_shader::Stage, Error),
    /// The vertex shader's input with this semantic has no attribute.
    #[error("the vertex shader reads {0}, which is not among the VertexAttributes")]
    NoAttribute(String),
    /// The pixel shader's input with this semantic has no source.
    #[error("the pixel shader reads {0}, which the shader before it does not write")]
    Unlinked(String),
    /// Vertices have no position.
    #[error("the shader before the pixel shader writes no SV_Position")]
    NoPosition,
    /// A dispatch of this size is past Direct3D's limits.
    #[error("a dispatch of {0:?} groups is past the limit of {side} along an axis and {all} in all", side = limits::DISPATCH_SIZE, all = limits::MESH_GROUPS)]
    TooManyGroups([u32; 3]),
}

/// One shader of a pipeline, ready to run.
pub(crate) struct Stage<'s> {
    pub machine: Machine<'s>,
    pub entry: &'s EntryPoint,
    pub flags: ShaderFlags,
}

impl Stage<'_> {
    fn run_wave(
        &mut self,
        resources: &mut Resources,
        host: &mut dyn Host,
        count: u32,
        helpers: LaneMask,
    ) -> Result<LaneMask, DrawError> {
        self.machine
            .run_wave(resources, host, count, helpers)
            .map_err(|error| DrawError::Shader(self.entry.stage, error))
    }

    fn run_group(&mut self, resources: &mut Resources, host: &mut dyn Host, id: [u32; 3]) -> Result<(), DrawError> {
        self.machine.run_group(resources, host, id).map_err(|error| DrawError::Shader(self.entry.stage, error))
    }
}

/// Which side of a triangle is its front, and whether the other is drawn.
#[derive(Clone, Copy)]
struct Facing {
    front_is_clockwise: bool,
    culls_back: bool,
}

impl Facing {
    /// Points and lines have only a front.
    fn is_front(self, is_clockwise: Option<bool>) -> bool {
        is_clockwise.is_none_or(|is_clockwise| is_clockwise == self.front_is_clockwise)
    }
}

/// Whether a call's results are always zero in these draws, so that it needs no answer.
fn is_always_zero(callee: Callee) -> bool {
    use DxOp::{RenderTargetGetSamplePosition, SampleIndex, StartInstanceLocation, StartVertexLocation, ViewID};
    matches!(
        callee,
        Callee::Start
            | Callee::Finish
            | Callee::Op(
                ViewID | SampleIndex | RenderTargetGetSamplePosition | StartVertexLocation | StartInstanceLocation
            )
    )
}
