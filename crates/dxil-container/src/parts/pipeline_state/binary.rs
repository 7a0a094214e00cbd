//! The bytes of the part: sized records, a table of names and one of semantic indices.

use std::collections::BTreeSet;
use std::mem::offset_of;

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::{
    DependencySizes, ElementShape, PipelineBinding, PipelineElement, PipelineLayout, PipelineState, RuntimeInfo,
};
use crate::record::{Reader, U32, Writer, from_prefix, records, size_field};
use crate::{FourCC, Result};

records! {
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

impl PipelineLayout {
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
