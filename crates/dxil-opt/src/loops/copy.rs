//! Copies of a whole loop.

use dxil_analysis::FunctionUnit;
use dxil_ir::{Block, Builder, Cloner, Edge, Emit, Inst};

use super::Site;
use crate::edit::{brought_by, insts_of, list_copied_edge};

/// Copies one loop after another. Each has to have a preheader.
#[derive(Default)]
pub(super) struct Copier {
    cloner: Cloner,
    /// The instructions of the last original, which the next may use as they are.
    copied: Vec<Inst>,
}

/// A second loop, which nothing leads to yet.
pub(super) struct Duplicate<'a> {
    pub cloner: &'a Cloner,
    /// Jumps to the header, with the values that the original starts from.
    pub entry: Block,
    /// The header first.
    pub blocks: Vec<Block>,
    /// The edges out.
    pub exits: Vec<Edge>,
}

impl Duplicate<'_> {
    /// The copy of a block of the loop.
    pub fn block(&self, original: Block) -> Block {
        self.cloner.block(original).expect("every branch is copied")
    }
}

impl Copier {
    /// A copy of a closed loop that leaves to the same places, with its own values.
    pub fn alternative(&mut self, unit: &mut FunctionUnit<'_>, site: &Site) -> Duplicate<'_> {
        let copy = self.duplicate(unit, site);
        copy.exits.iter().for_each(|&edge| list_copied_edge(unit.body, copy.cloner, edge));
        copy
    }

    /// A copy whose exits no phi lists.
    pub fn duplicate(&mut self, FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, site: &Site) -> Duplicate<'_> {
        let Self { cloner, copied } = self;
        copied.drain(..).for_each(|inst| cloner.set(inst, inst.into()));
        copied.extend(insts_of(body, site.blocks()));
        cloner.keep_branches(true);

        let (header, before) = (site.header(), site.preheader(body));
        let (entry, phis) = (body.insert_block_after(before), body.phis(header).collect::<Vec<_>>());
        let start = body.insert_block_after(entry);
        let (mut build, mut copies) = (Builder::at_end(cx, body, start), Vec::new());
        for &phi in &phis {
            let copy = build.phi(build.body[phi].ty);
            build.body.add_incoming(copy, brought_by(build.body, phi, before), entry);
            cloner.set(phi, copy.into());
            copies.push(copy);
        }
        cloner.clone_region(None, site.blocks(), &mut build);
        body.append_jump(entry, start);

        let (back, exits): (Vec<Edge>, _) = cloner.edges().iter().partition(|edge| edge.target == header);
        for Edge { original, source, .. } in back {
            body.replace_operand(body.terminator(source), header.into(), start.into());
            for (&phi, &copy) in phis.iter().zip(&copies) {
                body.add_incoming(copy, cloner.get(brought_by(body, phi, original)), source);
            }
        }
        let blocks = site.blocks().iter().filter_map(|&block| cloner.block(block)).collect();
        Duplicate { cloner, entry, blocks, exits }
    }
}
