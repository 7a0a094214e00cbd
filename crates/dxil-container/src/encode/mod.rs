//! Facts to parts. The declared facts are taken as they are; the validator version among them selects each layout.
//!
//! Finalize writes these parts, and the validator compares a container's with them.

mod features;
mod pipeline_state;
mod signature;

pub use features::{feature_bits, features};
pub use pipeline_state::pipeline_state;
pub use signature::{signature, signature_like};

use dxil_shader::{ComponentType, Facts, ResourceClass};

/// The order in which `PSV0` and `RDAT` list resources.
pub(crate) const BINDING_ORDER: [ResourceClass; 4] =
    [ResourceClass::CBuffer, ResourceClass::Sampler, ResourceClass::Srv, ResourceClass::Uav];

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
