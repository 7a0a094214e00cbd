//! The `dxil` command. Each subcommand is a file in `commands`; what they share about files is in `files`.

mod batch;
mod commands;
mod failure;
mod files;
mod report;
mod rewrite;

use std::process::ExitCode;

use clap::Parser;

/// Reads, optimizes and signs Direct3D 12 shaders (DXIL).
#[derive(Parser)]
#[command(name = "dxil", version)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    Arguments::parse().command.run().map_or_else(|error| failure::exit(&error), |()| ExitCode::SUCCESS)
}
