//! `cargo xtask conform rejections`: the faults in sources that DXC finds only after its front end.

use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dxil::{Level, Pipeline};
use rayon::prelude::*;

use super::one_line;
use crate::dxc::{Dxc, Failure, Worker};
use crate::{run_lines, samples};

/// How the arguments start with which the compiler does something else than make a container.
const OTHER_JOBS: [&str; 9] = ["spirv", "metal", "ast-dump", "verify", "P", "M", "fcgl", "Odump", "dumpbin"];

/// Check that the shaders which `dxc -fcgl` accepts and `dxc` rejects get an error from our lowering too
#[derive(clap::Args)]
pub struct Rejections {
    /// A folder of HLSL files with `RUN: %dxc ...` lines, such as DXC's HLSLFileCheck tests
    folder: PathBuf,
    /// Only the files whose path contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Print both errors, also where there are two
    #[arg(long)]
    verbose: bool,
    /// Write the high-level IR of each such shader to this folder
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
}

impl Rejections {
    /// Fails if any is accepted.
    pub fn run(self) -> Result<()> {
        let mut paths = samples::find(&self.folder, &[".hlsl"])?;
        paths.retain(|path| path.to_string_lossy().contains(&self.only));
        self.keep.as_ref().map(std::fs::create_dir_all).transpose()?;
        let verdicts = paths.par_iter().map(|path| Worker::with(|dxc| self.examine(path, dxc)));
        let verdicts = verdicts.collect::<Result<Vec<_>>>()?.concat();
        let (all, rejected) = (verdicts.len(), verdicts.iter().filter(|&&is_rejected| is_rejected).count());
        println!("{} files: DXC rejects {all} compilations after its front end, and we reject {rejected}", paths.len());
        ensure!(rejected == all, "{} were not rejected", all - rejected);
        Ok(())
    }

    /// For each of the file's compilations that DXC rejects late, whether we do.
    fn examine(&self, path: &Path, dxc: &mut Worker) -> Result<Vec<bool>> {
        let (source, file) = (samples::read(path)?, path.display().to_string());
        let mut verdicts = Vec::new();
        for (position, mut arguments) in compilations(&String::from_utf8_lossy(&source)).enumerate() {
            arguments.push(&file);
            let Err(Failure::Rejected { message, .. }) = dxc.compile(&source, &arguments) else { continue };
            arguments.push("-fcgl");
            let Ok(input) = dxc.compile(&source, &arguments) else { continue };
            let name = format!("{}.{position}", path.file_stem().unwrap_or_default().display());
            self.keep.iter().try_for_each(|folder| std::fs::write(folder.join(format!("{name}.bc")), &input))?;

            let is_unoptimized = arguments.iter().any(|it| matches!(it.get(1..), Some("Od" | "O0")));
            let pipeline = Pipeline::from(if is_unoptimized { Level::O0 } else { Level::O3 }).with_wave_size("any");
            let theirs = one_line(message.find("error").map_or(&message, |start| &message[start..]));
            let outcome = catch_unwind(std::panic::AssertUnwindSafe(|| dxil::optimize(&input, &pipeline)));
            match &outcome {
                Ok(Err(ours)) if self.verbose => {
                    println!("{name}\n   DXC: {theirs}\n  ours: {}", one_line(&ours.to_string()))
                }
                Ok(Err(_)) => {}
                Ok(Ok(_)) => println!("ACCEPTED {name}: {theirs}"),
                Err(_) => println!("PANIC    {name}: {theirs}"),
            }
            verdicts.push(matches!(outcome, Ok(Err(_))));
        }
        Ok(verdicts)
    }
}

/// The arguments of each `RUN` line that compiles the file to a container.
fn compilations(test: &str) -> impl Iterator<Item = Vec<&str>> {
    let is_other_job =
        |word: &&str| word.strip_prefix(['-', '/']).is_some_and(|it| OTHER_JOBS.iter().any(|job| it.starts_with(job)));
    let words = run_lines::compilations(test)
        .map(|words| words.filter(|it| !run_lines::is_placeholder(it)).collect::<Vec<_>>());
    words.filter(move |words| !words.iter().any(is_other_job))
}
