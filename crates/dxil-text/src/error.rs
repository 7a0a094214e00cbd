//! What is wrong with a text, and where.

/// Why a text is not a module.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {}", .0.line, .0.column, .0.cause)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: usize,
    column: usize,
    cause: String,
}

impl Error {
    /// An error at the place that follows `before`, which is all the text up to there.
    #[cold]
    pub(crate) fn after(before: &[u8], cause: impl Into<String>) -> Self {
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        Self(Box::new(Details {
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            column: String::from_utf8_lossy(&before[line_start..]).chars().count() + 1,
            cause: cause.into(),
        }))
    }

    /// The line, counted from one.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column, in characters counted from one.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}
