//! Reading the counts of a coverage run back into the shader, as weights on its branches.
//!
//! ```text
//! br i1 %c, label %rare, label %join      =>      br i1 %c, label %rare, label %join, !prof !{!"branch_weights", i32 3, i32 997}
//! ```
//!
//! The counts are of blocks. Those of edges follow, since what enters a block leaves it: wherever all edges on one
//! side of a block are known but one, so is that. Blocks go by the numbers of their instructions, so the pass has to
//! get the very shader that was instrumented.

use std::collections::BTreeMap;

use dxil_analysis::{
    FunctionUnit, Group, ModuleUnit, OptionKind, Options, Pass, PassError, PassOption, Run, Step, set_branch_weights,
};
use dxil_ir::graph::reverse_post_order;
use dxil_ir::metadata::{MetaKind, Node};
use dxil_ir::{Block, Body, Extras, Func, Inst, InstData, Module, Op};
use serde_json::Value as Json;

use crate::Kind;
use crate::tool::Numbering;

const FILE: PassOption = PassOption {
    name: "sample-profile-file",
    kind: OptionKind::Text(""),
    summary: "The report of this shader's coverage, as `dxil decode --json` or `dxil run --json` wrote it",
};
const COUNTS: PassOption =
    PassOption { name: "counts", kind: OptionKind::Text(""), summary: "The text of such a file, in its place" };
const ITERATIONS: PassOption = PassOption {
    name: "sample-profile-max-propagate-iterations",
    kind: OptionKind::Int(100),
    summary: "The most times that counts are passed on from blocks to edges",
};
const HINTS: PassOption = PassOption {
    name: "hints",
    kind: OptionKind::Bool(false),
    summary: "In place of weights, marks [branch] where a way is seldom taken, which is legal DXIL",
};

pub(crate) static SAMPLE_PROFILE: Pass = Pass {
    name: "sample-profile",
    group: Group::Catalogue,
    summary: "Weighs branches by the counts of instrprof. Weights are not legal DXIL, so they are for text and bitcode output",
    options: &[FILE, COUNTS, ITERATIONS, HINTS],
    run: Run::Module(annotate),
};

/// With a thread in this many going one way, whole waves often do not.
const SELDOM: u64 = 32;

/// The count of each stretch of code, by the number of an instruction in it.
type Profile = BTreeMap<u32, u64>;

/// Each branch of a function, with the weights of its ways.
type Weights = Vec<(Inst, Vec<u64>)>;

/// The reports of coverage that `dxil decode` or `dxil run` wrote. A run has one for each of its shaders.
fn parse(text: &str) -> Result<Vec<Profile>, String> {
    let json: Json = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
    let of_run = json["shaders"].as_array().into_iter().flatten().map(|shader| &shader["reports"]);
    let reports = of_run.chain([&json]).filter_map(Json::as_array).flatten();
    let count =
        |block: &Json| Some((block["site"]["instruction"].as_u64()?.try_into().ok()?, block["count"].as_u64()?));
    let profile =
        |report: &Json| report["findings"]["blocks"].as_array()?.iter().map(count).collect::<Option<Profile>>();
    let profiles: Option<Vec<Profile>> =
        reports.filter(|report| report["kind"] == Kind::Coverage.name()).map(profile).collect();
    profiles.filter(|profiles| !profiles.is_empty()).ok_or_else(|| "this is no report of coverage".to_owned())
}

fn read(options: &Options) -> Result<Vec<Profile>, String> {
    match (options.text(&FILE), options.get(&COUNTS).is_some()) {
        ("", false) => Err(format!("name the counts, as in `sample-profile,{}=counts.json`", FILE.name)),
        (path, false) => Err(format!("{path} has not been read; call `Pipeline::load_files` before the run")),
        ("", true) => parse(options.text(&COUNTS)),
        (path, true) => parse(options.text(&COUNTS)).map_err(|error| format!("{path}: {error}")),
    }
}

/// The file that a step of `sample-profile` names. No pass reads a file, so its text goes to [`set_profile`].
pub fn profile_file(step: &Step) -> Option<&str> {
    step.runs(&SAMPLE_PROFILE).then(|| step.options.text(&FILE)).filter(|path| !path.is_empty())
}

/// Gives a step of `sample-profile` its counts.
pub fn set_profile(step: &mut Step, text: &str) {
    step.options.set(&COUNTS, text).expect("the option takes any text");
}

