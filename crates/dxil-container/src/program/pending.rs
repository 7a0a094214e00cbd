//! Steps that other crates are about to provide.
#![allow(clippy::unimplemented)]

use dxil_ir::Module;
use dxil_shader::{Shader, Subobject};

use crate::Result;

pub fn load(_: Module) -> Result<Shader> {
    unimplemented!("decoding metadata")
}
pub fn into_module(_: Shader) -> Module {
    unimplemented!("encoding metadata")
}
pub fn bitcode(_: &mut Shader) -> Vec<u8> {
    unimplemented!("writing bitcode")
}
pub fn reflection_bitcode(_: &mut Shader) -> Vec<u8> {
    unimplemented!("the reflection module")
}
pub fn adopt_reflection(_: &mut Shader, _: &Shader) {}
pub fn strip_debug_info(_: &mut Shader) {}
pub fn strip_reflection(_: &mut Shader) {}
pub fn has_debug_info(shader: &Shader) -> bool {
    shader.module.cx.metadata.named("llvm.dbg.cu").is_some()
}
pub fn derive(_: &mut Shader) {}
pub fn runtime_data(_: &Shader) -> Vec<u8> {
    unimplemented!("RDAT")
}
pub fn subobjects(_: &[u8]) -> Result<Vec<Subobject>> {
    Ok(Vec::new())
}
