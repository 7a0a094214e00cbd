//! A load that both arms of a branch start with is done before it, and a store that both end with, after it.
//!
//! ```text
//! then:  store float %a, float* %p  br label %join            join:
//! else:  store float %b, float* %p  br label %join     =>       %v = phi float [ %a, %then ], [ %b, %else ]
//!                                                               store float %v, float* %p
//! ```

use dxil_analysis::{Address, FunctionUnit, Group, Pass, Places, Run};
use dxil_ir::{Block, Body, Inst, InstData, Op};

use crate::edit::{hoist, is_selectable, merge_locations};

pub(crate) static MERGE_ACCESSES: Pass = Pass {
    name: "mldst-motion",
    group: Group::Optimize,
    summary: "Merges the loads and stores that both arms of a branch have",
    options: &[],
    run: Run::Function(merge_accesses),
};

/// How far into an arm an access is looked for.
const WINDOW: usize = 48;

fn merge_accesses(unit: &mut FunctionUnit<'_>) {
    let dominators = unit.analyses.dominators(unit.body);
    for &block in dominators.reverse_post_order() {
        let body = &*unit.body;
        let two = |blocks: &mut dyn Iterator<Item = Block>| {
            blocks.next().zip(blocks.next()).filter(|(a, b)| a != b && blocks.next().is_none())
        };
        let arms = two(&mut body.successors(block))
            .filter(|&(a, b)| body.sole_predecessor(a).and(body.sole_predecessor(b)).is_some());
        let jumps_here = |source| body.jump_target(source).is_some() && !dominators.dominates(block, source);
        let ends = two(&mut body.predecessors(block)).filter(|&(a, b)| jumps_here(a) && jumps_here(b));
        while let Some((first, second)) = ends.and_then(|ends| twins(unit, ends, Side::End)) {
            sink_stores(unit, first, second, block);
        }
        while let Some((first, second)) = arms.and_then(|arms| twins(unit, arms, Side::Start)) {
            hoist(unit.body, first, block);
            merge_locations(unit.body, first, second);
            unit.body.replace(second, first.into());
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Start,
    End,
}

/// Equal accesses in two blocks: loads that could be at their starts, or stores that could be at their ends.
fn twins(unit: &FunctionUnit<'_>, (a, b): (Block, Block), side: Side) -> Option<(Inst, Inst)> {
    let body = &*unit.body;
    let firsts = movable(unit, a, side);
    let seconds = if firsts.is_empty() { Vec::new() } else { movable(unit, b, side) };
    let is_twin =
        |first: Inst, second: Inst| body[first] == body[second] && body.operands(first)[0] == body.operands(second)[0];
    firsts.into_iter().find_map(|first| Some((first, *seconds.iter().find(|&&second| is_twin(first, second))?)))
}

fn movable(unit: &FunctionUnit<'_>, block: Block, side: Side) -> Vec<Inst> {
    let (cx, body) = (&*unit.cx, &*unit.body);
    let (start, step): (_, fn(&Body, Inst) -> Option<Inst>) = match side {
        Side::Start => (body.first_inst(block), Body::next_inst),
        Side::End => (Some(body.terminator(block)), Body::prev_inst),
    };
    let (mut found, mut passed) = (Vec::new(), Vec::<Address>::new());
    for inst in std::iter::successors(start, |&inst| step(body, inst)).take(WINDOW) {
        let (op, effects) = (body[inst].op, unit.effects(inst));
        if !matches!(op, Op::Load(_) | Op::Store(_)) || effects.volatile {
            if (effects.reads | effects.writes).intersects(Places::THREAD | Places::SHARED)
                || effects.depends_on_lanes()
            {
                break;
            }
            continue;
        }
        let pointer = body.operands(inst)[0];
        let ty = cx.types.pointee(cx.type_of(body, pointer)).expect("an access has a pointer");
        let (address, is_store) = (Address::of(cx, body, pointer).accessed_as(cx, ty), matches!(op, Op::Store(_)));
        if is_store == (side == Side::End)
            && is_selectable(cx, ty)
            && !passed.iter().any(|other| other.may_alias(address))
        {
            found.push(inst);
        }
        passed.extend((is_store || side == Side::End).then_some(address));
    }
    found
}

fn sink_stores(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, first: Inst, second: Inst, join: Block) {
    let edges = [first, second].map(|store| [body.operands(store)[1], body.block_of(store).into()]);
    let phi = InstData::new(Op::Phi, cx.type_of(body, edges[0][0]));
    let value = if edges[0][0] == edges[1][0] {
        edges[0][0]
    } else {
        body.insert(body.start_of(join), phi, edges.as_flattened()).into()
    };
    let place = body.after_phis(join);
    body.move_inst(first, place);
    body.set_operand(first, 1, value);
    merge_locations(body, first, second);
    body.remove(second);
}
