//! Stores that nothing can read: because nothing loads the variable afterwards, or another store comes first.
//!
//! ```text
//! store float 0.0, float* %p
//! store float %x, float* %p       =>      store float %x, float* %p
//! ```
//!
//! Stores to resources all stay. Vendors encode their extensions as sequences of them that look dead.

use dxil_analysis::{Address, FunctionUnit, Group, Object, Offset, Pass, Places, Run};
use dxil_ir::{Block, Inst, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::accesses::{self, Kind};
use crate::edit::insts_backwards;

pub(crate) static DSE: Pass = Pass {
    name: "dse",
    group: Group::Optimize,
    summary: "Removes stores to memory that are overwritten or never read",
    options: &[],
    run: Run::Function(|unit| {
        remove_unread(unit);
        let overwritten: Vec<Inst> = unit.body.blocks().flat_map(|block| overwritten_in(unit, block)).collect();
        accesses::remove(unit, overwritten);
    }),
};

/// Removes the stores that come after a local variable's last load.
fn remove_unread(unit: &mut FunctionUnit<'_>) {
    let mut dead = Vec::new();
    for usage in accesses::locals(unit) {
        let (body, loops) = (&*unit.body, unit.analyses.loops(unit.body));
        let Some(last_load) = usage.accesses.iter().rposition(|access| access.kind == Kind::Load) else {
            dead.extend(usage.accesses.iter().map(|access| access.inst));
            continue;
        };
        let later =
            usage.accesses[last_load..].iter().filter(|access| access.kind == Kind::Store).map(|access| access.inst);
        let count = dead.len();
        dead.extend(later.filter(|&store| loops.is_reducible() && loops.of(body.block_of(store)).is_none()));
        if dead.len() > count {
            accesses::hide_from_debuggers(unit.body, usage.object);
        }
    }
    accesses::remove(unit, dead);
}

/// The places in one variable that later stores fill.
#[derive(Default)]
struct Doomed {
    offsets: FxHashSet<u64>,
    pointers: FxHashSet<Value>,
}

fn overwritten_in(unit: &FunctionUnit<'_>, block: Block) -> Vec<Inst> {
    let (cx, body) = (&*unit.cx, &*unit.body);
    let (mut dead, mut doomed) = (Vec::new(), FxHashMap::<Object, Doomed>::default());
    for inst in insts_backwards(body, block) {
        let op = body[inst].op;
        if doomed.is_empty() && !matches!(op, Op::Store(_)) {
            continue;
        }
        let effects = unit.effects(inst);
        if !matches!(op, Op::Load(_) | Op::Store(_)) || effects.volatile {
            if effects.reads.intersects(Places::THREAD | Places::SHARED) || effects.depends_on_lanes() {
                doomed.clear();
            }
            continue;
        }
        let pointer = body.operands(inst)[0];
        let ty = cx.types.pointee(cx.type_of(body, pointer)).expect("an access has a pointer");
        let Address { object, offset } = Address::of(cx, body, pointer).accessed_as(cx, ty);
        let Some(object) = object else {
            doomed.retain(|_, _| matches!(op, Op::Store(_)));
            continue;
        };
        let Doomed { offsets, pointers } = doomed.entry(object).or_default();
        match (op, offset) {
            (Op::Store(_), Offset::Exact(offset)) => dead.extend((!offsets.insert(offset)).then_some(inst)),
            (Op::Store(_), _) => dead.extend((!pointers.insert(pointer)).then_some(inst)),
            (_, Offset::Exact(offset)) => (_, *pointers) = (offsets.remove(&offset), FxHashSet::default()),
            _ => drop(doomed.remove(&object)),
        }
    }
    dead
}
