//! Bringing the stores to local memory into the one form that an annotation can describe.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Body, Builder, Const, Context, Emit, Inst, InstData, Op, Type, Value};

use super::annotate::Index;
use super::memory::{FlatIndex, Route, ScalarCounts};
use crate::tool::EmitTool;

/// For each store to an `alloca`: that, and the scalar in it.
pub(super) type Writes = SecondaryMap<Inst, Option<(Inst, Index<Inst>)>>;

/// Rewrites the stores to local memory until each is of one scalar, whose value and index are constants or results.
pub(super) fn expose_writes(cx: &mut Context, body: &mut Body, counts: &ScalarCounts) -> Writes {
    let mut writes = Writes::new();
    let mut stores: Vec<Inst> = body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Store(_))).collect();
    while let Some(store) = stores.pop() {
        let (pointer, value) = (body.operands(store)[0], body.operands(store)[1]);
        let route = Route::to(cx, body, pointer);
        let Some(alloca) = route.base.as_inst().filter(|&base| has_registers(cx, body, counts, base)) else { continue };
        let Some(flat) = route.flatten(cx, body, counts) else { continue };
        let mut build = Builder::before(cx, body, store);
        let ty = build.type_of(value);
        if build.cx.types.scalar(ty).is_none() {
            stores.extend(split_store(&mut build, store, ty));
            continue;
        }
        if value.as_arg().is_some() {
            let copy = copy(&mut build, value);
            build.body.set_operand(store, 1, copy.into());
        }
        writes[store] = Some((alloca, index_of(&mut build, &flat)));
    }
    writes
}

fn has_registers(cx: &Context, body: &Body, counts: &ScalarCounts, inst: Inst) -> bool {
    matches!(body[inst].op, Op::Alloca(_)) && counts.behind(&cx.types, body[inst].ty).is_some()
}

/// Replaces the store of a vector or aggregate by one for each member.
fn split_store(build: &mut Builder<'_>, store: Inst, ty: Type) -> Vec<Inst> {
    let (pointer, value) = (build.body.operands(store)[0], build.body.operands(store)[1]);
    let Some(count) = build.cx.types.member_count(ty).and_then(|count| u16::try_from(count).ok()) else {
        return Vec::new();
    };
    let mut store_member = |member: u16| {
        let index = build.u32(member.into());
        let place = build.member_pointer(pointer, &[index]);
        let part = build.member(value, member);
        build.insert(InstData::new(Op::Store(Default::default()), Type::VOID), &[place, part])
    };
    let stores = (0..count).map(&mut store_member).collect();
    build.body.remove(store);
    stores
}

fn index_of(build: &mut Builder<'_>, flat: &FlatIndex) -> Index<Inst> {
    if flat.terms.is_empty() {
        return Index::Constant(flat.constant);
    }
    let index = build.weighted_sum(flat.terms.iter().copied(), flat.constant);
    Index::ResultOf(index.as_inst().unwrap_or_else(|| copy(build, index)))
}

/// An instruction with the value of an argument, which has no number or register of its own.
fn copy(build: &mut Builder<'_>, value: Value) -> Inst {
    let ty = build.type_of(value);
    build.insert(InstData::new(Op::Select, ty), &[Const::TRUE.into(), value, value])
}
