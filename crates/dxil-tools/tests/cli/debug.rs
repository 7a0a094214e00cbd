//! `dxil debug` and `dxil dap`. The values are tested in the crate `dxil`, and page and adapter in `dxil-debug/web`.

use dxil::exec::Slot;
use dxil::exec::pipeline::Pipeline;
use dxil::shader::ResourceClass;
use serde_json::json;

use crate::Folder;

const PIPELINE: &str = include_str!("../../../dxil/tests/fixtures/debug/compute.yaml");

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("test.yaml", PIPELINE);
    folder.write("loops.dxil", include_bytes!("../../../dxil/tests/fixtures/debug/loops.od.dxil"));
    folder.write("apart.dxil", include_bytes!("../../../dxil/tests/fixtures/debug/packing.apart.dxil"));
    folder.write("apart.pdb", include_bytes!("../../../dxil/tests/fixtures/debug/packing.apart.pdb"));
    folder
}

/// Instruments a shader for a GPU, and runs the result as an engine would.
fn capture(folder: &Folder, arguments: &str, size: usize) {
    folder.ok(&format!("instrument trace,size={size},{arguments} -o traced.dxil"));
    let shader = dxil::load(&folder.read("traced.dxil"), dxil::DebugInput::Strip).unwrap().into_shader();
    let mut buffers = [(Slot::Register { class: ResourceClass::Uav, space: 1000, register: 0 }, vec![0; size])];
    Pipeline::parse(PIPELINE).unwrap().run_with(&[&shader], &Default::default(), &mut buffers).unwrap();
    folder.write("buffer.bin", &buffers[0].1);
}

#[test]
fn text_and_json_give_each_line_with_what_it_changed() {
    let folder = folder();
    let text = folder.ok("debug test.yaml loops.dxil --thread 3,0,0");
    assert!(
        text.lines().any(|it| it.starts_with("loops.hlsl:7   sum += square;") && it.ends_with("  sum = 6")),
        "{text}"
    );
    let step = json!({ "file": "loops.hlsl", "line": 6, "function": "main", "depth": 0, "changed": { "square": 1 } });
    assert_eq!(folder.json("debug test.yaml loops.dxil --thread 3 --json")["steps"][3], step);
}

#[test]
fn a_pdb_gives_the_source_and_the_options() {
    let steps = &folder().json("debug test.yaml apart.dxil --pdb-in apart.pdb --thread 1 --json")["steps"];
    assert_eq!(steps[3]["changed"], json!({ "pair": { "rows": [[1, 2], [3, 4]], "columns": [[2, 4], [6, 8]] } }));
}

#[test]
fn a_buffer_from_a_gpu_gives_the_same_steps() {
    let folder = folder();
    for shader in ["loops.dxil", "apart.dxil --pdb-in apart.pdb", "apart.dxil"] {
        capture(&folder, &format!("x=5 {shader}"), 1 << 16);
        let on_cpu = folder.json(&format!("debug test.yaml {shader} --thread 5 --json"));
        assert_eq!(folder.json("debug --trace traced.dxil.json buffer.bin --json"), on_cpu);
    }
}

#[test]
fn a_run_that_is_cut_short_gives_its_first_steps() {
    let folder = folder();
    let whole = folder.ok("debug test.yaml loops.dxil --thread 7");
    capture(&folder, "x=7 loops.dxil", 4096);
    folder.write("short.bin", &folder.read("buffer.bin")[..300]);
    for (arguments, cause) in [
        ("--trace traced.dxil.json short.bin", "the buffer is truncated"),
        ("test.yaml loops.dxil --thread 7 --budget 300", "may never end"),
    ] {
        let ran = folder.run(&format!("debug {arguments}"));
        assert!(ran.status == Some(1) && ran.stderr.contains(cause), "{}", ran.stderr);
        let third = |text: &str| text.lines().nth(2).unwrap().split_whitespace().collect::<String>();
        assert_eq!(third(str::from_utf8(&ran.stdout).unwrap()), third(&whole));
    }
}

#[test]
fn without_debug_information_it_steps_by_instruction() {
    let ran = folder().run("debug test.yaml apart.dxil --thread 6");
    let text = String::from_utf8(ran.stdout).unwrap();
    assert!(ran.status == Some(0) && ran.stderr.contains("-Zi"), "{}", ran.stderr);
    assert!(text.lines().any(|line| line.contains("flattenedThreadIdInGroup") && line.ends_with("%2 = 6")), "{text}");
}

