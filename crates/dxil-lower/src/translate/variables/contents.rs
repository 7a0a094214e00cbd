//! What local scalars hold, as far as the walk can tell without phis. Reading such a variable takes no load.
//!
//! Most variables are read in the block that writes them, or written only once, so promotion has little left to do.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Inst, Op, Value};

use crate::translate::Lowering;

/// By `alloca`.
pub(crate) type Contents = SecondaryMap<Inst, Option<Content>>;

#[derive(Clone, Copy)]
pub(crate) struct Content {
    value: Value,
    /// The block in which it holds, if not in all that read it.
    only_in: Option<Block>,
}

impl Lowering<'_> {
    /// Reads one component of a variable whose components lie apart.
    pub(super) fn load_component(&mut self, address: Value) -> Value {
        let Some(local) = self.as_local(address) else { return self.load_aligned(address) };
        let here = self.build.body.block_at(self.build.cursor);
        if let Some(known) = self.contents[local].filter(|known| known.only_in.is_none_or(|block| block == here)) {
            return known.value;
        }
        let value = self.load_aligned(address);
        self.contents[local] = Some(Content { value, only_in: Some(here) });
        value
    }

    /// Writes one. With `is_final`, nothing else writes the variable, and this comes before every read.
    pub(super) fn store_component(&mut self, address: Value, value: Value, is_final: bool) {
        self.store_aligned(address, value);
        if let Some(local) = self.as_local(address) {
            let only_in = (!is_final).then(|| self.build.body.block_at(self.build.cursor));
            // What takes the place of `undef` depends on the user, which promotion knows.
            self.contents[local] = (!self.cx().is_undef(value)).then_some(Content { value, only_in });
        }
    }

    /// Says that other code is about to write there.
    pub(super) fn forget_content(&mut self, address: Value) {
        if let Some(local) = self.as_local(address) {
            self.contents[local] = None;
        }
    }

    fn as_local(&self, address: Value) -> Option<Inst> {
        address.as_inst().filter(|&inst| matches!(self.build.body[inst].op, Op::Alloca(_)))
    }
}
