//! Many inputs in one run.

use crate::Folder;

/// With twelve inputs in `in`, some of which are high-level IR and some damaged.
fn folder() -> Folder {
    let folder = Folder::new();
    let high_level = include_bytes!("../../../dxil/tests/lowering/precise.hl.bc").to_vec();
    let kinds = [folder.read("text.dxil"), high_level, b"DXBC".to_vec(), folder.read("pairs.dxil")];
    (10..22).zip(kinds.iter().cycle()).for_each(|(number, bytes)| folder.write(&format!("in/{number}.dxil"), bytes));
    folder
}

#[test]
fn the_text_is_the_same_on_any_number_of_threads() {
    let folder = folder();
    for command in ["opt --out-dir out --json", "opt -p loops", "instrument nan --out-dir out", "validate", "info"] {
        let [one, many] = [1, 5].map(|threads| folder.run(&format!("{command} in -j{threads}")));
        assert_eq!((one.status, &one.stderr), (Some(1), &many.stderr), "{command}");
        assert!(one.stdout == many.stdout, "{command}");
    }
}

#[test]
fn json_is_one_list_however_many_inputs_succeed() {
    let folder = folder();
    for (inputs, records) in [("in", 9), ("in/10.dxil", 1), ("in/12.dxil", 0)] {
        let text = String::from_utf8(folder.run(&format!("opt {inputs} --out-dir out --json")).stdout).unwrap();
        let list: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
        assert_eq!((list.len(), serde_json::to_string_pretty(&list).unwrap() + "\n"), (records, text));
    }
}

#[test]
fn times_add_up_over_shaders_that_take_different_passes() {
    let folder = folder();
    let passes = |inputs| {
        let ran = folder.run(&format!("opt {inputs} --out-dir out --time-passes"));
        assert_eq!(ran.status, Some(0), "{}", ran.stderr);
        Vec::from_iter(ran.stderr.lines().map(|line| line.rsplit(' ').next().unwrap().to_owned()))
    };
    assert_eq!(passes("in/10.dxil in/11.dxil"), passes("in/11.dxil"));
    assert_eq!(passes("in/11.dxil in/10.dxil"), passes("in/11.dxil"));
}

#[test]
fn every_file_is_written_even_if_nobody_reads_the_report() {
    let (folder, (reader, writer)) = (folder(), std::io::pipe().unwrap());
    drop(reader);
    let output = folder.command("opt in --out-dir out --json").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), folder.path("out").read_dir().unwrap().count()), (Some(1), 9));
}
