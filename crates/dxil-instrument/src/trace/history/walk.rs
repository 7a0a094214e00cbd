//! Following the source from stop to stop: out of functions, along statements, and into others.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use dxil_source::{Call, Departure, Passage, Passed, WriteKind};
use foldhash::HashMap;

use super::calls::Calls;
use super::journal::Journal;
use super::matching::{Origin, Record, Site, Window};
use super::program::Level;
use super::rivalry::Rivalries;
use super::{Chain, Content, History, Program};
use crate::trace::symbols::{Stop, StopKind};

/// A stop, and its statement.
#[derive(Debug)]
pub(super) struct Goal {
    pub stop: Stop,
    pub chain: Chain,
}

/// One part of the way to the next stop.
enum Move {
    /// A statement makes the assignments of these sites.
    Run {
        level: Level,
        passed: Passed,
        is_running: bool,
        sites: Range<usize>,
    },
    Return,
    Resume,
    Call(Level),
    /// The running function gets to this statement.
    Reach(usize),
}

pub(super) struct Walk<'a> {
    program: &'a Program,
    journal: Journal<'a>,
    window: Window<'a>,
    rivalries: Rivalries,
    calls: Calls<'a>,
    moves: Vec<Move>,
    passages: HashMap<(usize, Departure, usize), Option<Rc<Passage>>>,
    /// The last stop that was believed, and whether one has come since that was not.
    last: Option<Stop>,
    is_astray: bool,
    /// Room for the changes of one statement.
    changes: Vec<(u32, Content, bool)>,
    assigned: Vec<(u32, Content)>,
}

impl<'a> Walk<'a> {
    pub fn new(program: &'a Arc<Program>) -> Self {
        let (journal, window) = (Journal::new(program), Window::new(program));
        let (rivalries, moves, passages, changes, assigned) = Default::default();
        let calls = Calls::new(program);
        Self {
            program,
            journal,
            window,
            rivalries,
            calls,
            moves,
            passages,
            last: None,
            is_astray: false,
            changes,
            assigned,
        }
    }

    pub fn record(&mut self, mut record: Record) {
        if self.is_astray && record.origin == Origin::Statement {
            record.origin = Origin::Unknown;
        }
        self.window.records.push(record);
    }

    pub fn arrive(&mut self, goal: &Goal) {
        let is_sure = !self.program.is_optimized || !matches!(goal.stop.kind, StopKind::Value | StopKind::Repeat);
        self.is_astray = self.plan(goal).is_none_or(|is_speculative| is_speculative && !is_sure);
        if self.is_astray {
            self.moves.clear();
            self.window.sites.clear();
            return;
        }
        (self.last, self.journal.instruction) = (Some(goal.stop), goal.stop.instruction);
        self.journal.column = goal.stop.place.column;
        if !self.moves.is_empty() {
            self.go();
        }
    }

    pub fn finish(mut self) -> History {
        if let Some(top) = self.journal.stack.len().checked_sub(1) {
            self.plan_running(top, false);
            self.go();
        }
        self.journal.finish()
    }

    /// Finds the moves to `goal`, and answers whether they are speculative. `None` if the source has no way there.
    fn plan(&mut self, Goal { stop, chain }: &Goal) -> Option<bool> {
        let (stack, is_called) = (&self.journal.stack, self.last.is_some_and(|last| last.kind == StopKind::Call));
        let known = stack.iter().position(|activation| activation.level.frame == chain[0].frame);
        let base = known.unwrap_or(if is_called { stack.len() } else { 0 });
        let equal =
            stack[base..].iter().zip(chain).take_while(|(activation, level)| activation.level == **level).count();
        let is_there = equal == chain.len() && base + equal == stack.len();
        if is_there && !self.is_repeated(stop, chain[equal - 1]) {
            return Some(false);
        }
        let stack = &self.journal.stack;
        let is_moved = stack.get(base + equal).zip(chain.get(equal)).is_some_and(|(it, to)| it.level.frame == to.frame);
        let is_called_again = (base + equal)
            .checked_sub(1)
            .zip(chain.get(equal))
            .is_some_and(|(caller, callee)| equal > 0 && !is_moved && stack[caller].called.contains(&callee.frame));
        let is_next_round = is_called_again && self.is_unrolled(base + equal);
        // The levels that stay on the stack, and the way of the last of them if it leaves its statement.
        let (kept, way) = match equal + usize::from(is_moved) {
            kept if is_moved || is_there || is_next_round => {
                self.find_way(base, &chain[..kept]).map(|(kept, way)| (kept, Some(way)))?
            }
            kept => (kept, None),
        };
        for depth in (base + kept..self.journal.stack.len()).rev() {
            let level = self.journal.stack[depth].level;
            let end = self.program.function(level.frame).map(|function| function.statements.len() - 1);
            let way = end.and_then(|end| self.passage(level, self.has_branched(depth), end));
            self.plan_way(level.frame, Some(depth), &way.unwrap_or_else(|| leap(level)));
            self.moves.push(Move::Return);
        }
        let mut is_speculative = false;
        match ((base + kept).checked_sub(1), way) {
            (Some(depth), Some(way)) => {
                is_speculative = self.plan_way(chain[kept - 1].frame, Some(depth), &way);
                self.moves.push(Move::Reach(chain[kept - 1].statement));
            }
            (Some(depth), None) => {
                // A callee may build its result in the variable of its caller, and so seem to return early.
                is_speculative = is_called_again;
                self.plan_running(depth, true);
            }
            (None, _) => {}
        }
        for &level in &chain[kept..] {
            if self.program.function(level.frame).is_none() {
                self.moves.push(Move::Call(level));
                continue;
            }
            let head = Level { statement: 0, ..level };
            self.moves.push(Move::Call(head));
            let way = self.passage(head, false, level.statement).unwrap_or_else(|| leap(head));
            is_speculative |= self.plan_way(level.frame, None, &way);
            self.moves.extend((level != head).then_some(Move::Reach(level.statement)));
        }
        Some(is_speculative)
    }

