//! Debug information goes where it came from, unless told otherwise.

use crate::Folder;

impl Folder {
    #[track_caller]
    pub fn assert_paired(&self, shader: &str, pdb: &str) {
        let files = self.json(&format!("info --json {shader} {pdb}"));
        assert_eq!(files[0]["hash"], files[1]["hash"]);
        assert_eq!(files[0]["pdb_name"], pdb.rsplit('/').next().unwrap());
        assert!(self.ok(&format!("dis {pdb}")).contains("!DILocalVariable("));
        assert!(!self.has_part(shader, "ILDB"));
    }
}

#[test]
fn embedded_information_stays_or_goes_as_asked() {
    let folder = Folder::new();
    folder.ok("opt pairs.dxil -o kept.dxil");
    assert!(folder.has_part("kept.dxil", "ILDB"));
    folder.ok("opt pairs.dxil -o bare.dxil --debug strip");
    assert!(!folder.has_part("bare.dxil", "ILDB"));
    assert_eq!(folder.ok("dis kept.dxil --part dxil"), folder.ok("dis bare.dxil --part dxil"));
    folder.ok("opt pairs.dxil -o split.dxil --pdb symbols/split.pdb");
    folder.assert_paired("split.dxil", "symbols/split.pdb");
}

#[test]
fn a_pdb_is_found_by_hash_and_written_beside_the_output() {
    let folder = Folder::new();
    folder.write("symbols/deep/renamed.pdb", folder.read("pairs.pdb"));
    folder.ok("opt stripped.dxil text.dxil --pdb-in symbols --out-dir out");
    folder.assert_paired("out/stripped.dxil", "out/pairs.pdb");
    folder.ok("opt stripped.dxil --pdb-in pairs.pdb --debug embed -o whole.dxil");
    assert!(folder.has_part("whole.dxil", "ILDB"));
}

#[test]
fn the_inputs_pdb_is_not_replaced_while_the_input_stays() {
    let folder = Folder::new();
    let original = folder.read("pairs.pdb");
    folder.ok("as stripped.dxil --pdb-in pairs.pdb -o new.dxil");
    assert!(folder.read("pairs.pdb") == original);
    folder.assert_paired("new.dxil", "new.dxil.pdb");
}

#[test]
fn a_missing_or_wrong_pdb_is_an_error() {
    let folder = Folder::new();
    folder.write("symbols/readme.txt", "nothing here");
    folder.fails("opt stripped.dxil --pdb-in symbols -o out.dxil", 1, &["no PDB in symbols has this shader's hash"]);
    folder.fails("opt text.dxil --pdb-in pairs.pdb -o out.dxil", 1, &["text.dxil: ", "PDB"]);
    assert!(!folder.has("out.dxil"));
}

#[test]
fn an_unchanged_shader_shares_its_pdb() {
    let folder = Folder::new();
    folder.ok("opt stripped.dxil --pdb-in pairs.pdb -p verify -o new.dxil");
    assert!(folder.read("new.dxil") == folder.read("stripped.dxil") && !folder.has("new.dxil.pdb"));
}

#[test]
fn a_shader_and_its_pdb_are_replaced_in_place() {
    let folder = Folder::new();
    folder.ok("opt stripped.dxil --pdb-in . -o stripped.dxil");
    folder.assert_paired("stripped.dxil", "pairs.pdb");
    folder.ok("instrument nan stripped.dxil --pdb-in pairs.pdb --pdb pairs.pdb -o stripped.dxil");
    folder.assert_paired("stripped.dxil", "pairs.pdb");
}

#[test]
fn shaders_that_state_one_name_each_get_a_pdb() {
    let folder = Folder::new();
    folder.write("twin.dxil", folder.read("stripped.dxil"));
    folder.ok("opt stripped.dxil twin.dxil --pdb-in . --out-dir out");
    folder.assert_paired("out/stripped.dxil", "out/pairs.pdb");
    folder.assert_paired("out/twin.dxil", "out/twin.dxil.pdb");
    folder.ok("opt stripped.dxil twin.dxil --pdb-in . --out-dir . -j1");
    folder.assert_paired("stripped.dxil", "stripped.dxil.pdb");
    folder.assert_paired("twin.dxil", "twin.dxil.pdb");
}

#[test]
fn standard_input_can_have_a_pdb() {
    let folder = Folder::new();
    let ran = folder.feed("opt - --pdb-in . -o new.dxil", &folder.read("stripped.dxil"));
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    folder.assert_paired("new.dxil", "new.dxil.pdb");
}
