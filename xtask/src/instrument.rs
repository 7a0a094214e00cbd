//! `cargo xtask instrument`: instrumented shaders are valid, and still compute what they did.

use anyhow::{Context, Result, bail, ensure};
use dxil::container::{Container, DebugInput, FourCC};
use dxil::exec::equiv::{Options, equiv};
use dxil::instrumentation::tool::Placement;
use dxil::instrumentation::{Kind, Plan};
use dxil::shader::{Shader, Stage};
use dxil::{Log, Program, SaveOptions};

use crate::dxc::{Dxc, Worker};
use crate::pix_jobs::{Choice, Job};
use crate::samples::Selection;
use crate::scores::{Sheet, examine_all, same_bytes};

/// Where the kinds' buffers go, so that `equiv` can leave them out.
const SPACE: u32 = 4321;

/// Put every PIX job and every kind of instrumentation through both validators, and compare results by `equiv`
#[derive(clap::Args)]
pub struct Instrument {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    choice: Choice,
    /// The sets of inputs that `equiv` starts with; 0 leaves it out
    #[arg(long, value_name = "N", default_value_t = 2)]
    trials: u32,
}

impl Instrument {
    /// Fails if any check does.
    pub fn run(self) -> Result<()> {
        let jobs = self.choice.jobs()?;

        examine_all(&self.selection.containers()?, |sheet, bytes| {
            Worker::with(|dxc| {
                match dxc.validate(bytes) {
                    Ok(_) => self.examine(sheet, &dxil::load(bytes, DebugInput::Embedded)?, &jobs, dxc),
                    Err(_) => sheet.skip("the input is valid"),
                }
                Ok(())
            })
        })
    }

    fn examine(&self, sheet: &mut Sheet<'_>, original: &Program, jobs: &[Job], dxc: &mut Worker) {
        let shader = original.shader();
        for job in jobs.iter().filter(|job| job.fits(original)) {
            sheet.check(&format!("job {} is valid", job.name), || {
                let mut program = original.clone();
                job.pipeline.run(&mut program, &mut Log::default())?;
                validate(program, dxc)
            });
        }
        for kind in self.choice.kinds(shader) {
            let mut program = original.clone();
            let plan = Plan { placement: Placement { space: Some(SPACE), register: 0 }, ..kind.into() };
            let is_valid = sheet.check(&format!("kind {kind} is valid"), || {
                dxil::instrumentation::instrument(program.shader_mut(), &plan)?;
                validate(program.clone(), dxc)
            });
            // An amplification shader is meant to send a longer payload.
            let only_observes = (kind, shader.facts.stage) != (Kind::MeshOutput, Stage::Amplification);
            if is_valid.is_some() && only_observes && self.trials > 0 {
                sheet.check(&format!("kind {kind} changes no result"), || self.compare(shader, program.shader()));
            }
        }
    }

    fn compare(&self, original: &Shader, instrumented: &Shader) -> Result<()> {
        let options = Options { trials: self.trials, exact: true, ignored_space: Some(SPACE), ..Options::default() };
        match equiv(original, instrumented, &options)?.difference {
            Some(difference) => bail!("{difference}"),
            None => Ok(()),
        }
    }
}

/// Saving runs our validator. Of a container that has to stay unsigned, DXC judges all but the root signature.
fn validate(program: Program, dxc: &mut Worker) -> Result<()> {
    let stays_unsigned = dxil::unsigned_reason(program.shader()).is_some();
    let bytes = dxil::save(program, &SaveOptions::default())?.container;
    if !stays_unsigned {
        return same_bytes(&dxc.validate(&bytes)?, &bytes).context("the hash");
    }
    ensure!(dxc.validate(&bytes).is_err(), "it is unsigned, although DXC signs it");
    let mut container = Container::parse(&bytes)?;
    container.remove(FourCC::RTS0);
    Ok(dxc.validate(&container.to_bytes()?).map(drop)?)
}
