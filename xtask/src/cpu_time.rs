//! Processor time, which a busy machine disturbs less than it does the clock.

use std::fmt;
use std::mem::MaybeUninit;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

/// What this thread has used.
pub fn of_thread() -> Duration {
    let mut time = MaybeUninit::<libc::timespec>::zeroed();
    // SAFETY: zero is a valid time, and the call only writes to it.
    let time = unsafe {
        libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, time.as_mut_ptr());
        time.assume_init()
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// What the child processes that have been waited for used, in user mode and in the kernel.
pub fn of_children() -> Duration {
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: zero is a valid usage, and the call only writes to it.
    let usage = unsafe {
        libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr());
        usage.assume_init()
    };
    [usage.ru_utime, usage.ru_stime]
        .map(|time| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000))
        .iter()
        .sum()
}

/// What a whole process has used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Usage {
    /// Its processor time.
    pub time: Duration,
    /// The most memory that it held at once, in KiB as Linux counts it.
    pub peak: u64,
}

impl Usage {
    /// Runs `command`, which has to succeed.
    pub fn of(command: &mut Command) -> anyhow::Result<Self> {
        let (before, id) = (of_children(), command.stdout(Stdio::null()).spawn()?.id());
        let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::zeroed());
        // SAFETY: both pointers are valid for the call, and all zeros is a `rusage`.
        let peak = unsafe {
            libc::wait4(id as libc::pid_t, &mut status, 0, usage.as_mut_ptr());
            usage.assume_init().ru_maxrss
        };
        anyhow::ensure!(status == 0, "{command:?} fails with {}", ExitStatus::from_raw(status));
        Ok(Self { time: of_children() - before, peak: peak as u64 })
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:6.0} ms {:4} MiB", self.time.as_secs_f64() * 1000.0, self.peak / 1024)
    }
}
