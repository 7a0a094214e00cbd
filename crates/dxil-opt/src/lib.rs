//! Optimizing passes for DXIL.
//!
//! Most of the work is done by one fused sweep, in `simplify`. The other folders hold what needs more than a view of
//! one instruction: control flow, dead code, memory, loops, calls, arithmetic, vectors and symbols. What they share is
//! in `edit` and `ssa`. [`Level`] puts the passes in order.

mod arithmetic;
mod calls;
mod dead;
mod edit;
mod floats;
mod flow;
mod fold;
mod hints;
mod legalize;
mod loops;
pub mod lowering;
mod memory;
mod outputs;
mod pipelines;

mod sccp;
mod simplify;
pub mod specialize;
pub mod spelling;
mod ssa;
mod stepping;
mod symbols;
mod vectors;
mod waves;

use dxil_analysis::{Pass, Step};

pub use legalize::legalize;
pub use pipelines::Level;

/// Whether `step` asks a pass of this crate for what DXIL does not allow.
pub fn goes_beyond_dxil(step: &Step) -> bool {
    step.runs(&flow::LOWER_EXPECT) || step.runs(&loops::IDIOM) && step.options.bool(&loops::MEMORY_IDIOMS)
}

/// Every pass of this crate.
pub static PASSES: &[&Pass] = &[
    &arithmetic::CONSTHOIST,
    &arithmetic::EXPAND_TRIGONOMETRY,
    &arithmetic::FLOAT2INT,
    &arithmetic::NARY_REASSOCIATE,
    &arithmetic::REASSOCIATE,
    &arithmetic::SLSR,
    &calls::ALWAYS_INLINE,
    &calls::ARGPROMOTION,
    &calls::DEADARGELIM,
    &calls::EXTRACT_BLOCKS,
    &calls::FUNCTIONATTRS,
    &calls::INLINE,
    &calls::INLINE_COST,
    &calls::IPCONSTPROP,
    &calls::IPSCCP,
    &calls::LOOP_EXTRACT,
    &calls::LOOP_EXTRACT_SINGLE,
    &calls::MERGEFUNC,
    &calls::TAILCALLELIM,
    &dead::ADCE,
    &dead::BDCE,
    &dead::DCE,
    &dead::DEAD_FUNCTIONS,
    &dead::DIE,
    &dead::DXIL_LOOP_DELETION,
    &dead::ELIMINATE_REGION,
    &dead::ERASE_DEAD_REGION,
    &dead::GLOBALDCE,
    &dead::LOOP_DELETION,
    &dead::REDUNDANT_DEBUG_VALUES,
    &dead::REMOVE_DISCARDS,
    &dead::STRIP_DEAD_PROTOTYPES,
    &dead::TRIM_LOADS,
    &flow::ADD_DISCRIMINATORS,
    &flow::BREAK_CRITICAL_EDGES,
    &flow::FLATTENCFG,
    &flow::JUMP_THREADING,
    &flow::LOWER_EXPECT,
    &flow::LOWER_SWITCH,
    &flow::MERGE_RETURN,
    &flow::MERGE_TAILS,
    &flow::SIMPLIFYCFG,
    &flow::SINK,
    &flow::SPECULATIVE_EXECUTION,
    &flow::STRUCTURIZE,
    &flow::UNREACHABLE_BLOCKS,
    &loops::DISTRIBUTE,
    &loops::IDIOM,
    &loops::INDVARS,
    &loops::INSTSIMPLIFY,
    &loops::INTERCHANGE,
    &loops::IRCE,
    &loops::LCSSA,
    &loops::LICM,
    &loops::LOOP_SIMPLIFY,
    &loops::REDUCE,
    &loops::REROLL,
    &loops::ROTATE,
    &loops::UNROLL,
    &loops::UNSWITCH,
    &memory::ALIGNMENT_FROM_ASSUMPTIONS,
    &memory::CONSTMERGE,
    &memory::DSE,
    &memory::FIX_ARRAY_INIT,
    &memory::GLOBALOPT,
    &memory::GLOBAL_MERGE,
    &memory::HOIST_CONSTANT_ARRAYS,
    &memory::LOAD_COMBINE,
    &memory::LOWER_ATOMICS,
    &memory::MEM2REG,
    &memory::MEMCPYOPT,
    &memory::MERGE_ACCESSES,
    &memory::REG2MEM,
    &memory::REG2MEM_HLSL,
    &memory::SCALARREPL,
    &memory::SCALARREPL_SSA,
    &memory::SEPARATE_CONSTANT_OFFSETS,
    &memory::SMALL_ARRAYS,
    &memory::SROA,
    &outputs::ELIMINATE_DYNAMIC_OUTPUTS,
    &outputs::PRESERVE_ALL_OUTPUTS,
    &sccp::SCCP,
    &simplify::COMBINE,
    &simplify::CONSTPROP,
    &simplify::CORRELATED_PROPAGATION,
    &simplify::EARLY_CSE,
    &simplify::GVN,
    &simplify::GVN_HOIST,
    &simplify::INSTCOMBINE,
    &simplify::INSTSIMPLIFY,
    &simplify::REMOVE_DEAD_BLOCKS,
    &simplify::SIMPLIFY,
    &simplify::SIMPLIFY_INST,
    &stepping::END_STEPPING,
    &stepping::O0_LEGALIZE,
    &stepping::O0_SIMPLIFY,
    &symbols::ELIMINATE_AVAILABLE_EXTERNALLY,
    &symbols::INSTNAMER,
    &symbols::INTERNALIZE,
    &symbols::METARENAMER,
    &symbols::RENAME_RESOURCES,
    &symbols::STRIP,
    &symbols::STRIP_DEAD_DEBUG_INFO,
    &symbols::STRIP_DEBUG_DECLARE,
    &symbols::STRIP_NONDEBUG,
    &vectors::BB_VECTORIZE,
    &vectors::SCALARIZE_OPERATIONS,
    &vectors::SLP_VECTORIZER,
    &waves::UNIFORM_WAVES,
];
