//! `cargo xtask conform lower`: high-level IR through our lowering, against what DXC made of the same source.

mod case;
mod interface;
mod rejections;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use dxil::Level;
use rayon::prelude::*;

pub use self::case::{Case, Checks, Outcome};
pub use self::rejections::Rejections;
use crate::samples;

/// How much of a failure's detail is printed.
const LETTERS_SHOWN: usize = 300;

/// Lower high-level IR, and hold the results to both validators and to DXC's signatures, bindings and results
#[derive(clap::Args)]
pub struct Lower {
    /// Folders such as make-corpus writes: NAME.hl.bc beside NAME.o3.dxil, NAME.hl-debug.bc beside NAME.od-debug.dxil
    #[arg(value_name = "FOLDER", default_value = samples::DEFAULT_FOLDER)]
    folders: Vec<PathBuf>,
    /// Only the files whose path contains one of these
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// Only every Nth of those
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
    /// Only this level: 3 takes NAME.hl.bc, and 0 takes NAME.hl-debug.bc
    #[arg(long, value_parser = dxil::registry::level)]
    level: Option<Level>,
    /// Sets of inputs on which each result is compared with DXC's; 0 runs nothing
    #[arg(long, default_value_t = 1)]
    trials: u32,
    /// Do not ask DXC's validator, although DXC_BIN is set
    #[arg(long)]
    no_dxc: bool,
    /// Run the pass list that `dxc -Odump` prints for the level, instead of our own pipeline
    #[arg(long)]
    dxc_passes: bool,
    /// Check that the code is well formed after each pass
    #[arg(long)]
    verify_each: bool,
    /// Write each result to this folder, as text
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Name each file before it is lowered, to find one that hangs
    #[arg(long)]
    verbose: bool,
}

impl Lower {
    /// Fails if any shader does. A refusal is no failure.
    pub fn run(self) -> Result<()> {
        let checks = Checks {
            trials: self.trials,
            asks_dxc: !self.no_dxc && crate::dxc::programs().is_ok(),
            uses_dxc_passes: self.dxc_passes,
            verify_each: self.verify_each,
            keep: self.keep.as_deref(),
        };
        checks.keep.map(std::fs::create_dir_all).transpose()?;
        case::silence_panics();
        let examine = |case: &Case| {
            if self.verbose {
                println!("{case}");
            }
            let outcome = case.examine(&checks)?;
            match &outcome {
                Outcome::Passed { .. } => {}
                Outcome::Refused(reason) => println!("refused {case}: {}", one_line(reason)),
                Outcome::Failed { check, detail } => println!("FAILED  {case}: {check}: {}", one_line(detail)),
            }
            Ok(outcome)
        };
        summarize(&self.cases()?.par_iter().map(examine).collect::<Result<Vec<_>>>()?)
    }

    fn cases(&self) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for folder in &self.folders {
            cases.extend(samples::find(folder, &[".bc"])?.iter().filter_map(|path| Case::of(path)));
        }
        let is_named = |case: &Case| self.only.iter().any(|text| case.input.to_string_lossy().contains(text));
        cases.retain(|case| self.level.is_none_or(|it| it == case.level) && (self.only.is_empty() || is_named(case)));
        ensure!(!cases.is_empty(), "no shader is selected");
        // A shader's two forms stay together.
        let shaders = cases.chunk_by(|a, b| a.stem == b.stem).step_by(self.every.get());
        Ok(shaders.flatten().cloned().collect())
    }
}

fn summarize(outcomes: &[Outcome]) -> Result<()> {
    let (mut failures, mut refusals) = (BTreeMap::<String, usize>::new(), BTreeMap::<String, usize>::new());
    let (mut passed, mut compared, mut sizes) = (0, 0, BTreeMap::<Level, [usize; 2]>::new());
    for outcome in outcomes {
        match outcome {
            Outcome::Passed { was_compared, level, instructions: [ours, theirs] } => {
                (passed, compared) = (passed + 1, compared + usize::from(*was_compared));
                let total = sizes.entry(*level).or_default();
                *total = [total[0] + ours, total[1] + theirs];
            }
            Outcome::Refused(reason) => *refusals.entry(kind_of(reason)).or_default() += 1,
            Outcome::Failed { check, detail } => {
                *failures.entry(format!("{check}: {}", kind_of(detail))).or_default() += 1
            }
        }
    }
    let [failed, refused] = [("failures", failures), ("refusals", refusals)].map(|(title, causes)| {
        let mut causes: Vec<_> = causes.into_iter().collect();
        causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        if !causes.is_empty() {
            println!("\n{title} by cause");
        }
        causes.iter().for_each(|(cause, count)| println!("{count:7}  {cause}"));
        causes.iter().map(|(_, count)| count).sum::<usize>()
    });
    let all = outcomes.len();
    println!("\n{all} files: {passed} passed ({compared} of them were run), {failed} failed, {refused} refused");
    for (level, [ours, theirs]) in sizes {
        println!("-{level:?}: {ours} instructions in those that passed, against DXC's {theirs}");
    }
    ensure!(failed == 0, "{failed} shaders failed");
    Ok(())
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LETTERS_SHOWN).collect()
}

/// A message without the names, numbers and places that are particular to one shader.
fn kind_of(message: &str) -> String {
    let is_general = |word: &&str| {
        word.contains(".rs:") || !word.contains(|letter: char| letter.is_ascii_digit() || "`'%@?_".contains(letter))
    };
    message.split_whitespace().filter(is_general).take(16).collect::<Vec<_>>().join(" ")
}
