//! The programs `dxil` and `dxopt`. The library for your own tools is the crate `dxil`.
//!
//! Each subcommand is a file in `commands`; what they share about files is in `files`.

mod batch;
mod commands;
mod failure;
mod files;
mod options;
mod report;
mod rewrite;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

const EXAMPLES: &str = "\
Examples:
  dxil opt shader.dxil -o optimized.dxil
  dxil validate shaders/
  dxil opt @shaders.txt --out-dir optimized/

@FILE stands for the arguments in FILE. `dxil COMMAND --help` has examples of each command.";

/// Reads, lowers, optimizes, instruments, validates, signs, runs and debugs Direct3D 12 shaders (DXIL).
#[derive(Parser)]
#[command(name = "dxil", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs `dxil` on this process's arguments.
pub fn dxil() -> ExitCode {
    start(|words| {
        let mut parser = Arguments::command();
        // The list of subcommands shows their summaries, which are set up with their arguments.
        if words.get(1).is_none_or(|first| parser.find_subcommand(first).is_none()) {
            parser.build();
        }
        let arguments = Arguments::from_arg_matches_mut(&mut parser.get_matches_from(words));
        arguments.unwrap_or_else(|error| error.exit()).command.run()
    })
}

/// Runs `dxopt` on this process's arguments.
pub fn dxopt() -> ExitCode {
    start(|words| commands::Dxopt { words: words.into_iter().skip(1).collect() }.run())
}

fn start(program: impl FnOnce(Vec<OsString>) -> Result<()>) -> ExitCode {
    let outcome = files::expand_response_files(std::env::args_os()).and_then(program);
    outcome.map_or_else(|error| failure::exit(&error), |()| ExitCode::SUCCESS)
}
