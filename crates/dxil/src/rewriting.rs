//! The jobs that load a shader, change it and save it, each in one call.

use crate::{Assignment, DebugInput, Level, Log, Pipeline, Program, Result, SaveOptions, load, save};

/// Runs `pipeline` on a container, bitcode or text, and gives the signed container.
pub fn optimize(input: &[u8], pipeline: &Pipeline) -> Result<Vec<u8>> {
    Ok(rewrite(input, pipeline, |program| pipeline.run(program, &mut Log::default()))?.0)
}

/// Fixes members of constant buffers, optimizes for their values, and gives the signed container.
///
/// ```
/// # let compiled = include_bytes!("../tests/fixtures/specialize/cs_6_0.dxil");
/// let variant = dxil::specialize(compiled, &["taps=3".parse()?, "tint=1,0.5,0".parse()?])?;
/// assert!(!dxil::disassemble(&variant, None)?.contains("phi"));
/// # Ok::<(), dxil::Error>(())
/// ```
pub fn specialize(input: &[u8], assignments: &[Assignment]) -> Result<Vec<u8>> {
    let pipeline = Pipeline::from(Level::O3);
    Ok(rewrite(input, &pipeline, |program| pipeline.specialize(program, assignments, &mut Log::default()))?.0)
}

/// Encodes a container, bitcode or text afresh, as a signed container.
pub fn assemble(input: &[u8]) -> Result<Vec<u8>> {
    let touch = |program: &mut Program| {
        program.mark_changed();
        Ok(())
    };
    Ok(rewrite(input, &Pipeline::default(), touch)?.0)
}

/// The signed container after `edit`, and what that gave. The `passes` that it runs may explain an invalid result.
pub(crate) fn rewrite<T>(
    input: &[u8],
    passes: &Pipeline,
    edit: impl FnOnce(&mut Program) -> Result<T>,
) -> Result<(Vec<u8>, T)> {
    let mut program = load(input, DebugInput::Embedded)?;
    let result = edit(&mut program)?;
    let saved =
        save(program, &SaveOptions::default()).map_err(|error| error.given_passes(passes).given_input(input))?;
    Ok((saved.container, result))
}
