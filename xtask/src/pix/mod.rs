//! `cargo xtask conform pix`: our PIX passes print what DXC's do, and our decoders read what DXC's passes write.

mod decoders;
mod reports;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use dxil::container::DebugInput;
use dxil::shader::Shader;
use dxil::{Log, Pipeline};

use crate::dxc::{self, Optimized};
use crate::samples;
use crate::scores::examine_all;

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
    let (file, dxopt) = (tempfile::NamedTempFile::new()?, Command::new(dxc::programs()?.join("dxopt")));
    fs::write(&file, input)?;
    let Optimized { text, module } = Optimized::by(dxopt, file.path(), &format!("{passes} -hlsl-dxilemit"))?;
    Ok(Output { shader: samples::shader(&module)?, report: text })
}
