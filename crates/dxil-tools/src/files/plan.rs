//! Which input goes to which output, settled for a whole batch before anything is written.

use std::path::Path;

use anyhow::{Result, ensure};
use dxil::Format;

use super::{Claim, Claims, Durability, Input, Output, Role, replace_together};
use crate::failure::usage;

/// An input, and where its result goes.
pub struct Job {
    /// Its position in the batch.
    pub number: u32,
    pub input: Input,
    pub output: Output,
    /// Whether the two are one file. A [`Plan`] finds that out.
    pub is_in_place: bool,
}

impl Job {
    pub fn list(pairs: impl IntoIterator<Item = (Input, Output)>) -> Vec<Self> {
        let job = |(number, (input, output))| Self { number, input, output, is_in_place: false };
        (0..).zip(pairs).map(job).collect()
    }

    /// Writes the `result` of the `input`, together with the files that belong to it.
    pub fn write(&self, input: &[u8], result: &[u8], companions: &[(Output, Vec<u8>)]) -> Result<()> {
        if let Some(format @ (Format::Container | Format::Pdb)) = Format::from_magic(input).filter(|_| self.is_in_place)
        {
            ensure!(
                Format::from_magic(result) == Some(format),
                "text or bitcode holds only part of a {}, so it cannot replace this one; name another output",
                format.name()
            );
        }
        // Build systems go by the result's date, so it comes last.
        let files = companions.iter().map(|(output, bytes)| (output, &bytes[..])).chain([(&self.output, result)]);
        replace_together(files, if self.is_in_place { Durability::Synced } else { Durability::Cached })
    }
}

impl AsRef<Input> for Job {
    fn as_ref(&self) -> &Input {
        &self.input
    }
}

/// Jobs of which none replaces a file that another reads or writes.
pub struct Plan {
    pub jobs: Vec<Job>,
    pub claims: Claims,
}

impl Plan {
    /// `claims` has all else that the run reads.
    pub fn new(jobs: Vec<Job>, mut claims: Claims) -> Result<Self> {
        for job in &jobs {
            job.input.path().into_iter().for_each(|path| claims.read(path, Role::Shader, job.number));
        }
        let mut plan = Self { jobs, claims };
        for position in 0..plan.jobs.len() {
            let output = plan.jobs[position].output.clone();
            plan.jobs[position].is_in_place = plan.claim(position, Role::Shader, &output)?;
        }
        Ok(plan)
    }

    /// Enters a file that the job at `position` writes, and says whether it replaces one that the job reads.
    pub fn claim(&mut self, position: usize, role: Role, output: &Output) -> Result<bool> {
        let (job, Some(path)) = (&self.jobs[position], output.path()) else { return Ok(false) };
        let claimed = self.claims.write(path, role, job.number, role == Role::Shader || job.is_in_place);
        claimed.map_err(|other| usage(self.objection(job, other, role, path)))
    }

    fn objection(&self, job: &Job, other: Claim, role: Role, path: &Path) -> String {
        match other {
            Claim::Written { job: owner, .. } if owner != job.number => {
                let first = &self.jobs[owner as usize].input;
                format!("{first} and {} would both be written to {}", job.input, path.display())
            }
            _ => format!("{}: {}", job.input, other.objection(role, path)),
        }
    }
}
