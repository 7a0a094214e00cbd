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
