//! The names of DXC's passes that we do not run, and why.

use RefusalGroup::{Foreign, Later};

/// A name that is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// DXC's name for the pass.
    pub name: &'static str,
    /// Whether it could serve a shader at all.
    pub group: RefusalGroup,
    /// Why it is refused.
    pub reason: &'static str,
}

dxil_ir::coded_enum! {
    /// Whether a refused pass could serve a shader.
    pub enum RefusalGroup {
        /// It could.
        Later = 0 "later",
        /// It is LLVM's, for other languages and machines.
        Foreign = 1 "foreign",
    }
}

const NAMES_BY_REASON: &[(RefusalGroup, &str, &str)] = &[
    (Later, "not implemented", "loop-vectorize partial-inliner"),
    (Foreign, "debugs LLVM's own internals", "aa-eval count-aa deadarghaX0r debug-aa intervals print-memderefs"),
    (Foreign, "needs a CPU runtime; the checks of `dxil run` do this job", "asan asan-module dfsan msan tsan"),
    (
        Foreign,
        "works on machine code, which the GPU driver makes",
        "atomic-expand block-placement block-placement-stats branch-folder codegenprepare dead-mi-elimination \
         early-ifcvt edge-bundles expand-isel-pseudos finalize-mi-bundles if-converter implicit-null-checks \
         livedebugvars liveintervals liveregmatrix livestacks livevars localstackalloc machine-block-freq \
         machine-branch-prob machine-combiner machine-cp machine-cse machine-domfrontier machine-loops \
         machine-scheduler machine-sink machine-trace-metrics machinedomtree machineinstr-printer machinelicm \
         machinemoduleinfo machinepostdomtree machineverifier mir-printer opt-phis peephole-opts \
         phi-node-elimination post-RA-sched postmisched postrapseudos processimpdefs prologepilog shrink-wrap \
         simple-register-coalescing slotindexes spill-code-placement stack-coloring stack-slot-coloring \
         stackmap-liveness tailduplication targetpassconfig twoaddressinstruction unpack-mi-bundles \
         unreachable-mbb-elimination virtregmap virtregrewriter",
    ),
    (
        Foreign,
        "shaders have no garbage collector",
        "collector-metadata gc-analysis gc-lowering place-backedge-safepoints-impl place-safepoints \
         rewrite-statepoints-for-gc shadow-stack-gc-lowering",
    ),
    (Foreign, "shaders have no exceptions", "dwarfehprepare lowerinvoke sjljehprepare winehprepare"),
    (Foreign, "needs a CPU runtime; use instrprof", "insert-gcov-profiling sancov"),
    (Foreign, "shaders have no C library", "libcall-aa partially-inline-libcalls"),
    (Foreign, "Objective-C only", "objc-arc objc-arc-aa objc-arc-apelim objc-arc-contract objc-arc-expand pa-eval"),
    (Foreign, "shaders have no addressable stack", "safe-stack stack-protector"),
];

/// Every name that is refused, grouped by reason.
pub fn refusals() -> impl Iterator<Item = Refusal> {
    let each = |&(group, reason, names): &(_, _, &'static str)| {
        names.split(' ').map(move |name| Refusal { name, group, reason })
    };
    NAMES_BY_REASON.iter().flat_map(each)
}
