//! An array that is filled with constants and then only read is a constant.
//!
//! ```text
//! %weights = alloca [2 x float]
//! store float 0.25, float* %first          =>      @table.hca = internal constant [2 x float] [0.25, 0.75]
//! store float 0.75, float* %second
//! ```
//!
//! A driver keeps that in constant memory, rather than building it in every thread's scratch memory.

use dxil_analysis::{FunctionUnit, Group, Object, Offset, Pass, Run};
use dxil_ir::{Const, ConstKind, Context, Global, Inst, Linkage, TypeKind, Variable};
use dxil_shader::spaces;

use super::accesses::{self, Access, Kind, Usage, stored};
use super::globals::GLOBALOPT;

pub(crate) static HOIST_CONSTANT_ARRAYS: Pass = Pass {
    name: "hlsl-hca",
    group: Group::Optimize,
    summary: "Turns local arrays that are filled with constants into global constants",
    options: &[],
    run: Run::Function(hoist_constant_arrays),
};

pub(crate) static FIX_ARRAY_INIT: Pass = Pass {
    name: "dxil-fix-array-init",
    summary: "The same as globalopt, which turns stores of constants into initializers",
    ..GLOBALOPT
};

fn hoist_constant_arrays(unit: &mut FunctionUnit<'_>) {
    // The local has a name only with debug information, which must not change the result. Nor will the usual suffix
    // do, since it counts the declarations of debug records.
    let mut names = std::iter::once("table.hca".to_owned()).chain((1..).map(|number| format!("table.hca.{number}")));
    let mut finished = Vec::new();
    for usage in accesses::locals(unit) {
        let (Object::Local(local), Some(content)) = (usage.object, content(unit, &usage)) else { continue };
        let cx = &mut *unit.cx;
        let name = names.find(|name| cx.globals.variable_named(name).is_none()).expect("the numbers never end");
        let mut variable = Variable::new(&name, cx.constants.ty(content), spaces::THREAD);
        (variable.symbol.linkage, variable.symbol.unnamed_address) = (Linkage::Internal, true);
        let global = cx.add_variable(variable);
        unit.body.replace(local, cx.globals.variable_address(global).into());
        finished.extend(fix(cx, global, content, &usage));
    }
    accesses::remove(unit, finished);
}

/// Makes a global that belongs to this function alone a constant, if every load sees the same constants. Returns the
/// accesses for the caller to remove.
#[must_use]
pub(super) fn make_constant(unit: &mut FunctionUnit<'_>, usage: &Usage) -> Vec<Inst> {
    let (Object::Global(global), Some(content)) = (usage.object, content(unit, usage)) else { return Vec::new() };
    fix(unit.cx, global, content, usage)
}

fn fix(cx: &mut Context, global: Global, content: Const, usage: &Usage) -> Vec<Inst> {
    (cx.globals[global].constant, cx.globals[global].initializer) = (true, Some(content));
    usage.accesses.iter().filter(|access| access.kind != Kind::Load).map(|access| access.inst).collect()
}

fn content(FunctionUnit { cx, body, analyses, .. }: &mut FunctionUnit<'_>, usage: &Usage) -> Option<Const> {
    let ty = usage.object.ty(cx, body)?;
    let TypeKind::Array { element, len } = cx.types[ty] else { return None };
    let (stores, loads) = (usage.of_kind(Kind::Store), usage.of_kind(Kind::Load));
    let is_table_entry = |store: &Access| {
        matches!(store.offset, Offset::Exact(_))
            && matches!(cx.const_kind(stored(body, store.inst)), Some(ConstKind::Scalar(_) | ConstKind::Undef))
    };
    // The limit on the length keeps a small shader from asking for a large table.
    let is_dense = len <= 16 * stores.clone().count() as u64;
    if cx.types.scalar(element).is_none()
        || loads.clone().next().is_none()
        || !is_dense
        || !stores.clone().all(is_table_entry)
    {
        return None;
    }
    let initial = match usage.object {
        Object::Global(global) => cx.globals[global].initializer?,
        Object::Local(_) => cx.undef(ty),
    };
    let (dominators, filled_in) = (analyses.dominators(body), body.block_of(stores.clone().next()?.inst));
    let is_filled_first = stores.clone().all(|store| body.block_of(store.inst) == filled_in)
        && loads.clone().all(|load| dominators.dominates(filled_in, body.block_of(load.inst)))
        && usage
            .accesses
            .iter()
            .skip_while(|access| access.kind != Kind::Load)
            .all(|access| access.kind != Kind::Store);

    let mut members: Vec<Const> = (0..len).map(|index| cx.member(initial, index)).collect::<Option<_>>()?;
    for store in stores.filter(|store| !cx.is_undef(stored(body, store.inst))) {
        let (Offset::Exact(offset), value) = (store.offset, stored(body, store.inst).as_const()?) else { return None };
        let before = std::mem::replace(&mut members[(offset / cx.layout.size(&cx.types, element)) as usize], value);
        if !(is_filled_first || before == value || cx.is_undef(before)) {
            return None;
        }
    }
    let zero = cx.zero(element);
    members.iter_mut().filter(|member| cx.is_undef(**member)).for_each(|member| *member = zero);
    Some(cx.aggregate(ty, &members))
}
