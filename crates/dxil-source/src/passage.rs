//! What the source may have done between two statements that a shader was seen at.
//!
//! ```text
//! a = f();            seen
//! b = 1;              ran, although it has no instruction
//! if (a > 0) c = 2;   may have run: an optimizer can make it a `select`, or drop it
//! d = g();            seen
//! ```

use std::ops::Range;

use crate::outline::{Region, RegionKind};
use crate::{Function, StatementKind};

/// How a statement was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Departure {
    /// The statement.
    pub statement: usize,
    /// Whether it is a condition, and the code really branched on it.
    pub has_branched: bool,
    /// Whether an optimizer may have flattened branches and unrolled loops without a trace.
    pub is_optimized: bool,
}

/// The way from one statement to another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// The statement that was left, then in order those that may have run before the other.
    pub passed: Vec<Passed>,
    /// Whether it goes back to the start of a loop.
    pub repeats: bool,
    /// Whether it needs a condition to hold on which the code did not branch. Then an instruction at its end may have
    /// run ahead, and proves nothing.
    pub is_speculative: bool,
}

/// A statement on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passed {
    /// The statement.
    pub statement: usize,
    /// Whether it ran, and not only may have.
    pub is_certain: bool,
    /// Whether paths join after it, so that a value merged from them includes what it assigned.
    pub is_merged: bool,
}

impl Function {
    /// The way to the next time that `to` runs, if there is one.
    pub fn passage(&self, from: Departure, to: usize) -> Option<Passage> {
        let jump = if let StatementKind::Jump(it) = self.statements[from.statement].kind { Some(it) } else { None };
        let next = jump.unwrap_or(from.statement + 1);
        let mut walk = Walk { function: self, from, to, horizon: to + 1, passage: Passage::default() };
        walk.add(from.statement, true);
        let mut last_round = 1;
        if next <= to {
            walk.leave_loops(None, next..to);
        } else {
            let is_left = |region: &Region| jump.is_some_and(|target| target >= region.statements.end);
            let around = self.regions_of(to).find(|region| walk.is_in_loop(region) && !is_left(region))?;
            walk.horizon = around.statements.end;
            walk.leave_loops(Some(around), next..around.statements.end);
            if !walk.has_chosen(around) && to != around.condition {
                walk.doubt(around, usize::MAX);
            }
            walk.passage.passed.iter_mut().for_each(|passed| passed.is_merged = true);
            (walk.passage.repeats, walk.horizon, last_round) = (true, to + 1, walk.passage.passed.len());
            walk.along(around.statements.start..to, false, true);
        }
        let is_entered = |it: &&Region| !it.statements.contains(&from.statement) || next > to && !walk.is_in_loop(it);
        for region in self.regions_of(to).take_while(is_entered).collect::<Vec<_>>() {
            if region.kind != RegionKind::Loop {
                walk.passage.is_speculative |= !walk.has_chosen(region);
            } else if to != region.condition {
                let mut passed = walk.passage.passed.iter().enumerate().skip(last_round);
                let first = passed.find(|(_, passed)| region.statements.contains(&passed.statement));
                walk.doubt(region, first.map_or(usize::MAX, |(at, _)| at));
            }
        }
        Some(walk.passage)
    }

    /// The regions around a statement, outwards.
    fn regions_of(&self, statement: usize) -> impl Iterator<Item = &Region> {
        let region = |index: Option<usize>| Some(&self.regions[index?]);
        std::iter::successors(region(self.statements[statement].region), move |inner| region(inner.parent))
    }

    /// Whether a statement is the condition of a loop.
    pub fn is_loop(&self, condition: usize) -> bool {
        self.regions_of(condition).next().is_some_and(|it| it.kind == RegionKind::Loop && it.condition == condition)
    }

    /// Whether a statement is within the `if` or `switch` that has this condition.
    pub fn is_chosen_by(&self, statement: usize, condition: usize) -> bool {
        self.regions_of(statement).any(|region| region.kind != RegionKind::Loop && region.condition == condition)
    }
}

