//! Where a new PDB goes, so that it replaces nothing that is still needed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use dxil::Program;
use dxil::container::{Digest, Pdb, PdbFile};

use super::output::is_same_file;
use super::{Job, Output, PdbSource};

/// By default a PDB lies beside its shader, under the name that the shader states.
pub fn beside(output: &Output, stated: &str) -> Option<PathBuf> {
    Some(output.path()?.with_file_name(PdbSource::file_name(stated)?))
}

/// `OUT.pdb`, if the default would replace the PDB of an input that stays. A name made of the hash changes anyway.
pub fn substitute(job: &Job, program: &Program, pdb_in: &Path) -> Option<PathBuf> {
    let (output, stated) = (job.output.path()?, program.container().pdb_name().ok()??.0);
    let is_in_place = job.input.path().is_some_and(|input| is_same_file(input, output));
    let keeps_name = !stated.contains(&program.pdb()?.hash.to_string());
    let collides =
        program.is_changed() && keeps_name && !is_in_place && is_same_file(&beside(&job.output, &stated)?, pdb_in);
    collides.then(|| output.with_added_extension("pdb"))
}

/// The PDBs written so far. Their names can come from the inputs' content, so they cannot be compared beforehand.
#[derive(Default)]
pub struct PlacedPdbs(Mutex<HashMap<PathBuf, Digest>>);

impl PlacedPdbs {
    /// Fails if the PDB of `job` would replace its shader, or another job's PDB.
    pub fn claim(&self, job: &Job, path: &Path, pdb: &PdbFile) -> Result<()> {
        ensure!(!job.has_shader_at(path), "its PDB would replace {}", path.display());
        let hash = Pdb::parse(&pdb.bytes)?.hash;
        let owner = *self.0.lock().expect("nothing panics under the lock").entry(path.into()).or_insert(hash);
        ensure!(
            owner == hash,
            "its PDB, {}, is another input's too; name a folder for them with --pdb",
            path.display()
        );
        Ok(())
    }
}
