//! The walk over a function, and what it does at each instruction.

use std::rc::Rc;

use dxil_analysis::{Dominators, Effects, FunctionUnit, Loops};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Cursor, Inst, InstData, Op, Type, Value};
use dxil_shader::{DxCall, DxOp};

use super::branches::Conditions;
use super::memory::{Memory, Scene};
use super::numbering::{Numbering, weaken};
use super::{Powers, Simplifier};
use crate::edit::{self, operand_insts};
use crate::flow::{LaneGuard, remove_unreachable};

/// Simplifies a function with these powers.
pub(crate) fn sweep(unit: &mut FunctionUnit<'_>, powers: Powers) {
    sweep_where(unit, powers, |_| true);
}

/// The same in only some blocks, with powers that need not have seen the others.
pub(crate) fn sweep_where(unit: &mut FunctionUnit<'_>, powers: Powers, is_wanted: impl Fn(Block) -> bool) {
    remove_unreachable(unit);
    let (dominators, loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
    let post_dominators = powers.contains(Powers::HOIST).then(|| unit.analyses.post_dominators(unit.body));
    let numbering = powers.contains(Powers::NUMBER).then(|| Numbering::new(unit.body, dominators.clone()));
    let start = Cursor::End(unit.body.entry());
    let mut sweep = Sweep {
        simplifier: Simplifier { powers, numbering, ..Simplifier::for_new_code(unit, start) },
        dominators: dominators.clone(),
        post_dominators,
        loops,
        memory: Memory::new(),
        conditions: Conditions::default(),
        lanes: LaneGuard::default(),
        dead_blocks: EntitySet::new(),
    };
    let (mut insts, mut operands, mut dead_blocks) = (Vec::new(), Vec::new(), Vec::new());
    for &block in dominators.pre_order().iter().filter(|&&block| is_wanted(block)) {
        if sweep.is_cut_off(block) {
            sweep.disconnect(block);
            dead_blocks.push(block);
            continue;
        }
        sweep.enter(block);
        insts.clear();
        insts.extend(sweep.simplifier.body().insts(block));
        insts.iter().for_each(|&inst| sweep.visit(inst, &mut operands));
    }
    sweep.revisit_loop_phis();
    let mut suspects = sweep.simplifier.suspects;
    suspects.extend(
        dead_blocks.iter().flat_map(|&block| unit.body.insts(block)).flat_map(|inst| operand_insts(unit.body, inst)),
    );
    edit::remove_blocks(unit.body, &dead_blocks);
    edit::remove_dead(unit.cx, unit.facts, unit.body, &mut suspects);
}

pub(super) struct Sweep<'a> {
    pub simplifier: Simplifier<'a>,
    /// As they were at the start. The sweep only removes edges, so what dominated then still does.
    pub dominators: Rc<Dominators>,
    post_dominators: Option<Rc<Dominators>>,
    pub loops: Rc<Loops>,
    memory: Memory,
    pub conditions: Conditions,
    pub lanes: LaneGuard,
    dead_blocks: EntitySet<Block>,
}

