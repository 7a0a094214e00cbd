//! `cargo xtask conform pix`: our PIX passes print what DXC's do, and our decoders read what DXC's passes write.

mod decoders;
mod reports;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use dxil::container::DebugInput;
use dxil::shader::Shader;
use dxil::{Log, Pipeline};

use crate::scores::examine_all;
use crate::{dxc, samples};

const ANNOTATE: &str = "-dxil-annotate-with-virtual-regs";

/// Compare the printed reports of the PIX passes with DXC's, and decode what shaders with DXC's passes write
#[derive(clap::Args)]
pub struct Pix {
    /// DXC's own tests of these passes: its folder tools/clang/test/HLSLFileCheck/pix
    folder: PathBuf,
}

impl Pix {
    /// Fails if any check does.
    pub fn run(self) -> Result<()> {
        let tests = samples::find(&self.folder, &[".hlsl"])?;
        ensure!(!tests.is_empty(), "{} has no tests", self.folder.display());
        let reports = examine_all(&tests, reports::examine);
        let decoders = examine_all(&decoders::fixtures(), decoders::examine);
        reports.and(decoders)
    }
}

/// What a list of passes made.
struct Output {
    shader: Shader,
    report: String,
}

/// Runs `dxopt`'s arguments, given between spaces, here.
fn ours(input: &[u8], passes: &str) -> Result<Output> {
    let (mut program, mut log) = (dxil::load(input, DebugInput::Embedded)?, Log::default());
    passes.parse::<Pipeline>()?.run(&mut program, &mut log)?;
    Ok(Output { shader: program.into_shader(), report: log.text })
}

/// Runs them in `dxopt`. Some of its passes leave it to another to declare their buffer.
fn theirs(input: &[u8], passes: &str) -> Result<Output> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("input"), input)?;
    let mut dxopt = Command::new(dxc::programs()?.join("dxopt"));
    dxopt.current_dir(&folder).args(["-o=output", "input"]).args(passes.split_whitespace()).arg("-hlsl-dxilemit");
    let output = dxopt.output().context("cannot run dxopt")?;
    ensure!(output.status.success(), "dxopt fails ({})", output.status);
    // On Linux it prints a space first, and a word in place of no text.
    let text = String::from_utf8(output.stdout)?;
    let report = text.strip_prefix(' ').unwrap_or(&text);
    let shader = dxil::load(&fs::read(folder.path().join("output"))?, DebugInput::Embedded)?.into_shader();
    Ok(Output { shader, report: if report == "(null)" { String::new() } else { report.to_owned() } })
}
