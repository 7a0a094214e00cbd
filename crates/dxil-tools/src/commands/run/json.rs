//! What `dxil run --json` prints.

use dxil::exec::Finding;
use dxil::exec::pipeline::{Buffer, DataFormat, Outcome, Verdict};
use dxil::instrumentation::Report;
use serde_json::{Value, json};

use crate::files::Input;

/// A result lists this many mismatches.
const LISTED_MISMATCHES: usize = 1000;

pub fn report(outcome: &Outcome, reports: &[Vec<Report>], inputs: &[Input], passed: bool) -> Value {
    let shaders = inputs.iter().zip(&outcome.shaders).enumerate().map(|(position, (input, shader))| {
        json!({
            "file": input.to_string(),
            "wave_size": shader.wave_size,
            "instructions": shader.counts.instructions,
            "reports": reports.get(position).map_or(&[][..], Vec::as_slice),
            "findings": Value::from_iter(shader.findings.iter().map(finding)),
        })
    });
    json!({
        "passed": passed,
        "results": Value::from_iter(outcome.verdicts().map(result)),
        "shaders": Value::from_iter(shaders),
        "buffers": Value::from_iter(outcome.buffers.iter().map(buffer)),
    })
}

fn result(verdict: Verdict) -> Value {
    let format = verdict.expected.format;
    let mismatches = verdict.mismatches().take(LISTED_MISMATCHES).map(|mismatch| {
        json!({
            "buffer": mismatch.buffer,
            "index": mismatch.index,
            "expected": value(format, mismatch.expected),
            "actual": value(format, mismatch.actual),
        })
    });
    json!({
        "name": verdict.name(),
        "passed": verdict.passed(),
        "sizes_agree": verdict.sizes_agree(),
        "mismatch_count": verdict.mismatches().count(),
        "mismatches": Value::from_iter(mismatches),
    })
}

fn finding(finding: &Finding) -> Value {
    let source = finding.site.source.as_ref();
    json!({
        "fault": finding.fault.to_string(),
        "detail": finding.detail,
        "thread": finding.thread.to_string(),
        "count": finding.count,
        "function": finding.site.function,
        "instruction": finding.site.instruction,
        "source": source.map(|(file, line, column)| json!({ "file": file, "line": line, "column": column })),
    })
}

fn buffer(buffer: &Buffer) -> Value {
    let values = |bytes: &Vec<u8>| Value::from_iter(buffer.format.values(bytes).map(|bits| value(buffer.format, bits)));
    json!({
        "name": buffer.name,
        "format": buffer.format.name(),
        "data": Value::from_iter(buffer.data.iter().map(values)),
        "counters": buffer.counters,
    })
}

/// JSON has no number for an infinity or NaN, so those are text.
fn value(format: DataFormat, bits: u64) -> Value {
    let scalar = format.scalar();
    match scalar.to_f64(bits) {
        _ if format.is_signed() => scalar.to_i64(bits).into(),
        _ if !scalar.is_float() => bits.into(),
        number if number.is_finite() => number.into(),
        _ => format.exact(bits).into(),
    }
}
