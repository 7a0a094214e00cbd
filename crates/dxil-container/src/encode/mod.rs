//! Facts to parts. The declared facts are taken as they are; the validator version among them selects each layout.
//!
//! Finalize writes these parts, and the validator compares a container's with them.

mod features;
mod pipeline_state;
mod signature;

pub use features::{feature_bits, features};
pub use pipeline_state::pipeline_state;
pub use signature::{SignatureKind, signature, signature_like};

use dxil_shader::{ComponentType, Facts};

/// Direct3D's number for the type of a signature element.
fn component_code(ty: ComponentType, facts: &Facts) -> u8 {
    match ty {
        ComponentType::I1 if facts.validator.at_least(1, 5) => 1,
        ComponentType::U32 => 1,
        ComponentType::I32 => 2,
        ComponentType::F32 => 3,
        ComponentType::U16 => 4,
        ComponentType::I16 => 5,
        ComponentType::F16 => 6,
        ComponentType::U64 => 7,
        ComponentType::I64 => 8,
        ComponentType::F64 => 9,
        _ => 0,
    }
}
