//! Runs DXIL on the CPU, and tells whether two shaders do the same thing.

pub mod ray;
pub mod texture;
