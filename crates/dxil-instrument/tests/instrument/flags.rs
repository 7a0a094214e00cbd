//! Non-uniform indices and debug breaks, which set a bit for an instruction.

use dxil_instrument::{Findings, Present, instrument};

use crate::support::{instrumented, load, passes, reports, reserved, run, text, validated, words};

const ANNOTATE: &str = "dxil-annotate-with-virtual-regs";
const NON_UNIFORM: &str = "hlsl-dxil-non-uniform-resource-index-instrumentation";
const BREAK: &str = "hlsl-dxil-debugbreak-instrumentation";

#[test]
fn d36_only_the_index_that_differs_unmarked_is_named_even_if_it_is_an_inner_one() {
    for name in ["access.dxil", "access.heap.dxil", "access.lib.dxil"] {
        let (shader, map) = instrumented(name, "non-uniform");
        let report = &reports("access.yaml", &[&shader], &map)[0];
        let Findings::NonUniform(indices) = &report.findings else { panic!("{report}") };
        let sources: Vec<_> = indices.sites.iter().map(|site| (site.line, &site.text[..])).collect();
        assert_eq!(sources, [(17, "sum += grid[choice][thread & 1][0];")], "{name}");
        assert!(indices.has_faults());
    }
}

#[test]
fn d36_the_passes_need_numbers_and_write_only_on_a_mismatch() {
    for (name, pass) in [("access.dxil", NON_UNIFORM), ("breaks.ll", BREAK)] {
        assert!(passes(&mut load(name), pass).unwrap_err().0.contains(ANNOTATE));
    }
    let mut shader = load("access.dxil");
    let report = passes(&mut shader, &format!("{ANNOTATE} {NON_UNIFORM}")).unwrap();
    assert!(report.ends_with("\n\nFoundDynamicIndexingNoNuri\n"));
    let listing = text(&validated(&shader));
    let mut after_tests = listing.split("call i1 @dx.op.waveActiveAllEqual").skip(1).peekable();
    assert!(after_tests.peek().is_some() && after_tests.all(|code| code.lines().nth(2).unwrap().contains("br i1")));
}

#[test]
fn the_breaks_that_are_reached_are_named() {
    let mut shader = load("breaks.ll");
    let map = instrument(&mut shader, &"debug-break".parse().unwrap()).unwrap();
    let report = &reports("unbound.yaml", &[&shader], &map)[0];
    let Findings::DebugBreak(breaks) = &report.findings else { panic!("{report}") };
    assert_eq!(breaks.sites.iter().map(|site| site.instruction).collect::<Vec<_>>(), [0, 5]);
    assert!(!text(&shader).contains("call void @dx.op.debugBreak"));
}

#[test]
fn a_break_sets_the_bit_of_its_number() {
    let mut shader = load("breaks.ll");
    let report = passes(&mut shader, &format!("{ANNOTATE},startInstruction=30 {BREAK}")).unwrap();
    assert!(report.ends_with("\n\nFoundDebugBreak\n"));
    let mut extra = [(reserved(0), vec![0; 8])];
    run("unbound.yaml", &[&shader], &mut extra);
    assert_eq!(words(&extra[0].1), [1 << 30, 1 << 3]);
}

#[test]
fn a_library_without_anything_to_watch_stays_valid() {
    let (_, map) = instrumented("rays.dxil", "non-uniform,debug-break,access,bounds,nan");
    let buffers: Vec<_> = map.buffers().map(|buffer| buffer.initial_content()).collect();
    assert!(map.decode(&buffers).unwrap().iter().all(|report| !report.findings.has_faults()));
}
