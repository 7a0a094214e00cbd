//! Running passes on one shader.

use dxil_ir::limits;
use dxil_shader::Shader;

use crate::{Analyses, Group, ModuleUnit, PassError, Run, Settings, Step};

/// What lasts from one pass to the next on one shader: its cached analyses, and the passes' reports.
#[derive(Debug, Default)]
pub struct Session {
    settings: Settings,
    analyses: Vec<Analyses>,
    /// How many times larger the passes that have no budget of their own have made the code, once one has run.
    growth: Option<f64>,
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
        if !matches!(step.pass.group, Group::Instrument | Group::Catalogue) {
            return self.run_unwatched(shader, step);
        }
        let before = shader.module.instruction_count().max(1);
        let changed = self.run_unwatched(shader, step)?;
        let after = shader.module.instruction_count().max(1);
        let growth = *self.growth.insert(self.growth.unwrap_or(1.0) * after as f64 / before as f64);
        if after > limits::SMALL_CODE_SIZE && growth > limits::PASS_GROWTH {
            return Err(PassError(format!(
                "the passes have made the code more than {} times as large, which is the limit",
                limits::PASS_GROWTH
            )));
        }
        Ok(changed)
    }

    fn run_unwatched(&mut self, shader: &mut Shader, step: &Step) -> Result<bool, PassError> {
        let Self { settings, analyses, report, .. } = self;
        let mut unit = ModuleUnit { shader, options: &step.options, settings: *settings, report, analyses };
        match step.pass.run {
            Run::Function(pass) => Ok(unit.for_each_function(pass)),
            Run::Module(pass) => pass(&mut unit),
        }
    }
}
