//! `dxil instrument`, `dxil decode` and `dxil run --instrument`.

use serde_json::json;

use crate::run::folder;

#[test]
fn the_map_says_what_to_bind_and_decodes_the_buffer() {
    let folder = folder();
    let ran = folder.run("instrument overdraw,width=2,height=1 text.dxil -o out.dxil --space 7 --register 2");
    assert!(ran.stderr.contains("overdraw: bind 16 zeroed bytes to u2, space7"), "{}", ran.stderr);
    folder.ok("validate out.dxil");
    folder.ok("equiv text.dxil out.dxil --ignore-space 7 --trials 2");

    folder.write("counts.bin", [3u32, 1, 0, 0].map(u32::to_le_bytes).concat());
    assert!(folder.ok("decode out.dxil.json counts.bin").starts_with("2 of 2x1 pixels were shaded, 4 times"));
    assert_eq!(folder.json("decode out.dxil.json counts.bin --json")[0]["findings"]["hits"], json!([3, 1]));
    folder.ok("decode out.dxil.json counts.bin -o heat.png");
    assert!(folder.read("heat.png").starts_with(b"\x89PNG"));

    folder.write("short.bin", [1, 0, 0, 0]);
    folder.fails("decode out.dxil.json short.bin -o heat.png", 1, &["truncated", "needs 16 bytes"]);
    folder.fails("decode out.dxil.json counts.bin -o mesh.obj", 2, &["no kind in the map gives .obj"]);
    folder.fails("decode counts.bin out.dxil.json", 1, &["counts.bin", "map"]);
}

#[test]
fn a_wrong_kind_option_or_stage_is_refused_and_nothing_is_written() {
    let folder = folder();
    folder.fails("instrument overdrew text.dxil -o out.dxil", 2, &["no kind `overdrew`"]);
    folder.fails("instrument overdraw,width=0 text.dxil -o out.dxil", 1, &["`width` takes 1 to 16384"]);
    folder.fails("instrument overdraw careless.dxil -o out.dxil", 1, &["careless.dxil", "this is a cs shader"]);
    folder.fails("instrument overdraw text.dxil -o -", 2, &["--map"]);
    folder.fails("run careless.yaml careless.dxil --instrument overdraw", 1, &["this is a cs shader"]);
    assert!(!folder.has("out.dxil") && !folder.has("out.dxil.json"));
}

#[test]
fn a_run_says_what_it_leaves_unchecked() {
    let ran = folder().run("run lookup.yaml lookup.dxil --instrument coverage");
    assert!(ran.stderr.contains("note: the shader has no line information"), "{}", ran.stderr);
}

#[test]
fn a_run_instruments_and_decodes_in_one_step() {
    let folder = folder();
    assert!(folder.ok("run careless.yaml careless.dxil --instrument trace,x=1").contains("careless.hlsl:7:"));
    // The file's tables are for the shader's root signature as it is.
    assert!(folder.ok("run lookup.yaml lookup.dxil --instrument trace").starts_with("Invocation 1 of 1"));

    let draw = "run draw.yaml draw.vs.dxil draw.ps.dxil --instrument overdraw";
    let report = folder.json(&format!("{draw} --json"));
    assert_eq!((&report["passed"], &report["shaders"][0]["reports"]), (&json!(true), &json!([])));
    assert_eq!(report["shaders"][1]["reports"][0]["findings"]["height"], 1);
    assert!(folder.ok(&format!("{draw} -o heat.png")).contains("pixels were shaded"));
    assert!(folder.read("heat.png").starts_with(b"\x89PNG"));
}

#[test]
fn the_reserved_space_in_a_root_signature_leaves_the_shader_unsigned() {
    let folder = folder();
    let passes = "opt lookup.dxil -o out.dxil -p dxil-annotate-with-virtual-regs -p hlsl-dxil-debug-instrumentation";
    folder.fails(passes, 0, &["warning: out.dxil stays unsigned", "reserved for PIX"]);
    assert_eq!(folder.read("out.dxil")[4..20], [0; 16]);
    assert!(!folder.run(&format!("{passes},space=9")).stderr.contains("unsigned"));
    assert_ne!(folder.read("out.dxil")[4..20], [0; 16]);
}

#[test]
fn a_draw_exports_the_coverage_of_every_stage_and_no_text_as_a_mesh() {
    let folder = folder();
    folder.write("ps.dxil", include_bytes!("../../../dxil-instrument/tests/shaders/paint.half.dxil"));
    folder.write("vs.dxil", include_bytes!("../../../dxil-instrument/tests/shaders/screen.debug.dxil"));
    folder.write("screen.yaml", include_bytes!("../../../dxil-instrument/tests/shaders/screen.yaml"));
    let run = "run screen.yaml vs.dxil ps.dxil --instrument";
    folder.ok(&format!("{run} coverage -o all.lcov"));
    let lcov = String::from_utf8(folder.read("all.lcov")).unwrap();
    assert!(lcov.contains("SF:screen.hlsl") && lcov.contains("SF:paint.hlsl"), "{lcov}");

    folder.fails(&format!("{run} overdraw -o mesh.obj"), 2, &["no kind of --instrument gives .obj"]);
    assert_eq!(folder.run(&format!("{run} overdraw")).stderr, "");
}
