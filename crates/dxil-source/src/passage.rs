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
    /// The way to the next time that `to` runs, if there is one. `branches` are the conditions on which the
    /// function's code branches anywhere, in order.
    pub fn passage(&self, from: Departure, to: usize, branches: &[usize]) -> Option<Passage> {
        let jump = if let StatementKind::Jump(it) = self.statements[from.statement].kind { Some(it) } else { None };
        let next = jump.unwrap_or(from.statement + 1);
        let mut walk = Walk { function: self, branches, from, to, horizon: to + 1, passage: Passage::default() };
        walk.add(from.statement, true);
        if next <= to {
            walk.leave_loops(None, next..to);
        } else {
            let is_left = |region: &Region| jump.is_some_and(|target| target >= region.statements.end);
            let around = self.regions_of(to).find(|region| walk.is_in_loop(region) && !is_left(region))?;
            walk.horizon = around.statements.end;
            walk.leave_loops(Some(around), next..around.statements.end);
            walk.passage.passed.iter_mut().for_each(|passed| passed.is_merged = true);
            walk.horizon = to + 1;
            walk.along(around.statements.start..to, false, true);
        }
        let is_entered = |it: &&Region| !it.statements.contains(&from.statement) || next > to && !walk.is_in_loop(it);
        let mut entered = self.regions_of(to).take_while(is_entered);
        let is_guessed = entered.any(|region| region.kind != RegionKind::Loop && !walk.has_chosen(region));
        walk.passage.is_speculative |= is_guessed;

        let unrolled =
            |end| self.regions_of(end).filter(|it| from.is_optimized && self.is_unrolled(it, branches)).last();
        let mut loops: Vec<_> = [from.statement, to].into_iter().filter_map(unrolled).collect();
        loops.dedup_by_key(|region| region.condition);
        loops.into_iter().for_each(|region| walk.doubt(region));
        Some(walk.passage)
    }

    /// Whether a statement is in a loop that the code, which has these `branches`, never branches out of.
    pub fn is_in_unrolled_loop(&self, statement: usize, branches: &[usize]) -> bool {
        self.regions_of(statement).any(|region| self.is_unrolled(region, branches))
    }

    /// Whether this is a loop that the code never branches out of. Any number of its rounds may be folded into one
    /// instruction, and DXC's records of its counter may be those of another round.
    fn is_unrolled(&self, region: &Region, branches: &[usize]) -> bool {
        let is_branch = |condition| branches.binary_search(&condition).is_ok();
        let is_exit = |statement: usize| {
            matches!(self.statements[statement].kind, StatementKind::Jump(target) if target >= region.statements.end)
                && self.regions_of(statement).next().is_some_and(|guard| is_branch(guard.condition))
        };
        region.kind == RegionKind::Loop && !is_branch(region.condition) && !region.statements.clone().any(is_exit)
    }

    /// Whether a statement has a condition of its own on which the code, which has these `branches`, never branches.
    pub fn has_lost_condition(&self, statement: usize, branches: &[usize]) -> bool {
        self.regions_of(statement).next().is_some_and(|region| match region.kind {
            RegionKind::Loop => self.is_unrolled(region, branches),
            RegionKind::Arm | RegionKind::Case => branches.binary_search(&region.condition).is_err(),
        })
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
    branches: &'f [usize],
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

    /// Takes it that anything in a loop may have run, and that nothing in it did for certain.
    fn doubt(&mut self, region: &Region) {
        let (passed, has) = (&mut self.passage.passed, |it: &Passed| region.statements.contains(&it.statement));
        let first = passed.iter().skip(1).position(has).map(|position| position + 1);
        let at = first.unwrap_or(if has(&passed[0]) { 1 } else { passed.len() });
        let rest: Vec<_> = passed.drain(at..).filter(|it| !has(it)).collect();
        // Twice, so that no count of records fits.
        let doubtful = region.statements.clone().chain(region.statements.clone());
        passed.extend(doubtful.map(|statement| Passed { statement, is_certain: false, is_merged: true }).chain(rest));
    }

    /// Goes along `range`, out of the loops that end in it and up to the end of the one that is `repeated`.
    fn leave_loops(&mut self, repeated: Option<&Region>, mut range: Range<usize>) {
        let is_repeated = |region: &Region| repeated.is_some_and(|it| std::ptr::eq(it, region));
        let around = self.function.regions_of(self.from.statement).take_while(|region| !is_repeated(region));
        let end = range.end;
        for region in around.filter(|it| it.kind == RegionKind::Loop && it.statements.end <= end) {
            let is_tested =
                self.from.statement == region.condition && (self.from.has_branched || !self.from.is_optimized);
            if !is_tested {
                let first = self.passage.passed.len();
                self.along(range.start..region.statements.end, true, false);
                // The optimizer may have left the loop by a branch of its own making.
                let is_certain = !self.from.is_optimized && !self.from.has_branched;
                self.passage.passed[first..].iter_mut().for_each(|passed| passed.is_certain &= is_certain);
                if self.from.is_optimized && !self.from.has_branched {
                    self.doubt(region);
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
                let would_show = !self.from.is_optimized && !function.has_lost_condition(statement, self.branches);
                if is_ruled_out || with_start && self.has_chosen(aside) && would_show {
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
