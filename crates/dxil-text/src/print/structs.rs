//! Which struct types a listing defines: those in use, in the order in which DXC meets them.

use dxil_ir::handle::EntitySet;
use dxil_ir::metadata::MetaKind;
use dxil_ir::{Const, ConstKind, Context, Meta, Module, StructType, Type, Types, ValueKind};
use foldhash::HashMap;

pub(super) struct Structs {
    /// The numbered ones, then the named ones.
    pub listed: Vec<Type>,
    numbers: HashMap<Type, u32>,
}

impl Structs {
    pub fn of(module: &Module) -> Self {
        let cx = &module.cx;
        let mut search = Search::default();
        for variable in cx.globals.variables().map(|variable| &cx.globals[variable]) {
            search.ty(cx, variable.ty());
            variable.initializer.into_iter().for_each(|initializer| search.constant(cx, initializer));
        }
        for func in cx.globals.functions() {
            search.ty(cx, cx.globals[func].ty());
            let Some(body) = module.bodies.get(func) else { continue };
            for inst in body.all_insts_with_debug() {
                search.ty(cx, body[inst].ty);
                for operand in body.operands(inst) {
                    match operand.kind() {
                        ValueKind::Const(constant) => search.constant(cx, constant),
                        ValueKind::Meta(meta) => search.metadata(cx, meta),
                        _ => {}
                    }
                }
                cx.extras[body[inst].extras].attachments.iter().for_each(|&(_, node)| search.metadata(cx, node));
            }
        }
        cx.metadata.named.iter().flat_map(|list| &list.nodes).for_each(|&node| search.metadata(cx, node));
        // DXC stops here, and its listing does not parse if only one of these mentions a type.
        for (func, body) in module.bodies.iter() {
            cx.extras[cx.globals[func].extras].attachments.iter().for_each(|&(_, node)| search.metadata(cx, node));
            for location in body.all_insts_with_debug().filter_map(|inst| body.location(inst)) {
                location.inlined_at.into_iter().chain([location.scope]).for_each(|node| search.metadata(cx, node));
            }
        }

        let (mut listed, named): (Vec<_>, Vec<_>) =
            search.found.into_iter().partition(|&ty| cx.types.struct_name(ty).is_some_and(StructType::is_number));
        let numbers = listed.iter().copied().zip(0..).collect();
        listed.extend(named);
        Self { listed, numbers }
    }

    pub fn number(&self, types: &Types, name: &str) -> Option<u32> {
        self.numbers.get(&types.named(name)?).copied()
    }
}

#[derive(Default)]
struct Search {
    found: Vec<Type>,
    seen_types: EntitySet<Type>,
    seen_constants: EntitySet<Const>,
    seen_metadata: EntitySet<Meta>,
    pending_metadata: Vec<Meta>,
}

impl Search {
    #[inline]
    fn ty(&mut self, cx: &Context, root: Type) {
        if self.seen_types.contains(root) {
            return;
        }
        self.seen_types.insert(root);
        let mut pending = vec![root];
        while let Some(ty) = pending.pop() {
            self.found.extend(cx.types.struct_name(ty).map(|_| ty));
            let children: Vec<_> = cx.types[ty].children().collect();
            pending.extend(children.into_iter().rev().filter(|&child| self.seen_types.insert(child)));
        }
    }

    fn constant(&mut self, cx: &Context, constant: Const) {
        let kind = &cx.constants[constant];
        let is_plain = matches!(kind, ConstKind::Scalar(_) | ConstKind::Global(_) | ConstKind::Function(_));
        if !is_plain && self.seen_constants.insert(constant) {
            self.ty(cx, cx.constants.ty(constant));
            kind.operands().iter().for_each(|&operand| self.constant(cx, operand));
        }
    }

    fn metadata(&mut self, cx: &Context, root: Meta) {
        self.pending_metadata.push(root);
        while let Some(meta) = self.pending_metadata.pop() {
            if self.seen_metadata.insert(meta) {
                match cx.metadata.get(meta) {
                    MetaKind::Node(node) => self.pending_metadata.extend(node.operands.iter().rev().flatten()),
                    MetaKind::Value(constant) => self.constant(cx, constant),
                    MetaKind::String(_) => {}
                }
            }
        }
    }
}
