//! Turning variables into values.
//!
//! A variable that is only ever indexed by constants is a set of independent scalars, and each of them needs no
//! memory: a load is the value last stored, or a phi of several.
//!
//! ```text
//! %pair = alloca [2 x float]
//! %second = getelementptr [2 x float], [2 x float]* %pair, i32 0, i32 1
//! store float %x, float* %second                                        =>      ret float %x
//! %y = load float, float* %second
//! ret float %y
//! ```

use dxil_analysis::{FunctionUnit, Group, Object, Offset, Pass, PassOption, Run};
use dxil_ir::{Body, Const, Context, Inst, Type, Value};
use dxil_shader::Phase;

use super::accesses::{self, Access, Kind, Usage, stored};
use super::debug_values::{Declarations, Timeline};
use super::vector_lanes::widen_accesses;
use crate::edit;
use crate::floats::FloatMode;
use crate::fold::constant_at;
use crate::ssa::{Definition, SsaBuilder};

pub(crate) static MEM2REG: Pass = Pass {
    name: "mem2reg",
    group: Group::Core,
    summary: "Turns local scalars and vectors into values",
    options: &[],
    run: Run::Function(|unit| {
        let mut usages = accesses::locals(unit);
        usages.retain(|usage| usage.object.ty(unit.cx, unit.body).is_some_and(|ty| !unit.cx.types.is_aggregate(ty)));
        let finished = promote(unit, &mut usages);
        accesses::remove(unit, finished);
    }),
};

pub(crate) static SROA: Pass = Pass {
    name: "sroa",
    group: Group::Optimize,
    summary: "Turns local variables that are only indexed by constants into values",
    options: &[
        PassOption::ignored("RequiresDomTree"),
        PassOption::ignored("SkipHLSLMat"),
        PassOption::ignored("force-ssa-updater"),
        PassOption::ignored("sroa-random-shuffle-slices"),
        PassOption::ignored("sroa-strict-inbounds"),
    ],
    run: Run::Function(sroa),
};

pub(crate) static SCALARREPL: Pass = Pass {
    name: "scalarrepl",
    summary: "The same as sroa",
    options: &[
        PassOption::ignored("Threshold"),
        PassOption::ignored("StructMemberThreshold"),
        PassOption::ignored("ArrayElementThreshold"),
        PassOption::ignored("ScalarLoadThreshold"),
    ],
    ..SROA
};

pub(crate) static SCALARREPL_SSA: Pass = Pass { name: "scalarrepl-ssa", ..SCALARREPL };

/// What a local scalar or vector of some type holds before it is first written.
pub type Unset<'a> = &'a mut dyn FnMut(&mut Context, &mut Body, Type) -> Value;

fn undefined(cx: &mut Context, _: &mut Body, ty: Type) -> Value {
    cx.undef(ty).into()
}

/// Turns the variables that are only indexed by constants into values.
pub fn sroa(unit: &mut FunctionUnit<'_>) {
    sroa_from(unit, &mut undefined);
}

/// The same, where `unset` says what a variable holds at first.
pub fn sroa_from(unit: &mut FunctionUnit<'_>, unset: Unset<'_>) {
    let mut usages = accesses::locals(unit);
    if usages.iter().fold(false, |widened, usage| widen_accesses(unit, usage) | widened) {
        usages = accesses::locals(unit);
    }
    let finished = promote_from(unit, &mut usages, unset);
    accesses::remove(unit, finished);
}

/// One scalar or vector within a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    pub offset: u64,
    pub ty: Type,
}

impl Slot {
    fn part_of(self, cx: &mut Context, whole: Option<Const>) -> Value {
        whole.and_then(|whole| constant_at(cx, whole, self.offset, self.ty)).unwrap_or_else(|| cx.undef(self.ty)).into()
    }
}

/// A variable's accesses, by their positions among them.
struct Plan {
    /// Those of one slot each, sorted by slot.
    singles: Vec<(Slot, usize)>,
    /// Those that set all slots to the parts of a constant.
    fills: Vec<(usize, Const)>,
}

