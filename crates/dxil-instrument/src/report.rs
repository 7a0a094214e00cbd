//! What decoders read, and what they give.

use std::fmt;

use serde::Serialize;

use crate::{Findings, Kind};

/// A buffer that was read back, as little-endian words at byte offsets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Words<'a>(pub &'a [u8]);

impl<'a> Words<'a> {
    /// The word at `offset`, unless the buffer ends before it does.
    pub fn get(self, offset: u32) -> Option<u32> {
        self.0.get(offset as usize..)?.first_chunk().copied().map(u32::from_le_bytes)
    }

    /// The `N` words from `offset` on, unless the buffer ends before they do.
    pub fn array<const N: usize>(self, offset: u32) -> Option<[u32; N]> {
        let words = self.0.get(offset as usize..)?.as_chunks().0.first_chunk::<N>()?;
        Some(words.map(u32::from_le_bytes))
    }

    /// The words from `offset` to the end.
    pub fn starting_at(self, offset: u32) -> impl Iterator<Item = u32> + 'a {
        self.0.get(offset as usize..).unwrap_or_default().as_chunks().0.iter().copied().map(u32::from_le_bytes)
    }
}

/// Findings: they display as text for people, and serialize for programs.
pub trait Present: fmt::Display + Serialize {
    /// The findings as a file of this format, if they have such a form.
    fn export(&self, _format: Export) -> Option<Vec<u8>> {
        None
    }

    /// Whether the shader did something wrong, so that a check should fail.
    fn has_faults(&self) -> bool {
        false
    }
}

dxil_ir::coded_enum! {
    /// A format that other programs read. The name is its files' extension.
    pub enum Export {
        Png = 0 "png",
        Obj = 1 "obj",
        Lcov = 2 "lcov",
    }
}

/// What a decoder gives.
#[derive(Clone, Debug)]
pub struct Decoded<T> {
    /// What the buffers hold.
    pub findings: T,
    /// Whether the shader had more to write than there was room for.
    pub overflow: Option<Shortfall>,
}

impl<T> Decoded<T> {
    /// Findings of which nothing was lost.
    pub fn complete(findings: T) -> Self {
        Self { findings, overflow: None }
    }

    pub(crate) fn map<U>(self, wrap: impl FnOnce(T) -> U) -> Decoded<U> {
        Decoded { findings: wrap(self.findings), overflow: self.overflow }
    }
}

/// Why findings are incomplete.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub enum Shortfall {
    /// Fewer bytes were read back than the map asks for.
    Truncated {
        /// The buffer's name.
        buffer: String,
        /// The bytes that were given.
        size: u64,
        /// The bytes that it has.
        needed: u64,
    },
    /// The shader had more to write than there was room for.
    Overflowed {
        /// The bytes of a buffer that would have been large enough.
        needed: u64,
        /// The kind's options that give such a buffer, as `KEY=VALUE`.
        options: String,
    },
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated { buffer, size, needed } => {
                write!(f, "the buffer is truncated: {buffer} needs {needed} bytes, and {size} were given")
            }
            Self::Overflowed { needed, options } => {
                write!(f, "the buffer overflowed: it needs {needed} bytes; instrument again with {options}")
            }
        }
    }
}

/// What one kind found out.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Which kind.
    pub kind: Kind,
    /// Why the findings are incomplete; empty if they are not.
    pub shortfalls: Vec<Shortfall>,
    /// What is odd about the buffers, although they could be decoded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// What the buffers hold.
    pub findings: Findings,
}

impl Report {
    /// Whether the findings are complete, and show no fault of the shader.
    pub fn is_clean(&self) -> bool {
        self.shortfalls.is_empty() && !self.findings.has_faults()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shortfalls.iter().try_for_each(|shortfall| writeln!(f, "incomplete: {shortfall}"))?;
        if !self.shortfalls.is_empty() {
            writeln!(f, "What follows is true only of the part that is there.")?;
        }
        self.findings.fmt(f)
    }
}
