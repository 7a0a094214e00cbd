//! The operation table agrees with what DXC declares, and high-level calls have the effects of their intrinsics.

use std::collections::{BTreeMap, BTreeSet};

use dxil_container::FourCC;
use dxil_ir::{Context, Op, Type};
use dxil_shader::*;

use crate::{CONTAINERS, high_level_module, module};

#[test]
fn every_declaration_in_the_fixtures_is_the_tables() {
    for name in CONTAINERS {
        let original = module(name, FourCC::DXIL);
        let (mut cx, mut called) = (original.cx.clone(), BTreeSet::new());
        for (_, body) in original.bodies.iter() {
            for call in body.all_insts().filter_map(|inst| DxCall::of(&original.cx, body, inst)) {
                let (info, overloads) = (call.op.info(), call.overloads(&cx));
                let declared = &original.cx.globals[call.callee];
                assert!(overloads.iter().enumerate().all(|(nth, &ty)| info.overloads.allows(&cx.types, nth, ty)));
                assert_eq!(call.op.function_name(&cx.types, &overloads), declared.name());
                assert_eq!(call.op.function_type(&mut cx, &overloads), declared.ty(), "{}", declared.name());
                assert_eq!(cx.attributes.of_function(info.declared.attributes()), declared.attributes);
                called.insert(call.callee);
            }
        }
        let is_operation = |&function: &_| cx.globals[function as dxil_ir::Func].name().starts_with(DX_OP_PREFIX);
        assert_eq!(called, cx.globals.functions().filter(is_operation).collect());
    }
}

/// An allowed type for each dimension of an operation's overloads.
fn some_overloads(cx: &mut Context, op: DxOp) -> Vec<Type> {
    let object = cx.types.structure(Some("dx.types.LinAlgMatrixC9M4N4U0S1"), &[Type::I32]);
    let shaped = [
        object,
        cx.types.pointer(object, spaces::THREAD),
        cx.types.vector(Type::F32, 5),
        cx.types.vector(Type::I32, 5),
    ];
    let overloads = op.info().overloads;
    let allowed = |nth| Type::SCALARS.into_iter().chain(shaped).find(|&ty| overloads.allows(&cx.types, nth, ty));
    (0..overloads.count()).map(|nth| allowed(nth).unwrap()).collect()
}

#[test]
fn every_operation_is_recognized_as_it_was_declared() {
    let mut cx = Context::default();
    for &op in DxOp::ALL {
        let overloads = some_overloads(&mut cx, op);
        let callee = op.declare(&mut cx, &overloads);
        // Operations of a class share a declaration, so they have to agree on its type.
        assert_eq!(op.function_type(&mut cx, &overloads), cx.globals[callee].ty(), "{op}");
        let operands = vec![cx.u32(op.info().opcode).into(); op.info().params.len() + 1];
        let call = DxCall::from_parts(&cx, Op::Call(callee), &operands).unwrap();
        assert_eq!((call.op, &call.overloads(&cx)[..]), (op, &overloads[..]));
    }
}

#[test]
fn several_overloads_make_one_name() {
    let mut cx = Context::default();
    let overloads = some_overloads(&mut cx, DxOp::LinAlgMatVecMul);
    assert_eq!(
        DxOp::LinAlgMatVecMul.function_name(&cx.types, &overloads),
        "dx.op.linAlgMatVecMul.v5f32.mC9M4N4U0S1.v5f32"
    );
}

#[test]
fn whatever_dxc_declares_as_writing_is_not_taken_for_pure() {
    for op in DxOp::ALL.iter().filter(|op| !matches!(op.info().declared, Declared::ReadNone | Declared::ReadOnly)) {
        let OpInfo { effect, lanes, .. } = *op.info();
        assert!(effect >= Effect::WritesResource || matches!(lanes, Lanes::Wave | Lanes::Quad), "{op}");
    }
}

#[test]
fn high_level_effects_go_by_the_opcode() {
    use {Effect::*, HlGroup::*, Lanes::*};
    let Shader { module, facts } = Shader::load(high_level_module("pixel")).unwrap();
    let (mut effects, mut sampled) = (BTreeMap::new(), Option::None);
    for (_, body) in module.bodies.iter() {
        for call in body.all_insts().filter_map(|inst| HlCall::of(&module.cx, body, inst)) {
            effects.insert((call.group, call.opcode), call.effects(&module.cx));
            if call.effects(&module.cx).effect == ReadsResource {
                sampled = facts.handle_info(&module.cx, body, call.args[0]).properties;
            }
        }
    }
    let expected = [
        ("sqrt", (Intrinsic, 191), None, Own, PointeeAccess::None),
        ("ddx", (Intrinsic, 125), None, Derivative, PointeeAccess::None),
        ("Sample", (Intrinsic, 232), ReadsResource, Derivative, PointeeAccess::None),
        ("WaveActiveSum", (Intrinsic, 342), ReadsState, Wave, PointeeAccess::None),
        ("IncrementCounter", (Intrinsic, 282), WritesResource, Own, PointeeAccess::None),
        ("a constant buffer's address", (Subscript, 6), ReadsFixed, Own, PointeeAccess::None),
        ("a matrix load", (MatrixLoadStore, 2), None, Own, PointeeAccess::Reads),
    ];
    for (name, key, effect, lanes, pointees) in expected {
        assert_eq!(effects[&key], HlEffects { effect, lanes, pointees }, "{name}");
    }
    assert_eq!(sampled.map(|it| (it.class, it.kind)), Some((ResourceClass::Srv, ResourceKind::Texture2D)));
}
