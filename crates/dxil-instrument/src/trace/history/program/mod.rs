//! A trace's symbols and the outline of its source, joined: which cells each statement assigns.

mod joining;

use std::collections::BTreeSet;
use std::ops::Range;

use dxil_source::{Access, Call, File, Function, Position, Root, Statement, WriteKind};
use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use crate::trace::symbols::{Part, Place, Types};

/// The files, functions and variables of a shader.
#[derive(Debug, Default)]
pub struct Program {
    /// The files. One whose text is not known has no lines.
    pub files: Vec<File>,
    /// Each function, once for each call that was inlined.
    pub frames: Vec<Frame>,
    /// The types of the variables.
    pub types: Types,
    /// The variables.
    pub variables: Vec<Variable>,
    /// Those of them that are static.
    pub statics: Vec<usize>,
    /// Whether code may have been moved, merged or dropped.
    pub is_optimized: bool,
    /// Whether there is no debug information, so that a listing stands in for the source.
    pub is_by_instruction: bool,
    functions: Vec<Function>,
    /// The statics of each [`unqualified`] name.
    statics_by_name: HashMap<String, Vec<usize>>,
    /// The statements that have a stop, themselves or in a call.
    stopped: HashSet<Level>,
    /// What the start of the shader assigns: the statics.
    pub(super) start: Vec<Target>,
    /// The file of each of the symbols' paths.
    paths: Vec<usize>,
    /// The variable of each cell.
    owners: Vec<u32>,
    /// Each frame, after the frame and line of the call that it was inlined for.
    callees: BTreeSet<(Option<(usize, u32)>, usize)>,
}

/// A function, as one call has it.
#[derive(Debug, Default)]
pub struct Frame {
    /// Its name.
    pub function: String,
    /// Its parameters and variables, in the order of their declarations.
    pub variables: Vec<usize>,
    pub(super) file: usize,
    /// Its statements. Without them, each line counts as the statement of its number.
    pub(super) outline: Option<usize>,
    caller: Option<Place>,
    /// The variable of each of the outline's locals, and of `this`.
    pub(super) locals: Vec<Option<usize>>,
    pub(super) this: Option<usize>,
    /// The conditions that the code branches on, in order.
    pub(super) branches: Vec<usize>,
    /// What each statement assigns.
    pub(super) targets: Vec<Vec<Target>>,
}

/// A variable of the source.
#[derive(Debug)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its type and cells.
    pub part: Part,
    /// Its function, unless it is static.
    pub frame: Option<usize>,
    /// The statement that declares it, and those that can see it, if the source is known.
    pub scope: Option<Range<usize>>,
    /// Whether text that could not be read may assign it. Then it never has a value.
    pub is_doubtful: bool,
    /// Whether only its declaration gives it a value.
    pub(super) is_constant: bool,
    /// Whether it is a parameter that is copied back.
    pub(super) is_output: bool,
}

/// What a statement assigns of one variable.
#[derive(Clone, Debug)]
pub(super) struct Target {
    pub variable: usize,
    pub parts: SmallVec<[Part; 4]>,
    /// Whether it is all of these, and not only some that an index picks.
    pub is_exact: bool,
    pub kind: WriteKind,
}

/// A statement in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Level {
    pub frame: usize,
    pub statement: usize,
}

/// A statement, after those whose inlined calls lead to it.
pub(crate) type Chain = SmallVec<[Level; 4]>;

/// A name without its namespaces.
fn unqualified(name: &str) -> &str {
    name.rsplit_once("::").map_or(name, |(_, own)| own)
}

impl Program {
    fn whole(&self, variable: usize, kind: WriteKind) -> Target {
        Target { variable, parts: smallvec![self.variables[variable].part], is_exact: true, kind }
    }

    /// The cells that an access in `frame` reaches, in each variable that its name may mean.
    pub(super) fn resolve(&self, frame: usize, access: &Access) -> Vec<Target> {
        let variables = match &access.root {
            Root::Local(local) => Vec::from_iter(self.frames[frame].locals[*local]),
            Root::This => Vec::from_iter(self.frames[frame].this),
            Root::Global(name) => self.statics_named(name),
        };
        variables.into_iter().map(|variable| self.select(variable, access)).collect()
    }

    /// The statics that have this name, or else those that have it within a namespace.
    pub fn statics_named(&self, name: &str) -> Vec<usize> {
        let own = |variable: usize| self.variables[variable].name.split('#').next().unwrap_or_default();
        let namesakes = self.statics_by_name.get(unqualified(name)).map_or(&[][..], Vec::as_slice);
        let is_exact = namesakes.iter().any(|&variable| own(variable) == name);
        let is_within = |whole: &str| whole.strip_suffix(name).is_some_and(|outer| outer.ends_with("::"));
        namesakes.iter().copied().filter(|&it| if is_exact { own(it) == name } else { is_within(own(it)) }).collect()
    }

    fn select(&self, variable: usize, access: &Access) -> Target {
        let mut target = self.whole(variable, WriteKind::Assignment);
        for selector in &access.path {
            let selected = if let [part] = target.parts[..] { self.types.select(part, selector) } else { None };
            let Some(parts) = selected else { return Target { is_exact: false, ..target } };
            target.parts = parts;
        }
        target
    }

    /// The variable that has a cell.
    pub fn variable_of(&self, cell: u32) -> &Variable {
        &self.variables[self.owner(cell)]
    }

