//! A `dxopt` program: DXC's, or ours.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::samples;

/// What a `dxopt` printed and wrote.
pub struct Optimized {
    /// The reports of its passes.
    pub text: String,
    /// The bitcode.
    pub module: Vec<u8>,
}

impl Optimized {
    /// Runs `dxopt` on a file, with passes that are given between spaces.
    pub fn by(mut dxopt: Command, input: &Path, passes: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let module = folder.path().join("module.bc");
        dxopt.arg(format!("-o={}", module.display())).arg(input).args(passes.split_whitespace());
        let output = dxopt.output().context("cannot run dxopt")?;
        let text = String::from_utf8(output.stdout)?;
        ensure!(output.status.success(), "{}: {text}{}", output.status, String::from_utf8_lossy(&output.stderr));
        // On Linux, DXC's program prints a space first, and a word in place of no text.
        let text = Some(text.strip_prefix(' ').unwrap_or(&text)).filter(|&text| text != "(null)").unwrap_or_default();
        Ok(Self { text: text.to_owned(), module: samples::read(&module)? })
    }
}
