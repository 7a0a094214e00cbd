//! One invocation's steps, and its call stack and variables at any of them.

use std::sync::OnceLock;

use dxil_instrument::trace::history::Stepper;
use dxil_instrument::trace::symbols::Part;
use dxil_instrument::{Layout, Map, Shortfall, Words};
use foldhash::HashSet;

use crate::{Content, History, Program, Spot, Value, Variable};

/// Why there is nothing to step through.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The shader was instrumented with other kinds.
    #[error("the map has no trace; make one with `dxil instrument trace`")]
    NoTrace,
    /// The map or the buffer is damaged.
    #[error(transparent)]
    Decode(#[from] dxil_instrument::Error),
    /// The buffer has no record of this invocation.
    #[error("{0} never ran")]
    NeverRan(String),
    /// The buffer ends before an invocation's first step.
    #[error("{0}")]
    Incomplete(Shortfall),
    /// It ran less often than was asked for.
    #[error("there is no invocation {wanted}; the trace has {found}, counted from 1")]
    NoInvocation {
        /// The one that was asked for.
        wanted: usize,
        /// How many there are.
        found: usize,
    },
}

/// What one invocation of a shader did.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Its steps.
    pub history: History,
    /// What ran, such as `thread 3,0,0`.
    pub subject: String,
    /// Which run of that this is, counted from one. A pixel runs once for each triangle that covers it.
    pub invocation: usize,
    /// How many runs there were.
    pub invocations: usize,
    /// Why the steps end before the shader did, if they do.
    pub cut_short: Option<String>,
    /// For each cell, the positions of its changes.
    changes: OnceLock<Vec<Vec<u32>>>,
}

/// A time in a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The step.
    pub step: usize,
    /// Whether its line has run.
    pub is_after: bool,
}

impl Moment {
    /// When a step's line is about to run.
    pub fn before(step: usize) -> Self {
        Self { step, is_after: false }
    }

    /// When it has run.
    pub fn after(step: usize) -> Self {
        Self { step, is_after: true }
    }
}

/// A function that is running at some moment.
#[derive(Clone, Copy, Debug)]
pub struct StackFrame<'a> {
    /// Its name.
    pub function: &'a str,
    /// Where it is.
    pub spot: &'a Spot,
    /// The moment.
    pub moment: Moment,
}

impl Recording {
    /// Decodes the buffer of the map's trace. `invocation` is counted from one.
    pub fn open(map: &Map, buffer: &[u8], invocation: usize) -> Result<Self, Error> {
        let mut entries = map.instruments.iter();
        let found = entries.find_map(|it| {
            if let Layout::Trace(trace) = &it.layout { Some((trace, it.buffers.first()?)) } else { None }
        });
        let (trace, binding) = found.ok_or(Error::NoTrace)?;
        let (size, needed) = (buffer.len() as u64, binding.size.into());
        let (words, subject) = (Words(buffer), "the traced invocation".to_owned());
        let decoded = trace.records(words)?;
        // Nothing that is read lies behind the counter.
        let is_truncated = words.get(trace.size.counter()).is_none();
        let shortfall = is_truncated
            .then(|| Shortfall::Truncated { buffer: binding.name.clone(), size, needed })
            .or(decoded.overflow);

        let invocations = decoded.findings.len();
        let history = match decoded.findings.get(invocation.wrapping_sub(1)) {
            Some(records) => Some(Stepper::new(trace)?.history(records, words)),
            None if invocations > 0 => return Err(Error::NoInvocation { wanted: invocation, found: invocations }),
            None => None,
        };
        let Some(history) = history.filter(|history| !history.is_empty()) else {
            return Err(shortfall.map_or(Error::NeverRan(subject), Error::Incomplete));
        };
        let cut_short = shortfall.map(|shortfall| shortfall.to_string());
        Ok(Self { history, subject, invocation, invocations, cut_short, changes: OnceLock::new() })
    }

    /// How many steps there are; never none.
    #[expect(clippy::len_without_is_empty, reason = "it never is")]
    pub fn len(&self) -> usize {
        self.history.len()
    }

    /// The source's files, functions and variables.
    pub fn program(&self) -> &Program {
        &self.history.program
    }