/// Promotes those of these variables that can be, takes them off the list, and returns their accesses for the caller to
/// remove. A global among them has to belong to this function alone.
#[must_use]
pub(super) fn promote(unit: &mut FunctionUnit<'_>, usages: &mut Vec<Usage>) -> Vec<Inst> {
    promote_from(unit, usages, &mut undefined)
}

fn promote_from(unit: &mut FunctionUnit<'_>, usages: &mut Vec<Usage>, unset: Unset<'_>) -> Vec<Inst> {
    let (mut ssa, mut finished, mut events) = (None, Vec::new(), Vec::new());
    let mut timeline = Timeline::default();
    usages.retain(|usage| {
        let Some(Plan { singles, fills }) = plan(unit, usage) else { return true };
        let ssa = ssa.get_or_insert_with(|| SsaBuilder::new(unit));
        let declarations = Declarations::of(unit, usage.object);
        if declarations.is_empty() && usage.of_kind(Kind::Load).next().is_none() {
            finished.extend(usage.accesses.iter().map(|access| access.inst));
            return false;
        }
        let initializer =
            if let Object::Global(global) = usage.object { unit.cx.globals[global].initializer } else { None };
        for of_slot in singles.chunk_by(|a, b| a.0 == b.0) {
            let slot = of_slot[0].0;
            events.clear();
            events.extend(
                fills
                    .iter()
                    .map(|&(position, whole)| (position, Some(Definition::Value(slot.part_of(unit.cx, Some(whole)))))),
            );
            events.extend(of_slot.iter().map(|&(_, position)| {
                let Access { inst, kind, .. } = usage.accesses[position];
                (position, (kind == Kind::Store).then_some(Definition::StoredBy(inst)))
            }));
            events.sort_by_key(|&(position, _)| position);
            let events = events.iter().map(|&(position, definition)| (usage.accesses[position].inst, definition));
            let initial = match initializer {
                Some(_) => slot.part_of(unit.cx, initializer),
                None => unset(unit.cx, unit.body, slot.ty),
            };
            ssa.replace_loads(unit.cx, unit.body, slot.ty, initial, events.clone());
            declarations.describe(
                unit,
                (ssa, &mut timeline),
                slot,
                events.filter_map(|(inst, definition)| Some((inst, definition?))),
            );
        }
        declarations.remove(unit);
        finished.extend(usage.accesses.iter().map(|access| access.inst));
        false
    });
    finished
}

fn plan(unit: &mut FunctionUnit<'_>, usage: &Usage) -> Option<Plan> {
    // Before lowering, the mark on a variable is the only record that what feeds it is precise.
    if unit.facts.phase == Phase::HighLevel
        && matches!(usage.object, Object::Local(local) if FloatMode::of(unit).is_marked_precise(unit.cx, &unit.body[local]))
    {
        return None;
    }
    let FunctionUnit { cx, body, .. } = unit;
    let whole = usage.object.ty(cx, body)?;
    let mut plan = Plan { singles: Vec::with_capacity(usage.accesses.len()), fills: Vec::new() };
    for (position, &Access { inst, kind, offset, ty }) in usage.accesses.iter().enumerate() {
        match (kind, offset) {
            (Kind::Lifetime, _) => plan.fills.push((position, cx.undef(whole))),
            (_, Offset::Exact(offset)) if edit::is_selectable(cx, ty) || is_hit_object(cx, ty) => {
                plan.singles.push((Slot { offset, ty }, position))
            }
            (Kind::Store, Offset::Exact(0)) if ty == whole => {
                plan.fills.push((position, stored(body, inst).as_const()?))
            }
            _ => return None,
        }
    }
    plan.singles.sort_unstable();
    let overlap = |a: Slot, b: Slot| a != b && a.offset + cx.layout.size(&cx.types, a.ty) > b.offset;
    (!plan.singles.windows(2).any(|pair| overlap(pair[0].0, pair[1].0))).then_some(plan)
}

/// It is a value that may pass through phis, but never through memory.
fn is_hit_object(cx: &Context, ty: Type) -> bool {
    cx.types.struct_name(ty) == Some("dx.types.HitObject")
}
