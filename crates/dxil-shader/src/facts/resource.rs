//! Resources and their bindings.

use std::ops::{Index, IndexMut};

use dxil_ir::{Const, Context, Global, Type, coded_enum};

use super::UnknownTags;
use crate::handles::variable_behind;

/// A module's resources, by class. `createHandle` names one by its class and position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resources([Vec<Resource>; 4]);

impl Index<ResourceClass> for Resources {
    type Output = Vec<Resource>;

    fn index(&self, class: ResourceClass) -> &Vec<Resource> {
        &self.0[class as usize]
    }
}

impl IndexMut<ResourceClass> for Resources {
    fn index_mut(&mut self, class: ResourceClass) -> &mut Vec<Resource> {
        &mut self.0[class as usize]
    }
}

impl Resources {
    /// All resources: SRVs, UAVs, constant buffers, samplers.
    pub fn iter(&self) -> impl Iterator<Item = &Resource> {
        self.0.iter().flatten()
    }

    /// All resources, in the same order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Resource> {
        self.0.iter_mut().flatten()
    }
}

/// A declared resource, or an array of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    /// As declared; valid DXIL has the resource's position in its class here.
    pub id: u32,
    /// The name in HLSL; empty once reflection is stripped.
    pub name: String,
    /// The variable that stands for it, or an `undef` pointer of that variable's type.
    pub symbol: Option<Const>,
    /// Its registers.
    pub binding: Binding,
    /// What it is.
    pub properties: ResourceProperties,
    /// Whether the code uses 64-bit atomics on it. Derived.
    pub has_atomic64_use: bool,
    /// What this version does not know.
    pub unknown: UnknownTags,
}

impl Resource {
    /// The variable that stands for it, behind the cast that its symbol has in a library for shader model 6.6 or later.
    pub fn variable(&self, cx: &Context) -> Option<Global> {
        variable_behind(cx, self.symbol?)
    }
}

/// A range of registers of one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Binding {
    /// The register space.
    pub space: u32,
    /// The first register.
    pub register: u32,
    /// How many registers, or [`Binding::UNBOUNDED`].
    pub count: u32,
}

impl Binding {
    /// The count of an array without a size.
    pub const UNBOUNDED: u32 = u32::MAX;
    /// The register or space of a resource whose declaration names none.
    pub const UNASSIGNED: u32 = u32::MAX;

    /// Whether it has a first register.
    pub fn is_assigned(self) -> bool {
        self.register != Self::UNASSIGNED
    }

    /// The last register.
    pub fn last(self) -> u32 {
        if self.count == Self::UNBOUNDED { u32::MAX } else { self.register.wrapping_add(self.count).wrapping_sub(1) }
    }

    /// Whether the range holds `register`.
    pub fn contains(self, register: u32) -> bool {
        (self.register..=self.last()).contains(&register)
    }
}

/// What a resource is. Both a declaration and `annotateHandle` say this; fields that do not apply are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ResourceProperties {
    /// The kind of register.
    pub class: ResourceClass,
    /// The shape.
    pub kind: ResourceKind,
    /// The type of a texel's components.
    pub component_type: ComponentType,
    /// How many components a texel has; zero if unknown.
    pub component_count: u8,
    /// The samples of a multisampled texture; zero if any.
    pub sample_count: u32,
    /// The bytes of a structured buffer's element.
    pub stride: u32,
    /// The logarithm of a structured buffer's alignment; zero if unknown.
    pub align_log2: u8,
    /// The bytes of a constant buffer.
    pub size: u32,
    /// What a feedback texture records: 0 the least mip, 1 the regions used.
    pub feedback_kind: u32,
    /// A sampler's mode: 0 plain, 1 comparison, 2 mono.
    pub sampler_mode: u32,
    /// `globallycoherent`.
    pub globally_coherent: bool,
    /// `reordercoherent`.
    pub reorder_coherent: bool,
    /// Whether accesses are ordered by primitive.
    pub rasterizer_ordered: bool,
    /// Whether a structured buffer has a counter.
    pub has_counter: bool,
}

impl ResourceProperties {
    /// From the two words of a `%dx.types.ResourceProperties`.
    pub fn from_words(basic: u32, detail: u32) -> Self {
        let bit = |position: u32| basic >> position & 1 != 0;
        let kind = ResourceKind::from_code((basic & 0xff).into()).unwrap_or_default();
        let class = match kind {
            ResourceKind::CBuffer => ResourceClass::CBuffer,
            ResourceKind::Sampler => ResourceClass::Sampler,
            _ if bit(12) => ResourceClass::Uav,
            _ => ResourceClass::Srv,
        };
        let mut properties = Self {
            class,
            kind,
            align_log2: (basic >> 8 & 0xf) as u8,
            rasterizer_ordered: bit(13),
            globally_coherent: bit(14),
            has_counter: bit(15) && class != ResourceClass::Sampler,
            reorder_coherent: bit(16),
            ..Self::default()
        };
        match kind {
            ResourceKind::StructuredBuffer => properties.stride = detail,
            ResourceKind::CBuffer | ResourceKind::TBuffer => properties.size = detail,
            ResourceKind::Sampler => properties.sampler_mode = bit(15).into(),
            ResourceKind::FeedbackTexture2D | ResourceKind::FeedbackTexture2DArray => properties.feedback_kind = detail,
            _ => {
                let [component_type, component_count, sample_count, _] = detail.to_le_bytes();
                properties.component_type = ComponentType::from_code(component_type.into()).unwrap_or_default();
                (properties.component_count, properties.sample_count) = (component_count, sample_count.into());
            }
        }
        properties
    }

