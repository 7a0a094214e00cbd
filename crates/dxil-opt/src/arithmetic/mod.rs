//! Other ways to compute the same number.

mod dominating;
mod linear;
mod nary;
mod reassociate;
mod strength;
mod trigonometry;
mod whole_floats;
mod wide_constants;

pub(crate) use linear::Linear;
pub(crate) use nary::NARY_REASSOCIATE;
pub(crate) use reassociate::REASSOCIATE;
pub(crate) use strength::SLSR;
pub(crate) use trigonometry::EXPAND_TRIGONOMETRY;
pub(crate) use whole_floats::FLOAT2INT;
pub(crate) use wide_constants::CONSTHOIST;
