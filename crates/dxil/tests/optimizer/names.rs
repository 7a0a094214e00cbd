//! DXC's names for the general passes and their options all work here.

use dxil::analysis::Group;
use dxil::registry;

const CORE: &[(&str, &str)] = &[
    ("barrier", ""),
    ("constprop", ""),
    ("dce", ""),
    ("die", ""),
    ("dxil-dfe", ""),
    ("dxil-o0-legalize", ""),
    ("dxil-o0-simplify-inst", ""),
    ("early-cse", ""),
    ("globaldce", ""),
    ("hlsl-dxil-remove-discards", ""),
    ("hlsl-dxilemit", ""),
    ("hlsl-dxilfinalize", ""),
    ("hlsl-dxilload", ""),
    ("instcombine", "NoSink"),
    ("instsimplify", ""),
    ("mem2reg", ""),
    ("print-module", ""),
    ("sccp", ""),
    ("simplify-inst", ""),
    ("simplifycfg", "Threshold Ftor bonus-inst-threshold"),
    ("strip-dead-prototypes", ""),
    ("verify", "FatalErrors verify-debug-info"),
    ("viewid-state", ""),
];

const OPTIMIZE: &[(&str, &str)] = &[
    ("adce", ""),
    ("always-inline", "InsertLifetime InlineThreshold"),
    ("bdce", ""),
    ("break-crit-edges", ""),
    ("constmerge", ""),
    ("correlated-propagation", ""),
    ("deadargelim", ""),
    ("dse", ""),
    ("dxil-delete-redundant-debug-values", ""),
    ("dxil-erase-dead-region", ""),
    ("dxil-fix-array-init", ""),
    ("dxil-gvn-eliminate-region", ""),
    ("dxil-gvn-hoist", ""),
    ("dxil-loop-deletion", "NoSink"),
    ("dxil-remove-dead-blocks", ""),
    ("float2int", "float2int-max-integer-bw"),
    ("functionattrs", ""),
    ("globalopt", ""),
    ("gvn", "noloads enable-pre enable-load-pre max-recurse-depth"),
    ("hlsl-hca", ""),
    ("indvars", ""),
    ("inline", "InsertLifetime InlineThreshold"),
    ("ipsccp", ""),
    ("lcssa", ""),
    ("licm", "disable-licm-promotion"),
    ("loop-deletion", ""),
    ("loop-rotate", "MaxHeaderSize rotation-max-header-size"),
    ("loop-simplify", ""),
    (
        "loop-unroll",
        "Threshold Count AllowPartial Runtime unroll-threshold unroll-percent-dynamic-cost-saved-threshold \
         unroll-dynamic-cost-savings-discount unroll-max-iteration-count-to-analyze unroll-count \
         unroll-allow-partial unroll-runtime pragma-unroll-threshold StructurizeLoopExits",
    ),
    ("mldst-motion", ""),
    ("reassociate", "EnableAggressiveReassociation"),
    ("scalarrepl", "Threshold StructMemberThreshold ArrayElementThreshold ScalarLoadThreshold"),
    ("scalarrepl-ssa", "Threshold StructMemberThreshold ArrayElementThreshold ScalarLoadThreshold"),
    ("sroa", "RequiresDomTree SkipHLSLMat force-ssa-updater sroa-random-shuffle-slices sroa-strict-inbounds"),
];

#[test]
fn each_name_and_option_is_accepted() {
    for (group, rows) in [(Group::Core, CORE), (Group::Optimize, OPTIMIZE)] {
        for (name, options) in rows {
            assert_eq!(registry::find(name).unwrap().group, group, "{name}");
            for option in options.split_whitespace() {
                registry::step(&format!("{name},{option}=1")).unwrap();
            }
        }
    }
}
