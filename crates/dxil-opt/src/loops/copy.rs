//! What the passes that reshape one loop at a time share: the walk over the loops, and copies of a whole loop.

use std::rc::Rc;

use dxil_analysis::{FunctionUnit, Induction, Loop, Loops};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body, Builder, Cloner, Edge, Emit, Inst};

use super::closed::close;
use crate::edit::{list_copied_edge, lose_unavailable_values, operand_insts, remove_dead_since};
use crate::flow::{gather_edges, remove_unreachable};
use crate::ssa::SsaBuilder;

/// Visits each loop that there is now, inner ones first. A loop goes by its header, which outlasts changes.
pub(super) fn for_each_loop(unit: &mut FunctionUnit<'_>, mut visit: impl FnMut(&mut FunctionUnit<'_>, Block)) {
    let loops = unit.analyses.loops(unit.body);
    if loops.all().len() == 0 || !loops.is_reducible() {
        return;
    }
    remove_unreachable(unit);
    let (revision, bound) = (unit.body.revision(), unit.body.inst_bound());
    loops.all().for_each(|each| visit(unit, loops.header(each)));
    if unit.body.revision() != revision {
        remove_dead_since(unit, bound);
        lose_unavailable_values(unit);
    }
}

/// Makes a plan for the loop that `header` heads, if it still does.
pub(super) fn study<T>(
    unit: &mut FunctionUnit<'_>,
    header: Block,
    plan: impl FnOnce(&FunctionUnit<'_>, Induction<'_>) -> Option<T>,
) -> Option<T> {
    let (dominators, loops) = (&unit.analyses.dominators(unit.body), &unit.analyses.loops(unit.body));
    plan(unit, Induction { cx: unit.cx, body: unit.body, dominators, loops, nest: loops.headed_by(header)? })
}

/// The only item.
pub(super) fn sole<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// The sources of the one edge into a loop and of the one edge back.
pub(super) fn entry_and_latch(Induction { body, loops, nest, .. }: Induction<'_>) -> Option<[Block; 2]> {
    Some([sole(loops.entries(body, nest))?, sole(loops.latches(body, nest))?])
}

/// The instructions of these blocks.
pub(super) fn insts_of<'a>(body: &'a Body, blocks: &'a [Block]) -> impl Iterator<Item = Inst> + 'a {
    blocks.iter().flat_map(|&block| body.insts(block))
}

/// The `roots`, the branches of `blocks`, and all in those blocks that they need.
pub(super) fn slice(body: &Body, blocks: &[Block], roots: impl IntoIterator<Item = Inst>) -> EntitySet<Inst> {
    let mut pending: Vec<Inst> = blocks.iter().map(|&block| body.terminator(block)).chain(roots).collect();
    let mut needed = EntitySet::new();
    while let Some(inst) = pending.pop() {
        if blocks.contains(&body.block_of(inst)) && needed.insert(inst) {
            pending.extend(operand_insts(body, inst));
        }
    }
    needed
}

/// Removes all from `blocks` but the [`slice()`] of these roots.
pub(super) fn keep_slice(body: &mut Body, blocks: &[Block], roots: impl IntoIterator<Item = Inst>) {
    let needed = slice(body, blocks, roots);
    let others: Vec<Inst> = insts_of(body, blocks).filter(|&inst| !needed.contains(inst)).collect();
    others.into_iter().for_each(|inst| body.remove(inst));
}

/// A loop that is ready to be copied.
pub(super) struct Original {
    pub loops: Rc<Loops>,
    pub of: Loop,
    /// The only way in, which leads nowhere else.
    pub before: Block,
}

/// A second loop, which nothing leads to yet.
pub(super) struct Duplicate {
    pub cloner: Cloner,
    /// Jumps to the header, with the values that the original starts from.
    pub entry: Block,
    /// The header first.
    pub blocks: Vec<Block>,
    /// The edges out, which no phi lists yet.
    pub exits: Vec<Edge>,
}

impl Original {
    /// Gives the loop a preheader.
    pub fn new(unit: &mut FunctionUnit<'_>, header: Block) -> Option<Self> {
        let loops = unit.analyses.loops(unit.body);
        let before = match loops.entries(unit.body, loops.headed_by(header)?).collect::<Vec<_>>()[..] {
            [entry] if unit.body.jump_target(entry).is_some() => entry,
            ref entries => gather_edges(unit.cx, unit.body, entries, header)?,
        };
        let loops = unit.analyses.loops(unit.body);
        Some(Self { of: loops.headed_by(header)?, loops, before })
    }

    pub fn blocks(&self) -> &[Block] {
        self.loops.blocks(self.of)
    }

    /// A copy that leaves to the same places, with its own values.
    pub fn alternative(&self, unit: &mut FunctionUnit<'_>) -> Duplicate {
        let mut ssa = SsaBuilder::new(unit);
        close(unit, &mut ssa, &self.loops, self.of);
        let copy = self.duplicate(unit);
        copy.exits.iter().for_each(|&edge| list_copied_edge(unit.body, &copy.cloner, edge));
        copy
    }

    pub fn duplicate(&self, FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>) -> Duplicate {
        let (header, entry) = (self.loops.header(self.of), body.insert_block_after(self.before));
        let (start, phis) = (body.insert_block_after(entry), body.phis(header).collect::<Vec<_>>());
        let (mut cloner, mut build) = (Cloner::default(), Builder::at_end(cx, body, start));
        cloner.keep_branches(true);
        let mut copies = Vec::new();
        for &phi in &phis {
            let copy = build.phi(build.body[phi].ty);
            let first = build.body.incoming_from(phi, self.before).expect("a phi lists every edge");
            build.body.add_incoming(copy, first, entry);
            cloner.set(phi, copy.into());
            copies.push(copy);
        }
        cloner.clone_region(None, self.blocks(), &mut build);
        body.append_jump(entry, start);

        let (back, exits): (Vec<Edge>, _) = cloner.edges().iter().partition(|edge| edge.target == header);
        for Edge { original, source, .. } in back {
            body.replace_operand(body.terminator(source), header.into(), start.into());
            for (&phi, &copy) in phis.iter().zip(&copies) {
                let next = body.incoming_from(phi, original).expect("a phi lists every edge");
                body.add_incoming(copy, cloner.get(next), source);
            }
        }
        let blocks = self.blocks().iter().filter_map(|&block| cloner.block(block)).collect();
        Duplicate { cloner, entry, blocks, exits }
    }
}
