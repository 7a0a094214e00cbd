//! `cargo xtask conform offload`: runs LLVM's offload-test-suite through `dxil run`.

mod faults;
mod images;
mod lit;
mod suite;
mod tools;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use self::tools::Tools;

/// The percentage of the suite's applicable tests that must pass.
const TARGET: f64 = 97.0;

/// Run the tests of LLVM's offload-test-suite that apply to DXC on Direct3D
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("tests").args(["suite", "faults"]).required(true).multiple(true))]
pub struct Offload {
    /// A checkout of llvm/offload-test-suite
    suite: Option<PathBuf>,
    /// A checkout of llvm/offload-golden-images; without it, tests that compare images are excluded
    #[arg(long, value_name = "DIR")]
    golden: Option<PathBuf>,
    /// Also run the pipelines of this folder of faults, wherever its index.tsv says that DXC is right
    #[arg(long, value_name = "DIR")]
    faults: Option<PathBuf>,
    /// The folder with LLVM's FileCheck and split-file [default: those on the path]
    #[arg(long, value_name = "DIR")]
    llvm_bin: Option<PathBuf>,
    /// The optimization levels to give DXC
    #[arg(long, value_delimiter = ',', default_value = "O3,Od")]
    levels: Vec<String>,
    /// Stop DXC after its front end, and let `dxil opt` lower at each level; this runs all of the faults
    #[arg(long, conflicts_with = "through")]
    lower: bool,
    /// Put DXC's output through `dxil opt` with these arguments first, as in `--levels Od --through=-O3`
    #[arg(long, value_name = "ARGS", allow_hyphen_values = true)]
    through: Option<String>,
    /// Give `dxil run` these arguments too, as in `--run=--wave-size=64`
    #[arg(long, value_name = "ARGS", allow_hyphen_values = true)]
    run: Option<String>,
    /// Only the tests whose path contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
}

/// A test, and why it does not apply if it does not.
struct Test {
    name: String,
    path: PathBuf,
    text: String,
    exclusion: Option<&'static str>,
}

impl Offload {
    /// Fails if too few tests pass.
    pub fn run(self) -> Result<()> {
        let tools = Tools::new(&self)?;
        let mut is_met = true;
        for level in &self.levels {
            if let Some(folder) = &self.suite {
                let tests = suite::find(folder, self.golden.as_deref())?;
                is_met &= self
                    .measure("suite", level, tests, |test| suite::run(test, level, &tools, self.golden.as_deref()))?
                    >= TARGET;
            }
            if let Some(folder) = &self.faults {
                is_met &= self.measure("faults", level, faults::find(folder, level, self.lower)?, |test| {
                    faults::run(test, level, &tools)
                })? == 100.0;
            }
        }
        ensure!(is_met, "at least {TARGET}% of the suite, and every one of the faults, must pass");
        Ok(())
    }

    /// Prints what was excluded and what failed, and gives the percentage that passed.
    fn measure(
        &self,
        title: &str,
        level: &str,
        mut tests: Vec<Test>,
        run: impl Fn(&Test) -> Result<()> + Sync,
    ) -> Result<f64> {
        tests.retain(|test| test.name.contains(&self.only));
        let mut excluded = BTreeMap::new();
        for reason in tests.iter().filter_map(|test| test.exclusion) {
            *excluded.entry(reason).or_insert(0) += 1;
        }
        tests.retain(|test| test.exclusion.is_none());
        ensure!(!tests.is_empty(), "no test of the {title} applies");
        let misses: Vec<_> =
            tests.par_iter().with_max_len(1).filter_map(|test| Some((&test.name, run(test).err()?))).collect();

        let passed = tests.len() - misses.len();
        let percentage = 100.0 * passed as f64 / tests.len() as f64;
        let through = self.through.as_ref().map_or(String::new(), |arguments| format!(", then dxil opt {arguments}"));
        let lowered = if self.lower { ", lowered by dxil opt" } else { "" };
        println!("{title} at -{level}{lowered}{through}: {passed} of {} pass ({percentage:.1}%)", tests.len());
        excluded.iter().for_each(|(reason, count)| println!("  excluded {count:3}: {reason}"));
        misses
            .iter()
            .for_each(|(name, cause)| println!("  miss {name}: {}", format!("{cause:#}").replace('\n', "\n      ")));
        Ok(percentage)
    }
}
