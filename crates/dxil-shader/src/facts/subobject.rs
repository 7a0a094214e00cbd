//! The parts of a ray-tracing state object that a library declares.

/// A named part of a state object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subobject {
    /// Its name in HLSL.
    pub name: String,
    /// What it is.
    pub kind: SubobjectKind,
}

/// What a [`Subobject`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "HLSL's subobjects and their members, under their own names")]
pub enum SubobjectKind {
    StateObjectConfig {
        flags: u32,
    },
    /// `serialized` is the root signature as in an `RTS0` part; `text` is its source, where that is known.
    RootSignature {
        local: bool,
        serialized: Vec<u8>,
        text: String,
    },
    ExportsAssociation {
        subobject: String,
        exports: Vec<String>,
    },
    ShaderConfig {
        max_payload_size: u32,
        max_attribute_size: u32,
    },
    /// `flags` is there for a `RaytracingPipelineConfig1`.
    PipelineConfig {
        max_recursion_depth: u32,
        flags: Option<u32>,
    },
    /// `geometry` is 0 for triangles and 1 for procedural primitives. An unused shader's name is empty.
    HitGroup {
        geometry: u32,
        any_hit: String,
        closest_hit: String,
        intersection: String,
    },
}

dxil_ir::coded_enum! {
    /// What metadata and `RDAT` call each kind of subobject.
    pub enum SubobjectType {
        StateObjectConfig = 0 "StateObjectConfig",
        GlobalRootSignature = 1 "GlobalRootSignature",
        LocalRootSignature = 2 "LocalRootSignature",
        ExportsAssociation = 8 "SubobjectToExportsAssociation",
        ShaderConfig = 9 "RaytracingShaderConfig",
        PipelineConfig = 10 "RaytracingPipelineConfig",
        HitGroup = 11 "HitGroup",
        PipelineConfig1 = 12 "RaytracingPipelineConfig1",
    }
}

impl SubobjectKind {
    /// What files call it.
    pub fn ty(&self) -> SubobjectType {
        match self {
            Self::StateObjectConfig { .. } => SubobjectType::StateObjectConfig,
            Self::RootSignature { local: false, .. } => SubobjectType::GlobalRootSignature,
            Self::RootSignature { local: true, .. } => SubobjectType::LocalRootSignature,
            Self::ExportsAssociation { .. } => SubobjectType::ExportsAssociation,
            Self::ShaderConfig { .. } => SubobjectType::ShaderConfig,
            Self::PipelineConfig { flags: None, .. } => SubobjectType::PipelineConfig,
            Self::PipelineConfig { flags: Some(_), .. } => SubobjectType::PipelineConfig1,
            Self::HitGroup { .. } => SubobjectType::HitGroup,
        }
    }
}
