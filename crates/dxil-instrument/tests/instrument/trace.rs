//! The debug trace, and the two passes before it.

use std::collections::HashMap;

use dxil_container::{Container, FourCC, Program, SaveOptions};
use dxil_exec::equiv::equiv;
use dxil_exec::{BufferView, Call, Callee, Descriptor, Host, Layout, Machine, Options, Resources, Slot};
use dxil_instrument::trace::{Invocation, Trace, Traces, ValueType};
use dxil_instrument::{Findings, Map, Report, Shortfall, Words, instrument};
use dxil_ir::{Func, Op};
use dxil_shader::{DxOp, EntryPoint, Interpolation, Semantic, Shader, Stage};

use crate::support::{buffers, fixture, instrumented, load, passes, reports, reserved, run, text, validated};

const HOMES: &str = "dxil-dbg-value-to-dbg-declare";
const ANNOTATE: &str = "dxil-annotate-with-virtual-regs";
const TRACE: &str = "hlsl-dxil-debug-instrumentation";

fn traces(report: &Report) -> &Traces {
    let Findings::Trace(traces) = &report.findings else { panic!("{report}") };
    traces
}

/// The first invocation's assignments, each as `LINE: NAME = VALUE`.
fn changes(report: &Report) -> Vec<String> {
    let Traces { sites, invocations } = traces(report);
    let lines = invocations[0].lines.iter();
    lines.flat_map(|line| line.changes.iter().map(|change| format!("{}: {change}", sites[line.site].line))).collect()
}

fn locals(name: &str, options: &str) -> Report {
    let (shader, map) = instrumented(name, &format!("trace,size=65536{options}"));
    reports("locals.yaml", &[&shader], &map).remove(0)
}

#[track_caller]
fn assert_has(changes: &[String], expected: &[&str]) {
    let mut rest = changes.iter();
    for line in expected {
        assert!(rest.any(|change| change == line), "`{line}` is missing, or out of order, in {changes:#?}");
    }
}

/// Gives each lane its number as its primitive and its ray's x, and that over 8 as its domain location.
struct Lanes;

impl Host for Lanes {
    fn call(&mut self, call: Call<'_>) -> bool {
        match call.callee {
            Callee::Op(DxOp::DomainLocation) => call.results[0].bits = (call.thread as f32 / 8.0).to_bits().into(),
            Callee::Op(DxOp::DispatchRaysIndex) if call.args[0].bits != 0 => {}
            Callee::Op(DxOp::DispatchRaysIndex | DxOp::PrimitiveID) => call.results[0].bits = call.thread.into(),
            _ => {}
        }
        true
    }
}

/// Runs four lanes of a function of `entry`, and gives the buffer.
fn run_lanes(shader: &Shader, entry: &EntryPoint, func: Option<Func>, (slot, bytes): (Slot, Vec<u8>)) -> Vec<u8> {
    let mut resources = Resources::default();
    let buffer = resources.add_buffer(bytes);
    resources.bind(slot, Descriptor::Buffer(BufferView::new(buffer, Layout::Raw)));
    let mut machine =
        Machine::new(shader, &EntryPoint { function: func, ..entry.clone() }, &Options::default()).unwrap();
    match entry.threads {
        Some(_) => machine.run_group(&mut resources, &mut Lanes, [0; 3]).unwrap(),
        None => _ = machine.run_wave(&mut resources, &mut Lanes, 4, 0).unwrap(),
    }
    resources[buffer].to_vec()
}

fn trace_lanes(name: &str, stage: Stage, options: &str, choose: fn(&EntryPoint) -> Option<Func>) -> Report {
    let (shader, map) = instrumented(name, &format!("trace,size=65536{options}"));
    let entry = shader.facts.entry_points.iter().find(|entry| entry.stage == stage).unwrap();
    map.decode(&[run_lanes(&shader, entry, choose(entry), buffers(&map).remove(0))]).unwrap().remove(0)
}

/// Thread 1 of `nested.ll`, by DXC's flags and their printed report.
fn nested() -> (String, Invocation) {
    let mut shader = load("nested.ll");
    let report = passes(&mut shader, &format!("{ANNOTATE} {TRACE},UAVSize=4096,parameter0=1")).unwrap();
    let entry = &shader.facts.entry_points[0];
    let bytes = run_lanes(&shader, entry, entry.function, (reserved(0), vec![0; 4096]));
    let invocation = Trace::from_report(&report).unwrap().replay(Words(&bytes)).unwrap().findings.remove(0);
    (report, invocation)
}

