//! Finding the functions that write nothing, or touch nothing, so that their calls can be merged or dropped.
//!
//! ```text
//! define float @square(float %x) { ... }      =>      define float @square(float %x) readnone { ... }
//! ```

use dxil_analysis::{Address, Effects, Group, ModuleUnit, Object, Pass, PassError, Run};
use dxil_ir::{Attribute, AttributeKind, AttributeSlot, Op};

use super::graph::CallGraph;

pub(crate) static FUNCTIONATTRS: Pass = Pass {
    name: "functionattrs",
    group: Group::Optimize,
    summary: "Marks the functions that are readnone or readonly",
    options: &[],
    run: Run::Module(infer_attributes),
};

fn infer_attributes(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let mut changed = false;
    for function in CallGraph::of(unit.shader).callees_first {
        let (cx, facts, body) = (&unit.shader.module.cx, &unit.shader.facts, &unit.shader.module.bodies[function]);
        let is_own_affair = |inst| match body[inst].op {
            Op::Load(_) | Op::Store(_) => {
                matches!(Address::of(cx, body, body.operands(inst)[0]).object, Some(Object::Local(_)))
            }
            _ => false,
        };
        let mut effects = body
            .all_insts()
            .filter(|&inst| !is_own_affair(inst))
            .map(|inst| (inst, Effects::of(cx, facts, body, inst)));
        // Other compilers move such calls freely, so a wave operation rules both out, and a descriptor read the first.
        let strongest = effects.try_fold(AttributeKind::ReadNone, |strongest, (inst, effects)| {
            let is_call_of_own =
                body[inst].op.callee().is_some_and(|callee| unit.shader.module.bodies.get(callee).is_some());
            let reads = !effects.reads.is_empty()
                || (effects.needs_guard && matches!(body[inst].op, Op::Call(_) | Op::Load(_)) && !is_call_of_own);
            (effects.can_merge() && (is_call_of_own || !effects.depends_on_lanes())).then_some(if reads {
                AttributeKind::ReadOnly
            } else {
                strongest
            })
        });
        let list = cx.globals[function].attributes;
        let is_known = |kind| cx.attributes.has(list, kind) || cx.attributes.has(list, AttributeKind::ReadNone);
        let Some(kind) = strongest.filter(|&kind| facts.entry_of(function).is_none() && !is_known(kind)) else {
            continue;
        };
        let weaker = (AttributeSlot::Function, Attribute::Flag(AttributeKind::ReadOnly));
        let kept: Vec<_> = cx.attributes[list].iter().filter(|&entry| *entry != weaker).cloned().collect();
        let cx = &mut unit.shader.module.cx;
        cx.globals[function].attributes =
            cx.attributes.intern(kept.into_iter().chain([(AttributeSlot::Function, Attribute::Flag(kind))]));
        changed = true;
    }
    Ok(changed)
}
