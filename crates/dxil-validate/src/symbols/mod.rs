//! Global variables and functions: who uses them, and how.

use dxil_shader::markers::HELPER_FLAG;
mod functions;
mod group_shared;

use dxil_ir::handle::EntitySet;
use dxil_ir::{CastOp, Const, Func, Global, Inst, Linkage, Op, Type};
use dxil_shader::spaces;

pub use functions::is_lifetime_marker;

use crate::Rule;
use crate::code::{SymbolUse, Usage};
use crate::findings::{Findings, Site};
use crate::resources::describe;
use crate::subject::Subject;

pub fn check(subject: &Subject<'_>, usage: &Usage, findings: &mut Findings) {
    let cx = subject.cx;
    let mut mentioned = EntitySet::new();
    let initializers = cx.globals.variables().filter_map(|variable| cx.globals[variable].initializer);
    let casts = subject.facts.resources.iter().filter_map(|it| it.symbol).filter(|&it| cx.as_global(it).is_none());
    for constant in usage.symbols.iter().map(|it| it.constant).chain(initializers).chain(casts) {
        mention(subject, constant, &mut mentioned);
    }

    findings.at(Site::Module);
    for global in cx.globals.variables() {
        let variable = &cx.globals[global];
        if is_own(subject, global) {
            let is_used = mentioned.contains(cx.globals.variable_address(global));
            findings.require_of(is_used, Rule::DeclUsedInternal, format_args!("@{}", variable.name()));
        }
        if is_storage(subject, global) {
            subject.types.check_in_memory(&cx.types, variable.ty(), findings);
        }
    }
    for &SymbolUse { func, inst, constant } in &usage.symbols {
        if let Some(global) = cx.as_global(constant).filter(|&global| !is_own(subject, global)) {
            let name = cx.globals[global].name();
            findings.at(Site::Inst(func, inst)).report(Rule::DeclNotUsedExternal, format_args!("@{name}"));
        }
        if subject.facts.is_library() {
            check_resource_users(subject, func, inst, constant, findings);
        }
    }
    group_shared::check(subject, usage, findings);
    for func in cx.globals.functions() {
        findings.at(Site::Function(func));
        let is_mentioned = mentioned.contains(cx.globals.function_address(func));
        functions::check(subject, func, usage.called.contains(func), is_mentioned, findings);
    }
}

/// Adds `constant` and all that it is made of to the set.
fn mention(subject: &Subject<'_>, constant: Const, mentioned: &mut EntitySet<Const>) {
    if mentioned.insert(constant) {
        subject.cx.constants[constant].operands().iter().for_each(|&operand| mention(subject, operand, mentioned));
    }
}

/// Whether the variable is `static` or `groupshared`.
fn is_storage(subject: &Subject<'_>, global: Global) -> bool {
    let variable = &subject.cx.globals[global];
    let is_static = variable.space() == spaces::THREAD && variable.symbol.linkage == Linkage::Internal;
    is_static || variable.space() == spaces::GROUP_SHARED
}

/// Whether the variable is one that code may, and must, use.
fn is_own(subject: &Subject<'_>, global: Global) -> bool {
    let variable = &subject.cx.globals[global];
    let is_helper_flag = subject.facts.is_library() && variable.name() == HELPER_FLAG && variable.ty() == Type::I32;
    is_storage(subject, global) || subject.resources[global].is_some() || is_helper_flag
}

/// A resource's variable may only be indexed, loaded and passed to a call.
fn check_resource_users(subject: &Subject<'_>, func: Func, user: Inst, constant: Const, findings: &mut Findings) {
    let body = &subject.module.bodies[func];
    let Some(resource) = subject.origin(body, constant.into(), |_| true).and_then(|it| subject.resources[it]) else {
        return;
    };
    let is_indexed = subject.origin(body, constant.into(), |op| op == Op::Gep).is_some();
    findings.at(Site::Inst(func, user)).require_of(is_indexed, Rule::InstrResourceUser, describe(resource));
    let (mut pending, mut seen) = (vec![user], foldhash::HashSet::default());
    while let Some(inst) = pending.pop() {
        match body[inst].op {
            Op::Gep | Op::Load(_) => pending.extend(body.users(inst).filter(|&user| seen.insert(user))),
            Op::Cast(CastOp::Bitcast) if !body.is_used(inst) => {}
            Op::Call(_) => {}
            _ => findings.at(Site::Inst(func, inst)).report(Rule::InstrResourceUser, describe(resource)),
        }
    }
}