    /// What the user should know before looking at the steps.
    pub fn notes(&self) -> Vec<String> {
        let (program, Self { subject, invocation, invocations, .. }) = (self.program(), self);
        let quality = if program.is_by_instruction {
            Some("without debug information the shader is stepped by instruction; compile with -Zi, or give its PDB")
        } else if program.variables.iter().any(|variable| variable.is_doubtful) {
            Some("some values are left out, since the source cannot be read as the compiler read it; see its `#if`s")
        } else if !program.has_source() {
            Some("the source is not known, so calls and values may be missing; instrument a -Zi shader again")
        } else {
            program.is_optimized.then_some("the shader is optimized, so some lines and values are gone; -Od keeps more")
        };
        let runs = (*invocations > 1)
            .then(|| format!("{subject} ran {invocations} times, and this is invocation {invocation}"));
        let end = self.cut_short.as_ref().map(|cause| format!("the steps end early: {cause}"));
        let end =
            end.or_else(|| self.history.ends_at_discard.then(|| format!("{subject} is discarded at its last step")));
        [quality.map(str::to_owned), runs, end].into_iter().flatten().collect()
    }

    /// The running functions, the innermost first.
    pub fn stack(&self, moment: Moment) -> Vec<StackFrame<'_>> {
        let spots =
            std::iter::successors(Some(self.history.spot(moment.step)), |it| Some(&self.history.spots[it.caller?]));
        spots.map(|spot| StackFrame { function: &self.program().frames[spot.frame].function, spot, moment }).collect()
    }

    /// The parameters and variables that a function can see, in the order of their declarations.
    pub fn locals(&self, frame: StackFrame<'_>) -> Vec<&Variable> {
        let StackFrame { spot, moment, .. } = frame;
        let has_run = moment.is_after && spot == self.history.spot(moment.step);
        let statement = if has_run { self.history.steps[moment.step].last_statement as usize } else { spot.statement };
        let is_declared = |first: usize| has_run || first < statement || first == 0;
        let variables = self.program().frames[spot.frame].variables.iter().map(|&it| &self.program().variables[it]);
        let mut visible: Vec<&Variable> = variables.collect();
        visible.retain(|variable| match &variable.scope {
            Some(scope) => scope.contains(&statement) && is_declared(scope.start),
            None => self.is_assigned(variable, moment),
        });
        // An inner variable hides an outer one of its name.
        let mut names = HashSet::default();
        visible.reverse();
        visible.retain(|&variable| names.insert(&*variable.name));
        visible.reverse();
        visible
    }

    /// The static variables. Without debug information, the results of instructions.
    pub fn statics(&self, moment: Moment) -> Vec<&Variable> {
        let all = self.program().statics.iter().map(|&variable| &self.program().variables[variable]);
        all.filter(|variable| self.is_assigned(variable, moment)).collect()
    }

    fn is_assigned(&self, variable: &Variable, moment: Moment) -> bool {
        self.program().types.cells(variable.part).any(|cell| self.last_change(cell, moment).is_some())
    }

    /// What a variable or a part of one holds.
    pub fn value(&self, part: Part, moment: Moment) -> Value<'_> {
        let content = |cell| self.last_change(cell, moment).map_or(Content::Unset, |it| self.history.changes[it].1);
        Value::new(&self.program().types, part, content)
    }

    /// The steps that change it, in order.
    pub fn writers(&self, part: Part) -> Vec<usize> {
        let changes = self.program().types.cells(part).flat_map(|cell| self.changes_of(cell));
        let step = |&change: &u32| self.history.steps.partition_point(|step| step.first_change <= change) - 1;
        let mut steps: Vec<_> = changes.map(step).collect();
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    fn last_change(&self, cell: u32, Moment { step, is_after }: Moment) -> Option<usize> {
        let end = if is_after { self.history.span(step).end as u32 } else { self.history.steps[step].own_change };
        let changes = self.changes_of(cell);
        changes[..changes.partition_point(|&change| change < end)].last().map(|&change| change as usize)
    }

    fn changes_of(&self, cell: u32) -> &[u32] {
        let index = || {
            let mut index = vec![Vec::new(); self.program().cells()];
            self.history.changes.iter().zip(0..).for_each(|(&(cell, _), change)| index[cell as usize].push(change));
            index
        };
        &self.changes.get_or_init(index)[cell as usize]
    }
}
