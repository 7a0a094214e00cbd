//! The shape of control flow, within functions and between them.

use dxil_ir::graph::Dominators;
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{Block, Body, Func};

use crate::Rule;
use crate::code::Usage;
use crate::findings::{Findings, Site};
use crate::subject::Subject;

/// Checks that every loop has one way in and some way out.
pub fn check_loops(func: Func, body: &Body, dominators: &Dominators, findings: &mut Findings) {
    let order = dominators.reverse_post_order();
    let mut pending: Vec<Block> = order.iter().copied().filter(|&it| body.successors(it).next().is_none()).collect();
    let mut can_end = EntitySet::with_capacity(body.block_bound());
    while let Some(block) = pending.pop() {
        if can_end.insert(block) {
            pending.extend(body.predecessors(block));
        }
    }
    let mut endless = None;
    for &block in order {
        let site = Site::Inst(func, body.terminator(block));
        for target in body.successors(block).filter(|&target| dominators.rank(target) <= dominators.rank(block)) {
            findings.at(site).require(dominators.dominates(target, block), Rule::FlowReducible);
            endless = endless.filter(|_| can_end.contains(block)).or((!can_end.contains(block)).then_some(site));
        }
    }
    if let Some(site) = endless {
        findings.at(site).report(Rule::FlowDeadLoop, "");
    }
}

/// The functions that something outside the module can start, apart from a hull shader's patch-constant function.
fn roots<'a>(subject: &'a Subject<'_>) -> impl Iterator<Item = Func> + 'a {
    subject.module.bodies.iter().map(|(func, _)| func).filter(|&func| match subject.facts.is_library() {
        true => !subject.cx.globals[func].symbol.linkage.is_local(),
        false => subject.roles[func].entry.is_some(),
    })
}

pub fn check_calls(subject: &Subject<'_>, usage: &Usage, findings: &mut Findings) {
    if !usage.control_point_reads.is_empty() {
        let reached = subject.needs.reachable(roots(subject));
        for &(func, inst) in usage.control_point_reads.iter().filter(|(func, _)| reached.contains(func)) {
            let detail = "only a patch-constant function can read output control points";
            findings.at(Site::Inst(func, inst)).report(Rule::SmOpcodeInInvalidFunction, detail);
        }
    }

    #[derive(Clone, Copy, Default, PartialEq)]
    enum State {
        #[default]
        New,
        Running,
        Done,
    }
    let mut states = SecondaryMap::<Func, State>::new();
    for root in roots(subject).chain(subject.facts.entry_points.iter().flat_map(|entry| entry.functions())) {
        let mut stack = vec![(root, usage.calls[root].iter())];
        while let Some((caller, calls)) = stack.last_mut() {
            let caller = *caller;
            states[caller] = State::Running;
            match calls.next().map(|&(callee, inst)| (callee, inst, states[callee])) {
                Some((callee, _, State::New)) => stack.push((callee, usage.calls[callee].iter())),
                Some((_, inst, State::Running)) => {
                    findings.at(Site::Inst(caller, inst)).report(Rule::FlowNoRecursion, "")
                }
                Some((.., State::Done)) => {}
                None => {
                    states[caller] = State::Done;
                    stack.pop();
                }
            }
        }
    }
}
