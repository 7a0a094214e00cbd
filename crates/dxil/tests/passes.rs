//! Each `.ll` file under `tests/passes` is a test.
//!
//! Its first line names the passes (`; passes: sccp dce`, or `; passes: -O1 --strict-float`), or several lists that
//! have to come to the same (`; passes: sroa | scalarrepl`).
//! What they should leave stands below the
//! input, after the line `; expected:`, as comments: every variable and function, without metadata. The verifier
//! runs on the input and after each pass. A module without `dx.*` metadata counts as a library that exports its
//! external functions.
//!
//! `BLESS=1 cargo test -p dxil --test passes` writes the expectations afresh; read the difference before committing.

use std::fs;
use std::path::Path;

use dxil::ir::Module;
use dxil::shader::{Facts, Shader, Stage, Version};
use dxil::{Log, Pipeline, Program};
use libtest_mimic::{Arguments, Failed, Trial};
use similar::TextDiff;
use walkdir::WalkDir;

const PASSES: &str = "; passes:";
const STRICT: &str = "--strict-float";
const EXPECTED: &str = "; expected:\n";

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes");
    let paths = WalkDir::new(&root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let trials = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ll")).map(|path| {
        let name = path.strip_prefix(&root).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
        Trial::test(name, move || check(&path))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn check(path: &Path) -> Result<(), Failed> {
    let file = fs::read_to_string(path)?.replace("\r\n", "\n");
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
    let passes = input.lines().next().and_then(|line| line.trim_start_matches('\u{feff}').strip_prefix(PASSES));
    let lists = passes.ok_or(format!("the first line has to start with `{PASSES}`"))?;
    let outcomes = lists.split('|').map(|list| outcome_of(list, input)).collect::<Result<Vec<_>, _>>()?;
    match outcomes.iter().find(|&other| *other != outcomes[0]) {
        Some(other) => {
            Err(format!("the lists disagree:\n{}", TextDiff::from_lines(&outcomes[0], other).unified_diff()).into())
        }
        None => Ok(outcomes[0].clone()),
    }
}

fn outcome_of(list: &str, input: &str) -> Result<String, Failed> {
    let mut pipeline: Pipeline = list.replace(STRICT, "").parse()?;
    pipeline.settings.strict_float = list.contains(STRICT);
    let (mut program, mut log) = (load(input)?, Log::default());
    Pipeline { verify_each: true, ..pipeline }.run(&mut program, &mut log)?;
    Ok(log.text + &definitions(&program.shader().module))
}

fn load(input: &str) -> Result<Program, Failed> {
    let module = dxil::text::parse(input)?;
    if module.cx.metadata.named("dx.shaderModel").is_some() {
        return Ok(dxil::load(input.as_bytes(), Default::default())?);
    }
    dxil::ir::verify(&module).map_err(|errors| format!("the input is ill formed: {}", errors[0]))?;
    Ok(Program::from_shader(Shader { module, facts: Facts::new(Stage::Library, Version::new(6, 9)) }))
}

fn definitions(module: &Module) -> String {
    const LEFT_OUT: [&str; 6] = ["target ", "%", "$", "attributes ", "!", "; Function Attrs"];

    let text = dxil::listing(module).module();
    let mut lines: Vec<_> = text.lines().filter(|line| !LEFT_OUT.iter().any(|start| line.starts_with(start))).collect();
    lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
    lines.join("\n").trim().to_owned()
}
