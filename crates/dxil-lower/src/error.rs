//! Errors that name their place in the source.

use std::fmt::Display;

use dxil_analysis::PassError;
use dxil_ir::{Context, Location};
use dxil_shader::debug::DebugInfo;

pub(crate) type Result<T, E = PassError> = std::result::Result<T, E>;

/// `file:line:column: message`. High-level IR has line tables even without `-Zi`.
pub(crate) fn error_at(cx: &Context, location: Option<Location>, message: impl Display) -> PassError {
    PassError(match location {
        Some(location) => format!("{}: {message}", DebugInfo::new(cx).position(location)),
        None => message.to_string(),
    })
}
