//! `equiv` on compiled shaders of the stages whose results are not in memory.

use dxil_container::Program;
use dxil_exec::equiv::{Options, equiv};
use dxil_shader::{DxCall, DxOp, Shader};

fn load(name: &str) -> Shader {
    let path = format!("{}/tests/fixtures/{name}.dxil", env!("CARGO_MANIFEST_DIR"));
    Program::load(&std::fs::read(path).unwrap()).unwrap().into_shader()
}

#[test]
fn both_forms_agree_until_an_effect_goes_missing() {
    let cases = [
        ("cube_shadow_gs", DxOp::EmitStream),
        ("curved_patch_hs", DxOp::StorePatchConstant),
        ("meshlet_draw_ms", DxOp::EmitIndices),
        ("shadow_alpha_test_ps", DxOp::Discard),
        ("rt_reflections_lib", DxOp::TraceRay),
        ("foliage_scatter_lib", DxOp::OutputComplete),
    ];
    for (name, effect) in cases {
        let (unoptimized, mut optimized) = (load(&format!("{name}.od")), load(&format!("{name}.o3")));
        let report = equiv(&unoptimized, &optimized, &Options::default()).unwrap();
        assert_eq!(report.difference, None, "{name}");
        assert!(report.sides[0].coverage() > 0.9, "{name}");

        let dxil_ir::Module { cx, bodies } = &mut optimized.module;
        let mut calls = bodies.iter().flat_map(|(func, body)| body.all_insts().map(move |inst| (func, body, inst)));
        let (func, _, inst) =
            calls.find(|&(_, body, inst)| DxCall::of(cx, body, inst).is_some_and(|call| call.op == effect)).unwrap();
        drop(calls);
        bodies[func].remove(inst);
        assert!(equiv(&unoptimized, &optimized, &Options::default()).unwrap().difference.is_some(), "{name}");
    }
}
