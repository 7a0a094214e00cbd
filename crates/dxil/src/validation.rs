//! Validating and signing files.

use dxil_container::Container;
use dxil_validate::{Options, Report};

use crate::{Error, Format, Pipeline, Result, read_module};

/// The validator's findings on a container, bitcode or text, just as it is: nothing is derived afresh.
///
/// It fails only on input that is no DXIL in any form, or on a bare module that cannot be read.
pub fn validate(input: &[u8], options: Options<'_>) -> Result<Report> {
    match Format::detect(input)? {
        Format::Container => Ok(dxil_validate::validate(input, options)),
        Format::Bitcode | Format::Text => Ok(dxil_validate::validate_module(read_module(input, None)?, options)),
        Format::Pdb => Err(Error::PdbAlone),
    }
}

/// A valid container with the hash that makes Direct3D trust it. No other byte changes.
pub fn sign(input: &[u8]) -> Result<Vec<u8>> {
    if Format::detect(input)? != Format::Container {
        return Err(Error::NotAContainer);
    }
    let report = dxil_validate::validate(input, Options::default());
    if !report.is_valid() {
        return Err(Error::Invalid(report));
    }
    let container = Container::parse(input)?;
    Ok([&container.to_signed_bytes()?, &input[container.size()..]].concat())
}

impl Error {
    /// An error of [`save`](crate::save) that names the pass of `pipeline` that is not meant for containers, if any.
    pub fn given_passes(self, pipeline: &Pipeline) -> Self {
        match (self, pipeline.pass_beyond_dxil()) {
            (Self::Invalid(report), Some(pass)) => Self::BeyondDxil { pass, report },
            (other, _) => other,
        }
    }

    /// An error of [`save`](crate::save) that owns up to a bug if only our passes came between it and a valid `input`.
    pub fn given_input(self, input: &[u8]) -> Self {
        let is_input_valid = || validate(input, Options::default()).is_ok_and(|report| report.is_valid());
        match self {
            Self::Invalid(report) if is_input_valid() => Self::Spoilt(report.to_string()),
            Self::IllFormed(problems) if is_input_valid() => Self::Spoilt(problems),
            other => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use dxil_container::DebugInput;

    use crate::{Pipeline, SaveOptions, load, save};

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
        let pass = |list: &str| list.parse::<Pipeline>().unwrap().pass_beyond_dxil();
        assert_eq!(pass("-O3 loop-idiom loop-idiom,memory=false sample-profile,hints"), None);
        assert_eq!(
            ["dce sample-profile", "loop-idiom,memory", "lower-expect"].map(pass),
            ["sample-profile", "loop-idiom", "lower-expect"].map(Some)
        );
    }
}
