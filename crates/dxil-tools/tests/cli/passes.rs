//! Choosing and watching passes.

use crate::{Folder, Ran, utf16};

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

    let folder = Folder::new();
    let ran = folder.run("opt text.dxil -o out.dxil --bisect 2 --json");
    let report: serde_json::Value = serde_json::from_slice(&ran.stdout).unwrap();
    let last = report[0]["passes"][1]["name"].as_str().unwrap();
    assert!(ran.stderr.contains(&format!("the last is `{last}`")), "{}", ran.stderr);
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
    assert_eq!(folder.ok("passes").lines().count(), dxil::registry::all().count() + dxil::registry::refusals().count());
    assert!(["-O0", "-O3"].iter().all(|level| folder.ok(&format!("passes {level}")).starts_with("dxilgen ")));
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

#[test]
fn a_refused_name_is_listed_and_gets_its_reason() {
    let folder = Folder::new();
    assert_eq!(folder.ok("passes lowerinvoke"), "lowerinvoke (foreign): Refused: shaders have no exceptions\n");
    folder.fails("opt text.dxil -o out.dxil -p loop-vectorize", 2, &["`loop-vectorize` is refused: not implemented"]);
}

#[test]
fn reports_need_no_output_and_then_stand_alone() {
    let folder = Folder::new();
    let graph = folder.ok("opt text.dxil -p dot-cfg");
    assert!(graph.starts_with("digraph ") && graph.ends_with("}\n"), "{graph}");
    assert!(folder.ok("opt text.dxil pairs.dxil -p loops").contains("# pairs.dxil\nLoops of "));
    folder.fails("opt text.dxil -p loops,function=other", 1, &["no function `other`", "main"]);
    folder.fails("opt text.dxil -p dce", 2, &["--out-dir"]);
}

#[test]
fn the_page_shows_each_change_and_leaves_the_result_alone() {
    let folder = Folder::new();
    folder.ok("opt text.dxil -o plain.dxil");
    folder.ok("opt text.dxil -o watched.dxil --html page.html");
    assert!(folder.read("watched.dxil") == folder.read("plain.dxil"));

    folder.write("a&amp;.dxil", include_bytes!("../fixtures/cutout.dxil"));
    let run = "opt a&amp;.dxil -p barrier -p hlsl-dxil-remove-discards --html page.html";
    for (check, status) in [("", 0), (" --check", 1)] {
        folder.fails(&format!("{run}{check}"), status, &[]);
        let page = String::from_utf8(folder.read("page.html")).unwrap();
        assert!(page.contains("<h1>a&amp;amp;.dxil</h1>") && !page.contains("<script"));
        assert!(page.contains("<del>-   call void @dx.op.discard(") && !page.contains("<ins>"), "{page}");
        assert_eq!(page.contains("it changed a result"), status == 1);
    }
    folder.fails("opt text.dxil pairs.dxil --html page.html", 2, &["one input"]);
}

#[test]
fn a_result_that_is_meant_not_to_be_dxil_is_sent_to_text_or_bitcode() {
    let folder = Folder::new();
    folder.write("clear.dxil", include_bytes!("../fixtures/clear.dxil"));
    let Ran { status, stderr, .. } = folder.run("opt clear.dxil -p loop-idiom,memory=true -o out.dxil");
    assert!(status == Some(1) && !stderr.contains("a bug") && !folder.has("out.dxil"), "{stderr}");
    assert!(stderr.contains("`loop-idiom`") && stderr.contains("`.ll` or `.bc`"), "{stderr}");
    folder.ok("opt clear.dxil -p loop-idiom,memory=true -o out.ll");
    assert!(String::from_utf8(folder.read("out.ll")).unwrap().contains("llvm.memset"));
}

#[test]
fn both_programs_read_the_counts_that_a_pass_names() {
    let folder = crate::run::folder();
    folder.write("counts.json", utf16(&folder.ok("run lookup.yaml lookup.dxil --instrument coverage --json")));
    for command in ["opt lookup.dxil -o out.ll -p sample-profile", "dxopt lookup.dxil -sample-profile"] {
        folder.ok(&format!("{command},sample-profile-file=counts.json"));
        folder.fails(&format!("{command},sample-profile-file=missing.json"), 1, &["missing.json: "]);
        folder.fails(&format!("{command},sample-profile-file=lookup.yaml"), 1, &["lookup.yaml: "]);
    }
}
