//! Follows references in an `RDAT` part that may be damaged.

use dxil_ir::limits::SUBOBJECT_BYTES;

use super::{NULL, Section, VERSION};
use crate::record::{Reader, U32};
use crate::{FourCC, Result};

pub(super) struct RuntimeData<'a> {
    /// Each section, from its start to its end; an empty one for those that the part lacks.
    sections: [Reader<'a>; Section::ALL.len()],
    /// How many more bytes references may lead to. Many can lead to the same, so a small part could fill any memory.
    budget: usize,
}

impl<'a> RuntimeData<'a> {
    pub fn parse(part: &'a [u8]) -> Result<Self> {
        let start = Reader::of_part(FourCC::RDAT, part);
        let mut header = start;
        let version = header.u32("the version")?;
        if version < VERSION {
            return Err(start.error(format!("version {version:#x} is from before the format's release")));
        }
        let count = header.u32("the number of sections")?;
        let mut sections = [start.until(0); Section::ALL.len()];
        for offset in header.list::<U32>(count, "the table of sections")? {
            let mut reader = start.at(offset.get() as usize);
            let (kind, size) = (reader.u32("a section's kind")?, reader.u32("a section's size")?);
            let content = reader;
            reader.bytes(size as usize, "a section")?;
            if let Some(section) = Section::from_code(kind.into()) {
                sections[section as usize] = content.until(reader.position());
            }
        }
        Ok(Self { sections, budget: SUBOBJECT_BYTES })
    }

    /// A reader of each record of a table.
    pub fn records(&self, table: Section) -> Result<Vec<Reader<'a>>> {
        let mut reader = self.sections[table as usize];
        if reader.rest().is_empty() {
            return Ok(Vec::new());
        }
        let (count, stride) = (reader.u32("a table's length")?, reader.u32("the size of a table's records")?);
        if stride == 0 && count != 0 {
            return Err(reader.error(format!("the records of {table} are empty")));
        }
        let next = |_| {
            let record = reader;
            reader.bytes(stride as usize, "a record").map(|_| record.until(reader.position()))
        };
        (0..count).map(next).collect()
    }

    pub fn string(&mut self, offset: u32) -> Result<String> {
        let mut reader = self.at(Section::Strings, offset as usize);
        let text = reader.text("a string")?;
        self.spend(&reader, text.len() + size_of::<String>()).map(|()| text.to_owned())
    }

    pub fn bytes(&mut self, offset: u32, size: u32) -> Result<Vec<u8>> {
        let mut reader = self.at(Section::Bytes, offset as usize);
        let bytes = reader.bytes(size as usize, "a root signature")?;
        self.spend(&reader, bytes.len()).map(|()| bytes.to_vec())
    }

    pub fn strings(&mut self, list: u32) -> Result<Vec<String>> {
        if list == NULL {
            return Ok(Vec::new());
        }
        let mut reader = self.at(Section::Lists, (list as usize).saturating_mul(4));
        let count = reader.u32("a list's length")?;
        reader.list::<U32>(count, "a list")?.map(|offset| self.string(offset.get())).collect()
    }

    fn at(&self, section: Section, offset: usize) -> Reader<'a> {
        let start = self.sections[section as usize];
        start.at(start.position().saturating_add(offset))
    }

    fn spend(&mut self, place: &Reader<'_>, bytes: usize) -> Result<()> {
        let too_much = || place.error(format!("the subobjects take over {SUBOBJECT_BYTES} bytes"));
        self.budget = self.budget.checked_sub(bytes).ok_or_else(too_much)?;
        Ok(())
    }
}
