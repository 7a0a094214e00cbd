//! An array that is filled from evenly spaced rows of a constant buffer is read from there.
//!
//! ```text
//! a[0] = rows[4].y; a[1] = rows[7].y; a[2] = rows[10].y;      =>      x = rows[4 + 3 * i].y;
//! x = a[i];
//! ```
//!
//! Casting a packed array to one of structs or matrices gives such code, for thousands of elements.

use dxil_analysis::{FunctionUnit, Offset};
use dxil_ir::{BinaryOp, Builder, Emit, Inst, Op, Value};
use dxil_shader::{DxCall, DxOp, ShaderFlags};

use super::accesses::{self, Access, Kind, Usage, stored};

/// Reads the local arrays that are copies of constant-buffer rows from the buffer instead. Indices have to be `i32`s.
pub fn read_in_place(unit: &mut FunctionUnit<'_>) {
    let finished: Vec<Inst> =
        accesses::locals(unit).iter().filter_map(|usage| redirect(unit, usage)).flatten().collect();
    accesses::remove(unit, finished);
}

/// All about an element's source but the constant part of its row.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    load: Op,
    component: Op,
    handle: Value,
    base_row: Option<Value>,
}

/// The position of the element that `store` sets, its source, and its row there.
fn element(unit: &FunctionUnit<'_>, store: &Access) -> Option<(i64, Source, i64)> {
    let (cx, body) = (&*unit.cx, &*unit.body);
    let (Kind::Store, Offset::Exact(offset)) = (store.kind, store.offset) else { return None };
    let (component @ Op::ExtractValue(_), &[loaded]) = body.definition(stored(body, store.inst))? else { return None };
    let DxCall { op: DxOp::CBufferLoadLegacy, args: &[handle, row], callee } = DxCall::of(cx, body, loaded)? else {
        return None;
    };
    let (base_row, row) = match (cx.signed(row), body.definition(row)) {
        (Some(row), _) => (None, row),
        (_, Some((Op::Binary(BinaryOp::Add), &[base, more]))) if more.is_const() => (Some(base), cx.signed(more)?),
        _ => (Some(row), 0),
    };
    let position = offset.checked_div(cx.layout.size(&cx.types, store.ty))?.try_into().ok()?;
    Some((position, Source { load: Op::Call(callee), component, handle, base_row }, row))
}

/// Makes the loads of an array read its source, and returns its accesses for the caller to remove.
fn redirect(unit: &mut FunctionUnit<'_>, usage: &Usage) -> Option<Vec<Inst>> {
    let (stores, loads) = usage.accesses.split_at(usage.of_kind(Kind::Store).count());
    let elements: Vec<_> = stores.iter().map(|store| element(unit, store)).collect::<Option<_>>()?;
    let [(first, source, first_row), (second, _, second_row), ..] = elements[..] else { return None };
    let stride = (second_row - first_row).checked_div(second - first)?;
    let start = first_row - first * stride;

    let FunctionUnit { cx, body, facts, analyses, .. } = unit;
    let (dominators, filled_in) = (analyses.dominators(body), body.block_of(stores[0].inst));
    let index_of = |load: &Access| match body.definition(*body.operands(load.inst).first()?)? {
        (Op::Gep, &[array, _, index]) if matches!(body.definition(array), Some((Op::Alloca(_), _))) => {
            let fits = load.kind == Kind::Load && load.ty == stores[0].ty;
            (fits && dominators.dominates(filled_in, body.block_of(load.inst))).then_some(index)
        }
        _ => None,
    };
    loads.iter().try_for_each(|load| index_of(load).map(drop))?;
    let is_regular = elements.iter().all(|&(position, own, row)| own == source && row == start + position * stride);
    if !is_regular || stores.iter().any(|store| body.block_of(store.inst) != filled_in) {
        return None;
    }

    for load in loads {
        // Looked up now, for it may have been such a load itself.
        let index = body.definition(body.operands(load.inst)[0])?.1[2];
        let mut build = Builder::before(cx, body, load.inst);
        let [stride, start, opcode] =
            [stride as u32, start as u32, DxOp::CBufferLoadLegacy.info().opcode].map(|it| build.u32(it));
        let scaled = build.binary(BinaryOp::Mul, index, stride);
        let row =
            source.base_row.into_iter().chain([start]).fold(scaled, |row, more| build.binary(BinaryOp::Add, row, more));
        let loaded = build.op(source.load, Default::default(), &[opcode, source.handle, row]);
        let value = build.op(source.component, Default::default(), &[loaded]);
        body.replace_uses(load.inst.into(), value);
    }
    // In code for stepping, the array stays for a debugger to look at.
    let finished = if facts.flags.contains(ShaderFlags::DISABLE_OPTIMIZATIONS) {
        loads
    } else {
        accesses::hide_from_debuggers(body, usage.object);
        &usage.accesses
    };
    Some(finished.iter().map(|access| access.inst).collect())
}
