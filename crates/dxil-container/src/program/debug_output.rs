//! Where debug information goes, and the hash and name that lead a debugger from a shader to its PDB.

use crate::parts::{Code, PdbName, ShaderHash};
use crate::{Container, Digest, Error, FourCC, Pdb, Result};

use super::Program;

/// Where a program's debug information goes. By default, where it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SaveOptions {
    /// Whether the container gets it.
    pub debug: DebugOutput,
    /// Asks for a PDB. The container tells debuggers this name.
    pub pdb_name: Option<String>,
}

/// Whether the container gets the debug information.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DebugOutput {
    /// If it had it, unless a PDB is asked for. A program that came with a PDB gets a new one.
    #[default]
    AsInput,
    /// Yes.
    Embed,
    /// No.
    Strip,
}

/// The places that get the debug information.
#[derive(Clone, Copy)]
pub(super) struct Places {
    pub embedded: bool,
    pub private_pdb: bool,
    pub pdb_file: bool,
}

impl Places {
    pub fn choose(program: &Program, options: &SaveOptions) -> Result<Self> {
        let carried = &program.carried;
        let was_embedded = carried.container.part(FourCC::ILDB).is_some();
        let has_debug_info = program.has_debug_info() || was_embedded && !program.is_changed();
        // A PDB from `dxc -Zs` has sources and reflection, but no debug module.
        let has_pdb_content = has_debug_info || program.pdb().is_some_and(|pdb| pdb.has(FourCC::STAT));
        let asks_for_pdb = options.pdb_name.is_some();
        if asks_for_pdb && !has_pdb_content {
            return Err(Error::NoDebugInfo);
        }
        let cannot_move = options.debug == DebugOutput::Embed && !has_debug_info;
        let stays = (options.debug == DebugOutput::AsInput || cannot_move) && !asks_for_pdb;
        let came_in_module = carried.container.parts.is_empty();
        Ok(Self {
            embedded: has_debug_info
                && (options.debug == DebugOutput::Embed || stays && (was_embedded || came_in_module)),
            private_pdb: has_pdb_content && stays && carried.pdb_is_private,
            pdb_file: asks_for_pdb || has_pdb_content && stays && carried.pdb.is_some() && !carried.pdb_is_private,
        })
    }

    pub fn has_pdb(self) -> bool {
        self.private_pdb || self.pdb_file
    }
}

/// The hash of the shader whose `DXIL` part is about to become `code`. `debug` is its debug module, if any is written.
pub(super) fn new_hash(container: &Container, code: &[u8], debug: Option<Code>) -> ShaderHash {
    let old = container.part(FourCC::HASH).and_then(|part| ShaderHash::parse(part).ok());
    let of_source = old.filter(|old| old.includes_source).and_then(|old| match container.code(FourCC::DXIL) {
        Ok(old_code) if old_code.bitcode == code => Some(old),
        _ => Some(ShaderHash { includes_source: true, digest: Digest::md5(debug?.bitcode) }),
    });
    of_source.unwrap_or_else(|| ShaderHash { includes_source: false, digest: Digest::md5(code) })
}

/// The PDB that a container names, and the hash that it had then.
pub(super) struct PdbLink {
    name: PdbName,
    hash: Digest,
}

impl PdbLink {
    pub fn of(container: &Container) -> Option<Self> {
        Some(Self { name: container.pdb_name().ok()??, hash: container.shader_hash().ok()?.digest })
    }

    /// The name for the shader that now has `hash`. Some debuggers show whatever PDB has the name, so a name of the
    /// user's choosing stays only if the code does, or if its debug information is written anew.
    pub fn renamed(self, hash: Digest, places: Places) -> PdbName {
        let (PdbName(name), old_hash) = (self.name, self.hash.to_string());
        let stays_true = hash == self.hash || places.embedded || places.has_pdb() || name.contains(&old_hash);
        if stays_true { PdbName(name.replace(&old_hash, &hash.to_string())) } else { PdbName::of_hash(hash) }
    }
}

impl Pdb {
    pub(super) fn has(&self, part: FourCC) -> bool {
        self.container.part(part).is_some()
    }

    /// Makes this the PDB of the shader in `container`.
    pub(super) fn pair_with(&mut self, container: &Container) -> Result<()> {
        self.hash = container.shader_hash()?.digest;
        for name in [FourCC::ILDN, FourCC::HASH] {
            container.part(name).into_iter().for_each(|part| self.container.set(name, part.to_vec()));
        }
        Ok(())
    }
}
