//! A trace as the lines of source that ran, with the variables that each changed.

use std::fmt;

use dxil_ir::{Func, Scalar};
use foldhash::HashMap;
use serde::Serialize;

use super::{Event, Invocation, Reading, Trace, ValueType, Variable};
use crate::tool::Tool;
use crate::{Present, Site, Table};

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

/// A value as its type reads it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "HLSL's types, of any width")]
pub enum Number {
    Bool(bool),
    Int(i64),
    Uint(u64),
    Float(#[serde(serialize_with = "any_float")] f32),
    Double(#[serde(serialize_with = "any_float")] f64),
}

impl Number {
    /// Unlike `==`, these tell the two zeros apart, and take a NaN for itself.
    fn bits(self) -> u64 {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value.cast_unsigned(),
            Self::Uint(value) => value,
            Self::Float(value) => value.to_bits().into(),
            Self::Double(value) => value.to_bits(),
        }
    }
}

/// JSON has no infinity or NaN, and `null` already means that a value is unknown.
fn any_float<S: serde::Serializer>(value: &(impl Copy + Into<f64> + Serialize), out: S) -> Result<S::Ok, S::Error> {
    let wide: f64 = (*value).into();
    if wide.is_finite() { value.serialize(out) } else { out.collect_str(&wide) }
}

/// The instructions of `func` at which the line changes. What has no line of its own belongs to that before it.
pub(super) fn sites(tool: &mut Tool<'_>, func: Func) -> Vec<Site> {
    let (mut sites, mut last) = (Vec::new(), None);
    for inst in tool.code(func) {
        let body = &tool.shader.module.bodies[func];
        // The compiler moves a handle to the top of the function, with the line of one of its uses.
        let is_handle = tool.shader.module.cx.types.struct_name(body[inst].ty) == Some("dx.types.Handle");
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
    pub(super) fn new(trace: &Trace, invocations: &[Invocation]) -> Self {
        let mut traces = Self { sites: Vec::new(), invocations: Vec::new() };
        if trace.sites.iter().any(|site| site.line != 0) {
            traces.sites.clone_from(&trace.sites);
            traces.invocations.extend(invocations.iter().map(|invocation| by_line(trace, &invocation.events)));
            return traces;
        }
        let mut positions = HashMap::default();
        for invocation in invocations {
            let line = |lanes: &[Event]| {
                let instruction = lanes[0].instruction;
                let site = *positions.entry(instruction).or_insert_with(|| {
                    let function = site_of(trace, instruction).map(|site| trace.sites[site].function.clone());
                    traces.sites.push(Site { instruction, function: function.unwrap_or_default(), ..Site::default() });
                    traces.sites.len() - 1
                });
                let change =
                    |it: &Event| Some(Change { name: format!("r{}", it.register?), value: it.value.map(plain) });
                Line { site, changes: lanes.iter().filter_map(change).collect() }
            };
            let lines = invocation.events.chunk_by(|a, b| a.instruction == b.instruction).map(line).collect();
            traces.invocations.push(Path { lines });
        }
        traces
    }
}

fn site_of(trace: &Trace, instruction: u32) -> Option<usize> {
    trace.sites.partition_point(|site| site.instruction <= instruction).checked_sub(1)
}

fn by_line(trace: &Trace, events: &[Event]) -> Path {
    let (mut lines, mut changes, mut latest) = (Vec::<Line>::new(), Vec::new(), 0);
    let mut shown = HashMap::<usize, Option<u64>>::default();
    for event in events {
        if let Some(site) = site_of(trace, event.instruction).filter(|&site| trace.sites[site].line != 0) {
            let place = |site: usize| (trace.sites[site].line, &trace.sites[site].file);
            // A loop may stay within one line.
            if event.instruction < latest || lines.last().is_none_or(|line| place(line.site) != place(site)) {
                lines.push(Line { site, changes: Vec::new() });
            }
            latest = event.instruction;
        }
        let first = trace.variables.partition_point(|variable| Some(variable.register) < event.register);
        let written = trace.variables.iter().enumerate().skip(first);
        for (position, variable) in written.take_while(|(_, variable)| Some(variable.register) == event.register) {
            let value = event.value.map(|value| variable.read(value));
            let bits = value.map(Number::bits);
            if shown.insert(position, bits).unwrap_or(None) != bits {
                // Where an optimizer has merged two branches, their assignments meet on a line. Only the last is true.
                if let Some(line) = lines.last_mut() {
                    line.changes.retain(|change| change.name != variable.name);
                }
                changes.push(Change { name: variable.name.clone(), value });
            }
        }
        if let Some(line) = lines.last_mut() {
            line.changes.append(&mut changes);
        }
    }
    Path { lines }
}

fn plain((ty, bits): (ValueType, u64)) -> Number {
    match ty {
        ValueType::Float | ValueType::Half => Number::Float(f32::from_bits(bits as u32)),
        ValueType::Double => Number::Double(f64::from_bits(bits)),
        ValueType::Int | ValueType::Int64 => Number::Uint(bits),
    }
}

impl Variable {
    /// What it is when its register has `value`.
    pub fn read(&self, value: (ValueType, u64)) -> Number {
        let (Number::Uint(word), ty) = (plain(value), Scalar::Int(self.bits.clamp(1, 64))) else { return plain(value) };
        let bits = word.unbounded_shr(self.shift.into()) & ty.mask();
        match self.reading {
            Reading::Bool => Number::Bool(bits != 0),
            Reading::Int => Number::Int(ty.to_i64(bits)),
            Reading::Uint => Number::Uint(bits),
            Reading::Float => plain((if self.bits == 64 { ValueType::Double } else { ValueType::Float }, bits)),
        }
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
        write!(f, "{} = ", self.name)?;
        match self.value {
            None => f.write_str("?"),
            Some(Number::Bool(value)) => value.fmt(f),
            Some(Number::Int(value)) => value.fmt(f),
            Some(Number::Uint(value)) => value.fmt(f),
            Some(Number::Float(value)) => write!(f, "{value:?}"),
            Some(Number::Double(value)) => write!(f, "{value:?}"),
        }
    }
}
