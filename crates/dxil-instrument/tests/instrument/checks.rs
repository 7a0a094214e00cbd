//! Coverage, bounds and the first NaN. `mistakes.yaml` runs four threads.

use dxil_instrument::bounds::Quantity;
use dxil_instrument::{Findings, Layout, Map, PASSES, Report, instrument};

use crate::support::{buffers, instrumented, load, passes, reports, run, text, validated};

fn report(name: &str, plan: &str) -> Report {
    let (shader, map) = instrumented(name, plan);
    reports("mistakes.yaml", &[&shader], &map).pop().unwrap()
}

#[test]
fn each_line_and_function_has_its_count() {
    for plan in ["coverage", "bounds,nan,coverage"] {
        let Findings::Coverage(counts) = report("mistakes.dxil", plan).findings else { panic!() };
        let lcov = counts.lcov();
        let records =
            ["SF:mistakes.hlsl", "FN:11,halve", "FNDA:5,halve", "FNDA:4,main", "DA:12,9", "DA:13,9", "DA:24,4"];
        for record in records.into_iter().chain(["DA:25,1", "DA:26,3", "DA:27,0", "DA:31,4", "end_of_record"]) {
            assert!(lcov.lines().any(|line| line == record), "{record} is not in\n{lcov}");
        }
        assert_eq!(counts.files[0].lines_hit() + 1, counts.files[0].lines.len());
    }
}

#[test]
fn a_count_goes_on_past_32_bits() {
    let (shader, map) = instrumented("mistakes.dxil", "coverage");
    let mut extra = buffers(&map);
    extra[0].1[..4].copy_from_slice(&(u32::MAX - 1).to_le_bytes());
    run("mistakes.yaml", &[&shader], &mut extra);
    let Findings::Coverage(counts) = map.decode(&[&extra[0].1]).unwrap().remove(0).findings else { panic!() };
    assert_eq!(counts.blocks[0].count, (1 << 32) + 2);
}

#[test]
fn code_after_a_discard_counts_only_the_pixels_that_are_left() {
    let (pixel, map) = instrumented("paint.dxil", "coverage");
    let report = reports("screen.yaml", &[&load("screen.dxil"), &pixel], &map).remove(0);
    let Findings::Coverage(counts) = report.findings else { panic!() };
    assert_eq!(counts.blocks.iter().map(|block| block.count).collect::<Vec<_>>(), [12, 2, 0, 10]);
}

#[test]
fn each_access_out_of_range_is_named_with_its_first_index() {
    for name in ["mistakes.dxil", "mistakes.lib.dxil"] {
        let Findings::Bounds(found) = report(name, "bounds").findings else { panic!() };
        let found = found.violations.iter();
        let found =
            found.map(|it| (it.check.site.line, &it.check.target[..], it.times, it.quantity, it.value, it.limit));
        let expected = [
            (19, "Rows", 1, Quantity::Index, 3, 3),
            (19, "cache", 1, Quantity::Index, 3, 3),
            (20, "image", 1, Quantity::Y, -1, 3),
            (21, "image", 1, Quantity::Mip, 1, 1),
            (22, "bytes", 1, Quantity::Byte, 19, 16),
            (31, "results", 2, Quantity::Index, 4, 4),
        ];
        assert_eq!(found.collect::<Vec<_>>(), expected, "{name}");
    }
}

#[test]
fn accesses_within_range_are_not_reported() {
    for name in ["access.heap.dxil", "access.lib.dxil"] {
        let (shader, map) = instrumented(name, "bounds");
        assert_eq!(reports("access.yaml", &[&shader], &map)[0].to_string(), "No access was out of range.\n");
    }
}

#[test]
fn a_root_descriptor_is_not_asked_for_its_size() {
    for (name, plan) in [("mistakes.rooted.dxil", "bounds"), ("mistakes.dxil", "bounds,skip=bytes")] {
        let (_, map) = instrumented(name, plan);
        assert_eq!(map.notes[0], "`bytes` is a root descriptor, which has no size, and is not checked");
        assert_eq!(map.notes.len(), if name == "mistakes.dxil" { 2 } else { 1 });
        assert!(!map.to_json().contains("\"target\": \"bytes\""));
    }
    let error = instrument(&mut load("mistakes.dxil"), &"bounds,skip=bites".parse().unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "option `skip` names `bites`, which is no resource of the shader");
}

