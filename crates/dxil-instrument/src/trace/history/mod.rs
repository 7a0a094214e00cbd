//! What one invocation did, in the source's terms: the lines that ran, their call stacks, and what each changed.
//!
//! The records alone would give stale values, since a compiler drops the record of an assignment whose value nothing
//! uses, even at `-Od`. So the stepper follows the source too. From one [stop](super::symbols::Stop) to the next it
//! takes the statements that may have run, and matches what they assign with the records in between. What finds no
//! record is lost, and a statement that finds one gets a step even if it has no instruction.
//!
//! ```text
//! float a = f();          stop, record a = 3       step: a = 3
//! float2x2 m = {...};     record m = ...           step: m = ...
//! a = a * 9;                                       a is lost
//! g(m);                   stop                     step
//! ```

mod calls;
mod journal;
mod matching;
mod program;
mod rivalry;
mod stepper;
mod walk;

use std::ops::Range;
use std::sync::Arc;

pub(super) use program::Chain;
pub use program::{Frame, Program, Variable};
pub use stepper::Stepper;

use super::Number;

/// What a cell holds.
#[derive(Clone, Copy, Debug, Default)]
pub enum Content {
    /// Nothing has been assigned.
    #[default]
    Unset,
    /// The compiler did not keep the value.
    Lost,
    /// This value.
    Known(Number),
}

impl Content {
    /// The value, if there is one.
    pub fn number(self) -> Option<Number> {
        if let Self::Known(number) = self { Some(number) } else { None }
    }
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Known(one), Self::Known(other)) => one.bits() == other.bits(),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// A statement, with the calls that led there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// Its function, among [`Program::frames`].
    pub frame: usize,
    /// Its position in that.
    pub statement: usize,
    /// Its file, among [`Program::files`].
    pub file: usize,
    /// Its first line.
    pub line: u32,
    /// Its last line.
    pub last_line: u32,
    /// Where it starts; zero if unknown.
    pub column: u32,
    /// The call, among [`History::spots`].
    pub caller: Option<usize>,
    /// How many callers there are.
    pub depth: usize,
}

/// One visit to a line.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Its first statement, among [`History::spots`].
    pub spot: u32,
    /// The position of its last one in the function.
    pub last_statement: u32,
    /// The first of the changes since the step before, by code that has no step.
    pub first_change: u32,
    /// The first of the changes that it made itself.
    pub own_change: u32,
    /// Whether it goes on with a line after a call.
    pub is_resumed: bool,
    instruction: u32,
}

/// The steps of one invocation.
#[derive(Clone, Debug)]
pub struct History {
    /// The source's files, functions and variables.
    pub program: Arc<Program>,
    /// The places that it was at.
    pub spots: Vec<Spot>,
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// Each cell that changed, in order, and its new content.
    pub changes: Vec<(u32, Content)>,
    /// Whether its records end at an instruction that may discard the pixel.
    pub ends_at_discard: bool,
}

impl History {
    /// How many steps there are.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Where a step is.
    pub fn spot(&self, step: usize) -> &Spot {
        &self.spots[self.steps[step].spot as usize]
    }

    /// The number of the instruction at which a step was seen, or else of the next one that was.
    pub fn instruction(&self, step: usize) -> u32 {
        self.steps[step].instruction
    }

    /// The positions of the changes from the end of the step before to the end of this one.
    pub fn span(&self, step: usize) -> Range<usize> {
        let end = self.steps.get(step + 1).map_or(self.changes.len(), |next| next.first_change as usize);
        self.steps[step].first_change as usize..end
    }

    /// What those leave behind, in the order of the cells.
    pub fn changed(&self, step: usize) -> Vec<(u32, Content)> {
        let mut changed: Vec<_> = self.changes[self.span(step)].iter().rev().copied().collect();
        changed.sort_by_key(|&(cell, _)| cell);
        changed.dedup_by_key(|&mut (cell, _)| cell);
        changed.retain(|&(_, content)| content != Content::Unset);
        changed
    }
}
