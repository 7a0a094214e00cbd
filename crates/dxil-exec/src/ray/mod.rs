//! Acceleration structures and inline ray queries, by the rules of DirectX Raytracing.
//!
//! A query tries every primitive in turn, so candidates come in a fixed order; scenes in tests are small.

mod geometry;
mod query;
mod scene;
#[cfg(test)]
mod tests;

pub use geometry::{Ray, Transform};

pub(crate) use query::RayQuery;
pub use scene::{Geometry, Instance, InstanceFlags, Primitive, Scene};
