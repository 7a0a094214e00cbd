//! `cargo xtask scale`: how time and memory grow with the input, for whole runs of the command and for each pass.

mod batch;
mod memory;
mod passes;
mod shapes;

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use dxil::analysis::Pass;

use self::shapes::{SHAPES, Shape};
use crate::cpu_time::Usage;
use crate::{command, samples};

/// How much more ten times the input may take.
const MOST_GROWTH: f64 = 13.0;

/// What is done to each shape, after DXC's front end. Each job may take what an earlier one wrote.
const JOBS: [(&str, &str); 7] = [
    ("lower -O0", "opt high-level.bc -O0 --wave-size any -o stepped.dxil"),
    ("lower -O3", "opt high-level.bc -O3 --wave-size any -o optimized.dxil"),
    ("optimize", "opt stepped.dxil -O3 -o optimized.dxil"),
    ("validate", "validate stepped.dxil"),
    ("disassemble", "dis stepped.dxil -o listing.ll"),
    ("bounds", "instrument --quiet bounds stepped.dxil -o checked.dxil"),
    ("trace", "instrument --quiet trace stepped.dxil -o traced.dxil"),
];

/// Time the command and each pass on shaders of ten times the size; a large batch; and peak memory beside DXC's
#[derive(clap::Args)]
pub struct Scale {
    /// A folder of shaders that make-corpus wrote, for the batch and for memory
    #[arg(default_value = samples::COMPILED_FOLDER)]
    folder: PathBuf,
    /// Only this measurement
    #[arg(long)]
    only: Option<Measurement>,
    /// Only the shapes whose name contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    shape: String,
    /// Time only this pass; may be repeated
    #[arg(long = "pass", value_name = "NAME", value_parser = dxil::registry::find)]
    passes: Vec<&'static Pass>,
    /// How often to run each; the best counts
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Measurement {
    /// The growth of whole runs of the command
    Commands,
    /// The growth of each pass alone, in this process
    Passes,
    /// 10,000 shaders, on one thread and on two
    Batch,
    /// The peak on the largest shaders, beside DXC's
    Memory,
}

impl Scale {
    /// Fails if a run of the command grows too fast. Passes are only listed, since some reports have a line for each pair.
    pub fn run(self) -> Result<()> {
        let (is_wanted, mut cliffs) = (|measurement| self.only.is_none_or(|only| only == measurement), 0);
        let shapes = || SHAPES.iter().filter(|shape| shape.name.contains(&self.shape));
        ensure!(shapes().next().is_some(), "no shape is selected");
        if is_wanted(Measurement::Commands) {
            let dxil = command::build()?;
            cliffs += shapes().map(|shape| self.cliffs_of_commands(&dxil, shape)).sum::<Result<usize>>()?;
        }
        if is_wanted(Measurement::Passes) {
            shapes().try_for_each(|shape| passes::list_cliffs(shape, &self.passes, self.rounds))?;
        }
        if is_wanted(Measurement::Batch) {
            batch::compare_threads(&command::build()?, &self.folder)?;
        }
        if is_wanted(Measurement::Memory) {
            memory::compare_peaks(&command::build()?, &self.folder)?;
        }
        ensure!(cliffs == 0, "{cliffs} runs grow more than {MOST_GROWTH} times");
        Ok(())
    }

    /// Prints how each job grows on a shape, and counts those that grow too fast.
    fn cliffs_of_commands(&self, dxil: &Path, shape: &Shape) -> Result<usize> {
        let ([small, large], mut cliffs) = ([1, 10].map(|times| self.measure(dxil, shape, shape.size * times)), 0);
        for ((job, _), (small, large)) in JOBS.iter().zip(small?.into_iter().zip(large?)) {
            let (time, memory) = (large.time.div_duration_f64(small.time), large.peak as f64 / small.peak as f64);
            let is_cliff = time.max(memory) > MOST_GROWTH;
            cliffs += usize::from(is_cliff);
            let mark = if is_cliff { "  CLIFF" } else { "" };
            println!("{:20} {job:12} {small} -> {large}   {time:5.1}x time {memory:5.1}x memory{mark}", shape.name);
        }
        Ok(cliffs)
    }

    fn measure(&self, dxil: &Path, shape: &Shape, size: usize) -> Result<Vec<Usage>> {
        let folder = tempfile::tempdir()?;
        shape.compile(size, folder.path())?;
        let run = |arguments: &str| Usage::of(Command::new(dxil).args(arguments.split(' ')).current_dir(&folder));
        let best =
            |arguments| (1..self.rounds.get()).try_fold(run(arguments)?, |best, _| Ok(best.min(run(arguments)?)));
        JOBS.iter().map(|(_, arguments)| best(arguments)).collect()
    }
}
