//! Taking the constant part out of an index, so that neighbouring accesses share the rest.
//!
//! ```text
//! %x = load &tile[i + 1]               %x = load (&tile[1] + i)
//! %y = load &tile[i + 17]      =>      %y = load (&tile[17] + i)
//! ```
//!
//! The constant goes into the base, which a GPU adds for free. The textbook puts it last, but the validator takes
//! that for a step out of bounds.

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{Builder, Emit, Extras, Flags, Inst, Op, Type, Value};
use rustc_hash::FxHashMap;

use super::indexing::{address_within, indexed_length};
use crate::arithmetic::Linear;
use crate::edit::{is_selectable, operand_insts, remove_dead};

pub(crate) static SEPARATE_CONSTANT_OFFSETS: Pass = Pass {
    name: "separate-const-offset-from-gep",
    group: Group::Catalogue,
    summary: "Moves the constant part of an array index into the base address",
    options: &[],
    run: Run::Function(separate_offsets),
};

fn separate_offsets(unit: &mut FunctionUnit<'_>) {
    let (dominators, mut suspects) = (unit.analyses.dominators(unit.body), Vec::new());
    for &block in dominators.pre_order() {
        let mut shared = FxHashMap::default();
        for address in unit.body.insts(block).collect::<Vec<_>>() {
            let Some(index) = separable_index(unit, address) else { continue };
            let mut operands: Vec<Value> = unit.body.operands(address).to_vec();
            suspects.extend(operand_insts(unit.body, address));
            let data = unit.body[address].with_flags(Flags::empty());
            let mut build = Builder::before(unit.cx, unit.body, address);
            let rest = *shared.entry(index.terms.clone()).or_insert_with(|| index.emit_terms(&mut build));
            *operands.last_mut().expect("it has an index") = build.u32(index.constant);
            let base = address_within(&mut build, &operands);
            unit.body.rewrite(address, data, &[base, rest]);
        }
    }
    remove_dead(unit.cx, unit.facts, unit.body, &mut suspects);
}

/// The last index of an address, if only that varies and its constant part is itself an index of the array.
fn separable_index(FunctionUnit { cx, body, .. }: &FunctionUnit<'_>, address: Inst) -> Option<Linear> {
    let (Op::Gep, operands @ [_, outer @ .., last]) = (body[address].op, body.operands(address)) else { return None };
    // An array of resources has to be indexed in one step.
    let holds_numbers = cx.types.pointee(body[address].ty).is_some_and(|ty| is_selectable(cx, ty));
    let is_plain = holds_numbers && body[address].extras == Extras::NONE && outer.iter().all(|index| index.is_const());
    let length = indexed_length(cx, body, operands).filter(|_| is_plain && cx.type_of(body, *last) == Type::I32)?;
    let index = Linear::of(cx, body, *last);
    (!index.terms.is_empty() && (1..length).contains(&index.constant.into())).then_some(index)
}
