//! Coverage: how often each block runs, and from that each source line.
//!
//! ```text
//! if (x > 0) { InterlockedAdd(counters[1], 1); y = x; }
//! ```
//!
//! A line's count is that of its busiest block, summed over the places that its function is inlined into.

mod counts;
mod profile;

use std::collections::BTreeMap;

use dxil_analysis::{Group, Options, Pass, PassOption, Run};
use dxil_ir::graph::reverse_post_order;
use dxil_ir::{Emit, Func, Inst, Meta, Op, Predicate};
use dxil_shader::debug::{Positions, SourceLines};
use dxil_shader::{DxOp, Stages};
use serde::{Deserialize, Serialize};

pub use counts::{BlockCount, Counts, FileCounts, FunctionCount, LineCount};
pub(crate) use profile::SAMPLE_PROFILE;
pub use profile::{profile_file, set_profile, writes_weights};

use crate::tool::{Atomic, EmitTool, Tool, options};
use crate::{Decoded, Instrument, Kind, Result, Site, Words};

/// A busy loop in a full-screen pass overflows 32 bits within a frame.
const COUNTER_BYTES: u32 = 8;

pub(crate) static INSTRPROF: Pass = Pass {
    name: "instrprof",
    group: Group::Instrument,
    summary: "Counts how often each block runs, and prints the map that decodes the counts",
    options: &[options::FREE_SPACE, options::REGISTER],
    run: Run::Module(|unit| crate::plan::run_as_pass(unit, Kind::Coverage)),
};

/// The layout of the counts: 64 bits for each block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// Where each block starts.
    pub blocks: Vec<Site>,
    /// The source files.
    pub files: Vec<File>,
}

/// The code of a source file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    /// Its name, as the compiler had it.
    pub name: String,
    /// Its functions that have code.
    pub functions: Vec<Function>,
    /// Its lines that have code.
    pub lines: Vec<Line>,
}

/// A source function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Function {
    /// Its name.
    pub name: String,
    /// The line of its head.
    pub line: u32,
    /// The first block of each of its copies.
    pub entries: Vec<u32>,
}

/// A source line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Counted from one.
    pub line: u32,
    /// Trimmed; empty if the source is not embedded.
    pub text: String,
    /// Its blocks in each copy of its function.
    pub copies: Vec<Vec<u32>>,
}

/// Instructions that run equally often.
struct Stretch {
    func: Func,
    code: Vec<Inst>,
}

/// One copy of a source function: the function that holds it, and the call that it was inlined for.
type Instance = (Func, Option<Meta>);

/// A file's functions by line and name, and its lines, each with the blocks of each copy.
#[derive(Default)]
struct FileIndex<'a> {
    functions: BTreeMap<(u32, &'a str), BTreeMap<Instance, u32>>,
    lines: BTreeMap<u32, BTreeMap<Instance, Vec<u32>>>,
}

impl Instrument for Coverage {
    const SUMMARY: &'static str = "How often each source line runs, as a listing or LCOV";
    const STAGES: Stages = Stages::ALL;
    const OPTIONS: &'static [PassOption] = &[];

    type Findings = Counts;

    fn apply(tool: &mut Tool<'_>, _: &Options) -> Result<Self> {
        let stretches: Vec<_> = tool.functions().into_iter().flat_map(|func| stretches(tool, func)).collect();
        let files = files(tool, &stretches);
        if files.is_empty() {
            tool.notes.push("the shader has no line information, so only its blocks are counted".to_owned());
        }
        let buffer = tool.add_buffer("CoverageCounters", u64::from(COUNTER_BYTES) * stretches.len().max(1) as u64)?;
        let mut blocks = Vec::new();
        for (Stretch { func, code }, offset) in stretches.iter().zip((0..).step_by(COUNTER_BYTES as usize)) {
            let named = code.iter().find(|&&inst| stands_for_its_line(tool, *func, inst));
            blocks.push(tool.site(*func, *named.unwrap_or(&code[0])));
            let writer = tool.writer(buffer, *func);
            let mut build = tool.before(*func, code[0]);
            let (low, high, one) = (build.u32(offset), build.u32(offset + 4), build.u32(1));
            let old = writer.atomic(&mut build, Atomic::Add, low, one);
            let carries = build.compare_u32(Predicate::Eq, old, u32::MAX);
            build.when(carries, |build| _ = writer.atomic(build, Atomic::Add, high, one));
        }
        Ok(Self { blocks, files })
    }