#[test]
fn d20_a_variable_changes_where_it_is_assigned_and_only_on_that_path() {
    let of_x = |thread| {
        let all = changes(&locals("locals.dxil", &format!(",x={thread}")));
        all.into_iter().filter(|change| change.contains(" x = ")).collect::<Vec<_>>()
    };
    assert_eq!(of_x(1), ["17: x = 1"]);
    assert_eq!(of_x(2), ["17: x = 1", "20: x = 12"]);
}

#[test]
fn d21_constants_arguments_static_arrays_and_all_else_have_their_values() {
    let expected = [
        "15: total = 5",
        "16: k = 7.0",
        "18: y = 13",
        "22: mixed.first[1] = 7.0",
        "23: mixed.pairs[1].y = 4.0",
        "24: mixed.high = 3",
        "25: counts[0] = 1",
        "26: m[1][0] = 3.0",
        "27: wide = 1.5",
        "28: odd = true",
        "10: sum = 3",
        "30: total = 8",
        "10: sum = 5",
        "30: total = 13",
        "10: sum = 7",
        "30: total = 20",
        "29: i = 3",
    ];
    assert_has(&changes(&locals("locals.dxil", ",x=3")), &expected);
}

#[test]
fn optimized_code_ends_with_the_same_values() {
    let last_values = |name| {
        let report = locals(name, ",x=3");
        let all = traces(&report).invocations[0].lines.iter().flat_map(|line| &line.changes);
        all.filter_map(|change| Some((change.name.clone(), change.value?))).collect::<HashMap<_, _>>()
    };
    let (plain, optimized) = (last_values("locals.dxil"), last_values("locals.o3.dxil"));
    for name in ["k", "x", "y", "mixed.first[1]", "counts[0]", "m[1][1]", "wide", "total", "sum"] {
        assert_eq!(plain[name], optimized[name], "{name}");
    }
}

#[test]
fn a_payloads_matrices_have_their_values() {
    let report = trace_lanes("payload.dxil", Stage::Callable, ",x=3", |entry| entry.function);
    let expected = [
        "7: data.wide[0][1] = 3.0",
        "8: data.rows[0][1] = 2.0",
        "8: data.rows[1][0] = 3.0",
        "9: data.wide[1][2] = 5.0",
    ];
    assert_has(&changes(&report), &expected);
}

#[test]
fn an_option_for_another_stage_is_refused() {
    for (name, plan, option) in [
        ("locals.dxil", "trace,domain-u=0.5", "domain-u"),
        ("locals.dxil", "trace,position-row=1", "position-row"),
        ("paint.dxil", "trace,z=1", "z"),
        ("stages.ds.dxil", "trace,y=1", "y"),
    ] {
        let error = instrument(&mut load(name), &plan.parse().unwrap()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("option `{option}` selects nothing in this")), "{error}");
    }
}

#[test]
fn a_zero_that_changes_its_sign_is_a_change() {
    assert_eq!(changes(&locals("zeros.dxil", "")), ["6: z = 0.0", "7: z = -0.0"]);
}

#[test]
fn tracing_changes_no_result() {
    for name in ["locals.dxil", "locals.o3.dxil", "callable.dxil", "paint.dxil", "stages.hs.dxil", "stages.lib.dxil"] {
        let options =
            dxil_exec::equiv::Options { trials: 3, exact: true, ignored_space: Some(1000), ..Default::default() };
        assert_eq!(equiv(&load(name), &instrumented(name, "trace").0, &options).unwrap().difference, None, "{name}");
    }
}

#[test]
fn a_thread_that_never_ran_is_reported() {
    assert_eq!(locals("locals.dxil", ",x=4").to_string(), "The selected invocation never ran.\n");
}

#[test]
fn d3_shader_model_6_0_gets_buffer_stores() {
    assert!(!text(&instrumented("locals.dxil", "trace").0).contains("rawBufferStore"));
}

#[test]
fn d6_numbers_stay_in_the_debug_module_and_leave_the_drivers() {
    let mut shader = load("locals.dxil");
    passes(&mut shader, ANNOTATE).unwrap();
    let bytes =
        Program::from_shader(shader).finalize(&SaveOptions::default()).unwrap().into_signed().unwrap().container;
    let listing = |part| dxil_text::print(&Container::parse(&bytes).unwrap().module(part).unwrap());
    assert!(listing(FourCC::ILDB).contains("!pix-dxil-inst-num") && !listing(FourCC::DXIL).contains("!pix-"));
}

#[test]
fn d8_added_vertex_inputs_are_not_interpolated() {
    let (shader, _) = instrumented("stages.vs.dxil", "trace");
    let added = shader.facts.entry_points[0].signatures.input[1..].iter();
    let added: Vec<_> = added.map(|input| (input.semantic, input.start_row, input.interpolation)).collect();
    let none = Interpolation::Undefined;
    assert_eq!(added, [(Semantic::VertexId, Some(1), none), (Semantic::InstanceId, Some(2), none)]);
}

