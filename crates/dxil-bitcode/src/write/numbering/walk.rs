//! The walk that meets everything in a module, in the order in which DXC does.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::metadata::MetaKind;
use dxil_ir::{Body, Const, ConstKind, Context, Extras, Func, Inst, Meta, Module, Op, Type, Value, ValueKind};

use super::{BodyNumbering, MetaItem, Numbering, UNSET};
use crate::write::constants::data_members;

/// A node whose operands are being numbered.
const OPEN: u32 = UNSET - 1;

/// The module's numbers, but for its constants; those, counted; and the numbers of each body.
pub fn walk(module: &Module) -> (Numbering<'_>, Vec<(Const, u32)>, Vec<BodyNumbering<'_>>) {
    let mut walk = Walk::new(&module.cx);
    walk.module();
    let bodies = module.bodies.iter().map(|(func, body)| walk.body(func, body)).collect();
    (walk.numbering, walk.module_constants.entries, bodies)
}

/// Constants in the order of their first uses, each after its operands, with how often they are used.
struct Tally {
    entries: Vec<(Const, u32)>,
    positions: Vec<u32>,
}

impl Tally {
    fn new(cx: &Context) -> Self {
        let constants = cx.constants.all().len();
        Self { entries: Vec::with_capacity(constants), positions: vec![UNSET; constants] }
    }

    #[inline]
    fn count(&mut self, numbering: &mut Numbering<'_>, constant: Const) {
        match self.entries.get_mut(self.positions[constant.index()] as usize) {
            Some((_, uses)) => *uses += 1,
            None => self.add(numbering, constant),
        }
    }

    fn add(&mut self, numbering: &mut Numbering<'_>, constant: Const) {
        let cx = numbering.cx;
        numbering.add_type(cx.constants.ty(constant));
        if !matches!(cx.constants[constant], ConstKind::Scalar(_)) && data_members(cx, constant).is_none() {
            cx.constants[constant].operands().iter().for_each(|&operand| self.count(numbering, operand));
        }
        self.positions[constant.index()] = self.entries.len() as u32;
        self.entries.push((constant, 1));
    }

    fn take(&mut self) -> Vec<(Const, u32)> {
        self.entries.iter().for_each(|(constant, _)| self.positions[constant.index()] = UNSET);
        let entries = self.entries.clone();
        self.entries.clear();
        entries
    }
}

struct Walk<'a> {
    cx: &'a Context,
    numbering: Numbering<'a>,
    module_constants: Tally,
    body_constants: Tally,
    seen_extras: SecondaryMap<Extras, bool>,
    /// The open nodes, each with the operands that it has left.
    stack: Vec<(Meta, std::slice::Iter<'a, Option<Meta>>)>,
}

impl<'a> Walk<'a> {
    fn new(cx: &'a Context) -> Self {
        let numbering = Numbering {
            cx,
            types: Vec::with_capacity(cx.types.all().len()),
            type_numbers: vec![UNSET; cx.types.all().len()],
            attribute_lists: Vec::new(),
            attribute_numbers: Default::default(),
            symbol_count: 0,
            constants: Vec::new(),
            values: vec![UNSET; cx.constants.all().len()],
            metadata: Vec::with_capacity(cx.metadata.all().len()),
            meta_numbers: vec![UNSET; cx.metadata.all().len()],
            wrapped_numbers: vec![UNSET; cx.constants.all().len()],
        };
        let (module_constants, body_constants) = (Tally::new(cx), Tally::new(cx));
        let (seen_extras, stack) = Default::default();
        Self { cx, numbering, module_constants, body_constants, seen_extras, stack }
    }

    fn module(&mut self) {
        let globals = &self.cx.globals;
        globals.variables().for_each(|variable| self.numbering.add_symbol(globals.variable_address(variable)));
        for func in globals.functions() {
            self.numbering.add_symbol(globals.function_address(func));
            self.numbering.add_attributes(globals[func].attributes);
        }
        for initializer in globals.variables().filter_map(|variable| globals[variable].initializer) {
            self.module_constants.count(&mut self.numbering, initializer);
        }
        self.numbering.add_type(Type::METADATA);
        self.cx.metadata.named.iter().flat_map(|list| &list.nodes).for_each(|&node| self.meta(node));
    }

