//! Choosing and watching passes.

use crate::Folder;

#[test]
fn named_passes_run_in_order() {
    let report = Folder::new().json("opt text.dxil -o out.dxil --json -p barrier -p -verify,FatalErrors=1");
    let names: Vec<_> = report[0]["passes"].as_array().unwrap().iter().map(|step| &step["name"]).collect();
    assert_eq!(names, ["barrier", "verify"]);
}

#[test]
fn bisection_runs_only_the_first_passes() {
    let ran = Folder::new().run("opt text.dxil -o out.dxil -p barrier -p print-module --bisect 1");
    assert_eq!(ran.stderr, "running 1 of 2 passes; the last is `barrier`; the next would be `print-module`\n");
}

#[test]
fn watching_changes_nothing() {
    let folder = Folder::new();
    folder.ok("opt pairs.dxil -O1 -p barrier -o plain.dxil");
    let ran = folder.run("opt pairs.dxil -O1 -p barrier -o watched.dxil --print-after all --verify-each --time-passes");
    assert!(ran.stderr.contains(", barrier\ntarget datalayout") && ran.stderr.contains(" total\n"), "{}", ran.stderr);
    assert!(folder.read("watched.dxil") == folder.read("plain.dxil"));
}

#[test]
fn the_registry_is_listed() {
    let folder = Folder::new();
    assert_eq!(folder.ok("passes").lines().count(), dxil::registry::all().count());
    assert!(folder.ok("passes verify").contains("FatalErrors=<bool>"));
    assert_eq!(folder.json("passes verify --json")[0]["options"][0]["default"], true);
}

#[test]
fn the_summary_says_what_was_gained() {
    let folder = Folder::new();
    let summary = folder.ok("opt text.dxil -o out.dxil");
    let result = folder.json("info out.dxil --json");
    let left = result[0]["shader"]["instructions"].as_u64().unwrap();
    assert!(left < 118 && result[0]["signing"] == "signed");
    assert!(summary.starts_with(&format!("out.dxil: 118 -> {left} instructions (-")), "{summary}");
    assert_eq!(summary.lines().count(), 1);
    assert_eq!(folder.ok("opt text.dxil -o out.dxil --quiet"), "");
}

#[test]
fn the_check_names_the_pass_that_changes_a_result() {
    let folder = Folder::new();
    folder.write("cutout.dxil", include_bytes!("../fixtures/cutout.dxil"));
    folder.ok("opt cutout.dxil --check -o out.dxil");
    let arguments = "opt cutout.dxil --check -p combine -p hlsl-dxil-remove-discards -p dce -o changed.dxil";
    folder.fails(arguments, 1, &["cutout.dxil", "pass 2, `hlsl-dxil-remove-discards`: it changed a result of main"]);
    assert!(!folder.has("changed.dxil"));
}

#[test]
fn strict_floats_keep_every_bit() {
    let folder = Folder::new();
    folder.write("cutout.dxil", include_bytes!("../fixtures/cutout.dxil"));
    folder.ok("opt cutout.dxil --strict-float --check -o strict.dxil");
    folder.ok("equiv cutout.dxil strict.dxil --exact");
    folder.ok("opt cutout.dxil -o fast.dxil");
    folder.fails("equiv cutout.dxil fast.dxil --exact", 1, &[]);
}
