//! The times of one job, and its line of the table.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Duration;

/// A file, and the best times on it so far.
pub struct Sample {
    pub path: PathBuf,
    pub theirs: Duration,
    pub by_crate: Duration,
    pub by_com: Option<Duration>,
}

impl Sample {
    pub fn new(path: PathBuf) -> Self {
        Self { path, theirs: Duration::MAX, by_crate: Duration::MAX, by_com: None }
    }
}

#[derive(Default)]
pub struct Timing {
    pub samples: Vec<Sample>,
    /// The files on which DXC or the crate fails.
    pub left_out: usize,
    pub by_command: Option<Duration>,
}

impl Timing {
    /// Counts a file, or that it is left out.
    pub fn add(&mut self, sample: Option<Sample>) {
        self.left_out += usize::from(sample.is_none());
        self.samples.extend(sample);
    }

    pub fn print_heading() {
        let interfaces = ["crate, ms", "COM, ms", "command, ms"].map(|name| format!(" {name:>11} {:>6}", "ratio"));
        println!("{:44} {:>5} {:>8} {:>9}{}", "job", "files", "left out", "DXC, ms", interfaces.concat());
    }

    /// Prints the job's line, and those of the `worst` files.
    pub fn print(mut self, name: &str, worst: usize) {
        if self.samples.is_empty() {
            return;
        }
        let theirs: Duration = self.samples.iter().map(|sample| sample.theirs).sum();
        let by_crate: Duration = self.samples.iter().map(|sample| sample.by_crate).sum();
        let by_com = self.samples.iter().map(|sample| sample.by_com).sum();
        print_line(name, [self.samples.len(), self.left_out], theirs, [Some(by_crate), by_com, self.by_command]);

        let share = by_crate.div_duration_f64(theirs);
        self.samples.sort_by_key(|sample| Reverse(sample.by_crate.saturating_sub(sample.theirs.mul_f64(share))));
        for Sample { path, theirs, by_crate, by_com } in self.samples.into_iter().take(worst) {
            let name = format!("  {}", path.file_name().unwrap_or_default().display());
            print_line(&name, [1, 0], theirs, [Some(by_crate), by_com, None]);
        }
    }
}

/// `ours` has the time of the crate, of COM and of the command, for each that did the job.
pub fn print_line(name: &str, [files, left_out]: [usize; 2], theirs: Duration, ours: [Option<Duration>; 3]) {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
    let ours = ours.map(|time| match time {
        Some(time) => format!(" {:11.2} {:5.1}x", milliseconds(time), theirs.div_duration_f64(time)),
        None => format!(" {:>11} {:>6}", "-", "-"),
    });
    println!("{name:44} {files:5} {left_out:8} {:9.2}{}", milliseconds(theirs), ours.concat());
}