    fn body(&mut self, func: Func, body: &'a Body) -> BodyNumbering<'a> {
        let mut numbers = BodyNumbering {
            func,
            body,
            insts: Vec::with_capacity(body.inst_bound()),
            results: vec![UNSET; body.inst_bound()],
            blocks: vec![UNSET; body.block_bound()],
            block_count: 0,
            constants: Vec::new(),
            described: Vec::new(),
        };
        self.extras(self.cx.globals[func].extras);
        let mut result_count = 0;
        for block in body.blocks() {
            numbers.blocks[block.index()] = numbers.block_count;
            numbers.block_count += 1;
            for inst in body.insts_with_debug(block) {
                let data = &body[inst];
                match data.op {
                    Op::Debug(_, callee) => self.debug_operands(&mut numbers, inst, callee),
                    op => self.operands(body, op, body.operands(inst)),
                }
                self.numbering.add_type(data.ty);
                self.extras(data.extras);
                if let Some(location) = body.location(inst) {
                    self.meta(location.scope);
                    location.inlined_at.into_iter().for_each(|call| self.meta(call));
                }
                numbers.insts.push(inst);
                numbers.results[inst.index()] = result_count;
                result_count += u32::from(data.ty != Type::VOID);
            }
        }
        numbers.constants = self.body_constants.take();
        numbers
    }

    /// Meets operands in LLVM's order, where a store's value comes first and a phi's blocks are none.
    #[inline(always)]
    fn operands(&mut self, body: &Body, op: Op, operands: &[Value]) {
        match op {
            Op::Store(_) => operands.iter().rev().for_each(|&operand| self.operand(body, operand)),
            Op::Phi => operands.iter().step_by(2).for_each(|&operand| self.operand(body, operand)),
            _ => operands.iter().for_each(|&operand| self.operand(body, operand)),
        }
    }

    #[inline(always)]
    fn operand(&mut self, body: &Body, operand: Value) {
        if let Some(constant) = operand.as_const() {
            self.body_constants.count(&mut self.numbering, constant);
        } else if let Some(inst) = operand.as_inst() {
            self.numbering.add_type(body[inst].ty);
        } else {
            self.numbering.add_type(self.cx.type_of(body, operand));
        }
    }

    fn debug_operands(&mut self, numbers: &mut BodyNumbering<'_>, inst: Inst, callee: Func) {
        for (&operand, &param) in numbers.body.operands(inst).iter().zip(self.cx.signature(callee).1) {
            match operand.kind() {
                _ if param != Type::METADATA => self.operand(numbers.body, operand),
                ValueKind::Meta(meta) => self.meta(meta),
                ValueKind::Const(constant) => _ = self.wrap(constant),
                _ => numbers.described.push(operand),
            }
        }
    }

    #[inline(always)]
    fn extras(&mut self, extras: Extras) {
        if !std::mem::replace(&mut self.seen_extras[extras], true) {
            self.numbering.add_attributes(self.cx.extras[extras].call_attributes);
            self.cx.extras[extras].attachments.iter().for_each(|&(_, node)| self.meta(node));
        }
    }

    fn wrap(&mut self, constant: Const) -> u32 {
        if self.numbering.wrapped_numbers[constant.index()] == UNSET {
            self.module_constants.count(&mut self.numbering, constant);
            self.numbering.wrapped_numbers[constant.index()] = self.numbering.add_metadata(MetaItem::Const(constant));
        }
        self.numbering.wrapped_numbers[constant.index()]
    }

    #[inline]
    fn meta(&mut self, root: Meta) {
        if self.numbering.meta_numbers[root.index()] == UNSET {
            self.new_meta(root);
        }
    }

    /// Numbers `root` and all that it leads to, in post-order. Debug information nests too deeply for recursion.
    fn new_meta(&mut self, root: Meta) {
        self.open(root);
        while let Some((node, operands)) = self.stack.last_mut() {
            match operands.by_ref().flatten().find(|operand| self.numbering.meta_numbers[operand.index()] == UNSET) {
                Some(&operand) => self.open(operand),
                None => {
                    self.numbering.meta_numbers[node.index()] = self.numbering.add_metadata(MetaItem::Meta(*node));
                    self.stack.pop();
                }
            }
        }
    }

    fn open(&mut self, meta: Meta) {
        self.numbering.meta_numbers[meta.index()] = match self.cx.metadata.get(meta) {
            MetaKind::String(_) => self.numbering.add_metadata(MetaItem::Meta(meta)),
            MetaKind::Value(constant) => self.wrap(constant),
            MetaKind::Node(node) => {
                self.stack.push((meta, node.operands.iter()));
                OPEN
            }
        };
    }
}
