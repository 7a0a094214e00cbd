//! Tells whether two shaders do the same thing, by running both on generated inputs.
//!
//! Each trial makes up a world of resources and stage inputs, runs both shaders in it, and compares all that they
//! leave behind. Where they disagree, the first shader is run again with other choices for all that DXIL leaves open:
//! fast-math rounding, `undef`, the order of lanes. A disagreement counts only if no such run explains it. So integer
//! and `precise` results have to match exactly, and a fast-math result gets the slack that its own arithmetic earns.
//!
//! ```no_run
//! use dxil_exec::equiv::{Options, equiv};
//!
//! fn check(before: &dxil_shader::Shader, after: &dxil_shader::Shader) -> Result<(), dxil_exec::Error> {
//!     if let Some(difference) = equiv(before, after, &Options::default())?.difference {
//!         println!("{difference}");
//!     }
//!     Ok(())
//! }
//! ```

mod bindings;
mod calls;
mod contest;
mod inputs;
mod outcome;
mod pairs;
mod races;
mod search;
mod signatures;
mod tolerance;
mod trial;
mod usage;
mod world;

use std::collections::BTreeSet;
use std::fmt;

use dxil_ir::{Block, Func, limits};
use dxil_shader::Shader;

use self::contest::Contest;
use self::search::Search;
use self::trial::Verdict;
use crate::{Counts, Error};

/// How to compare.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Decides all inputs.
    pub seed: u64,
    /// How many sets of inputs each entry point gets. It gets up to [`Options::EXTRA_TRIALS`] times as many if it is
    /// large or has code that is hard to reach, and fewer if it is very slow.
    pub trials: u32,
    /// Whether fast-math results have to match exactly too.
    pub exact: bool,
    /// The lanes of a wave. By default it changes from trial to trial.
    pub wave_size: Option<u32>,
    /// A register space whose buffers are not compared, such as that of instrumentation. They start as zeros.
    pub ignored_space: Option<u32>,
}

impl Options {
    /// See [`Options::trials`].
    pub const EXTRA_TRIALS: u32 = 8;
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, trials: 40, exact: false, wave_size: None, ignored_space: None }
    }
}

/// What a comparison found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The first difference. The comparison ends there.
    pub difference: Option<Difference>,
    /// What the first and the second shader did in the trials that counted.
    pub sides: [Side; 2],
    /// The trials that counted.
    pub trials: u32,
    /// The trials that did not, because the first shader ran too long or was too unstable to compare with.
    pub inconclusive_trials: u32,
    /// The 32-bit results that were compared.
    pub results: u64,
    /// Those that differed, but no more than DXIL allows.
    pub tolerated_results: u64,
    /// Whether resources were matched by name, because their registers differ.
    pub matched_by_name: bool,
}

/// What one shader did.
#[derive(Clone, Debug, Default)]
pub struct Side {
    /// Its work.
    pub counts: Counts,
    /// The blocks that any lane entered.
    pub reached: BTreeSet<(Func, Block)>,
    /// How many blocks it has.
    pub blocks: usize,
}

impl Side {
    /// The share of blocks that were reached, from 0 to 1.
    pub fn coverage(&self) -> f64 {
        if self.blocks == 0 { 1.0 } else { self.reached.len() as f64 / self.blocks as f64 }
    }
}

/// A place where the shaders disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The entry point or exported function.
    pub entry: String,
    /// The trial, from zero; `None` if the shaders' interfaces differ.
    pub trial: Option<u32>,
    /// What differs.
    pub place: String,
    /// What the first and the second shader have there.
    pub values: [String; 2],
    /// How many other results of that trial differ.
    pub others: usize,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { entry, trial, place, values: [first, second], others } = self;
        write!(f, "{entry}")?;
        trial.iter().try_for_each(|trial| write!(f, ", trial {trial}"))?;
        write!(f, ": {place} is {first} in the first shader and {second} in the second")?;
        if *others > 0 { write!(f, ", and {others} more differ") } else { Ok(()) }
    }
}

/// An entry point gets no more trials once it has taken this many instructions, counted for whole waves, for each
/// that was asked for.
const WORK_PER_TRIAL: u64 = 2_500_000;
const FIRST_FEW_TRIALS: u32 = 4;

/// Compares two shaders, whose modules have to be verified. The first is the reference: the second may define what it
/// leaves undefined, but not the other way round.
///
/// It is an error if either cannot be run, if the first never ends in any trial, or if they are too slow to judge.
pub fn equiv(first: &Shader, second: &Shader, options: &Options) -> Result<Report, Error> {
    equiv_within(first, second, options, limits::COMPARED_STEPS + limits::TRIAL_STEPS * u64::from(options.trials))
}

/// The same, but all runs of an entry point together may take only `steps` instructions, counted for whole waves.
pub fn equiv_within(first: &Shader, second: &Shader, options: &Options, steps: u64) -> Result<Report, Error> {
    let shaders = [first, second];
    let mut report = Report { matched_by_name: bindings::need_names(shaders), ..Report::default() };
    for (side, shader) in report.sides.iter_mut().zip(shaders) {
        side.blocks = shader.module.bodies.iter().map(|(_, body)| body.blocks().count()).sum();
    }
    let pairs = match pairs::find(shaders) {
        Ok(pairs) => pairs,
        Err(difference) => return Ok(Report { difference: Some(*difference), ..report }),
    };
    for pair in &pairs {
        let mut contest = Contest::new(shaders, pair, options, report.matched_by_name, steps)?;
        report.difference = compare(&mut contest, options, &mut report)?;
        for (index, side) in report.sides.iter_mut().enumerate() {
            side.reached.extend(contest.reached(index));
        }
        if report.difference.is_some() {
            break;
        }
    }
    Ok(report)
}

fn compare(contest: &mut Contest<'_>, options: &Options, report: &mut Report) -> Result<Option<Difference>, Error> {
    let blocks = &contest.code().blocks;
    let mut search = Search::new(options, blocks.len(), blocks.iter().map(|block| block.instructions).sum());
    let (mut counted, mut failure) = (0, None);
    while let Some((number, inputs)) = search.next_trial() {
        match contest.trial(number, inputs, report)? {
            Verdict::Same => {
                counted += 1;
                search.learn(inputs, &contest.visits);
            }
            Verdict::Different(difference) => return Ok(Some(difference)),
            Verdict::Unstable => failure = Some(Error::Unstable),
            Verdict::Endless(error) => {
                failure = Some(error);
                search.note_endless();
            }
        }
        let is_spent = contest.work() > WORK_PER_TRIAL * u64::from(options.trials);
        if is_spent && number >= FIRST_FEW_TRIALS && counted > 0 || contest.is_hopeless() {
            break;
        }
    }
    failure.filter(|_| counted == 0).map_or(Ok(None), Err)
}