/// Whether `step` turns counts into branch weights, which DXIL does not allow.
pub fn writes_weights(step: &Step) -> bool {
    step.runs(&SAMPLE_PROFILE) && !step.options.bool(&HINTS)
}

/// The weights in each function, if the profile counts just the blocks that there are.
fn fit(module: &Module, mut profile: Profile, iterations: i64) -> Option<BTreeMap<Func, Weights>> {
    let (numbering, mut weighed) = (Numbering::of(module), BTreeMap::new());
    for (func, body) in module.bodies.iter() {
        let mut blocks = Vec::new();
        for block in reverse_post_order(body) {
            let found: Vec<u64> =
                body.insts(block).filter_map(|inst| profile.remove(&numbering.get(func, inst)?)).collect();
            if !found.is_empty() || body[body.terminator(block)].op != Op::Unreachable {
                blocks.push((block, [*found.first()?, *found.last()?]));
            }
        }
        weighed.insert(func, weights(body, &blocks, iterations));
    }
    profile.is_empty().then_some(weighed)
}

fn annotate(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let mut profiles = read(unit.options).map_err(PassError)?.into_iter();
    let weighed = profiles
        .find_map(|profile| fit(&unit.shader.module, profile, unit.options.int(&ITERATIONS)))
        .ok_or_else(|| {
            PassError("the counts are of other code; run this pass first, on the shader that was instrumented".into())
        })?;
    Ok(unit.for_each_function(|unit| {
        for (branch, weights) in &weighed[&unit.func] {
            if unit.options.bool(&HINTS) {
                hint(unit, *branch, weights);
            } else {
                set_branch_weights(unit.cx, unit.body, *branch, weights);
            }
        }
    }))
}

/// How often each way of each branch was taken, where that follows from how often blocks were entered and left.
fn weights(body: &Body, blocks: &[(Block, [u64; 2])], iterations: i64) -> Weights {
    let mut edges = BTreeMap::<(Block, Block), u64>::new();
    for _ in 0..iterations {
        let known = edges.len();
        for &(block, [entering, leaving]) in blocks {
            let ways_in: Vec<_> = body.predecessors(block).map(|source| (source, block)).collect();
            let ways_out: Vec<_> = body.successors(block).map(|target| (block, target)).collect();
            for (mut side, total) in [(ways_in, entering), (ways_out, leaving)] {
                side.sort_unstable();
                side.dedup();
                let rest =
                    side.iter().filter_map(|edge| edges.get(edge)).fold(total, |rest, &part| rest.saturating_sub(part));
                side.retain(|edge| !edges.contains_key(edge));
                if side.len() == 1 || rest == 0 {
                    edges.extend(side.into_iter().map(|edge| (edge, rest)));
                }
            }
        }
        if edges.len() == known {
            break;
        }
    }
    let weigh = |&(block, _): &(Block, _)| {
        // The cases of a switch that share a target share its count.
        let share = |target| {
            Some(
                edges.get(&(block, target))?.div_ceil(body.successors(block).filter(|&it| it == target).count() as u64),
            )
        };
        let weights: Vec<u64> = body.successors(block).map(share).collect::<Option<_>>()?;
        (weights.len() > 1 && weights.iter().any(|&weight| weight > 0)).then(|| (body.terminator(block), weights))
    };
    blocks.iter().filter_map(weigh).collect()
}

/// A hint from the source stays, and the branches of a loop need none.
fn hint(FunctionUnit { cx, body, analyses, .. }: &mut FunctionUnit<'_>, branch: Inst, weights: &[u64]) {
    const NAME: &str = "dx.controlflow.hints";
    const BRANCH: u32 = 1;

    let (loops, block) = (analyses.loops(body), body.block_of(branch));
    let stays_in_round = body
        .successors(block)
        .all(|target| loops.of(block).is_none_or(|own| loops.contains(own, target) && loops.header(own) != target));
    let is_lopsided = matches!(*weights, [a, b] if a.min(b).saturating_mul(SELDOM) <= a.saturating_add(b));
    if is_lopsided && stays_in_round && body[branch].extras == Extras::NONE {
        let (node, number) = (cx.metadata.reserve(), cx.u32(BRANCH));
        let entries = [node, cx.metadata.string(NAME), cx.metadata.value(number)].map(Some);
        cx.metadata.define(node, MetaKind::Node(Node { distinct: true, ..Node::tuple(&entries) }));
        let extras = cx.extras.with_attachment(body[branch].extras, cx.metadata.attachment_kind(NAME), Some(node));
        body.set_data(branch, InstData { extras, ..body[branch] });
    }
}
