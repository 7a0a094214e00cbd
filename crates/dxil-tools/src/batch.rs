//! Doing one job for each of many inputs. One that fails is reported, and the rest finish.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::failure::{self, Failure};
use crate::files::Input;

/// The option that sets the threads.
#[derive(clap::Args)]
pub struct Threads {
    /// Work on this many inputs at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// What came of a batch.
pub struct Batch<T> {
    /// The results of the jobs that succeeded, in the order of their inputs.
    pub done: Vec<T>,
    failed: usize,
}

impl<T> Batch<T> {
    /// Fails if any job did.
    pub fn finish(self) -> Result<()> {
        match (self.failed, self.done.len()) {
            (0, _) => Ok(()),
            (1, 0) => Err(Failure::Reported.into()),
            (failed, done) => bail!("{failed} of {} inputs failed", failed + done),
        }
    }
}

impl Threads {
    /// Runs `work` on each job. Errors are printed as they happen, behind the name of the job's input.
    pub fn run<J, T>(&self, jobs: &[J], work: impl Fn(&J) -> Result<T> + Sync) -> Result<Batch<T>>
    where
        J: AsRef<Input> + Sync,
        T: Send,
    {
        let progress = (jobs.len() > 1).then(|| progress_bar(jobs.len()));
        let attempt = |job: &J| {
            let result = catch_unwind(AssertUnwindSafe(|| work(job)));
            let result =
                result.unwrap_or_else(|_| Err(anyhow!("this is a bug in dxil; please report it with the file")));
            progress.iter().for_each(|bar| bar.inc(1));
            match result {
                Err(error) if !matches!(error.downcast_ref(), Some(Failure::ClosedPipe)) => {
                    let print = || failure::print(&job.as_ref().blame(error));
                    match &progress {
                        Some(bar) => bar.suspend(print),
                        None => print(),
                    }
                    Ok(None)
                }
                result => result.map(Some),
            }
        };

        let results: Result<Vec<_>> = match self.count_for(jobs.len()) {
            1 => jobs.iter().map(attempt).collect(),
            // Shaders differ a thousandfold in size, so each is a task of its own.
            threads => rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()?
                .install(|| jobs.par_iter().with_max_len(1).map(attempt).collect()),
        };
        progress.iter().for_each(ProgressBar::finish_and_clear);
        let done: Vec<T> = results?.into_iter().flatten().collect();
        Ok(Batch { failed: jobs.len() - done.len(), done })
    }

    fn count_for(&self, jobs: usize) -> usize {
        if jobs < 2 {
            return 1;
        }
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(jobs)
    }
}

/// It shows only on a terminal.
fn progress_bar(jobs: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} shaders, {eta} left");
    ProgressBar::new(jobs as u64).with_style(style.expect("the template is well formed"))
}
