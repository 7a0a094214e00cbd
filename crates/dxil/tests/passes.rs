//! Each `.ll` file under `tests/passes` is a test.
//!
//! Its first line names the passes (`; passes: sccp dce`, or `; passes: -O1 --strict-float`), or several lists that
//! have to come to the same (`; passes: sroa | scalarrepl`).
//! What they should report and leave stands
//! below the input, after the line `; expected:`, as comments: every variable and function, without metadata. The verifier
//! runs on the input and after each pass. A module without `dx.*` metadata counts as a library that exports its
//! external functions.
//!
//! `BLESS=1 cargo test -p dxil --test passes` writes the expectations afresh; read the difference before committing.

#[path = "support/pass_files.rs"]
mod pass_files;

use std::fs;
use std::path::Path;

use dxil::Log;
use dxil::ir::Module;
use libtest_mimic::{Arguments, Failed, Trial};
use similar::TextDiff;

const EXPECTED: &str = "; expected:\n";

fn main() {
    let root = pass_files::root();
    let trials = pass_files::paths().map(|path| {
        let name = path.strip_prefix(&root).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
        Trial::test(name, move || check(&path))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn check(path: &Path) -> Result<(), Failed> {
    let file = pass_files::read(path)?;
    let (input, expected) = file.split_once(EXPECTED).unwrap_or((&file, ""));
    let actual: String = outcome(input)?.lines().map(|line| format!("; {line}").trim_end().to_owned() + "\n").collect();
    if actual == expected && file.contains(EXPECTED) {
        return Ok(());
    }
    if std::env::var_os("BLESS").is_some() {
        return Ok(fs::write(path, format!("{}\n\n{EXPECTED}{actual}", input.trim_end()))?);
    }
    let difference = TextDiff::from_lines(expected, &actual).unified_diff().header("expected", "actual").to_string();
    Err(format!("{}\n{difference}\nIf the new result is right, run again with BLESS=1.", path.display()).into())
}

/// What the passes report, and then the variables and functions that they leave.
fn outcome(input: &str) -> Result<String, Failed> {
    let outcomes = pass_files::lists(input)?.map(|list| outcome_of(list, input)).collect::<Result<Vec<_>, _>>()?;
    match outcomes.iter().find(|&other| *other != outcomes[0]) {
        Some(other) => {
            Err(format!("the lists disagree:\n{}", TextDiff::from_lines(&outcomes[0], other).unified_diff()).into())
        }
        None => Ok(outcomes[0].clone()),
    }
}

fn outcome_of(list: &str, input: &str) -> Result<String, Failed> {
    let (mut program, mut log) = (pass_files::load(input)?, Log::default());
    pass_files::pipeline(list)?.run(&mut program, &mut log)?;
    Ok(log.text + &definitions(&program.shader().module))
}

fn definitions(module: &Module) -> String {
    const LEFT_OUT: [&str; 6] = ["target ", "%", "$", "attributes ", "!", "; Function Attrs"];

    let text = dxil::listing(module).module();
    let mut lines: Vec<_> = text.lines().filter(|line| !LEFT_OUT.iter().any(|start| line.starts_with(start))).collect();
    lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
    lines.join("\n").trim().to_owned()
}
