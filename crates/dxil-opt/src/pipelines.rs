//! The pipelines behind `-O0` to `-O3`.

use dxil_analysis::{Pass, Step};

use crate::{dead, flow, loops, memory, reassociate, simplify, stepping, waves};

/// How hard to optimize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Not at all.
    O0,
    /// Clean-up only.
    O1,
    /// Everything that does not make the code larger.
    O2,
    /// Everything.
    #[default]
    O3,
}

/// Each pass, with the lowest level that runs it.
#[rustfmt::skip]
static STEPS: &[(Level, &Pass)] = {
    use Level::*;
    &[
        // Get out of memory, and merge what is equal while every use still shows.
        (O1, &stepping::END_STEPPING),
        (O1, &flow::SIMPLIFYCFG),
        (O2, &memory::GLOBALOPT),
        (O2, &memory::SROA),
        (O1, &memory::MEM2REG),
        (O1, &simplify::SIMPLIFY),
        // Loops shed their invariants first, so that unrolling neither counts nor copies them.
        (O2, &loops::LICM),
        (O3, &loops::UNROLL),
        (O2, &loops::INDVARS),
        // Indices that have become constant free more arrays.
        (O2, &memory::SROA),
        (O2, &memory::HOIST_CONSTANT_ARRAYS),
        (O2, &memory::CONSTMERGE),
        (O2, &waves::UNIFORM_WAVES),
        // Now that uses are known, rewrite whole expressions.
        (O1, &flow::SIMPLIFYCFG),
        (O2, &simplify::GVN),
        (O2, &reassociate::REASSOCIATE),
        (O2, &dead::BDCE),
        (O2, &memory::DSE),
        (O2, &memory::MERGE_ACCESSES),
        (O2, &dead::ADCE),
        // Arms that have shrunk may be flattened, which makes more to combine.
        (O1, &flow::SIMPLIFYCFG),
        (O1, &simplify::COMBINE),
        (O2, &dead::TRIM_LOADS),
        (O2, &dead::REDUNDANT_DEBUG_VALUES),
        (O1, &dead::GLOBALDCE),
    ]
};

impl Level {
    /// The passes of this level, in order.
    pub fn pipeline(self) -> Vec<Step> {
        STEPS.iter().filter(|&&(lowest, _)| lowest <= self).map(|&(_, pass)| pass.into()).collect()
    }
}
