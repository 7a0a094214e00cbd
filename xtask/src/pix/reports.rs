//! Runs the passes of each of DXC's tests in DXC and here, and compares what they print.

use std::process::Command;

use anyhow::{Context, Result};
use dxil::instrumentation::Error;

use super::{ANNOTATE, ours, theirs};
use crate::scores::{Sheet, same_lines};
use crate::{dxc, run_lines};

/// How a trace's report ends a step that has no value.
const STOP: &str = ",v,0,v;";

pub(super) fn examine(sheet: &mut Sheet<'_>, source: &[u8]) -> Result<()> {
    let source = String::from_utf8_lossy(source);
    for (arguments, passes) in run_lines::pipes(&source).filter_map(arguments_and_passes) {
        let folder = tempfile::tempdir()?;
        let compiled = folder.path().join("compiled");
        let mut compiler = Command::new(dxc::programs()?.join("dxc"));
        compiler.args(arguments).arg(sheet.path).arg("-Fo").arg(&compiled);
        if !compiler.output().context("cannot run dxc")?.status.success() {
            sheet.skip("DXC compiles the test");
            continue;
        }
        compare(sheet, &std::fs::read(compiled)?, &passes);
    }
    Ok(())
}

/// The name of the check says which defect of DXC's, as the docs number them, explains a difference.
fn compare(sheet: &mut Sheet<'_>, input: &[u8], passes: &str) {
    let [expected, actual] = [theirs, ours].map(|run| run(input, passes).map(|output| output.report));
    let refusal = actual.as_ref().err().map(|error| format!("{error:#}")).unwrap_or_default();
    if refusal.contains(&Error::NotNumbered.to_string()) && !passes.contains(ANNOTATE) {
        sheet.check("d19: refused without instruction numbers, and compared again with them", || expected);
        return compare(sheet, input, &format!("{ANNOTATE} {passes}"));
    }
    if passes.contains("meshshader-output") && refusal.contains("option `UAVSize`") {
        sheet.check("d30: refused, as the mesh log's counter would lie outside its buffer", || expected);
        return;
    }
    if let (Ok(expected), Ok(actual)) = (&expected, &actual)
        && traces_more(expected, actual)
    {
        sheet.check("d17: each of DXC's steps, among those of vectors or of more functions", || {
            let own = steps(actual);
            steps(expected)
                .iter()
                .try_for_each(|step| own.contains(step).then_some(()).with_context(|| format!("{step:?} is missing")))
        });
        return;
    }
    let has_more_stops = matches!((&expected, &actual), (Ok(a), Ok(b)) if a != b && b.contains(STOP));
    let name =
        if has_more_stops { "d17: the same, but calls without a result are steps too" } else { "the same report" };
    sheet.check(name, || {
        let (expected, actual) = (expected.context("DXC's")?, actual.context("ours")?);
        let [expected, actual] = [&expected, &actual].map(|text| text.split_inclusive([':', ';']).collect::<Vec<_>>());
        let is_shared = |piece: &&str| !piece.ends_with(STOP) || expected.contains(piece);
        same_lines(expected.iter().copied(), actual.into_iter().filter(is_shared))
    });
}

/// The instruction, type and action of each step of a trace's report. The lanes of vectors shift the registers.
fn steps(report: &str) -> Vec<[&str; 3]> {
    let fields = report.split([':', ';']).map(|step| step.split(',').collect::<Vec<_>>());
    fields.filter_map(|fields| Some([*fields.first()?, *fields.get(1)?, *fields.get(3)?])).collect()
}

/// Whether our trace covers a function that DXC's does not, or has a step for each lane of a vector.
fn traces_more(expected: &str, actual: &str) -> bool {
    let functions = |report: &str| report.matches("OverflowThreshold").count();
    functions(actual) > functions(expected) || steps(actual).windows(2).any(|pair| pair[0] == pair[1])
}

/// The compiler's arguments and the passes of `// RUN: %dxc ARGUMENTS %s | %opt -S PASSES | ...`.
fn arguments_and_passes<'a>(mut pipe: impl Iterator<Item = &'a str>) -> Option<(Vec<&'a str>, String)> {
    let arguments = run_lines::arguments(pipe.next()?, "%dxc")?.filter(|&word| word != "%s");
    let passes = run_lines::arguments(pipe.next()?, "%opt")?.filter(|&word| word != "-S");
    Some((arguments.collect(), passes.collect::<Vec<_>>().join(" ")))
}
