//! Inputs: files, the shaders in folders, and standard input.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use dxil::Format;
use walkdir::WalkDir;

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
pub enum Input {
    Stdin,
    File {
        path: PathBuf,
        /// The end of the path, from the folder that was named. An output folder repeats it.
        name: PathBuf,
    },
}

impl Inputs {
    /// The inputs, in a fixed order. Folders are searched without entering `out_dir`, which holds earlier results.
    pub fn find(&self, out_dir: Option<&Path>) -> Result<Vec<Input>> {
        let out_dir = out_dir.and_then(|folder| folder.canonicalize().ok());
        let mut inputs = Vec::new();
        for path in &self.paths {
            match Input::new(path) {
                Input::File { .. } if path.is_dir() => inputs.extend(shaders_in(path, out_dir.as_deref())?),
                input => inputs.push(input),
            }
        }
        if inputs.iter().filter(|input| matches!(input, Input::Stdin)).count() > 1 {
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
            inputs.push(Input::File { name: entry.path().strip_prefix(folder)?.into(), path: entry.into_path() });
        }
    }
    ensure!(!inputs.is_empty(), "{}: there are no shaders in this folder", folder.display());
    Ok(inputs)
}

fn is_shader(path: &Path) -> bool {
    if path.extension().is_some_and(|extension| SHADER_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))) {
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
        if path.as_os_str() == "-" {
            Self::Stdin
        } else {
            Self::File { path: path.into(), name: path.file_name().unwrap_or_default().into() }
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdin => None,
            Self::File { path, .. } => Some(path),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::Stdin => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
            Self::File { path, .. } => fs::read(path),
        }
        .context("cannot be read")
    }

    /// The content as text, however an editor or shell saved it.
    pub fn read_text(&self) -> Result<String> {
        Ok(dxil::text::decode(&self.read()?)?.into_owned())
    }

    /// The error with this input's name before it, as `shader.ll:3:14` where there is a line for editors to go to.
    pub fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        match error.downcast_ref() {
            Some(dxil::Error::Text(error)) => anyhow!("{self}:{}:{}: {}", error.line(), error.column(), error.cause()),
            _ => error.context(self.to_string()),
        }
    }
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