    /// Whether a stop in the running statement belongs to its next run.
    fn is_repeated(&self, stop: &Stop, level: Level) -> bool {
        let is_back = self.last.is_some_and(|last| stop.instruction <= last.instruction);
        if self.program.statement(level).is_none() {
            return is_back;
        }
        // An optimized loop may have no stop between its first test and its second.
        let has_run = self.program.is_optimized && stop.kind == StopKind::Branch && !self.window.records.is_empty();
        let is_tested = self.program.is_loop(level) && self.last.is_some_and(|last| last.kind == StopKind::Branch);
        stop.kind == StopKind::Repeat && self.is_unrolled(self.journal.stack.len()) || is_tested && (is_back || has_run)
    }

    /// Whether any of the outermost `levels` of the stack is in an unrolled loop.
    fn is_unrolled(&self, levels: usize) -> bool {
        self.journal.stack[..levels].iter().any(|activation| self.program.is_unrolled(activation.level))
    }

    /// The way of the innermost of `levels` to its statement or else, as when a call runs again, that of a caller.
    fn find_way(&mut self, base: usize, levels: &[Level]) -> Option<(usize, Rc<Passage>)> {
        (0..levels.len()).rev().find_map(|index| {
            let from = self.journal.stack[base + index].level;
            let way = self.passage(from, self.has_branched(base + index), levels[index].statement);
            let is_trusted = !self.program.is_optimized || self.program.function(from.frame).is_none();
            Some((index + 1, way.or_else(|| is_trusted.then(|| leap(from)))?))
        })
    }

    fn has_branched(&self, depth: usize) -> bool {
        depth + 1 == self.journal.stack.len() && self.last.is_some_and(|last| last.kind == StopKind::Branch)
    }

    fn passage(&mut self, from: Level, has_branched: bool, to: usize) -> Option<Rc<Passage>> {
        let (program, is_optimized) = (self.program, self.program.is_optimized);
        let departure = Departure { statement: from.statement, has_branched, is_optimized };
        let find =
            || program.function(from.frame)?.passage(departure, to, &program.frames[from.frame].branches).map(Rc::new);
        self.passages.entry((from.frame, departure, to)).or_insert_with(find).clone()
    }

    /// Adds the moves of a way whose first statement is running at `depth`, or else is a function's head.
    fn plan_way(&mut self, frame: usize, depth: Option<usize>, way: &Passage) -> bool {
        for (position, &passed) in way.passed.iter().enumerate() {
            self.plan_run(frame, passed, depth.filter(|_| position == 0), false);
        }
        way.is_speculative
    }

    fn plan_running(&mut self, depth: usize, is_unfinished: bool) {
        let level = self.journal.stack[depth].level;
        self.plan_run(level.frame, leap(level).passed[0], Some(depth), is_unfinished);
    }

