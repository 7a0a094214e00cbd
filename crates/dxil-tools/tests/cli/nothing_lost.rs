//! An output that is also an input, a full disk and a kill lose nothing.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use walkdir::WalkDir;

use crate::Folder;
use crate::run::folder;

impl Folder {
    /// The content of every file.
    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = WalkDir::new(&self.0).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
        entries.map(|entry| (entry.path().into(), fs::read(entry.path()).unwrap())).collect()
    }

    /// Checks that each run fails with `phrase`, and that it leaves every file as it was.
    #[track_caller]
    fn refuses(&self, status: i32, phrase: &str, runs: &[&str]) {
        let before = self.files();
        for arguments in runs {
            self.fails(arguments, status, &[phrase]);
            assert!(self.files() == before, "dxil {arguments}");
        }
    }
}

#[test]
fn no_output_replaces_an_input_of_another_kind() {
    let folder = folder();
    folder.ok("instrument nan text.dxil -o nan.dxil");
    folder.write("buffer.bin", [0; 4096]);
    folder.write("passes.txt", "-dce");
    folder.write("list.rsp", "opt text.dxil -o list.rsp");
    folder.write("text.low.dxil", r#"{"low": {}}"#);
    folder.refuses(
        2,
        "would replace the input",
        &[
            "run careless.yaml careless.dxil -o careless.yaml",
            "run careless.yaml careless.dxil -o ./careless.dxil",
            "run careless.yaml stripped.dxil --pdb-in . -o pairs.pdb",
            "decode nan.dxil.json buffer.bin -o nan.dxil.json",
            "decode nan.dxil.json buffer.bin -o missing/../buffer.bin",
            "debug careless.yaml careless.dxil --html careless.yaml",
            "dxopt -o=passes.txt -pf passes.txt text.dxil",
            "@list.rsp",
            "specialize text.dxil --variants text.low.dxil --out-dir .",
            "opt text.dxil --html text.dxil",
            "opt text.dxil -p sample-profile,sample-profile-file=passes.txt -o passes.txt",
            "opt stripped.dxil --pdb-in pairs.pdb --debug embed -o pairs.pdb",
            "opt stripped.dxil --pdb-in . --html pairs.pdb",
            "opt stripped.dxil --pdb-in pairs.pdb --pdb pairs.pdb -o new.dxil",
            "opt pairs.dxil --pdb pairs.dxil -o new.dxil",
            "instrument nan text.dxil -o new.dxil --map text.dxil",
            "instrument nan stripped.dxil --pdb-in . -o new.dxil --map pairs.pdb",
        ],
    );
    folder.refuses(
        1,
        "holds only part of a",
        &[
            "dis text.dxil -o text.dxil",
            "dis pairs.pdb -o pairs.pdb",
            "as text.dxil --emit bitcode -o text.dxil",
            "dxopt -o=text.dxil text.dxil -dce",
        ],
    );
}

#[test]
fn no_result_replaces_another_input() {
    let folder = Folder::new();
    folder.write("in/a.dxil", folder.read("text.dxil"));
    folder.write("in/in/a.dxil", folder.read("pairs.dxil"));
    folder.refuses(2, "would replace the input", &["opt in --out-dir .", "sign in --out-dir ."]);
}

#[test]
fn two_outputs_never_share_a_file() {
    let folder = Folder::new();
    folder.write("in/a/x.dxil", folder.read("pairs.dxil"));
    folder.write("in/b/x.dxil", folder.read("pairs.dxil"));
    folder.refuses(
        2,
        "would both be written to",
        &[
            "opt in --out-dir out --pdb symbols",
            "opt pairs.dxil -o out.dxil --pdb ./out.dxil",
            "opt pairs.dxil -o out.dxil --pdb both --html both",
            "opt text.dxil -o missing/../pairs.dxil --html pairs.dxil",
            "instrument nan pairs.dxil -o out.dxil --pdb out.dxil.json",
            "instrument nan pairs.dxil -o out.dxil --map ./out.dxil",
        ],
    );
}

#[cfg(unix)]
#[test]
fn links_are_seen_through() {
    let folder = Folder::new();
    folder.write("out/text.dxil", folder.read("pairs.dxil"));
    for (link, target) in [("link.dxil", "out/text.dxil"), ("out/pairs.dxil", "stripped.dxil"), ("here", ".")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    folder.refuses(
        2,
        "would replace the input",
        &["opt text.dxil link.dxil --out-dir out", "opt text.dxil --html here/text.dxil"],
    );
    folder.refuses(2, "would both be written to", &["opt pairs.dxil stripped.dxil --out-dir out"]);
    folder.ok("opt pairs.dxil --out-dir out");
    assert!(folder.path("out/pairs.dxil").is_symlink() && folder.has("out/stripped.dxil"));
}

#[test]
fn a_shader_is_written_only_with_its_map_and_pdb() {
    let folder = Folder::new();
    fs::create_dir(folder.path("stripped.dxil.json")).unwrap();
    folder.refuses(1, "cannot write", &["instrument nan stripped.dxil --pdb-in pairs.pdb -o stripped.dxil"]);
    #[cfg(target_os = "linux")]
    folder.refuses(
        1,
        "cannot write /dev/full",
        &[
            "instrument nan text.dxil -o text.dxil --map /dev/full",
            "instrument nan text.dxil -o /dev/full --map pairs.pdb",
            "opt pairs.dxil -o pairs.dxil --pdb /dev/full",
        ],
    );
}

/// A limit on the size of files kills the command in mid-write, or if that signal is ignored acts as a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_stops_halfway_leaves_every_file_as_it_was() {
    let folder = folder();
    let before = folder.files();
    for (signal, status) in [("trap '' XFSZ;", Some(1)), ("", None)] {
        for arguments in [
            "opt stripped.dxil text.dxil --pdb-in . --out-dir .",
            "sign text.dxil -o text.dxil",
            "dis text.dxil -o pairs.dxil",
            "instrument nan text.dxil -o text.dxil",
            "dxopt -o=pairs.dxil text.dxil -dce",
            "debug careless.yaml careless.dxil --html pairs.dxil",
        ] {
            let script = format!("{signal} ulimit -c 0; ulimit -f 3; exec \"$0\" {arguments}");
            let mut shell = std::process::Command::new("sh");
            let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_dxil")]).current_dir(&folder.0).output();
            assert_eq!(output.unwrap().status.code(), status, "{script}");

            let mut after = folder.files();
            after.retain(|path, _| {
                status.is_some() || !path.file_name().unwrap().to_string_lossy().starts_with(".dxil-")
            });
            assert!(after == before, "{script}");
        }
    }
}

#[test]
fn a_pdb_that_a_kill_left_under_a_hidden_name_is_found() {
    let folder = Folder::new();
    folder.ok("opt stripped.dxil --pdb-in . -o out/stripped.dxil");
    fs::rename(folder.path("pairs.pdb"), folder.path(".dxil-backup")).unwrap();
    fs::rename(folder.path("out/pairs.pdb"), folder.path("pairs.pdb")).unwrap();
    folder.ok("opt stripped.dxil --pdb-in . -o stripped.dxil");
    folder.assert_paired("stripped.dxil", "pairs.pdb");
}
