//! Listings for people: the module's text, with each operation's name beside its call.

use std::fmt::Write;

use dxil_container::{Container, FourCC, Program};
use dxil_ir::{Body, Context, Inst, Module};
use dxil_shader::debug::DebugInfo;
use dxil_shader::{DxCall, Shader};
use dxil_text::Listing;

use crate::{Error, Result, read_module};

/// The text of all that a file holds, which [`assemble`](crate::assemble) turns into the same shader again. A
/// container's reflection, root signature and subobjects are in its metadata.
///
/// With `part`, or of a file with no `DXIL` part, it is one module just as [`read_module`] gives it.
pub fn disassemble(input: &[u8], part: Option<FourCC>) -> Result<String> {
    let is_whole = part.is_none() && Container::parse(input).is_ok_and(|it| it.part(FourCC::DXIL).is_some());
    let module = match is_whole.then(|| Program::load(input)) {
        None => read_module(input, part)?,
        Some(Ok(program)) => program.into_module(),
        Some(Err(error)) => return read_module(input, Some(FourCC::DXIL)).and(Err(Error::NoWholeShader(error))),
    };
    Ok(listing(&module).file())
}

/// The listing of `module`, with comments such as `; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)`.
pub fn listing(module: &Module) -> Listing<'_> {
    Listing::new(module).annotated(&explain)
}

/// The listing with the facts in it. They are encoded in a copy, so that looking never affects the result.
pub(crate) fn text_of(shader: &Shader) -> String {
    listing(&shader.clone().into_module()).module()
}

fn explain(cx: &Context, body: &Body, inst: Inst, comment: &mut String) {
    if let Some(DxCall { op, .. }) = DxCall::of(cx, body, inst) {
        let _ = write!(comment, "{op}(");
        for (position, parameter) in op.info().params.iter().enumerate() {
            comment.push_str(if position == 0 { "" } else { "," });
            let start = comment.len();
            let _ = write!(comment, "{:?}", parameter.name);
            let capitals = comment[start..].bytes().take_while(u8::is_ascii_uppercase).count();
            comment[start..start + capitals].make_ascii_lowercase();
        }
        comment.push(')');
    }
    let variable = body.debug_record(inst).and_then(|record| DebugInfo::new(cx).variable(record.variable));
    let space = if comment.is_empty() { "" } else { " " };
    let _ = match (variable, body.location(inst)) {
        (Some(variable), _) => write!(comment, "var:{:?}", variable.name),
        (None, Some(at)) if at.line != 0 => write!(comment, "{space}line:{} col:{}", at.line, at.column),
        _ => Ok(()),
    };
}
