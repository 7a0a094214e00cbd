//! `cargo xtask conform spirv`: instrumented shaders translate through dxil-spirv, as under Proton, wherever their
//! originals do. It needs the feature `spirv`.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use dxil::container::DebugInput;
use dxil::instrumentation::instrument;
use dxil::{Log, Program, SaveOptions};
use dxil_spirv::{Converter, ParsedBlob};

use crate::pix_jobs::Choice;
use crate::samples::Selection;
use crate::scores::examine_all;

/// The argument with which this program has to call [`translate_input`].
pub const WORKER_COMMAND: &str = "spirv-worker";

/// Translate the result of every PIX job and every kind of instrumentation to SPIR-V, through dxil-spirv
#[derive(clap::Args)]
pub struct Spirv {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    choice: Choice,
}

impl Spirv {
    /// Fails if any check does.
    pub fn run(self) -> Result<()> {
        let (jobs, mut paths) = (self.choice.jobs()?, self.selection.paths()?);
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "dxil"));
        examine_all(&paths, |sheet, bytes| {
            if translate(bytes).is_err() {
                sheet.skip("the original translates");
                return Ok(());
            }
            let original = dxil::load(bytes, DebugInput::Embedded)?;
            for job in jobs.iter().filter(|job| job.fits(&original)) {
                sheet.check(&format!("job {} translates", job.name), || {
                    let mut program = original.clone();
                    job.pipeline.run(&mut program, &mut Log::default())?;
                    translate_program(program)
                });
            }
            for kind in self.choice.kinds(original.shader()) {
                sheet.check(&format!("kind {kind} translates"), || {
                    let mut program = original.clone();
                    instrument(program.shader_mut(), &kind.into())?;
                    translate_program(program)
                });
            }
            Ok(())
        })
    }
}

fn translate_program(program: Program) -> Result<()> {
    translate(&dxil::save_unsigned(program, &SaveOptions::default())?.container)
}

/// In another process, since dxil-spirv may crash on what it does not expect.
fn translate(container: &[u8]) -> Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut worker = command.arg(WORKER_COMMAND).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    worker.stdin.take().context("the worker has no input")?.write_all(container)?;
    let output = worker.wait_with_output()?;
    ensure!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    Ok(())
}

/// Translates each entry point of the container on standard input.
pub fn translate_input() -> Result<()> {
    let mut container = Vec::new();
    std::io::stdin().read_to_end(&mut container)?;
    let blob = ParsedBlob::parse(&container)?;
    let count = blob.num_entry_points()?;
    ensure!(count != 0, "it has no entry point");
    for entry in 0..count {
        let mut converter = Converter::new(&blob)?;
        converter.set_entry_point(&blob.entry_point_name(entry)?)?;
        converter.run()?;
        ensure!(!converter.compiled_spirv()?.is_empty(), "no SPIR-V came out");
    }
    Ok(())
}
