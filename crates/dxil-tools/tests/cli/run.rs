//! `dxil run`.

use std::fs;

use serde_json::json;

use crate::Folder;

pub fn folder() -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/run")).unwrap() {
        let entry = entry.unwrap();
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

/// Writes `edited.yaml`: a pipeline file with one piece of text replaced.
fn edit(folder: &Folder, name: &str, old: &str, new: &str) {
    let text = String::from_utf8(folder.read(name)).unwrap();
    assert!(text.contains(old));
    folder.write("edited.yaml", text.replacen(old, new, 1));
}

#[test]
fn a_dispatch_samples_traces_and_appends_through_a_root_signature() {
    let folder = folder();
    for threads in [1, 3] {
        let listing = folder.ok(&format!("run lookup.yaml lookup.dxil -j{threads}"));
        assert!(listing.contains("    Counter:         2\n    Data:            [ 17, 22, 0 ]\n"), "{listing}");
    }
    assert_eq!(folder.ok("run lookup.yaml lookup.dxil --quiet --check"), "");
}

#[test]
fn draws_give_the_expected_pixels_at_any_wave_size() {
    let folder = folder();
    for size in [4, 32, 128] {
        for files in ["draw.yaml draw.vs.dxil draw.ps.dxil", "meshes.yaml meshes.as.dxil meshes.ms.dxil meshes.ps.dxil"]
        {
            let report = folder.json(&format!("run {files} --wave-size {size} --json"));
            assert_eq!(report["results"][0]["passed"], true);
        }
    }
    folder.ok("run draw.yaml draw.vs.dxil draw.ps.dxil -o row.png");
    assert!(folder.read("row.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_failed_result_shows_both_values() {
    let folder = folder();
    let command = "run careless.yaml careless.dxil --wave-size 8";
    folder.fails(command, 1, &["Test failed: Lanes", "  [2]    32        8\n", "0 of 1 results passed"]);
    let ran = folder.run(&format!("{command} --json"));
    let report: serde_json::Value = serde_json::from_slice(&ran.stdout).unwrap();
    assert_eq!((ran.status, &report["passed"]), (Some(1), &json!(false)));
    assert_eq!(report["results"][0]["mismatches"][2], json!({ "buffer": 0, "index": 2, "expected": 32, "actual": 8 }));
}

#[test]
fn check_names_the_line_and_thread_and_a_budget_stops_the_run() {
    let folder = folder();
    folder.ok("run careless.yaml careless.dxil");
    folder.fails("run careless.yaml careless.dxil --check", 1, &["careless.hlsl:7:", "out of bounds", "thread 3,0,0"]);
    folder.fails("run lookup.yaml lookup.dxil --budget 2", 1, &["lookup.dxil", "--budget"]);
}

#[test]
fn files_that_do_not_fit_each_other_are_refused() {
    let folder = folder();
    folder.fails("run draw.yaml draw.vs.dxil", 1, &["draw.yaml:7:", "(Vertex, Pixel)"]);
    folder.fails("run draw.yaml draw.ps.dxil draw.vs.dxil", 1, &["this Vertex stage is a Pixel shader"]);
    folder.fails("run draw.yaml draw.vs.dxil meshes.ps.dxil", 1, &["reads TAG0"]);
    folder.fails("run careless.dxil careless.yaml", 2, &["the pipeline file comes first"]);
    folder.fails("run careless.yaml careless.dxil -o out.png", 2, &["--image"]);

    edit(&folder, "draw.yaml", "VALUE1", "VALUE");
    folder.fails("run edited.yaml draw.vs.dxil draw.ps.dxil", 1, &["reads VALUE1"]);
    edit(&folder, "careless.yaml", "Register: 0", "Register: 1");
    folder.fails("run edited.yaml careless.dxil", 1, &["needs a buffer (values) at u0, where this file binds nothing"]);
    edit(&folder, "lookup.yaml", "Kind: Texture2D", "Kind: RWTexture2D");
    folder.fails("run edited.yaml lookup.dxil", 1, &["edited.yaml:26:", "binds this UAV to t0"]);
}

#[test]
fn subnormals_are_flushed_unless_preserved_and_unmapped_tiles_say_so() {
    let folder = folder();
    folder.ok("run edges.yaml edges.dxil");
    folder.fails("run edges.yaml edges.preserve.dxil", 1, &["2 of 8 values differ", "  [2]    0x0         0x200\n"]);
}

#[test]
fn a_pipeline_file_may_be_utf_16() {
    let folder = folder();
    folder.write("wide.yaml", crate::utf16(str::from_utf8(&folder.read("careless.yaml")).unwrap()));
    assert_eq!(folder.ok("run wide.yaml careless.dxil"), folder.ok("run careless.yaml careless.dxil"));
}