    /// The two words of a `%dx.types.ResourceProperties`.
    pub fn to_words(&self) -> [u32; 2] {
        let basic = self.kind.code()
            | u32::from(self.align_log2) << 8
            | u32::from(self.class == ResourceClass::Uav) << 12
            | u32::from(self.rasterizer_ordered) << 13
            | u32::from(self.globally_coherent) << 14
            | u32::from(self.has_counter || self.sampler_mode == 1) << 15
            | u32::from(self.reorder_coherent) << 16;
        let detail = match self.kind {
            ResourceKind::StructuredBuffer => self.stride,
            ResourceKind::CBuffer | ResourceKind::TBuffer => self.size,
            ResourceKind::Sampler => 0,
            ResourceKind::FeedbackTexture2D | ResourceKind::FeedbackTexture2DArray => self.feedback_kind,
            _ => {
                u32::from_le_bytes([self.component_type.code() as u8, self.component_count, self.sample_count as u8, 0])
            }
        };
        [basic, detail]
    }
}

coded_enum! {
    /// The kind of register that a resource is bound to, named by its letter.
    #[derive(Default)]
    pub enum ResourceClass {
        #[default]
        Srv = 0 "t",
        Uav = 1 "u",
        CBuffer = 2 "b",
        Sampler = 3 "s",
    }
}

coded_enum! {
    /// The shape of a resource.
    #[derive(Default)]
    pub enum ResourceKind {
        #[default]
        Invalid = 0 "invalid",
        Texture1D = 1 "Texture1D",
        Texture2D = 2 "Texture2D",
        Texture2DMs = 3 "Texture2DMS",
        Texture3D = 4 "Texture3D",
        TextureCube = 5 "TextureCube",
        Texture1DArray = 6 "Texture1DArray",
        Texture2DArray = 7 "Texture2DArray",
        Texture2DMsArray = 8 "Texture2DMSArray",
        TextureCubeArray = 9 "TextureCubeArray",
        TypedBuffer = 10 "Buffer",
        RawBuffer = 11 "ByteAddressBuffer",
        StructuredBuffer = 12 "StructuredBuffer",
        CBuffer = 13 "cbuffer",
        Sampler = 14 "SamplerState",
        TBuffer = 15 "tbuffer",
        AccelerationStructure = 16 "RaytracingAccelerationStructure",
        FeedbackTexture2D = 17 "FeedbackTexture2D",
        FeedbackTexture2DArray = 18 "FeedbackTexture2DArray",
    }
}

coded_enum! {
    /// The type of a component of a texel, a signature element or a member.
    #[derive(Default)]
    pub enum ComponentType {
        #[default]
        Invalid = 0 "invalid",
        I1 = 1 "i1",
        I16 = 2 "i16",
        U16 = 3 "u16",
        I32 = 4 "i32",
        U32 = 5 "u32",
        I64 = 6 "i64",
        U64 = 7 "u64",
        F16 = 8 "f16",
        F32 = 9 "f32",
        F64 = 10 "f64",
        SNormF16 = 11 "snorm_f16",
        UNormF16 = 12 "unorm_f16",
        SNormF32 = 13 "snorm_f32",
        UNormF32 = 14 "unorm_f32",
        SNormF64 = 15 "snorm_f64",
        UNormF64 = 16 "unorm_f64",
        PackedS8x32 = 17 "p32i8",
        PackedU8x32 = 18 "p32u8",
        I8 = 19 "i8",
        U8 = 20 "u8",
        F8E4M3 = 21 "f8_e4m3fn",
        F8E5M2 = 22 "f8_e5m2",
    }
}

impl ComponentType {
    /// The width of a type that signatures allow.
    pub fn bits(self) -> Option<u32> {
        use ComponentType::*;
        match self {
            I1 => Some(1),
            I16 | U16 | F16 | SNormF16 | UNormF16 => Some(16),
            I32 | U32 | F32 | SNormF32 | UNormF32 => Some(32),
            I64 | U64 | F64 | SNormF64 | UNormF64 => Some(64),
            _ => None,
        }
    }

    /// The type in which code loads and stores a signature's component of this type, if a signature can have one.
    pub fn register_type(self) -> Option<Type> {
        match self {
            Self::I1 | Self::I32 | Self::U32 => Some(Type::I32),
            Self::I16 | Self::U16 => Some(Type::I16),
            Self::F16 | Self::SNormF16 | Self::UNormF16 => Some(Type::F16),
            Self::F32 | Self::SNormF32 | Self::UNormF32 => Some(Type::F32),
            _ => None,
        }
    }
}
