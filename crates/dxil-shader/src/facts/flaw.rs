//! What is wrong with metadata that could be read all the same.

use std::fmt;

use crate::Version;

/// A fault in the form of a module's metadata, which the other facts cannot show. A valid shader has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// Where, as in a [`LoadError`](crate::LoadError).
    pub place: String,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.kind)
    }
}

/// The kinds of [`Flaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FlawKind {
    /// A tag that the list does not have. Some carried tags are tolerated, and are no flaw.
    #[error("tag {0} is not defined")]
    UnknownTag(u32),
    /// Something from a later shader model than the module's.
    #[error("it needs shader model {0}")]
    NeedsShaderModel(Version),
    /// A node with surplus or meaningless content.
    #[error("{0}")]
    Malformed(&'static str),
    /// An entry point has two wave sizes.
    #[error("the entry point has a wave size already")]
    WaveSizeTwice,
    /// The single form of a wave size, outside shader models 6.6 and 6.7.
    #[error("only shader models 6.6 and 6.7 state a wave size in this form")]
    WaveSizeOutsideItsModels,
    /// The single form, with surplus operands.
    #[error("a wave size has 1 operand")]
    WaveSizeOperands,
    /// The range form, before shader model 6.8.
    #[error("a wave size range needs shader model 6.8")]
    WaveSizeRangeTooEarly,
    /// The range form, with surplus operands.
    #[error("a wave size range has 3 operands")]
    WaveSizeRangeOperands,
}
