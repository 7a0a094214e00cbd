//! Global variables and functions: who uses them, and what they are declared as.

use dxil_ir::handle::EntitySet;
use dxil_ir::{Attribute, AttributeSlot, CastOp, Const, Extras, Func, Global, Inst, Linkage, Op, Type};
use dxil_shader::{DX_OP_PREFIX, EntryPoint, Stage, Stages, Version, spaces};

use crate::Rule;
use crate::code::{SymbolUse, Usage};
use crate::findings::{Findings, Site};
use crate::resources::describe;
use crate::subject::Subject;
use crate::types::without_arrays;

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
    check_group_shared(subject, usage, findings);
    for func in cx.globals.functions() {
        findings.at(Site::Function(func));
        let is_mentioned = mentioned.contains(cx.globals.function_address(func));
        check_function(subject, func, usage.called.contains(func), is_mentioned, findings);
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
    let is_helper_flag = subject.facts.is_library() && variable.name() == "dx.ishelper" && variable.ty() == Type::I32;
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

fn check_group_shared(subject: &Subject<'_>, usage: &Usage, findings: &mut Findings) {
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

pub fn is_lifetime_marker(name: &str) -> bool {
    matches!(name, "llvm.lifetime.start" | "llvm.lifetime.end")
}

fn check_function(subject: &Subject<'_>, func: Func, is_called: bool, is_mentioned: bool, findings: &mut Findings) {
    let (cx, is_library) = (subject.cx, subject.facts.is_library());
    let (function, (result, params)) = (&cx.globals[func], cx.signature(func));
    let name = function.name();
    if subject.module.bodies.get(func).is_some() {
        check_parameters(subject, func, findings);
    } else if !(is_lifetime_marker(name) && subject.facts.dxil_version >= Version::new(1, 6)) {
        let is_operation = name.starts_with(DX_OP_PREFIX) && !params.is_empty();
        if findings.passes_of(is_operation || is_library, Rule::DeclDxilFnExtern, "") {
            findings.require(is_called || is_mentioned, Rule::DeclUsedExternalFunction);
            findings.require(!is_mentioned, Rule::DeclFnIsCalled);
        }
        if is_operation {
            return;
        }
    }
    if name.starts_with("llvm.") {
        return;
    }
    let passes_object = params.iter().chain([&result]).any(|&ty| subject.types.has_object(ty));
    findings.require(!passes_object, Rule::DeclResourceInFnSig);
    findings.require_of(function.extras == Extras::NONE, Rule::MetaUsed, "functions can have none");
    for attribute in cx.attributes.at(function.attributes, AttributeSlot::Function).filter(|_| !is_library) {
        if let Attribute::String(key, value) = attribute {
            let is_known = matches!(
                (&**key, &**value),
                ("fp32-denorm-mode", "any" | "preserve" | "ftz") | ("waveops-include-helper-lanes", _)
            );
            findings.require_of(is_known, Rule::DeclFnAttribute, format_args!("{key:?}={value:?}"));
        }
    }
}

fn check_parameters(subject: &Subject<'_>, func: Func, findings: &mut Findings) {
    let (types, (result, params)) = (&subject.cx.types, subject.cx.signature(func));
    let contents = || params.iter().map(|&param| types.pointee(param).unwrap_or(param));
    let entry = subject.entry_of(func);
    let is_shader = entry.is_some() || !subject.roles[func].hulls.is_empty();
    findings.require(!is_shader || result == Type::VOID, Rule::DeclShaderReturnVoid);
    let expected = match entry.map(|entry| (entry.stage, entry.payload_size, entry.attribute_size)) {
        Some((Stage::AnyHit | Stage::ClosestHit, payload, attributes)) => {
            &[(Rule::DeclPayloadStruct, payload), (Rule::DeclAttrStruct, attributes)][..]
        }
        Some((Stage::Miss, payload, _)) => &[(Rule::DeclPayloadStruct, payload)],
        Some((Stage::Callable, parameter, _)) => &[(Rule::DeclParamStruct, parameter)],
        _ => {
            findings.require(!is_shader || params.is_empty(), Rule::FlowFunctionCall);
            let takes_struct = contents().any(|ty| types.as_struct(without_arrays(types, ty)).is_some());
            findings.require(!takes_struct || subject.facts.is_library(), Rule::DeclFnFlattenParam);
            return;
        }
    };
    findings.require(params.len() <= expected.len(), Rule::DeclExtraArgs);
    findings.require(params.len() >= expected.len(), Rule::DeclShaderMissingArg);
    for (ty, &(rule, declared)) in contents().zip(expected) {
        findings.require_of(types.as_struct(ty).is_some(), rule, types.display(ty));
        let (size, declared) = (subject.size_of(ty), declared.unwrap_or(0));
        let detail = format_args!("{} has {size} bytes, not {declared}", types.display(ty));
        findings.require_of(size <= declared.into(), Rule::SmRayShaderPayloadSize, detail);
    }
}
