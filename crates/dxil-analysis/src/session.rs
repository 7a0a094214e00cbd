//! Running passes on one shader.

use dxil_shader::Shader;

use crate::{Analyses, ModuleUnit, PassError, Run, Settings, Step};

/// What lasts from one pass to the next on one shader: its cached analyses, and the passes' reports.
#[derive(Debug, Default)]
pub struct Session {
    settings: Settings,
    analyses: Vec<Analyses>,
    /// The text that passes have written for the user.
    pub report: String,
}

impl Session {
    /// A session for one shader.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Runs one step, and answers whether it changed the shader.
    pub fn run(&mut self, shader: &mut Shader, step: &Step) -> Result<bool, PassError> {
        let Self { settings, analyses, report } = self;
        let mut unit = ModuleUnit { shader, options: &step.options, settings: *settings, report, analyses };
        match step.pass.run {
            Run::Function(pass) => Ok(unit.for_each_function(pass)),
            Run::Module(pass) => pass(&mut unit),
        }
    }
}
