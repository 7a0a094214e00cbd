//! Where a part differs from what it should be, field by field.

use std::fmt::Debug;

use super::PipelineState;
use crate::record::U32;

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

impl Difference {
    fn new(field: String, found: &dyn Debug, expected: &dyn Debug) -> Self {
        Self { field, found: format!("{found:?}"), expected: format!("{expected:?}") }
    }
}

impl PipelineState {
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
