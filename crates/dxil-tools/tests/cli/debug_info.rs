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

#[test]
fn a_later_run_does_not_take_an_earlier_ones_pdb() {
    let folder = Folder::new();
    folder.ok("opt stripped.dxil --pdb-in pairs.pdb -O1 -o out/first.dxil");
    folder.ok("instrument nan stripped.dxil --pdb-in pairs.pdb -o out/second.dxil");
    folder.assert_paired("out/first.dxil", "out/first.dxil.pdb");
    folder.assert_paired("out/second.dxil", "out/second.dxil.pdb");

    folder.write("twin.dxil", folder.read("stripped.dxil"));
    for _ in 0..2 {
        folder.ok("opt stripped.dxil --pdb-in pairs.pdb --out-dir out");
        folder.ok("instrument nan twin.dxil --pdb-in pairs.pdb --out-dir out");
        folder.assert_paired("out/stripped.dxil", "out/pairs.pdb");
        folder.assert_paired("out/twin.dxil", "out/twin.dxil.pdb");
    }
}

#[test]
fn of_shaders_that_become_the_same_code_the_first_gives_the_pdb() {
    let folder = Folder::new();
    let first = folder.ok("dis pairs.dxil").replace(r#"name: "p""#, r#"name: "first""#);
    let second = first.replace(r#""first""#, r#""second""#).replace("ret void", "%unused = add i32 1, 2\nret void");
    let hash = |name: &str| folder.json(&format!("info --json {name}"))[0]["hash"].as_str().unwrap().to_owned();
    for (name, text) in [("in/a.dxil", first), ("in/b.dxil", second)] {
        folder.write("shader.ll", text);
        folder.ok(&format!("as shader.ll -o {name}"));
        folder.ok(&format!("as shader.ll -o {name} --pdb in/{}.pdb", hash(name)));
    }
    folder.ok("opt in --pdb-in in --out-dir out -j1");
    assert_eq!(hash("out/a.dxil"), hash("out/b.dxil"));
    assert!(folder.ok(&format!("dis out/{}.pdb", hash("out/a.dxil"))).contains(r#"name: "first""#));
}

#[cfg(unix)]
#[test]
fn nothing_is_put_beside_a_device() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/null", folder.path("sink")).unwrap();
    folder.fails("opt stripped.dxil --pdb-in pairs.pdb -o sink", 1, &["nowhere to go"]);
    folder.fails("instrument nan text.dxil -o sink", 2, &["add --map FILE"]);
}
