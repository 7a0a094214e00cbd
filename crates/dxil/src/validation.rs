//! Validating and signing files.

use dxil_container::Container;
use dxil_validate::{Options, Report};

use crate::{Error, Format, Result, read_module};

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

    use crate::{SaveOptions, load, save};

    const VALID: &[u8] = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");

    #[test]
    fn spoiling_a_valid_shader_is_called_our_bug() {
        let mut program = load(VALID, DebugInput::Embedded).unwrap();
        program.shader_mut().module.cx.triple.clear();
        let message = save(program, &SaveOptions::default()).unwrap_err().given_input(VALID).to_string();
        assert!(message.contains("a bug in dxil") && message.contains("META.TARGET"), "{message}");
    }
}
