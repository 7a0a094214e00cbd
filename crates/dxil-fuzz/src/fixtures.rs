//! The fixtures of all crates.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use dxil::DebugInput;
use dxil::shader::Shader;
use walkdir::WalkDir;

/// Larger ones slow a fuzzer down, and show it nothing new.
const MOST_BYTES: u64 = 15_000;

/// By their paths from the folder `crates`.
static FILES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../");
    let entries = WalkDir::new(root).into_iter().filter_entry(|entry| entry.file_name() != "node_modules");
    let file = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(root).ok()?.to_str()?.replace('\\', "/");
        let is_wanted = name.contains("/tests/") && entry.metadata().ok()?.len() <= MOST_BYTES;
        Some((name, is_wanted.then(|| std::fs::read(entry.path()).ok())??))
    };
    entries.flatten().filter_map(file).collect()
});

/// The paths and contents of those whose path ends like this.
pub fn named(ending: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter(move |(name, _)| name.ends_with(ending)).map(|(name, bytes)| (&name[..], &bytes[..]))
}

pub fn all(ending: &str) -> impl Iterator<Item = &'static [u8]> {
    named(ending).map(|(_, bytes)| bytes)
}

pub fn file(ending: &str) -> &'static [u8] {
    all(ending).next().unwrap_or_else(|| panic!("no fixture ends in {ending}"))
}

pub fn shader(ending: &str) -> Option<Shader> {
    dxil::load(all(ending).next()?, DebugInput::Embedded).ok()?.into_shader_with_sources().ok()
}
