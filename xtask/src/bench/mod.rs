//! `cargo xtask bench`: each job beside DXC, as ratios of processor time.
//!
//! Both sides take turns on each file, from bytes in memory to bytes in memory, on one thread. A file counts with
//! its best round, and only if both sides succeed on it.

mod jobs;
mod process;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use self::jobs::{JOBS, Job};
use crate::dxc::Library;
use crate::{cpu_time, samples};

/// Time each job beside DXC's library, and one small shader as a whole process
#[derive(clap::Args)]
pub struct Bench {
    /// A folder of shaders that make-corpus wrote
    #[arg(default_value = samples::DEFAULT_FOLDER)]
    folder: PathBuf,
    /// Only the jobs whose name contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// How often to time each file
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

/// One line of the table.
#[derive(Default)]
struct Timing {
    files: usize,
    /// The files on which either side fails.
    left_out: usize,
    ours: Duration,
    theirs: Duration,
}

impl Bench {
    /// Prints the table.
    pub fn run(self) -> Result<()> {
        let mut dxc = Library::load()?;
        println!("{:44} {:>6} {:>8} {:>10} {:>10} {:>8}", "job", "files", "left out", "ours, ms", "DXC, ms", "ratio");
        for job in JOBS.iter().filter(|job| job.name.contains(&self.only)) {
            time_job(job, &self.folder, self.rounds, &mut dxc)?.print(job.name);
        }
        if process::NAME.contains(&self.only) {
            process::time(self.rounds)?.print(process::NAME);
        }
        Ok(())
    }
}

impl Timing {
    fn print(&self, name: &str) {
        let [ours, theirs] = [self.ours, self.theirs].map(|time| time.as_secs_f64() * 1000.0);
        println!("{name:44} {:6} {:8} {ours:10.2} {theirs:10.2} {:7.1}x", self.files, self.left_out, theirs / ours);
    }
}

fn time_job(job: &Job, folder: &Path, rounds: u32, dxc: &mut Library) -> Result<Timing> {
    let inputs =
        samples::find(folder, &[job.form])?.iter().map(|path| samples::read(path)).collect::<Result<Vec<_>>>()?;
    let mut best = vec![Some([Duration::MAX; 2]); inputs.len()];
    for _ in 0..rounds {
        for (input, best) in inputs.iter().zip(&mut best) {
            *best = best.and_then(|[ours, theirs]| {
                let ours = ours.min(timed(cpu_time::of_thread, || (job.ours)(input)).ok()?);
                Some([ours, theirs.min(timed(cpu_time::of_thread, || (job.theirs)(dxc, input)).ok()?)])
            });
        }
    }
    let [ours, theirs] = [0, 1].map(|side| best.iter().flatten().map(|times| times[side]).sum());
    let files = best.iter().flatten().count();
    Ok(Timing { files, left_out: inputs.len() - files, ours, theirs })
}

/// How far `clock` moves during `work`.
fn timed(clock: fn() -> Duration, work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let start = clock();
    work()?;
    Ok(clock() - start)
}
