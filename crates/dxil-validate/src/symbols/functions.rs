//! What functions are declared as, and what their parameters may be.

use dxil_ir::{Attribute, AttributeSlot, Extras, Func, Type};
use dxil_shader::{DX_OP_PREFIX, Stage, Version};

use crate::Rule;
use crate::findings::Findings;
use crate::subject::Subject;

pub fn is_lifetime_marker(name: &str) -> bool {
    matches!(name, "llvm.lifetime.start" | "llvm.lifetime.end")
}

pub fn check(subject: &Subject<'_>, func: Func, is_called: bool, is_mentioned: bool, findings: &mut Findings) {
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
            let takes_struct = contents().any(|ty| types.as_struct(types.without_arrays(ty)).is_some());
            findings.require(!takes_struct || subject.facts.is_library(), Rule::DeclFnFlattenParam);
            return;
        }
    };
    findings.require(params.len() <= expected.len(), Rule::DeclExtraArgs);
    findings.require(params.len() >= expected.len(), Rule::DeclShaderMissingArg);
    for (ty, &(rule, declared)) in contents().zip(expected) {
        findings.require_of(types.as_struct(ty).is_some(), rule, types.display(ty));
        let (size, declared) = (subject.cx.size_of(ty), declared.unwrap_or(0));
        let detail = format_args!("{} has {size} bytes, not {declared}", types.display(ty));
        findings.require_of(size <= declared.into(), Rule::SmRayShaderPayloadSize, detail);
    }
}
