//! Errors that name their place in the source, and those that only count if their code turns out to run.

use std::fmt::Display;

use dxil_analysis::PassError;
use dxil_ir::{AttributeKind, Builder, Context, Extras, InstData, Location, Module, Op, Type};
use dxil_shader::debug::DebugInfo;
use dxil_shader::markers::declare;

use crate::markers::Marker;

pub(crate) type Result<T, E = PassError> = std::result::Result<T, E>;

/// The name of both a planted call and the attachment that holds its message.
const PLANTED: &str = "dx.lower.error";

/// `file:line:column: message`. High-level IR has line tables even without `-Zi`.
pub(crate) fn error_at(cx: &Context, location: Option<Location>, message: impl Display) -> PassError {
    PassError(match location {
        Some(location) => format!("{}: {message}", DebugInfo::new(cx).position(location)),
        None => message.to_string(),
    })
}

/// Adds a call that becomes an error if it is still there at the end.
pub(crate) fn plant_error(build: &mut Builder<'_>, message: &str) {
    let cx = &mut *build.cx;
    let (callee, text) =
        (declare(cx, PLANTED, Type::VOID, &[], &[AttributeKind::NoUnwind]), cx.metadata.string(message));
    let extras = cx.attach(Extras::NONE, PLANTED, &[Some(text)]);
    build.insert(InstData { extras, ..InstData::new(Op::Call(callee), Type::VOID) }, &[]);
}

/// Fails with the first such call.
pub(crate) fn check_planted(Module { cx, bodies }: &Module) -> Result<()> {
    for (_, body) in bodies.iter() {
        if let Some(&call) = Marker(PLANTED).calls(cx, body).first() {
            let text = cx.attached(body[call].extras, PLANTED).and_then(|node| cx.metadata.first_operand(node));
            let message = text.and_then(|text| cx.metadata.as_str(text)).unwrap_or_default();
            return Err(error_at(cx, body.location(call), message));
        }
    }
    Ok(())
}
