//! Putting pipelines together.

use dxil_analysis::Pass;

use crate::Pipeline;

impl Pipeline {
    /// Adds the steps of a [`Level`](crate::Level), a pass or another pipeline. The settings stay this one's.
    #[must_use]
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.steps.extend(next.into().steps);
        self
    }
}

impl From<&'static Pass> for Pipeline {
    fn from(pass: &'static Pass) -> Self {
        Self { steps: vec![pass.into()], ..Self::default() }
    }
}
