//! From a program to a signed container, and who is to blame if it is not valid.

use dxil_analysis::Step;
use dxil_container::{Finalized, Program, SaveOptions, Saved};
use dxil_instrument::coverage;
use dxil_instrument::tool::reserved_parameters;
use dxil_shader::{Shader, Version};
use dxil_validate::{Options, Severity, validate_module};

use crate::loading::verify;
use crate::{Error, Pipeline, Result, validate};

/// Brings all that is derived from the code up to date, validates the result, and writes the signed container.
///
/// A shader that is [only for the linker](is_signable) stays unsigned, as DXC leaves it.
/// So does a shader that has an [`unsigned_reason`], if that is all that is wrong with it.
pub fn save(program: Program, options: &SaveOptions) -> Result<Saved> {
    if !is_signable(program.shader()) {
        return save_unsigned(program, options);
    }
    let preamble = dxil_validate::validate_preamble(&program.shader().module);
    if !preamble.is_valid() {
        return Err(Error::Invalid(preamble));
    }
    let reserved = reserved_parameters(&program.shader().facts);
    let finalized = finalize(program, options)?;
    match dxil_validate::validate_finalized(&finalized) {
        report if report.is_valid() => Ok(finalized.into_signed()?),
        report if report.count(Severity::Error) == reserved => Ok(finalized.into_unsigned()?),
        report => Err(Error::Invalid(report)),
    }
}

/// Why [`save`] leaves a shader unsigned that Direct3D could run.
pub fn unsigned_reason(shader: &Shader) -> Option<&'static str> {
    (reserved_parameters(&shader.facts) > 0).then_some(
        "its root signature names the register space that is reserved for PIX, which no validator accepts; \
        give the pass another with `space=N`, or use `dxil instrument`",
    )
}

/// The same without validating. Direct3D refuses the container until it is [signed](crate::sign).
pub fn save_unsigned(program: Program, options: &SaveOptions) -> Result<Saved> {
    Ok(finalize(program, options)?.into_unsigned()?)
}

/// Whether the shader is for Direct3D. A `lib_6_x` library is only for the linker, and no validator accepts one.
pub fn is_signable(shader: &Shader) -> bool {
    shader.facts.shader_model != Version::OFFLINE_LIBRARY
}

fn finalize(program: Program, options: &SaveOptions) -> Result<Finalized> {
    if program.is_changed() {
        verify(&program.shader().module).map_err(Error::IllFormed)?;
    }
    Ok(program.finalize(options)?)
}

impl Error {
    /// An error of [`save`] that names the pass of `pipeline` that is not meant for containers, if any.
    pub fn given_passes(self, pipeline: &Pipeline) -> Self {
        match (self, pass_beyond_dxil(pipeline)) {
            (Self::Invalid(report), Some(pass)) => Self::BeyondDxil { pass, report },
            (other, _) => other,
        }
    }

    /// An error of [`save`] that owns up to a bug if only our passes came between it and a valid `input`.
    pub fn given_input(self, input: &[u8]) -> Self {
        let is_input_valid = || validate(input, Options::default()).is_ok_and(|report| report.is_valid());
        // The validator judges a container by the driver's module, and passes run on the one that says most.
        let blame = |problems| {
            let whole = Program::load(input).map(|program| validate_module(program.into_module(), Options::default()));
            match whole {
                Ok(report) if !report.is_valid() => Self::DamagedDebugInfo(report),
                _ => Self::Spoilt(problems),
            }
        };
        match self {
            Self::Invalid(report) if is_input_valid() => blame(report.to_string()),
            Self::IllFormed(problems) if is_input_valid() => blame(problems),
            other => other,
        }
    }
}

/// The first pass that is asked for what DXIL does not allow, and is so only for text and bitcode.
fn pass_beyond_dxil(pipeline: &Pipeline) -> Option<&'static str> {
    let goes_beyond = |step: &&Step| dxil_opt::goes_beyond_dxil(step) || coverage::writes_weights(step);
    pipeline.steps.iter().find(goes_beyond).map(|step| step.pass.name)
}

#[cfg(test)]
mod tests {
    use dxil_container::DebugInput;

    use super::*;
    use crate::load;

    const VALID: &[u8] = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");

    #[test]
    fn spoiling_a_valid_shader_is_called_our_bug() {
        let mut program = load(VALID, DebugInput::Embedded).unwrap();
        program.shader_mut().module.cx.triple.clear();
        let message = save(program, &SaveOptions::default()).unwrap_err().given_input(VALID).to_string();
        assert!(message.contains("a bug in dxil") && message.contains("META.TARGET"), "{message}");
    }

    #[test]
    fn only_passes_that_are_asked_to_leave_dxil_explain_an_invalid_result() {
        let pass = |list: &str| pass_beyond_dxil(&list.parse().unwrap());
        assert_eq!(pass("-O3 loop-idiom loop-idiom,memory=false sample-profile,hints"), None);
        assert_eq!(
            ["dce sample-profile", "loop-idiom,memory", "lower-expect"].map(pass),
            ["sample-profile", "loop-idiom", "lower-expect"].map(Some)
        );
    }
}
