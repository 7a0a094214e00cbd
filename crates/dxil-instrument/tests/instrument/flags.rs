//! Non-uniform indices and debug breaks, which set a bit for an instruction.

use dxil_instrument::{Findings, Present, instrument};

use crate::support::{instrumented, load, reports, text};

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
fn the_breaks_that_are_reached_are_named() {
    let mut shader = load("breaks.ll");
    let map = instrument(&mut shader, &"debug-break".parse().unwrap()).unwrap();
    let report = &reports("unbound.yaml", &[&shader], &map)[0];
    let Findings::DebugBreak(breaks) = &report.findings else { panic!("{report}") };
    assert_eq!(breaks.sites.iter().map(|site| site.instruction).collect::<Vec<_>>(), [0, 5]);
    assert!(!text(&shader).contains("call void @dx.op.debugBreak"));
}

#[test]
fn a_library_without_anything_to_watch_stays_valid() {
    let (_, map) = instrumented("rays.dxil", "non-uniform,debug-break,access,bounds,nan");
    let buffers: Vec<_> = map.buffers().map(|buffer| buffer.initial_content()).collect();
    assert!(map.decode(&buffers).unwrap().iter().all(|report| !report.findings.has_faults()));
}
