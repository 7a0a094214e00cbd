//! Copying arguments into a call and out of it, as HLSL does.
//!
//! The compiler often lets a parameter be its argument. Then the parameter has no records at the call, and the
//! argument's records may lack the callee's last assignment. Each knows what the other does not.

use dxil_source::{Passing, WriteKind};
use foldhash::HashMap;

use super::journal::Journal;
use super::matching::Window;
use super::program::{Level, Target};
use super::{Content, Program};
use crate::trace::symbols::Part;

/// A part of a variable that is passed to a call.
#[derive(Clone)]
struct Argument {
    target: Target,
    /// The parameter, if its cells match those of the argument.
    parameter: Option<Part>,
}

#[derive(Default)]
struct Binding {
    inputs: Vec<Argument>,
    outputs: Vec<Argument>,
}

pub(super) struct Calls<'a> {
    program: &'a Program,
    /// By the calling statement and the frame that it calls.
    bindings: HashMap<(Level, usize), Binding>,
}

impl<'a> Calls<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, bindings: HashMap::default() }
    }

    /// That of the running function, unless it has no caller.
    fn binding(&mut self, journal: &Journal<'_>) -> Option<&Binding> {
        let [.., caller, callee] = &journal.stack[..] else { return None };
        let (caller, frame) = (caller.level, callee.level.frame);
        Some(self.bindings.entry((caller, frame)).or_insert_with(|| Binding::new(self.program, caller, frame)))
    }

    /// Gives the parameters of the running function the values of its arguments.
    pub fn copy_in(&mut self, journal: &mut Journal<'_>, window: &Window<'_>) {
        let types = &self.program.types;
        for Argument { target, parameter } in self.binding(journal).into_iter().flat_map(|binding| &binding.inputs) {
            for (from, to) in types.cells(target.parts[0]).zip(parameter.iter().flat_map(|&it| types.cells(it))) {
                let content = journal.get(from);
                if content.number().is_some() || !window.has_record(to) {
                    journal.set(to, content, true);
                }
            }
        }
    }

    /// Returns from the running function, and gives its arguments the values of its `out` parameters.
    pub fn copy_out(&mut self, journal: &mut Journal<'_>, window: &Window<'_>) {
        let (Program { types, is_optimized, .. }, binding) = (self.program, self.binding(journal));
        journal.leave();
        let since = journal.stack.last().map_or(0, |caller| caller.since);
        for Argument { target, parameter } in binding.into_iter().flat_map(|binding| &binding.outputs) {
            let mut from = parameter.iter().flat_map(|&parameter| types.cells(parameter));
            let cells = target.parts.iter().flat_map(|&part| types.cells(part));
            // In unoptimized code the stores say which element an index picks.
            let is_picked = |cell| window.has_record(cell) || journal.is_assigned_since(cell, since);
            if !is_optimized && !target.is_exact && cells.clone().any(is_picked) {
                continue;
            }
            for cell in cells {
                let content = from.next().map_or(Content::Lost, |from| journal.get(from));
                let recorded = (content.number().is_none() && !is_optimized).then(|| window.unexplained(cell));
                journal.set(cell, recorded.flatten().unwrap_or(content), false);
            }
        }
    }
}

impl Binding {
    fn new(program: &Program, caller: Level, frame: usize) -> Self {
        let (mut binding, call) = (Self::default(), program.call_of(frame, caller));
        let mut copied_back = Vec::new();
        if let Some(((_, call), function)) = call.zip(program.function(frame)) {
            let parameters = function.locals.iter().zip(&program.frames[frame].locals);
            let parameters = parameters.map_while(|(local, &variable)| Some((local.passing?, variable)));
            let object = function.is_method.then_some(((Passing::InOut, program.frames[frame].this), &call.object));
            for ((passing, parameter), access) in parameters.zip(&call.arguments).chain(object) {
                let mut targets = access.iter().flat_map(|access| program.resolve(caller.frame, access));
                let (Some(mut target), None) = (targets.next(), targets.next()) else { continue };
                let (passed, parameter) = (target.parts.clone(), parameter.map(|it| program.variables[it].part));
                // A base gets only its own fields.
                if let (Some(base), [part], true) = (parameter, &mut target.parts[..], target.is_exact)
                    && program.types.starts_with(part.ty, base.ty)
                {
                    part.ty = base.ty;
                }
                let fits = |it: &Part| matches!(target.parts[..], [part] if program.types.are_alike(part.ty, it.ty));
                let parameter = parameter.filter(|it| target.is_exact && fits(it));
                copied_back
                    .extend((passing != Passing::In).then(|| (passed, Argument { target: target.clone(), parameter })));
                binding.inputs.extend((passing != Passing::Out).then_some(Argument { target, parameter }));
            }
        }
        let is_output =
            |it: &&Target| matches!(it.kind, WriteKind::Argument(to) if call.is_none_or(|call| call.0 == to));
        let outputs = || program.targets(caller).iter().filter(is_output);
        for target in outputs() {
            // Of two parameters for one argument, only the records say which is copied last.
            let has = |cell| target.parts.iter().any(|&part| program.types.has(part, cell));
            let overlaps = |it: &&Target| it.parts.iter().flat_map(|&part| program.types.cells(part)).any(has);
            let is_alone = outputs().filter(overlaps).count() == 1;
            let copied = copied_back.iter().find(|(passed, _)| is_alone && *passed == target.parts);
            binding
                .outputs
                .push(copied.map_or_else(|| Argument { target: target.clone(), parameter: None }, |it| it.1.clone()));
        }
        binding
    }
}
