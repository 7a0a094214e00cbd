//! Access tracking. `access.yaml` runs four threads with `choice` at 1.

use dxil_instrument::access::{Access, Usage};
use dxil_instrument::tool::Numbering;
use dxil_instrument::{Findings, Instrument, Present, Shortfall, Words};
use dxil_shader::{Shader, Stage};

use crate::support::{instrumented, load, passes, reports, reserved, run, validated, words};

const TRACK: &str = "hlsl-dxil-pix-shader-access-instrumentation";

/// The rows of a report, without their alignment.
fn rows(text: &impl ToString) -> Vec<String> {
    text.to_string().lines().skip(1).map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// What a shader with DXC's pass writes, in a buffer that is larger than it needs.
fn marks(shader: &Shader, pipeline: &str, config: &str) -> (Vec<u32>, Usage) {
    let mut extra = [(reserved(0), vec![0; 512])];
    run(pipeline, &[shader], &mut extra);
    (words(&extra[0].1), config.parse::<Access>().unwrap().decode(&[Words(&extra[0].1)]).unwrap().findings)
}

fn tracked(name: &str, config: &str) -> (Shader, String) {
    let mut shader = load(name);
    let report = passes(&mut shader, &format!("{TRACK},config={config}")).unwrap();
    (shader, report)
}

#[test]
fn d26_d28_each_descriptor_has_what_was_done_to_it_in_libraries_and_helpers_too() {
    let bound = [
        "Choice b0 space0 read",
        "grid[2] t3 space0 read",
        "grid[3] t4 space0 read",
        "image t0 space0 read",
        "nearest s0 space0 read",
        "never none",
        "sums u0 space0 read, written, counter",
        "tables[0] t2 space1 read",
        "tables[2] t4 space1 read",
    ];
    let heap = ["ResourceDescriptorHeap[3] SRV read", "ResourceDescriptorHeap[5] UAV written"];
    for (name, heap) in [("access.dxil", &[][..]), ("access.heap.dxil", &heap), ("access.lib.dxil", &heap)] {
        let (shader, map) = instrumented(name, "access");
        let report = &reports("access.yaml", &[&shader], &map)[0];
        let (mut found, mut expected) = (rows(report), [&bound[..], heap].concat());
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{name}");
        assert!(!report.findings.has_faults());
    }
}

#[test]
fn too_few_tracked_descriptors_are_reported_with_the_size_needed() {
    let (shader, map) = instrumented("access.heap.dxil", "access,descriptors=2");
    let report = &reports("access.yaml", &[&shader], &map)[0];
    let needed = instrumented("access.heap.dxil", "access,descriptors=6").1.buffers().next().unwrap().size.into();
    assert_eq!(report.shortfalls, [Shortfall::Overflowed { needed, options: "descriptors=6".into() }]);
    let Findings::Access(usage) = &report.findings else { panic!("{report}") };
    assert_eq!((usage.has_register_overrun, usage.heap_overruns[0].site.line), (true, 25));
}

#[test]
fn d25_every_indexed_range_is_listed() {
    let (_, report) = tracked("access.heap.dxil", "S0:1:8i0;S1:9:8i0;.256;512;512.");
    assert_eq!(report, "DynamicallyIndexedBindPoints=S0:1;S1:0;.DynamicallyBoundResources=R3;R-1;.");
    let check = |name| passes(&mut load(name), &format!("{TRACK},checkForDynamicIndexing=1")).unwrap();
    assert_eq!(check("access.lib.dxil"), "FoundDynamicIndexing\nNotModified\n");
    assert_eq!(check("mistakes.dxil"), "\nNotModified\n");
}

#[test]
fn d27_a_register_at_the_count_goes_to_slot_zero() {
    let config = "M0:1:0i0;C0:2:1i0;.0;0;0.";
    let (words, usage) = marks(&validated(&tracked("access.dxil", config).0), "access.yaml", config);
    assert_eq!(words[..9], [1, 0, 0, 0, 0, 0, 1, 0, 0]);
    assert!(usage.has_register_overrun);
}

#[test]
fn d28_d29_chosen_handles_are_followed_and_no_index_wraps_into_range() {
    let config = ".16;48;48.";
    let mut shader = tracked("chosen.ll", config).0;
    // The executor would stop at descriptors that are not there, and only the marks matter.
    let (cx, body) = (&shader.module.cx, shader.module.bodies.iter_mut().next().unwrap().1);
    let is_own_store = |&inst: &_| body.operands(inst).len() == 10 && cx.bits(body.operands(inst)[2]) == Some(0);
    body.all_insts().filter(is_own_store).collect::<Vec<_>>().into_iter().for_each(|store| body.remove(store));

    let (words, usage) = marks(&shader, "unbound.yaml", config);
    let (written, last_store) = (0x5300_0000, Numbering::of(&load("chosen.ll").module).end() - 2);
    assert_eq!(words[4..13], [0x5800_0000 | last_store, 0, 0, 0, written, 0, written, 0, 0]);
    assert_eq!(usage.resource_heap.iter().map(|it| (it.index, it.written)).collect::<Vec<_>>(), [(1, true), (2, true)]);
    assert_eq!((usage.heap_overruns[0].stage, usage.heap_overruns[0].site.instruction), (Stage::Compute, last_store));
}

#[test]
fn d29_an_empty_heap_area_is_not_written() {
    let (shader, report) = tracked("access.heap.dxil", ".0;0;0.");
    assert!(report.ends_with(".\nNotModified\n"));
    assert_eq!(marks(&validated(&shader), "access.yaml", ".0;0;0.").0, [0; 128]);
}

#[test]
fn d9_a_bad_layout_is_refused() {
    let error = |config: &str| config.parse::<Access>().unwrap_err().to_string();
    assert_eq!(error("X0:1:1i0;.0;0;0."), "option `config` needs a range such as S0:1:8i0, not `X0:1:1i0`");
    assert!(error(".8;4;12.").ends_with("not `8;4;12.`"));
    assert_eq!(error("S0:1:8i0;.64;128;128."), "option `config` has slots up to byte 108, but the heaps start at 64");
}
