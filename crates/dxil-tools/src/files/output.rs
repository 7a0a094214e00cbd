//! Outputs, and which input goes to which.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Input, Inputs, Staged};
use crate::failure::usage;
use crate::report;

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
    File(PathBuf),
}

/// An input, and where its result goes.
pub struct Job {
    pub input: Input,
    pub output: Output,
}

impl Outputs {
    /// For commands that write binary files.
    pub fn refuse_terminal(&self) -> Result<()> {
        if self.output.as_deref().map(Output::new) == Some(Output::Stdout) && io::stdout().is_terminal() {
            return Err(usage("binary output would garble the terminal; name a file after -o"));
        }
        Ok(())
    }

    /// Pairs each input with its output: standard output if none is named. Files in a folder get `extension`.
    pub fn plan(&self, inputs: &Inputs, extension: &str) -> Result<Vec<Job>> {
        let inputs = inputs.find(self.out_dir.as_deref())?;
        let Some(folder) = &self.out_dir else {
            if let [first, second, ..] = &inputs[..] {
                return Err(usage(format!("{first} and {second} cannot go to one output; use --out-dir DIR")));
            }
            if let Some(path) = self.output.as_deref().filter(|path| names_folder(path)) {
                return Err(usage(format!("-o takes a file; use `--out-dir {}` for a folder", path.display())));
            }
            let output = self.output.as_deref().map_or(Output::Stdout, Output::new);
            return Ok(inputs.into_iter().map(|input| Job { input, output: output.clone() }).collect());
        };

        let (mut jobs, mut owners) = (Vec::<Job>::new(), HashMap::new());
        for input in inputs {
            let Input::File { name, .. } = &input else {
                return Err(usage("standard input has no name to keep in --out-dir; use -o OUT"));
            };
            let path = folder.join(name).with_extension(extension);
            if let Some(owner) = owners.insert(identity(&path), jobs.len()) {
                let other = &jobs[owner].input;
                return Err(usage(format!("{other} and {input} would both be written to {}", path.display())));
            }
            jobs.push(Job { input, output: Output::File(path) });
        }
        Ok(jobs)
    }
}

/// Whether `path` is a folder, or is spelt as one.
pub fn names_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir()
}

/// Neither has to exist yet.
pub(super) fn is_same_file(first: &Path, second: &Path) -> bool {
    let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    resolve(first) == resolve(second)
}

/// The same for two paths in one folder that the file system takes for one.
fn identity(path: &Path) -> PathBuf {
    if cfg!(any(windows, target_os = "macos")) { path.to_string_lossy().to_lowercase().into() } else { path.into() }
}

impl Output {
    /// The file at `path`, or standard output for `-`.
    pub fn new(path: &Path) -> Self {
        if path.as_os_str() == "-" { Self::Stdout } else { Self::File(path.into()) }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdout => None,
            Self::File(path) => Some(path),
        }
    }

    /// Replaces a file whole or not at all.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Stdout => report::print(bytes),
            Self::File(path) => Staged::new(path, bytes)?.commit(),
        }
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().unwrap_or(Path::new("<stdout>")).display().fmt(f)
    }
}

impl Job {
    /// Whether a file written to `path` would replace the input or the output.
    pub fn has_shader_at(&self, path: &Path) -> bool {
        [self.input.path(), self.output.path()].into_iter().flatten().any(|shader| is_same_file(shader, path))
    }
}

impl AsRef<Input> for Job {
    fn as_ref(&self) -> &Input {
        &self.input
    }
}
