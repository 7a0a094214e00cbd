//! What all ways into a join compute last is computed once, after it. Lanes that took different ways then do it together.
//!
//! ```text
//! then:  %a = fmul float %x, %s                            join:
//! else:  %b = fmul float %y, %s                     =>       %v = phi float [ %x, %then ], [ %y, %else ]
//! join:  %c = phi float [ %a, %then ], [ %b, %else ]         %c = fmul float %v, %s
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{Block, Inst, InstData, Op, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::edit::{brought_by, is_selectable, merge_locations};

pub(crate) static MERGE_TAILS: Pass = Pass {
    name: "merge-tails",
    group: Group::Optimize,
    summary: "Moves the arithmetic that every way into a join ends with to after it",
    options: &[],
    run: Run::Function(merge_tails),
};

/// One value for each way in.
type Column = SmallVec<[Value; 2]>;

/// With more ways in, each new phi is long.
const MOST_WAYS: usize = 8;

fn merge_tails(unit: &mut FunctionUnit<'_>) {
    let dominators = unit.analyses.dominators(unit.body);
    for &join in dominators.reverse_post_order() {
        let mut pending: Vec<Inst> = unit.body.phis(join).collect();
        let ways: SmallVec<[Block; MOST_WAYS]> =
            unit.body.predecessors(join).take(if pending.is_empty() { 0 } else { MOST_WAYS + 1 }).collect();
        if !(2..=MOST_WAYS).contains(&ways.len()) || ways.iter().any(|&way| dominators.dominates(join, way)) {
            continue;
        }
        let mut phis: FxHashMap<Column, Inst> = pending.iter().map(|&phi| (column(unit, phi, &ways), phi)).collect();
        while let Some(phi) = pending.pop() {
            if unit.body.contains(phi) {
                sink(unit, phi, &ways, &mut phis, &mut pending);
            }
        }
    }
}

fn column(unit: &FunctionUnit<'_>, phi: Inst, ways: &[Block]) -> Column {
    ways.iter().map(|&way| brought_by(unit.body, phi, way)).collect()
}

/// Replaces `phi` by the instruction that each of its values is a twin of, if that takes no more code.
fn sink(
    unit: &mut FunctionUnit<'_>,
    phi: Inst,
    ways: &[Block],
    phis: &mut FxHashMap<Column, Inst>,
    pending: &mut Vec<Inst>,
) -> Option<()> {
    let (cx, body, values) = (&*unit.cx, &*unit.body, column(unit, phi, ways));
    let first = values[0].as_inst()?;
    let twin = |(value, &way): (&Value, &Block)| {
        value.as_inst().filter(|&inst| {
            body[inst] == body[first] && body.block_of(inst) == way && body.sole_user(inst) == Some(phi)
        })
    };
    let twins: SmallVec<[Inst; 2]> = values.iter().zip(ways).map(twin).collect::<Option<_>>()?;
    if !matches!(body[first].op, Op::Binary(_) | Op::Cast(_) | Op::Compare(_) | Op::Call(_))
        || !twins.iter().all(|&twin| unit.effects(twin).can_speculate())
    {
        return None;
    }
    let columns: SmallVec<[Column; 4]> =
        (0..body.operands(first).len()).map(|at| twins.iter().map(|&twin| body.operands(twin)[at]).collect()).collect();
    let mut differing = columns.iter().filter(|column| column.iter().any(|&value| value != column[0]));
    // A constant opcode, divisor or shift count has to stay constant.
    let may_vary = |column: &Column| {
        let ty = cx.type_of(body, column[0]);
        let takes_any = matches!(body[first].op, Op::Binary(op) if op.is_commutative());
        is_selectable(cx, ty)
            && column.iter().all(|&value| cx.type_of(body, value) == ty && (takes_any || !value.is_const()))
    };
    if differing.clone().filter(|column| !phis.contains_key(*column)).count() > 2 || !differing.all(may_vary) {
        return None;
    }

    let (join, body) = (body.block_of(phi), &mut *unit.body);
    let mut merged = |column: Column| {
        if column.iter().all(|&value| value == column[0]) {
            return column[0];
        }
        let (data, edges) = (InstData::new(Op::Phi, cx.type_of(body, column[0])), column.iter().zip(ways));
        let edges: SmallVec<[Value; 4]> = edges.flat_map(|(&value, &way)| [value, way.into()]).collect();
        let phi = *phis.entry(column).or_insert_with(|| body.insert(body.start_of(join), data, &edges));
        pending.push(phi);
        phi.into()
    };
    let operands: SmallVec<[Value; 8]> = columns.into_iter().map(&mut merged).collect();
    let after = body.insert(body.after_phis(join), body[first], &operands);
    body.set_location(after, body.location(first));
    phis.remove(&values);
    body.replace(phi, after.into());
    for twin in twins {
        merge_locations(body, after, twin);
        body.remove(twin);
    }
    Some(())
}
