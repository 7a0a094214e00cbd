//! What the code needs, against what the module declares and what each entry point can give.

use std::fmt;

use dxil_container::derive::FunctionNeeds;
use dxil_ir::Func;
use dxil_ir::handle::EntitySet;
use dxil_shader::{EntryPoint, NodeLaunch, ShaderFlags, Stage, Stages};

use crate::Rule;
use crate::findings::{Findings, Site};
use crate::subject::Subject;

pub fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let (declared, needed) = (subject.facts.flags, subject.needs.flags);
    findings.at(Site::Module);
    for (flags, fault) in [(needed - declared, "missing"), (declared - needed, "not needed")] {
        findings.require_of(flags.is_empty(), Rule::MetaFlagsUsage, format_args!("{} {fault}", names(flags)));
    }
    for entry in &subject.facts.entry_points {
        let Some(function) = entry.function else { continue };
        for rule in conflicts(subject, entry, &subject.needs[function]) {
            let culprit = culprit(subject, entry, function, rule);
            let general =
                if culprit == function { Rule::SmIncompatibleOperation } else { Rule::SmIncompatibleCallInEntry };
            findings.at(Site::Function(function)).report(general, "");
            let ([x, y, z], model) = (entry.threads.unwrap_or_default(), subject.needs[culprit].support.shader_model);
            let findings = findings.at(Site::Function(culprit));
            match rule {
                Rule::SmIncompatibleShaderModel => findings.report(rule, model),
                Rule::SmIncompatibleThreadGroupDim => findings.report(rule, format_args!("{x} by {y} by {z}")),
                _ => findings.report(rule, format_args!("{} is {}", entry.name, entry.stage)),
            }
        }
    }
}

fn names(flags: ShaderFlags) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        flags
            .iter_names()
            .try_for_each(|(name, _)| write!(f, "{name} "))
            .and_then(|()| write!(f, "({:#x})", flags.bits()))
    })
}

/// The rules that `entry` breaks by running a function with these needs.
fn conflicts(subject: &Subject<'_>, entry: &EntryPoint, needs: &FunctionNeeds) -> impl Iterator<Item = Rule> + use<> {
    let (is_node, in_group) = (entry.stage == Stage::Node, Stages::GROUPS.has(entry.stage));
    let is_lone = is_node && entry.node.as_ref().is_some_and(|node| node.launch == NodeLaunch::Thread);
    let has_quads = match entry.threads.unwrap_or_default() {
        [x, 1, 1] => x % 4 == 0,
        [x, y, _] => x % 2 == 0 && y % 2 == 0,
    };
    let derives = in_group && needs.flags.contains(ShaderFlags::USES_DERIVATIVES);
    let lacks_group = needs.flags.contains(ShaderFlags::REQUIRES_GROUP) && (!in_group || is_lone);
    [
        (!needs.support.stages.has(entry.stage), Rule::SmIncompatibleStage),
        (needs.support.shader_model > subject.facts.shader_model, Rule::SmIncompatibleShaderModel),
        (derives && is_lone, Rule::SmIncompatibleDerivLaunch),
        (derives && !has_quads, Rule::SmIncompatibleThreadGroupDim),
        (derives && !is_node && !subject.has_model(6), Rule::SmIncompatibleDerivInComputeShaderModel),
        (lacks_group, Rule::SmIncompatibleRequiresGroup),
    ]
    .into_iter()
    .filter_map(|(is_broken, rule)| is_broken.then_some(rule))
}

/// The function, among those that `start` calls, that has the need itself rather than from its callees.
fn culprit(subject: &Subject<'_>, entry: &EntryPoint, start: Func, rule: Rule) -> Func {
    let mut seen = EntitySet::new();
    let deeper = |&caller: &Func| {
        seen.insert(caller);
        let mut callees = subject.needs[caller].callees.iter().copied().filter(|&callee| !seen.contains(callee));
        callees.find(|&callee| conflicts(subject, entry, &subject.needs[callee]).any(|broken| broken == rule))
    };
    std::iter::successors(Some(start), deeper).last().unwrap_or(start)
}