    fn plan_run(&mut self, frame: usize, passed: Passed, depth: Option<usize>, is_unfinished: bool) {
        let (program, level, first) =
            (self.program, Level { frame, statement: passed.statement }, self.window.sites.len());
        let running = depth.map(|depth| &self.journal.stack[depth]);
        let is_start = self.journal.stack.is_empty() && self.moves.len() == 1;
        // The head assigns once, when the function is called.
        let targets = if running.is_some() && level.statement == 0 { &[] } else { program.targets(level) };
        for target in targets.iter().chain(if is_start { &program.start[..] } else { &[] }) {
            let mut is_unrecorded = match program.is_optimized {
                // DXC records the result of an atomic operation as zero if nothing uses it.
                true => program.statement(level).is_some_and(|it| it.calls.iter().any(is_atomic)),
                false => {
                    (!passed.is_certain || target.kind == WriteKind::Conditional)
                        && program.is_deleted(level, target.kind)
                }
            };
            let is_certain = match target.kind {
                // A call that has steps makes its assignments itself.
                WriteKind::Argument(call) | WriteKind::SideEffect(call) => {
                    let name = program.statement(level).map(|statement| &statement.calls[call].name);
                    let is_it = |&frame: &usize| match program.call_of(frame, level) {
                        Some((found, _)) => found == call,
                        None => program.function(frame).map(|function| &function.name) == name,
                    };
                    if is_unfinished || running.is_some_and(|it| it.called.iter().any(is_it)) {
                        continue;
                    }
                    is_unrecorded |= !program.is_optimized && !program.has_callee(level, call);
                    if running.is_some() && !program.is_optimized && !is_unrecorded {
                        continue;
                    }
                    false
                }
                kind => passed.is_certain && kind != WriteKind::Conditional,
            };
            let passed = Passed { is_certain, is_merged: passed.is_merged || !is_certain, ..passed };
            let since = running.map(|it| it.since);
            self.window.sites.push(Site { target, passed, since, is_unfinished, is_unrecorded });
        }
        let (is_running, sites) = (running.is_some(), first..self.window.sites.len());
        if is_running || !sites.is_empty() {
            self.moves.push(Move::Run { level, passed, is_running, sites });
        }
        // A statement that goes on after a call has returned is stepped to again.
        if is_unfinished && self.moves.len() > 1 {
            self.moves.push(Move::Resume);
        }
    }

    fn go(&mut self) {
        self.journal.tick += 1;
        self.rivalries.clear();
        let mut moves = std::mem::take(&mut self.moves);
        self.window.open(&mut self.journal, moves.iter().any(|it| matches!(it, Move::Return)));
        let last = moves.len() - 1;
        for (position, planned) in moves.drain(..).enumerate() {
            if position == last && matches!(planned, Move::Reach(_)) {
                self.window.close(&mut self.journal);
            }
            match planned {
                Move::Run { level, passed, is_running, sites } => self.run(level, passed, is_running, sites),
                Move::Reach(statement) => self.journal.step(statement),
                Move::Resume => self.journal.resume(),
                Move::Call(level) => {
                    self.journal.call(level);
                    self.journal.step(level.statement);
                }
                Move::Return => self.calls.copy_out(&mut self.journal, &self.window),
            }
        }
        self.window.close(&mut self.journal);
        self.moves = moves;
    }

    fn run(&mut self, level: Level, passed: Passed, is_running: bool, sites: Range<usize>) {
        let is_head = level.statement == 0 && !is_running;
        for site in sites {
            self.window.changes(site, &self.journal, &mut self.rivalries, &mut self.assigned);
            let is_news = self.window.sites[site].target.kind == WriteKind::Initialization;
            self.changes.extend(self.assigned.drain(..).map(|(cell, content)| (cell, content, is_news)));
        }
        let is_shown =
            |content: Content| content.number().is_some() || content == Content::Lost && !self.program.is_optimized;
        let has_news = self.changes.iter().any(|&(_, content, _)| is_shown(content));
        if is_running && (has_news || self.journal.has_waiting_changes()) {
            self.journal.resume();
        } else if has_news && passed.is_certain && !is_head {
            self.journal.step(level.statement);
        }
        for (cell, content, is_news) in self.changes.drain(..) {
            self.journal.set(cell, content, is_news);
            self.journal.mark_assigned(cell);
        }
        if is_head {
            self.calls.copy_in(&mut self.journal, &self.window);
        }
        if self.journal.is_in_step() && (is_running || is_head || has_news && passed.is_certain) {
            self.journal.show(true);
        }
        if is_head {
            self.journal.backdate();
        }
    }
}

fn is_atomic(call: &Call) -> bool {
    call.name.starts_with("Interlocked")
}

/// A way of which nothing is known but its start.
fn leap(from: Level) -> Rc<Passage> {
    let passed = vec![Passed { statement: from.statement, is_certain: true, is_merged: false }];
    Rc::new(Passage { passed, ..Passage::default() })
}
