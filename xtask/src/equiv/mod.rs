//! `cargo xtask equiv`: how often `equiv` raises a false alarm, and how often it misses a change.

mod mutants;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use dxil::exec::Error;
use dxil::exec::equiv::{Options, Report, equiv};
use dxil::shader::Shader;
use dxil::text::Listing;
use rayon::prelude::*;

use self::mutants::Change;
use crate::samples::{self, Selection};

const UNOPTIMIZED: &str = ".od.dxil";
const OPTIMIZED: &str = ".o3.dxil";

/// The share of mutants that has to be caught.
const TARGET: f64 = 0.9;

/// Compare each shader's -Od form with its -O3 form, and that with copies in which one instruction is changed
#[derive(clap::Args)]
pub struct Equiv {
    #[command(flatten)]
    selection: Selection,
    /// The mutants of each shader
    #[arg(long, default_value_t = 20)]
    mutants: usize,
    /// Decides the inputs and the mutants
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// List the mutants that were missed
    #[arg(long)]
    survivors: bool,
}

struct Outcome {
    forms: Report,
    /// Each mutant's kind, and its description if it was missed.
    mutants: Vec<(Change, Option<String>)>,
}

impl Equiv {
    /// Fails if too few mutants are caught. Forms that differ are only listed, since the fault may be DXC's.
    pub fn run(self) -> Result<()> {
        let paths = self.selection.ending_with(&[UNOPTIMIZED])?;
        let outcomes: Vec<_> = paths.par_iter().map(|path| self.examine(path)).collect();

        let (mut same, mut reached, mut blocks, mut kinds) = (0, 0, 0, BTreeMap::<Change, [usize; 2]>::new());
        for (path, outcome) in paths.iter().zip(outcomes) {
            let name = samples::name(path);
            let Ok(Outcome { forms, mutants }) = outcome.inspect_err(|error| println!("{name}: {error:#}")) else {
                continue;
            };
            forms.difference.iter().for_each(|difference| println!("{name} and its -O3 form differ: {difference}"));
            same += usize::from(forms.difference.is_none());
            (reached, blocks) = (reached + forms.sides[0].reached.len(), blocks + forms.sides[0].blocks);
            for (kind, survivor) in mutants {
                let [caught, all] = kinds.entry(kind).or_default();
                (*caught, *all) = (*caught + usize::from(survivor.is_none()), *all + 1);
                survivor.iter().filter(|_| self.survivors).for_each(|survivor| println!("{name}: missed {survivor}"));
            }
        }
        println!("-Od and -O3 forms agree: {}", share(same, paths.len()));
        println!("blocks of the -Od forms reached: {}", share(reached, blocks));
        kinds.iter().for_each(|(kind, &[caught, all])| println!("  {kind:?}: {}", share(caught, all)));
        let [caught, all] = [0, 1].map(|column| kinds.values().map(|counts| counts[column]).sum::<usize>());
        println!("mutants caught: {}", share(caught, all));
        ensure!(caught as f64 >= TARGET * all as f64, "fewer than {:.0}% of the mutants were caught", 100.0 * TARGET);
        Ok(())
    }

    fn examine(&self, path: &Path) -> Result<Outcome> {
        let other = path.to_string_lossy().replace(UNOPTIMIZED, OPTIMIZED);
        let (unoptimized, optimized) = (samples::read_shader(path)?, samples::read_shader(other.as_ref())?);
        let options = Options { seed: self.seed, ..Options::default() };
        let mut outcome = Outcome { forms: equiv(&unoptimized, &optimized, &options)?, mutants: Vec::new() };
        if self.mutants == 0 {
            return Ok(outcome);
        }
        let [reference, _] = equiv(&optimized, &optimized, &options)?.sides;
        let mut random = fastrand::Rng::with_seed(self.seed ^ optimized.module.instruction_count() as u64);
        for mutant in mutants::of(&optimized, &reference.reached, &mut random).take(self.mutants) {
            let show = |shader: &Shader| Listing::new(&shader.module).instruction(mutant.func, mutant.inst).to_string();
            let is_caught =
                equiv(&optimized, &mutant.shader, &options).with_context(|| show(&optimized))?.difference.is_some();
            let describe = || match mutant.change {
                Change::Removal => format!("the removal of {}", show(&optimized)),
                _ => format!("{}  ->  {}", show(&optimized), show(&mutant.shader)),
            };
            outcome.mutants.push((mutant.change, (!is_caught).then(describe)));
        }
        Ok(outcome)
    }
}

fn share(part: usize, whole: usize) -> String {
    format!("{part} of {whole} ({:.1}%)", 100.0 * part as f64 / whole.max(1) as f64)
}

/// Fails if `output` does not do what `input` does. It is `None` if the input cannot be run.
pub fn does_the_same(input: &[u8], output: &[u8], trials: u32) -> Option<Result<()>> {
    let input = samples::shader(input).ok()?;
    samples::shader(output)
        .map_or_else(|error| Some(Err(error)), |output| shader_does_the_same(&input, &output, trials))
}

/// The same for shaders that are loaded.
pub fn shader_does_the_same(input: &Shader, output: &Shader, trials: u32) -> Option<Result<()>> {
    let options = Options { trials, ..Options::default() };
    match equiv(input, output, &options) {
        Ok(report) => Some(report.difference.map_or(Ok(()), |difference| Err(anyhow!("{difference}")))),
        // These are always the input's doing.
        Err(Error::Budget { .. } | Error::Unstable) => None,
        Err(error) => equiv(input, input, &options).is_ok().then(|| Err(error.into())),
    }
}
