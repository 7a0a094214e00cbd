//! Removal of the declarations and variables that nothing uses, which the validator refuses.

use dxil_ir::handle::EntitySet;
use dxil_ir::metadata::{MetaKind, NodeKind};
use dxil_ir::{Const, ConstKind, Context, Func, Global, Meta};
use dxil_shader::{EntryPoint, Facts, Shader, UnknownTags, spaces};

use super::Needs;

pub(super) fn remove_unused(shader: &mut Shader, needs: &Needs) {
    let Shader { module, facts } = shader;
    let cx = &module.cx;
    let mut live = Live { cx, constants: EntitySet::new(), nodes: EntitySet::new() };
    for (function, _) in module.bodies.iter() {
        live.keep_function(function);
        needs[function].callees.iter().for_each(|&callee| live.keep_function(callee));
        needs[function].variables.iter().for_each(|&variable| live.keep_variable(variable));
    }
    facts.entry_points.iter().flat_map(EntryPoint::functions).for_each(|function| live.keep_function(function));

    // A library may not have an unused variable even for a resource. The resource stays without it.
    let mut of_resources = EntitySet::new();
    for symbol in facts.resources.iter().filter_map(|resource| resource.symbol) {
        match cx.as_global(symbol) {
            Some(variable) if facts.is_library() => drop(of_resources.insert(variable)),
            _ => live.keep(symbol),
        }
    }
    for global in cx.globals.variables() {
        let variable = &cx.globals[global];
        let is_own = variable.symbol.linkage.is_local() || variable.space() == spaces::GROUP_SHARED;
        let is_helper_flag = facts.is_library() && variable.name() == "dx.ishelper";
        if !(is_own || is_helper_flag || of_resources.contains(global)) {
            live.keep_variable(global);
        }
    }
    if live.dead() == (vec![], vec![]) {
        return;
    }

    let named = cx.metadata.named.iter().flat_map(|list| &list.nodes).copied();
    let carried = unknown_tags(facts).flatten().filter_map(|&(_, node)| node);
    live.keep_metadata(named.chain(carried).collect());
    let (variables, functions) = live.dead();
    module.remove_symbols(&variables, &functions);
    facts.annotations.functions.retain(|annotation| module.cx.globals.contains_function(annotation.function));
}

fn unknown_tags(facts: &Facts) -> impl Iterator<Item = &UnknownTags> {
    let of_entries = facts.entry_points.iter().flat_map(|entry| {
        let signatures = [&entry.signatures.input, &entry.signatures.output, &entry.signatures.patch_constant];
        let ports = entry.node.iter().flat_map(|node| node.inputs.iter().chain(&node.outputs));
        let of_elements = signatures.into_iter().flatten().map(|element| &element.unknown);
        of_elements.chain(ports.map(|port| &port.unknown)).chain([&entry.unknown])
    });
    of_entries.chain(facts.resources.iter().map(|resource| &resource.unknown))
}

/// What has to stay. A symbol does if its address does.
struct Live<'a> {
    cx: &'a Context,
    constants: EntitySet<Const>,
    nodes: EntitySet<Meta>,
}

impl Live<'_> {
    fn keep_function(&mut self, function: Func) {
        self.constants.insert(self.cx.globals.function_address(function));
    }

    fn keep_variable(&mut self, variable: Global) {
        self.keep(self.cx.globals.variable_address(variable));
    }

    fn keep(&mut self, root: Const) {
        let (mut next, mut pending) = (Some(root), Vec::new());
        while let Some(constant) = next {
            if self.constants.insert(constant) {
                match &self.cx.constants[constant] {
                    ConstKind::Global(variable) => pending.extend(self.cx.globals[*variable].initializer),
                    other => pending.extend_from_slice(other.operands()),
                }
            }
            next = pending.pop();
        }
    }

    /// Debug nodes keep nothing: they must not change the code.
    fn keep_metadata(&mut self, mut pending: Vec<Meta>) {
        while let Some(meta) = pending.pop() {
            match self.cx.metadata.get(meta) {
                MetaKind::Value(constant) => self.keep(constant),
                MetaKind::Node(node) if node.kind == NodeKind::Tuple && self.nodes.insert(meta) => {
                    pending.extend(node.operands.iter().flatten());
                }
                _ => {}
            }
        }
    }

    fn dead(&self) -> (Vec<Global>, Vec<Func>) {
        let globals = &self.cx.globals;
        (
            globals.variables().filter(|&it| !self.constants.contains(globals.variable_address(it))).collect(),
            globals.functions().filter(|&it| !self.constants.contains(globals.function_address(it))).collect(),
        )
    }
}
