//! Every pass, by name.
//!
//! ```
//! let step = dxil::registry::step("verify,FatalErrors=0")?;
//! assert_eq!(step.pass.name, "verify");
//!
//! let mistake = dxil::registry::step("verfy").unwrap_err();
//! assert_eq!(mistake.to_string(), "there is no pass `verfy`; did you mean `verify`?");
//! # Ok::<(), dxil::registry::Error>(())
//! ```

use dxil_analysis::{OptionError, Pass, Step};
use dxil_opt::spelling::closest;

pub use crate::refusals::{Refusal, RefusalGroup, refusals};

/// A mistake in `NAME[,KEY=VALUE]...`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No pass has this name.
    #[error("there is no pass `{name}`{}", hint(*.suggestion, "`dxil passes` lists them"))]
    UnknownPass {
        /// What was written.
        name: String,
        /// A name that is close to it.
        suggestion: Option<&'static str>,
    },
    /// DXC declares a pass of this name, and we do not run it.
    #[error("pass `{}` is refused: {}", .0.name, .0.reason)]
    Refused(Refusal),
    /// The pass has no such option.
    #[error("pass `{pass}` has no option `{name}`{}", hint(*.suggestion, &format!("see `dxil passes {pass}`")))]
    UnknownOption {
        /// The pass.
        pass: &'static str,
        /// What was written.
        name: String,
        /// An option that is close to it.
        suggestion: Option<&'static str>,
    },
    /// A second pass stands where an option belongs.
    #[error("`{second}` is a pass, not an option of `{first}`; name each on its own, as in `-p {first} -p {second}`")]
    PassAsOption {
        /// The pass before the comma.
        first: &'static str,
        /// The pass after it.
        second: &'static str,
    },
    /// A value does not fit its option.
    #[error("pass `{pass}`: {error}")]
    BadValue {
        /// The pass.
        pass: &'static str,
        /// The option and the value.
        error: OptionError,
    },
    /// There are only `-O0` to `-O3`.
    #[error("there is no level `-O{0}`; the levels are 0 to 3")]
    UnknownLevel(String),
}

fn hint(suggestion: Option<&str>, otherwise: &str) -> String {
    suggestion.map_or_else(|| format!("; {otherwise}"), |name| format!("; did you mean `{name}`?"))
}

/// Every pass.
pub fn all() -> impl Iterator<Item = &'static Pass> {
    dxil_opt::PASSES
        .iter()
        .chain(dxil_lower::PASSES)
        .chain(dxil_instrument::PASSES)
        .chain(crate::basic_passes::PASSES)
        .copied()
        .chain(dxil_report::passes())
        .chain(crate::unneeded::PASSES)
}

/// The pass of this name, which may start with a dash as it does in DXC's lists.
pub fn find(name: &str) -> Result<&'static Pass, Error> {
    let bare = name.strip_prefix('-').unwrap_or(name);
    let unknown = || match refusals().find(|refusal| refusal.name == bare) {
        Some(refusal) => Error::Refused(refusal),
        None => Error::UnknownPass { name: name.into(), suggestion: misspelt_pass(bare) },
    };
    all().find(|pass| pass.name == bare).ok_or_else(unknown)
}

/// Reads `NAME[,KEY=VALUE]...`. A key without a value means true.
pub fn step(text: &str) -> Result<Step, Error> {
    let mut pieces = text.split(',').map(str::trim);
    let pass = find(pieces.next().unwrap_or_default())?;
    let mut step = Step::from(pass);
    for piece in pieces.filter(|piece| !piece.is_empty()) {
        let (key, value) = piece.split_once('=').unwrap_or((piece, ""));
        let option = pass.options.iter().find(|option| option.name == key).ok_or_else(|| unknown_option(pass, key))?;
        step.options.set(option, value).map_err(|error| Error::BadValue { pass: pass.name, error })?;
    }
    Ok(step)
}

/// Reads what follows `-O`.
pub fn level(digit: &str) -> Result<dxil_opt::Level, Error> {
    use dxil_opt::Level::{O0, O1, O2, O3};

    let digit = if digit == "d" { "0" } else { digit };
    let level = digit.parse().ok().and_then(|index: usize| [O0, O1, O2, O3].get(index).copied());
    level.ok_or_else(|| Error::UnknownLevel(digit.into()))
}

/// The pass that is one letter off, or two of a long name. With more, the nearest likely does something else.
fn misspelt_pass(word: &str) -> Option<&'static str> {
    let is_near = |name: &&str| strsim::osa_distance(&word.to_lowercase(), name) <= (name.len() / 5).clamp(1, 2);
    closest(word, all().map(|pass| pass.name)).filter(is_near)
}

fn unknown_option(pass: &'static Pass, key: &str) -> Error {
    if let Ok(second) = find(key) {
        return Error::PassAsOption { first: pass.name, second: second.name };
    }
    let suggestion = closest(key, pass.options.iter().map(|option| option.name));
    Error::UnknownOption { pass: pass.name, name: key.into(), suggestion }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_unique() {
        for pass in all() {
            assert!(std::ptr::eq(find(pass.name).unwrap(), pass), "two passes are called {}", pass.name);
        }
    }

    #[test]
    fn mistakes_get_advice() {
        let advice = |text: &str| step(text).unwrap_err().to_string();
        assert_eq!(advice("Print_Module"), "there is no pass `Print_Module`; did you mean `print-module`?");
        assert_eq!(advice("dcf"), "there is no pass `dcf`; did you mean `dce`?");
        assert_eq!(misspelt_pass("memdup-all"), None);
        assert_eq!(advice("teleport"), "there is no pass `teleport`; `dxil passes` lists them");
        assert_eq!(
            advice("verify,fatalerror=1"),
            "pass `verify` has no option `fatalerror`; did you mean `FatalErrors`?"
        );
        assert_eq!(advice("barrier,x=1"), "pass `barrier` has no option `x`; see `dxil passes barrier`");
        assert_eq!(
            advice("verify,FatalErrors=2"),
            "pass `verify`: option `FatalErrors` takes true, false, 1 or 0, not `2`"
        );
        assert!(advice("barrier,verify").ends_with("as in `-p barrier -p verify`"));
    }
}
