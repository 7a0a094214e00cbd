//! Attribute groups, and the lists that are made of them.

use dxil_ir::{Attribute, AttributeKind, AttributeList, AttributeSlot, Extras, ExtrasData};

use super::Reader;
use super::fields::Fields;
use crate::error::{Result, require, unknown, unsupported};
use crate::format::{attribute_form, attributes, decode_slot};

struct Group {
    slot: AttributeSlot,
    attributes: Vec<Attribute>,
    /// The length of its record, which bounds the cost of a copy.
    weight: usize,
}

#[derive(Default)]
pub struct Table {
    groups: foldhash::HashMap<u32, Group>,
    /// Each list, and the extras of a call that has it.
    lists: Vec<(AttributeList, Extras)>,
}

impl Table {
    /// Lists count from one. To LLVM, any other number means none.
    #[inline]
    pub fn list(&self, field: u64) -> (AttributeList, Extras) {
        let position = (field as u32).wrapping_sub(1) as usize;
        self.lists.get(position).copied().unwrap_or((AttributeList::EMPTY, Extras::NONE))
    }
}

impl Reader<'_> {
    pub(super) fn attribute_groups(&mut self) -> Result<()> {
        require(self.attributes.groups.is_empty(), "there are two blocks of attribute groups")?;
        self.records(|reader, code, mut fields| {
            if code == attributes::GROUP {
                let (weight, number, slot) = (fields.len(), fields.take()?, decode_slot(fields.take()?));
                require(!fields.is_empty(), "an attribute group is empty")?;
                let mut attributes = Vec::new();
                while !fields.is_empty() {
                    attributes.push(reader.attribute(&mut fields)?);
                }
                reader.attributes.groups.insert(number as u32, Group { slot, attributes, weight });
            }
            Ok(())
        })
    }

    fn attribute(&mut self, fields: &mut Fields<'_>) -> Result<Attribute> {
        let kind = |code| AttributeKind::from_code(code).ok_or_else(|| unknown("attribute", code));
        Ok(match fields.take()? as u32 {
            attribute_form::FLAG => Attribute::Flag(kind(fields.take()?)?),
            attribute_form::INT => Attribute::Int(kind(fields.take()?)?, fields.take()?),
            attribute_form::KEY_AND_VALUE => Attribute::String(self.c_string(fields)?, self.c_string(fields)?),
            attribute_form::KEY => Attribute::String(self.c_string(fields)?, "".into()),
            other => return Err(unknown("form of attribute", other.into())),
        })
    }

    fn c_string(&mut self, fields: &mut Fields<'_>) -> Result<Box<str>> {
        let len = fields.0.iter().take_while(|&&field| field != 0).count();
        let (text, rest) = fields.0.split_at(len);
        *fields = Fields(rest);
        fields.take()?;
        Ok(Fields(text).text(&mut self.text)?.into())
    }

    pub(super) fn attribute_lists(&mut self) -> Result<()> {
        require(self.attributes.lists.is_empty(), "there are two blocks of attribute lists")?;
        self.records(|reader, code, fields| match code {
            attributes::LIST => reader.attribute_list(fields),
            attributes::OLD_LIST => Err(unsupported("attributes from before LLVM 3.3")),
            _ => Ok(()),
        })
    }

    fn attribute_list(&mut self, fields: Fields<'_>) -> Result<()> {
        let mut entries = Vec::new();
        // To LLVM, a group that was never defined is empty.
        for group in fields.0.iter().filter_map(|&number| self.attributes.groups.get(&(number as u32))) {
            self.stream.spend(group.weight)?;
            entries.extend(group.attributes.iter().map(|attribute| (group.slot, attribute.clone())));
        }
        let list = self.cx.attributes.intern(entries);
        let extras = self.cx.extras.intern(ExtrasData { call_attributes: list, ..Default::default() });
        self.attributes.lists.push((list, extras));
        Ok(())
    }
}
