//! What a system value means in each signature of each stage.

use crate::{Semantic, Side, Stage};

/// How a signature holds an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    /// In registers, as a value of the user's.
    User,
    /// In registers, as a value that the system reads or passes on.
    System,
    /// In registers, as a value that the system may make up.
    Generated,
    /// In registers, as a clip or cull distance.
    Distance,
    /// In one column of several registers.
    TessFactor,
    /// In the registers of its render targets.
    Target,
    /// Listed, but in no register.
    Unpacked,
    /// Not at all: an operation gives the value.
    Operation,
}

/// How `semantic` is held, if the stage has it on that side.
pub fn holding(stage: Stage, side: Side, semantic: Semantic) -> Option<Holding> {
    use Semantic::*;
    use Side::{Input, Output, Patch};
    use Stage::{Amplification, Compute, Domain, Geometry, Hull, Mesh, Pixel, Vertex};

    let place = (stage, side);
    let between_stages =
        matches!(place, (Vertex, Output) | (Hull | Domain | Geometry, Input | Output) | (Pixel, Input));
    let per_patch = matches!(place, (Hull | Domain, Patch));
    let from_outside = place == (Vertex, Input) || per_patch;
    Some(match (semantic, place) {
        (Arbitrary, (Mesh, Output | Patch)) => Holding::User,
        (Arbitrary | InstanceId, _) if between_stages => Holding::User,
        (Arbitrary | Position | RenderTargetArrayIndex | ViewportArrayIndex | ClipDistance | CullDistance, _)
            if from_outside =>
        {
            Holding::User
        }
        (Position | RenderTargetArrayIndex | ViewportArrayIndex | ShadingRate, _) if between_stages => Holding::System,
        (VertexId | InstanceId, (Vertex, Input))
        | (Position, (Mesh, Output))
        | (RenderTargetArrayIndex | ViewportArrayIndex | ShadingRate | PrimitiveId, (Mesh, Patch)) => Holding::System,
        (ClipDistance | CullDistance, _) if between_stages || place == (Mesh, Output) => Holding::Distance,
        (PrimitiveId | IsFrontFace, (Geometry, Output) | (Pixel, Input)) => Holding::Generated,
        (TessFactor | InsideTessFactor, _) if per_patch => Holding::TessFactor,
        (Target, (Pixel, Output)) => Holding::Target,
        (Coverage | Depth | DepthLessEqual | DepthGreaterEqual | StencilRef, (Pixel, Output))
        | (SampleIndex | Barycentrics, (Pixel, Input))
        | (PrimitiveId, (Geometry, Input))
        | (CullPrimitive, (Mesh, Patch)) => Holding::Unpacked,
        (Coverage | InnerCoverage | CullPrimitive | ViewId, (Pixel, Input))
        | (DomainLocation | PrimitiveId | ViewId, (Domain, Patch))
        | (DispatchThreadId | GroupId | GroupIndex | GroupThreadId, (Compute | Mesh | Amplification, Input))
        | (ViewId, (Vertex | Mesh, Input))
        | (StartVertexLocation | StartInstanceLocation, (Vertex, Input)) => Holding::Operation,
        _ => return None,
    })
}
