//! What can be wrong with bitcode.

use crate::BlockKind;

/// Why bitcode could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("byte {offset} of the bitcode{}: {cause}", block.map(|kind| format!(", in the {kind} block")).unwrap_or_default())]
pub struct Error {
    /// Where the record at fault starts, in bytes from the start of the bitcode.
    pub offset: usize,
    /// The innermost block around it.
    pub block: Option<BlockKind>,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with bitcode.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// The magic number is missing.
    #[error("it does not start with LLVM's magic number")]
    NotBitcode,
    /// More should follow.
    #[error("the data ends too early")]
    Truncated,
    /// A number names nothing.
    #[error("there is no {what} {number}")]
    Unknown {
        /// What it should name.
        what: &'static str,
        /// The number.
        number: u64,
    },
    /// It breaks a rule of the format.
    #[error("{0}")]
    Malformed(&'static str),
    /// It is LLVM, but no part of DXIL.
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    /// It passes one of [`dxil_ir::limits`].
    #[error("{what} is over the limit of {limit}")]
    OverLimit {
        /// What is measured.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
    },
}

/// Something that a reader can pass over, but that DXC's validator rejects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// A block that has no meaning where it stands.
    #[error("byte {offset} of the bitcode: unrecognized block {id}")]
    UnknownBlock {
        /// Where it starts.
        offset: usize,
        /// Its number.
        id: u32,
    },
    /// Bytes that no record accounts for, such as those after the module.
    #[error("byte {offset} of the bitcode: {len} unused bytes")]
    UnusedBytes {
        /// Where they start.
        offset: usize,
        /// How many there are.
        len: usize,
    },
}

/// The reader passes up only the cause, boxed to keep results small. The stream knows the place.
pub(crate) type Result<T> = std::result::Result<T, Box<Cause>>;

#[cold]
pub(crate) fn truncated() -> Box<Cause> {
    Box::new(Cause::Truncated)
}

#[cold]
pub(crate) fn unknown(what: &'static str, number: u64) -> Box<Cause> {
    Box::new(Cause::Unknown { what, number })
}

#[cold]
pub(crate) fn malformed(rule: &'static str) -> Box<Cause> {
    Box::new(Cause::Malformed(rule))
}

#[cold]
pub(crate) fn unsupported(things: &'static str) -> Box<Cause> {
    Box::new(Cause::Unsupported(things))
}

#[cold]
pub(crate) fn over_limit(what: &'static str, limit: impl Into<u64>) -> Box<Cause> {
    Box::new(Cause::OverLimit { what, limit: limit.into() })
}

/// Fails with `otherwise` unless the rule holds.
#[inline]
pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(malformed(otherwise)) }
}

/// Fails if the module has these things.
#[inline]
pub(crate) fn refuse(present: bool, things: &'static str) -> Result<()> {
    if present { Err(unsupported(things)) } else { Ok(()) }
}
