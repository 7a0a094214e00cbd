//! `cargo xtask conform dxopt`: DXC's own programs work with our library, and with what our `dxopt` writes.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use dxil::container::{Container, FourCC};
use dxil::{DebugInput, Program};

use crate::command;
use crate::dxc::{self, Dxc, Library, Optimized, Worker};
use crate::pix_jobs::{Choice, Job};
use crate::samples::Selection;
use crate::scores::{Sheet, examine_all, same_bytes, same_lines};

/// Run each PIX job in DXC's dxopt with our library, and in our dxopt; assemble and validate the result with DXC
#[derive(clap::Args)]
pub struct Dxopt {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    choice: Choice,
}

struct Programs {
    theirs: PathBuf,
    ours: PathBuf,
    library: PathBuf,
}

impl Dxopt {
    /// Fails if any check does.
    pub fn run(self) -> Result<()> {
        let jobs = self.choice.jobs()?;
        let (ours, library) = (command::build()?.with_file_name("dxopt"), command::build_library()?);
        let programs = Programs { theirs: dxc::programs()?.join("dxopt"), ours, library };

        examine_all(&self.selection.containers()?, |sheet, bytes| {
            let original = dxil::load(bytes, DebugInput::Embedded)?;
            for job in jobs.iter().filter(|job| job.fits(&original)) {
                programs.examine(sheet, job, &original);
            }
            Ok(())
        })
    }
}

impl Programs {
    fn examine(&self, sheet: &mut Sheet<'_>, job: &Job, original: &Program) {
        let path = sheet.path;
        let run = |dxopt| Optimized::by(dxopt, path, &job.arguments);
        let mut host = Command::new(&self.theirs);
        host.arg("-external").arg(&self.library).args(["-external-fn", "DxcCreateInstance"]);
        let Some(hosted) = sheet.check(&format!("job {} runs", job.name), || run(host)) else { return };
        sheet.check("our dxopt gives the same text and bytes", || {
            let own = run(Command::new(&self.ours)).with_context(|| job.name.clone())?;
            same_lines(hosted.text.lines(), own.text.lines())?;
            same_bytes(&hosted.module, &own.module)
        });
        sheet.check("DXC's assembler finds root signature and subobjects in it", || {
            let container = Worker::with(|dxc| Ok(dxc.assemble(&hosted.module)?)).with_context(|| job.name.clone())?;
            let objects = |program: &Program| {
                let facts = &program.shader().facts;
                (facts.root_signature.is_some(), facts.subobjects.len())
            };
            ensure!(objects(original) == objects(&Program::load(&container)?), "{} loses some", job.name);
            Ok(())
        });
        sheet.check("our assembler makes a container of it that DXC's validator accepts", || {
            self.validate(&hosted.module).with_context(|| job.name.clone())
        });
    }

    /// No validator accepts a root signature with the register space that is reserved for PIX, so that is taken out.
    fn validate(&self, module: &[u8]) -> Result<()> {
        let bytes = Library::open(&self.library)?.assemble(module)?;
        let mut container = Container::parse(&bytes)?;
        if container.part(FourCC::RTS0).is_some() && dxil::unsigned_reason(Program::load(&bytes)?.shader()).is_some() {
            container.remove(FourCC::RTS0);
        }
        Worker::with(|dxc| Ok(dxc.validate(&container.to_bytes()?).map(drop)?))
    }
}
