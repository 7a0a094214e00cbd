//! Checks that a module is well formed, so that all later code can index and unwrap.
//!
//! It asks what LLVM 3.7's readers and verifier ask, and that nothing removed is still in use. The tables come
//! first: code is only looked at once its types and declarations can be trusted.

mod attachments;
mod attributes;
mod code;
mod constants;
mod debug;
mod locations;
mod loops;
mod metadata;
pub(crate) mod operations;
mod symbols;
#[cfg(test)]
mod tests;

use std::fmt;

use smallvec::SmallVec;

use crate::{Body, Context, Func, Inst, InstData, Module, Value};

/// Something that makes a module ill formed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyError {
    /// The function that is at fault, if one is.
    pub function: Option<Func>,
    /// The instruction of that function, if one is at fault.
    pub inst: Option<Inst>,
    /// What is wrong, without the place.
    pub problem: String,
    function_name: String,
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.function.is_some() {
            write!(f, "in @{}: ", self.function_name)?;
        }
        f.write_str(&self.problem)
    }
}

impl std::error::Error for VerifyError {}

/// The outcome of one check: nothing, or what is wrong.
type Check = Result<(), &'static str>;

#[inline]
fn ensure(holds: bool, otherwise: &'static str) -> Check {
    if holds { Ok(()) } else { Err(otherwise) }
}

struct Errors<'a> {
    cx: &'a Context,
    list: Vec<VerifyError>,
}

impl Errors<'_> {
    #[cold]
    fn push(&mut self, function: Option<Func>, inst: Option<Inst>, problem: impl fmt::Display) {
        let function_name = function.map_or("", |func| self.cx.globals[func].name()).to_owned();
        self.list.push(VerifyError { function, inst, problem: problem.to_string(), function_name });
    }

    fn in_module(&mut self, problem: impl fmt::Display) {
        self.push(None, None, problem);
    }
}

/// Checks that `module` is well formed. The errors come in the module's order.
pub fn verify(module: &Module) -> Result<(), Vec<VerifyError>> {
    let cx = &module.cx;
    let mut errors = Errors { cx, list: Vec::new() };
    symbols::check_types(cx, &mut errors);
    let constants = constants::ConstantTypes::new(cx);
    symbols::check_symbols(module, &constants, &mut errors);
    if errors.list.is_empty() {
        let mut graph = metadata::Graph::new(cx, &constants);
        graph.check_named_lists(&mut errors);
        for (func, body) in module.bodies.iter() {
            code::check_body(func, body, &constants, &mut graph, &mut errors);
        }
        graph.check_type_names(&mut errors);
    }
    if errors.list.is_empty() { Ok(()) } else { Err(errors.list) }
}

/// Why these operands of `body` do not fit an instruction that is no phi, if they do not.
#[inline]
pub fn check_operation(cx: &Context, body: &Body, data: &InstData, operands: &[Value]) -> Result<(), &'static str> {
    let types: SmallVec<[_; 20]> = operands.iter().map(|&operand| cx.type_of(body, operand)).collect();
    operations::check(cx, data, operands, &types)
}