    fn decode(&self, buffers: &[Words<'_>]) -> Result<Decoded<Counts>> {
        Ok(Decoded::complete(Counts::read(self, buffers[0])))
    }
}

/// The function's own code without phis, allocas and `unreachable`, each stretch after those that lead to it.
fn stretches(tool: &Tool<'_>, func: Func) -> Vec<Stretch> {
    let body = &tool.shader.module.bodies[func];
    let is_code = |&inst: &Inst| {
        tool.numbering.get(func, inst).is_some() && !matches!(body[inst].op, Op::Phi | Op::Alloca(_) | Op::Unreachable)
    };
    let mut stretches = Vec::new();
    for block in reverse_post_order(body) {
        let code: Vec<_> = body.insts(block).filter(is_code).collect();
        let pieces = code.split_inclusive(|&inst| tool.may_leave(func, inst));
        stretches.extend(pieces.map(|code| Stretch { func, code: code.to_vec() }));
    }
    stretches
}

/// Whether running `inst` means that its line runs. Handles are made early, under the line of a use.
fn stands_for_its_line(tool: &Tool<'_>, func: Func, inst: Inst) -> bool {
    let is_handle = |op| matches!(op, DxOp::AnnotateHandle | DxOp::CreateHandleForLib);
    tool.shader.module.bodies[func].location(inst).is_some_and(|location| location.line != 0)
        && !tool.call(func, inst).is_some_and(|call| is_handle(call.op))
        && tool.origin(func, inst.into()).is_none()
}

fn files(tool: &Tool<'_>, stretches: &[Stretch]) -> Vec<File> {
    let (info, mut files) = (tool.shader.debug_info(), BTreeMap::<&str, FileIndex<'_>>::new());
    let (mut entered, mut positions) = (foldhash::HashSet::<Instance>::default(), Positions::default());
    for (&Stretch { func, ref code }, block) in stretches.iter().zip(0..) {
        for &inst in code.iter().filter(|&&inst| stands_for_its_line(tool, func, inst)) {
            let mut next = tool.shader.module.bodies[func].location(inst);
            while let Some(location) = next {
                let (position, instance) = (positions.get(info, location), (func, location.inlined_at));
                let lines = &mut files.entry(position.file).or_default().lines;
                let blocks = lines.entry(position.line).or_default().entry(instance).or_default();
                if blocks.last() != Some(&block) {
                    blocks.push(block);
                }
                // A call's line runs as often as the first block of what was inlined for it, and no other.
                if !entered.insert(instance) {
                    break;
                }
                if let Some(function) = position.function {
                    let functions = &mut files.entry(function.file).or_default().functions;
                    functions.entry((function.line, function.name)).or_default().insert(instance, block);
                }
                next = location.inlined_at.and_then(|call| info.location(call));
            }
        }
    }

    let mut sources = SourceLines::default();
    let file = |(name, FileIndex { functions, lines }): (&str, FileIndex<'_>)| {
        let functions = (functions.into_iter()).map(|((line, name), copies)| Function {
            name: name.into(),
            line,
            entries: copies.into_values().collect(),
        });
        let lines = (lines.into_iter().filter(|&(line, _)| line != 0)).map(|(line, copies)| Line {
            line,
            text: sources.get(info, name, line).unwrap_or_default().trim().to_owned(),
            copies: copies.into_values().collect(),
        });
        File { name: name.to_owned(), functions: functions.collect(), lines: lines.collect() }
    };
    files.into_iter().map(file).collect()
}
