//! `PSV0`: what the runtime checks a pipeline by without reading the code.
//!
//! The layout has grown with the validator. Its size says which one a part has; fields that it lacks read as zero.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::mem::offset_of;

use dxil_shader::{Stage, Version};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::record::{Reader, U32, Writer, from_prefix, records, size_field};
use crate::{FourCC, Result};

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

    struct InfoRecord {
        info: RuntimeInfo,
        entry_name_offset: U32,
        group_shared_size: U32,
    }

    struct ElementRecord {
        name_offset: U32,
        first_index: U32,
        shape: ElementShape,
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

    fn info_size(self) -> usize {
        match self {
            Self::Bindings => offset_of!(RuntimeInfo, stage),
            Self::Signatures => offset_of!(RuntimeInfo, threads),
            Self::Threads => offset_of!(InfoRecord, entry_name_offset),
            Self::EntryName => offset_of!(InfoRecord, group_shared_size),
            Self::GroupShared => size_of::<InfoRecord>(),
        }
    }

    fn binding_size(self) -> usize {
        if self < Self::Threads { offset_of!(PipelineBinding, kind) } else { size_of::<PipelineBinding>() }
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

/// A field in which two [`PipelineState`]s differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Which field.
    pub field: String,
    /// What the part has.
    pub found: String,
    /// What it should have.
    pub expected: String,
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

impl DependencySizes {
    fn total(&self) -> usize {
        self.view_to_outputs.iter().chain(&self.inputs_to_outputs).sum::<usize>()
            + self.view_to_patch
            + self.patch_table
    }
}

impl PipelineState {
    /// Reads the part's content, which must have one of the known layouts and nothing to spare.
    pub fn parse(data: &[u8]) -> Result<Self> {
        let mut part = Reader::of_part(FourCC::PSV0, data);
        let start = part;
        let size = part.u32("the size of the runtime information")? as usize;
        let layout = PipelineLayout::ALL.into_iter().find(|layout| layout.info_size() == size);
        let layout = layout.ok_or_else(|| start.error(format!("no layout has {size} bytes of runtime information")))?;
        let record: InfoRecord = from_prefix(part.bytes(size, "the runtime information")?);
        let binding_count = part.u32("the number of bindings")?;
        let mut state = Self {
            layout,
            info: record.info,
            group_shared_size: record.group_shared_size.get(),
            bindings: read_records(&mut part, binding_count as usize, layout.binding_size(), "the bindings")?,
            ..Self::default()
        };
        if layout >= PipelineLayout::Signatures {
            let mut tables = Tables::read(&mut part)?;
            let count = record.info.element_counts.into_iter().map(usize::from).sum();
            let (at, elements) = (part, read_records(&mut part, count, size_of::<ElementRecord>(), "the elements")?);
            state.elements = elements.into_iter().map(|element| tables.element(at, element)).collect::<Result<_>>()?;
            if layout >= PipelineLayout::EntryName {
                state.entry_name = tables.name(record.entry_name_offset)?;
            }
            (state.unused_names, state.unused_indices) = tables.unused();
            let words = record.info.dependency_sizes().total() as u32;
            state.dependencies = part.list(words, "the dependency tables")?.map(U32::get).collect();
        }
        match part.rest().len() {
            0 => Ok(state),
            spare => Err(part.error(format!("the content ends here, but {spare} more bytes follow"))),
        }
    }

    /// The part's content.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut names, mut indices) = (vec![0], Vec::new());
        let mut add_name = |name: &str| {
            let offset = size_field(names.len());
            names.put_text(name);
            offset
        };
        let to_record = |element: &PipelineElement| ElementRecord {
            name_offset: if element.name.is_empty() { U32::ZERO } else { add_name(&element.name) },
            first_index: size_field(find_or_append(&mut indices, &element.indices)),
            shape: element.shape,
        };
        let elements: Vec<_> = self.elements.iter().map(to_record).collect();
        let has_name = self.layout >= PipelineLayout::EntryName;
        let entry_name_offset = if has_name { add_name(&self.entry_name) } else { U32::ZERO };
        let info = InfoRecord { info: self.info, entry_name_offset, group_shared_size: self.group_shared_size.into() };

        let mut part = Vec::new();
        write_records(&mut part, &[info], self.layout.info_size());
        part.put(&size_field(self.bindings.len()));
        write_records(&mut part, &self.bindings, self.layout.binding_size());
        if self.layout >= PipelineLayout::Signatures {
            names.pad_to(4);
            part.put(&size_field(names.len()));
            part.put(names.as_slice());
            part.put(&size_field(indices.len()));
            indices.into_iter().for_each(|index| part.put_u32(index));
            write_records(&mut part, &elements, size_of::<ElementRecord>());
            self.dependencies.iter().for_each(|&word| part.put_u32(word));
        }
        part
    }

    /// The fields in which this differs from `expected`. The order of the tables and a system value's name are free.
    pub fn differences(&self, expected: &Self) -> Vec<Difference> {
        let mut differences = Vec::new();
        macro_rules! compare {
            ($($field:literal: $found:expr, $expected:expr;)*) => {$(
                if $found != $expected {
                    differences.push(Difference::new(format!($field), &$found, &$expected));
                }
            )*};
        }
        compare!("the layout": self.layout, expected.layout;);
        if self.layout != expected.layout {
            return differences;
        }
        let (info, wanted) = (&self.info, &expected.info);
        compare! {
            "the stage's properties": info.stage_properties.map(U32::get), wanted.stage_properties.map(U32::get);
            "the wave sizes": info.wave_sizes.map(U32::get), wanted.wave_sizes.map(U32::get);
            "the stage": info.stage, wanted.stage;
            "the use of SV_ViewID": info.uses_view_id, wanted.uses_view_id;
            "the stage's counts": info.stage_counts, wanted.stage_counts;
            "the numbers of signature elements": info.element_counts, wanted.element_counts;
            "the number of input registers": info.input_registers, wanted.input_registers;
            "the numbers of output registers": info.output_registers, wanted.output_registers;
            "the numbers of threads": info.threads.map(U32::get), wanted.threads.map(U32::get);
            "the entry point's name": self.entry_name, expected.entry_name;
            "the groupshared size": self.group_shared_size, expected.group_shared_size;
            "the number of bindings": self.bindings.len(), expected.bindings.len();
            "the dependencies of the outputs": self.dependencies, expected.dependencies;
        }
        for (index, (found, wanted)) in self.bindings.iter().zip(&expected.bindings).enumerate() {
            compare! {
                "the type of binding {index}": found.binding_type.get(), wanted.binding_type.get();
                "the space of binding {index}": found.space.get(), wanted.space.get();
                "the first register of binding {index}": found.first.get(), wanted.first.get();
                "the last register of binding {index}": found.last.get(), wanted.last.get();
                "the kind of binding {index}": found.kind.get(), wanted.kind.get();
                "the flags of binding {index}": found.flags.get(), wanted.flags.get();
            }
        }
        for (index, (found, wanted)) in self.elements.iter().zip(&expected.elements).enumerate() {
            let name = if wanted.name.is_empty() { "" } else { &found.name };
            compare! {
                "the name of element {index}": name, wanted.name;
                "the semantic indices of element {index}": found.indices, wanted.indices;
                "the shape of element {index}": found.shape, wanted.shape;
            }
        }
        differences
    }
}

impl Difference {
    fn new(field: String, found: &dyn Debug, expected: &dyn Debug) -> Self {
        Self { field, found: format!("{found:?}"), expected: format!("{expected:?}") }
    }
}

/// Records behind their size, which is left out if there are none.
fn read_records<T: FromBytes>(part: &mut Reader, count: usize, size: usize, what: &str) -> Result<Vec<T>> {
    if count > 0 {
        let (at, declared) = (*part, part.u32(what)?);
        if declared as usize != size {
            return Err(at.error(format!("{what} have {declared} bytes each, but this layout's have {size}")));
        }
    }
    Ok(part.bytes(count.saturating_mul(size), what)?.chunks(size).map(from_prefix).collect())
}

fn write_records<T: IntoBytes + Immutable>(part: &mut Vec<u8>, records: &[T], size: usize) {
    if !records.is_empty() {
        part.put(&size_field(size));
    }
    records.iter().for_each(|record| part.put(&record.as_bytes()[..size]));
}

/// Where `run` is in `table`, to which it is added if need be.
fn find_or_append(table: &mut Vec<u32>, run: &[u32]) -> usize {
    table.windows(run.len().max(1)).position(|window| window == run).unwrap_or_else(|| {
        table.extend(run);
        table.len() - run.len()
    })
}

/// The names and semantic indices of a part, and which of them have been asked for.
struct Tables<'a> {
    names: Reader<'a>,
    asked_names: BTreeSet<usize>,
    indices: Vec<(u32, bool)>,
}

