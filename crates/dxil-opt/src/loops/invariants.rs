//! Loop-invariant code motion: what every round computes alike is computed once, before the loop.
//!
//! ```text
//! loop:                                        %area = fmul float %w, %h
//!   %area = fmul float %w, %h          =>      br label %loop
//!   ...
//! ```
//!
//! Only code that every round runs is moved, so no round's work is done for nothing.

use dxil_analysis::{FunctionUnit, Group, Pass, PassOption, Run};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Inst, Op};
use smallvec::SmallVec;

use crate::edit::{hoist, operand_insts};

pub(crate) static LICM: Pass = Pass {
    name: "licm",
    group: Group::Optimize,
    summary: "Moves what does not change from round to round out of loops",
    options: &[PassOption::ignored("disable-licm-promotion")],
    run: Run::Function(licm),
};

fn licm(unit: &mut FunctionUnit<'_>) {
    let (dominators, loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
    let (mut landings, mut waiting) = (Vec::new(), EntitySet::new());
    for each in loops.all() {
        let (body, header) = (&*unit.body, loops.header(each));
        let [entry] = loops.entries(body, each).collect::<SmallVec<[Block; 2]>>()[..] else { continue };
        let latches: SmallVec<[Block; 2]> = loops.latches(body, each).collect();
        let exiting: SmallVec<[Block; 4]> = loops.exits(body, each).map(|(source, _)| source).collect();
        let precedes = |block: Block, others: &[Block]| others.iter().all(|&other| dominators.dominates(block, other));
        let mut moved = Vec::new();
        for &block in
            loops.blocks(each).iter().filter(|&&block| loops.of(block) == Some(each) && precedes(block, &latches))
        {
            let always_runs = precedes(block, &exiting);
            for inst in unit.body.insts(block).collect::<Vec<_>>() {
                let body = &*unit.body;
                let is_outside = |operand: Inst| !loops.contains(each, body.block_of(operand));
                if body[inst].op == Op::Phi
                    || body[inst].op.is_terminator()
                    || !operand_insts(body, inst).all(is_outside)
                {
                    continue;
                }
                let effects = unit.effects(inst);
                let is_unguarded = always_runs && !waiting.contains(inst) && !matches!(body[inst].op, Op::Alloca(_));
                if effects.can_speculate() || (is_unguarded && effects.can_move()) {
                    hoist(unit.body, inst, entry);
                    moved.push(inst);
                }
            }
        }
        // Until the loops around this one have had their turn, the code waits before the branch into the loop.
        if unit.body.jump_target(entry).is_none() {
            waiting.extend(moved.iter().copied());
            landings.push((entry, header, moved));
        }
    }
    for (entry, header, mut moved) in landings {
        moved.retain(|&inst| unit.body.block_of(inst) == entry);
        if moved.len() > 1 || moved.iter().any(|&inst| !unit.effects(inst).can_speculate()) {
            let landing = unit.body.split_edge(entry, header);
            moved.into_iter().for_each(|inst| hoist(unit.body, inst, landing));
        }
    }
}