/// The report on a buffer in which the first check of `target` failed once.
fn failing(map: &Map, target: &str, value: u32, limit: u32) -> Report {
    let Layout::Bounds(layout) = &map.instruments[0].layout else { panic!() };
    let offset = 16 * layout.checks.iter().position(|check| check.target == target).expect(target);
    let mut bytes = buffers(map).remove(0).1;
    bytes[offset..][..16].copy_from_slice(&[1, 0, value, limit].map(u32::to_le_bytes).concat());
    map.decode(&[bytes]).unwrap().remove(0)
}

#[test]
fn a_buffer_without_a_size_is_no_fault_where_it_may_be_a_root_descriptor() {
    let (_, map) = instrumented("mistakes.dxil", "bounds");
    assert!(map.notes[0].ends_with("skip=bytes+results"));
    let report = failing(&map, "results", 0, 0);
    assert!(report.is_clean() && report.to_string().starts_with("`results` has no size"), "{report}");
    assert!(!failing(&map, "results", 4, 4).is_clean());
    assert!(!failing(&instrumented("mistakes.rooted.dxil", "bounds").1, "results", 0, 0).is_clean());
}

#[test]
fn a_report_names_the_element_of_an_array_of_resources_and_shows_an_index_both_ways() {
    let (_, map) = instrumented("access.heap.dxil", "bounds");
    for target in ["tables[...]", "ResourceDescriptorHeap[3]"] {
        let text = failing(&map, target, u32::MAX, 2).to_string();
        assert!(text.contains(&format!("read of {target}")) && text.contains("index 4294967295 (or -1) of 2"));
    }
    assert!(instrument(&mut load("kept.ll"), &"bounds".parse().unwrap()).unwrap().to_json().contains("\"plain[1]\""));
}

#[test]
fn only_the_first_nan_or_infinity_of_each_thread_is_named() {
    let origins = |plan| {
        let Findings::Nan(found) = report("mistakes.dxil", plan).findings else { panic!() };
        let describe = |it: &dxil_instrument::nan::FirstNonFinite| {
            format!("{} {}: {} {}", it.watched.site.line, it.watched.operation, it.nans, it.infinities)
        };
        found.origins.iter().map(describe).collect::<Vec<_>>()
    };
    assert_eq!(origins("nan"), ["28 fdiv: 0 1", "29 Sqrt: 1 0", "30 fdiv: 0 1"]);
    assert_eq!(origins("nan,allow-infinity"), ["29 Sqrt: 1 0"]);
}

#[test]
fn kinds_that_observe_leave_the_results() {
    for (name, pipeline) in [("mistakes.dxil", "mistakes.yaml"), ("access.lib.dxil", "access.yaml")] {
        let (shader, map) = instrumented(name, "access,non-uniform,coverage,bounds,nan");
        let data =
            |buffers: Vec<dxil_exec::pipeline::Buffer>| buffers.into_iter().map(|it| it.data).collect::<Vec<_>>();
        assert_eq!(data(run(pipeline, &[&shader], &mut buffers(&map))), data(run(pipeline, &[&load(name)], &mut [])));
    }
}

#[test]
fn as_passes_they_print_their_maps() {
    for (pass, kind) in [("instrprof", "coverage"), ("bounds-checking", "bounds")] {
        let mut shader = load("mistakes.dxil");
        let map = Map::from_json(&passes(&mut shader, pass).unwrap()).unwrap();
        let found = reports("mistakes.yaml", &[&validated(&shader)], &map).remove(0);
        assert_eq!(found.to_string(), report("mistakes.dxil", kind).to_string());
    }
}

#[test]
fn counts_become_the_weights_of_branches() {
    let mut shader = load("mistakes.dxil");
    let counts = serde_json::to_string(&[report("mistakes.dxil", "coverage")]).unwrap();
    let weigh = |shader: &mut dxil_shader::Shader| {
        let mut step = dxil_analysis::Step::from(*PASSES.iter().find(|pass| pass.name == "sample-profile").unwrap());
        dxil_instrument::coverage::set_profile(&mut step, &counts);
        dxil_analysis::Session::default().run(shader, &step).map_err(|error| error.0)
    };
    assert_eq!(weigh(&mut shader), Ok(true));
    // Line 24 sends one thread to line 25, and three to line 26.
    assert!(text(&shader).contains(r#"!{!"branch_weights", i32 1, i32 3}"#), "{}", text(&shader));

    assert!(weigh(&mut load("paint.dxil")).unwrap_err().contains("other code"));
    assert!(passes(&mut shader, "sample-profile,counts=[]").unwrap_err().0.contains("no report of coverage"));
}
