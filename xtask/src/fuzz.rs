//! Checking the optimizer on generated shaders.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use dxil::analysis::Pass;
use dxil_generate::{Case, Coverage, Plan, Tally};

use crate::cpu_time;

/// Run passes on generated shaders, and stop at the first that is ill formed, invalid or computes something else
#[derive(clap::Args)]
pub struct Fuzz {
    /// The seeds, one shader each
    #[arg(long, value_name = "A..B", value_parser = seeds, default_value = "0..100000")]
    seeds: Range<u64>,
    /// Run only -O1 to -O3; otherwise a third of the seeds get one pass, and a third a random sequence
    #[arg(long)]
    pipelines: bool,
    /// Try this pass on every seed, after a few that tidy the shader; may be repeated
    #[arg(long = "pass", value_name = "NAME", value_parser = pass, conflicts_with = "pipelines")]
    passes: Vec<&'static Pass>,
}

fn pass(name: &str) -> Result<&'static Pass> {
    Case::passes().find(|pass| pass.name == name).context("no pass of this name promises to keep results")
}

fn seeds(text: &str) -> Result<Range<u64>> {
    let (start, end) = text.split_once("..").context("write the seeds as A..B")?;
    Some(start.parse()?..end.parse()?).filter(|seeds| !seeds.is_empty()).context("A has to be less than B")
}

impl Fuzz {
    /// Prints the first failure, or else what was covered. Fails too if a pass that ran was never seen to fire.
    pub fn run(self) -> Result<()> {
        let plans: &[Plan] = if self.pipelines { &[Plan::Pipeline] } else { &Plan::ALL };
        let (mut coverage, mut count) = (Coverage::default(), 0);
        for seed in self.seeds.clone() {
            let planned = self.passes.is_empty().then(|| Case::new(seed, plans[(seed % plans.len() as u64) as usize]));
            for case in self.passes.iter().map(|pass| Case::ending_with(seed, pass)).chain(planned) {
                count += 1;
                if let Err(failure) = case.check(&mut coverage) {
                    println!("{failure}");
                    bail!("seed {seed} fails");
                }
            }
        }
        println!("{:>10} {:>10}", "runs", "changes");
        for (pass, Tally { runs, changes }) in &coverage.passes {
            println!("{runs:>10} {changes:>10}  {pass}");
        }
        let ([before, after], seconds) = (coverage.instructions, cpu_time::of_thread().as_secs_f64());
        println!("No difference in {count} shaders ({before} instructions became {after}), in {seconds:.1} s of CPU");
        let idle: Vec<_> =
            coverage.passes.iter().filter(|(_, tally)| tally.changes == 0).map(|(name, _)| name).collect();
        ensure!(idle.is_empty(), "{idle:?} never changed a shader");
        Ok(())
    }
}
