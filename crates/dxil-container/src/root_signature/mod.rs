//! `RTS0`: the root signature, which says how the application hands resources to the shader.
//!
//! Versions 1.0 and 1.1 are read and written, as in DXC. Reading checks only what it takes to fill these structs.

mod binary;

use bitflags::bitflags;
use dxil_ir::coded_enum;
use dxil_shader::{ResourceClass, Stage};

/// A root signature.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RootSignature {
    /// Which layout it has. Version 1.0 has no place for [`DescriptorFlags`].
    pub version: RootSignatureVersion,
    /// What it allows and denies.
    pub flags: RootFlags,
    /// What the application sets, in order.
    pub parameters: Vec<Parameter>,
    /// The samplers that are fixed in the signature itself.
    pub samplers: Vec<StaticSampler>,
}

coded_enum! {
    /// The version of a root signature.
    #[derive(Default)]
    pub enum RootSignatureVersion {
        V1_0 = 1 "1.0",
        #[default]
        V1_1 = 2 "1.1",
    }
}

bitflags! {
    /// `D3D12_ROOT_SIGNATURE_FLAGS`. Unknown bits are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct RootFlags: u32 {
        /// Vertices come from the input assembler.
        const ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT = 0x1;
        /// The vertex shader sees no parameter.
        const DENY_VERTEX_SHADER_ROOT_ACCESS = 0x2;
        /// The hull shader sees no parameter.
        const DENY_HULL_SHADER_ROOT_ACCESS = 0x4;
        /// The domain shader sees no parameter.
        const DENY_DOMAIN_SHADER_ROOT_ACCESS = 0x8;
        /// The geometry shader sees no parameter.
        const DENY_GEOMETRY_SHADER_ROOT_ACCESS = 0x10;
        /// The pixel shader sees no parameter.
        const DENY_PIXEL_SHADER_ROOT_ACCESS = 0x20;
        /// Vertices may be written to buffers.
        const ALLOW_STREAM_OUTPUT = 0x40;
        /// The arguments come from a shader table.
        const LOCAL_ROOT_SIGNATURE = 0x80;
        /// The amplification shader sees no parameter.
        const DENY_AMPLIFICATION_SHADER_ROOT_ACCESS = 0x100;
        /// The mesh shader sees no parameter.
        const DENY_MESH_SHADER_ROOT_ACCESS = 0x200;
        /// Shaders may use `ResourceDescriptorHeap`.
        const CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED = 0x400;
        /// Shaders may use `SamplerDescriptorHeap`.
        const SAMPLER_HEAP_DIRECTLY_INDEXED = 0x800;
        /// The constant buffer that low hardware tiers reserve may be used.
        const ALLOW_LOW_TIER_RESERVED_HW_CB_LIMIT = 0x8000_0000;
    }

    /// What the application promises about descriptors and their data. Unknown bits are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct DescriptorFlags: u32 {
        /// The descriptors may change until the commands run. Only for ranges.
        const DESCRIPTORS_VOLATILE = 0x1;
        /// The data may change at any time.
        const DATA_VOLATILE = 0x2;
        /// The data stays the same while it is bound and the commands run.
        const DATA_STATIC_WHILE_SET_AT_EXECUTE = 0x4;
        /// The data stays the same from when the commands are recorded.
        const DATA_STATIC = 0x8;
        /// The descriptors stay the same, yet accesses must still be bounds-checked. Only for ranges.
        const DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS = 0x1_0000;
    }
}

impl RootFlags {
    /// The flag that keeps all parameters from `stage`, if there is one.
    pub fn denying(stage: Stage) -> Self {
        match stage {
            Stage::Vertex => Self::DENY_VERTEX_SHADER_ROOT_ACCESS,
            Stage::Hull => Self::DENY_HULL_SHADER_ROOT_ACCESS,
            Stage::Domain => Self::DENY_DOMAIN_SHADER_ROOT_ACCESS,
            Stage::Geometry => Self::DENY_GEOMETRY_SHADER_ROOT_ACCESS,
            Stage::Pixel => Self::DENY_PIXEL_SHADER_ROOT_ACCESS,
            Stage::Amplification => Self::DENY_AMPLIFICATION_SHADER_ROOT_ACCESS,
            Stage::Mesh => Self::DENY_MESH_SHADER_ROOT_ACCESS,
            _ => Self::empty(),
        }
    }
}

