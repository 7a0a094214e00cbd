//! From an invocation's records to the stops that it passed and the values that it stored.

use std::ops::Range;
use std::sync::Arc;

use dxil_source::{File, Outline};
use foldhash::HashMap;

use super::matching::{Origin, Record};
use super::walk::{Goal, Walk};
use super::{Content, History, Program};
use crate::trace::symbols::{self, Symbols};
use crate::trace::{Event, Records, Trace, Variable};
use crate::{Error, Result, Words};

/// Turns the records of one trace into [histories](History).
#[derive(Debug)]
pub struct Stepper<'a> {
    trace: &'a Trace,
    program: Arc<Program>,
    goals: Vec<Goal>,
    /// The goals in each block.
    blocks: Vec<Range<usize>>,
    /// The scalars in each register, and their cells.
    registers: HashMap<u32, Vec<(Variable, u32)>>,
    origins: HashMap<u32, Origin>,
}

impl<'a> Stepper<'a> {
    /// Steps by line or, without debug information, through the shader's listing.
    pub fn new(trace: &'a Trace) -> Result<Self> {
        Self::with_listing(trace, trace.symbols.as_ref().map_or(&[], |symbols| &symbols.listing))
    }

    /// The same, but the results of instructions are named by their registers.
    pub(crate) fn of_registers(trace: &'a Trace) -> Result<Self> {
        Self::with_listing(trace, &[])
    }

    fn with_listing(trace: &'a Trace, listing: &[String]) -> Result<Self> {
        if let Some(symbols) = trace.symbols.as_ref().filter(|symbols| !symbols.stops.is_empty()) {
            return Self::of(trace, Program::new(symbols, symbols.outline())?, symbols, &trace.variables);
        }
        let has_lines = trace.sites.iter().any(|site| site.line != 0);
        let (symbols, variables) =
            if has_lines { symbols::of_sites(trace) } else { symbols::of_instructions(trace, listing) };
        let file =
            |it: &symbols::SourceText| File { name: it.name.clone(), lines: it.text.lines().map(Into::into).collect() };
        let outline = Outline { files: symbols.sources.iter().map(file).collect(), ..Outline::default() };
        let mut program = Program::new(&symbols, outline)?;
        program.is_by_instruction = !has_lines;
        Self::of(trace, program, &symbols, &variables)
    }

    fn of(trace: &'a Trace, program: Program, symbols: &Symbols, variables: &[Variable]) -> Result<Self> {
        let goal = |&stop: &symbols::Stop| Some(Goal { stop, chain: program.chain(stop.place)? });
        let mut goals: Vec<_> = symbols.stops.iter().filter_map(goal).collect();
        goals.sort_by_key(|goal| goal.stop.instruction);
        let mut starts: Vec<u32> = trace.blocks.iter().map(|block| block.first).collect();
        starts.sort_unstable();
        let from = |first: u32| goals.partition_point(|goal| goal.stop.instruction < first);
        let next = |first: u32| starts.get(starts.partition_point(|&other| other <= first));
        let within = |first| from(first)..next(first).map_or(goals.len(), |&next| from(next));
        let blocks = trace.blocks.iter().map(|block| within(block.first)).collect();

        let mut registers = HashMap::<_, Vec<_>>::default();
        for (variable, (declaration, scalar)) in variables.iter().filter_map(|it| Some((it, it.scalar?))) {
            let part = program.variables.get(declaration).map(|declared| declared.part);
            let part = part.filter(|part| scalar < program.types.scalars(part.ty));
            let part = part.ok_or_else(|| Error::BadMap(format!("`{}` is no part of a variable", variable.name)))?;
            registers.entry(variable.register).or_default().push((variable.clone(), part.first + scalar));
        }
        let origins = [(&symbols.assignments, Origin::Statement), (&symbols.merges, Origin::Merge)];
        let origins =
            origins.into_iter().flat_map(|(stores, it)| stores.iter().map(move |&store| (store, it))).collect();
        Ok(Self { trace, program: program.into(), goals, blocks, registers, origins })
    }

    /// The source's files, functions and variables.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// What an invocation did. `records` are those of this trace in `words`.
    pub fn history(&self, records: &Records, words: Words<'_>) -> History {
        let (mut walk, mut last) = (Walk::new(&self.program), None);
        self.trace.for_each_record(records, words, |block, events| {
            let mut goals = self.goals[self.blocks[block].clone()].iter().peekable();
            for &Event { instruction, register, value } in events {
                while let Some(goal) = goals.next_if(|goal| goal.stop.instruction <= instruction) {
                    walk.arrive(goal);
                }
                for (variable, cell) in register.and_then(|it| self.registers.get(&it)).into_iter().flatten() {
                    let content = value.map_or(Content::Lost, |value| Content::Known(variable.read(value)));
                    let origin = self.origins.get(&instruction).copied().unwrap_or(Origin::Unknown);
                    walk.record(Record { cell: *cell, content, origin });
                }
            }
            goals.for_each(|goal| walk.arrive(goal));
            last = events.last().map(|event| event.instruction);
        });
        let ends_at_discard =
            self.trace.symbols.as_ref().zip(last).is_some_and(|(it, last)| it.discards.contains(&last));
        History { ends_at_discard, ..walk.finish() }
    }
}
