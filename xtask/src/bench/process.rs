//! One small shader through the command line, where starting up is most of the work.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::jobs::DXC_CLEAN_UP;
use super::{Timing, timed};
use crate::samples::CLEAN_UP;
use crate::{command, cpu_time, dxc};

pub const NAME: &str = "one small shader, whole processes";

const SHADER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/ui_sdf_text_ps.dxil");

/// A process is short and its time noisy, so each round has several.
const RUNS_IN_A_ROUND: u32 = 10;

/// Times `dxil opt` beside `dxopt`, `dxa` and `dxv`.
pub fn time(rounds: u32) -> Result<Timing> {
    let (dxil, programs, folder) = (command::build()?, dxc::programs()?.canonicalize()?, tempfile::tempdir()?);
    let run = |program: &Path, arguments: &[&[&str]]| {
        let mut command = Command::new(program);
        succeed(command.args(arguments.concat()).current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()))
    };
    let passes: Vec<_> = CLEAN_UP.split(' ').flat_map(|pass| ["-p", pass]).collect();
    let mut timing = Timing { files: 1, left_out: 0, ours: Duration::MAX, theirs: Duration::MAX };
    for _ in 0..rounds * RUNS_IN_A_ROUND {
        let ours = timed(cpu_time::of_children, || run(&dxil, &[&["opt", SHADER, "-o", "ours.dxil"], &passes]))?;
        let theirs = timed(cpu_time::of_children, || {
            run(&programs.join("dxopt"), &[&["-o=module.bc", SHADER], DXC_CLEAN_UP])?;
            run(&programs.join("dxa"), &[&["module.bc", "-o", "unsigned.dxil"]])?;
            run(&programs.join("dxv"), &[&["unsigned.dxil", "-o", "theirs.dxil"]])
        })?;
        (timing.ours, timing.theirs) = (timing.ours.min(ours), timing.theirs.min(theirs));
    }
    Ok(timing)
}

fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} fails with {status}");
    Ok(())
}
