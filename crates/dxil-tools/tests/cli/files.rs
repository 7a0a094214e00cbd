//! Inputs and outputs.

use crate::Folder;

#[test]
fn the_extension_chooses_the_format_and_each_keeps_the_whole_shader() {
    let folder = Folder::new();
    for (name, start) in [("a.ll", &b"; Metadata kinds"[..]), ("a.bc", b"BC\xC0\xDE"), ("a.cso", b"DXBC")] {
        folder.ok(&format!("as text.dxil -o {name}"));
        assert!(folder.read(name).starts_with(start), "{name}");
        folder.ok(&format!("as {name} -o back.dxil"));
        assert_eq!(folder.parts("back.dxil"), folder.parts("text.dxil"));
        let [back, original] = ["back", "text"].map(|name| folder.json(&format!("info --json {name}.dxil")));
        assert_eq!(back[0]["shader"], original[0]["shader"]);
        assert_eq!(back[0]["signing"], "signed");
    }
}

#[test]
fn a_shader_that_nothing_changed_keeps_its_bytes() {
    let folder = Folder::new();
    let ran = folder.feed("opt - -p verify -o -", &folder.read("pairs.dxil"));
    assert!(ran.stdout == folder.read("pairs.dxil"));
    assert!(ran.stderr.starts_with("<stdout>: "), "the summary stays out of the shader: {}", ran.stderr);
}

#[test]
fn a_folder_stands_for_its_shaders_and_one_bad_file_stops_no_other() {
    let folder = Folder::new();
    folder.write("in/a.o3.cso", folder.read("text.dxil"));
    folder.write("in/deep er/b.bin", folder.read("pairs.dxil"));
    folder.write("in/bad.dxil", "DXBC");
    folder.write("in/notes.txt", "not a shader");
    for threads in ["-j1 --out-dir one", "-j3 --out-dir in/three", "-j3 --out-dir in/three"] {
        folder.fails(&format!("opt in {threads}"), 1, &["bad.dxil: byte ", "1 of 3 inputs failed"]);
    }
    for name in ["a.o3.dxil", "deep er/b.dxil"] {
        assert!(folder.read(&format!("one/{name}")) == folder.read(&format!("in/three/{name}")));
    }
    assert!(!folder.has("one/bad.dxil"));
}

#[test]
fn two_inputs_for_one_output_are_refused_before_any_is_written() {
    let folder = Folder::new();
    folder.write("other/text.cso", folder.read("text.dxil"));
    folder.fails("opt pairs.dxil text.dxil other --out-dir out", 2, &["text.dxil and ", "text.cso would both be"]);
    folder.fails("opt pairs.dxil text.dxil -o out", 2, &["--out-dir"]);
    assert!(!folder.has("out"));
}

#[test]
fn a_failure_leaves_the_old_output_and_no_litter() {
    let folder = Folder::new();
    folder.write("out/old.dxil", "old");
    folder.write("out/blocked", "a file where the PDB's folder would be");
    folder.fails("opt pairs.pdb -o out/old.dxil", 1, &[]);
    folder.fails("opt pairs.dxil -o out/old.dxil --pdb out/blocked/new.pdb", 1, &["cannot write"]);
    assert_eq!(folder.read("out/old.dxil"), b"old");
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 2);
}

#[test]
fn the_output_may_be_the_input() {
    let folder = Folder::new();
    folder.ok("opt text.dxil -o apart.dxil");
    folder.ok("opt text.dxil -o text.dxil");
    assert!(folder.read("text.dxil") == folder.read("apart.dxil"));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    folder.write("real.dxil", "old");
    set_permissions(folder.path("real.dxil"), Permissions::from_mode(0o640)).unwrap();
    symlink("real.dxil", folder.path("link.dxil")).unwrap();
    folder.ok("opt text.dxil -o link.dxil");
    assert!(folder.path("link.dxil").is_symlink() && folder.read("real.dxil").starts_with(b"DXBC"));
    assert_eq!(folder.path("real.dxil").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::new();
    for arguments in [
        "dis text.dxil",
        "info text.dxil",
        "passes",
        "opt text.dxil -o -",
        "dxopt text.dxil -S",
        "completions bash",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success(), "{arguments}");
        assert!(!String::from_utf8(output.stderr).unwrap().contains("error"), "{arguments}");
    }
}
