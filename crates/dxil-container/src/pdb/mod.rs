//! Shader PDBs: an unsigned container of debug parts, inside the file system of a C++ PDB.

mod msf;
mod sources;

pub use sources::{SourceFile, Sources};

use crate::record::{Reader, U32, Writer, records};
use crate::{Container, Digest, Error, FourCC, Result};

records! {
    struct Identity {
        version: U32,
        signature: U32,
        age: U32,
        guid: Digest,
    }
}

const IDENTITY_STREAM: usize = 1;
const CONTAINER_STREAM: usize = 5;
const VISUAL_C_7: u32 = 20_000_404;
/// What follows the identity: a table of named streams that has room for one and holds none.
const NO_NAMED_STREAMS: [u32; 7] = [0, 0, 1, 0, 0, 0, 0];

/// The debug information of one shader, kept apart from it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pdb {
    /// The hash of the shader that it describes.
    pub hash: Digest,
    /// `ILDN`, `HASH`, `SRCI` and `VERS`, with `ILDB` (`dxc -Zi`) or only `STAT` (`dxc -Zs`).
    pub container: Container<'static>,
}

impl Pdb {
    /// Whether `bytes` start as a PDB does.
    pub fn has_magic(bytes: &[u8]) -> bool {
        bytes.starts_with(&msf::MAGIC)
    }

    /// Reads a PDB file.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let file = msf::Msf::open(bytes)?;
        let stream = file.stream(CONTAINER_STREAM)?;
        if !Container::has_magic(&stream) {
            return Err(Error::NotAShaderPdb);
        }
        let container = Container::parse(&stream).map_err(|error| error.within("the PDB's container"))?.into_owned();
        let identity = Reader::of_file(&file.stream(IDENTITY_STREAM)?).read::<Identity>("the hash");
        Ok(Self { hash: identity.map_err(|error| error.within("the PDB's first stream"))?.guid, container })
    }

    /// The file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut identity = Vec::new();
        identity.put(&Identity { version: VISUAL_C_7.into(), signature: 0.into(), age: 1.into(), guid: self.hash });
        identity.put(&NO_NAMED_STREAMS.map(U32::new));
        let container = self.container.to_bytes()?;
        let mut streams = [[].as_slice(); CONTAINER_STREAM + 1];
        streams[IDENTITY_STREAM] = &identity;
        streams[CONTAINER_STREAM] = &container;
        Ok(msf::write(&streams))
    }

    /// Whether this is the PDB of the shader in `container`, going by their hashes.
    pub fn describes(&self, container: &Container) -> bool {
        container.shader_hash().is_ok_and(|hash| hash.digest == self.hash)
    }

    /// The debug module, with the sources that the PDB keeps beside it.
    pub fn debug_module(&self) -> Result<dxil_ir::Module> {
        let mut module = self.container.module(FourCC::ILDB)?;
        if let Some(sources) = self.sources()? {
            crate::program::source_lists::fill(&mut module.cx.metadata, &sources);
        }
        Ok(module)
    }

    /// The sources and options, if the PDB keeps them apart from the debug module.
    pub fn sources(&self) -> Result<Option<Sources>> {
        self.container.part(FourCC::SRCI).map(Sources::parse).transpose()
    }
}
