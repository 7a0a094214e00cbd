//! How the command ends when something is wrong: status 1 for a bad input or failed check, 2 for a bad command line.

use std::io::{self, Write};
use std::process::ExitCode;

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
    /// Nobody reads standard output any more, as after `| head`.
    #[error("the pipe is closed")]
    ClosedPipe,
}

pub fn usage(message: impl Into<String>) -> anyhow::Error {
    Failure::Usage(message.into()).into()
}

/// Prints an error with its causes, outermost first.
pub fn print(error: &anyhow::Error) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "{} {error:#}", console::style("error:").for_stderr().red().bold());
}

pub fn exit(error: &anyhow::Error) -> ExitCode {
    match error.downcast_ref() {
        Some(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Some(Failure::Reported) => ExitCode::FAILURE,
        Some(Failure::Placed(message)) => {
            crate::report::remark(&format!("{message}\n"));
            ExitCode::FAILURE
        }
        usage => {
            print(error);
            ExitCode::from(if usage.is_some() { 2 } else { 1 })
        }
    }
}
