//! The passes that DXC's lists name and we have no need of. Each is accepted, and changes nothing.

use dxil_analysis::{Group, Pass, PassOption, Run};

const ALIASING: &str = "Changes nothing: there is one alias analysis, and it is always on";
const ON_DEMAND: &str = "Changes nothing: analyses run when a pass asks for them";
const ONE_TARGET: &str = "Changes nothing: the target is always DXIL";
const PAUSE: &str = "Changes nothing: a module never says where its pipeline stopped";

const fn accepted(name: &'static str, summary: &'static str, options: &'static [PassOption]) -> Pass {
    Pass { name, group: Group::Accepted, summary, options, run: Run::Module(|_| Ok(false)) }
}

pub(crate) static PASSES: &[Pass] = &[
    accepted("assumption-cache-tracker", ON_DEMAND, &[]),
    accepted("basicaa", ALIASING, &[]),
    accepted("cfl-aa", ALIASING, &[]),
    accepted("delinearize", ON_DEMAND, &[]),
    accepted("dxil-value-cache", ON_DEMAND, &[]),
    accepted("globalsmodref-aa", ALIASING, &[]),
    accepted("hlsl-passes-nopause", PAUSE, &[]),
    accepted("hlsl-passes-pause", PAUSE, &[]),
    accepted("hlsl-passes-resume", PAUSE, &[]),
    accepted("iv-users", ON_DEMAND, &[]),
    accepted("loop-accesses", ON_DEMAND, &[]),
    accepted(
        "lowerbitsets",
        "Changes nothing: shaders have no bit sets of virtual tables",
        &[PassOption::ignored("lowerbitsets-avoid-reuse")],
    ),
    accepted("no-aa", ALIASING, &[]),
    accepted("prune-eh", "Changes nothing: shaders have no exceptions", &[]),
    accepted("red", ON_DEMAND, &[]),
    accepted(
        "rewrite-symbols",
        "Changes nothing: `dxil-rename-resources` renames what a shader has",
        &[PassOption::ignored("DL"), PassOption::ignored("rewrite-map-file")],
    ),
    accepted("scev-aa", ALIASING, &[]),
    accepted("scoped-noalias", ALIASING, &[PassOption::ignored("enable-scoped-noalias")]),
    accepted("targetlibinfo", ONE_TARGET, &[PassOption::ignored("TLIImpl"), PassOption::ignored("vector-library")]),
    accepted("tbaa", ALIASING, &[PassOption::ignored("enable-tbaa")]),
    accepted("tti", ONE_TARGET, &[PassOption::ignored("TIRA")]),
];
