//! The pipelines behind `-O0` to `-O3`.

use std::ops::RangeInclusive;

use dxil_analysis::{Pass, Step};

use crate::{arithmetic, dead, flow, loops, memory, simplify, stepping, waves};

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

/// Each pass, with the levels that run it.
#[rustfmt::skip]
static STEPS: &[(RangeInclusive<Level>, &Pass)] = {
    use Level::*;
    &[
        // Get out of memory, and merge what is equal while every use still shows.
        (O1..=O3, &stepping::END_STEPPING),
        (O1..=O3, &flow::SIMPLIFYCFG),
        (O2..=O3, &memory::GLOBALOPT),
        (O2..=O3, &memory::SROA),
        (O1..=O1, &memory::MEM2REG),
        (O1..=O3, &simplify::SIMPLIFY),
        // Loops shed their invariants first, so that unrolling neither counts nor copies them.
        (O2..=O3, &loops::LICM),
        (O3..=O3, &loops::UNROLL),
        (O2..=O3, &loops::INDVARS),
        // Indices that have become constant free more arrays.
        (O2..=O3, &memory::SROA),
        (O2..=O3, &memory::HOIST_CONSTANT_ARRAYS),
        (O2..=O3, &memory::SMALL_ARRAYS),
        (O2..=O3, &memory::CONSTMERGE),
        (O2..=O3, &waves::UNIFORM_WAVES),
        // Now that uses are known, rewrite whole expressions.
        (O1..=O3, &flow::SIMPLIFYCFG),
        (O2..=O3, &simplify::GVN),
        (O2..=O3, &arithmetic::REASSOCIATE),
        (O2..=O3, &dead::BDCE),
        (O2..=O3, &flow::MERGE_TAILS),
        (O2..=O3, &memory::SMALL_ARRAYS),
        (O2..=O3, &memory::DSE),
        (O2..=O3, &memory::MERGE_ACCESSES),
        (O2..=O3, &dead::ADCE),
        // Arms that have shrunk may be flattened, which makes more to combine.
        (O1..=O3, &flow::SIMPLIFYCFG),
        (O1..=O3, &simplify::COMBINE),
        (O2..=O3, &memory::LOAD_COMBINE),
        (O2..=O3, &dead::TRIM_LOADS),
        // Last, so that nothing hoists it again or takes a grown arm for too costly to flatten.
        (O2..=O3, &flow::SINK),
        (O2..=O3, &dead::REDUNDANT_DEBUG_VALUES),
        (O1..=O3, &dead::GLOBALDCE),
    ]
};

impl Level {
    /// The passes of this level, in order.
    pub fn pipeline(self) -> Vec<Step> {
        STEPS.iter().filter(|(levels, _)| levels.contains(&self)).map(|&(_, pass)| pass.into()).collect()
    }
}
