//! The source text and compiler options that `-Zi` embeds.

use std::borrow::Cow;
use std::collections::BTreeMap;

use dxil_ir::{Meta, Metadata};

use super::{DebugInfo, Position};

/// The prefix of the named lists, and the one that compilers before 2018 used.
const PREFIXES: [&str; 2] = ["dx.source.", "llvm.dbg."];

/// The named list that `dxc -import-binding-table` leaves in a module.
pub const BINDING_TABLE: &str = "dx.binding.table";

/// Whether a named list holds source text or compiler options.
pub(crate) fn is_source_list(name: &str) -> bool {
    name.starts_with(PREFIXES[0]) || name == BINDING_TABLE
}

/// An embedded source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceFile<'a> {
    /// Its path, as the compiler found it.
    pub name: &'a str,
    /// Its bytes, usually UTF-8.
    pub text: &'a [u8],
}

impl<'a> SourceFile<'a> {
    /// The lines, without their endings or a byte-order mark.
    pub fn lines(self) -> impl Iterator<Item = Cow<'a, str>> {
        let text = self.text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.text);
        text.split_inclusive(|&byte| byte == b'\n').map(|line| {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line))
        })
    }

    /// A line, counted from one.
    pub fn line(self, number: u32) -> Option<Cow<'a, str>> {
        self.lines().nth(number.checked_sub(1)? as usize)
    }
}

/// Finds many lines of one module's embedded files, and reads each file once.
#[derive(Debug, Default)]
pub struct SourceLines(BTreeMap<String, Vec<String>>);

impl SourceLines {
    /// A line, counted from one, of the file that a [`Position`] calls `file`.
    pub fn get(&mut self, info: DebugInfo<'_>, file: &str, line: u32) -> Option<&str> {
        let read = || info.source(file).into_iter().flat_map(SourceFile::lines).map(Cow::into_owned).collect();
        self.0.entry(file.to_owned()).or_insert_with(read).get(line.checked_sub(1)? as usize).map(String::as_str)
    }
}

/// Replaces the embedded files and the compiler's arguments, which a PDB keeps apart from its module.
pub fn embed_sources(metadata: &mut Metadata, files: &[SourceFile<'_>], arguments: &[String]) {
    let contents = files.iter().map(|file| metadata.strings([file.name.as_bytes(), file.text])).collect();
    let arguments = metadata.strings(arguments);
    metadata.set_named("dx.source.contents", contents);
    metadata.set_named("dx.source.args", vec![arguments]);
}

/// The steps of a path. Line tables and the list of sources differ in their separators and in `./`.
fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|step| !matches!(*step, "" | "."))
}

impl<'a> DebugInfo<'a> {
    /// The embedded source files, the main one first.
    pub fn sources(self) -> impl Iterator<Item = SourceFile<'a>> {
        let metadata = &self.cx.metadata;
        self.source_list("contents").iter().filter_map(|&file| match *metadata.as_tuple(file)? {
            [name, text] => Some(SourceFile { name: metadata.as_str(name?)?, text: metadata.as_bytes(text?)? }),
            _ => None,
        })
    }

    /// The embedded file that a [`Position`] calls `name`.
    pub fn source(self, name: &str) -> Option<SourceFile<'a>> {
        self.sources().find(|file| steps(file.name).eq(steps(name)))
    }

    /// The text of the line at `position`, if its file is embedded.
    pub fn source_line(self, position: Position<'_>) -> Option<Cow<'a, str>> {
        self.source(position.file)?.line(position.line)
    }

    /// The file that was compiled.
    pub fn main_file(self) -> Option<&'a str> {
        self.strings("mainFileName").next()
    }

    /// The macros defined on the command line, as `NAME=VALUE`.
    pub fn defines(self) -> impl Iterator<Item = &'a str> {
        self.strings("defines")
    }

    /// The compiler's arguments.
    pub fn arguments(self) -> impl Iterator<Item = &'a str> {
        self.strings("args")
    }

    fn source_list(self, suffix: &str) -> &'a [Meta] {
        let is_wanted = |name: &str| PREFIXES.iter().any(|prefix| name.strip_prefix(prefix) == Some(suffix));
        self.cx.metadata.named.iter().find(|list| is_wanted(&list.name)).map_or(&[], |list| &list.nodes)
    }

    fn strings(self, suffix: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let strings = self.source_list(suffix).iter().flat_map(move |&tuple| self.members(Some(tuple)));
        strings.filter_map(move |meta| self.cx.metadata.as_str(meta))
    }
}
