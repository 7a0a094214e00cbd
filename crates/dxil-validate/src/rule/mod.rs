//! The rules, by name.

mod table;

use std::fmt;

use serde::Serialize;

pub use table::Rule;

/// Whether breaking a rule makes a shader invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The shader is invalid and is not signed.
    Error,
    /// The shader is valid, but drivers may break on it.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

impl Rule {
    /// The rule of this name, such as `INSTR.OLOAD`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }

    /// Whether breaking it makes a shader invalid.
    pub fn severity(self) -> Severity {
        if self.name().starts_with("LINT.") { Severity::Warning } else { Severity::Error }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

macro_rules! rules {
    ($($rule:ident $name:literal $problem:literal, $advice:literal;)*) => {
        /// Something that a shader must not do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("`", $name, "`: `", $problem, "`.")] $rule,)*
        }

        impl Rule {
            /// Every rule, by subject.
            pub const ALL: &'static [Self] = &[$(Self::$rule),*];

            /// The name in DXIL's specification, such as `INSTR.OLOAD`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name,)* }
            }

            /// What is wrong with a shader that breaks it.
            pub fn problem(self) -> &'static str {
                match self { $(Self::$rule => $problem,)* }
            }

            /// What to do about it.
            pub fn advice(self) -> &'static str {
                match self { $(Self::$rule => $advice,)* }
            }
        }
    };
}

use rules;
