//! The requests that only look.

use serde_json::{Value, json};

use super::arguments::Arguments;
use super::session::{Member, Session, Source};
use super::{Adapter, launched};
use crate::{Evaluated, StackFrame};

impl Adapter {
    pub(super) fn inspect(&mut self, command: &str, arguments: Arguments) -> Result<Value, String> {
        let session = launched(&mut self.session);
        match command {
            "stackTrace" => Ok(stack_trace(session?, &arguments, [self.line_offset, self.column_offset])),
            "scopes" => session?.scopes(arguments.frame_id.unwrap_or(1)),
            "variables" => variables(session?, arguments),
            "evaluate" => evaluate(session?, arguments),
            "source" => source(session?, arguments),
            "dataBreakpointInfo" => self.data_breakpoint_info(arguments),
            _ => Err(format!("the request `{command}` is not supported")),
        }
    }

    fn data_breakpoint_info(
        &mut self,
        Arguments { name, frame_id, variables_reference, .. }: Arguments,
    ) -> Result<Value, String> {
        let session = launched(&mut self.session)?;
        let part = match (variables_reference, session.evaluate(frame_id, &name)) {
            (Some(reference), _) => session.members(reference)?.iter().find(|it| it.name == name).map(|it| it.part),
            (None, Ok(Evaluated::Value(value))) => Some(value.part()),
            (None, _) => None,
        };
        let id = part.map(|_| self.data.len().to_string());
        self.data.extend(part);
        Ok(json!({ "dataId": id, "description": name, "accessTypes": ["write"] }))
    }
}

/// A count of zero asks for all.
fn all_or(count: usize) -> usize {
    if count == 0 { usize::MAX } else { count }
}

fn stack_trace(session: &Session, arguments: &Arguments, [line_offset, column_offset]: [u32; 2]) -> Value {
    let describe = |(StackFrame { function, spot, .. }, id): (&StackFrame<'_>, usize)| {
        let (line, column) = (spot.line.max(1) - line_offset, spot.column.max(1) - column_offset);
        json!({ "id": id, "name": function, "source": session.source(spot.file), "line": line, "column": column })
    };
    let stack = session.stack();
    let frames = stack.iter().zip(1..).skip(arguments.start_frame).take(all_or(arguments.levels));
    json!({ "stackFrames": frames.map(describe).collect::<Value>(), "totalFrames": stack.len() })
}

fn variables(session: &mut Session, arguments: Arguments) -> Result<Value, String> {
    let reference = arguments.variables_reference.unwrap_or(0);
    let is_wanted = arguments.filter.is_none_or(|filter| (filter == "indexed") == session.is_array(reference));
    let members = session.members(reference)?.into_iter().filter(|_| is_wanted);
    let describe = |Member { name, expression, part }| {
        let mut variable = session.describe(part, expression, "value");
        variable["name"] = name.into();
        variable
    };
    let variables = members.skip(arguments.start).take(all_or(arguments.count)).map(describe);
    Ok(json!({ "variables": variables.collect::<Value>() }))
}

fn evaluate(session: &mut Session, Arguments { frame_id, expression, .. }: Arguments) -> Result<Value, String> {
    let part = match session.evaluate(frame_id, &expression)? {
        Evaluated::Value(value) => value.part(),
        other => return Ok(json!({ "result": other.to_string(), "variablesReference": 0 })),
    };
    Ok(session.describe(part, expression, "result"))
}

fn source(session: &Session, Arguments { source, source_reference, .. }: Arguments) -> Result<Value, String> {
    let file = session.file(&Source { source_reference, ..source }).ok_or("there is no such file")?;
    Ok(json!({ "content": session.recording.program().files[file].lines.join("\n") }))
}
