//! What `dis` and `info` show.

use serde_json::json;

use crate::Folder;

#[test]
fn a_listing_names_operations_and_source_lines() {
    let folder = Folder::new();
    assert!(folder.ok("dis text.dxil").contains("  ; LoadInput(inputSigId,rowIndex,colIndex,gsVertexAxis)\n"));
    assert!(folder.ok("dis pairs.dxil").contains(") line:14 col:"));
    assert!(!folder.ok("dis pairs.dxil --part DXIL").contains("!dbg"));
    folder.fails("dis text.dxil --part ildb", 1, &["no ILDB part"]);
}

#[test]
fn info_shows_parts_bindings_and_entry_points() {
    let folder = Folder::new();
    let text = folder.ok("info pairs.dxil");
    for expected in
        ["bytes, signed\n", "cs_6_0", "root signature", "u0  space0  RWStructuredBuffer  output\n", "8 x 1 x 1"]
    {
        assert!(text.contains(expected), "{text}");
    }
    let shader = &folder.json("info text.dxil --json")[0]["shader"];
    assert_eq!((&shader["profile"], &shader["instructions"]), (&json!("ps_6_0"), &json!(118)));
    assert_eq!(shader["entry_points"][0]["outputs"][0]["semantic"], "SV_Target");
}

#[test]
fn info_notices_a_change_after_signing() {
    let folder = Folder::new();
    let mut bytes = folder.read("text.dxil");
    bytes[4] ^= 1;
    folder.write("edited.dxil", bytes);
    assert_eq!(folder.json("info edited.dxil --json")[0]["signing"], "wrong");
}

#[test]
fn a_listing_assembles_to_the_same_container() {
    let folder = Folder::new();
    folder.write("rays.dxil", include_bytes!("../../../dxil-container/tests/fixtures/rays.dxil"));
    for (name, parts) in [("text", ["DXIL", "STAT"]), ("stripped", ["STAT", "RTS0"]), ("rays", ["STAT", "RDAT"])] {
        folder.ok(&format!("dis {name}.dxil -o {name}.ll"));
        folder.ok(&format!("as {name}.ll -o again.dxil"));
        for part in parts {
            assert!(folder.part("again.dxil", part) == folder.part(&format!("{name}.dxil"), part), "{name} {part}");
        }
        let bindings = |file: &str| folder.json(&format!("info {file}.dxil --json"))[0]["shader"].clone();
        assert_eq!(bindings("again"), bindings(name));
    }
}

#[test]
fn help_has_every_summary() {
    let help = Folder::new().ok("--help");
    assert!(help.contains("Optimize shaders") && help.contains("as IR text"), "{help}");
}
