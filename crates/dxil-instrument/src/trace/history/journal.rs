//! Writing a history: the call stack, what each cell holds, and when a change of that shows.
//!
//! A change shows only in a step that can see its variable. So an `inout` argument changes when the call returns, as
//! the language says, although the compiler lets the callee work on it in place.

use std::sync::Arc;

use dxil_source::WriteKind;
use foldhash::HashMap;
use smallvec::SmallVec;

use super::program::Level;
use super::{Content, History, Program, Spot, Step};

/// A function that is running.
pub(super) struct Activation {
    /// The statement that it is in.
    pub level: Level,
    /// The tick at which that started.
    pub since: u32,
    /// The tick at which the function was called.
    start: u32,
    /// The frames that the statement has called.
    pub called: SmallVec<[usize; 2]>,
    /// The spot of its call.
    caller: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    actual: Content,
    shown: Content,
    /// The tick of its last assignment.
    assigned: u32,
    is_pending: bool,
    /// Whether it is to show even if it is as before.
    is_news: bool,
}

pub(super) struct Journal<'a> {
    program: &'a Program,
    history: History,
    pub stack: Vec<Activation>,
    /// Counts the stops.
    pub tick: u32,
    /// The latest stop's number and column.
    pub instruction: u32,
    pub column: u32,
    cells: Vec<Cell>,
    /// How many cells of each variable are not lost.
    kept: Vec<u32>,
    /// The cells that may differ from what shows.
    pending: Vec<u32>,
    spots: HashMap<(Level, Option<usize>), usize>,
    /// The statements of the last step; empty once its function has made a call or returned.
    line: SmallVec<[usize; 4]>,
}

impl<'a> Journal<'a> {
    pub fn new(program: &'a Arc<Program>) -> Self {
        let (spots, steps, changes) = Default::default();
        let history = History { program: program.clone(), spots, steps, changes, ends_at_discard: false };
        let kept = program.variables.iter().map(|variable| program.types.scalars(variable.part.ty)).collect();
        let (cells, (stack, pending, spots, line)) = (vec![Cell::default(); program.cells()], Default::default());
        Self { program, history, stack, tick: 0, instruction: 0, column: 0, cells, kept, pending, spots, line }
    }

    pub fn finish(self) -> History {
        self.history
    }

    pub fn get(&self, cell: u32) -> Content {
        self.cells[cell as usize].actual
    }

    pub fn is_lost(&self, variable: usize) -> bool {
        self.kept[variable] == 0
    }

    pub fn is_assigned_since(&self, cell: u32, tick: u32) -> bool {
        self.cells[cell as usize].assigned > tick
    }

    pub fn mark_assigned(&mut self, cell: u32) {
        self.cells[cell as usize].assigned = self.tick;
    }

    /// With `is_news`, it shows even if the cell held the same before, as when a declaration runs again.
    pub fn set(&mut self, cell: u32, content: Content, is_news: bool) {
        let is_hidden = self.program.variable_of(cell).is_doubtful && content != Content::Unset;
        let content = if is_hidden { Content::Lost } else { content };
        let (state, kept) = (&mut self.cells[cell as usize], &mut self.kept[self.program.owner(cell)]);
        *kept = *kept + u32::from(state.actual == Content::Lost) - u32::from(content == Content::Lost);
        (state.actual, state.is_news) = (content, state.is_news || is_news && content != Content::Unset);
        if (state.is_news || content != state.shown) && !std::mem::replace(&mut state.is_pending, true) {
            self.pending.push(cell);
        }
    }

    pub fn call(&mut self, level: Level) {
        self.hide_undeclared();
        let caller = self.stack.last_mut().map(|caller| caller.called.push(level.frame)).map(|()| self.spot());
        self.stack.push(Activation { level, since: self.tick, start: self.tick, called: SmallVec::new(), caller });
        self.line.clear();
    }

    /// A variable whose initializer makes a call must not show what it held in an earlier round.
    fn hide_undeclared(&mut self) {
        let Some(&Activation { level, since, .. }) = self.stack.last().filter(|top| top.level.statement != 0) else {
            return;
        };
        let declared = self.program.targets(level).iter().filter(|target| target.kind == WriteKind::Initialization);
        for cell in declared.flat_map(|target| self.program.types.cells(target.parts[0])) {
            let state = &mut self.cells[cell as usize];
            if state.assigned <= since && std::mem::take(&mut state.shown) != Content::Unset {
                self.history.changes.push((cell, Content::Unset));
            }
        }
    }

    pub fn leave(&mut self) {
        self.stack.pop();
        self.line.clear();
    }

