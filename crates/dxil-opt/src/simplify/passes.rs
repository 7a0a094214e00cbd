//! The named passes that are a sweep with some of its powers.

use dxil_analysis::{FunctionUnit, Group, OptionKind, Pass, PassOption, Run};

use super::{Powers, sweep};

macro_rules! sweeps {
    ($($pass:ident = $name:literal $group:ident [$($power:ident)*] [$($option:expr),*] $summary:literal;)*) => {
        $(pub(crate) static $pass: Pass = Pass {
            name: $name,
            group: Group::$group,
            summary: $summary,
            options: &[$($option),*],
            run: Run::Function(|unit| sweep(unit, Powers::empty()$(.union(Powers::$power))*)),
        };)*
    };
}

sweeps! {
    CONSTPROP = "constprop" Core [] []
        "Folds instructions and DXIL operations whose operands are constant";
    INSTSIMPLIFY = "instsimplify" Core [IDENTITIES] []
        "Replaces instructions by constants or existing values, and adds none";
    SIMPLIFY_INST = "simplify-inst" Core [IDENTITIES] []
        "The same as instsimplify";
    INSTCOMBINE = "instcombine" Core [IDENTITIES COMBINE ABSORB] [PassOption::ignored("NoSink")]
        "Rewrites instructions into fewer or cheaper ones, and never sinks any";
    EARLY_CSE = "early-cse" Core [IDENTITIES NUMBER LOADS] []
        "Merges equal instructions, and loads of what is already known";
    SIMPLIFY = "simplify" Core [IDENTITIES COMBINE NUMBER LOADS BRANCHES] []
        "Folds, rewrites, merges and follows constant branches, in one sweep";
    COMBINE = "combine" Core [IDENTITIES COMBINE ABSORB NUMBER LOADS BRANCHES] []
        "As simplify, and also rewrites whole expressions that have one use";
    CORRELATED_PROPAGATION = "correlated-propagation" Optimize [IDENTITIES BRANCHES] []
        "Uses what a branch's condition says of values in its arms";
    REMOVE_DEAD_BLOCKS = "dxil-remove-dead-blocks" Optimize [BRANCHES] []
        "Removes the blocks that constant conditions rule out";
    GVN_HOIST = "dxil-gvn-hoist" Optimize [NUMBER HOIST] []
        "Hoists what both arms of a branch compute";
}

const NO_LOADS: PassOption =
    PassOption { name: "noloads", kind: OptionKind::Bool(false), summary: "Leaves loads from memory alone" };
const ENABLE_PRE: PassOption = PassOption {
    name: "enable-pre",
    kind: OptionKind::Bool(true),
    summary: "Also merges instructions that are redundant on only some paths",
};

pub(crate) static GVN: Pass = Pass {
    name: "gvn",
    group: Group::Optimize,
    summary: "The whole simplifier: as combine, and also hoists partial redundancies",
    options: &[NO_LOADS, ENABLE_PRE, PassOption::ignored("enable-load-pre"), PassOption::ignored("max-recurse-depth")],
    run: Run::Function(gvn),
};

fn gvn(unit: &mut FunctionUnit<'_>) {
    let mut powers = Powers::all();
    powers.set(Powers::LOADS, !unit.options.bool(&NO_LOADS));
    powers.set(Powers::HOIST, unit.options.bool(&ENABLE_PRE));
    sweep(unit, powers);
}
