//! Doing one job for each of many inputs. One that fails is reported, and the rest finish.
//!
//! Each job's result is printed as soon as those before it are, and then dropped. So the text is the same on any number
//! of threads, and memory does not grow with the batch.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::{Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::{Input, Job, Plan};
use crate::options::thread_count;
use crate::{failure, report};

/// How many jobs each thread may finish while an earlier one still runs. Shaders differ a thousandfold in size.
const LEAD: usize = 256;

/// The option that sets the threads.
#[derive(clap::Args)]
pub struct Threads {
    /// Work on this many inputs at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// What one job has to say.
#[derive(Default)]
pub struct Printout {
    /// For standard error, also if the job fails.
    pub remarks: String,
    /// For standard output.
    pub results: String,
}

/// How a batch went.
#[must_use]
pub struct Tally {
    jobs: usize,
    failed: usize,
}

impl Tally {
    /// Fails if any job did.
    pub fn finish(self) -> Result<()> {
        match self {
            Self { failed: failed @ 1.., jobs: jobs @ 2.. } => bail!("{failed} of {jobs} inputs failed"),
            Self { failed, .. } => failure::verdict(failed == 0),
        }
    }
}

impl Threads {
    /// Runs `work` on each job, and `conclude` on each that succeeds, in order. An error is printed behind the name of
    /// the job's input.
    pub fn run<J: AsRef<Input> + Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&J, &mut Printout) -> Result<T> + Sync,
        mut conclude: impl FnMut(&J, T, &mut Printout) -> Result<()>,
    ) -> Result<Tally> {
        let (progress, mut failed) = ((jobs.len() > 1).then(|| progress_bar(jobs.len())), 0);
        let attempt = |job: &J| {
            let mut printout = Printout::default();
            let result = catch_unwind(AssertUnwindSafe(|| work(job, &mut printout)));
            progress.iter().for_each(|bar| bar.inc(1));
            (result.unwrap_or_else(|_| Err(anyhow!("this is a bug in dxil; please report it with the file"))), printout)
        };
        let outcome = self.in_order(jobs, attempt, |job, (result, mut printout)| {
            if let Err(error) = result.and_then(|result| conclude(job, result, &mut printout)) {
                printout.remarks += &failure::message(&job.as_ref().blame(error));
                failed += 1;
            }
            printout.print(progress.as_ref())
        });
        progress.iter().for_each(ProgressBar::finish_and_clear);
        outcome.map(|()| Tally { jobs: jobs.len(), failed })
    }

    /// Writes what `convert` makes of each job's input.
    pub fn convert(&self, plan: &Plan, convert: impl Fn(&[u8]) -> dxil::Result<Vec<u8>> + Sync) -> Result<()> {
        let work = |job: &Job, _: &mut Printout| {
            let bytes = job.input.read()?;
            job.write(&bytes, &convert(&bytes)?, &[])
        };
        self.run(&plan.jobs, work, |_, (), _| Ok(()))?.finish()
    }

    /// Runs `work` on the jobs in parallel, and gives the results to `take` in order. Its first error ends the batch.
    pub fn in_order<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&J) -> T + Sync,
        mut take: impl FnMut(&J, T) -> Result<()>,
    ) -> Result<()> {
        let threads = if jobs.len() > 1 { thread_count(self.jobs).min(jobs.len()) } else { 1 };
        if threads == 1 {
            return jobs.iter().try_for_each(|job| take(job, work(job)));
        }
        // A job that starts queues the channel through which its result will come.
        let (waiting, (started, results)) = (Mutex::new(jobs.iter()), sync_channel(threads * LEAD));
        let start_next = || {
            let (mut waiting, (sender, receiver)) = (waiting.lock().ok()?, sync_channel(1));
            let job = waiting.next()?;
            started.send(receiver).ok().map(|()| (job, sender))
        };
        let serve = || std::iter::from_fn(start_next).for_each(|(job, sender)| _ = sender.send(work(job)));
        thread::scope(|scope| {
            (0..threads).try_for_each(|_| thread::Builder::new().spawn_scoped(scope, serve).map(drop))?;
            jobs.iter().zip(results).try_for_each(|(job, result)| take(job, result.recv()?))
        })
    }
}

impl Printout {
    fn print(&self, progress: Option<&ProgressBar>) -> Result<()> {
        let print = || {
            report::remark(&self.remarks);
            report::print(&self.results)
        };
        match progress {
            _ if self.remarks.is_empty() && self.results.is_empty() => Ok(()),
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

/// It shows only on a terminal.
fn progress_bar(jobs: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} shaders, {eta} left");
    ProgressBar::new(jobs as u64).with_style(style.expect("the template is well formed"))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use anyhow::ensure;

    use super::*;

    const THREADS: usize = 3;

    #[test]
    fn results_come_in_order_and_few_wait_and_an_error_stops_the_rest() {
        let (threads, jobs) = (Threads { jobs: NonZeroUsize::new(THREADS) }, Vec::from_iter(0..10_000));
        let (started, mut taken) = (AtomicUsize::new(0), 0);
        let most_waiting = THREADS * LEAD + 1;
        let work = |&job: &usize| {
            started.fetch_add(1, SeqCst);
            job
        };
        let outcome = threads.in_order(&jobs, work, |&job, result| {
            assert!(job == taken && result == taken && started.load(SeqCst) <= taken + most_waiting);
            taken += 1;
            ensure!(taken < 5_000);
            Ok(())
        });
        assert!(outcome.is_err() && taken == 5_000 && started.into_inner() <= taken + most_waiting);
    }
}
