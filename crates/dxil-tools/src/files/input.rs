//! Inputs: files, the shaders in folders, and standard input.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use dxil::Format;
use walkdir::WalkDir;

use super::path;
use crate::failure::usage;

/// In a folder, a file with one of these counts as a shader even if it is too damaged to look like one.
const SHADER_EXTENSIONS: [&str; 4] = ["dxil", "cso", "bc", "ll"];

/// The arguments that name inputs.
#[derive(clap::Args)]
pub struct Inputs {
    /// Containers, bitcode or IR text; a folder for the shaders in it; `-` for standard input
    #[arg(required = true, value_name = "IN")]
    paths: Vec<PathBuf>,
}

/// One thing to read.
#[derive(Clone, Debug)]
pub struct Input {
    /// `None` for standard input.
    path: Option<Box<Path>>,
    /// How many of the path's last components lie within the folder that was named.
    depth: usize,
    /// See [`hold`](Self::hold).
    held: Option<Arc<[u8]>>,
}

impl Inputs {
    /// The inputs, in a fixed order. Folders are searched without entering `out_dir`, which holds earlier results.
    pub fn find(&self, out_dir: Option<&Path>) -> Result<Vec<Input>> {
        let out_dir = out_dir.and_then(|folder| folder.canonicalize().ok());
        let mut inputs = Vec::new();
        for path in &self.paths {
            match Input::new(path) {
                input if input.path().is_some_and(Path::is_dir) => inputs.extend(shaders_in(path, out_dir.as_deref())?),
                input => inputs.push(input),
            }
        }
        if inputs.iter().filter(|input| input.path.is_none()).count() > 1 {
            return Err(usage("standard input can be read only once"));
        }
        Ok(inputs)
    }
}

fn shaders_in(folder: &Path, out_dir: Option<&Path>) -> Result<Vec<Input>> {
    let is_out_dir = |path: &Path| out_dir.is_some() && path.canonicalize().ok().as_deref() == out_dir;
    let is_skipped = |entry: &walkdir::DirEntry| {
        entry.file_name().as_encoded_bytes().starts_with(b".") || entry.file_type().is_dir() && is_out_dir(entry.path())
    };
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut inputs = Vec::new();
    for entry in walk.filter_entry(|entry| !is_skipped(entry)) {
        let entry = entry.map_err(|error| anyhow!("{error}"))?;
        if !entry.file_type().is_dir() && is_shader(entry.path()) {
            inputs.push(Input { depth: entry.depth(), ..Input::new(entry.path()) });
        }
    }
    ensure!(!inputs.is_empty(), "{}: there are no shaders in this folder", folder.display());
    Ok(inputs)
}

fn is_shader(path: &Path) -> bool {
    if SHADER_EXTENSIONS.contains(&&*path::extension(path)) {
        return true;
    }
    let mut magic = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && Format::from_magic(&magic).is_some()
}

impl Input {
    /// The file at `path`, or standard input for `-`.
    pub fn new(path: &Path) -> Self {
        Self { path: (path.as_os_str() != "-").then(|| path.into()), depth: 1, held: None }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The end of the path that an output folder repeats.
    pub fn name(&self) -> PathBuf {
        let components = || self.path().into_iter().flat_map(Path::components);
        components().skip(components().count().saturating_sub(self.depth)).collect()
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match (&self.held, &self.path) {
            (Some(held), _) => Ok(held.to_vec()),
            (None, Some(path)) => fs::read(path),
            (None, None) => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
        }
        .context("cannot be read")
    }

    /// Lets standard input or a pipe be read more than once.
    pub fn hold(&mut self) -> Result<()> {
        if self.held.is_none() && self.path().is_none_or(path::is_special) {
            self.held = Some(self.parse(|bytes| Ok(bytes.into()))?);
        }
        Ok(())
    }

    /// What `parse` makes of the content. An error has this input's name.
    pub fn parse<T>(&self, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
        self.read().and_then(parse).map_err(|error| self.blame(error))
    }

    /// The error with this input's name before it, as `shader.ll:3:14` where there is a line for editors to go to.
    pub fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        match error.downcast_ref() {
            Some(dxil::Error::Text(error)) => anyhow!("{self}:{}:{}: {}", error.line(), error.column(), error.cause()),
            _ => error.context(self.to_string()),
        }
    }
}

/// A file's text with plain line ends, however an editor or shell saved it.
pub fn decode_text(bytes: &[u8]) -> Result<String> {
    Ok(dxil::text::decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n"))
}

impl AsRef<Input> for Input {
    fn as_ref(&self) -> &Input {
        self
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().unwrap_or(Path::new("<stdin>")).display().fmt(f)
    }
}
