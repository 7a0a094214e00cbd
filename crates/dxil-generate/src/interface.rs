//! What every generated shader is bound to. The writer declares it, and a run provides it.

use dxil_ir::{Context, Type};
use dxil_shader::{Binding, ComponentType, Resource, ResourceClass, ResourceKind, ResourceProperties, spaces};

/// The threads of the one group, or the pixels of the one wave.
pub(crate) const THREADS: u32 = 16;
/// The words that each thread has to itself in each buffer.
pub(crate) const OWN_WORDS: u32 = 8;
/// The words after those, which all threads update atomically.
pub(crate) const COMMON_WORDS: u32 = 4;
/// The words of the constant buffer.
pub(crate) const CONSTANT_WORDS: u32 = 8;
/// The shape of a vertex shader's one output.
pub(crate) const OUTPUT_ROWS: u32 = 2;
pub(crate) const OUTPUT_COLUMNS: u8 = 2;

/// The resources, each in the register of its position here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Buffer {
    /// Raw, read and written.
    Scratch,
    /// Typed, read and written.
    Texels,
    /// Raw, for the floats that may round differently after a rewrite.
    Estimates,
    /// Raw and read-only.
    Input,
    Constants,
}

impl Buffer {
    pub const ALL: [Self; 5] = [Self::Scratch, Self::Texels, Self::Estimates, Self::Input, Self::Constants];

    pub fn register(self) -> u32 {
        self as u32
    }

    /// Its position among the resources of its class.
    pub fn id(self) -> u32 {
        if self.properties().class == ResourceClass::Uav { self as u32 } else { 0 }
    }

    pub fn words(self) -> u32 {
        if self == Self::Constants { CONSTANT_WORDS } else { THREADS * OWN_WORDS + COMMON_WORDS }
    }

    pub fn properties(self) -> ResourceProperties {
        let of = |class, kind| ResourceProperties { class, kind, ..ResourceProperties::default() };
        match self {
            Self::Scratch | Self::Estimates => of(ResourceClass::Uav, ResourceKind::RawBuffer),
            Self::Texels => ResourceProperties {
                component_type: ComponentType::U32,
                component_count: 1,
                ..of(ResourceClass::Uav, ResourceKind::TypedBuffer)
            },
            Self::Input => of(ResourceClass::Srv, ResourceKind::RawBuffer),
            Self::Constants => {
                ResourceProperties { size: 4 * CONSTANT_WORDS, ..of(ResourceClass::CBuffer, ResourceKind::CBuffer) }
            }
        }
    }

    pub fn declare(self, cx: &mut Context) -> Resource {
        let content = cx.types.structure(Some("struct.Buffer"), &[Type::I32]);
        let pointer = cx.types.pointer(content, spaces::THREAD);
        Resource {
            id: self.id(),
            name: String::new(),
            symbol: Some(cx.undef(pointer)),
            binding: Binding { space: 0, register: self.register(), count: 1 },
            properties: self.properties(),
            has_atomic64_use: false,
            unknown: Vec::new(),
        }
    }
}
