//! `dxil dxopt`, and the program `dxopt`.

use std::process::Command;

use crate::{Folder, utf16};

#[test]
fn both_programs_give_the_same_text_and_bitcode() {
    let folder = Folder::new();
    let text = folder.ok("dxopt -o=a~b.bc text.dxil -dxil-annotate-with-virtual-regs -print-module:after -dce -S");
    assert!(text.contains("InstructionCount:") && text.contains("MODULE-PRINT after\ntarget datalayout"), "{text}");
    assert_eq!(text.matches("define void @main()").count(), 2);

    let arguments = ["-o=c.bc", "text.dxil", "-dxil-annotate-with-virtual-regs", "-print-module:after", "/dce", "-S"];
    let alone = Command::new(env!("CARGO_BIN_EXE_dxopt")).current_dir(&folder.0).args(arguments).output().unwrap();
    assert_eq!(String::from_utf8(alone.stdout).unwrap(), text);
    assert!(folder.read("c.bc").starts_with(b"BC") && folder.read("c.bc") == folder.read("a b.bc"));
}

#[test]
fn listings_have_dxcs_comments() {
    let folder = Folder::new();
    folder.write("debug.dxil", include_bytes!("../../../dxil-container/tests/fixtures/tint-debug.dxil"));
    let text = folder.ok("dxopt debug.dxil -S");
    assert!(text.contains(" ; line:") && text.contains("\" !DIExpression(") && !text.contains("; LoadInput"), "{text}");
}

#[test]
fn the_input_may_be_standard_input_or_a_part() {
    let folder = Folder::new();
    let expected = folder.ok("dxopt text.dxil -S");
    for arguments in ["dxopt -S", "dxopt - -S"] {
        assert_eq!(folder.feed(arguments, &folder.read("text.dxil")).stdout, expected.as_bytes());
    }
    folder.write("part", folder.part("text.dxil", "DXIL"));
    assert!(folder.ok("dxopt part -S").contains("define void @main()"));
}

#[test]
fn a_pass_file_works_however_it_was_saved() {
    let folder = Folder::new();
    let expected = folder.ok("dxopt text.dxil -hlsl-dxil-constantColor -S");
    let list = "\u{feff}# Per-module passes\r\n-opt-mod-passes\r\n\r\n-hlsl-dxil-constantColor \r\n-S";
    for bytes in [list.into(), list.replace('\n', "").into(), utf16(list)] {
        folder.write("passes.txt", bytes);
        assert_eq!(folder.ok("dxopt -pf passes.txt text.dxil"), expected);
    }
    folder.fails("dxopt -pf passes.txt text.dxil -dce", 1, &["not from both"]);
    folder.write("passes.txt", "-dcf");
    folder.fails("dxopt -pf passes.txt text.dxil", 1, &["passes.txt: there is no pass `-dcf`"]);
}

#[test]
fn root_signatures_and_subobjects_survive_in_the_module() {
    let folder = Folder::new();
    folder.write("tint.dxil", include_bytes!("../../../dxil-container/tests/fixtures/tint.dxil"));
    folder.write("rays.dxil", include_bytes!("../../../dxil-container/tests/fixtures/rays.dxil"));
    for (name, part) in [("tint.dxil", "RTS0"), ("rays.dxil", "RDAT")] {
        folder.ok(&format!("dxopt -o=module.bc {name} -hlsl-dxilemit"));
        folder.ok("as module.bc -o again.dxil");
        assert_eq!(folder.part("again.dxil", part), folder.part(name, part), "{name}");
    }
    assert!(folder.ok("dxopt rays.dxil -S").contains("!dx.subobjects"));
}

#[test]
fn it_lists_passes_and_explains_itself() {
    let folder = Folder::new();
    assert!(folder.ok("dxopt -passes").lines().any(|line| line == "simplifycfg"));
    assert!(folder.ok("dxopt /PASS-DETAILS").contains("\nOptions:\n  FatalErrors - "));
    for arguments in ["dxopt", "dxopt -?", "dxopt --help", "help dxopt"] {
        assert!(folder.ok(arguments).contains("Usage: dxopt"), "{arguments}");
    }
    folder.write("old.bc", "old");
    folder.fails("dxopt -o=old.bc missing.dxil -dce", 1, &["missing.dxil: cannot be read"]);
    folder.fails("dxopt -o=old.bc text.dxil dce", 1, &["passes start with `-`"]);
    assert_eq!(folder.read("old.bc"), b"old");
}

#[test]
fn an_empty_output_name_is_refused() {
    for arguments in ["dxopt text.dxil -o=", "dxopt -o= text.dxil -dce"] {
        Folder::new().fails(arguments, 1, &["-o= takes a file"]);
    }
}

#[test]
fn a_wave_size_holds_for_the_run_wherever_it_is_given() {
    let folder = Folder::new();
    folder.write("waves.bc", include_bytes!("../../../dxil/tests/lowering/entry/missing_wave_size.hl.bc"));
    folder.write("plain.txt", "-scalarrepl-param-hlsl\n-dxilgen");
    folder.write("sized.txt", "-scalarrepl-param-hlsl\n-dxilgen,WaveSize=64");
    folder.fails("dxopt -pf plain.txt waves.bc", 1, &["state it with `--wave-size N`"]);
    for (arguments, size) in [
        ("dxopt -o=out.bc -pf sized.txt waves.bc", Some(64)),
        ("dxopt -o=out.bc -pf plain.txt waves.bc --wave-size any", None),
        ("dxopt -o=out.bc --wave-size=16 -pf sized.txt waves.bc", Some(16)),
        ("opt waves.bc -o out.bc -O1 -p dxilgen,WaveSize=32", Some(32)),
        ("opt waves.bc -o out.bc -p dxilgen,WaveSize=32 --wave-size 8", Some(8)),
    ] {
        folder.ok(arguments);
        let program = dxil::load(&folder.read("out.bc"), Default::default()).unwrap();
        assert_eq!(program.shader().facts.entry_points[0].wave_size.map(|size| size.min), size, "{arguments}");
    }
    folder.fails("dxopt text.dxil -dce --wave-size 48", 1, &["--wave-size", "not `48`"]);
    folder.fails("opt text.dxil -o out.dxil --wave-size 48", 2, &["--wave-size", "not `48`"]);
}
