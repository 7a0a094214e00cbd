//! A trace as the lines of source that ran, with the variables that each changed.

use std::fmt;

use dxil_ir::Func;
use foldhash::HashMap;
use serde::Serialize;

use super::history::{Content, History, Stepper};
use super::{Number, Records, Trace};
use crate::tool::Tool;
use crate::{Present, Result, Site, Table, Words};

/// What the selected invocations did.
#[derive(Clone, Debug, Serialize)]
pub struct Traces {
    /// The places that [`Line::site`] refers to.
    pub sites: Vec<Site>,
    /// The way of each invocation, in the order in which they started.
    pub invocations: Vec<Path>,
}

/// The way of one invocation.
#[derive(Clone, Debug, Serialize)]
pub struct Path {
    /// Its lines; without debug information, its instructions.
    pub lines: Vec<Line>,
}

/// One visit to a line.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// The position of its place in [`Traces::sites`].
    pub site: usize,
    /// What it left changed.
    pub changes: Vec<Change>,
}

/// An assignment.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    /// The scalar of a variable; without debug information, a register such as `r7`.
    pub name: String,
    /// `None` if it is uninitialized or optimized away.
    pub value: Option<Number>,
}

/// The instructions of `func` at which the line changes. What has no line of its own belongs to that before it.
pub(super) fn sites(tool: &mut Tool<'_>, func: Func) -> Vec<Site> {
    let (mut sites, mut last) = (Vec::new(), None);
    for inst in tool.code(func) {
        let body = &tool.shader.module.bodies[func];
        let is_handle = tool.is_handle(func, inst);
        let (block, location) = (body.block_of(inst), body.location(inst).filter(|it| it.line != 0 && !is_handle));
        let place = (block, location.map(|location| (location.line, location.scope, location.inlined_at)));
        if last.is_none_or(|last: (_, _)| last.0 != block || location.is_some() && last != place) {
            let site = tool.site(func, inst);
            let Site { instruction, .. } = site;
            sites.push(if is_handle { Site { instruction, function: site.function, ..Site::default() } } else { site });
            last = Some(place);
        }
    }
    sites
}

impl Traces {
    pub(super) fn new(trace: &Trace, invocations: &[Records], words: Words<'_>) -> Result<Self> {
        let (stepper, mut sites, mut positions) = (Stepper::of_registers(trace)?, Vec::new(), HashMap::default());
        let program = stepper.program();
        let mut line = |history: &History, step: usize| {
            let (spot, instruction) = (history.spot(step), history.instruction(step));
            let site = *positions.entry((spot.frame, spot.statement)).or_insert_with(|| {
                let (function, file) = (program.frames[spot.frame].function.clone(), &program.files[spot.file]);
                let (line, column, text) = (spot.line, spot.column, file.line(spot.line).trim().to_owned());
                sites.push(match program.is_by_instruction {
                    true => Site { instruction, function, ..Site::default() },
                    false => Site { instruction, function, file: file.name.clone(), line, column, text },
                });
                sites.len() - 1
            });
            let change = |(cell, content): (u32, Content)| {
                let variable = program.variable_of(cell);
                Change {
                    name: variable.name.clone() + &program.types.path(variable.part, cell),
                    value: content.number(),
                }
            };
            Line { site, changes: history.changed(step).into_iter().map(change).collect() }
        };
        let path = |records| {
            let history = stepper.history(records, words);
            Path { lines: (0..history.len()).map(|step| line(&history, step)).collect() }
        };
        let invocations = invocations.iter().map(path).collect();
        Ok(Self { sites, invocations })
    }
}

impl Present for Traces {}

impl fmt::Display for Traces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.invocations.is_empty() {
            return writeln!(f, "The selected invocation never ran.");
        }
        for (path, number) in self.invocations.iter().zip(1..) {
            writeln!(f, "Invocation {number} of {}", self.invocations.len())?;
            let mut table = Table::new(["place", "source", "changes"]);
            for Line { site, changes } in &path.lines {
                let (site, changes) = (&self.sites[*site], changes.iter().map(Change::to_string));
                table.row([site, &site.text, &changes.collect::<Vec<_>>().join(", ")]);
            }
            table.fmt(f)?;
        }
        let has_lines = self.sites.iter().any(|site| site.line != 0);
        if has_lines { Ok(()) } else { writeln!(f, "For source lines and variables, compile with -Zi.") }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Some(value) => write!(f, "{} = {value}", self.name),
            None => write!(f, "{} = ?", self.name),
        }
    }
}
