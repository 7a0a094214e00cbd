//! The metadata that a module's lists and code lead to. Each node is checked once.

use super::constants::ConstantTypes;
use super::{Check, Errors, debug, ensure};
use crate::metadata::{MetaKind, NodeKind};
use crate::{Context, Meta};

/// A walk over metadata, and what it has learnt.
pub struct Graph<'a> {
    pub cx: &'a Context,
    constants: &'a ConstantTypes<'a>,
    seen: Vec<bool>,
    pending: Vec<Meta>,
    pub debug: debug::Known<'a>,
}

impl<'a> Graph<'a> {
    pub fn new(cx: &'a Context, constants: &'a ConstantTypes<'a>) -> Self {
        let seen = vec![false; cx.metadata.all().len()];
        Self { cx, constants, seen, pending: Vec::new(), debug: debug::Known::default() }
    }

    /// Checks what `root` leads to and no earlier root did. Returns the first problem.
    #[inline]
    pub fn visit(&mut self, root: Meta) -> Check {
        if self.seen.get(root.index()) == Some(&true) { Ok(()) } else { self.visit_new(root) }
    }

    fn visit_new(&mut self, root: Meta) -> Check {
        let foreign = "metadata belongs to another module";
        *self.seen.get_mut(root.index()).ok_or(foreign)? = true;
        self.pending.clear();
        self.pending.push(root);
        while let Some(meta) = self.pending.pop() {
            match self.cx.metadata.get(meta) {
                MetaKind::String(_) => {}
                MetaKind::Value(constant) => _ = self.constants.get(constant)?,
                MetaKind::Node(node) => {
                    for &operand in node.operands.iter().flatten() {
                        if !std::mem::replace(self.seen.get_mut(operand.index()).ok_or(foreign)?, true) {
                            self.pending.push(operand);
                        }
                    }
                    if node.kind != NodeKind::Tuple {
                        self.check_debug_node(node)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Checks a node that is attached or listed.
    pub fn check_attached(&mut self, node: Meta) -> Check {
        self.visit(node)?;
        ensure(self.cx.metadata.as_node(node).is_some(), "a string or constant stands where a node must")
    }

    pub fn check_named_lists(&mut self, errors: &mut Errors<'_>) {
        for list in &self.cx.metadata.named {
            let checked = list.nodes.iter().try_for_each(|&node| self.check_attached(node));
            if let Err(problem) = checked.and_then(|()| self.check_list(&list.name, &list.nodes)) {
                errors.in_module(format_args!("!{}: {problem}", list.name));
            }
        }
    }

    fn check_list(&mut self, name: &str, nodes: &[Meta]) -> Check {
        let metadata = &self.cx.metadata;
        match name {
            "llvm.dbg.cu" => nodes.iter().try_for_each(|&unit| self.enter_compile_unit(unit)),
            "llvm.ident" => {
                let is_text =
                    |node| matches!(metadata.as_tuple(node), Some(&[Some(it)]) if metadata.as_bytes(it).is_some());
                ensure(nodes.iter().all(|&node| is_text(node)), "each node must hold one string")
            }
            "llvm.module.flags" => check_module_flags(self.cx, nodes),
            _ => Ok(()),
        }
    }
}

fn check_module_flags(cx: &Context, nodes: &[Meta]) -> Check {
    const REQUIRE: u64 = 3;
    const APPEND: u64 = 5;
    const APPEND_UNIQUE: u64 = 6;

    let metadata = &cx.metadata;
    let (mut values, mut requirements) = (foldhash::HashMap::default(), Vec::new());
    for &node in nodes {
        let Some(&[Some(behavior), Some(name), value]) = metadata.as_tuple(node) else {
            return Err("a flag must have a behavior, a name and a value");
        };
        let name = metadata.as_bytes(name).ok_or("a flag's name must be a string")?;
        let list = value.and_then(|value| metadata.as_tuple(value));
        match cx.meta_bits(behavior) {
            Some(REQUIRE) => requirements.push(list),
            Some(behavior @ 1..=APPEND_UNIQUE) => {
                ensure(behavior < APPEND || list.is_some(), "a flag that appends must hold a node")?;
                ensure(values.insert(name, value).is_none(), "two flags have one name")?;
            }
            _ => return Err("a flag's behavior is unknown"),
        }
    }
    let is_met = |requirement: Option<&[Option<Meta>]>| match requirement {
        Some([Some(name), value]) => metadata.as_bytes(*name).and_then(|name| values.get(name)) == Some(value),
        _ => false,
    };
    ensure(requirements.into_iter().all(is_met), "a required flag is missing or has another value")
}
