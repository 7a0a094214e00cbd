//! The files under `tests/passes`, which the test `passes` explains.

use std::fs;
use std::path::{Path, PathBuf};

use dxil::shader::{Facts, Shader, Stage, Version};
use dxil::{Pipeline, Program};
use libtest_mimic::Failed;
use walkdir::WalkDir;

const PASSES: &str = "; passes:";
const STRICT: &str = "--strict-float";

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes")
}

pub fn paths() -> impl Iterator<Item = PathBuf> {
    let paths = WalkDir::new(root()).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "ll"))
}

pub fn read(path: &Path) -> Result<String, Failed> {
    Ok(fs::read_to_string(path)?.replace("\r\n", "\n"))
}

/// The lists of passes in the first line.
pub fn lists(input: &str) -> Result<impl Iterator<Item = &str>, Failed> {
    let passes = input.lines().next().and_then(|line| line.trim_start_matches('\u{feff}').strip_prefix(PASSES));
    Ok(passes.ok_or(format!("the first line has to start with `{PASSES}`"))?.split('|'))
}

/// The passes as they are written, without the files that they name.
pub fn parse(list: &str) -> Result<Pipeline, Failed> {
    Ok(list.replace(STRICT, "").parse()?)
}

pub fn pipeline(list: &str) -> Result<Pipeline, Failed> {
    let mut pipeline = parse(list)?;
    pipeline.settings.strict_float = list.contains(STRICT);
    pipeline.load_files(|path| fs::read(path))?;
    Ok(Pipeline { verify_each: true, ..pipeline })
}

pub fn load(input: &str) -> Result<Program, Failed> {
    let module = dxil::text::parse(input)?;
    if module.cx.metadata.named("dx.shaderModel").is_some() {
        return Ok(dxil::load(input.as_bytes(), Default::default())?);
    }
    dxil::ir::verify(&module).map_err(|errors| format!("the input is ill formed: {}", errors[0]))?;
    Ok(Program::from_shader(Shader { module, facts: Facts::new(Stage::Library, Version::new(6, 9)) }))
}
