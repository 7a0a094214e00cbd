//! The memory that shaders work on, and the registers and heaps through which they find it.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use dxil_ir::handle;
use dxil_ir::handle::PrimaryMap;
use dxil_shader::ResourceClass;
use rustc_hash::FxHashMap;

use crate::ray::Scene;
use crate::texture::{Format, Sampler, Texture};

handle! {
    /// A buffer in [`Resources`]. Indexing gives its bytes.
    pub struct BufferId;
}

handle! {
    /// A texture in [`Resources`].
    pub struct TextureId;
}

/// Where a shader looks for a descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A register. Each element of an array has its own.
    Register {
        /// Its letter.
        class: ResourceClass,
        /// Its space.
        space: u32,
        /// Its number.
        register: u32,
    },
    /// A position in `ResourceDescriptorHeap`.
    Heap(u32),
    /// A position in `SamplerDescriptorHeap`.
    SamplerHeap(u32),
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Register { class, space: 0, register } => write!(f, "{class}{register}"),
            Self::Register { class, space, register } => write!(f, "{class}{register}, space{space}"),
            Self::Heap(index) => write!(f, "ResourceDescriptorHeap[{index}]"),
            Self::SamplerHeap(index) => write!(f, "SamplerDescriptorHeap[{index}]"),
        }
    }
}

/// What a shader sees in a [`Slot`].
#[derive(Clone, Debug)]
pub enum Descriptor {
    /// A buffer of any kind.
    Buffer(BufferView),
    /// A texture of any kind.
    Texture(TextureId),
    /// A sampler.
    Sampler(Sampler),
    /// An acceleration structure.
    Scene(Arc<Scene>),
}

/// A buffer, and how it is addressed.
#[derive(Clone, Copy, Debug)]
pub struct BufferView {
    /// Where its bytes are.
    pub storage: Storage,
    /// What an index means.
    pub layout: Layout,
    /// Where the 32-bit counter of a structured buffer is.
    pub counter: Option<Storage>,
    /// How many bytes of a reserved buffer follow the storage, in tiles that are not mapped.
    pub unmapped: u32,
}

impl BufferView {
    /// A view of a whole buffer, without a counter.
    pub fn new(buffer: BufferId, layout: Layout) -> Self {
        Self { storage: Storage::Bytes(buffer), layout, counter: None, unmapped: 0 }
    }
}

/// Where a buffer's bytes are.
#[derive(Clone, Copy, Debug)]
pub enum Storage {
    /// In [`Resources`].
    Bytes(BufferId),
    /// Behind [`Host::read`](crate::Host::read) and [`Host::write`](crate::Host::write), which decide on bounds too.
    Hosted {
        /// The host's number for it.
        memory: u32,
        /// The size in bytes that `GetDimensions` goes by.
        size: u32,
    },
}

/// What an index into a buffer means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A byte: byte-address and constant buffers.
    Raw,
    /// An element of this many bytes.
    Structured(u32),
    /// A texel of this format.
    Typed(Format),
}

impl Layout {
    /// The bytes from one index to the next.
    pub fn stride(self) -> u32 {
        match self {
            Self::Raw => 1,
            Self::Structured(stride) => stride,
            Self::Typed(format) => format.size() as u32,
        }
    }
}

/// A descriptor, as a shader's registers hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle(pub(crate) u32);

impl Handle {
    /// Handles start far from any position in a heap, so a register can hold either.
    const FIRST: u32 = 0xd350_0001;
    /// Reads through it give zero, and writes are dropped.
    pub(crate) const NULL: Self = Self(Self::FIRST - 1);

    pub(crate) fn is_heap_position(self) -> bool {
        self.0 >> 20 != Self::FIRST >> 20
    }
}

/// Buffers, textures and descriptors. A clone shares memory with the original until either writes to it.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    pub(crate) buffers: PrimaryMap<BufferId, Arc<Vec<u8>>>,
    pub(crate) textures: PrimaryMap<TextureId, Arc<Texture>>,
    descriptors: Vec<Descriptor>,
    slots: FxHashMap<Slot, Handle>,
}

impl Resources {
    /// Adds a buffer with this content.
    pub fn add_buffer(&mut self, bytes: Vec<u8>) -> BufferId {
        self.buffers.push(Arc::new(bytes))
    }

    /// Takes a buffer's bytes out, and leaves it empty.
    pub fn take_buffer(&mut self, buffer: BufferId) -> Vec<u8> {
        Arc::unwrap_or_clone(std::mem::take(&mut self.buffers[buffer]))
    }

    /// Adds a texture.
    pub fn add_texture(&mut self, texture: Texture) -> TextureId {
        self.textures.push(Arc::new(texture))
    }

    /// Puts a descriptor in a slot. An empty slot acts as a null descriptor.
    pub fn bind(&mut self, slot: Slot, descriptor: Descriptor) {
        let handle = self.add_descriptor(descriptor);
        self.slots.insert(slot, handle);
    }

    /// Adds a descriptor that is in no slot, for [`Host::resolve`](crate::Host::resolve) to give.
    pub fn add_descriptor(&mut self, descriptor: Descriptor) -> Handle {
        self.descriptors.push(descriptor);
        Handle(Handle::NULL.0.wrapping_add(self.descriptors.len() as u32))
    }

    /// What is bound to a slot.
    pub fn handle(&self, slot: Slot) -> Option<Handle> {
        self.slots.get(&slot).copied()
    }

    #[inline]
    pub(crate) fn descriptor(&self, handle: Handle) -> Option<&Descriptor> {
        self.descriptors.get(handle.0.wrapping_sub(Handle::FIRST) as usize)
    }

    /// A name for messages.
    pub(crate) fn describe(&self, handle: Handle) -> String {
        let slot = self.slots.iter().find(|&(_, &bound)| bound == handle);
        slot.map_or_else(|| "a resource".to_owned(), |(slot, _)| slot.to_string())
    }
}

impl Index<BufferId> for Resources {
    type Output = [u8];

    #[inline]
    fn index(&self, buffer: BufferId) -> &[u8] {
        &self.buffers[buffer]
    }
}

impl IndexMut<BufferId> for Resources {
    #[inline]
    fn index_mut(&mut self, buffer: BufferId) -> &mut [u8] {
        Arc::<Vec<u8>>::make_mut(&mut self.buffers[buffer])
    }
}

impl Index<TextureId> for Resources {
    type Output = Texture;

    #[inline]
    fn index(&self, texture: TextureId) -> &Texture {
        &self.textures[texture]
    }
}

impl IndexMut<TextureId> for Resources {
    #[inline]
    fn index_mut(&mut self, texture: TextureId) -> &mut Texture {
        Arc::make_mut(&mut self.textures[texture])
    }
}
