//! Shaders after public reports of optimizers' faults. Each starts from DXC's `-Od` output for its `.hlsl` file.

use dxil::container::{Container, DebugInput, FourCC};
use dxil::exec::{Options, pipeline};
use dxil::{Level, Pipeline};

macro_rules! shader {
    ($name:literal) => {
        include_bytes!(concat!("../fixtures/faults/", $name, ".dxil"))
    };
}

/// The optimized shader, once it has given the results that its pipeline file expects.
macro_rules! run {
    ($name:literal) => {
        run(shader!($name), include_str!(concat!("../fixtures/faults/", $name, ".yaml")))
    };
}

fn optimize(input: &[u8]) -> Vec<u8> {
    dxil::optimize(input, &Pipeline { verify_each: true, ..Level::O3.into() }).unwrap()
}

#[track_caller]
fn run(input: &[u8], file: &str) -> Vec<u8> {
    let (output, pipeline) = (optimize(input), pipeline::Pipeline::parse(file).unwrap());
    let shader = dxil::load(&output, DebugInput::Embedded).unwrap().into_shader();
    let outcome = pipeline.run(&[&shader], &Options::default()).unwrap();
    assert_eq!(outcome.verdicts().map(|verdict| verdict.passed()).collect::<Vec<_>>(), [true]);
    output
}

fn listing(container: &[u8]) -> String {
    dxil::disassemble(container, None).unwrap()
}

#[test]
fn a_derivative_stays_before_the_branch() {
    let code = listing(&run!("derivative_before_branch_cs"));
    assert!(code.find("@dx.op.unary.f32(i32 85").unwrap() < code.find("br i1").unwrap(), "{code}");
}

#[test]
fn a_large_groupshared_array_is_cleared() {
    let code = listing(&run!("groupshared_bulk_clear_cs"));
    assert_eq!(code.matches("store float 0.0").count(), 512 * 4);
}

#[test]
fn a_groupshared_flag_keeps_its_width() {
    // DXC narrows a static one even at `-Od`, so the flag only becomes static here.
    let input = listing(shader!("groupshared_flag_width_cs"))
        .replace("external addrspace(3) global i32", "internal addrspace(3) global i32 undef");
    let code = listing(&run(input.as_bytes(), include_str!("../fixtures/faults/groupshared_flag_width_cs.yaml")));
    assert!(code.contains("internal addrspace(3) global i32"), "{code}");
}

#[test]
fn output_counts_are_set_once() {
    let code = listing(&optimize(shader!("single_output_counts_call_ms")));
    assert_eq!(code.matches("call void @dx.op.setMeshOutputCounts").count(), 1, "{code}");
}

#[test]
fn a_widened_product_needs_no_intrinsic() {
    let code = listing(&run!("widened_product_overflow_cs"));
    assert!(code.contains("mul i64") || code.contains("mul nuw i64"), "{code}");
}

#[test]
fn the_root_signature_and_reflection_survive() {
    let (input, output) = (shader!("container_parts_round_trip_cs"), run!("container_parts_round_trip_cs"));
    let root_signature = |bytes| dxil::load(bytes, DebugInput::Embedded).unwrap().into_shader().facts.root_signature;
    assert!(output != input && Container::parse(&output).unwrap().part(FourCC::RTS0).is_some());
    assert_eq!(root_signature(&output), root_signature(input));
    let reflection = dxil::disassemble(&output, Some(FourCC::STAT)).unwrap();
    assert!(reflection.contains("!\"Grade\"") && reflection.contains("!\"gain\""), "{reflection}");
}

#[test]
fn debug_names_are_the_same_in_every_run() {
    let first = run!("repeatable_debug_names_cs");
    assert!(listing(&first).contains("%Cascades"));
    assert!((0..20).all(|_| optimize(shader!("repeatable_debug_names_cs")) == first));
}
