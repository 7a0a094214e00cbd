//! What is timed. A new job is a new row.

use std::hint::black_box;

use anyhow::Result;
use dxil::validator::Options;

use crate::dxc::{Dxc, Library};
use crate::samples::CLEAN_UP;

/// The same work, done by us and by DXC.
pub struct Job {
    pub name: &'static str,
    /// The ending of the files that it takes.
    pub form: &'static str,
    pub ours: fn(&[u8]) -> Result<()>,
    pub theirs: fn(&mut Library, &[u8]) -> Result<()>,
}

/// DXC's names for [`CLEAN_UP`].
pub const DXC_CLEAN_UP: &[&str] = &["-dce", "-globaldce"];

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
    },
    Job {
        name: "remove dead code and sign",
        form: ".od.dxil",
        ours: |input| optimize(input, CLEAN_UP),
        theirs: |dxc, input| optimize_with_dxc(dxc, input, DXC_CLEAN_UP),
    },
    Job {
        name: "remove dead code and sign, with debug info",
        form: ".od-debug.dxil",
        ours: |input| optimize(input, CLEAN_UP),
        theirs: |dxc, input| optimize_with_dxc(dxc, input, DXC_CLEAN_UP),
    },
    Job {
        name: "debug trace, to bitcode",
        form: ".od-debug.dxil",
        ours: debug_trace,
        theirs: |dxc, input| keep(dxc.optimize(input, &DEBUG_TRACE.split(' ').collect::<Vec<_>>())),
    },
    Job {
        name: "encode afresh and sign",
        form: ".o3.dxil",
        ours: |input| keep(dxil::assemble(input)),
        theirs: |dxc, input| optimize_with_dxc(dxc, input, &[]),
    },
    Job {
        name: "validate",
        form: ".o3.dxil",
        ours: |input| validate(input, false),
        theirs: |dxc, input| keep(dxc.validate(input)),
    },
    Job {
        name: "validate and sign",
        form: ".o3.dxil",
        ours: |input| keep(dxil::sign(input)),
        theirs: |dxc, input| keep(dxc.validate(input)),
    },
    Job {
        name: "validate, with lints",
        form: ".o3.dxil",
        ours: |input| validate(input, true),
        theirs: |dxc, input| keep(dxc.validate(input)),
    },
    Job {
        name: "validate, with debug info",
        form: ".od-debug.dxil",
        ours: |input| validate(input, false),
        theirs: |dxc, input| keep(dxc.validate(input)),
    },
    Job {
        name: "disassemble",
        form: ".o3.dxil",
        ours: |input| keep(dxil::disassemble(input, None)),
        theirs: |dxc, input| keep(dxc.disassemble(input)),
    },
];

fn optimize(input: &[u8], passes: &str) -> Result<()> {
    keep(dxil::optimize(input, &passes.parse()?))
}

fn validate(input: &[u8], lints: bool) -> Result<()> {
    let report = dxil::validate(input, Options { lints, pdb: None })?;
    if report.is_valid() { Ok(()) } else { Err(report.into()) }
}

/// All that DXC's optimizer does: it runs the passes, verifies, and gives their report and bare bitcode.
fn debug_trace(input: &[u8]) -> Result<()> {
    let (mut program, mut log) = (dxil::load(input, dxil::container::DebugInput::Embedded)?, dxil::Log::default());
    DEBUG_TRACE.parse::<dxil::Pipeline>()?.run(&mut program, &mut log)?;
    let module = program.into_module();
    anyhow::ensure!(dxil::ir::verify(&module).is_ok(), "the result is ill formed");
    black_box((dxil::bitcode::write(&module), log.text));
    Ok(())
}

/// Optimizes, assembles and validates, which is what it takes DXC to give a signed container.
fn optimize_with_dxc(dxc: &mut Library, input: &[u8], passes: &[&str]) -> Result<()> {
    let module = dxc.optimize(input, passes)?;
    let container = dxc.assemble(&module)?;
    keep(dxc.validate(&container))
}

/// The same for DXC's whole list. Its validator refuses some of its own results for stale flags; their time counts.
fn reoptimize_with_dxc(dxc: &mut Library, input: &[u8]) -> Result<()> {
    let list = std::fs::read_to_string(DXC_REOPTIMIZE)?;
    let module = dxc.optimize(input, &list.split_whitespace().collect::<Vec<_>>())?;
    let container = dxc.assemble(&module)?;
    drop(black_box(dxc.validate(&container)));
    Ok(())
}

/// Keeps the compiler from leaving out the work behind `result`.
fn keep<T>(result: Result<T, impl Into<anyhow::Error>>) -> Result<()> {
    black_box(result).map(drop).map_err(Into::into)
}
