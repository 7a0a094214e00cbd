//! `validate`, `sign`, and the validation that precedes every write.

use serde_json::json;

use crate::Folder;

const DIVISION: &str = "udiv i32 %i.0, 0";
const SOURCE_LINE: &str = "pairs.hlsl:13:31: for (uint i = 0; i < id; i++)";

/// A folder with `broken.ll`, whose loop divides its counter by zero.
fn with_broken_listing() -> Folder {
    let folder = Folder::new();
    let listing = folder.ok("as pairs.dxil -o - --emit text");
    assert!(listing.contains("add i32 %i.0, 1"));
    folder.write("broken.ll", listing.replace("add i32 %i.0, 1", DIVISION));
    folder
}

#[test]
fn an_invalid_shader_is_not_written() {
    let folder = with_broken_listing();
    folder.write("out.dxil", "the old file");
    let phrases = ["broken.ll", "error[INSTR.NOUDIVBYZERO]", "in @main: %", " = udiv i32 %", SOURCE_LINE, "help: "];
    folder.fails("as broken.ll -o out.dxil", 1, &phrases);
    folder.fails("as broken.ll -o out.dxil --pdb out.pdb", 1, &phrases);
    assert!(folder.read("out.dxil") == b"the old file" && !folder.has("out.pdb"));
    assert!(!folder.run("as broken.ll -o out.dxil").stderr.contains("bug"));
}

#[test]
fn without_validation_it_is_written_unsigned_and_cannot_be_signed() {
    let folder = with_broken_listing();
    folder.ok("as broken.ll --no-validate -o out.dxil");
    assert_eq!(folder.read("out.dxil")[4..20], [0; 16]);
    folder.fails("sign out.dxil -o signed.dxil", 1, &["out.dxil", "INSTR.NOUDIVBYZERO"]);
    folder.fails("sign broken.ll -o signed.dxil", 1, &["only a container"]);
    assert!(!folder.has("signed.dxil"));
}

#[test]
fn signing_changes_only_the_hash() {
    let folder = Folder::new();
    let signed = [folder.read("text.dxil"), b"trailer".to_vec()].concat();
    folder.write("unsigned.dxil", [&signed[..4], &[0; 16], &signed[20..]].concat());
    folder.ok("sign unsigned.dxil -o unsigned.dxil");
    assert!(folder.read("unsigned.dxil") == signed);
}

#[test]
fn each_input_gets_a_verdict() {
    let folder = with_broken_listing();
    folder.ok("as broken.ll --no-validate -o broken.dxil --pdb broken.pdb");
    assert_eq!(folder.ok("validate pairs.dxil"), "pairs.dxil: valid\n");
    assert_eq!(folder.ok("validate pairs.dxil --quiet"), "");

    let ran = folder.run("validate broken.ll pairs.dxil broken.dxil");
    let text = String::from_utf8(ran.stdout).unwrap();
    assert_eq!(ran.status, Some(1));
    assert!(text.contains("broken.ll: not valid, 1 error\npairs.dxil: valid\nbroken.dxil: error["), "{text}");
    assert_eq!(text.matches(SOURCE_LINE).count(), 1, "{text}");

    let text = String::from_utf8(folder.run("validate broken.dxil --pdb-in broken.pdb").stdout).unwrap();
    assert!(text.contains(SOURCE_LINE), "{text}");
}

#[test]
fn a_wrong_pdb_does_not_keep_a_shader_from_its_verdict() {
    let ran = Folder::new().run("validate text.dxil --pdb-in pairs.pdb");
    assert_eq!((ran.status, &ran.stdout[..]), (Some(0), &b"text.dxil: valid\n"[..]));
    assert!(ran.stderr.contains("pairs.pdb is another shader's"), "{}", ran.stderr);
}

#[test]
fn high_level_ir_is_sent_to_be_lowered() {
    let folder = Folder::new();
    folder.write("precise.bc", include_bytes!("../../../dxil/tests/lowering/precise.hl.bc"));
    let ran = folder.run("validate precise.bc");
    assert!(ran.status == Some(1) && String::from_utf8(ran.stdout).unwrap().contains("help: lower it with `dxil opt`"));
}

#[test]
fn json_has_a_record_for_every_input() {
    let folder = with_broken_listing();
    let ran = folder.run("validate --json pairs.dxil broken.ll missing.dxil");
    let records: serde_json::Value = serde_json::from_slice(&ran.stdout).unwrap();
    assert_eq!(ran.status, Some(1));
    assert_eq!(records[0], json!({ "input": "pairs.dxil", "valid": true, "diagnostics": [] }));
    let error = &records[1]["diagnostics"][0];
    assert_eq!([&error["rule"], &error["severity"], &error["function"]], ["INSTR.NOUDIVBYZERO", "error", "main"]);
    assert_eq!([&error["source"]["line"], &error["source"]["column"]], [13, 31]);
    assert!(records[2]["valid"] == false && records[2]["unreadable"].is_string());
}
