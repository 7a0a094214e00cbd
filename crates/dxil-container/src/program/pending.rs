//! Steps that other crates are about to provide.
#![allow(clippy::unimplemented)]

use dxil_ir::Module;
use dxil_shader::{Shader, Subobject};

use crate::Result;

pub fn derive(_: &mut Shader) {}
pub fn runtime_data(_: &Shader) -> Vec<u8> {
    unimplemented!("RDAT")
}
pub fn subobjects(_: &[u8]) -> Result<Vec<Subobject>> {
    Ok(Vec::new())
}
pub fn write(_: &Module) -> Vec<u8> {
    unimplemented!("writing bitcode")
}
