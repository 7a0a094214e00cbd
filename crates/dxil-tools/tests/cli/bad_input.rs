//! A bad input gets a message with the file, the place and the cause.

use dxil::container::{Container, FourCC};

use crate::Folder;

#[test]
fn files_that_are_not_dxil_are_named_for_what_they_are() {
    let folder = Folder::new();
    let mut dxbc = Container::default();
    dxbc.set(FourCC::SHEX, [0x50, 0, 0, 0, 2, 0, 0, 0].as_slice());
    for (name, content, cause) in [
        ("old.cso", &dxbc.to_signed_bytes().unwrap()[..], "DXBC (shader model 5 or older)"),
        ("vulkan.spv", b"\x03\x02\x23\x07\x00\x00\x01\x00", "SPIR-V, not DXIL"),
        ("source.hlsl", include_bytes!("../fixtures/pairs.hlsl"), "HLSL source, not DXIL; compile it first"),
        ("terse.hlsl", b"\xEF\xBB\xBFfloat4 main() : SV_Target { return 1; }\r\n", "HLSL source"),
        ("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "byte 0: this does not start as a shader container"),
        ("empty.dxil", b"", "the file is empty"),
    ] {
        folder.write(name, content);
        for command in ["opt -o out.dxil", "as -o out.dxil", "dis", "info"] {
            folder.fails(&format!("{command} {name}"), 1, &[&format!("error: {name}: "), cause]);
        }
    }
    folder.fails("opt pairs.pdb -o out.dxil", 1, &["pairs.pdb: this is a PDB", "--pdb-in"]);
    folder.fails("opt missing.dxil -o out.dxil", 1, &["missing.dxil: cannot be read"]);
    assert!(!folder.has("out.dxil"));
}

#[test]
fn a_truncated_file_says_where_it_ends() {
    let folder = Folder::new();
    folder.ok("as text.dxil -o whole.bc");
    folder.write("cut.dxil", &folder.read("text.dxil")[..1000]);
    folder.write("cut.bc", &folder.read("whole.bc")[..1000]);
    folder.fails("opt cut.dxil -o out.dxil", 1, &["cut.dxil: byte 1000: the file is cut short"]);
    folder.fails("opt cut.bc -o out.dxil", 1, &["cut.bc: byte "]);
}

#[test]
fn corrupt_files_are_refused_or_read_but_never_crash() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(5));
    for number in 0..300 {
        let mut bytes = folder.read(["text.dxil", "pairs.dxil"][number % 2]);
        // Unsigned, so that the damage gets past the check of the hash.
        bytes[4..20].fill(0);
        let position = random.usize(20..bytes.len());
        bytes[position] ^= 1 << random.u8(..8);
        folder.write(&format!("in/{number}.dxil"), bytes);
    }
    for command in ["opt in --out-dir out", "dis in --out-dir out", "info in"] {
        let ran = folder.run(command);
        assert_eq!(ran.status, Some(1), "{command}");
        assert!(ran.stderr.contains("of 300 inputs failed") && !ran.stderr.contains("panicked"), "{}", ran.stderr);
    }
}

#[test]
fn mistakes_in_text_have_line_and_column() {
    let folder = Folder::new();
    folder.write("typo.ll", "define void @main() {\n  %x = ad i32 1, 2\n  ret void\n}\n");
    folder.fails("as typo.ll -o out.dxil", 1, &["error: typo.ll:2:8: `ad` is not an instruction"]);
    folder.write("order.ll", "define void @main() {\n  %x = add i32 %y, 2\n  %y = add i32 1, 2\n  ret void\n}\n");
    folder.fails("as order.ll -o out.dxil", 1, &["order.ll: the code is ill formed: in @main", "%x = add i32 %y, 2"]);
}

#[test]
fn text_saved_on_windows_gives_the_same_shader() {
    let folder = Folder::new();
    let listing = folder.ok("as pairs.dxil --emit text -o -");
    folder.write("clean.ll", &listing);
    folder.write("my shader.ll", format!("\u{feff}\r\n{}", listing.replace('\n', "\r\n")));
    folder.ok("as clean.ll -o clean.dxil");
    folder.ok("as my~shader.ll -o saved.dxil");
    assert!(folder.read("clean.dxil") == folder.read("saved.dxil"));
}

#[test]
fn misspelt_passes_and_options_get_a_suggestion() {
    let folder = Folder::new();
    folder.fails("opt text.dxil -o out.dxil -p verfy", 2, &["no pass `verfy`; did you mean `verify`?"]);
    folder.fails("opt text.dxil -o out.dxil -p verify,FatalError=1", 2, &["did you mean `FatalErrors`?"]);
    folder.fails("opt text.dxil -o out.dxil -p verify,FatalErrors=x", 2, &["takes true, false, 1 or 0, not `x`"]);
    folder.fails("opt text.dxil -o out.dxil --print-after verfy", 2, &["did you mean `verify`?"]);
    folder.fails("opt text.dxil -o out.dxil --time-pases", 2, &["--time-passes"]);
    folder.fails("opt text.dxil -o out.dxil -O4", 2, &["the levels are 0 to 3"]);
    folder.fails("opt text.dxil", 2, &["--output"]);
    assert!(!folder.has("out.dxil"));
}

#[test]
fn damage_that_still_decodes_is_not_signed_anew() {
    let folder = Folder::new();
    let mut bytes = folder.read("text.dxil");
    bytes[4] ^= 1;
    folder.write("damaged.dxil", bytes);
    for command in ["opt", "as"] {
        let phrases = ["damaged.dxil: byte 4: the container's hash does not match", "`dxil sign`"];
        folder.fails(&format!("{command} damaged.dxil -o out.dxil"), 1, &phrases);
    }
    folder.ok("sign damaged.dxil -o meant.dxil");
    folder.ok("opt meant.dxil -o out.dxil");
}

#[test]
fn options_that_cannot_apply_are_refused() {
    let folder = Folder::new();
    folder.ok("dis stripped.dxil -o stripped.ll");
    folder.fails("as stripped.ll --pdb-in pairs.pdb -o out.dxil", 1, &["only a container can have a PDB"]);
    folder.fails("opt text.dxil -o new/", 2, &["use `--out-dir new/` for a folder"]);
}
