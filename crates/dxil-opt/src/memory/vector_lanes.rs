//! A vector variable that is also accessed by element, at constant positions, is accessed only as a whole.
//!
//! ```text
//! %p = getelementptr <4 x float>, <4 x float>* %v, i32 0, i32 2          %all = load <4 x float>, <4 x float>* %v
//! %z = load float, float* %p                                      =>     %z = extractelement <4 x float> %all, i32 2
//! ```

use dxil_analysis::{FunctionUnit, Object, Offset};
use dxil_ir::{Builder, Emit, Flags, Op};

use super::accesses::{Access, Kind, Usage, stored};

/// Rewrites the accesses of elements, if that leaves only whole ones. Answers whether it did.
pub(super) fn widen_accesses(unit: &mut FunctionUnit<'_>, usage: &Usage) -> bool {
    let (Object::Local(local), Some(vector)) = (usage.object, usage.object.ty(unit.cx, unit.body)) else {
        return false;
    };
    let (cx, element) = (&*unit.cx, unit.cx.types.lane(vector));
    let accesses = || usage.accesses.iter().filter(|access| access.kind != Kind::Lifetime);
    let is_whole = |access: &Access| access.ty == vector && access.offset == Offset::Exact(0);
    let lane_of = |access: &Access| match access.offset {
        Offset::Exact(offset) if access.ty == element => {
            Some((*access, (offset / cx.layout.size(&cx.types, element)) as u32))
        }
        _ => None,
    };
    let partial = || accesses().filter(|access| !is_whole(access)).map(lane_of).collect::<Option<Vec<_>>>();
    let Some(partial) = (vector != element && accesses().any(is_whole)).then(partial).flatten() else { return false };
    for &(Access { inst, kind, .. }, lane) in &partial {
        let mut build = Builder::before(unit.cx, unit.body, inst);
        let (whole, lane) = (build.load(local.into()), build.u32(lane));
        if kind == Kind::Load {
            let value = build.op(Op::ExtractElement, Flags::empty(), &[whole, lane]);
            build.body.replace_uses(inst.into(), value);
        } else {
            let changed = build.op(Op::InsertElement, Flags::empty(), &[whole, stored(build.body, inst), lane]);
            build.store(local.into(), changed);
        }
    }
    super::accesses::remove(unit, partial.iter().map(|(access, _)| access.inst));
    !partial.is_empty()
}