#[test]
fn d15_d22_d23_every_store_finds_its_own_register() {
    // Register 0 is %i, 1 to 11 are %nested, and 12 and 13 are %after.
    let stores = nested().1.events.into_iter().filter(|it| (Some(1)..Some(14)).contains(&it.register));
    let stores: Vec<_> = stores.map(|it| (it.register.unwrap(), it.value.unwrap().1)).collect();
    let (two, three, one) = (2f32.to_bits().into(), 3f64.to_bits(), 1f32.to_bits().into());
    assert_eq!(stores, [(2, two), (2, 0), (5, 5), (6, 6), (11, three), (13, one)]);
}

#[test]
fn d16_d24_steps_are_printed_as_dxc_prints_them() {
    let (report, invocation) = nested();
    let start = "InstructionRange: 0 20 main cs\n\nInstructionCount:20\nInterestingCounterOffset:2044\n\
        OverflowThreshold:1023\nBlock#0:0,3,0,a;1,v,0,v;3,f,0,d,1-11,1073741824;";
    assert!(report.starts_with(start) && report.ends_with(",f,0,s,12+1,15360;19,r,0,r;\n"), "{report}");
    let block = &Trace::from_report(&report).unwrap().blocks[0];
    assert_eq!(block.record_size(), 12 + 4 * (block.header() >> 16) + 4, "the double's index takes eight bytes");
    assert_eq!(invocation.events[invocation.events.len() - 2].value.unwrap().0, ValueType::Half);
}

#[test]
fn d17_callables_helpers_vectors_and_payloads_are_traced() {
    let report = trace_lanes("callable.dxil", Stage::Callable, ",x=3", |entry| entry.function);
    let expected = [
        "11: lane = 3",
        "12: spread.z = 9.0",
        "5: area = 81.0",
        "13: data.values[1] = 81.0",
        "14: data.pairs[1].x = -1",
        "14: data.pairs[1].y = 3",
    ];
    assert_has(&changes(&report), &expected);
    assert!(changes(&report).iter().any(|change| change.ends_with("side = 9.0")));
}

#[test]
fn d17_patch_constants_domain_points_and_nodes_are_selected() {
    let has = |report: Report, value: &str| {
        assert_eq!(traces(&report).invocations.len(), 1);
        assert!(changes(&report).iter().any(|change| change.ends_with(value)), "{report}");
    };
    has(trace_lanes("stages.hs.dxil", Stage::Hull, ",x=2", |entry| entry.hull?.patch_constant_function), " = 42");
    has(trace_lanes("stages.lib.dxil", Stage::Node, ",x=3", |entry| entry.function), " = 43");
    let domain = |options| trace_lanes("stages.ds.dxil", Stage::Domain, options, |entry| entry.function);
    has(domain(",x=2,domain-u=0.25"), " = 2.0");
    assert!(traces(&domain(",x=2,domain-u=0.5")).invocations.is_empty());
}

#[test]
fn d18_overflow_keeps_the_start_and_says_what_is_needed() {
    let trace = |size: usize| {
        let mut shader = load("locals.dxil");
        let report = passes(&mut shader, &format!("{HOMES} {ANNOTATE} {TRACE},UAVSize={size},parameter0=3")).unwrap();
        let mut extra = [(reserved(0), vec![0; size])];
        run("locals.yaml", &[&validated(&shader)], &mut extra);
        Trace::from_report(&report).unwrap().replay(Words(&extra[0].1)).unwrap()
    };
    let (short, whole) = (trace(1024), trace(2048));
    assert_eq!(short.overflow, Some(Shortfall::Overflowed { needed: 2048, options: "size=2048".into() }));
    assert_eq!(whole.overflow, None);
    let (short, whole) = (&short.findings[0].events, &whole.findings[0].events);
    assert!(!short.is_empty() && short.len() < whole.len() && whole.starts_with(short));
}

#[test]
fn d18_a_discard_ends_the_trace_and_other_pixels_write_nothing() {
    let trace = |x| {
        let (pixel, map) = instrumented("paint.dxil", &format!("trace,size=4096,x={x}"));
        let mut extra = buffers(&map);
        run("screen.yaml", &[&load("screen.dxil"), &pixel], &mut extra);
        assert!(extra[0].1[2048..].iter().all(|&byte| byte == 0));
        let report = map.decode(&[&extra[0].1]).unwrap().remove(0);
        traces(&report).invocations.iter().map(|path| path.lines.len()).collect::<Vec<_>>()
    };
    let (twice, discarded) = (trace(0), trace(3));
    assert!(matches!((&twice[..], &discarded[..]), ([a, b], [c]) if a == b && c < a), "{twice:?} {discarded:?}");
}

