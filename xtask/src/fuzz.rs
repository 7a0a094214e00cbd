//! Checking the optimizer on generated shaders.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use dxil_generate::{Case, Coverage, Plan};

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
}

fn seeds(text: &str) -> Result<Range<u64>> {
    let (start, end) = text.split_once("..").context("write the seeds as A..B")?;
    Some(start.parse()?..end.parse()?).filter(|seeds| !seeds.is_empty()).context("A has to be less than B")
}

impl Fuzz {
    /// Prints the first failure, or else what was covered.
    pub fn run(self) -> Result<()> {
        let plans: &[Plan] = if self.pipelines { &[Plan::Pipeline] } else { &Plan::ALL };
        let mut coverage = Coverage::default();
        for seed in self.seeds.clone() {
            if let Err(failure) = Case::new(seed, plans[(seed % plans.len() as u64) as usize]).check(&mut coverage) {
                println!("{failure}");
                bail!("seed {seed} fails");
            }
        }
        for (pass, changes) in &coverage.changes {
            println!("{changes:>10} changes by {pass}");
        }
        let (count, [before, after]) = (self.seeds.end - self.seeds.start, coverage.instructions);
        let seconds = cpu_time::of_thread().as_secs_f64();
        println!("No difference in {count} shaders ({before} instructions became {after}), in {seconds:.1} s of CPU");
        Ok(())
    }
}
