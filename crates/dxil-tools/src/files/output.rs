//! Outputs: files, and standard output.

use std::fmt;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::path::{is_special, names_folder};
use super::{Durability, Input, Inputs, Job, replace_together};
use crate::failure::usage;

/// The arguments that name outputs.
#[derive(clap::Args)]
pub struct Outputs {
    /// Write the result to this file, or to standard output for `-`
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Write each result to this folder, under its input's name
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    pub out_dir: Option<PathBuf>,
}

/// One place to write to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Stdout,
    File(Box<Path>),
}

impl Outputs {
    /// Whether `-o` names standard output.
    pub fn is_stdout(&self) -> bool {
        self.output.as_deref().map(Output::new) == Some(Output::Stdout)
    }

    /// For commands that write binary files.
    pub fn refuse_terminal(&self) -> Result<()> {
        if self.is_stdout() && io::stdout().is_terminal() {
            return Err(usage("binary output would garble the terminal; name a file after -o"));
        }
        Ok(())
    }

    /// Pairs each input with its output: standard output if none is named. Files in a folder get `extension`.
    pub fn jobs(&self, inputs: &Inputs, extension: &str) -> Result<Vec<Job>> {
        let inputs = inputs.find(self.out_dir.as_deref())?;
        match (&self.out_dir, &self.output, &inputs[..]) {
            (Some(_), ..) if inputs.iter().any(|input| input.path().is_none()) => {
                return Err(usage("standard input has no name to keep in --out-dir; use -o OUT"));
            }
            (None, _, [first, second, ..]) => {
                return Err(usage(format!("{first} and {second} cannot go to one output; use --out-dir DIR")));
            }
            (_, Some(path), _) if names_folder(path) => {
                return Err(usage(format!("-o takes a file; use `--out-dir {}` for a folder", path.display())));
            }
            _ => {}
        }
        let output_of = |input: &Input| match &self.out_dir {
            Some(folder) => Output::File(folder.join(input.name()).with_extension(extension).into()),
            None => self.output.as_deref().map_or(Output::Stdout, Output::new),
        };
        Ok(Job::list(inputs.into_iter().map(|input| {
            let output = output_of(&input);
            (input, output)
        })))
    }
}

impl Output {
    /// The file at `path`, or standard output for `-`.
    pub fn new(path: &Path) -> Self {
        // As a file, `/dev/stdout` would replace the one that the shell appends to.
        if matches!(path.to_str(), Some("-" | "/dev/stdout")) { Self::Stdout } else { Self::File(path.into()) }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdout => None,
            Self::File(path) => Some(path),
        }
    }

    /// Its path, if other files can lie beside it. They cannot beside a device or a pipe.
    pub fn ordinary_path(&self) -> Option<&Path> {
        self.path().filter(|path| !is_special(path))
    }

    /// The file that has this one's name, and `extension` after it.
    pub fn with_added_extension(&self, extension: &str) -> Option<Self> {
        Some(Self::File(self.ordinary_path()?.with_added_extension(extension).into()))
    }

    /// Replaces a file whole or not at all.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        replace_together([(self, bytes.as_ref())], Durability::Cached)
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().unwrap_or(Path::new("<stdout>")).display().fmt(f)
    }
}
