//! Response files: `@FILE` stands for the arguments in it, for command lines that the system would find too long.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Claims, Input, decode_text};
use crate::failure::usage;

/// An argument stays as it is after `--`, inside a response file, or if a file has that very name.
pub fn expand_response_files(arguments: impl Iterator<Item = OsString>, claims: &mut Claims) -> Result<Vec<OsString>> {
    let (mut expanded, mut is_literal) = (Vec::new(), false);
    for argument in arguments {
        is_literal |= argument == "--";
        match argument.to_str().and_then(|text| text.strip_prefix('@')) {
            Some(path) if !is_literal && !Path::new(&argument).exists() => {
                let words = read(&claims.input(Path::new(path)))
                    .map_err(|error| usage(format!("response file {path}: {error:#}")))?;
                expanded.extend(words.into_iter().map(OsString::from));
            }
            _ => expanded.push(argument),
        }
    }
    Ok(expanded)
}

fn read(file: &Input) -> Result<Vec<String>> {
    split(&decode_text(&file.read()?)?).context("a quotation has no end")
}

/// Build tools quote as the system's own command lines do.
#[cfg(not(windows))]
fn split(text: &str) -> Option<Vec<String>> {
    shlex::split(text)
}

#[cfg(windows)]
fn split(text: &str) -> Option<Vec<String>> {
    Some(text.lines().flat_map(winsplit::split).collect())
}
