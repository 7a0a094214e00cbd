//! Printing results. Nothing here panics on a closed pipe, as `println!` would.

use std::fmt;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use serde::Serialize;

use crate::failure::Failure;

/// Writes to standard output.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    stream(|out| out.write_all(bytes.as_ref()))
}

/// The same for what is too long to put together first.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Failure::ClosedPipe.into()),
        result => result.context("cannot write to standard output"),
    }
}

/// Writes to standard error, which is for whatever would get in the way of a result.
pub fn remark(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// A report as `--json` gives it.
pub fn json(report: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(report)? + "\n")
}

/// Rows whose columns line up, each on a line that starts with `indent`.
pub fn table<const N: usize>(indent: &str, rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| pad(cell, width)).collect();
        format!("{indent}{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// Names come from the input, so they may hold control characters and be wider than `format!` can pad.
fn pad(cell: &str, width: usize) -> String {
    let printable = cell.chars().map(|character| if character.is_control() { '?' } else { character });
    printable.chain(std::iter::repeat(' ')).take(width).collect()
}

/// A number with commas between its thousands.
pub fn count(number: usize) -> impl fmt::Display {
    indicatif::HumanCount(number as u64)
}
