//! Putting pipelines together.

use std::io;
use std::path::Path;

use dxil_analysis::Pass;
use dxil_instrument::coverage;

use crate::{Error, Pipeline, Result};

impl Pipeline {
    /// Adds the steps of a [`Level`](crate::Level), a pass or another pipeline. The settings stay this one's.
    #[must_use]
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.steps.extend(next.into().steps);
        self
    }

    /// Gives the steps the content of the files that their options name, as `sample-profile-file` does.
    ///
    /// ```
    /// let mut pipeline: dxil::Pipeline = "sample-profile,sample-profile-file=tests/passes/profile/counts.json".parse()?;
    /// pipeline.load_files(|path| std::fs::read(path))?;
    /// # Ok::<(), dxil::Error>(())
    /// ```
    pub fn load_files(&mut self, mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>) -> Result<()> {
        for step in &mut self.steps {
            let Some(path) = coverage::profile_file(step).map(Path::new) else { continue };
            let blame = |cause| Error::PassFile { path: path.into(), cause };
            let bytes = read(path).map_err(|error| blame(error.to_string()))?;
            let text = dxil_text::decode(&bytes).map_err(|error| blame(error.to_string()))?;
            coverage::set_profile(step, &text);
        }
        Ok(())
    }
}

impl From<&'static Pass> for Pipeline {
    fn from(pass: &'static Pass) -> Self {
        Self { steps: vec![pass.into()], ..Self::default() }
    }
}