struct Walk<'f> {
    function: &'f Function,
    from: Departure,
    to: usize,
    /// A jump to this statement or a later one would miss the goal.
    horizon: usize,
    passage: Passage,
}

impl Walk<'_> {
    fn add(&mut self, statement: usize, is_certain: bool) {
        let has = |region: &Region, statement| region.statements.contains(&statement);
        let is_merged = !is_certain
            || self.function.regions_of(statement).any(|region| !has(region, self.to))
            || self.function.regions_of(self.to).any(|it| it.kind == RegionKind::Loop && !has(it, statement))
            || self.function.regions_of(self.to).any(|it| it.kind == RegionKind::Loop && it.condition == statement);
        self.passage.passed.push(Passed { statement, is_certain, is_merged });
    }

    fn has_chosen(&self, region: &Region) -> bool {
        self.from.has_branched && region.condition == self.from.statement
    }

    /// Whether this is a loop around the start.
    fn is_in_loop(&self, region: &Region) -> bool {
        region.kind == RegionKind::Loop && region.statements.contains(&self.from.statement)
    }

    /// An optimized loop that does not branch may be unrolled, and any number of its rounds folded away. So anything
    /// in it may have run, before the entry `at` of the passage.
    fn doubt(&mut self, region: &Region, at: usize) {
        let statements = region.statements.clone().filter(|_| self.from.is_optimized);
        let at = at.min(self.passage.passed.len());
        let doubtful = statements.map(|statement| Passed { statement, is_certain: false, is_merged: true });
        self.passage.passed.splice(at..at, doubtful);
    }

    /// Goes along `range`, out of the loops that end in it and up to the end of the one that is `repeated`.
    fn leave_loops(&mut self, repeated: Option<&Region>, mut range: Range<usize>) {
        let is_repeated = |region: &Region| repeated.is_some_and(|it| std::ptr::eq(it, region));
        let around = self.function.regions_of(self.from.statement).take_while(|region| !is_repeated(region));
        let end = range.end;
        for region in around.filter(|it| it.kind == RegionKind::Loop && it.statements.end <= end) {
            if !self.has_chosen(region) {
                let first = self.passage.passed.len();
                self.along(range.start..region.statements.end, true, false);
                // After a branch within the loop, the rest of the round may have been skipped.
                if self.from.has_branched {
                    self.passage.passed[first..].iter_mut().for_each(|passed| passed.is_certain = false);
                } else {
                    self.doubt(region, usize::MAX);
                }
            }
            range.start = range.start.max(region.statements.end);
        }
        self.along(range, true, repeated.is_none());
    }

    /// Adds the statements of `range`, which is in the same round as the start, the goal or both.
    fn along(&mut self, range: Range<usize>, with_start: bool, with_goal: bool) {
        let ends = [with_start.then_some(self.from.statement), with_goal.then_some(self.to)];
        let is_on_way = |region: &Region| ends.iter().flatten().any(|end| region.statements.contains(end));
        let (function, mut certain_from) = (self.function, 0);
        for statement in range {
            let aside = function.regions_of(statement).take_while(|region| !is_on_way(region)).last();
            if let Some(aside) = aside {
                let is_other_arm = |it: &Region| it.kind == RegionKind::Arm && it.condition == aside.condition;
                let is_ruled_out = ends.iter().flatten().any(|&end| function.regions_of(end).any(is_other_arm));
                if is_ruled_out || with_start && self.has_chosen(aside) && !self.from.is_optimized {
                    continue;
                }
            }
            self.add(statement, aside.is_none() && statement >= certain_from);
            match function.statements[statement].kind {
                StatementKind::Jump(target) if target < self.horizon => certain_from = certain_from.max(target),
                StatementKind::Jump(_) => self.passage.is_speculative |= !aside.is_some_and(|it| self.has_chosen(it)),
                _ => {}
            }
        }
    }
}
