//! Entry points: their properties and signatures, and the code that reads and writes those.

use dxil_analysis::ModuleUnit;
use dxil_ir::{Func, Value};
use dxil_shader::Shader;

use crate::error::Result;
use crate::translate::{Lowered, Lowering, Place};

/// What the translation needs to know of the entry points.
#[derive(Debug, Default)]
pub(crate) struct Entries;

/// Runs before inlining. Fills in the entry points and the module's flags, takes `dx.fnprops` out, and refuses input
/// that has lost something. `wave_size` is the user's text, or empty.
pub(crate) fn prepare(_shader: &mut Shader, _wave_size: &str) -> Result<Entries> {
    Ok(Entries)
}

impl Entries {
    /// Whether the function's parameters and result give way to signatures, which leaves a `void()`.
    pub fn has_signatures(&self, _function: Func) -> bool {
        false
    }

    /// Runs once all functions are translated. The facts name the new functions by now.
    pub fn finish(self, _shader: &mut Shader) -> Result<()> {
        Ok(())
    }
}

/// At the start of a function: if it has signatures, sets its arguments and answers true.
pub(crate) fn enter(_l: &mut Lowering<'_>) -> bool {
    false
}

/// Before each return, given the high-level result: if the function has signatures, writes its outputs and answers true.
pub(crate) fn leave(_l: &mut Lowering<'_>, _result: Option<Value>) -> bool {
    false
}

/// Runs once variables are values and `[unroll]` loops are unrolled, and perhaps again later.
pub(crate) fn resolve(_unit: &mut ModuleUnit<'_>) -> Result<()> {
    Ok(())
}

/// An input or output, as a kind of memory.
#[derive(Clone, Debug)]
pub(crate) struct Port;

impl Port {
    /// The components at [`Lowering::positions`] of one leaf, as memory has them.
    pub fn read(&self, l: &mut Lowering<'_>, _leaf: &Place) -> Lowered {
        l.fail("inputs cannot be read yet").into()
    }

    pub fn write(&self, l: &mut Lowering<'_>, _leaf: &Place, _content: Lowered) {
        l.fail("outputs cannot be written yet");
    }

    pub fn is_read_only(&self) -> bool {
        false
    }
}
