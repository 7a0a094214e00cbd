//! Descriptor indices that differ within a wave, but lack `NonUniformResourceIndex`.
//!
//! ```text
//! if (!WaveActiveAllEqual(i)) InterlockedOr(bits[n / 32], 1 << n % 32);
//! color = textures[i].Load(at);                                           // instruction n
//! ```

use std::fmt;

use dxil_analysis::{Group, Options, Pass, PassOption, Run};
use dxil_ir::{BinaryOp, Const, Emit, Func, Inst, Type};
use dxil_shader::{DxOp, EmitDx, Stages};
use serde::{Deserialize, Serialize};

use crate::tool::{EmitTool, Tool, options};
use crate::{Decoded, Instrument, Present, Result, Site, Words, site_bits};

pub(crate) static NON_UNIFORM_INDEX: Pass = Pass {
    name: "hlsl-dxil-non-uniform-resource-index-instrumentation",
    group: Group::Instrument,
    summary: "Flags descriptor indices that differ within a wave and are not marked so",
    options: &[options::SPACE, options::REGISTER],
    run: Run::Module(|unit| Tool::run_pass(unit, non_uniform_index)),
};

/// The layout of the flags: a bit for each instruction number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NonUniform {
    /// The indices that are watched.
    pub sites: Vec<Site>,
}

/// The indices that need `NonUniformResourceIndex`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DivergentIndices {
    /// Where the lanes of a wave disagreed.
    pub sites: Vec<Site>,
}

fn non_uniform_index(tool: &mut Tool<'_>, _: &Options, report: &mut String) -> Result<bool> {
    tool.require_annotation()?;
    let places = unmarked_indices(tool);
    if !places.is_empty() {
        watch(tool, &places)?;
        report.push_str("\nFoundDynamicIndexingNoNuri\n");
    }
    Ok(!places.is_empty())
}

fn unmarked_indices(tool: &Tool<'_>) -> Vec<(Func, Inst)> {
    let is_unmarked = |&(func, inst): &(Func, Inst)| {
        tool.origin(func, inst.into()).is_some_and(|origin| origin.is_dynamic() && !origin.is_marked_non_uniform)
    };
    tool.all_code().filter(is_unmarked).collect()
}

fn watch(tool: &mut Tool<'_>, places: &[(Func, Inst)]) -> Result<Vec<Site>> {
    site_bits::add(tool, places, |tool, func, inst, bit| {
        let origin = tool.origin(func, inst.into()).expect("only origins are watched");
        let mut build = tool.before(func, inst);
        let position = origin.position(&mut build, 0);
        let is_uniform = build.dx(DxOp::WaveActiveAllEqual, Type::I32, &[position]);
        let differs = build.binary(BinaryOp::Xor, is_uniform, Const::TRUE.into());
        build.when(differs, |build| bit.set(build));
    })
}

impl Instrument for NonUniform {
    const SUMMARY: &'static str = "Descriptor indices that need NonUniformResourceIndex";
    const STAGES: Stages = Stages::ALL;
    const OPTIONS: &'static [PassOption] = &[];

    type Findings = DivergentIndices;

    fn apply(tool: &mut Tool<'_>, _: &Options) -> Result<Self> {
        let places = unmarked_indices(tool);
        Ok(Self { sites: watch(tool, &places)? })
    }

    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<DivergentIndices>> {
        Ok(Decoded::complete(DivergentIndices { sites: site_bits::decode(&self.sites, buffers[0]) }))
    }
}

impl Present for DivergentIndices {
    fn has_faults(&self) -> bool {
        !self.sites.is_empty()
    }
}

impl fmt::Display for DivergentIndices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = "These descriptor indices differed within a wave, and need NonUniformResourceIndex:";
        site_bits::list(f, &self.sites, heading, "No unmarked descriptor index differed within a wave.")
    }
}
