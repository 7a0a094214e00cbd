//! Direct3D shader containers: parts, hashes, PDBs, and everything derived from the code.
//!
//! A [`Program`] is a shader with all that its container or [`Pdb`] held: load it, change it, and
//! [finalize](Program::finalize) it. Finalizing [derives](mod@derive) facts from the code and [encodes](encode) them
//! as parts; the validator uses both steps on their own.
//!
//! Beneath that, a [`Container`] is a list of named parts, borrowed from the bytes that it was parsed from.
//!
//! ```
//! use dxil_container::{Container, Digest, FourCC};
//!
//! let mut container = Container::default();
//! container.set(FourCC::PRIV, b"mine".as_slice());
//! let bytes = container.to_signed_bytes()?;
//!
//! let read = Container::parse(&bytes)?;
//! assert_eq!(read.part(FourCC::PRIV), Some(b"mine".as_slice()));
//! assert_eq!(read.digest, Digest::of_container(&bytes));
//! # Ok::<(), dxil_container::Error>(())
//! ```

mod container;
pub mod derive;
mod digest;
pub mod encode;
mod error;
mod fourcc;
pub mod parts;
mod pdb;
mod program;
pub mod rdat;
mod record;
pub mod root_signature;

pub use container::{Container, Part};
pub use digest::Digest;
pub use error::{Error, Result};
pub use fourcc::FourCC;
pub use pdb::{Pdb, SourceFile, Sources};
pub use program::{DebugInput, DebugOutput, Finalized, PdbFile, Program, SaveOptions, Saved, mend};
pub use root_signature::RootSignature;
