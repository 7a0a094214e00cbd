//! A program between finalizing and signing, and the files that it becomes.

use dxil_shader::Shader;

use crate::{Container, Result};

/// A program whose parts are all written, and which only lacks its signature.
#[derive(Clone, Debug)]
pub struct Finalized {
    pub(super) shader: Shader,
    pub(super) container: Container<'static>,
    pub(super) trailer: Vec<u8>,
    pub(super) pdb: Option<PdbFile>,
}

/// The files of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    /// The container.
    pub container: Vec<u8>,
    /// Its PDB, if debug information goes to one.
    pub pdb: Option<PdbFile>,
}

/// A PDB to be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PdbFile {
    /// What the container calls it. Unless one was asked for, this is the input's text and may be any path.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Finalized {
    /// The shader in the `DXIL` part, for the validator.
    pub fn shader(&self) -> &Shader {
        &self.shader
    }

    /// The parts, for the validator.
    pub fn container(&self) -> &Container<'static> {
        &self.container
    }

    /// Its PDB, if debug information goes to one.
    pub fn pdb(&self) -> Option<&PdbFile> {
        self.pdb.as_ref()
    }

    /// The files, with the hash that makes Direct3D trust the container. Validate first.
    pub fn into_signed(self) -> Result<Saved> {
        self.container.to_signed_bytes().map(|bytes| self.into_saved(bytes))
    }

    /// The files, with a container that Direct3D refuses until it is signed.
    pub fn into_unsigned(self) -> Result<Saved> {
        self.container.to_bytes().map(|bytes| self.into_saved(bytes))
    }

    fn into_saved(self, mut container: Vec<u8>) -> Saved {
        container.extend(&self.trailer);
        Saved { container, pdb: self.pdb }
    }
}
