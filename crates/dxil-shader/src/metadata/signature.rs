//! Signatures as metadata.

use dxil_ir::{Meta, limits};

use super::decoder::{Decode, Item, Result};
use super::encoder::{Encode, Encoder, non_empty};
use super::{Tag, tags};
use crate::{ComponentType, Holding, Interpolation, Semantic, Side, SignatureElement, Signatures, Stage, holding};

tags! {
    enum ElementTag {
        Stream = 0 "stream",
        Symbol = 1 "symbol",
        DynamicIndexMask = 2 "dynamic index mask",
        UsageMask = 3 "usage mask",
    }
}

impl Decode for Signatures {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [input, output, patch] = item.fields(["inputs", "outputs", "patch constants"])?;
        Ok(Self { input: input.or_default()?, output: output.or_default()?, patch_constant: patch.or_default()? })
    }
}

impl Signatures {
    /// Makes arbitrary each system value that means nothing where it stands, as DXC does when it loads one.
    pub(super) fn demote_system_values(&mut self, stage: Stage) {
        for side in Side::ALL {
            for element in self[side].iter_mut().filter(|it| holding(stage, side, it.semantic) == Some(Holding::User)) {
                element.semantic = Semantic::Arbitrary;
            }
        }
    }
}

impl Encode for Signatures {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        let lists = Side::ALL.map(|side| non_empty(&self[side]));
        lists.iter().any(Option::is_some).then_some(lists).encode(encoder)
    }
}

impl Decode for SignatureElement {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [id, name, ty, semantic, indices, interpolation, rows, columns, start_row, start_column, tags] = item
            .fields([
                "ID",
                "name",
                "component type",
                "system value",
                "semantic indices",
                "interpolation",
                "rows",
                "columns",
                "start row",
                "start column",
                "properties",
            ])?;
        let byte = |item: Item<'_>| item.get::<u8>().map(u64::from);
        let mut element = Self {
            id: id.get()?,
            name: name.get()?,
            indices: indices.get()?,
            semantic: Semantic::from_code(byte(semantic)?).unwrap_or(Semantic::Invalid),
            component_type: ComponentType::from_code(byte(ty)?).unwrap_or(ComponentType::Invalid),
            interpolation: Interpolation::from_code(byte(interpolation)?).unwrap_or(Interpolation::Invalid),
            rows: rows.get()?,
            columns: columns.get()?,
            start_row: start_row.index()?,
            start_column: Some(start_column.get()?).filter(|&column| column != u8::MAX),
            ..Self::default()
        };
        if element.rows > limits::ELEMENT_ROWS {
            return Err(rows.error(format_args!(
                "there are {}, and the limit is {}",
                element.rows,
                limits::ELEMENT_ROWS
            )));
        }
        if matches!(element.component_type, ComponentType::PackedS8x32 | ComponentType::PackedU8x32) {
            element.component_type = ComponentType::U32;
        }
        if element.indices.is_empty() && element.semantic != Semantic::Arbitrary {
            element.indices.push(0);
        }
        let unknown = tags.optional_tags(|tag, value| {
            match tag {
                ElementTag::Stream => element.stream = value.get()?,
                ElementTag::Symbol => element.unknown.push((tag.tag(), value.meta())),
                ElementTag::DynamicIndexMask => element.dynamic_index_mask = value.get()?,
                ElementTag::UsageMask => element.usage_mask = value.get()?,
            }
            Ok(())
        })?;
        element.unknown.extend(unknown);
        Ok(element)
    }
}

impl Encode for SignatureElement {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        let has_usage = self.usage_mask != 0 && encoder.validator.at_least(1, 5);
        let mut tags = encoder.tags();
        tags.add_if(self.stream != 0, ElementTag::Stream, &self.stream);
        tags.add_if(self.dynamic_index_mask != 0, ElementTag::DynamicIndexMask, &u32::from(self.dynamic_index_mask));
        tags.add_if(has_usage, ElementTag::UsageMask, &u32::from(self.usage_mask));
        let tags = tags.finish(&self.unknown);
        encoder.tuple(&[
            &self.id,
            &self.name,
            &(self.component_type.code() as u8),
            &(self.semantic.code() as u8),
            &self.indices,
            &(self.interpolation.code() as u8),
            &self.rows,
            &self.columns,
            &self.start_row.unwrap_or(u32::MAX),
            &self.start_column.unwrap_or(u8::MAX),
            &tags,
        ])
    }
}