impl<'a> Tables<'a> {
    fn read(part: &mut Reader<'a>) -> Result<Self> {
        let (at, size) = (*part, part.u32("the size of the names")?);
        if size % 4 != 0 {
            return Err(at.error(format!("the names have {size} bytes, which is no multiple of 4")));
        }
        let names = *part;
        part.bytes(size as usize, "the table of names")?;
        let names = names.until(part.position());
        let count = part.u32("the number of semantic indices")?;
        let indices = part.list::<U32>(count, "the semantic indices")?.map(|index| (index.get(), false)).collect();
        Ok(Self { names, asked_names: BTreeSet::new(), indices })
    }

    fn name(&mut self, offset: U32) -> Result<String> {
        let offset = offset.get() as usize;
        self.asked_names.insert(offset);
        Ok(self.names.at(self.names.position().saturating_add(offset)).text("a name")?.to_owned())
    }

    fn element(&mut self, at: Reader, record: ElementRecord) -> Result<PipelineElement> {
        let from_first = self.indices.get_mut(record.first_index.get() as usize..);
        let run = from_first.and_then(|indices| indices.get_mut(..record.shape.rows.into()));
        let run = run.ok_or_else(|| at.error("an element's semantic indices lie outside their table"))?;
        run.iter_mut().for_each(|(_, asked)| *asked = true);
        let indices = run.iter().map(|&(index, _)| index).collect();
        Ok(PipelineElement { name: self.name(record.name_offset)?, indices, shape: record.shape })
    }

    fn unused(&self) -> (Vec<String>, Vec<usize>) {
        let table = self.names.rest();
        let (mut names, mut offset) = (Vec::new(), 0);
        for name in table.split_inclusive(|&byte| byte == 0) {
            let is_padding = table.len() - offset < 4 && table[offset..].iter().all(|&byte| byte == 0);
            let is_empty_name = offset == 0 && name == [0];
            if !is_padding && !is_empty_name && !self.asked_names.contains(&offset) {
                names.push(String::from_utf8_lossy(name).trim_end_matches('\0').to_owned());
            }
            offset += name.len();
        }
        (names, (0..self.indices.len()).filter(|&position| !self.indices[position].1).collect())
    }
}
