//! `dxil specialize`.

use crate::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("cutout.dxil", include_bytes!("../fixtures/cutout.dxil"));
    folder
}

#[test]
fn a_fixed_count_unrolls_its_loop() {
    let folder = folder();
    assert!(folder.ok("specialize cutout.dxil --set layers=2 -o two.dxil").starts_with("two.dxil: "));
    folder.ok("validate two.dxil");
    assert!(folder.ok("dis cutout.dxil").contains(" phi ") && !folder.ok("dis two.dxil").contains(" phi "));
}

#[test]
fn variants_equal_single_runs() {
    let folder = folder();
    let variants = "\u{feff}{\r\n\"low\": {\"layers\": 1},\r\n\"v1.5\": {\"tint\": [1, 0.5, 0, 1], \"tint.x\": \"2\"}}";
    folder.write("my variants.json", variants);
    let report = folder.json("specialize cutout.dxil --set layers=3 --variants my~variants.json --out-dir out --json");
    assert_eq!(report.as_array().unwrap().len(), 2);
    folder.ok("specialize cutout.dxil --set layers=1 -o low.dxil");
    folder.ok("specialize cutout.dxil --set layers=3 --set tint=2,0.5,0,1 -o high.dxil");
    assert!(folder.read("out/cutout.low.dxil") == folder.read("low.dxil"));
    assert!(folder.read("out/cutout.v1.5.dxil") == folder.read("high.dxil"));
}

#[test]
fn mistakes_are_named() {
    let folder = folder();
    folder.fails("specialize cutout.dxil --set layer=2 -o out.dxil", 1, &["cutout.dxil", "did you mean `layers`?"]);
    folder.fails("specialize cutout.dxil --set layers -o out.dxil", 2, &["write `NAME=VALUE`"]);
    folder.fails("specialize cutout.dxil -o out.dxil", 2, &["--set"]);
    assert!(!folder.has("out.dxil"));

    let refuses = |variants: &str, phrase| {
        folder.write("v.json", variants);
        folder.fails("specialize cutout.dxil --variants v.json --out-dir out", 1, &[phrase]);
    };
    refuses("[1]", "expected an object");
    refuses("{}", "v.json: it lists no variant");
    refuses(r#"{"a": {}, "A": {}}"#, "two variants are called `A`");
    refuses(r#"{"../a": {}}"#, "only letters, digits");
    assert!(!folder.has("out"));
    refuses(r#"{"good": {"layers": 1}, "bad": {"layers": -1}}"#, "variant `bad`: cannot set `layers`");
    assert!(folder.has("out/cutout.good.dxil") && !folder.has("out/cutout.bad.dxil"));
}
