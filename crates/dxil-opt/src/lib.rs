//! Optimizing passes for DXIL.
//!
//! Most of the work is done by one fused sweep, in `simplify`. The other folders hold what needs more than a view of
//! one instruction: control flow, dead code, memory and loops. [`Level`] puts them in order.

mod dead;
mod edit;
mod floats;
mod flow;
mod fold;
mod hints;
mod legalize;
mod loops;
mod memory;
mod pipelines;
mod reassociate;
mod sccp;
mod simplify;
mod ssa;
mod stepping;

use dxil_analysis::Pass;

pub use legalize::legalize;
pub use pipelines::Level;

/// Every pass of this crate.
pub static PASSES: &[&Pass] = &[
    &dead::ADCE,
    &dead::DCE,
    &dead::DEAD_FUNCTIONS,
    &dead::DIE,
    &dead::ERASE_DEAD_REGION,
    &dead::GLOBALDCE,
    &dead::REMOVE_DISCARDS,
    &dead::STRIP_DEAD_PROTOTYPES,
    &flow::SIMPLIFYCFG,
    &loops::LCSSA,
    &loops::LICM,
    &loops::UNROLL,
    &memory::DSE,
    &memory::FIX_ARRAY_INIT,
    &memory::GLOBALOPT,
    &memory::HOIST_CONSTANT_ARRAYS,
    &memory::MEM2REG,
    &memory::SCALARREPL,
    &memory::SCALARREPL_SSA,
    &memory::SROA,
    &reassociate::REASSOCIATE,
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
];
