//! The steps of lowering as passes: their options, their order, and DXC's names for them.

use dxil_analysis::{Group, ModuleUnit, OptionKind, Pass, PassOption, Run, Step};
use dxil_opt::{Level, lowering};

use crate::error::Result;
use crate::scalarizer::Splitting;
use crate::steps::{bind, finish, generate, scalarize, unroll_loops};
use crate::wave_sensitivity;

/// `[WaveSize]`, which the front end does not pass on.
pub const WAVE_SIZE: PassOption = PassOption {
    name: "WaveSize",
    kind: OptionKind::Text(""),
    summary: "The wave size that a compute shader asks for: N, or any",
};
pub(crate) const NOT_OPTIMIZED: PassOption = PassOption {
    name: "NotOptimized",
    kind: OptionKind::Bool(false),
    summary: "Keeps a place to stop on each line, and every variable; by default, if the front end had -Od",
};

const fn step(name: &'static str, summary: &'static str, run: fn(&mut ModuleUnit<'_>) -> Result<bool>) -> Pass {
    Pass { name, group: Group::Lower, summary, options: &[WAVE_SIZE, NOT_OPTIMIZED], run: Run::Module(run) }
}

static PARAMETERS: Pass = step("hl-legalize-parameter", "Copies the `in` parameters that a function writes", |unit| {
    Ok(lowering::honour_annotations(unit))
});
static GENERATE: Pass = step(
    "dxilgen",
    "Inlines, and turns aggregates, matrices, vectors, parameters and intrinsics into scalar DXIL",
    generate,
);
static UNROLL: Pass = Pass {
    options: &[
        WAVE_SIZE,
        NOT_OPTIMIZED,
        PassOption::ignored("MaxIterationAttempt"),
        PassOption::ignored("OnlyWarnOnFail"),
        PassOption::ignored("StructurizeLoopExits"),
    ],
    ..step("dxil-loop-unroll", "Unrolls [unroll] loops, and fails if one cannot be counted", unroll_loops)
};
static BIND: Pass =
    step("hlsl-dxil-lower-handle-for-lib", "Finds the resource of each handle, and gives out registers", bind);
static FINISH: Pass = step("finish-lowering", "Completes lowering, and drops what only the front end needed", finish);
static SCALARIZER: Pass = step(
    "scalarizer",
    "Splits arithmetic, selects and phis of vectors into scalar ones; of high-level IR, as part of dxilgen",
    |unit| scalarize(unit, Splitting::All),
);
static ELIMINATE_VECTORS: Pass = step(
    "dxil-elim-vector",
    "Takes a vector's elements from where they were put in; of high-level IR, as part of dxilgen",
    |unit| scalarize(unit, Splitting::Moves),
);

/// DXC's name for a part of one of our steps.
macro_rules! part_of {
    ($step:ident, $name:literal, $summary:literal $(, $option:literal)?) => {
        &Pass {
            name: $name,
            summary: $summary,
            options: &[WAVE_SIZE, NOT_OPTIMIZED $(, PassOption::ignored($option))?],
            ..$step
        }
    };
}

/// Every pass of this crate. The steps of lowering come first.
#[rustfmt::skip]
pub static PASSES: &[&Pass] = &[
    &PARAMETERS,
    part_of!(PARAMETERS, "hl-preprocess", "The same as hl-legalize-parameter"),
    part_of!(PARAMETERS, "hl-dfe", "The same as hl-legalize-parameter; dxilgen removes dead functions"),
    part_of!(PARAMETERS, "hlsl-hlemit", "The same as hl-legalize-parameter; metadata is always up to date"),
    part_of!(PARAMETERS, "hlsl-hlensure", "The same as hl-legalize-parameter; metadata is always up to date"),
    part_of!(PARAMETERS, "dxil-rewrite-output-arg-debug-info", "The same as hl-legalize-parameter; dxilgen describes out parameters"),
    &GENERATE,
    part_of!(GENERATE, "scalarrepl-param-hlsl", "Splits aggregates and parameters, as part of dxilgen"),
    part_of!(GENERATE, "scalarreplhlsl", "Splits aggregates, as part of dxilgen"),
    part_of!(GENERATE, "scalarreplhlsl-ssa", "Splits aggregates, as part of dxilgen"),
    &SCALARIZER,
    &ELIMINATE_VECTORS,
    part_of!(GENERATE, "hlmatrixlower", "Takes matrices apart, as part of dxilgen"),
    part_of!(GENERATE, "matrixbitcastlower", "Takes matrices in memory apart, as part of dxilgen"),
    part_of!(GENERATE, "static-global-to-alloca", "Makes static variables local, as part of dxilgen"),
    part_of!(GENERATE, "dynamic-vector-to-array", "Keeps vectors that are indexed at run time in arrays, as part of dxilgen", "ReplaceAllVectors"),
    part_of!(GENERATE, "multi-dim-one-dim", "Flattens arrays of arrays, as part of dxilgen"),
    part_of!(GENERATE, "dxil-cond-mem2reg", "Turns variables into values, as part of dxilgen", "NoOpt"),
    part_of!(GENERATE, "hl-expand-store-intrinsics", "Splits stores of structs to buffers, as part of dxilgen"),
    part_of!(GENERATE, "hlsl-dxil-cleanup-addrspacecast", "Follows pointers through casts, as part of dxilgen"),
    part_of!(GENERATE, "hlsl-dxil-precise", "Takes `fast` from what leads to a precise value, as part of dxilgen"),
    part_of!(GENERATE, "hlsl-dxil-convergent-mark", "Part of dxilgen; no pass moves a derivative, so none needs a mark"),
    part_of!(GENERATE, "hlsl-dxil-convergent-clear", "Part of dxilgen; there are no marks to clear"),
    part_of!(GENERATE, "hlsl-dxil-promote-local-resources", "Turns local resources into values, as part of dxilgen"),
    part_of!(GENERATE, "hlsl-dxil-promote-static-resources", "Turns static resources into values, as part of dxilgen"),
    part_of!(GENERATE, "hlsl-dxil-legalize-eval-operations", "Part of dxilgen"),
    part_of!(GENERATE, "invalidate-undef-resource", "Part of dxilgen; using a resource that is not set is an error"),
    part_of!(GENERATE, "hlsl-cleanup-dxbreak", "Drops the guards of the `break`s that no wave operation needs, as part of dxilgen"),
    part_of!(GENERATE, "resource-handle", "Makes handles of resources, as part of dxilgen"),
    part_of!(GENERATE, "hlsl-translate-dxil-raw-buffer", "Chooses the buffer operations of the shader model, as part of dxilgen"),
    &UNROLL,
    &BIND,
    part_of!(BIND, "hlsl-dxil-resources-to-handle", "Part of hlsl-dxil-lower-handle-for-lib"),
    part_of!(BIND, "hlsl-dxil-legalize-resources", "Part of hlsl-dxil-lower-handle-for-lib"),
    part_of!(BIND, "hlsl-dxil-cleanup-dynamic-resource-handle", "Part of hlsl-dxil-lower-handle-for-lib"),
    part_of!(BIND, "hlsl-dxil-allocate-resources-for-lib", "Part of hlsl-dxil-lower-handle-for-lib"),
    part_of!(BIND, "dxil-legalize-sample-offset", "Makes texel offsets constant, as part of hlsl-dxil-lower-handle-for-lib"),
    &FINISH,
    &wave_sensitivity::VALIDATE_WAVE_SENSITIVITY,
];

/// The passes that need high-level IR, or a shader on its way from there.
fn all_steps() -> impl Iterator<Item = &'static Pass> {
    PASSES.iter().copied().take_while(|pass| pass.name != FINISH.name).chain([&FINISH])
}

