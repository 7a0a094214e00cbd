//! Reading the original in place of a copy. HLSL passes arrays by value, and DXIL copies them element by element.
//!
//! ```text
//! copy[0] = weights[0]
//! copy[1] = weights[1]      =>      x = weights[i]
//! x = copy[i]
//! ```
//!
//! A local is a copy if all that is ever stored in it comes from the same place in one other variable. An element that
//! was not copied is undefined, so the original's will do for it too. The original must not change once copying starts.

use dxil_analysis::{Address, FunctionUnit, Group, Object, Offset, Pass, Run};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body, Context, Inst, Op, Value};
use rustc_hash::FxHashMap;

use super::accesses::{self, Kind, Usage, stored};
use super::block_copies::forward_block_copies;
use super::indexing::gep_operands;

pub(crate) static MEMCPYOPT: Pass = Pass {
    name: "memcpyopt",
    group: Group::Catalogue,
    summary: "Reads an array in place of its copy, and shortens chains of memcpy",
    options: &[],
    run: Run::Function(|unit| {
        forward_block_copies(unit);
        while remove_copies(unit) {}
    }),
};

/// Removes copies, but none whose usage an earlier removal has outdated. Answers whether there were any.
fn remove_copies(unit: &mut FunctionUnit<'_>) -> bool {
    let locals = accesses::locals(unit);
    let usage_of: FxHashMap<Object, &Usage> = locals.iter().map(|usage| (usage.object, usage)).collect();
    let (mut outdated, mut dead) = (EntitySet::new(), Vec::new());
    for copy in &locals {
        let (Object::Local(local), Some((original, loads))) = (copy.object, original_of(unit, copy)) else { continue };
        let (pointer, usage) = match (original, usage_of.get(&original)) {
            (Object::Global(global), _) if original.is_constant(unit.cx) => {
                (unit.cx.globals.variable_address(global).into(), None)
            }
            (Object::Local(other), Some(&usage)) if !outdated.contains(other) && is_settled(unit, usage, &loads) => {
                (Value::from(other), Some(usage))
            }
            _ => continue,
        };
        let entry = unit.body.entry();
        let is_at_hand = pointer.as_inst().is_none_or(|other| unit.body.block_of(other) == entry);
        if outdated.contains(local) || !is_at_hand || unit.cx.type_of(unit.body, pointer) != unit.body[local].ty {
            continue;
        }
        if let Some(other) = pointer.as_inst() {
            unit.body.move_inst(other, unit.body.start_of(entry));
            outdated.insert(other);
        }
        outdated.insert(local);
        // The original now has to live as long as the copy did.
        let markers = usage.into_iter().chain([copy]).flat_map(|usage| usage.of_kind(Kind::Lifetime));
        dead.extend(markers.chain(copy.of_kind(Kind::Store)).map(|access| access.inst));
        unit.body.replace(local, pointer);
    }
    accesses::remove(unit, dead);
    !outdated.is_empty()
}

/// The variable that all stores to `copy` take their values from, and the loads that fetch them.
fn original_of(FunctionUnit { cx, body, .. }: &FunctionUnit<'_>, copy: &Usage) -> Option<(Object, Vec<Inst>)> {
    let (mut original, mut loads) = (None, Vec::new());
    for store in copy.of_kind(Kind::Store) {
        let load = stored(body, store.inst).as_inst().filter(|&load| matches!(body[load].op, Op::Load(_)))?;
        let [from, to] = [load, store.inst].map(|access| body.operands(access)[0]);
        let object = Address::of(cx, body, from).object.filter(|&object| object != copy.object)?;
        if *original.get_or_insert(object) != object || !is_same_place(cx, body, from, to) {
            return None;
        }
        loads.push(load);
    }
    Some((original?, loads))
}

/// Whether two pointers are equally far into their variables.
fn is_same_place(cx: &Context, body: &Body, a: Value, b: Value) -> bool {
    let offset = |pointer| Address::of(cx, body, pointer).offset;
    match (offset(a), gep_operands(cx, body, a).zip(gep_operands(cx, body, b))) {
        (exact @ Offset::Exact(_), _) => exact == offset(b),
        (_, Some((a, b))) => {
            let is_whole = |pointer| offset(pointer) == Offset::Exact(0);
            is_whole(a[0]) && is_whole(b[0]) && a[1..] == b[1..] && cx.type_of(body, a[0]) == cx.type_of(body, b[0])
        }
        _ => false,
    }
}

/// Whether no store to a variable can run after one of these loads of it.
fn is_settled(unit: &mut FunctionUnit<'_>, usage: &Usage, loads: &[Inst]) -> bool {
    let (body, loops) = (&*unit.body, unit.analyses.loops(unit.body));
    let outermost = |block: Block| loops.around(block).last();
    let Some(first) = usage.accesses.iter().position(|access| loads.contains(&access.inst)) else { return false };
    let (before, after) = usage.accesses.split_at(first);
    let mut copying = EntitySet::new();
    copying.extend(loads.iter().filter_map(|&load| outermost(body.block_of(load))));
    let repeats = |inst| outermost(body.block_of(inst)).is_some_and(|around| copying.contains(around));
    loops.is_reducible()
        && after.iter().all(|access| access.kind != Kind::Store)
        && before.iter().all(|access| access.kind != Kind::Store || !repeats(access.inst))
}
