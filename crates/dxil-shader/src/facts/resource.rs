//! Resources and their bindings.

use std::ops::{Index, IndexMut};

use dxil_ir::{Const, Context, Global, Type, coded_enum};

use super::{ComponentType, ResourceKind, UnknownTags};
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

    /// The type that HLSL declares it with, arrays included.
    pub fn declared_type(&self, cx: &Context) -> Option<Type> {
        cx.types.pointee(cx.constants.ty(self.symbol?))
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
