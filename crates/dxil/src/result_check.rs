//! Running a shader after passes, to find whether they change a result.

use dxil_analysis::{PassError, Settings};
use dxil_exec::equiv::{Difference, Options, equiv};
use dxil_shader::{Phase, Shader};

/// Compares each state of a shader with its first that can run, so that small drifts cannot add up unseen.
pub(crate) struct ResultCheck {
    reference: Option<Shader>,
    options: Options,
}

impl ResultCheck {
    pub fn new(shader: &Shader, settings: Settings) -> Self {
        Self { reference: runnable(shader), options: Options { exact: settings.strict_float, ..Options::default() } }
    }

    /// Makes `shader` the reference, if it is the first that can run.
    pub fn note(&mut self, shader: &Shader) {
        self.reference = self.reference.take().or_else(|| runnable(shader));
    }

    pub fn compare(&mut self, shader: &Shader) -> Result<(), PassError> {
        let Some(reference) = &self.reference else {
            self.note(shader);
            return Ok(());
        };
        let report = equiv(reference, shader, &self.options)
            .map_err(|error| PassError(format!("its results cannot be checked: {error}")))?;
        report.difference.map_or(Ok(()), |Difference { entry, place, values: [before, after], .. }| {
            Err(PassError(format!("it changed a result of {entry}: {place} was {before}, and is now {after}")))
        })
    }
}

fn runnable(shader: &Shader) -> Option<Shader> {
    (shader.facts.phase == Phase::Dxil).then(|| shader.clone())
}
