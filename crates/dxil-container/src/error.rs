//! What can go wrong in reading and writing containers.

use crate::{Digest, FourCC};

/// The result of reading or writing a container.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a container, a part or a PDB could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The frame around the parts is damaged.
    #[error("byte {offset}: {cause}")]
    Malformed {
        /// Where, from the start of the file.
        offset: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The content of a part is damaged.
    #[error("byte {offset} of part {part}: {cause}")]
    MalformedPart {
        /// Which part.
        part: FourCC,
        /// Where, from the start of the part's data.
        offset: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A part that is needed is not there.
    #[error("the container has no {0} part ({meaning})", meaning = .0.meaning().unwrap_or("unknown"))]
    MissingPart(FourCC),
    /// The container holds the bytecode of Direct3D 10 or 11.
    #[error("part {0} is DXBC (shader model 5 or older), not DXIL; compile the source with dxc for shader model 6")]
    Dxbc(FourCC),
    /// The PDB is that of a C++ program, or of a shader compiled by fxc.
    #[error("the PDB holds no DXIL shader")]
    NotAShaderPdb,
    /// Something is wrong in a file or stream that lies within the one being read.
    #[error("in {place}: {error}")]
    Within {
        /// What the error's offsets count from.
        place: &'static str,
        /// What is wrong there.
        error: Box<Error>,
    },
    /// Something is wrong with the module in a part.
    #[error("in the module in part {part}: {error}")]
    InPart {
        /// Which part.
        part: FourCC,
        /// What is wrong. Offsets count from the start of the bitcode.
        error: Box<Error>,
    },
    /// Bitcode is damaged.
    #[error("{0}")]
    Bitcode(dxil_bitcode::Error),
    /// A module's `dx.*` metadata does not describe a shader.
    #[error("{0}")]
    Metadata(dxil_shader::LoadError),
    /// A module breaks the rules of the IR.
    #[error("{first}{}", if *.count > 1 { format!(" (and {} more problems)", .count - 1) } else { String::new() })]
    InvalidCode {
        /// The first problem, with its place.
        first: String,
        /// How many there are.
        count: usize,
    },
    /// The debug module is not what the `DXIL` part was stripped from. This names something that differs.
    #[error(
        "the debug information is of other code than the DXIL part: they differ in {0}; \
         use `--debug strip` to go on without it"
    )]
    StaleDebugInfo(String),
    /// The PDB is another shader's.
    #[error("the PDB is for the shader with the hash {pdb}, but this shader's is {shader}")]
    WrongPdb {
        /// The hash in the PDB.
        pdb: Digest,
        /// The shader's.
        shader: Digest,
    },
    /// A PDB was asked for, and there is nothing to put in it.
    #[error("the shader has no debug information for a PDB; compile it with `-Zi`, or give its PDB with `--pdb-in`")]
    NoDebugInfo,
    /// A container was asked for, and the module has not been lowered.
    #[error(
        "this is high-level IR, which a container cannot hold; \
         lower it, as `dxil opt -O3` does, or write it to a `.bc` or `.ll` file"
    )]
    HighLevel,
    /// Something does not fit the field that the format has for it.
    #[error("{what} is {size} bytes long, and the format allows {limit}")]
    TooLarge {
        /// What does not fit.
        what: &'static str,
        /// Its size.
        size: usize,
        /// The most that fits.
        limit: usize,
    },
}

impl Error {
    pub(crate) fn in_part(self, part: FourCC) -> Self {
        Self::InPart { part, error: Box::new(self) }
    }

    pub(crate) fn within(self, place: &'static str) -> Self {
        Self::Within { place, error: Box::new(self) }
    }
}
