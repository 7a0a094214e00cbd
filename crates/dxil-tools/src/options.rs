//! Options that several commands have.

use dxil::analysis::Settings;

/// How much freedom the optimizer has.
#[derive(clap::Args)]
pub struct Freedom {
    /// Make no rewrite that changes a floating-point result
    #[arg(long)]
    strict_float: bool,
}

impl Freedom {
    pub fn settings(&self) -> Settings {
        Settings { strict_float: self.strict_float }
    }
}

/// How a command reports.
#[derive(clap::Args)]
pub struct Reporting {
    /// Report as JSON
    #[arg(long)]
    pub json: bool,
    /// Print only what is wrong
    #[arg(short, long, conflicts_with = "json")]
    pub quiet: bool,
}

/// Lets a build script give `--quiet` to every command that writes shaders.
#[derive(clap::Args)]
pub struct AlwaysQuiet {
    /// Print only what is wrong, as this command does in any case
    #[arg(short, long)]
    quiet: bool,
}
