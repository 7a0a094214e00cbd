//! Whole processes: many shaders in one, and one small shader, where starting up is most of the work.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::timed;
use super::timing::print_line;
use crate::{cpu_time, dxc};

const SHADER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/ui_sdf_text_ps.dxil");

/// A process is short and its time noisy, so each round has several.
const RUNS_IN_A_ROUND: u32 = 10;

/// The same work on one small shader, as command lines of our programs and of DXC's.
pub struct Job {
    pub name: &'static str,
    ours: &'static [&'static str],
    theirs: &'static [&'static str],
}

const DXOPT: &str = "dxopt -o=module.bc small.dxil -dce -globaldce";

pub const JOBS: &[Job] = &[
    Job {
        name: "one small shader, whole processes",
        ours: &["dxil opt small.dxil -p dce -p globaldce -o ours.dxil"],
        theirs: &[DXOPT, "dxa module.bc -o unsigned.dxil", "dxv unsigned.dxil -o theirs.dxil"],
    },
    Job { name: "one small shader, dxopt beside dxopt", ours: &[DXOPT], theirs: &[DXOPT] },
];

impl Job {
    /// Prints its line of the table.
    pub fn time(&self, dxil: &Path, rounds: u32) -> Result<()> {
        let (programs, folder) = (dxc::programs()?.canonicalize()?, tempfile::tempdir()?);
        std::fs::copy(SHADER, folder.path().join("small.dxil"))?;
        let time = |programs: &Path, lines: &[&str]| {
            let run = |line: &&str| {
                let (program, arguments) = line.split_once(' ').context("a command line has arguments")?;
                succeed(Command::new(programs.join(program)).args(arguments.split(' ')).current_dir(&folder))
            };
            timed(cpu_time::of_children, || lines.iter().try_for_each(run))
        };
        let [mut ours, mut theirs] = [Duration::MAX; 2];
        for _ in 0..rounds * RUNS_IN_A_ROUND {
            ours = ours.min(time(&dxil.with_file_name(""), self.ours)?);
            theirs = theirs.min(time(&programs, self.theirs)?);
        }
        print_line(self.name, [1, 0], theirs, [None, None, Some(ours)]);
        Ok(())
    }
}

/// Times one run of `dxil` on all of `paths`, on one thread and in an empty folder.
pub fn time_batch<'a>(dxil: &Path, arguments: &str, paths: impl Iterator<Item = &'a Path>) -> Result<Duration> {
    let (mut command, folder) = (Command::new(dxil), tempfile::tempdir()?);
    let paths = paths.map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
    command.args(arguments.split_whitespace()).arg("-j1").args(paths).current_dir(&folder);
    timed(cpu_time::of_children, || succeed(&mut command))
}

fn succeed(command: &mut Command) -> Result<()> {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} fails with {status}");
    Ok(())
}
