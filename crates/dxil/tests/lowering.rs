//! Each `NAME.hlsl` under `tests/lowering` is a test, at `-O0` and at `-O3`.
//!
//! `NAME.hl.bc` is what `dxc -fcgl` makes of it, with the flags in its `// dxc:` line. Lowered, that has to give a valid,
//! signed container, and to meet whichever of these there are:
//!
//! | | |
//! |---|---|
//! | `NAME.dxil` | DXC's result for the same flags: ours has the same bindings and signatures, and is `equiv` |
//! | `NAME.yaml` | A pipeline whose results ours gives |
//! | `// has: TEXT`, `// lacks: TEXT` | In the listing. After `-O0 ` or `-O3 `, as in `// -O3 lacks: alloca`, only at that level |
//! | `// error: TEXT` | Lowering fails instead, and says this |
//! | `// wave size: TEXT` | The value of `--wave-size` |

use std::fs;
use std::path::Path;

use dxil::container::DebugInput;
use dxil::{Level, Pipeline, exec};
use libtest_mimic::{Arguments, Failed, Trial};
use walkdir::WalkDir;

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lowering");
    let paths = WalkDir::new(&root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let sources = paths.filter(|path| path.extension().is_some_and(|extension| extension == "hlsl"));
    let trials = sources.flat_map(|path| {
        [Level::O0, Level::O3].map(|level| {
            let (name, path) = (path.strip_prefix(&root).unwrap().with_extension(""), path.clone());
            Trial::test(format!("{} -{level:?}", name.display()), move || check(&path, level))
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn check(path: &Path, level: Level) -> Result<(), Failed> {
    let source = fs::read_to_string(path)?;
    let directives = |key: &str| -> Vec<&str> {
        let prefixes = [format!("// {key}: "), format!("// -{level:?} {key}: ")];
        source
            .lines()
            .filter_map(|line| prefixes.iter().find_map(|prefix| line.strip_prefix(prefix.as_str())))
            .collect()
    };
    let pipeline = Pipeline { verify_each: true, ..level.into() }.with_wave_size(&directives("wave size").concat());
    let ours = match (dxil::optimize(&fs::read(path.with_extension("hl.bc"))?, &pipeline), &directives("error")[..]) {
        (Err(error), [expected]) if error.to_string().contains(expected) => return Ok(()),
        (Ok(_), [expected]) => return Err(format!("it was lowered, without the error `{expected}`").into()),
        (result, _) => result?,
    };

    let listing = dxil::disassemble(&ours, None)?;
    // The source is in the listing too, in one of the lists of strings at its end.
    let code: String = listing.lines().filter(|line| !line.contains("// dxc:")).flat_map(|line| [line, "\n"]).collect();
    for (key, is_wanted) in [("has", true), ("lacks", false)] {
        if let Some(text) = directives(key).into_iter().find(|text| code.contains(text) != is_wanted) {
            return Err(format!("`{key}: {text}` does not hold of:\n{code}").into());
        }
    }
    if let Ok(theirs) = fs::read(path.with_extension("dxil")) {
        compare(&ours, &theirs)?;
    }
    if let Ok(file) = fs::read_to_string(path.with_extension("yaml")) {
        let file = exec::pipeline::Pipeline::parse(&file)?;
        let outcome = dxil::run(&file, &[&ours], &exec::Options::default())?;
        if outcome.verdicts().count() == 0 || !outcome.verdicts().all(|verdict| verdict.passed()) {
            return Err(format!("the pipeline's results are not met by:\n{code}").into());
        }
    }
    Ok(())
}

fn compare(ours: &[u8], theirs: &[u8]) -> Result<(), Failed> {
    let bindings = |container| -> Result<Vec<_>, Failed> {
        let shader = dxil::load(container, DebugInput::Embedded)?.into_shader();
        Ok(shader.facts.resources.iter().map(|it| (it.name.clone(), it.properties.kind, it.binding)).collect())
    };
    let (our_bindings, their_bindings) = (bindings(ours)?, bindings(theirs)?);
    if our_bindings != their_bindings {
        return Err(format!("the bindings are {our_bindings:?}, but DXC's are {their_bindings:?}").into());
    }
    let signatures = |container| -> Result<Vec<_>, Failed> {
        let mut entries = dxil::load(container, DebugInput::Embedded)?.into_shader().facts.entry_points;
        let elements = entries.iter_mut().flat_map(|entry| entry.signatures.elements_mut());
        elements.for_each(|element| (element.usage_mask, element.dynamic_index_mask) = (0, 0));
        Ok(entries.into_iter().map(|entry| (entry.name, entry.signatures, entry.wave_size, entry.node)).collect())
    };
    let (our_signatures, their_signatures) = (signatures(ours)?, signatures(theirs)?);
    if our_signatures != their_signatures {
        return Err(format!("the entry points are {our_signatures:?}, but DXC's are {their_signatures:?}").into());
    }
    match dxil::equiv(theirs, ours, &exec::equiv::Options { trials: 2, ..Default::default() })?.difference {
        Some(difference) => Err(format!("DXC's result and ours differ: {difference:?}").into()),
        None => Ok(()),
    }
}
