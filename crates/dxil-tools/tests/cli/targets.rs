//! Shaders that Direct3D cannot load yet: libraries for the linker, and high-level IR.

use crate::Folder;

const HIGH_LEVEL: &[u8] = include_bytes!("../../../dxil-shader/tests/fixtures/pixel.hl.bc");

#[test]
fn a_library_for_the_linker_stays_unsigned() {
    let folder = Folder::new();
    folder.write("offline.dxil", include_bytes!("../fixtures/offline.dxil"));
    folder.ok("dis offline.dxil -o offline.ll");
    for command in ["opt offline.dxil", "as offline.dxil", "as offline.ll"] {
        let ran = folder.run(&format!("{command} -o out.dxil"));
        assert!(ran.status == Some(0) && ran.stderr.contains("out.dxil stays unsigned"), "{command}: {}", ran.stderr);
        assert_eq!(folder.json("info out.dxil --json")[0]["signing"], "unsigned");
    }
    assert_eq!(folder.json("info out.dxil --json")[0]["shader"]["profile"], "lib_6_x");
    assert!(folder.part("out.dxil", "DXIL") == folder.part("offline.dxil", "DXIL"));
}

#[test]
fn high_level_code_is_lowered_by_a_level_but_not_by_other_passes() {
    let folder = Folder::new();
    folder.write("pixel.bc", HIGH_LEVEL);
    folder.fails("opt pixel.bc -p dce -o out.dxil", 1, &["pixel.bc: this is high-level IR", "`dxil opt -O3`"]);
    assert!(!folder.has("out.dxil"));
    for level in ["", "-Od", "-O1 -p dce", "-p dxilgen"] {
        folder.ok(format!("opt pixel.bc -o out.dxil {level}").trim_end());
        folder.ok("validate out.dxil");
    }
}

#[test]
fn an_old_compilers_high_level_opcodes_are_not_trusted() {
    let folder = Folder::new();
    folder.write("pixel.bc", HIGH_LEVEL);
    let text = folder.ok("dis pixel.bc");
    let own = text.split('"').find(|string| string.starts_with("dxc")).unwrap();
    // Opcode 191 is `sqrt` today.
    let unused = "  %unused = call float @\"dx.hl.op.rn.float (i32, float)\"(i32 191, float 2.0)\n  ret ";
    for (ident, is_kept) in [
        ("dxcoob 1.8.2505.32 (b106a961d)", false),
        ("dxc(private) 1.9.0.5402 (0d3ee6b55)", false),
        ("another front end 0.1", false),
        ("dxcoob 1.8.2502.8 (b47118390)", true),
        ("dxc(private) 1.8.0.4907 (06381f2d7)", true),
        ("clang version 3.7 (tags/RELEASE_370/final)", true),
    ] {
        folder.write("in.ll", text.replace(own, ident).replace("  ret ", unused));
        assert_eq!(folder.ok("opt in.ll -p dce --emit text -o -").contains("%unused"), is_kept, "{ident}");
    }
}
