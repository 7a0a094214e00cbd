//! Validating and signing files.

use dxil_container::{Container, Digest};
use dxil_validate::{Options, Report};
use serde::Serialize;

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

/// What the hash in a container's header tells Direct3D.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Signing {
    /// It matches the content.
    Signed,
    /// It is zero.
    Unsigned,
    /// It asks for the check to be skipped.
    Bypass,
    /// It marks a preview shader model.
    Preview,
    /// It does not match: the file was changed after signing.
    Wrong,
}

impl Signing {
    pub(crate) fn of(container: &Container, file: &[u8]) -> Self {
        match container.digest {
            Digest::UNSIGNED => Self::Unsigned,
            Digest::BYPASS => Self::Bypass,
            Digest::PREVIEW => Self::Preview,
            digest if digest == Digest::of_container(&file[..container.size()]) => Self::Signed,
            _ => Self::Wrong,
        }
    }
}
