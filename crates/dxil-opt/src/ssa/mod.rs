//! Giving each use one definition again, after a value has come to be set in several places.

mod builder;
mod landmarks;
mod skeleton;
mod twins;

pub(crate) use builder::{Definition, SsaBuilder};
pub(crate) use landmarks::Landmarks;
pub(crate) use skeleton::Skeleton;
pub(crate) use twins::{can_have_twin, enter_twin, join_twins};
