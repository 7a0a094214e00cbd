//! Running files on the CPU.

use dxil_container::{DebugInput, Program};
use dxil_exec::equiv;
use dxil_exec::pipeline::{Outcome, Pipeline};
use dxil_shader::Shader;

use crate::{Result, load};

/// Runs containers, bitcode or text as a pipeline file says: one for each of its `Shaders`, in their order.
///
/// The example `build_shader` runs one, and checks what it wrote.
pub fn run<'p>(file: &'p Pipeline, inputs: &[impl AsRef<[u8]>], options: &dxil_exec::Options) -> Result<Outcome<'p>> {
    let shaders = inputs.iter().map(|input| shader(input.as_ref())).collect::<Result<Vec<_>>>()?;
    Ok(file.run(&shaders.iter().collect::<Vec<_>>(), options)?)
}

/// Runs two containers, bitcode or text on the same generated inputs, and reports the first difference.
///
/// ```
/// # let compiled = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");
/// let white = dxil::optimize(compiled, &"hlsl-dxil-constantColor".parse()?)?;
/// assert!(dxil::equiv(compiled, &white, &Default::default())?.difference.is_some());
/// # Ok::<(), dxil::Error>(())
/// ```
pub fn equiv(first: &[u8], second: &[u8], options: &equiv::Options) -> Result<equiv::Report> {
    Ok(equiv::equiv(&shader(first)?, &shader(second)?, options)?)
}

fn shader(input: &[u8]) -> Result<Shader> {
    load(input, DebugInput::Embedded).map(Program::into_shader)
}
