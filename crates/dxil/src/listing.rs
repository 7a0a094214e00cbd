//! Listings for people: the module's text, with each operation's name beside its call.

use std::fmt::Write;

use dxil_container::{Container, FourCC};
use dxil_ir::{Body, Context, Inst, Module};
use dxil_shader::DxCall;
use dxil_shader::debug::DebugInfo;
use dxil_text::Listing;

use crate::{Result, read_module};

const ONE_PART_ONLY: &str = "\
; This is one module of a container, whose other parts hold reflection, root signature or subobjects.
; To edit the whole shader, start from `dxil as IN -o OUT.ll`.

";

/// The listing of a file's module, as [`read_module`] chooses it.
pub fn disassemble(input: &[u8], part: Option<FourCC>) -> Result<String> {
    let mut text = listing(&read_module(input, part)?).module();
    let has_more = |container: Container| {
        [FourCC::STAT, FourCC::RTS0, FourCC::RDAT].iter().any(|&name| container.part(name).is_some())
    };
    if part.is_none() && Container::parse(input).is_ok_and(has_more) {
        text.insert_str(0, ONE_PART_ONLY);
    }
    Ok(text)
}

/// The listing of `module`, with comments such as `; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)`.
pub fn listing(module: &Module) -> Listing<'_> {
    Listing::new(module).annotated(&explain)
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
