//! How the command ends when something is wrong: status 1 for a bad input or failed check, 2 for a bad command line.

use std::process::ExitCode;

use crate::report;

/// The failures that decide how the command ends. Any other error is printed, and gives status 1.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The arguments ask for something impossible.
    #[error("{0}")]
    Usage(String),
    /// A message that starts with its place, and is printed as it is.
    #[error("{0}")]
    Placed(String),
    /// What went wrong has been said already.
    #[error("failed")]
    Reported,
}

pub fn usage(message: impl Into<String>) -> anyhow::Error {
    Failure::Usage(message.into()).into()
}

/// Fails without a further word unless a check, which has had its say, passed.
pub fn verdict(passed: bool) -> anyhow::Result<()> {
    if passed { Ok(()) } else { Err(Failure::Reported.into()) }
}

/// An error with its causes, outermost first.
pub fn message(error: &anyhow::Error) -> String {
    format!("{} {error:#}\n", console::style("error:").for_stderr().red().bold())
}

pub fn exit(error: &anyhow::Error) -> ExitCode {
    match error.downcast_ref() {
        Some(Failure::Reported) => ExitCode::FAILURE,
        Some(Failure::Placed(message)) => {
            report::remark(&format!("{message}\n"));
            ExitCode::FAILURE
        }
        usage => {
            report::remark(&message(error));
            ExitCode::from(if usage.is_some() { 2 } else { 1 })
        }
    }
}