/// Whether a pass is a step for shaders that are [being lowered](crate::is_lowering).
pub fn is_step(pass: &Pass) -> bool {
    all_steps().any(|step| step.name == pass.name)
}

/// Whether a pass has anything to do for a shader that is not being lowered.
pub fn serves_dxil(pass: &Pass) -> bool {
    !is_step(pass) || [SCALARIZER.name, ELIMINATE_VECTORS.name].contains(&pass.name)
}

/// The optimizer's passes of a level, with the steps of lowering among them.
pub fn pipeline(level: Level) -> Vec<Step> {
    let mut generate = Step::from(&GENERATE);
    generate.options.set(&NOT_OPTIMIZED, if level == Level::O0 { "1" } else { "0" }).expect("both are truth values");
    let mut early = level.pipeline();
    let mut split_after = |name: &str| {
        let position = early.iter().position(|step| step.pass.name == name);
        early.split_off(position.map_or(early.len(), |position| position + 1))
    };
    // Registers go only to the resources that are used, so they are given out when as much has died as DXC lets die.
    let late = split_after("adce");
    // The optimizer's own unrolling comes after ours, for it would leave behind the exits that need a round's resource.
    let middle = split_after(if level == Level::O3 { "licm" } else { "simplify" });
    [vec![generate], early, vec![(&UNROLL).into()], middle, vec![(&BIND).into()], late, vec![(&FINISH).into()]].concat()
}

/// The step that completes what `steps` start, if they do not themselves.
pub fn completion(steps: &[Step]) -> Option<Step> {
    let is_preparation =
        |pass: &Pass| all_steps().take_while(|step| step.name != GENERATE.name).any(|step| step.name == pass.name);
    let has_started = steps.iter().any(|step| is_step(step.pass) && !is_preparation(step.pass));
    (has_started && steps.iter().all(|step| step.pass.name != FINISH.name)).then(|| (&FINISH).into())
}
