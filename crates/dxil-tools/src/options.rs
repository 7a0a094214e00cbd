//! Options that several commands have.

use std::num::NonZeroUsize;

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

/// What `-j` says, or else one for each core.
pub fn thread_count(option: Option<NonZeroUsize>) -> usize {
    option.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// Reads the `--wave-size` of a command that executes shaders.
pub fn lanes(text: &str) -> Result<u32, &'static str> {
    let size = text.parse().ok().filter(|size: &u32| size.is_power_of_two() && (4..=128).contains(size));
    size.ok_or("a wave has 4, 8, 16, 32, 64 or 128 lanes")
}
