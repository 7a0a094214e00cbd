//! What people expect of any command.

use crate::{Folder, utf16};

#[test]
fn every_command_has_examples() {
    let folder = Folder::new();
    let help = folder.ok("--help");
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> = commands.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(help.contains("Examples:") && names.contains(&"opt"), "{help}");
    for name in names.into_iter().filter(|&name| name != "help") {
        assert!(folder.ok(&format!("{name} --help")).contains("Examples:"), "{name}");
    }
}

#[test]
fn completions_know_options_and_passes() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(folder.ok(&format!("completions {shell}")).contains("strict-float"), "{shell}");
    }
    assert!(folder.ok("completions bash").contains(" simplifycfg"));
}

#[test]
fn a_response_file_stands_for_its_arguments() {
    let folder = Folder::new();
    folder.write("my shader.dxil", folder.read("text.dxil"));
    let list = "\u{feff}\"my shader.dxil\"\r\n\r\npairs.dxil --out-dir\r\nout\r\n";
    for bytes in [list.into(), list.replace('\n', "").into(), utf16(list)] {
        folder.write("list.rsp", bytes);
        assert!(folder.ok("opt @list.rsp").starts_with("2 shaders") && folder.has("out/my shader.dxil"));
    }
    folder.write("@odd.dxil", folder.read("text.dxil"));
    assert_eq!(folder.ok("validate @odd.dxil --no-lints"), "@odd.dxil: valid\n");
    folder.fails("opt @missing.rsp", 2, &["response file missing.rsp: cannot be read"]);
}

#[test]
fn quiet_commands_print_nothing_when_all_is_well() {
    let folder = Folder::new();
    let writers =
        ["opt", "as", "sign", "instrument coverage"].map(|command| format!("{command} text.dxil -o out.dxil"));
    for arguments in writers.iter().map(String::as_str).chain(["validate text.dxil", "equiv text.dxil text.dxil"]) {
        let ran = folder.run(&format!("{arguments} --quiet"));
        assert_eq!((ran.status, ran.stdout.len(), &*ran.stderr), (Some(0), 0, ""), "{arguments}");
    }
}

#[test]
fn colour_is_only_for_terminals_unless_forced() {
    let folder = Folder::new();
    for arguments in ["validate text.dxil", "dis missing.dxil"] {
        let has_colour = |force| {
            let output = folder.command(arguments).env("CLICOLOR_FORCE", force).output().unwrap();
            [output.stdout, output.stderr].concat().contains(&0x1b)
        };
        assert!(!has_colour("0") && has_colour("1"), "{arguments}");
    }
}
