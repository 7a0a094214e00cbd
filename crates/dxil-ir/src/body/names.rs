//! The names of instructions, arguments and blocks. They mean nothing, but are unique within a body.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Body;
use crate::handle::{SecondaryMap, Span};
use crate::naming::unused_name;
use crate::{Arg, Block, Inst, Value, ValueKind};

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    text: String,
    taken: HashTable<Span>,
    of_insts: SecondaryMap<Inst, Span>,
    of_args: SecondaryMap<Arg, Span>,
    of_blocks: SecondaryMap<Block, Span>,
}

impl Names {
    fn is_taken(&self, name: &str) -> bool {
        self.taken.find(FixedState::default().hash_one(name), |span| self.text[span.range()] == *name).is_some()
    }

    pub fn move_name(&mut self, old: Arg, new: Arg) {
        self.of_args[new] = std::mem::take(&mut self.of_args[old]);
    }

    fn claim(&mut self, name: &str) -> Span {
        if self.is_taken(name) {
            return self.claim(&unused_name(name, self.taken.len(), |name| self.is_taken(name)));
        }
        let span = Span { start: self.text.len() as u32, len: name.len() as u32 };
        self.text.push_str(name);
        let hash = |span: &Span| FixedState::default().hash_one(&self.text[span.range()]);
        self.taken.insert_unique(hash(&span), span, hash);
        span
    }
}

impl Body {
    /// The name of an instruction, argument or block.
    #[inline]
    pub fn name(&self, value: impl Into<Value>) -> Option<&str> {
        let span = match value.into().kind() {
            ValueKind::Inst(inst) => self.names.of_insts[inst],
            ValueKind::Arg(arg) => self.names.of_args[arg],
            ValueKind::Block(block) => self.names.of_blocks[block],
            ValueKind::Const(_) | ValueKind::Meta(_) => return None,
        };
        (span.len != 0).then(|| &self.names.text[span.range()])
    }

    /// Names an instruction, argument or block, with a numbered suffix if the name was ever given before.
    /// The empty name removes it.
    pub fn set_name(&mut self, value: impl Into<Value>, name: &str) {
        let span = if name.is_empty() { Span::default() } else { self.names.claim(name) };
        match value.into().kind() {
            ValueKind::Inst(inst) => self.names.of_insts[inst] = span,
            ValueKind::Arg(arg) => self.names.of_args[arg] = span,
            ValueKind::Block(block) => self.names.of_blocks[block] = span,
            ValueKind::Const(_) | ValueKind::Meta(_) => {}
        }
    }

    /// Whether anything in the body was ever named.
    pub fn has_names(&self) -> bool {
        !self.names.text.is_empty()
    }

    /// Removes every name, and frees it for use again.
    pub fn strip_names(&mut self) {
        self.names = Names::default();
    }

    /// Removes the names of instructions and blocks. Arguments keep theirs.
    pub fn strip_local_names(&mut self) {
        self.names.of_insts.clear();
        self.names.of_blocks.clear();
    }
}
