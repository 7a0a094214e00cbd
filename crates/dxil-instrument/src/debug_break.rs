//! Debug breaks: each `DebugBreak()` sets a bit, and no longer stops.
//!
//! ```text
//! DebugBreak();    // instruction n    →    InterlockedOr(bits[n / 32], 1 << n % 32);
//! ```

use std::fmt;

use dxil_analysis::{Group, Options, Pass, PassOption, Run};
use dxil_ir::{Func, Inst};
use dxil_shader::{DxOp, Stages};
use serde::{Deserialize, Serialize};

use crate::tool::{Tool, options};
use crate::{Decoded, Instrument, Present, Result, Site, Words, site_bits};

pub(crate) static DEBUG_BREAK: Pass = Pass {
    name: "hlsl-dxil-debugbreak-instrumentation",
    group: Group::Instrument,
    summary: "Replaces each debug break by a flag in a buffer",
    options: &[options::SPACE, options::REGISTER],
    run: Run::Module(|unit| Tool::run_pass(unit, debug_break)),
};

/// The layout of the flags: a bit for each instruction number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DebugBreak {
    /// The breaks.
    pub sites: Vec<Site>,
}

/// The debug breaks that were reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Breaks {
    /// Where they are.
    pub sites: Vec<Site>,
}

fn debug_break(tool: &mut Tool<'_>, _: &Options, report: &mut String) -> Result<bool> {
    tool.require_annotation()?;
    let places = breaks(tool);
    if !places.is_empty() {
        replace(tool, &places)?;
        report.push_str("\nFoundDebugBreak\n");
    }
    Ok(!places.is_empty())
}

fn breaks(tool: &Tool<'_>) -> Vec<(Func, Inst)> {
    tool.all_calls(DxOp::DebugBreak).collect()
}

fn replace(tool: &mut Tool<'_>, places: &[(Func, Inst)]) -> Result<Vec<Site>> {
    site_bits::add(tool, places, |tool, func, inst, bit| {
        let mut build = tool.before(func, inst);
        bit.set(&mut build);
        build.body.remove(inst);
    })
}

impl Instrument for DebugBreak {
    const SUMMARY: &'static str = "Which DebugBreak() calls are reached";
    const STAGES: Stages = Stages::ALL;
    const OPTIONS: &'static [PassOption] = &[];

    type Findings = Breaks;

    fn apply(tool: &mut Tool<'_>, _: &Options) -> Result<Self> {
        let places = breaks(tool);
        Ok(Self { sites: replace(tool, &places)? })
    }

    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<Breaks>> {
        Ok(Decoded::complete(Breaks { sites: site_bits::decode(&self.sites, buffers[0]) }))
    }
}

impl Present for Breaks {
    fn has_faults(&self) -> bool {
        !self.sites.is_empty()
    }
}

impl fmt::Display for Breaks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        site_bits::list(f, &self.sites, "These debug breaks were reached:", "No debug break was reached.")
    }
}
