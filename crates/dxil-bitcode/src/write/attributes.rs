//! Attribute lists, and the groups that they share: one for each slot of a list.

use dxil_ir::{Attribute, AttributeSlot};

use super::{Writer, sign_extended};
use crate::BlockKind;
use crate::format::{attribute_form, attributes, encode_slot};

type Group = [(AttributeSlot, Attribute)];

impl Writer<'_> {
    pub(super) fn attributes(&mut self) {
        let lists = std::mem::take(&mut self.numbering.attribute_lists);
        if lists.is_empty() {
            return;
        }
        let table = &self.cx.attributes;
        let groups_of = |list| table[list].chunk_by(|left, right| left.0 == right.0);
        let mut numbers = foldhash::HashMap::<&Group, u64>::default();

        let block = self.stream.enter(BlockKind::AttributeGroups);
        for group in lists.iter().flat_map(|&list| groups_of(list)) {
            let next = numbers.len() as u64 + 1;
            if *numbers.entry(group).or_insert(next) == next {
                self.fields.extend([next, encode_slot(group[0].0)]);
                group.iter().for_each(|(_, attribute)| push_attribute(&mut self.fields, attribute));
                self.flush(attributes::GROUP);
            }
        }
        self.stream.leave(block);

        let block = self.stream.enter(BlockKind::AttributeLists);
        for list in lists {
            self.fields.extend(groups_of(list).map(|group| numbers[group]));
            self.flush(attributes::LIST);
        }
        self.stream.leave(block);
    }
}

fn push_attribute(fields: &mut Vec<u64>, attribute: &Attribute) {
    match attribute {
        Attribute::Flag(kind) => fields.extend([attribute_form::FLAG, kind.code()].map(u64::from)),
        Attribute::Int(kind, value) => fields.extend([attribute_form::INT.into(), kind.code().into(), *value]),
        Attribute::String(key, value) => {
            fields.push(if value.is_empty() { attribute_form::KEY } else { attribute_form::KEY_AND_VALUE }.into());
            fields.extend(sign_extended(key).chain([0]));
            if !value.is_empty() {
                fields.extend(sign_extended(value).chain([0]));
            }
        }
    }
}
