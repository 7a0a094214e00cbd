//! Symbols for a trace that has none of its own: that of an early map, or of a shader without debug information.

use dxil_ir::limits;
use dxil_text::Listing;
use foldhash::HashMap;

use super::{
    Declaration, Frame, Place, Reading, Shape, SourceText, Stop, StopKind, Symbols, Type, Variable, find_or_add,
};
use crate::Site;
use crate::tool::Tool;
use crate::trace::{Action, Trace, ValueType};

/// The name of the listing that stands in for the source.
const LISTING: &str = "shader.ll";

/// The text of each instruction, by its number.
pub(super) fn listing(tool: &Tool<'_>) -> Vec<String> {
    let (listing, mut lines) = (Listing::new(&tool.shader.module), vec![String::new(); tool.numbering.end() as usize]);
    for (func, inst) in tool.all_code() {
        let (text, Some(number)) = (listing.instruction(func, inst), tool.numbering.get(func, inst)) else { continue };
        lines[number as usize] = text.split(", !").next().unwrap_or_default().trim().to_owned();
    }
    lines
}

impl Symbols {
    fn add_frame(&mut self, function: &str, file: &str) -> Place {
        let path = find_or_add(&mut self.paths, |path| path == file, || file.to_owned());
        let new = || Frame { function: function.to_owned(), path, line: 0, caller: None };
        let frame = find_or_add(&mut self.frames, |frame| frame.function == function && frame.path == path, new);
        Place { frame, path, line: 0, column: 0 }
    }

    /// Makes `variable` a static scalar of its own.
    fn add_scalar(&mut self, variable: Variable) -> Variable {
        let name = match (variable.reading, variable.bits) {
            (Reading::Bool, _) => "bool",
            (Reading::Float, 64) => "double",
            (Reading::Float, _) => "float",
            (Reading::Int, 64) => "int64_t",
            (Reading::Int, _) => "int",
            (Reading::Uint, 64) => "uint64_t",
            (Reading::Uint, _) => "uint",
        };
        let ty =
            find_or_add(&mut self.types, |ty| ty.name == name, || Type { name: name.into(), shape: Shape::Scalar });
        self.declarations.push(Declaration { name: variable.name.clone(), ty, frame: None, line: 0 });
        Variable { scalar: Some((self.declarations.len() - 1, 0)), ..variable }
    }
}

/// From the lines and names of a map without symbols. It has no calls or scopes, and of the source only those lines.
pub(in crate::trace) fn of_sites(trace: &Trace) -> (Symbols, Vec<Variable>) {
    let (mut symbols, mut texts) = (Symbols::default(), Vec::<Vec<&str>>::new());
    let mut room = limits::NUMBERED_LINES;
    for Site { instruction, function, file, line, column, text } in trace.sites.iter().filter(|it| it.line != 0) {
        let place = Place { line: *line, column: *column, ..symbols.add_frame(function, file) };
        symbols.stops.push(Stop { instruction: *instruction, place, kind: StopKind::Effect });
        texts.resize(symbols.paths.len(), Vec::new());
        let (lines, line) = (&mut texts[place.path], *line as usize);
        if let Some(left) = room.checked_sub(line.saturating_sub(lines.len())) {
            lines.resize(lines.len().max(line), "");
            (lines[line - 1], room) = (text, left);
        }
    }
    let source = |(name, lines): (&String, Vec<&str>)| SourceText { name: name.clone(), text: lines.join("\n") };
    symbols.sources = symbols.paths.iter().zip(texts).map(source).collect();
    let variables = trace.variables.iter().map(|variable| symbols.add_scalar(variable.clone())).collect();
    (symbols, variables)
}

/// With a line for each instruction, and a variable for each register. That is named as in the `listing`, if any.
pub(in crate::trace) fn of_instructions(trace: &Trace, listing: &[String]) -> (Symbols, Vec<Variable>) {
    let (mut symbols, mut variables, mut lines) = (Symbols::default(), HashMap::default(), listing.to_vec());
    // Nearly every instruction has a step, so a far higher number is damage.
    let step_count: usize = trace.blocks.iter().map(|block| block.steps.len()).sum();
    let most_lines = (step_count * 256).min(limits::NUMBERED_LINES);
    for steps in trace.blocks.iter().flat_map(|block| block.steps.chunk_by(|a, b| a.instruction == b.instruction)) {
        let instruction = steps[0].instruction;
        let site = trace.sites.partition_point(|site| site.instruction <= instruction).checked_sub(1);
        let function = site.map_or("", |site| &trace.sites[site].function);
        let place = Place { line: instruction.saturating_add(1), ..symbols.add_frame(function, LISTING) };
        symbols.stops.push(Stop { instruction, place, kind: StopKind::Effect });
        if place.line as usize <= most_lines {
            lines.extend((lines.len()..place.line as usize).map(|number| format!("; instruction {number}")));
        }
        let result = listing.get(instruction as usize).and_then(|text| text.split_once(" = ")).map(|(name, _)| name);
        for (lane, step) in steps.iter().enumerate() {
            let (ty, first, count) = match step.action {
                Action::Assign { ty, register } => (ty, register, 1),
                Action::Store { ty, base, index, .. } => (ty, base.saturating_add(index), 1),
                Action::StoreIndexed { ty, base, count, .. } => (ty, base, count.min(limits::VARIABLE_SCALARS)),
                Action::Visit | Action::Return => continue,
            };
            let reading = if matches!(ty, ValueType::Int | ValueType::Int64) { Reading::Uint } else { Reading::Float };
            for register in (first..first.saturating_add(count)).take(limits::NUMBERED_LINES - variables.len()) {
                variables.entry(register).or_insert_with(|| {
                    let name = match result {
                        Some(name) if steps.len() > 1 => format!("{name}[{lane}]"),
                        name => name.map_or_else(|| format!("r{register}"), str::to_owned),
                    };
                    symbols.add_scalar(Variable {
                        register,
                        name,
                        reading,
                        shift: 0,
                        bits: 8 * ty.size() as u8,
                        scalar: None,
                    })
                });
            }
        }
    }
    symbols.sources.push(SourceText { name: LISTING.to_owned(), text: lines.join("\n") });
    let mut variables: Vec<_> = variables.into_values().collect();
    variables.sort_by_key(|variable| variable.register);
    (symbols, variables)
}
