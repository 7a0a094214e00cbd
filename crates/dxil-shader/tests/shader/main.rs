//! Tests on DXC's output for the shaders in `fixtures`. Each source names its flags; the containers were compiled with
//! those and `-Zi -Qembed_debug`, the high-level modules with those and `-fcgl`.

mod debug;
mod facts;
mod malformed;
mod operations;
mod stripping;

use std::path::Path;

use dxil_container::{Container, FourCC};
use dxil_ir::Module;
use dxil_shader::Shader;

const CONTAINERS: [&str; 4] = ["pixel", "streams", "vectors", "library"];
const HIGH_LEVEL: [&str; 2] = ["pixel", "library"];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

fn bitcode(name: &str, part: FourCC) -> Vec<u8> {
    Container::parse(&fixture(&format!("{name}.dxil"))).unwrap().code(part).unwrap().bitcode.to_vec()
}

fn module(name: &str, part: FourCC) -> Module {
    dxil_bitcode::read(&bitcode(name, part)).unwrap()
}

fn shader(name: &str, part: FourCC) -> Shader {
    Shader::load(module(name, part)).unwrap()
}

fn high_level_module(name: &str) -> Module {
    dxil_bitcode::read(&fixture(&format!("{name}.hl.bc"))).unwrap()
}

/// Compares the listings first, whose difference can be read.
#[track_caller]
fn assert_same(actual: &Module, expected: &Module) {
    let [actual_text, expected_text] = [actual, expected].map(dxil_text::print);
    actual_text.lines().zip(expected_text.lines()).for_each(|(actual, expected)| assert_eq!(actual, expected));
    assert!(dxil_bitcode::write(actual) == dxil_bitcode::write(expected), "the bitcode differs");
}
