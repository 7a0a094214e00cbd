//! What validation tells its caller.

use std::fmt;

use serde::Serialize;

use crate::{Rule, Severity};

/// All that was found in one shader. It displays as its diagnostics, one after the other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[must_use]
pub struct Report {
    /// Errors before warnings; of each, first those of the whole module, then by function and instruction.
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Whether there is no error. Warnings leave a shader valid.
    pub fn is_valid(&self) -> bool {
        self.count(Severity::Error) == 0
    }

    /// How many diagnostics are this severe.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    /// Whether `rule` is broken.
    pub fn breaks(&self, rule: Rule) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.rule == rule)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics
            .iter()
            .enumerate()
            .try_for_each(|(position, diagnostic)| write!(f, "{}{diagnostic}", if position == 0 { "" } else { "\n" }))
    }
}

impl std::error::Error for Report {}

/// One broken rule, in one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule.
    pub rule: Rule,
    /// Whether it makes the shader invalid.
    pub severity: Severity,
    /// What is wrong, with the names and numbers of this case.
    pub message: String,
    /// The function, unless the fault is the module's or the container's.
    pub function: Option<String>,
    /// The instruction, as the module's listing has it.
    pub instruction: Option<String>,
    /// Where that comes from in HLSL, if debug information says.
    pub source: Option<SourceLine>,
    /// What to do about it.
    pub advice: &'static str,
}

/// A place in HLSL.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SourceLine {
    /// The file, as the compiler named it.
    pub file: String,
    /// Counted from one.
    pub line: u32,
    /// Counted from one; zero if unknown.
    pub column: u32,
    /// The line itself, if the source is embedded.
    pub text: Option<String>,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}[{}]: {}", self.severity, self.rule, printable(&self.message))?;
        if let Some(function) = &self.function {
            write!(f, "  in @{}", printable(function))?;
            self.instruction.iter().try_for_each(|instruction| write!(f, ": {instruction}"))?;
            writeln!(f)?;
        }
        if let Some(SourceLine { file, line, column, text }) = &self.source {
            write!(f, "  at {}:{line}:{column}", printable(file))?;
            text.iter().try_for_each(|text| write!(f, ": {}", printable(text.trim())))?;
            writeln!(f)?;
        }
        write!(f, "  help: {}", self.advice)
    }
}

/// Names come from the file, and must not reach a terminal as control codes.
fn printable(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|letter| match letter {
            '\t' => f.write_str(" "),
            _ if letter.is_control() => write!(f, "\\{:02X}", u32::from(letter)),
            _ => write!(f, "{letter}"),
        })
    })
}
