//! Containers, parts and PDBs, judged by what DXC wrote for the shaders in `fixtures`.

mod derive;
mod frame;
mod parts;
mod pdb;
mod program;
mod rdat;

use std::fs;
use std::path::PathBuf;

fn fixture_folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(fixture_folder().join(name)).unwrap()
}

/// The name and bytes of every container among the fixtures.
fn containers() -> Vec<(String, Vec<u8>)> {
    let names = fs::read_dir(fixture_folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let containers: Vec<_> =
        names.filter(|name| name.ends_with(".dxil")).map(|it| (it.clone(), fixture(&it))).collect();
    assert!(containers.len() > 10);
    containers
}

/// `bytes`, with the word at `offset` replaced.
fn patched(bytes: &[u8], offset: usize, word: u32) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
    bytes
}

/// `bytes`, with each word in turn replaced by values that make bad counts and offsets.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let offsets = (0..bytes.len() - 3).step_by(4);
    offsets.flat_map(|offset| [0, 1, 0x7fff_ffff, u32::MAX].map(|word| patched(bytes, offset, word)))
}
