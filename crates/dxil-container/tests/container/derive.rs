use dxil_container::derive::{self, Needs};
use dxil_container::{Container, FourCC, Program};
use dxil_ir::{BinaryOp, Body, Context, Inst, InstData, Op, Type};
use dxil_shader::{DxCall, DxOp, ResourceClass, Shader, ShaderFlags, Stage, Stages, Version};

use crate::{containers, fixture};

fn shader(name: &str) -> Shader {
    Program::load(&fixture(name)).unwrap().into_shader()
}

/// Replaces each instruction that `is_chosen` with `undef`, and removes what only those used.
fn delete(shader: &mut Shader, is_chosen: impl Fn(&Context, &Body, Inst) -> bool) {
    let cx = &mut shader.module.cx;
    for (_, body) in shader.module.bodies.iter_mut() {
        let mut doomed: Vec<Inst> = body.all_insts().filter(|&inst| is_chosen(cx, body, inst)).collect();
        while let Some(inst) = doomed.pop() {
            if body.contains(inst) {
                let operands: Vec<Inst> = body.operands(inst).iter().filter_map(|it| it.as_inst()).collect();
                body.replace(inst, cx.undef(body[inst].ty).into());
                doomed.extend(operands.into_iter().filter(|&operand| !body.is_used(operand)));
            }
        }
    }
}

fn calls(op: DxOp) -> impl Fn(&Context, &Body, Inst) -> bool {
    move |cx, body, inst| DxCall::of(cx, body, inst).is_some_and(|call| call.op == op)
}

#[test]
fn erased_facts_come_back_as_dxc_had_them() {
    for (name, bytes) in containers() {
        let mut shader = Container::parse(&bytes).unwrap().shader(FourCC::DXIL).unwrap();
        let declared = shader.facts.clone();
        assert_eq!(Needs::of(&shader).flags, declared.flags, "{name}");

        shader.facts.flags -= derive::CHECKED_FLAGS - ShaderFlags::RESOURCES_MAY_NOT_ALIAS;
        shader.facts.view_id_state = None;
        shader.facts.resources.iter_mut().for_each(|resource| resource.has_atomic64_use = false);
        for entry in &mut shader.facts.entry_points {
            let signatures = &mut entry.signatures;
            for element in
                signatures.input.iter_mut().chain(&mut signatures.output).chain(&mut signatures.patch_constant)
            {
                (element.usage_mask, element.dynamic_index_mask) = (0, 0);
            }
        }
        derive::update(&mut shader);
        assert_eq!(shader.facts.flags, declared.flags, "{name}");
        assert_eq!(shader.facts.view_id_state, declared.view_id_state, "{name}");
        assert_eq!(shader.facts.resources, declared.resources, "{name}");
        assert!(!declared.validator.at_least(1, 5) || shader.facts.entry_points == declared.entry_points, "{name}");
    }
}

#[test]
fn facts_follow_deleted_code() {
    let mut shader = shader("views.dxil");
    let members = |shader: &Shader| -> Vec<String> {
        let fields = shader.facts.annotations.structs.iter().flat_map(|annotation| &annotation.fields);
        fields.filter(|field| field.used).filter_map(|field| field.name.clone()).collect()
    };
    assert_eq!(members(&shader), ["eyes", "near", "scale", "bias"]);

    let position = shader.module.cx.u32(0);
    delete(&mut shader, |cx, body, inst| {
        calls(DxOp::StoreOutput)(cx, body, inst) && body.operands(inst)[1] == position
    });
    derive::update(&mut shader);
    assert_eq!(members(&shader), ["scale"]);
    assert!(!shader.facts.flags.contains(ShaderFlags::VIEW_ID));
    assert_eq!(shader.module.cx.globals.function_named("dx.op.viewID.i32"), None);
    assert_eq!(shader.facts.entry_points[0].signatures.input[0].usage_mask, 0b1100);
    assert_eq!(shader.facts.view_id_state, derive::view_id_state(&shader, &Needs::of(&shader)));
    assert_eq!(shader.facts.resources[ResourceClass::CBuffer].len(), 2);
}

#[test]
fn a_declared_dependence_that_dxc_would_overlook_stays() {
    let mut shader = shader("views.dxil");
    let declared = shader.facts.view_id_state.clone();
    // `shade.x = keys.z > 4 ? 1 : 0`, but with two numbers that are computed before the branch.
    let (_, body) = shader.module.bodies.iter_mut().next().unwrap();
    let phi = body.all_insts().filter(|&inst| body[inst].op == Op::Phi).last().unwrap();
    for position in [0, 2] {
        let (constant, start) = (body.operands(phi)[position], body.start_of(body.entry()));
        let sum = body.insert(start, InstData::new(Op::Binary(BinaryOp::FAdd), Type::F32), &[constant, constant]);
        body.set_operand(phi, position, sum.into());
    }
    let needs = derive::update(&mut shader);
    assert_ne!(derive::view_id_state(&shader, &needs), declared);
    assert_eq!(shader.facts.view_id_state, declared);
}

#[test]
fn an_entry_point_needs_what_its_callees_do() {
    let shader = shader("graph.dxil");
    let (needs, cx) = (Needs::of(&shader), &shader.module.cx);
    let entry = |stage| shader.facts.entry_points.iter().find(|it| it.stage == stage).unwrap().function.unwrap();
    let (pixel, node) = (entry(Stage::Pixel), entry(Stage::Node));
    assert!(needs[pixel].flags.contains(ShaderFlags::WAVE_OPS | ShaderFlags::USES_DERIVATIVES));
    assert_eq!((needs[node].support.shader_model, needs[node].support.stages), (Version::new(6, 8), Stages::NODE));
    assert_eq!([pixel, node].map(|function| needs.group_shared_bytes(cx, function)), [0, 128]);
}

#[test]
fn an_unused_variable_goes_unless_metadata_holds_it() {
    for is_held in [false, true] {
        let mut shader = shader("graph.dxil");
        delete(&mut shader, |cx, body, inst| {
            calls(DxOp::AtomicBinOp)(cx, body, inst) || matches!(body[inst].op, Op::AtomicRmw(..))
        });
        let cx = &mut shader.module.cx;
        let bins = cx.globals.variables().find(|&it| cx.globals[it].name().contains("bins")).unwrap();
        if is_held {
            let address = cx.metadata.value(cx.globals.variable_address(bins));
            shader.facts.entry_points[0].unknown.push((1000, Some(address)));
        }
        derive::update(&mut shader);
        assert_eq!(shader.module.cx.globals.contains_variable(bins), is_held);
        assert!(!shader.facts.flags.intersects(ShaderFlags::INT64_OPS | ShaderFlags::ATOMIC_INT64_ON_TYPED_RESOURCE));
        let uavs = &shader.facts.resources[ResourceClass::Uav];
        assert_eq!(uavs.iter().map(|uav| uav.has_atomic64_use).collect::<Vec<_>>(), [false; 3]);
    }
}

#[test]
fn losing_the_last_flag_makes_no_promise_about_aliasing() {
    let mut shader = shader("aliased.dxil");
    assert_eq!(shader.facts.flags, ShaderFlags::DISABLE_OPTIMIZATIONS);
    shader.facts.flags = ShaderFlags::empty();
    derive::update(&mut shader);
    assert!(!shader.facts.flags.contains(ShaderFlags::RESOURCES_MAY_NOT_ALIAS));
    assert_eq!(Needs::of(&shader).flags, shader.facts.flags);
}
