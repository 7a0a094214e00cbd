//! Every step with what it changed, as text and as JSON.

use std::fmt::Write as _;
use std::io::{self, Write};

use dxil_instrument::trace::symbols::{Part, Shape, Types};
use serde_json::json;

use crate::{Content, Recording, Spot, Value};

/// In JSON, a larger variable is given only by its parts that changed.
const MAX_WHOLE: u32 = 64;
/// A longer line pushes its own changes aside, and not those of every line.
const MAX_WIDTH: usize = 72;

impl Recording {
    /// Writes a line for each step: its place, its source, indented by the depth of its call, and what it changed.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let program = self.program();
        let place = |spot: &Spot| format!("{}:{}", program.files[spot.file].short_name(), spot.line);
        let source = |spot: &Spot| {
            let lines =
                (spot.line..=spot.last_line).take(MAX_WIDTH).map(|line| program.files[spot.file].line(line).trim());
            "  ".repeat(spot.depth) + &lines.collect::<Vec<_>>().join(" ")
        };
        let spots = &self.history.spots;
        let width = |text: &dyn Fn(&Spot) -> String| {
            spots.iter().map(|it| text(it).chars().count()).max().unwrap_or(0).min(MAX_WIDTH)
        };
        let (left, middle) = (width(&place), width(&source));
        let row = |spot| format!("{:left$}  {:middle$}  ", place(spot), source(spot)).replace(char::is_control, " ");
        let (rows, mut line): (Vec<_>, _) = (spots.iter().map(row).collect(), String::new());
        self.for_each_step(0, |spot, changed| {
            line.clear();
            for (name, value) in changed {
                _ = write!(line, "{}{name} = {value}", if line.is_empty() { "" } else { ", " });
            }
            line.retain(|character| !character.is_control());
            writeln!(out, "{}{line}", if line.is_empty() { rows[spot].trim_end() } else { &rows[spot] })
        })
    }

    /// Writes an object whose `steps` each have `file`, `line`, `function`, `depth` and `changed`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let program = self.program();
        let start = |&Spot { file, frame, line, depth, .. }: &Spot| {
            let (file, function) = (json!(program.files[file].name), json!(program.frames[frame].function));
            format!(r#"    {{"file": {file}, "line": {line}, "function": {function}, "depth": {depth}, "changed": {{"#)
        };
        let starts: Vec<_> = self.history.spots.iter().map(start).collect();
        writeln!(out, "{{\n  \"invocation\": {},\n  \"invocations\": {},", self.invocation, self.invocations)?;
        write!(
            out,
            "  \"complete\": {},\n  \"notes\": {},\n  \"steps\": [",
            self.cut_short.is_none(),
            json!(self.notes())
        )?;
        let (mut separator, mut line) = ("\n", Vec::new());
        self.for_each_step(MAX_WHOLE, |spot, changed| {
            line.clear();
            line.extend([std::mem::replace(&mut separator, ",\n"), &starts[spot]].map(str::as_bytes).concat());
            for (position, (name, value)) in changed.iter().enumerate() {
                line.extend_from_slice(if position == 0 { b"" } else { b", " });
                serde_json::to_writer(&mut line, name)?;
                line.extend_from_slice(b": ");
                serde_json::to_writer(&mut line, value)?;
            }
            line.extend_from_slice(b"}}");
            out.write_all(&line)
        })?;
        out.write_all(b"\n  ]\n}\n")
    }

    /// Calls `visit` with each step's spot and changes. A variable of up to `whole` scalars is given whole.
    fn for_each_step(
        &self,
        whole: u32,
        mut visit: impl FnMut(usize, &[(String, Value<'_>)]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (history, program) = (&self.history, self.program());
        let (types, mut cells, mut parts) = (&program.types, vec![Content::Unset; program.cells()], Vec::new());
        let mut ranks = vec![0; program.variables.len()];
        let declared = program.frames.iter().flat_map(|frame| &frame.variables).chain(&program.statics);
        declared.enumerate().for_each(|(rank, &variable)| ranks[variable] = rank);
        for step in 0..history.len() {
            history.changes[history.span(step)].iter().for_each(|&(cell, content)| cells[cell as usize] = content);
            let changed = history.changed(step);
            let mut variables: Vec<_> = changed.chunk_by(|a, b| program.owner(a.0) == program.owner(b.0)).collect();
            variables.sort_by_key(|changed| ranks[program.owner(changed[0].0)]);
            for changed in variables {
                let variable = program.variable_of(changed[0].0);
                match types.scalars(variable.part.ty) <= whole {
                    true => parts.push((variable.name.clone(), variable.part)),
                    false => split(types, variable.name.clone(), variable.part, changed, &mut parts),
                }
            }
            let value = |(name, part)| (name, Value::new(types, part, |cell| cells[cell as usize]));
            visit(history.steps[step].spot as usize, &parts.drain(..).map(value).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

/// Adds the largest parts that changed whole. A vector or matrix is not taken apart.
fn split(types: &Types, name: String, part: Part, mut changed: &[(u32, Content)], parts: &mut Vec<(String, Part)>) {
    let is_compound = matches!(types[part.ty].shape, Shape::Array { .. } | Shape::Struct { .. });
    if !is_compound || changed.len() == types.scalars(part.ty) as usize {
        return parts.push((name, part));
    }
    while let Some((label, child)) = changed.first().and_then(|&(cell, _)| types.child_with(part, cell)) {
        let within = changed.split_off(..changed.partition_point(|&(cell, _)| types.has(child, cell)));
        split(types, format!("{name}{label}"), child, within.unwrap_or_default(), parts);
    }
}
