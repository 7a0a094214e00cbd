//! Which variables and functions a shader still needs.

use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::metadata::{MetaKind, NodeKind};
use dxil_ir::{AttributeSlot, Const, ConstKind, Context, Func, Function, Global, Meta, Type};

use crate::markers::HELPER_FLAG;
use crate::{EntryPoint, Facts, Shader, UnknownTags, spaces};

/// Variables and functions that nothing needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UnusedSymbols {
    /// The variables.
    pub variables: Vec<Global>,
    /// The functions, declared or defined.
    pub functions: Vec<Func>,
}

impl Shader {
    /// What is not needed by the facts, by carried metadata, by other modules, or by the defined functions that are
    /// `wanted`. `references` adds the constants and callees' addresses that a function's code mentions.
    pub fn unused_symbols(
        &self,
        wanted: impl Fn(Func) -> bool,
        references: impl FnMut(Func, &mut Vec<Const>),
    ) -> UnusedSymbols {
        let (cx, facts) = (&self.module.cx, &self.facts);
        let mut live = Live { shader: self, references, constants: EntitySet::new(), pending: Vec::new() };
        let defined = self.module.bodies.iter().map(|(function, _)| function).filter(|&function| wanted(function));
        for function in defined.chain(facts.entry_points.iter().flat_map(EntryPoint::functions)) {
            live.keep(cx.globals.function_address(function));
        }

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
            let is_helper_flag = facts.is_library() && variable.name() == HELPER_FLAG;
            if !(is_own || is_helper_flag || of_resources.contains(global)) {
                live.keep(cx.globals.variable_address(global));
            }
        }
        if live.unused() != UnusedSymbols::default() {
            let named = cx.metadata.named.iter().flat_map(|list| &list.nodes).copied();
            let carried = unknown_tags(facts).flatten().filter_map(|&(_, node)| node);
            live.keep_metadata(named.chain(carried).collect());
        }
        live.unused()
    }

    /// Puts a declaration of type `ty` in the place of each of these functions, in the facts and in metadata, and gives
    /// the new one for each old. It has the same name and attributes, but none for its parameters or result, and no
    /// annotation. Calls are the caller's to update.
    pub fn retype_functions(&mut self, functions: Vec<Func>, ty: Type) -> SecondaryMap<Func, Option<Func>> {
        let mut replacements = SecondaryMap::new();
        functions.iter().for_each(|&old| replacements[old] = Some(redeclare(&mut self.module.cx, old, ty)));
        for entry in &mut self.facts.entry_points {
            let patch_constant = entry.hull.as_mut().and_then(|hull| hull.patch_constant_function.as_mut());
            entry.function.iter_mut().chain(patch_constant).for_each(|it| *it = replacements[*it].unwrap_or(*it));
        }
        self.remove_symbols(&UnusedSymbols { variables: Vec::new(), functions });
        replacements
    }

    /// Removes symbols, and what the facts say of them. Answers whether there were any.
    pub fn remove_symbols(&mut self, unused: &UnusedSymbols) -> bool {
        self.module.remove_symbols(&unused.variables, &unused.functions);
        let globals = &self.module.cx.globals;
        self.facts.annotations.functions.retain(|annotation| globals.contains_function(annotation.function));
        *unused != UnusedSymbols::default()
    }
}

/// A declaration of another type, which takes the name of `old` and its place in metadata.
fn redeclare(cx: &mut Context, old: Func, ty: Type) -> Func {
    let original = cx.globals[old].clone();
    let own = cx.attributes[original.attributes].iter().filter(|(slot, _)| *slot == AttributeSlot::Function);
    let attributes = cx.attributes.intern(own.cloned().collect::<Vec<_>>());
    let mut function = Function::new("", ty);
    (function.symbol, function.attributes) = (original.symbol, attributes);
    (function.calling_convention, function.extras) = (original.calling_convention, original.extras);
    cx.globals.rename_function(old, "");
    let new = cx.add_function(function);
    if let Some(mention) = cx.metadata.find(MetaKind::Value(cx.globals.function_address(old))) {
        cx.metadata.define(mention, MetaKind::Value(cx.globals.function_address(new)));
    }
    new
}

fn unknown_tags(facts: &Facts) -> impl Iterator<Item = &UnknownTags> {
    let of_entries = facts.entry_points.iter().flat_map(|entry| {
        let ports = entry.node.iter().flat_map(|node| node.inputs.iter().chain(&node.outputs));
        let of_elements = entry.signatures.elements().map(|element| &element.unknown);
        of_elements.chain(ports.map(|port| &port.unknown)).chain([&entry.unknown])
    });
    of_entries.chain(facts.resources.iter().map(|resource| &resource.unknown))
}

/// What has to stay. A symbol does if its address does.
struct Live<'a, References> {
    shader: &'a Shader,
    references: References,
    constants: EntitySet<Const>,
    pending: Vec<Const>,
}

impl<References: FnMut(Func, &mut Vec<Const>)> Live<'_, References> {
    fn keep(&mut self, root: Const) {
        let (cx, bodies) = (&self.shader.module.cx, &self.shader.module.bodies);
        self.pending.push(root);
        while let Some(constant) = self.pending.pop() {
            match &cx.constants[constant] {
                _ if !self.constants.insert(constant) => {}
                ConstKind::Global(variable) => self.pending.extend(cx.globals[*variable].initializer),
                ConstKind::Function(function) if bodies.get(*function).is_some() => {
                    (self.references)(*function, &mut self.pending)
                }
                other => self.pending.extend_from_slice(other.operands()),
            }
        }
    }

    /// Debug nodes keep nothing: they must not change the code.
    fn keep_metadata(&mut self, mut pending: Vec<Meta>) {
        let mut seen = EntitySet::new();
        while let Some(meta) = pending.pop() {
            match self.shader.module.cx.metadata.get(meta) {
                MetaKind::Value(constant) => self.keep(constant),
                MetaKind::Node(node) if node.kind == NodeKind::Tuple && seen.insert(meta) => {
                    pending.extend(node.operands.iter().flatten());
                }
                _ => {}
            }
        }
    }

    fn unused(&self) -> UnusedSymbols {
        let globals = &self.shader.module.cx.globals;
        UnusedSymbols {
            variables: globals
                .variables()
                .filter(|&it| !self.constants.contains(globals.variable_address(it)))
                .collect(),
            functions: globals
                .functions()
                .filter(|&it| !self.constants.contains(globals.function_address(it)))
                .collect(),
        }
    }
}

/// The name in the source of a function or variable whose symbol may be mangled: `shade` for `\01?shade@@YAXXZ`.
pub fn plain_name(symbol: &str) -> &str {
    symbol.strip_prefix("\u{1}?").map_or(symbol, |mangled| mangled.split('@').next().unwrap_or(mangled))
}