    /// Whether the last step is one of the running function, and no call has come since.
    pub fn is_in_step(&self) -> bool {
        !self.line.is_empty()
    }

    /// Moves the running function to a statement. That has a step, unless it is the next one on the same line.
    pub fn step(&mut self, statement: usize) {
        let Some(top) = self.stack.last_mut() else { return };
        (top.level.statement, top.since) = (statement, self.tick);
        top.called.clear();
        // A `return` passes over declarations, whose variables the closing brace can see.
        let (program, frame, start) = (self.program, top.level.frame, top.start);
        if program.function(frame).is_some_and(|function| statement + 1 == function.statements.len()) {
            let visible = program.frames[frame].variables.iter().map(|&variable| &program.variables[variable]);
            let visible = visible
                .filter(|it| it.scope.as_ref().is_some_and(|scope| scope.start > 0 && scope.contains(&statement)));
            for cell in visible.flat_map(|variable| program.types.cells(variable.part)) {
                if self.cells[cell as usize].assigned < start {
                    self.set(cell, Content::Unset, false);
                }
            }
        }
        self.add_step(true);
    }

    /// Gives the statement that a call returned to another step. What the call changed shows as that step's work.
    pub fn resume(&mut self) {
        if !self.is_in_step() {
            self.add_step(false);
        }
    }

    fn add_step(&mut self, is_start: bool) {
        let (spot, first_change) = (self.spot(), self.history.changes.len() as u32);
        let Spot { statement, file, line, .. } = self.history.spots[spot];
        let is_same_line = |step: &Step| {
            let last = self.history.spots[step.spot as usize];
            self.is_in_step() && (last.file, last.line) == (file, line) && !self.line.contains(&statement)
        };
        let is_continued = self.history.steps.last().is_some_and(is_same_line);
        if is_start {
            self.show(false);
        }
        match self.history.steps.last_mut().filter(|_| is_continued) {
            Some(step) => step.last_statement = statement as u32,
            None => {
                let (own_change, instruction) = (self.history.changes.len() as u32, self.instruction);
                let (spot, last_statement) = (spot as u32, statement as u32);
                self.history.steps.push(Step {
                    spot,
                    last_statement,
                    first_change,
                    own_change,
                    is_resumed: !is_start,
                    instruction,
                });
                self.line.clear();
            }
        }
        self.line.push(statement);
    }

    /// Makes the changes so far precede the last step. A function's head does nothing but show its parameters.
    pub fn backdate(&mut self) {
        let History { steps, changes, .. } = &mut self.history;
        steps.last_mut().into_iter().for_each(|step| step.own_change = changes.len() as u32);
    }

    /// The spot of the running statement.
    fn spot(&mut self) -> usize {
        let (program, depth) = (self.program, self.stack.len() - 1);
        let Activation { level: level @ Level { frame, statement }, caller, .. } = self.stack[depth];
        *self.spots.entry((level, caller)).or_insert_with(|| {
            let (file, line, last_line, column) = match program.statement(level) {
                Some(it) => (it.start.file, it.start.line, it.last_line, it.start.column),
                None => (program.frames[frame].file, statement as u32, statement as u32, self.column),
            };
            self.history.spots.push(Spot { frame, statement, file, line, last_line, column, caller, depth });
            self.history.spots.len() - 1
        })
    }

    /// Whether a call that has returned changed a variable of the running function.
    pub fn has_waiting_changes(&self) -> bool {
        let frame = self.stack.last().map(|top| top.level.frame);
        let is_changed = |cell: &Cell| cell.actual != cell.shown;
        self.pending
            .iter()
            .any(|&it| self.program.variable_of(it).frame == frame && is_changed(&self.cells[it as usize]))
    }

    /// Writes down the changes that the running statement can see, before it or `after`. Those of callers wait.
    pub fn show(&mut self, after: bool) {
        let Some((top, callers)) = self.stack.split_last() else { return };
        let statement = top.level.statement;
        self.pending.retain(|&cell| {
            let (variable, state) = (self.program.variable_of(cell), &mut self.cells[cell as usize]);
            let is_own = variable.frame.is_none_or(|frame| frame == top.level.frame);
            if !is_own && callers.iter().any(|caller| variable.frame == Some(caller.level.frame)) {
                return true;
            }
            let is_declared_here = variable.scope.as_ref().is_some_and(|scope| scope.start == statement);
            let is_visible = is_own && variable.scope.as_ref().is_none_or(|scope| scope.contains(&statement));
            if is_visible && (after || !is_declared_here) && (state.is_news || state.actual != state.shown) {
                state.shown = state.actual;
                self.history.changes.push((cell, state.actual));
            }
            (state.is_pending, state.is_news) = (false, false);
            false
        });
    }
}
