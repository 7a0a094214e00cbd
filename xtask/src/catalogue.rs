//! `cargo xtask catalogue`: each catalogue pass alone, and random sequences of them, on real shaders.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result};
use dxil::analysis::{Group, Pass};
use dxil::container::DebugInput;
use dxil::{Log, Pipeline};
use dxil_generate::{Case, provide};

use crate::dxc::{Dxc, Worker};
use crate::equiv;
use crate::samples::Selection;
use crate::scores::{Sheet, examine_all};

/// Check that catalogue passes leave shaders valid and equivalent. A shader that they do not change counts as skipped
#[derive(clap::Args)]
pub struct Catalogue {
    #[command(flatten)]
    selection: Selection,
    /// Take this pass; may be repeated [default: each catalogue pass that promises to keep results]
    #[arg(long = "pass", value_name = "NAME", value_parser = dxil::registry::find)]
    passes: Vec<&'static Pass>,
    /// Random sequences for each shader, of which half follow -O2
    #[arg(long, default_value_t = 4)]
    sequences: u32,
    /// Decides the sequences
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Sets of inputs on which each output is compared with its input
    #[arg(long, default_value_t = 2)]
    trials: u32,
    /// Put each output through DXC's validator too, if its input passes
    #[arg(long)]
    dxc: bool,
}

impl Catalogue {
    /// Fails if any output is ill formed, invalid or different.
    pub fn run(mut self) -> Result<()> {
        if self.passes.is_empty() {
            self.passes.extend(Case::passes().filter(|pass| pass.group == Group::Catalogue));
        }
        examine_all(&self.selection.paths()?, |sheet, bytes| {
            if dxil::assemble(bytes).is_err() {
                sheet.skip("an input that is not valid");
                return Ok(());
            }
            self.passes.iter().for_each(|pass| self.examine(sheet, pass.name, bytes, pass.name));
            let mut hasher = DefaultHasher::new();
            (self.seed, bytes).hash(&mut hasher);
            let mut random = fastrand::Rng::with_seed(hasher.finish());
            for opening in ["", "-O2"].into_iter().cycle().take(self.sequences as usize) {
                let names = (0..random.usize(2..12)).filter_map(|_| random.choice(&self.passes)).map(|pass| pass.name);
                let list: Vec<_> = std::iter::once(opening).chain(names).collect();
                self.examine(sheet, "a sequence", bytes, &list.join(" "));
            }
            Ok(())
        })
    }

    fn examine(&self, sheet: &mut Sheet<'_>, check: &str, input: &[u8], passes: &str) {
        let judge = || {
            let (mut program, mut log) = (dxil::load(input, DebugInput::Embedded)?, Log::default());
            for step in passes.parse::<Pipeline>()?.steps {
                let step = if step.pass.name == "sample-profile" {
                    provide(&step, &mut program.shader().clone())
                } else {
                    step
                };
                Pipeline { steps: vec![step], verify_each: true, ..Pipeline::default() }.run(&mut program, &mut log)?;
            }
            if !log.steps.iter().any(|step| step.changed) {
                return Ok(false);
            }
            let output = dxil::save(program, &Default::default())?.container;
            if self.dxc {
                Worker::with(
                    |dxc| if dxc.validate(input).is_ok() { Ok(dxc.validate(&output).map(drop)?) } else { Ok(()) },
                )?;
            }
            equiv::does_the_same(input, &output, self.trials).transpose().map(|verdict| verdict.is_some())
        };
        sheet.check_if_possible(check, || judge().with_context(|| passes.to_owned()));
    }
}