#[test]
fn d18_a_ray_querys_handle_is_not_recorded() {
    let (shader, _) = instrumented("stages.lib.dxil", "trace");
    let listing = text(&shader);
    let function = &listing[listing.find("define void @query").unwrap()..];
    let allocation = function.lines().find(|line| line.contains("@dx.op.allocateRayQuery2")).unwrap();
    let handle = format!("i32 {},", allocation.split_whitespace().next().unwrap());
    let stores: Vec<_> =
        function.lines().take_while(|&line| line != "}").filter(|it| it.contains("Store.i32")).collect();
    assert!(stores.len() > 2 && stores.iter().all(|store| !store.contains(&handle)));
}

#[test]
fn d19_allocas_stay_first_and_numbers_are_required() {
    let (shader, _) = instrumented("locals.dxil", "trace");
    let (_, body) = shader.module.bodies.iter().next().unwrap();
    let is_alloca = |&inst: &dxil_ir::Inst| matches!(body[inst].op, Op::Alloca(_));
    assert_eq!(body.insts(body.entry()).take_while(is_alloca).count(), body.all_insts().filter(is_alloca).count());
    assert!(body.all_insts().filter(is_alloca).all(|inst| shader.module.cx.bits(body.operands(inst)[0]) == Some(1)));
    assert!(passes(&mut load("locals.dxil"), TRACE).unwrap_err().0.contains(ANNOTATE));
}

#[test]
fn a_range_limits_the_records_and_a_record_that_cannot_fit_ends_the_list() {
    let report = passes(&mut load("locals.dxil"), &format!("{ANNOTATE} {TRACE},UAVSize=128")).unwrap();
    assert!(report.lines().last().unwrap().starts_with("StaticOverflow:"), "{report}");
    let error = passes(&mut load("locals.dxil"), &format!("{ANNOTATE} {TRACE},UAVSize=1000")).unwrap_err();
    assert_eq!(error.0, "option `UAVSize` takes a power of two");

    let mut shader = load("locals.dxil");
    let report = passes(&mut shader, &format!("{ANNOTATE} {TRACE},UAVSize=4096,LastInstruction=1")).unwrap();
    let (trace, mut extra) = (Trace::from_report(&report).unwrap(), [(reserved(0), vec![0; 4096])]);
    run("locals.yaml", &[&shader], &mut extra);
    assert_eq!(trace.replay(Words(&extra[0].1)).unwrap().findings[0].events.len(), trace.blocks[0].steps.len());
}

#[test]
fn two_kinds_do_not_see_each_other() {
    let trace = |plan: &str| {
        let mut pixel = load("paint.dxil");
        let map = instrument(&mut pixel, &plan.parse().unwrap()).unwrap();
        reports("screen.yaml", &[&load("screen.dxil"), &validated(&pixel)], &map)
    };
    let (alone, both) = (trace("trace,size=4096"), trace("overdraw,width=4,height=2,trace,size=4096"));
    assert_eq!(both[1].to_string(), alone[0].to_string());
    assert_eq!(both[0].to_string(), trace("overdraw,width=4,height=2")[0].to_string());
}

#[test]
fn a_damaged_buffer_is_an_error_and_a_short_one_is_reported() {
    let (shader, map) = instrumented("locals.dxil", "trace,size=4096");
    let mut extra = buffers(&map);
    run("locals.yaml", &[&shader], &mut extra);
    let bytes = &mut extra[0].1;
    for size in 0..600 {
        assert!(matches!(map.decode(&[&bytes[..size]]).unwrap()[0].shortfalls[..], [Shortfall::Truncated { .. }]));
    }
    bytes[9] = 0;
    assert!(map.decode(&[bytes]).unwrap_err().to_string().contains("at byte 8"));
}

/// Users keep maps and buffers, so these files are never written again.
#[test]
fn what_version_1_stored_still_opens() {
    let map = Map::from_json(str::from_utf8(&fixture("../stored/v1.json")).unwrap()).unwrap();
    let reports = map.decode(&[fixture("../stored/v1.overdraw.bin"), fixture("../stored/v1.trace.bin")]).unwrap();
    assert!(reports[0].to_string().starts_with("8 of 4x2 pixels were shaded, 12 times in all"));
    assert!(changes(&reports[1]).iter().any(|change| change.ends_with("clip.x = -0.75")), "{}", reports[1]);
}
