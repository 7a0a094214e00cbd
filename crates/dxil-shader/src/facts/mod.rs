//! What `dx.*` metadata says, as structs.

mod annotation;
mod component;
mod entry;
mod flags;
mod flaw;
mod holding;
mod node;
mod packing;
mod resource;
mod resource_kind;
mod signature;
mod subobject;

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Func, Meta};

pub use annotation::*;
pub use component::*;
pub use entry::*;
pub use flags::*;
pub use flaw::*;
pub use holding::*;
pub use node::*;
pub use packing::*;
pub use resource::*;
pub use resource_kind::*;
pub use signature::*;
pub use subobject::*;

use crate::{Stage, Version};

/// The entries of a tag-and-value list that this version does not know. They are written back as they came.
pub type UnknownTags = Vec<(u32, Option<Meta>)>;

/// How far a module has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// As the front end leaves it: vectors, matrices and `dx.hl.*` calls.
    HighLevel,
    /// Lowered.
    Dxil,
}

/// The meaning of a module as a shader. Finalize keeps the fields that are marked as derived up to date.
///
/// A number that names no variant of its enumeration is read as the invalid or undefined one, for a validator to refuse.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    /// How far the module has come.
    pub phase: Phase,
    /// Whether it is high-level IR from a DXC that numbered its operations in another way than today's. A call's
    /// opcode then says nothing of what it does.
    pub has_unknown_opcodes: bool,
    /// The stage of its target profile.
    pub stage: Stage,
    /// The shader model of its target profile.
    pub shader_model: Version,
    /// The version of DXIL.
    pub dxil_version: Version,
    /// The validator that it is meant for, which selects every layout in the container.
    pub validator: Version,
    /// Its needs, which are derived, and its options.
    pub flags: ShaderFlags,
    /// Exactly one, or a library's any number.
    pub entry_points: Vec<EntryPoint>,
    /// Its resources.
    pub resources: Resources,
    /// The register space of a library's automatic bindings.
    pub auto_binding_space: Option<u32>,
    /// What HLSL said of its types and functions.
    pub annotations: Annotations,
    /// Which outputs depend on which inputs and on the view, as `dx.viewIdState` has it. Derived.
    pub view_id_state: Option<Vec<u32>>,
    /// The root signature, as in an `RTS0` part.
    pub root_signature: Option<Vec<u8>>,
    /// A library's subobjects.
    pub subobjects: Vec<Subobject>,
    /// A reflection module's instruction counts, by name. Derived.
    pub counters: Vec<(String, u32)>,
    /// What this version does not know among a library's own properties.
    pub unknown: UnknownTags,
    /// What was wrong with the metadata that these facts were decoded from. A validator refuses each.
    pub flaws: Vec<Flaw>,
}

impl Facts {
    /// The facts of an empty DXIL module for this target, and the validator that came with its shader model.
    pub fn new(stage: Stage, shader_model: Version) -> Self {
        let dxil_version = Version::new(1, shader_model.minor);
        Self {
            phase: Phase::Dxil,
            has_unknown_opcodes: false,
            stage,
            shader_model,
            dxil_version,
            validator: dxil_version,
            flags: ShaderFlags::empty(),
            entry_points: Vec::new(),
            resources: Resources::default(),
            auto_binding_space: None,
            annotations: Annotations::default(),
            view_id_state: None,
            root_signature: None,
            subobjects: Vec::new(),
            counters: Vec::new(),
            unknown: UnknownTags::new(),
            flaws: Vec::new(),
        }
    }

    /// Whether the module is a library.
    pub fn is_library(&self) -> bool {
        self.stage == Stage::Library
    }

    /// Whether `half` and `i16` only state a least width, as they do without `dxc -enable-16bit-types`.
    pub fn has_min_precision(&self) -> bool {
        !self.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION)
    }

    /// Whether lowering is yet to give some resource its registers. They go only to the resources that are used, so
    /// until then a pass should not remove uses that DXC would keep.
    pub fn awaits_registers(&self) -> bool {
        // The front end declares `$Globals` even if it is empty.
        let is_empty = |it: &ResourceProperties| it.class == ResourceClass::CBuffer && it.size == 0;
        (!self.is_library() || self.auto_binding_space.is_some())
            && self.resources.iter().any(|resource| !resource.binding.is_assigned() && !is_empty(&resource.properties))
    }

    /// The entry point that runs `function`, as its own or as its patch-constant function.
    pub fn entry_of(&self, function: Func) -> Option<&EntryPoint> {
        self.entry_points.iter().find(|entry| entry.functions().any(|own| own == function))
    }

    /// For each function, the entry point that it is the own function of.
    pub fn entries_by_function(&self) -> SecondaryMap<Func, Option<&EntryPoint>> {
        let mut entries = SecondaryMap::new();
        for entry in &self.entry_points {
            entry.function.inspect(|&function| entries[function] = Some(entry));
        }
        entries
    }
}
