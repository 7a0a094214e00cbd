//! The programs `dxil` and `dxopt`. The library for your own tools is the crate `dxil`.
//!
//! Each subcommand is a file in `commands`. What they share about files is in `files`, about many inputs in `batch`,
//! and about changing a shader in `rewrite`.

mod batch;
mod commands;
mod failure;
mod files;
mod findings;
mod options;
mod pipeline_file;
mod report;
mod rewrite;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::files::Claims;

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
    start(|words, claims| {
        let mut parser = Arguments::command();
        // The list of subcommands shows their summaries, which are set up with their arguments.
        if words.get(1).is_none_or(|first| parser.find_subcommand(first).is_none()) {
            parser.build();
        }
        let arguments = Arguments::from_arg_matches_mut(&mut parser.get_matches_from(words));
        arguments.unwrap_or_else(|error| error.exit()).command.run(claims)
    })
}

/// Runs `dxopt` on this process's arguments.
pub fn dxopt() -> ExitCode {
    start(|words, claims| commands::Dxopt { words: words.into_iter().skip(1).collect() }.run(claims))
}

fn start(program: impl FnOnce(Vec<OsString>, Claims) -> Result<()>) -> ExitCode {
    let mut claims = Claims::default();
    let outcome =
        files::expand_response_files(std::env::args_os(), &mut claims).and_then(|words| program(words, claims));
    outcome.map_or_else(|error| failure::exit(&error), |()| ExitCode::SUCCESS)
}
