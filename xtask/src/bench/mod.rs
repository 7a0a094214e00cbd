//! `cargo xtask bench`: each job beside DXC, as ratios of processor time.
//!
//! DXC, the crate and our COM library take turns on each file, from bytes in memory to bytes in memory, on one thread.
//! A file counts with its best round, and only if both DXC and the crate succeed on it. The command then does all
//! those files in one process, which also starts, reads and writes.

mod jobs;
mod lowering;
mod process;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use self::jobs::{ComJob, JOBS, Job};
use crate::dxc::Library;
use crate::{command, cpu_time, samples};

/// Time each job through the crate, COM and the command, beside DXC's library; and one small shader as a whole process
#[derive(clap::Args)]
pub struct Bench {
    /// A folder of shaders that make-corpus wrote
    #[arg(default_value = "../shared/corpus/compiled")]
    folder: PathBuf,
    /// Only the jobs whose name contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// How often to time each file
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

/// One line of the table. Each of our interfaces has a time if it can do the job.
#[derive(Default)]
struct Timing {
    files: usize,
    /// The files on which DXC or the crate fails.
    left_out: usize,
    theirs: Duration,
    by_crate: Option<Duration>,
    by_com: Option<Duration>,
    by_command: Option<Duration>,
}

/// Who does the jobs, besides the crate.
struct Contestants {
    dxc: Library,
    library: Library,
    command: PathBuf,
}

impl Bench {
    /// Prints the table.
    pub fn run(self) -> Result<()> {
        let (dxc, library) = (Library::load()?, Library::open(&command::build_library()?)?);
        let mut contestants = Contestants { dxc, library, command: command::build()? };
        let interfaces = ["crate, ms", "COM, ms", "command, ms"].map(|name| format!(" {name:>11} {:>6}", "ratio"));
        println!("{:44} {:>5} {:>8} {:>9}{}", "job", "files", "left out", "DXC, ms", interfaces.concat());
        for job in lowering::JOBS.iter().filter(|job| job.name.contains(&self.only)) {
            job.time(&mut contestants, &self.folder, self.rounds).context(job.name)?.print(job.name);
        }
        for job in JOBS.iter().filter(|job| job.name.contains(&self.only)) {
            contestants.time(job, &self.folder, self.rounds).context(job.name)?.print(job.name);
        }
        for job in process::JOBS.iter().filter(|job| job.name.contains(&self.only)) {
            job.time(&contestants.command, self.rounds)?.print(job.name);
        }
        Ok(())
    }
}

impl Timing {
    fn print(&self, name: &str) {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        let ours = [self.by_crate, self.by_com, self.by_command].map(|time| match time {
            Some(time) => format!(" {:11.2} {:5.1}x", milliseconds(time), self.theirs.div_duration_f64(time)),
            None => format!(" {:>11} {:>6}", "-", "-"),
        });
        println!("{name:44} {:5} {:8} {:9.2}{}", self.files, self.left_out, milliseconds(self.theirs), ours.concat());
    }
}

/// A file, and the best times on it so far.
struct Sample {
    path: PathBuf,
    bytes: Vec<u8>,
    theirs: Duration,
    by_crate: Duration,
    by_com: Duration,
}

impl Contestants {
    fn time(&mut self, job: &Job, folder: &Path, rounds: u32) -> Result<Timing> {
        let sample = |path: PathBuf| {
            let [theirs, by_crate, by_com] = [Duration::MAX; 3];
            Ok(Sample { bytes: samples::read(&path)?, path, theirs, by_crate, by_com })
        };
        let mut samples = samples::find(folder, &[job.form])?.into_iter().map(sample).collect::<Result<Vec<_>>>()?;
        let (found, mut by_command) = (samples.len(), Duration::MAX);
        let com = match job.com {
            ComJob::AsDxc => Some(job.theirs),
            ComJob::Own(work) => Some(work),
            ComJob::None => None,
        };
        for _ in 0..rounds {
            let mut kept = Vec::new();
            for mut it in samples {
                if improve(&mut it.by_crate, || (job.ours)(&it.bytes)).is_ok()
                    && improve(&mut it.theirs, || (job.theirs)(&mut self.dxc, &it.bytes)).is_ok()
                {
                    let through_com =
                        |work: jobs::Calls| improve(&mut it.by_com, || work(&mut self.library, &it.bytes));
                    com.map(through_com).transpose().with_context(|| format!("{}, by COM", it.path.display()))?;
                    kept.push(it);
                }
            }
            samples = kept;
            if samples.is_empty() {
                return Ok(Timing { left_out: found, ..Timing::default() });
            }
            let paths = samples.iter().map(|it| &*it.path);
            by_command = by_command.min(process::time_batch(&self.command, &(job.command)()?, paths)?);
        }
        let total = |of: fn(&Sample) -> Duration| samples.iter().map(of).sum();
        Ok(Timing {
            files: samples.len(),
            left_out: found - samples.len(),
            theirs: total(|it| it.theirs),
            by_crate: Some(total(|it| it.by_crate)),
            by_com: com.map(|_| total(|it| it.by_com)),
            by_command: Some(by_command),
        })
    }
}

/// Keeps the time of `work` on this thread, if it is the best so far.
fn improve(best: &mut Duration, work: impl FnOnce() -> Result<()>) -> Result<()> {
    *best = timed(cpu_time::of_thread, work)?.min(*best);
    Ok(())
}

/// How far `clock` moves during `work`.
fn timed(clock: fn() -> Duration, work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let start = clock();
    work()?;
    Ok(clock() - start)
}
