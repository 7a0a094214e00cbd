//! Printing results.
//!
//! A closed pipe, as after `| head`, is no failure: the command still writes its files and ends with its verdict.

use std::fmt;
use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::{Context, Result};
use serde::Serialize;

/// Writes to standard output.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    stream(|out| out.write_all(bytes.as_ref()))
}

/// The same for what is too long to put together first.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Writes to standard error, which is for whatever would get in the way of a result.
pub fn remark(text: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// The same for lines such as `note: ...`.
pub fn remark_each(label: &str, lines: impl IntoIterator<Item = impl fmt::Display>) {
    remark(&lines.into_iter().map(|line| format!("{label}: {line}\n")).collect::<String>());
}

/// A report as `--json` gives it.
pub fn json(report: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(report)? + "\n")
}

/// The text that [`json`] gives of a list, one record at a time.
#[derive(Default)]
pub struct JsonList {
    has_started: bool,
}

impl JsonList {
    pub fn next(&mut self, record: &impl Serialize) -> Result<String> {
        let lead = if std::mem::replace(&mut self.has_started, true) { ',' } else { '[' };
        Ok(format!("{lead}\n{}", serde_json::to_string_pretty(record)?).replace('\n', "\n  "))
    }

    pub fn end(self) -> &'static str {
        if self.has_started { "\n]\n" } else { "[]\n" }
    }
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
