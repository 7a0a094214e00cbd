//! `PSV0`: what the runtime checks a pipeline by without reading the code.
//!
//! The layout has grown with the validator. Its size says which one a part has; fields that it lacks read as zero.

mod binary;
mod differences;

use std::fmt::Debug;

use dxil_shader::{Stage, Version};

pub use differences::Difference;

use crate::record::{U32, records};

records! {
    /// The fixed fields of a [`PipelineState`].
    #[derive(Debug, Default, PartialEq, Eq)]
    pub struct RuntimeInfo {
        /// Control points, topologies, payload size and the like; each stage has its own layout.
        pub stage_properties: [U32; 4],
        /// The least and the greatest wave size.
        pub wave_sizes: [U32; 2],
        /// The stage's number. From validator 1.1, like the fields up to the threads.
        pub stage: u8,
        /// 1 if the code reads `SV_ViewID`.
        pub uses_view_id: u8,
        /// A geometry shader's most vertices, in 16 bits. Otherwise the registers of the patch-constant or primitive
        /// signature, and a mesh's topology.
        pub stage_counts: [u8; 2],
        /// The elements of the input, output and patch-constant signatures.
        pub element_counts: [u8; 3],
        /// The registers of the input signature.
        pub input_registers: u8,
        /// The registers of each output stream.
        pub output_registers: [u8; 4],
        /// `[numthreads]`. From validator 1.6.
        pub threads: [U32; 3],
    }

    /// A range of registers in a [`PipelineState`].
    #[derive(Debug, Default, PartialEq, Eq)]
    pub struct PipelineBinding {
        /// The code of a [`BindingType`].
        pub binding_type: U32,
        /// The register space.
        pub space: U32,
        /// The first register.
        pub first: U32,
        /// The last register.
        pub last: U32,
        /// The code of the resource's kind. From validator 1.6, like the flags.
        pub kind: U32,
        /// 1 if the code uses 64-bit atomics on it.
        pub flags: U32,
    }

    /// Where a [`PipelineElement`] lies, and what it holds.
    #[derive(Debug, Default, PartialEq, Eq)]
    pub struct ElementShape {
        /// How many registers it takes.
        pub rows: u8,
        /// The first of them.
        pub start_row: u8,
        /// The number of columns in bits 0 to 3, the first column in bits 4 and 5; bit 6 is set if it is packed.
        pub columns: u8,
        /// The code of its semantic.
        pub semantic: u8,
        /// Direct3D's number for the type of its components.
        pub component_type: u8,
        /// The code of its interpolation.
        pub interpolation: u8,
        /// The dynamically indexed columns in bits 0 to 3, the stream in bits 4 and 5.
        pub indexing_and_stream: u8,
        /// Zero.
        pub reserved: u8,
    }
}

dxil_ir::coded_enum! {
    /// What a [`PipelineBinding`] binds.
    pub enum BindingType {
        Sampler = 1 "sampler",
        Cbv = 2 "constant buffer",
        TypedSrv = 3 "typed SRV",
        RawSrv = 4 "raw SRV",
        StructuredSrv = 5 "structured SRV",
        TypedUav = 6 "typed UAV",
        RawUav = 7 "raw UAV",
        StructuredUav = 8 "structured UAV",
        StructuredUavWithCounter = 9 "structured UAV with a counter",
    }
}

/// Which fields a [`PipelineState`] has. Each layout is named for what it added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PipelineLayout {
    /// Validator 1.0.
    #[default]
    Bindings,
    /// From validator 1.1.
    Signatures,
    /// From validator 1.6.
    Threads,
    /// From validator 1.8.
    EntryName,
    /// From validator 1.10.
    GroupShared,
}

impl PipelineLayout {
    const ALL: [Self; 5] = [Self::Bindings, Self::Signatures, Self::Threads, Self::EntryName, Self::GroupShared];

    /// The layout that this validator expects.
    pub fn of_validator(validator: Version) -> Self {
        Self::ALL[[1, 6, 8, 10].into_iter().filter(|&minor| validator.at_least(1, minor)).count()]
    }
}

/// A signature element in a [`PipelineState`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PipelineElement {
    /// Its semantic; empty for a system value.
    pub name: String,
    /// The semantic's index for each row.
    pub indices: Vec<u32>,
    /// Where it lies, and what it holds.
    pub shape: ElementShape,
}

/// The content of a `PSV0` part, with the offsets into its tables followed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PipelineState {
    /// Which fields there are.
    pub layout: PipelineLayout,
    /// The fixed fields.
    pub info: RuntimeInfo,
    /// The entry point's name.
    pub entry_name: String,
    /// The bytes of `groupshared` memory.
    pub group_shared_size: u32,
    /// The constant buffers, samplers, SRVs and UAVs, in this order.
    pub bindings: Vec<PipelineBinding>,
    /// The input, output and patch-constant elements, in this order.
    pub elements: Vec<PipelineElement>,
    /// Masks of the outputs that depend on the view, then of those that depend on each input.
    pub dependencies: Vec<u32>,
    /// The names in the part's table that nothing refers to. They are not written.
    pub unused_names: Vec<String>,
    /// The positions in the part's table of semantic indices that nothing refers to.
    pub unused_indices: Vec<usize>,
}

/// How many words each run of [`PipelineState::dependencies`] has. The runs follow each other in this order.
#[derive(Default)]
pub(crate) struct DependencySizes {
    pub view_to_outputs: [usize; 4],
    pub view_to_patch: usize,
    pub inputs_to_outputs: [usize; 4],
    /// From the inputs to a hull shader's patch constants, or from a domain shader's to its outputs.
    pub patch_table: usize,
}

impl RuntimeInfo {
    pub(crate) fn dependency_sizes(&self) -> DependencySizes {
        let mask = |registers: u8| usize::from(registers).div_ceil(8);
        let view_mask = |registers: u8| if self.uses_view_id == 0 { 0 } else { mask(registers) };
        let table = |from: u8, to: u8| usize::from(from) * 4 * mask(to);
        let (stage, patch_registers) = (Stage::from_code(self.stage.into()), self.stage_counts[0]);
        DependencySizes {
            view_to_outputs: self.output_registers.map(view_mask),
            view_to_patch: match stage {
                Some(Stage::Hull | Stage::Mesh) => view_mask(patch_registers),
                _ => 0,
            },
            inputs_to_outputs: self.output_registers.map(|registers| table(self.input_registers, registers)),
            patch_table: match stage {
                Some(Stage::Hull | Stage::Mesh) => table(self.input_registers, patch_registers),
                Some(Stage::Domain) => table(patch_registers, self.output_registers[0]),
                _ => 0,
            },
        }
    }
}
