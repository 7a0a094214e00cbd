//! Which files a run reads and writes, so that no output replaces one that is still needed.
//!
//! A command enters its inputs, then its outputs, and only then writes. The only inputs that can be replaced are a
//! shader, by its own result, and the PDB of such a shader.

use std::collections::HashMap;
use std::path::Path;
use std::{fmt, fs, io};

use anyhow::Result;
use dxil::container::Digest;

use super::{Input, Output, path};
use crate::failure::usage;

/// What a file is to the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Shader,
    Pdb,
    Map,
    Page,
    Report,
}

/// What the run does with a file. Jobs go by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// It has to stay as it is.
    Kept,
    /// Only `heir` may replace it, with its like. A file that several jobs read has none.
    Read {
        role: Role,
        heir: Option<u32>,
    },
    Written {
        role: Role,
        job: u32,
    },
}

/// Every file of a run. A hash stands for each path, which keeps a large batch small.
#[derive(Default)]
pub struct Claims(HashMap<Digest, Claim>);

impl Claims {
    /// An input that nothing may replace.
    pub fn input(&mut self, path: &Path) -> Input {
        let input = Input::new(path);
        self.0.extend(input.path().and_then(key).map(|key| (key, Claim::Kept)));
        input
    }

    /// The content of such an input, which a pass's option names.
    pub fn load(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.input(path);
        fs::read(path)
    }

    /// The output of a command that has one job. No path means standard output.
    pub fn output(&mut self, path: Option<&Path>, role: Role) -> Result<Output> {
        let output = path.map_or(Output::Stdout, Output::new);
        if let Some(path) = output.path() {
            self.write(path, role, 0, false).map_err(|other| usage(other.objection(role, path)))?;
        }
        Ok(output)
    }

    /// Enters a file that `job` reads.
    pub fn read(&mut self, path: &Path, role: Role, job: u32) {
        let Some(key) = key(path) else { return };
        let share = |claim: &mut Claim| match claim {
            Claim::Read { heir, .. } => *heir = None,
            other => *other = Claim::Kept,
        };
        self.0.entry(key).and_modify(share).or_insert(Claim::Read { role, heir: Some(job) });
    }

    /// Enters a file that `job` writes, and says whether it inherits it. The error is the claim that stands in the way.
    pub fn write(&mut self, path: &Path, role: Role, job: u32, may_inherit: bool) -> Result<bool, Claim> {
        let Some(key) = key(path) else { return Ok(false) };
        match self.0.get(&key) {
            Some(&other) if !may_inherit || other != (Claim::Read { role, heir: Some(job) }) => Err(other),
            _ => Ok(self.0.insert(key, Claim::Written { role, job }).is_some()),
        }
    }

    pub fn get(&self, path: &Path) -> Option<Claim> {
        self.0.get(&key(path)?).copied()
    }
}

/// The same for all spellings of a file. Devices and pipes have none, since writing to them replaces nothing.
fn key(path: &Path) -> Option<Digest> {
    let real = (!path::is_special(path)).then(|| path::resolve(path).into_os_string())?;
    let real =
        if cfg!(any(windows, target_os = "macos")) { real.to_string_lossy().to_lowercase().into() } else { real };
    Some(Digest::md5(real.as_encoded_bytes()))
}

impl Claim {
    /// Why a file of `role` cannot go to `path`, which has this claim.
    pub fn objection(self, role: Role, path: &Path) -> String {
        match self {
            Self::Written { role: other, .. } => {
                format!("the {role} and the {other} would both be written to {}", path.display())
            }
            Self::Kept | Self::Read { .. } => format!("the {role} would replace the input {}", path.display()),
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Shader => "result",
            Self::Pdb => "PDB",
            Self::Map => "map",
            Self::Page => "page",
            Self::Report => "report",
        })
    }
}
