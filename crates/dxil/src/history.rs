//! Running passes and keeping what each one changed.

use dxil_container::Program;
use dxil_report::{History, Snapshot};
use dxil_shader::Shader;

use crate::{Log, Pipeline, Result, listing};

impl Pipeline {
    /// Runs the steps as [`run`](Self::run) does, and also gives their history, as far as they got.
    ///
    /// ```
    /// # let compiled = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");
    /// let mut program = dxil::load(compiled, Default::default())?;
    /// let (history, outcome) = dxil::Pipeline::from(dxil::Level::O1).run_recorded(&mut program, &mut Default::default());
    /// outcome?;
    /// assert!(history.html("text", None).contains("<del>"));
    /// # Ok::<(), dxil::Error>(())
    /// ```
    pub fn run_recorded(&self, program: &mut Program, log: &mut Log) -> (History, Result<()>) {
        let mut history = History::new(snapshot(program.shader()), program.shader().module.instruction_count());
        let outcome = Self { time_passes: true, ..self.clone() }.run_checked(program, log, |shader, step| {
            history.record(step.name, Some(step.time), step.instructions, step.changed.then(|| snapshot(shader)));
            Ok(())
        });
        // A step that fails its checks is not seen above, and neither is the mending after the last.
        let name = match &outcome {
            Err(crate::Error::Pass { name, .. }) => name,
            _ => "legalize",
        };
        let last = snapshot(program.shader());
        if !history.ends_with(&last) {
            history.record(name, None, program.shader().module.instruction_count(), Some(last));
        }
        (history, outcome)
    }
}

/// A shader's listing, for comparing with a later one.
pub fn snapshot(shader: &Shader) -> Snapshot {
    Snapshot::of(shader, |module| listing(module).module())
}