impl Sweep<'_> {
    #[inline]
    pub fn can(&self, power: Powers) -> bool {
        self.simplifier.powers.contains(power)
    }

    /// Whether the branches folded so far have left no way into `block`.
    fn is_cut_off(&self, block: Block) -> bool {
        let Some(dominator) = self.dominators.parent(block) else { return false };
        self.dead_blocks.contains(dominator)
            || self.simplifier.body().predecessors(block).all(|source| self.dominators.dominates(block, source))
    }

    /// Takes the edges out of a dead block, so that the phis after it see only live ones.
    fn disconnect(&mut self, block: Block) {
        self.dead_blocks.insert(block);
        let body = &mut *self.simplifier.build.body;
        for target in body.successors(block).collect::<Vec<_>>() {
            body.remove_incoming(target, block);
        }
        let terminator = body.terminator(block);
        self.simplifier.suspects.extend(operand_insts(body, terminator));
        body.rewrite(terminator, InstData::new(Op::Unreachable, Type::VOID), &[]);
    }

    fn enter(&mut self, block: Block) {
        self.simplifier.build.cursor = Cursor::End(block);
        if self.can(Powers::NUMBER) {
            let Simplifier { build, facts, .. } = &self.simplifier;
            self.memory.enter(
                Scene { cx: build.cx, facts, body: build.body, dominators: &self.dominators },
                &self.loops,
                block,
            );
        }
        if self.can(Powers::BRANCHES) {
            self.learn_from_edge(block);
        }
    }

    #[inline]
    fn visit(&mut self, inst: Inst, operands: &mut Vec<Value>) {
        let Simplifier { build, facts, .. } = &mut self.simplifier;
        if !build.body.contains(inst) {
            return;
        }
        let mut data = build.body[inst];
        if data.op.is_terminator() {
            return self.visit_terminator(inst);
        }
        let effects = Effects::of(build.cx, facts, build.body, inst);
        if effects.can_drop() && !build.body.is_used(inst) {
            self.simplifier.suspects.push(inst);
            return self.bury();
        }
        if data.op == Op::Phi {
            return self.visit_phi(inst);
        }
        (build.cursor, build.location) = (Cursor::Before(inst), build.body.location(inst));
        operands.clear();
        match *build.body.operands(inst) {
            // Most have two, which are copied without a call.
            [a, b] => operands.extend_from_slice(&[a, b]),
            ref all => operands.extend_from_slice(all),
        }
        if self.simplifier.canonicalize(&mut data, operands) {
            self.simplifier.build.body.rewrite(inst, data, operands);
        }
        if data.ty != Type::VOID
            && let Some(value) = self.simplifier.simplified(&data, operands)
        {
            return self.replace(inst, value);
        }
        if self.can(Powers::IDENTITIES) && self.does_nothing(&data, operands) {
            return self.remove(inst);
        }
        if self.can(Powers::NUMBER) {
            self.merge(inst, effects);
        }
        self.bury();
    }

    fn does_nothing(&self, data: &InstData, operands: &[Value]) -> bool {
        let cx = self.simplifier.cx();
        data.ty == Type::VOID
            && matches!(DxCall::from_parts(cx, data.op, operands), Some(DxCall { op: DxOp::Discard, args: &[condition], .. }) if cx.bits(condition) == Some(0))
    }

    /// Replaces `inst` by an earlier value that it equals, or else remembers it.
    #[inline]
    fn merge(&mut self, inst: Inst, effects: Effects) {
        let Simplifier { build, .. } = &self.simplifier;
        match build.body[inst].op {
            Op::Load(_) | Op::Store(_) if !effects.volatile && !(effects.reads | effects.writes).is_empty() => {
                self.access(inst, effects)
            }
            Op::Alloca(_) => {}
            _ if effects.can_merge() && build.body[inst].ty != Type::VOID => self.number(inst, effects),
            _ => self.memory.pass(build.cx, build.body, inst, effects),
        }
    }

    #[inline]
    pub fn number(&mut self, inst: Inst, effects: Effects) {
        let Simplifier { build, numbering: Some(numbering), .. } = &mut self.simplifier else { return };
        if effects.depends_on_lanes() {
            self.memory.pass(build.cx, build.body, inst, effects);
        }
        let (body, now) = (&mut *build.body, self.memory.now());
        let Some(seen) = numbering.meet(body, inst, now) else { return };
        let (earlier, here) = (seen.inst, body.block_of(inst));
        let there = body.block_of(earlier);
        let needs_same_block = effects.depends_on_lanes() || body[inst].op == Op::Phi;
        let reaches = if needs_same_block { there == here } else { self.dominators.dominates(there, here) };
        let meeting_point = || {
            let tree = (&*self.dominators, self.post_dominators.as_deref()?);
            (effects.can_move() && !needs_same_block)
                .then(|| super::branches::common_ancestor(body, tree, &self.loops, there, here))?
        };
        if !(reaches && self.memory.is_unchanged(effects.reads, seen.time)) {
            match meeting_point().filter(|&block| {
                body.operands(inst).iter().all(|&operand| edit::is_available(body, &self.dominators, operand, block))
            }) {
                Some(block) => {
                    edit::hoist(body, earlier, block);
                    edit::merge_locations(body, earlier, inst);
                }
                None => return (seen.inst, seen.time) = (inst, now),
            }
        }
        weaken(body, earlier, body[inst].flags);
        self.replace(inst, earlier.into());
    }

    fn access(&mut self, inst: Inst, effects: Effects) {
        let (cx, body) = (self.simplifier.cx(), self.simplifier.body());
        let (pointer, stored) = (body.operands(inst)[0], body.operands(inst).get(1).copied());
        let ty = stored.map_or(body[inst].ty, |value| cx.type_of(body, value));
        let place = self.memory.place(cx, body, pointer, ty, effects.reads | effects.writes);
        let is_usable =
            |value: &Value| value.as_inst().is_none_or(|inst| body.contains(inst)) && cx.type_of(body, *value) == ty;
        let content =
            self.can(Powers::LOADS).then(|| self.memory.content(&self.dominators, place)).flatten().filter(is_usable);
        match (stored, content) {
            // Another thread may have written shared memory meanwhile, and this store is what undoes that.
            (Some(value), Some(content)) if value == content && effects.writes == dxil_analysis::Places::THREAD => {
                self.remove(inst)
            }
            (Some(value), _) => self.memory.store(place, value),
            (None, Some(content)) => self.replace(inst, content),
            (None, None) => self.memory.remember(place, inst.into()),
        }
    }

    #[inline]
    pub fn replace(&mut self, inst: Inst, value: Value) {
        let Simplifier { build, suspects, .. } = &mut self.simplifier;
        let value = self.conditions.resolve(&self.dominators, build.body, value, build.body.block_of(inst));
        suspects.extend(operand_insts(build.body, inst));
        edit::replace(build.cx, build.body, inst, value);
        self.bury();
    }

    fn remove(&mut self, inst: Inst) {
        let Simplifier { build, suspects, .. } = &mut self.simplifier;
        suspects.extend(operand_insts(build.body, inst));
        build.body.remove(inst);
        self.bury();
    }

    /// Removes what has just died, so that the use counts that later rules see are true.
    #[inline]
    pub fn bury(&mut self) {
        let Simplifier { build, facts, suspects, .. } = &mut self.simplifier;
        if !suspects.is_empty() {
            edit::remove_dead(build.cx, facts, build.body, suspects);
        }
    }
}
