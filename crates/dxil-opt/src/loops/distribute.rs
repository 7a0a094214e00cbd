//! Distribution, or fission: stores whose rounds depend on each other get a loop apart from those whose rounds do not.
//!
//! ```text
//! for (i...) {                              for (i...) a[i + 1] = a[i] * 3;
//!   a[i + 1] = a[i] * 3;            =>      for (i...) b[i] = c[i];
//!   b[i] = c[i];
//! }
//! ```
//!
//! Each loop keeps the branches, and what its own stores need. All rounds of the first now run before any of the
//! second, so none may depend on what the second did before it.

use dxil_analysis::{
    Dependences, Direction, FunctionUnit, Group, Induction, MemoryAccess, OptionKind, Pass, PassOption, Run,
};
use dxil_ir::{Edge, Inst, Op};

use super::agenda::{Needs, Site, reshape_loops};
use super::copy::Copier;
use super::interchange::MOST_ACCESSES;
use super::slice::{keep_slice, slice};
use crate::edit::insts_of;

const CONDITIONAL: PassOption = PassOption {
    name: "loop-distribute-non-if-convertible",
    kind: OptionKind::Bool(false),
    summary: "Also splits off stores that only some rounds make",
};

pub(crate) static DISTRIBUTE: Pass = Pass {
    name: "loop-distribute",
    group: Group::Catalogue,
    summary: "Splits an innermost loop, to part the stores that depend on earlier rounds from those that do not",
    options: &[PassOption::ignored("loop-distribute-verify"), CONDITIONAL],
    run: Run::Function(|unit| {
        let mut copier = Copier::default();
        reshape_loops(unit, Needs::PREHEADER, parts, |unit, agenda, site, parts| {
            distribute(unit, &mut copier, site, parts);
            agenda.revisit(site.header());
        });
    }),
};

/// What each of the two loops is there for.
fn parts(unit: &FunctionUnit<'_>, induction: Induction<'_>) -> Option<[Vec<Inst>; 2]> {
    let Induction { body, dominators, loops, nest, .. } = induction;
    let (blocks, dependences) = (loops.blocks(nest), Dependences { induction, facts: unit.facts });
    let accesses = dependences.accesses();
    let writes: Vec<Inst> =
        accesses.iter().filter(|access| !access.effects.can_drop()).map(|access| access.inst).collect();
    let is_plain = |inst: Inst| {
        let effects = unit.effects(inst);
        !effects.depends_on_lanes() && !effects.volatile && !matches!(body[inst].op, Op::Alloca(_))
    };
    let is_innermost = blocks.iter().all(|&block| loops.of(block) == Some(nest));
    if writes.len() < 2 || accesses.len() > MOST_ACCESSES || !is_innermost || !insts_of(body, blocks).all(is_plain) {
        return None;
    }

    // With their places in a round.
    let accesses_for = |roots: &[Inst]| -> Vec<(usize, &MemoryAccess)> {
        let needed = slice(body, blocks, roots.iter().copied());
        accesses.iter().enumerate().filter(|(_, access)| needed.contains(&access.inst)).collect()
    };
    let conflict = |a, b, direction| dependences.may_conflict(a, b, &[(nest, direction)]);
    let is_cyclic = |&write: &Inst| {
        let own = accesses_for(&[write]);
        own.iter().any(|&(_, a)| own.iter().any(|&(_, b)| conflict(a, b, Direction::Earlier)))
    };
    let cyclic: Vec<bool> = writes.iter().map(is_cyclic).collect();
    let is_wanted = |&cut: &usize| {
        let free = body.block_of(writes[if cyclic[cut] { cut - 1 } else { cut }]);
        let always_runs = loops.latches(body, nest).all(|latch| dominators.dominates(free, latch));
        cyclic[cut - 1] != cyclic[cut] && (always_runs || unit.options.bool(&CONDITIONAL))
    };
    let leaving =
        || insts_of(body, blocks).filter(|&inst| body.users(inst).any(|user| induction.is_outside(user.into())));
    let keeps_order = |parts: &[Vec<Inst>; 2]| {
        let [first, second] = parts.each_ref().map(|roots| accesses_for(roots));
        // A write that both need, for its result, would be made twice.
        let is_apart = |part: &[(usize, &MemoryAccess)], other: &[Inst]| {
            part.iter().all(|(_, access)| access.effects.can_drop() || !other.contains(&access.inst))
        };
        let overtakes = |&(early, a), &(late, b)| {
            conflict(b, a, Direction::Earlier) || (late < early && conflict(b, a, Direction::Same))
        };
        is_apart(&first, &parts[1])
            && is_apart(&second, &parts[0])
            && !first.iter().any(|a| second.iter().any(|b| overtakes(a, b)))
    };
    let split = |cut: usize| [writes[..cut].to_vec(), writes[cut..].iter().copied().chain(leaving()).collect()];
    (1..writes.len()).filter(is_wanted).map(split).find(keeps_order)
}

/// A copy of the loop does the first part, and the original the second.
fn distribute(unit: &mut FunctionUnit<'_>, copier: &mut Copier, site: &Site, [first, second]: [Vec<Inst>; 2]) {
    let (header, before) = (site.header(), site.preheader(unit.body));
    let (copy, body) = (copier.duplicate(unit, site), &mut *unit.body);
    let between = body.insert_block_after(*copy.blocks.last().expect("a loop has a header"));
    body.replace_operand(body.terminator(before), header.into(), copy.entry.into());
    for &Edge { source, target, .. } in &copy.exits {
        body.replace_operand(body.terminator(source), target.into(), between.into());
    }
    body.append_jump(between, header);
    body.rename_incoming(header, before, between);
    keep_slice(body, &copy.blocks, first.iter().filter_map(|&write| copy.cloner.get(write.into()).as_inst()));
    keep_slice(body, site.blocks(), second);
}