    /// Its position.
    pub fn owner(&self, cell: u32) -> usize {
        self.owners[cell as usize] as usize
    }

    /// How many cells there are.
    pub fn cells(&self) -> usize {
        self.owners.len()
    }

    /// Whether the statements of any function are known.
    pub fn has_source(&self) -> bool {
        self.frames.iter().any(|frame| frame.outline.is_some())
    }

    /// The first line of the statement that has a line or else, within a function, of the next one.
    pub fn statement_line(&self, file: usize, line: u32) -> Option<u32> {
        let is_around = |it: &&Function| it.position.file == file && it.position.line <= line;
        let statements = self.functions.iter().filter(is_around).flat_map(|function| &function.statements);
        let later = statements.filter(|statement| statement.start.file == file && statement.last_line >= line);
        later.map(|statement| statement.start.line).min_by_key(|&first| (first != line, first))
    }

    pub(super) fn function(&self, frame: usize) -> Option<&Function> {
        Some(&self.functions[self.frames[frame].outline?])
    }

    pub(crate) fn statement(&self, level: Level) -> Option<&Statement> {
        Some(&self.function(level.frame)?.statements[level.statement])
    }

    pub(super) fn targets(&self, level: Level) -> &[Target] {
        self.frames[level.frame].targets.get(level.statement).map_or(&[], Vec::as_slice)
    }

    fn position(&self, place: Place) -> Position {
        Position { file: self.paths[place.path], line: place.line, column: place.column }
    }

    /// The statement at `place`, unless that is between statements.
    pub(crate) fn chain(&self, place: Place) -> Option<Chain> {
        let level = |place: Place| {
            let at = |function: &Function| function.statement_at(self.position(place));
            let statement = self.function(place.frame).map_or(Some(place.line as usize), at)?;
            Some(Level { frame: place.frame, statement })
        };
        let places = std::iter::successors(Some(place), |place| self.frames[place.frame].caller);
        let mut chain = places.map(level).collect::<Option<Chain>>()?;
        chain.reverse();
        Some(chain)
    }

    /// Whether a statement assigns a variable itself, and not through a call.
    pub(crate) fn assigns(&self, level: Level, variable: usize) -> bool {
        let is_direct = |kind| matches!(kind, WriteKind::Initialization | WriteKind::Assignment);
        level.statement != 0 && self.targets(level).iter().any(|it| it.variable == variable && is_direct(it.kind))
    }

    /// Whether a statement picks by an index what it assigns of a variable.
    pub(crate) fn is_indexed(&self, level: Level, variable: usize) -> bool {
        self.targets(level).iter().any(|target| target.variable == variable && !target.is_exact)
    }

    pub(super) fn is_unrolled(&self, Level { frame, statement }: Level) -> bool {
        let is_in = |function: &Function| function.is_in_unrolled_loop(statement, &self.frames[frame].branches);
        self.is_optimized && self.function(frame).is_some_and(is_in)
    }

    /// Whether nothing is left of a write and its condition. Even at `-Od`, DXC deletes an `if` or a loop whose
    /// results nothing uses.
    pub(super) fn is_deleted(&self, level: Level, kind: WriteKind) -> bool {
        let is_lost = |it: &Function| it.has_lost_condition(level.statement, &self.frames[level.frame].branches);
        !self.stopped.contains(&level)
            && (kind == WriteKind::Conditional || self.function(level.frame).is_some_and(is_lost))
    }

    /// Whether there is code for one of a statement's calls.
    pub(super) fn has_callee(&self, caller: Level, call: usize) -> bool {
        let is_callee = |frame| self.call_of(frame, caller).is_some_and(|(found, _)| found == call);
        let Some(head) = self.statement(caller).map(|statement| statement.calls[call].head) else { return false };
        let [first, last] = head.map(|position| Some((caller.frame, position.line)));
        let inlined = self.callees.range((first.min(last), 0)..=(last, usize::MAX));
        inlined.chain(self.callees.range(..=(None, usize::MAX))).any(|&(_, frame)| is_callee(frame))
    }

    pub(super) fn is_loop(&self, condition: Level) -> bool {
        self.function(condition.frame).is_some_and(|function| function.is_loop(condition.statement))
    }

    /// Whether a statement runs only if the `if` or `switch` at `condition` chooses it.
    pub(crate) fn is_chosen_by(&self, statement: &Chain, condition: &Chain) -> bool {
        let (level, condition) = (statement.get(condition.len() - 1), condition[condition.len() - 1]);
        let function = level.filter(|level| level.frame == condition.frame).zip(self.function(condition.frame));
        function.is_some_and(|(level, function)| function.is_chosen_by(level.statement, condition.statement))
    }

    /// Which call of the statement `caller` leads to `frame`, if that can be told.
    pub(super) fn call_of(&self, frame: usize, caller: Level) -> Option<(usize, &Call)> {
        let (name, place) = (&self.function(frame)?.name, self.frames[frame].caller);
        let named = self.statement(caller)?.calls.iter().enumerate().filter(|(_, call)| call.name == *name);
        let is_there = |call: &Call| place.is_none_or(|it| (call.head[0]..=call.head[1]).contains(&self.position(it)));
        let mut found = named.filter(|(_, call)| is_there(call));
        found.next().filter(|_| found.next().is_none())
    }
}
