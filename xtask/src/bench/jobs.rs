//! What is timed. A new job is a new row.

use std::hint::black_box;

use anyhow::Result;
use dxil::validator::Options;

use super::inputs::SHIPPED;
use crate::dxc::{Dxc, Library};
use crate::samples::CLEAN_UP;

/// The same work, done by us and by DXC.
pub struct Job {
    pub name: &'static str,
    /// The ending of the files that it takes.
    pub form: &'static str,
    pub ours: fn(&[u8]) -> Result<()>,
    pub theirs: Calls,
    pub com: ComJob,
    /// The arguments of `dxil`, but for the inputs.
    pub command: fn() -> Result<String>,
}

/// Work done through DXC's interfaces.
pub type Calls = fn(&mut Library, &[u8]) -> Result<()>;

/// How our COM library does a job.
pub enum ComJob {
    /// With the very calls that DXC gets.
    AsDxc,
    Own(Calls),
    /// No interface that it serves has this job.
    None,
}

/// DXC's names for [`CLEAN_UP`].
const DXC_CLEAN_UP: &[&str] = &["-dce", "-globaldce"];

/// The middle of DXC's `-O3`, as a list for optimizing compiled DXIL again.
const DXC_REOPTIMIZE: &str = "../shared/spec/reoptimize.txt";

/// What PIX runs to debug a shader.
const DEBUG_TRACE: &str = "-dxil-dbg-value-to-dbg-declare -dxil-annotate-with-virtual-regs \
    -hlsl-dxil-debug-instrumentation,upstreamSVPositionRow=8 -viewid-state -hlsl-dxilemit";

pub const JOBS: &[Job] = &[
    Job {
        name: "optimize and sign",
        form: ".od.dxil",
        ours: |input| optimize(input, "-O3"),
        theirs: reoptimize_with_dxc,
        com: ComJob::Own(|ours, input| optimize_with_dxc(ours, input, &["-O3"])),
        command: || Ok("opt --out-dir out".into()),
    },
    Job {
        name: "run DXC's own list and sign",
        form: ".od.dxil",
        ours: |input| optimize(input, &std::fs::read_to_string(DXC_REOPTIMIZE)?),
        theirs: reoptimize_with_dxc,
        com: ComJob::AsDxc,
        command: || Ok(opt_command(&std::fs::read_to_string(DXC_REOPTIMIZE)?)),
    },
    Job {
        name: "remove dead code and sign",
        form: ".od.dxil",
        ours: |input| optimize(input, CLEAN_UP),
        theirs: |dxc, input| optimize_with_dxc(dxc, input, DXC_CLEAN_UP),
        com: ComJob::AsDxc,
        command: || Ok(opt_command(CLEAN_UP)),
    },
    Job {
        name: "remove dead code and sign, with debug info",
        form: ".od-debug.dxil",
        ours: |input| optimize(input, CLEAN_UP),
        theirs: |dxc, input| optimize_with_dxc(dxc, input, DXC_CLEAN_UP),
        com: ComJob::AsDxc,
        command: || Ok(opt_command(CLEAN_UP)),
    },
    Job {
        name: "debug trace, to bitcode",
        form: ".od-debug.dxil",
        ours: debug_trace,
        theirs: |dxc, input| keep(dxc.optimize(input, &DEBUG_TRACE.split(' ').collect::<Vec<_>>())),
        com: ComJob::AsDxc,
        command: || Ok(opt_command(DEBUG_TRACE) + " --emit bitcode"),
    },
    Job {
        name: "encode afresh and sign",
        form: SHIPPED,
        ours: |input| keep(dxil::assemble(input)),
        theirs: |dxc, input| optimize_with_dxc(dxc, input, &[]),
        com: ComJob::AsDxc,
        command: || Ok("as --out-dir out".into()),
    },
    Job {
        name: "validate",
        form: SHIPPED,
        ours: |input| validate(input, false),
        theirs: |dxc, input| keep(dxc.validate(input)),
        com: ComJob::AsDxc,
        command: || Ok("validate --no-lints".into()),
    },
    Job {
        name: "validate and sign",
        form: SHIPPED,
        ours: |input| keep(dxil::sign(input)),
        theirs: |dxc, input| keep(dxc.validate(input)),
        com: ComJob::AsDxc,
        command: || Ok("sign --out-dir out".into()),
    },
    Job {
        name: "validate, with lints",
        form: SHIPPED,
        ours: |input| validate(input, true),
        theirs: |dxc, input| keep(dxc.validate(input)),
        com: ComJob::None,
        command: || Ok("validate".into()),
    },
    Job {
        name: "validate, with debug info",
        form: ".od-debug.dxil",
        ours: |input| validate(input, false),
        theirs: |dxc, input| keep(dxc.validate(input)),
        com: ComJob::AsDxc,
        command: || Ok("validate --no-lints".into()),
    },
    Job {
        name: "disassemble",
        form: SHIPPED,
        ours: |input| keep(dxil::disassemble(input, None)),
        theirs: |dxc, input| keep(dxc.disassemble(input)),
        com: ComJob::None,
        command: || Ok("dis --out-dir out".into()),
    },
];

fn optimize(input: &[u8], passes: &str) -> Result<()> {
    keep(dxil::optimize(input, &passes.parse()?))
}

fn opt_command(passes: &str) -> String {
    passes.split_whitespace().fold("opt --out-dir out".to_owned(), |command, pass| format!("{command} -p {pass}"))
}

fn validate(input: &[u8], lints: bool) -> Result<()> {
    let report = dxil::validate(input, Options { lints, pdb: None })?;
    if report.is_valid() { Ok(()) } else { Err(report.into()) }
}

/// All that DXC's optimizer does: it runs the passes, verifies, and gives their report and bare bitcode.
fn debug_trace(input: &[u8]) -> Result<()> {
    keep(dxil::dxopt::run(input, &DEBUG_TRACE.split(' ').collect::<Vec<_>>(), &mut String::new()))
}

/// Optimizes, assembles and validates, which is what it takes DXC to give a signed container.
fn optimize_with_dxc(dxc: &mut Library, input: &[u8], passes: &[&str]) -> Result<()> {
    keep(dxc.optimize_and_sign(input, passes)?)
}

/// The same for DXC's whole list. Its validator refuses some of its own results for stale flags; their time counts.
fn reoptimize_with_dxc(dxc: &mut Library, input: &[u8]) -> Result<()> {
    let list = std::fs::read_to_string(DXC_REOPTIMIZE)?;
    keep(dxc.optimize_and_sign(input, &list.split_whitespace().collect::<Vec<_>>()))
}

/// Keeps the compiler from leaving out the work behind `result`.
pub fn keep<T>(result: Result<T, impl Into<anyhow::Error>>) -> Result<()> {
    black_box(result).map(drop).map_err(Into::into)
}
