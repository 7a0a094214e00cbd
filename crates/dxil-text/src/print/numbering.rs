//! The numbers of everything that has no name, in the order in which DXC hands them out.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{
    Arg, Attribute, AttributeList, AttributeSlot, Block, Body, Const, Context, Extras, Inst, Location, Meta, Metadata,
    Module, Type, Value, ValueKind,
};
use foldhash::HashMap;

/// What a line `!N = ...` defines. An instruction's location is a node only in text.
#[derive(Clone, Copy)]
pub(super) enum Listed {
    Node(Meta),
    Location(Location),
}

/// The module-wide numbers: `@0`, `#0` and `!0`.
#[derive(Default)]
pub(super) struct Numbering {
    /// Unnamed variables and functions, by address.
    pub symbols: HashMap<Const, u32>,
    /// For each group, a list with those attributes on its function.
    pub groups: Vec<AttributeList>,
    pub group_of: SecondaryMap<AttributeList, Option<u32>>,
    group_with: HashMap<Vec<Attribute>, u32>,
    pub nodes: Vec<Listed>,
    pub of_node: SecondaryMap<Meta, Option<u32>>,
    pub of_location: HashMap<Location, u32>,
    pending: Vec<Meta>,
}

impl Numbering {
    pub fn of(module: &Module) -> Self {
        let (cx, mut numbering) = (&module.cx, Self::default());
        let globals = &cx.globals;
        let variables =
            globals.variables().map(|variable| (globals[variable].name(), globals.variable_address(variable)));
        let functions = globals.functions().map(|func| (globals[func].name(), globals.function_address(func)));
        let unnamed = variables.chain(functions).filter(|(name, _)| name.is_empty());
        numbering.symbols = unnamed.map(|(_, address)| address).zip(0..).collect();

        for &node in cx.metadata.named.iter().flat_map(|list| &list.nodes) {
            numbering.add_node(&cx.metadata, node);
        }
        for func in globals.functions() {
            numbering.add_group(cx, globals[func].attributes);
        }
        for func in globals.functions() {
            numbering.add_extras(cx, globals[func].extras);
            if let Some(body) = module.bodies.get(func) {
                numbering.add_body(cx, body);
            }
        }
        numbering
    }

    fn add_body(&mut self, cx: &Context, body: &Body) {
        let mut previous = None;
        for inst in body.all_insts_with_debug() {
            for meta in body.operands(inst).iter().filter_map(|operand| operand.as_meta()) {
                self.add_node(&cx.metadata, meta);
            }
            if let Some(location) = body.location(inst).filter(|&location| previous != Some(location)) {
                previous = Some(location);
                self.claim_location(location);
                self.add_pending(&cx.metadata);
            }
            if body[inst].extras != Extras::NONE {
                self.add_extras(cx, body[inst].extras);
            }
        }
    }

    fn add_extras(&mut self, cx: &Context, extras: Extras) {
        self.add_group(cx, cx.extras[extras].call_attributes);
        for &(_, node) in &cx.extras[extras].attachments {
            self.add_node(&cx.metadata, node);
        }
    }

    fn add_group(&mut self, cx: &Context, list: AttributeList) {
        if self.group_of[list].is_some() {
            return;
        }
        let attributes: Vec<_> = cx.attributes.at(list, AttributeSlot::Function).cloned().collect();
        if !attributes.is_empty() {
            self.group_of[list] = Some(*self.group_with.entry(attributes).or_insert_with(|| {
                self.groups.push(list);
                self.groups.len() as u32 - 1
            }));
        }
    }

    fn add_node(&mut self, metadata: &Metadata, root: Meta) {
        self.pending.push(root);
        self.add_pending(metadata);
    }

    /// Numbers nodes depth first, each before its operands.
    fn add_pending(&mut self, metadata: &Metadata) {
        while let Some(meta) = self.pending.pop() {
            let Some(node) = metadata.as_node(meta).filter(|_| self.of_node[meta].is_none()) else { continue };
            self.of_node[meta] = Some(match node.as_location().filter(|_| !node.distinct) {
                Some(location) => self.claim_location(location),
                None => {
                    self.pending.extend(node.operands.iter().rev().flatten());
                    self.nodes.push(Listed::Node(meta));
                    self.nodes.len() as u32 - 1
                }
            });
        }
    }

    fn claim_location(&mut self, location: Location) -> u32 {
        *self.of_location.entry(location).or_insert_with(|| {
            self.pending.extend(location.inlined_at.into_iter().chain([location.scope]));
            self.nodes.push(Listed::Location(location));
            self.nodes.len() as u32 - 1
        })
    }
}

/// The numbers within one function: `%0`.
#[derive(Default)]
pub(super) struct Locals {
    args: SecondaryMap<Arg, Option<u32>>,
    blocks: SecondaryMap<Block, Option<u32>>,
    insts: SecondaryMap<Inst, Option<u32>>,
}

impl Locals {
    pub fn of(body: &Body) -> Self {
        let (mut locals, mut numbers) = (Self::default(), 0..);
        locals.insts.resize(body.inst_bound());
        for arg in body.args().filter(|&arg| body.name(arg).is_none()) {
            locals.args[arg] = numbers.next();
        }
        for block in body.blocks() {
            if body.name(block).is_none() {
                locals.blocks[block] = numbers.next();
            }
            for inst in body.insts(block).filter(|&inst| body[inst].ty != Type::VOID && body.name(inst).is_none()) {
                locals.insts[inst] = numbers.next();
            }
        }
        locals
    }

    pub fn number(&self, value: Value) -> Option<u32> {
        match value.kind() {
            ValueKind::Inst(inst) => self.insts[inst],
            ValueKind::Arg(arg) => self.args[arg],
            ValueKind::Block(block) => self.blocks[block],
            ValueKind::Const(_) | ValueKind::Meta(_) => None,
        }
    }
}
