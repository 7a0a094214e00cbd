//! Constant colour, early Z and MSAA reduction.

use dxil_exec::Slot;
use dxil_instrument::tool::RESERVED_SPACE;
use dxil_shader::{DxCall, DxOp, Param, ResourceClass, ShaderFlags};

use crate::support::{load, passes, run, validated, words};

fn first_pixel(name: &str, options: &str, extra: &mut [(Slot, Vec<u8>)]) -> Vec<f32> {
    let mut pixel = load(name);
    passes(&mut pixel, &format!("hlsl-dxil-constantColor{options}")).unwrap();
    let picture = run("screen.yaml", &[&load("screen.dxil"), &validated(&pixel)], extra);
    words(&picture[0].data[0][..16]).into_iter().map(f32::from_bits).collect()
}

#[test]
fn d11_a_constant_colour_reaches_any_target_from_options_or_a_buffer() {
    let slot = Slot::Register { class: ResourceClass::CBuffer, space: RESERVED_SPACE, register: 0 };
    let colour = [0.5f32, 2.0, 3.0, 4.0];
    for name in ["paint.dxil", "paint.half.dxil"] {
        assert_eq!(first_pixel(name, ",constant-red=2.5,constant-blue=0", &mut []), [2.5, 1.0, 0.0, 1.0]);
        assert_eq!(first_pixel(name, ",mod-mode=1", &mut [(slot, colour.map(f32::to_le_bytes).concat())]), colour);
    }
}

#[test]
fn d12_early_z_is_forced_with_a_warning_where_it_shows() {
    let mut shader = load("paint.dxil");
    let report = passes(&mut shader, "hlsl-dxil-force-early-z").unwrap();
    assert_eq!(report, "warning: with early Z, the pixels that this shader discards still write depth\n");
    assert!(validated(&shader).facts.flags.contains(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL));
    assert_eq!(passes(&mut load("samples.dxil"), "hlsl-dxil-force-early-z").unwrap(), "");
}

#[test]
fn d13_every_multisampled_access_takes_the_first_sample_and_mips_stay() {
    let cases = [("samples.dxil", [0, 0, 0, 5]), ("samples.lib.dxil", [0, 0, 0, 5]), ("kept.ll", [0, 0, 4, 5])];
    for (name, expected) in cases {
        let mut shader = load(name);
        passes(&mut shader, "hlsl-dxil-reduce-msaa-to-single").unwrap();
        // A handle in a variable is not valid until it has been optimized away.
        let module = if name == "kept.ll" { shader } else { validated(&shader) }.module;
        let (cx, (_, body)) = (&module.cx, module.bodies.iter().next().unwrap());
        let calls = body.all_insts().filter_map(|inst| DxCall::of(cx, body, inst));
        let accesses = calls.filter(|call| matches!(call.op, DxOp::TextureLoad | DxOp::TextureStoreSample));
        let samples = accesses.filter_map(|call| cx.bits(call.get(Param::SampleIdx).unwrap_or(call.args[1])));
        assert_eq!(samples.collect::<Vec<_>>(), expected, "{name}");
    }
}
