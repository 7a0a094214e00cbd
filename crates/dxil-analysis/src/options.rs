//! The options of a pass.

use std::fmt;

/// An option that a pass accepts.
#[derive(Clone, Copy, Debug)]
pub struct PassOption {
    /// Its name, as DXC spells it.
    pub name: &'static str,
    /// Its type and default.
    pub kind: OptionKind,
    /// What it does, in a line.
    pub summary: &'static str,
}

impl PassOption {
    /// An option that only tunes DXC's internals: accepted with any value, and without effect.
    pub const fn ignored(name: &'static str) -> Self {
        Self { name, kind: OptionKind::Ignored, summary: "Has no effect" }
    }
}

/// The type of an option, with its default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each holds a default of that type")]
pub enum OptionKind {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(&'static str),
    /// See [`PassOption::ignored`].
    Ignored,
}

/// The value of an option.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each holds a value of that type")]
pub enum OptionValue {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
        }
    }
}

/// A value that does not fit its option.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("option `{option}` takes {expected}, not `{found}`")]
pub struct OptionError {
    /// The option's name.
    pub option: &'static str,
    /// What it takes.
    pub expected: &'static str,
    /// What it got.
    pub found: String,
}

/// The values that a user gave. A pass asks for each by its [`PassOption`], which has the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options(Vec<(&'static str, OptionValue)>);

impl Options {
    /// Sets an option from its text. No text, as in `-p pass,option`, means true.
    pub fn set(&mut self, option: &PassOption, text: &str) -> Result<(), OptionError> {
        let (value, expected) = match option.kind {
            OptionKind::Bool(_) => {
                // DXC looks only at the first letter, and prints `t` and `f` in its lists.
                let value = match text.as_bytes() {
                    [] | [b'1'] | [b't' | b'T', ..] => Some(true),
                    [b'0'] | [b'f' | b'F', ..] => Some(false),
                    _ => None,
                };
                (value.map(OptionValue::Bool), "true, false, 1 or 0")
            }
            OptionKind::Int(_) => (whole_number(text).map(OptionValue::Int), "a whole number"),
            OptionKind::Float(_) => (text.parse().ok().map(OptionValue::Float), "a number"),
            OptionKind::Text(_) | OptionKind::Ignored => (Some(OptionValue::Text(text.to_owned())), "text"),
        };
        let value = value.ok_or_else(|| OptionError { option: option.name, expected, found: text.to_owned() })?;
        self.0.retain(|(name, _)| *name != option.name);
        self.0.push((option.name, value));
        Ok(())
    }

    /// The value or default of an integer option that goes by several names.
    pub fn int_by_any_name(&self, names: &[&PassOption]) -> i64 {
        self.int(names.iter().find(|option| self.get(option).is_some()).unwrap_or(&names[0]))
    }

    /// The options that were set, in order.
    pub fn given(&self) -> &[(&'static str, OptionValue)] {
        &self.0
    }

    /// The value of an option, if it was set.
    pub fn get(&self, option: &PassOption) -> Option<&OptionValue> {
        self.0.iter().find(|(name, _)| *name == option.name).map(|(_, value)| value)
    }
}

/// Decimal, or hexadecimal after `0x`, or binary after `0b`.
fn whole_number(text: &str) -> Option<i64> {
    match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => i64::from_str_radix(digits, 16).ok(),
        Some(("0b" | "0B", digits)) => i64::from_str_radix(digits, 2).ok(),
        _ => text.parse().ok(),
    }
}

macro_rules! typed_getters {
    ($($name:ident $variant:ident $ty:ty,)*) => {
        impl Options {
            $(#[doc = concat!("The value or default of an option, which has to be an [`OptionKind::", stringify!($variant), "`].")]
            pub fn $name(&self, option: &PassOption) -> $ty {
                match (self.get(option), option.kind) {
                    (Some(OptionValue::$variant(value)), _) => typed_getters!(@borrow $variant value),
                    (_, OptionKind::$variant(default)) => default,
                    _ => panic!("option `{}` has another type", option.name),
                }
            })*
        }
    };
    (@borrow Text $value:ident) => { $value };
    (@borrow $variant:ident $value:ident) => { *$value };
}

typed_getters! {
    bool Bool bool,
    int Int i64,
    float Float f64,
    text Text &str,
}
