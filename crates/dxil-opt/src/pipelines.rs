//! The pipelines behind `-O0` to `-O3`.

use dxil_analysis::Step;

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

impl Level {
    /// The passes of this level, in order.
    pub fn pipeline(self) -> Vec<Step> {
        Vec::new()
    }
}
