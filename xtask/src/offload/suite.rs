//! The suite's tests: which apply, and running their `RUN:` lines.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::lit::{self, Step};
use super::tools::{Tools, excerpt, succeed};
use super::{Test, images};

const GOLDEN: &str = "%goldenimage_dir";

pub fn find(suite: &Path, golden: Option<&Path>) -> Result<Vec<Test>> {
    let (root, mut tests) = (suite.join("test"), Vec::new());
    for entry in WalkDir::new(&root).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "test" || extension == "yaml") {
            let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
            let name = path.strip_prefix(&root)?.display().to_string();
            tests.push(Test { name, exclusion: exclusion(&text, golden), path, text });
        }
    }
    Ok(tests)
}

fn exclusion(text: &str, golden: Option<&Path>) -> Option<&'static str> {
    let has_stage =
        |stages: &[&str]| lit::directives(text, "Stage").any(|stage| stages.iter().any(|name| stage.starts_with(name)));
    let mut images = text.split_whitespace().filter_map(|word| word.strip_prefix(GOLDEN)?.strip_prefix('/'));
    if lit::any_condition(text, "REQUIRES", false) || lit::any_condition(text, "UNSUPPORTED", true) {
        Some("not for DXC on Direct3D, by REQUIRES or UNSUPPORTED")
    } else if lit::any_condition(text, "XFAIL", true) {
        Some("known to fail with DXC on Direct3D, by XFAIL")
    } else if has_stage(&["Hull", "Geometry", "RayGeneration"]) {
        Some("tessellation, geometry or ray-tracing pipeline")
    } else if images.any(|image| golden.is_none_or(|folder| !folder.join(image).is_file())) {
        Some("its golden image is not at hand")
    } else {
        None
    }
}

pub fn run(test: &Test, level: &str, tools: &Tools, golden: Option<&Path>) -> Result<()> {
    let scratch = tools.scratch(&test.name, level)?.join("t");
    let [source, scratch, golden] = [&test.path, &scratch, golden.unwrap_or(Path::new(""))].map(Path::to_string_lossy);
    let mut has_run = false;
    for line in lit::directives(&test.text, "RUN") {
        let step = Step::parse(line, &[("%s", &source), ("%t", &scratch), (GOLDEN, &golden)])?;
        match (step.program.as_str(), &step.arguments[..]) {
            ("split-file", arguments) => succeed(tools.llvm("split-file").args(arguments))?,
            ("%dxc_target", arguments) => tools.compile(&test.text, level, arguments)?,
            ("%offloader", _) => has_run = offload(&step, tools, Path::new(&*scratch)).map(|()| true)?,
            ("imgdiff", [actual, golden, ..]) => images::compare(actual, golden)?,
            // This checks DXC's container with a tool of LLVM's, and runs nothing.
            ("obj2yaml", _) => {}
            _ => bail!("cannot run '{line}'"),
        }
    }
    ensure!(has_run, "the test runs no pipeline");
    Ok(())
}

fn offload(step: &Step, tools: &Tools, scratch: &Path) -> Result<()> {
    let arguments = step.arguments.iter().filter(|argument| !argument.ends_with("-validation-layer"));
    let mut output = tools.run().args(arguments).output()?;
    ensure!(output.status.code() == Some(step.must_fail.into()), "dxil run: {}: {}", output.status, excerpt(&output));
    let Some(arguments) = &step.file_check else { return Ok(()) };
    if step.checks_errors {
        output.stdout.extend(output.stderr);
    }
    let printed = scratch.with_extension("txt");
    fs::write(&printed, output.stdout)?;
    succeed(tools.llvm("FileCheck").args(arguments).arg("--input-file").arg(printed))
}