#[test]
fn pixels_and_vertices_are_followed_through_a_draw() {
    let folder = folder();
    folder.write("draw.yaml", include_bytes!("../../../dxil-instrument/tests/shaders/screen.yaml"));
    folder.write("vs.dxil", include_bytes!("../../../dxil-instrument/tests/shaders/screen.debug.dxil"));
    folder.write("ps.dxil", include_bytes!("../../../dxil-instrument/tests/shaders/paint.half.dxil"));
    let pixel = folder.json("debug draw.yaml vs.dxil ps.dxil --pixel 0,1 --invocation 2 --json");
    assert_eq!((&pixel["invocations"], &pixel["steps"][0]["changed"]["clip"][0]), (&json!(2), &json!(-0.75)));
    let vertex = folder.json("debug draw.yaml vs.dxil ps.dxil --vertex 4 --json");
    assert!(vertex["steps"][0]["changed"].as_object().unwrap().values().any(|value| value == 4), "{vertex}");
    assert!(!pixel["notes"].to_string().contains("discarded"), "{pixel}");
    folder.ok("as ps.dxil -o bare.dxil --pdb ps.pdb");
    let cut = folder.json("debug draw.yaml vs.dxil bare.dxil --pdb-in ps.pdb --pixel 3,1 --json");
    assert_eq!(cut["steps"][0]["function"], "main");
    assert!(cut["notes"].to_string().contains("pixel 3,1 is discarded at its last step"), "{cut}");
    folder.fails("debug draw.yaml vs.dxil bare.dxil --pdb-in apart.pdb --pixel 3,1", 1, &["the PDB is for"]);
    folder.fails("debug draw.yaml vs.dxil ps.dxil", 2, &["--pixel"]);
    folder.fails("debug draw.yaml vs.dxil ps.dxil --pixel 0,1 --invocation 3", 1, &["the trace has 2"]);
}

#[test]
fn mistakes_are_named() {
    let folder = folder();
    folder.fails("debug test.yaml loops.dxil --thread 8,0,0", 1, &["thread 8,0,0 never ran"]);
    folder.fails("debug test.yaml loops.dxil --pixel 1,1", 2, &["there is no pixel 1,1"]);
    folder.fails("debug test.yaml loops.dxil --thread 1,2,3,4", 2, &["at most 3 numbers"]);
    folder.fails("debug test.yaml loops.dxil --html loops.dxil", 2, &["would replace the input"]);
    capture(&folder, "x=9 loops.dxil", 4096);
    folder.fails("debug --trace traced.dxil.json buffer.bin", 1, &["never ran"]);
    capture(&folder, "x=1 loops.dxil", 4096);
    folder.write(
        "bad.json",
        String::from_utf8(folder.read("traced.dxil.json")).unwrap().replace("\"frame\": 0", "\"frame\": 9"),
    );
    folder.fails("debug --trace bad.json buffer.bin", 1, &["bad.json", "refer to entries that are not there"]);
}

/// Users keep maps and buffers, so these files are never written again.
#[test]
fn a_map_without_symbols_still_opens() {
    let folder = folder();
    folder.write("map.json", include_bytes!("../../../dxil-instrument/tests/stored/v1.json"));
    folder.write("buffer.bin", include_bytes!("../../../dxil-instrument/tests/stored/v1.trace.bin"));
    let steps = &folder.json("debug --trace map.json buffer.bin --json")["steps"];
    assert_eq!((&steps[0]["changed"]["clip.x"], &steps[2]["line"]), (&json!(-0.75), &json!(11)));
    assert!(folder.ok("debug --trace map.json buffer.bin --html -").contains("discard"));
}

#[test]
fn a_stored_map_with_symbols_still_opens() {
    let folder = folder();
    folder.write("map.json", include_bytes!("../../../dxil-instrument/tests/stored/v1.symbols.json"));
    folder.write("buffer.bin", include_bytes!("../../../dxil-instrument/tests/stored/v1.symbols.bin"));
    let steps = &folder.json("debug --trace map.json buffer.bin --json")["steps"];
    let step = json!({ "file": "calls.hlsl", "line": 4, "function": "twice", "depth": 2, "changed": { "doubled": 6 } });
    assert_eq!(steps[11], step);
}

#[test]
fn breakpoints_may_come_before_the_launch() {
    let requests = [
        ("initialize", json!({ "linesStartAt1": false })),
        (
            "setBreakpoints",
            json!({ "source": { "path": "C:\\game\\Loops.hlsl" }, "breakpoints": [{ "line": 6, "condition": "i == 2" }] }),
        ),
        ("configurationDone", json!(null)),
        ("launch", json!({ "pipeline": "test.yaml", "shaders": ["loops.dxil"], "thread": "3,0,0" })),
        ("evaluate", json!({ "expression": "square * 100 + sum" })),
    ];
    let frame = |(command, arguments)| {
        let text = json!({ "seq": 1, "type": "request", "command": command, "arguments": arguments }).to_string();
        format!("Content-Length: {}\r\n\r\n{text}", text.len())
    };
    let output = String::from_utf8(folder().feed("dap", requests.map(frame).concat().as_bytes()).stdout).unwrap();
    assert!(output.contains(r#""reason":"breakpoint""#) && output.contains(r#""result":"501""#), "{output}");
    assert!(folder().feed("dap", b"{}\n").stderr.contains("Content-Length"));
}