coded_enum! {
    /// Which stages see a parameter or a sampler.
    pub enum Visibility {
        All = 0 "all",
        Vertex = 1 "vertex",
        Hull = 2 "hull",
        Domain = 3 "domain",
        Geometry = 4 "geometry",
        Pixel = 5 "pixel",
        Amplification = 6 "amplification",
        Mesh = 7 "mesh",
    }
}

coded_enum! {
    /// What a descriptor describes.
    pub enum DescriptorKind {
        Srv = 0 "SRV",
        Uav = 1 "UAV",
        Cbv = 2 "CBV",
        Sampler = 3 "Sampler",
    }
}

impl DescriptorKind {
    /// The class of the registers that it is bound to.
    pub fn class(self) -> ResourceClass {
        match self {
            Self::Srv => ResourceClass::Srv,
            Self::Uav => ResourceClass::Uav,
            Self::Cbv => ResourceClass::CBuffer,
            Self::Sampler => ResourceClass::Sampler,
        }
    }
}

/// Where a shader finds a resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Register {
    /// The register's number.
    pub index: u32,
    /// Its space.
    pub space: u32,
}

/// One argument that the application sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Which stages see it.
    pub visibility: Visibility,
    /// What it is.
    pub kind: ParameterKind,
}

/// What a [`Parameter`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    /// A place in a descriptor heap.
    Table(Vec<DescriptorRange>),
    /// A constant buffer whose content is the argument itself.
    Constants {
        /// Its `b` register.
        register: Register,
        /// How many 32-bit values it has.
        count: u32,
    },
    /// The address of a constant buffer.
    Cbv(RootDescriptor),
    /// The address of a buffer to read.
    Srv(RootDescriptor),
    /// The address of a buffer to read and write.
    Uav(RootDescriptor),
}

/// A buffer that is given by its address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RootDescriptor {
    /// Where the shader finds it.
    pub register: Register,
    /// What the application promises.
    pub flags: DescriptorFlags,
}

/// Consecutive descriptors in a table, for consecutive registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DescriptorRange {
    /// What they describe.
    pub kind: DescriptorKind,
    /// How many there are, or [`UNBOUNDED`](Self::UNBOUNDED).
    pub count: u32,
    /// The register of the first.
    pub register: Register,
    /// What the application promises.
    pub flags: DescriptorFlags,
    /// Where the first is in the table, or [`APPEND`](Self::APPEND).
    pub offset: u32,
}

impl DescriptorRange {
    /// The count of a range that goes on to the end of the heap.
    pub const UNBOUNDED: u32 = u32::MAX;
    /// The offset of a range that follows the one before it.
    pub const APPEND: u32 = u32::MAX;
}

coded_enum! {
    /// What a sampler does with coordinates outside the texture.
    pub enum AddressMode {
        Wrap = 1 "wrap",
        Mirror = 2 "mirror",
        Clamp = 3 "clamp",
        Border = 4 "border",
        MirrorOnce = 5 "mirror once",
    }
}

/// `D3D12_STATIC_SAMPLER_DESC`. Fields that only some samplers use may hold anything, so they stay numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StaticSampler {
    /// The bits of a `D3D12_FILTER`.
    pub filter: u32,
    /// For U, V and W.
    pub address: [AddressMode; 3],
    /// What is added to the level of detail.
    pub lod_bias: f32,
    /// The limit for anisotropic filters.
    pub max_anisotropy: u32,
    /// A `D3D12_COMPARISON_FUNC`, for comparing filters.
    pub comparison: u32,
    /// A `D3D12_STATIC_BORDER_COLOR`, for [`AddressMode::Border`].
    pub border_color: u32,
    /// The lowest level of detail.
    pub min_lod: f32,
    /// The highest level of detail.
    pub max_lod: f32,
    /// Its `s` register.
    pub register: Register,
    /// Which stages see it.
    pub visibility: Visibility,
}
