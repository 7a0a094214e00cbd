//! Fixing constant-buffer values, and optimizing for them.

use dxil_container::Program;
use dxil_opt::specialize::{Assignment, Specialization};

use crate::{Log, Pipeline, Result};

impl Pipeline {
    /// Fixes these values, and runs the steps as often as that pays. For several variants, clone the program first.
    pub fn specialize(&self, program: &mut Program, assignments: &[Assignment], log: &mut Log) -> Result<()> {
        let values = Specialization::new(program.shader(), assignments)?;
        values.replace_certain_loads(program.shader_mut());
        self.run(program, log)?;
        // An unrolled loop reads its array at constant places, which is better than any table.
        while values.replace_certain_loads(program.shader_mut()) {
            self.run(program, log)?;
        }
        if values.replace_remaining_loads(program.shader_mut())? {
            self.run(program, log)?;
        }
        // The values alone may be ones that the validator refuses, such as a zero divisor.
        dxil_opt::legalize(program.shader_mut(), &mut dxil_analysis::Session::new(self.settings));
        Ok(())
    }
}
