//! The sources in a debug module. A PDB keeps them in its `SRCI` part, and leaves blanks in the module's lists.

use dxil_ir::Metadata;

use crate::{SourceFile, Sources};

/// Makes the module's `dx.source.*` lists say what `sources` does.
pub fn fill(metadata: &mut Metadata, sources: &Sources) {
    let blank = [SourceFile::default()];
    let files = if sources.files.is_empty() { &blank } else { sources.files.as_slice() };
    let defines = sources.options.iter().filter(|(name, _)| name == "D").map(|(_, value)| value);
    // The list has each option's name and value as words of their own, and no input file.
    let options = sources.options.iter().filter(|(name, _)| !name.is_empty());
    let arguments = options.flat_map(|(name, value)| [format!("-{name}"), value.clone()]).filter(|it| !it.is_empty());

    let contents = files.iter().map(|file| metadata.strings([file.name.as_bytes(), &file.content])).collect();
    let lists = [
        ("dx.source.contents", contents),
        ("dx.source.defines", vec![metadata.strings(defines)]),
        ("dx.source.mainFileName", vec![metadata.strings([&files[0].name])]),
        ("dx.source.args", vec![metadata.strings(arguments)]),
    ];
    for (name, nodes) in lists {
        metadata.set_named(name, nodes);
    }
}

/// Leaves the blanks that DXC does.
pub fn blank(metadata: &mut Metadata) {
    fill(metadata, &Sources::default());
}
