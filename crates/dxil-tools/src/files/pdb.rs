//! Finding a stripped shader's PDB.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use dxil::container::parts::PdbName;
use dxil::container::{Container, Digest, FourCC, Pdb};
use walkdir::WalkDir;

/// What `--pdb-in` names: a PDB, or a folder of them.
pub struct PdbSource<'a> {
    path: &'a Path,
    /// Made only if a PDB is not under the name that its shader gives.
    by_hash: OnceLock<HashMap<Digest, PathBuf>>,
}

impl<'a> PdbSource<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, by_hash: OnceLock::new() }
    }

    /// The same as [`find`](Self::find) for a file of any format. Bitcode and text have no PDB in a folder.
    pub fn find_for(&self, file: &[u8]) -> Result<Option<(Pdb, PathBuf)>> {
        if Container::has_magic(file) {
            return self.find(&Container::parse(file)?);
        }
        (!self.path.is_dir()).then(|| read(self.path)).transpose()
    }

    /// The PDB of the shader in `container`, and its path. A folder need not have one for a shader that needs none.
    pub fn find(&self, container: &Container) -> Result<Option<(Pdb, PathBuf)>> {
        if !self.path.is_dir() {
            return read(self.path).map(Some);
        }
        let (hash, name) = (container.shader_hash()?.digest, container.pdb_name()?);
        let names = name.iter().cloned().chain([PdbName::of_hash(hash)]);
        let mut named = names.filter_map(|name| read(&self.path.join(Self::file_name(&name.0)?)).ok());
        if let Some(found) = named.find(|(pdb, _)| pdb.hash == hash) {
            return Ok(Some(found));
        }
        match self.by_hash.get_or_init(|| index(self.path)).get(&hash) {
            Some(path) => read(path).map(Some),
            None if name.is_none() || container.part(FourCC::ILDB).is_some() => Ok(None),
            None => bail!("no PDB in {} has this shader's hash, {hash}", self.path.display()),
        }
    }

    /// Whether this is one PDB, and that of the container in `file`.
    pub fn is_of(&self, file: &[u8]) -> bool {
        let is_same = || anyhow::Ok(Container::parse(file)?.shader_hash()?.digest == read(self.path)?.0.hash);
        is_same().unwrap_or(false)
    }

    /// The last part of the path in a container, which is from any system and must not lead anywhere.
    pub fn file_name(stated: &str) -> Option<&str> {
        stated.rsplit(['/', '\\', ':']).next().filter(|name| !matches!(*name, "" | "." | ".."))
    }
}

fn read(path: &Path) -> Result<(Pdb, PathBuf)> {
    let parse = || anyhow::Ok(Pdb::parse(&fs::read(path)?)?);
    Ok((parse().with_context(|| path.display().to_string())?, path.into()))
}

fn index(folder: &Path) -> HashMap<Digest, PathBuf> {
    // Hidden files count, since a kill between two renames leaves the old PDB as one.
    let files = WalkDir::new(folder).sort_by_file_name().into_iter().flatten().filter(|entry| entry.path().is_file());
    files.filter_map(|entry| read(entry.path()).ok()).map(|(pdb, path)| (pdb.hash, path)).collect()
}
