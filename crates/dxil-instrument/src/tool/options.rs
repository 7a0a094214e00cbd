//! Options that several passes have, and checked reading of numbers.

use std::ops::RangeInclusive;

use dxil_analysis::{OptionKind, Options, PassOption};

use super::RESERVED_SPACE;
use crate::{Error, Result};

/// The space of a pass's buffer. DXC has no such option.
pub const SPACE: PassOption = int("space", RESERVED_SPACE as i64, "The register space of the added buffer");
/// The same for a pass that is none of PIX's, and so keeps out of its space.
pub const FREE_SPACE: PassOption = int("space", 1000, "The space of the added buffer; by default the first free one");
/// The register of a pass's first buffer. DXC has no such option.
pub const REGISTER: PassOption = int("register", 0, "The register of the added buffer");
/// A kind's option for [`Tool::position`](super::Tool::position).
pub const POSITION_ROW: PassOption =
    int("position-row", 0, "Where the stage before puts SV_Position, if the shader lacks it; else the first free row");

/// An option that takes a whole number.
pub const fn int(name: &'static str, default: i64, summary: &'static str) -> PassOption {
    PassOption { name, kind: OptionKind::Int(default), summary }
}

/// An option that is off unless it is given.
pub const fn switch(name: &'static str, summary: &'static str) -> PassOption {
    PassOption { name, kind: OptionKind::Bool(false), summary }
}

/// The value or default of an option, which has to lie in `range`.
pub fn within(options: &Options, option: &PassOption, range: RangeInclusive<u32>) -> Result<u32> {
    let value = options.int(option);
    u32::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let found = if options.get(option).is_some() { format!("not {value}") } else { "and is required".to_owned() };
        bad(option, format!("takes {} to {}, {found}", range.start(), range.end()))
    })
}

/// The value or default of an option that takes any 32-bit number.
pub fn word(options: &Options, option: &PassOption) -> Result<u32> {
    within(options, option, 0..=u32::MAX)
}

/// The value of such an option, if it was given.
pub fn given(options: &Options, option: &PassOption) -> Result<Option<u32>> {
    options.get(option).map(|_| word(options, option)).transpose()
}

/// The error for an option's value. `cause` continues "option `name` ".
pub fn bad(option: &PassOption, cause: impl Into<String>) -> Error {
    Error::BadOption { option: option.name, cause: cause.into() }
}
