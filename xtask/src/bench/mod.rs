//! `cargo xtask bench`: each job beside DXC, as ratios of processor time.
//!
//! DXC, the crate and our COM library take turns on each file, from bytes in memory to bytes in memory, on one thread.
//! A file counts with its best round, and only if both DXC and the crate succeed on it. The command then does all
//! those files in one process, which also starts, reads and writes.

mod inputs;
mod jobs;
mod lowering;
mod process;
mod timing;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use self::inputs::Inputs;
use self::jobs::{ComJob, JOBS, Job};
use self::timing::{Sample, Timing};
use crate::dxc::Library;
use crate::{command, cpu_time, samples};

/// Time each job through the crate, COM and the command, beside DXC's library; and one small shader as a whole process
#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    inputs: Inputs,
    /// Only the jobs whose name contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// How often to time each file
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Time only the crate, which needs nothing else built
    #[arg(long)]
    crate_only: bool,
    /// Time this build of `dxil` as the command
    #[arg(long, value_name = "FILE", conflicts_with = "crate_only")]
    command: Option<PathBuf>,
    /// Also list the N files of each job on which the crate is furthest behind its own ratio
    #[arg(long, value_name = "N", default_value_t = 0)]
    worst: usize,
}

/// Who does the jobs, besides the crate.
struct Contestants {
    dxc: Library,
    library: Option<Library>,
    command: Option<PathBuf>,
}

impl Bench {
    /// Prints the table.
    pub fn run(self) -> Result<()> {
        let mut contestants = Contestants { dxc: Library::load()?, library: None, command: None };
        if !self.crate_only {
            contestants.library = Some(Library::open(&command::build_library()?)?);
            contestants.command =
                Some(self.command.as_ref().map_or_else(command::build, |path| Ok(path.canonicalize()?))?);
        }
        Timing::print_heading();
        for job in lowering::JOBS.iter().filter(|job| job.name.contains(&self.only)) {
            job.time(&mut contestants, &self.inputs, self.rounds).context(job.name)?.print(job.name, self.worst);
        }
        for job in JOBS.iter().filter(|job| job.name.contains(&self.only)) {
            contestants.time(job, &self.inputs, self.rounds).context(job.name)?.print(job.name, self.worst);
        }
        for job in process::JOBS.iter().filter(|job| job.name.contains(&self.only)) {
            if let Some(command) = &contestants.command {
                job.time(command, self.rounds)?;
            }
        }
        Ok(())
    }
}

impl Contestants {
    fn time(&mut self, job: &Job, inputs: &Inputs, rounds: u32) -> Result<Timing> {
        let com = match job.com {
            ComJob::AsDxc => Some(job.theirs),
            ComJob::Own(work) => Some(work),
            ComJob::None => None,
        };
        let mut timing = Timing::default();
        for path in inputs.of_form(job.form)? {
            let (bytes, mut sample) = (samples::read(&path)?, Sample::new(path));
            let is_done = (0..rounds).all(|_| {
                improve(&mut sample.by_crate, || (job.ours)(&bytes)).is_ok()
                    && improve(&mut sample.theirs, || (job.theirs)(&mut self.dxc, &bytes)).is_ok()
            });
            if let Some(work) = com.filter(|_| is_done) {
                self.time_com(&mut sample, rounds, |library| work(library, &bytes))?;
            }
            timing.add(is_done.then_some(sample));
        }
        self.time_command(timing, &(job.command)()?, rounds)
    }

    fn time_com(&mut self, sample: &mut Sample, rounds: u32, work: impl Fn(&mut Library) -> Result<()>) -> Result<()> {
        let Some(library) = &mut self.library else { return Ok(()) };
        let best = sample.by_com.insert(Duration::MAX);
        let outcome = (0..rounds).try_for_each(|_| improve(best, || work(library)));
        outcome.with_context(|| format!("{}, by COM", sample.path.display()))
    }

    /// Adds the command's time for all the files that count.
    fn time_command(&self, timing: Timing, arguments: &str, rounds: u32) -> Result<Timing> {
        let Some(command) = self.command.as_ref().filter(|_| !timing.samples.is_empty()) else { return Ok(timing) };
        let batch = |_| process::time_batch(command, arguments, timing.samples.iter().map(|sample| &*sample.path));
        let by_command = (0..rounds).map(batch).collect::<Result<Vec<_>>>()?.into_iter().min();
        Ok(Timing { by_command, ..timing })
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
