//! How much groupshared memory each entry point may use.

use dxil_shader::{EntryPoint, Stage, Stages, spaces};

use crate::Rule;
use crate::code::Usage;
use crate::findings::{Findings, Site};
use crate::subject::Subject;

pub fn check(subject: &Subject<'_>, usage: &Usage, findings: &mut Findings) {
    let cx = subject.cx;
    for entry in &subject.facts.entry_points {
        for start in entry.functions() {
            let bytes = subject.needs.group_shared_bytes(cx, start);
            let (limit, rule) = group_shared_limit(entry, Some(start) == entry.function);
            if bytes > limit {
                let reached = subject.needs.reachable([start]);
                let first_use = usage.symbols.iter().filter(|it| reached.contains(&it.func)).find(|it| {
                    let variable = subject.origin(&subject.module.bodies[it.func], it.constant.into(), |_| true);
                    variable.is_some_and(|variable| cx.globals[variable].space() == spaces::GROUP_SHARED)
                });
                findings.at(first_use.map_or(Site::Function(start), |it| Site::Inst(it.func, it.inst)));
                findings.report(rule, format_args!("{} uses {bytes} bytes of {limit}", entry.name));
            }
        }
    }
}

fn group_shared_limit(entry: &EntryPoint, is_own_function: bool) -> (u64, Rule) {
    let has_groups = Stages::GROUPS.has(entry.stage) && is_own_function;
    match entry.group_shared_limit.filter(|&limit| limit.cast_signed() >= 0) {
        _ if !has_groups => (0, Rule::SmTgsmUnsupported),
        Some(limit) => (limit.into(), Rule::SmExplicitTgsmSizeOnEntry),
        None => (if entry.stage == Stage::Mesh { 28 << 10 } else { 32 << 10 }, Rule::SmMaxTgsmSizeOnEntry),
    }
}
