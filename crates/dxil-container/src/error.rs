//! What can go wrong in reading and writing containers.

use crate::FourCC;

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
    pub(crate) fn within(self, place: &'static str) -> Self {
        Self::Within { place, error: Box::new(self) }
    }
}
