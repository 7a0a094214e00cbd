//! The `dxil` command. Each subcommand is a file in `commands`; what they share about files is in `files`.

mod batch;
mod commands;
mod failure;
mod files;
mod report;
mod rewrite;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Reads, optimizes and signs Direct3D 12 shaders (DXIL).
#[derive(Parser)]
#[command(name = "dxil", version)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn arguments() -> Arguments {
    let mut parser = Arguments::command();
    // The list of subcommands shows their summaries, which are set up with their arguments.
    if std::env::args_os().nth(1).is_none_or(|first| parser.find_subcommand(first).is_none()) {
        parser.build();
    }
    Arguments::from_arg_matches_mut(&mut parser.get_matches_mut()).unwrap_or_else(|error| error.exit())
}

fn main() -> ExitCode {
    arguments().command.run().map_or_else(|error| failure::exit(&error), |()| ExitCode::SUCCESS)
}
