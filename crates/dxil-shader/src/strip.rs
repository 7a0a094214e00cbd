//! From the debug module to the one that drivers get.
//!
//! A container holds one shader up to three times: whole in `ILDB`, without debug information and code in `STAT`,
//! and without debug information and reflection in `DXIL`.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Context, DebugKind, Extras, Global, InstData, Meta, Module};

use crate::Shader;
use crate::debug::{DebugInfo, is_debugger_number, is_source_list};

const MODULE_FLAGS: &str = "llvm.module.flags";
const DEBUG_FLAGS: [&str; 2] = ["Dwarf Version", "Debug Info Version"];
/// The functions that initialize a library's static variables. Nothing refers to the list, but linkers read it.
const CONSTRUCTORS: &str = "llvm.global_ctors";

impl Shader {
    /// A view of the debug information.
    pub fn debug_info(&self) -> DebugInfo<'_> {
        DebugInfo::new(&self.module.cx)
    }

    /// Removes source locations, debug records and nodes, and the embedded sources and options.
    pub fn strip_debug_info(&mut self) {
        strip_debug_info(&mut self.module);
    }

    /// Removes what only reflection needs: names, type annotations, and variables that nothing uses.
    pub fn strip_reflection(&mut self) {
        let Self { module, facts } = self;
        module.bodies.iter_mut().for_each(|(_, body)| body.strip_local_names());
        facts.counters.clear();
        facts.annotations.structs.clear();
        // Older validators expect these, and linking needs them to lay out minimum-precision parameters.
        let links_by_annotation = facts.is_library() && facts.has_min_precision();
        if facts.validator.at_least(1, 5) && !links_by_annotation {
            facts.annotations.functions.clear();
        }
        if !facts.is_library() {
            facts.resources.iter_mut().for_each(|resource| resource.name.clear());
        }
        let unused = self.unused_variables();
        self.module.remove_symbols(&unused, &[]);
    }

    /// The variables that no instruction, initializer or library's resource refers to.
    fn unused_variables(&self) -> Vec<Global> {
        let Self { module: Module { cx, bodies }, facts } = self;
        if cx.globals.variables().next().is_none() {
            return Vec::new();
        }
        let mut used = SecondaryMap::with_capacity(cx.constants.all().len());
        let operands = bodies.iter().flat_map(|(_, body)| body.all_insts().flat_map(|inst| body.operands(inst)));
        let initializers = cx.globals.variables().filter_map(|variable| cx.globals[variable].initializer);
        let symbols = facts.resources.iter().filter(|_| facts.is_library()).filter_map(|resource| resource.symbol);
        operands.filter_map(|operand| operand.as_const()).chain(initializers).chain(symbols).for_each(|constant| {
            used[constant] = true;
        });
        for constant in cx.constants.all().rev() {
            if used[constant] {
                cx.constants[constant].operands().iter().for_each(|&operand| used[operand] = true);
            }
        }
        let is_kept = |variable| {
            used[cx.globals.variable_address(variable)]
                || facts.is_library() && cx.globals[variable].name() == CONSTRUCTORS
        };
        cx.globals.variables().filter(|&variable| !is_kept(variable)).collect()
    }
}

pub(crate) fn strip_debug_info(module: &mut Module) {
    module.bodies.iter_mut().for_each(|(_, body)| body.strip_debug_info());
    strip_debugger_numbers(module);
    let cx = &mut module.cx;
    let mut named = std::mem::take(&mut cx.metadata.named);
    named.retain_mut(|list| {
        if list.name == MODULE_FLAGS {
            list.nodes.retain(|&flag| !is_debug_flag(cx, flag));
            return !list.nodes.is_empty();
        }
        !list.name.starts_with("llvm.dbg.") && !is_source_list(&list.name)
    });
    cx.metadata.named = named;
    let intrinsics = [DebugKind::Declare, DebugKind::Value].map(|kind| cx.globals.function_named(kind.name()));
    module.remove_symbols(&[], &intrinsics.into_iter().flatten().collect::<Vec<_>>());
}

fn strip_debugger_numbers(Module { cx, bodies }: &mut Module) {
    let kinds = cx.metadata.attachment_kinds().filter(|&kind| is_debugger_number(cx.metadata.attachment_name(kind)));
    let kinds: Vec<_> = kinds.collect();
    for (_, body) in bodies.iter_mut().filter(|_| !kinds.is_empty()) {
        for inst in body.all_insts().filter(|&inst| body[inst].extras != Extras::NONE).collect::<Vec<_>>() {
            let mut kept = cx.extras[body[inst].extras].clone();
            kept.attachments.retain(|(kind, _)| !kinds.contains(kind));
            body.set_data(inst, InstData { extras: cx.extras.intern(kept), ..body[inst] });
        }
    }
}

fn is_debug_flag(cx: &Context, flag: Meta) -> bool {
    let Some(&[_, Some(key), _]) = cx.metadata.as_tuple(flag) else { return false };
    cx.metadata.as_str(key).is_some_and(|key| DEBUG_FLAGS.contains(&key))
}
