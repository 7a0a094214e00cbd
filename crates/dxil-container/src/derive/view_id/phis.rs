//! Where a constant that a phi takes counts as chosen.
//!
//! Any other operand depends on the branches that lead to its definition. A constant has none, so DXC places it as
//! high in the dominator tree as it can go without meeting the way of a value that is computed.

use dxil_ir::graph::Dominators;
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body, Inst, Value};

/// The value that claims each block on its way to one phi.
#[derive(Default)]
pub(super) struct Claims {
    /// For which phi, and by which value; by none if it is contested.
    blocks: SecondaryMap<Block, Option<(Inst, Option<Value>)>>,
    /// The last phi whose constant has been followed up through each block.
    climbed: SecondaryMap<Block, Option<Inst>>,
}

impl Claims {
    /// Reports the block in which each constant of `phi` is chosen, unless no branch leads to that.
    pub fn place_constants(&mut self, body: &Body, dominators: &Dominators, phi: Inst, mut report: impl FnMut(Block)) {
        let incoming = body.incoming(phi).filter(|&(_, source)| dominators.is_reachable(source));
        let Some(top) = dominators.parent(body.block_of(phi)) else { return };
        if !incoming.clone().any(|(value, _)| value.is_const()) {
            return;
        }
        // All ways meet at `top`, so the first to get there has everything above it to itself.
        let above = |block: &Block| dominators.parent(*block).filter(|_| *block != top);
        incoming.clone().for_each(|(value, source)| self.blocks[source] = Some((phi, Some(value))));
        for (value, source) in incoming.clone() {
            let home = value.as_inst().map(|inst| body.block_of(inst));
            let mut block = source;
            while let Some(parent) = above(&block).filter(|_| Some(block) != home) {
                block = parent;
                let Some((_, owner)) = self.blocks[block].as_mut().filter(|(claimed_for, _)| *claimed_for == phi)
                else {
                    self.blocks[block] = Some((phi, Some(value)));
                    continue;
                };
                owner.take_if(|owner| *owner != value && !(owner.is_const() && value.is_const()));
                break;
            }
        }
        for (value, source) in incoming.filter(|(value, _)| value.is_const()) {
            let way = std::iter::successors(Some(source), above);
            let mut highest = Some(source);
            for block in way.take_while(|&block| self.blocks[block] == Some((phi, Some(value)))) {
                let is_known = self.climbed[block].replace(phi) == Some(phi);
                highest = Some(block).filter(|_| !is_known && block != top);
                if is_known {
                    break;
                }
            }
            highest.into_iter().for_each(&mut report);
        }
    }
}
