//! What a semantic means on a parameter of a stage.

use dxil_shader::{ComponentType, DxOp, Holding, Interpolation, Passing, Semantic, Side, Stage, Version, holding};

/// Where the values of a parameter come from or go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Site {
    pub stage: Stage,
    /// `None` for the plain parameters of hull and geometry shaders, which are about the whole patch or primitive.
    pub side: Option<Side>,
    /// What reads or writes an element there.
    pub op: DxOp,
}

impl Site {
    /// The sites that a parameter is written to and read from. It has none if its stage has no such parameters.
    pub fn of(stage: Stage, in_patch_function: bool, passing: Passing) -> [Option<Self>; 2] {
        use DxOp::*;
        use Passing::*;
        use Side::{Input, Output, Patch};
        use Stage::{Domain, Geometry, Hull, Mesh, Pixel, Vertex};

        let written = match (stage, passing) {
            (Hull, Out) if in_patch_function => Some((Patch, StorePatchConstant)),
            (Vertex | Hull | Domain | Pixel, Out | InOut) => Some((Output, StoreOutput)),
            (Geometry, Stream0 | Stream1 | Stream2 | Stream3) => Some((Output, StoreOutput)),
            (Mesh, Vertices) => Some((Output, StoreVertexOutput)),
            (Mesh, Primitives) => Some((Patch, StorePrimitiveOutput)),
            _ => None,
        };
        let read = match (stage, passing) {
            (Hull | Geometry, In | InOut) => Some((None, LoadInput)),
            (Domain, In | InOut) => Some((Some(Patch), LoadPatchConstant)),
            (Hull, OutputPatch) if in_patch_function => Some((Some(Output), LoadOutputControlPoint)),
            (Hull | Domain, InputPatch) | (Domain, OutputPatch) | (Geometry, InputPrimitive) | (_, In | InOut) => {
                Some((Some(Input), LoadInput))
            }
            _ => None,
        };
        let stage = if stage == Stage::Node { Stage::Compute } else { stage };
        [written.map(|(side, op)| (Some(side), op)), read].map(|it| it.map(|(side, op)| Self { stage, side, op }))
    }

    /// How `semantic` is held here, if it may stand here.
    pub fn holding(self, semantic: Semantic, in_patch_function: bool, model: Version) -> Option<Holding> {
        use Semantic::*;

        let first_minor = match semantic {
            ViewId | Barycentrics => 1,
            ShadingRate => 4,
            StartVertexLocation | StartInstanceLocation => 8,
            _ => 0,
        };
        let held = match (self.stage, self.side, semantic) {
            (Stage::Geometry, Some(Side::Input), PrimitiveId) => None,
            (_, Some(side), _) => holding(self.stage, side, semantic),
            (Stage::Geometry, None, PrimitiveId) => Some(Holding::Unpacked),
            (Stage::Geometry, None, GsInstanceId) | (_, None, PrimitiveId | ViewId) => Some(Holding::Operation),
            (Stage::Hull, None, OutputControlPointId) if !in_patch_function => Some(Holding::Operation),
            _ => None,
        };
        held.filter(|_| model.at_least(6, first_minor))
    }

    /// The semantic that stands for one of Direct3D 9.
    pub fn successor_of(self, name: &str) -> Option<Semantic> {
        match (self.stage, self.side?, name.to_ascii_uppercase().as_str()) {
            (Stage::Pixel, Side::Output, "COLOR") => Some(Semantic::Target),
            (Stage::Pixel, Side::Output, "DEPTH") => Some(Semantic::Depth),
            (Stage::Vertex, Side::Output, "POSITION") | (Stage::Pixel, Side::Input, "VPOS") => Some(Semantic::Position),
            _ => None,
        }
    }

    /// The mode that an element gets here, from the one that was `declared`.
    pub fn interpolation(
        self,
        declared: Interpolation,
        semantic: Semantic,
        ty: ComponentType,
    ) -> Result<Interpolation, &'static str> {
        use Interpolation::*;

        let mode = match (self.stage, self.side, declared) {
            (Stage::Mesh, Some(Side::Patch), Undefined | Constant) => Constant,
            (Stage::Mesh, Some(Side::Patch), _) => return Err("belongs to a primitive, so it cannot be interpolated"),
            (Stage::Vertex, Some(Side::Input), _) | (Stage::Pixel, Some(Side::Output), _) => Undefined,
            (_, None | Some(Side::Patch), _) => Undefined,
            (.., Undefined) if matches!(ty, ComponentType::F16 | ComponentType::F32 | ComponentType::F64) => Linear,
            (.., Undefined) => Constant,
            _ => declared,
        };
        Ok(match (semantic, mode) {
            (Semantic::Position, Linear) => LinearNoPerspective,
            (Semantic::Position, LinearCentroid) => LinearNoPerspectiveCentroid,
            (Semantic::Position, LinearSample) => LinearNoPerspectiveSample,
            (Semantic::Position, Constant | Invalid) => return Err("has to be interpolated"),
            _ => mode,
        })
    }
}

/// `TEXCOORD3` as `TEXCOORD` and 3.
pub(super) fn split_index(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let digits = semantic[name.len()..].bytes().map(|digit| u32::from(digit - b'0'));
    (name, digits.fold(0, |index, digit| index.saturating_mul(10).saturating_add(digit)))
}

/// The system value of this name, in any case.
pub(super) fn semantic_named(name: &str) -> Semantic {
    if !name.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_")) {
        return Semantic::Arbitrary;
    }
    Semantic::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name)).unwrap_or(Semantic::Invalid)
}

/// The operation that gives a system value which is in no register.
pub(super) fn operation_of(semantic: Semantic) -> Option<DxOp> {
    Some(match semantic {
        Semantic::DispatchThreadId => DxOp::ThreadId,
        Semantic::GroupId => DxOp::GroupId,
        Semantic::GroupThreadId => DxOp::ThreadIdInGroup,
        Semantic::GroupIndex => DxOp::FlattenedThreadIdInGroup,
        Semantic::DomainLocation => DxOp::DomainLocation,
        Semantic::OutputControlPointId => DxOp::OutputControlPointID,
        Semantic::GsInstanceId => DxOp::GSInstanceID,
        Semantic::PrimitiveId => DxOp::PrimitiveID,
        Semantic::SampleIndex => DxOp::SampleIndex,
        Semantic::Coverage => DxOp::Coverage,
        Semantic::InnerCoverage => DxOp::InnerCoverage,
        Semantic::ViewId => DxOp::ViewID,
        Semantic::StartVertexLocation => DxOp::StartVertexLocation,
        Semantic::StartInstanceLocation => DxOp::StartInstanceLocation,
        _ => return None,
    })
}
