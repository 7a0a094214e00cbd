//! The part of lit's test format that the suite uses.

use anyhow::{Context, Result, bail};

/// What lit would know of a Direct3D device that can do everything, with DXC as the compiler.
const FEATURES: &[&str] = &[
    "DirectX",
    "DXC",
    "Int16",
    "Half",
    "Double",
    "Int64",
    "Int64GroupSharedAtomics",
    "Int64TypedResourceAtomics",
    "MeshShader",
    "DerivativesInCompute",
    "acceleration-structure",
    "raytracing-pipeline",
    "goldenimage",
];

fn has_feature(name: &str) -> bool {
    FEATURES.contains(&name) || name.starts_with("SM_6_") || name.starts_with("WaveSize_")
}

/// The text after each `KEYWORD:`.
pub fn directives<'a>(test: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    test.lines().filter_map(move |line| Some(line.split_once(keyword)?.1.strip_prefix(':')?.trim()))
}

/// Whether any condition of a `KEYWORD:` has the value `wanted`.
pub fn any_condition(test: &str, keyword: &str, wanted: bool) -> bool {
    directives(test, keyword).flat_map(|line| line.split(',')).any(|condition| holds(condition) == wanted)
}

/// Evaluates features joined by `!`, `&&`, `||` and parentheses.
fn holds(condition: &str) -> bool {
    if let Some((before, rest)) = condition.rsplit_once('(')
        && let Some((inner, after)) = rest.split_once(')')
    {
        return holds(&format!("{before}{}{after}", holds(inner)));
    }
    let term = |term: &str| {
        let name = term.trim_start_matches(['!', ' ']).trim_end();
        (matches!(name, "*" | "true") || has_feature(name)) == term.matches('!').count().is_multiple_of(2)
    };
    condition.split("||").any(|terms| terms.split("&&").all(term))
}

/// A `RUN:` line: `[not] PROGRAM ARGUMENTS [2>&1] [| FileCheck ARGUMENTS]`.
#[derive(Debug, PartialEq)]
pub struct Step {
    pub must_fail: bool,
    pub program: String,
    pub arguments: Vec<String>,
    pub checks_errors: bool,
    pub file_check: Option<Vec<String>>,
}

impl Step {
    /// `substitutions` apply to arguments after they are split, so they may hold spaces.
    pub fn parse(line: &str, substitutions: &[(&str, &str)]) -> Result<Self> {
        if let Some((before, rest)) = line.split_once("%if") {
            let (condition, rest) = rest.split_once("%{").context("an %if has no body")?;
            let (body, after) = rest.split_once("%}").context("an %if has no end")?;
            return Self::parse(
                &format!("{before} {} {after}", if holds(condition) { body } else { "" }),
                substitutions,
            );
        }
        let substitute = |word: &&str| {
            let mut replaced =
                substitutions.iter().filter_map(|(name, value)| Some(format!("{value}{}", word.strip_prefix(name)?)));
            replaced.next().unwrap_or_else(|| (*word).to_owned())
        };
        let (command, consumer) = line.split_once('|').unwrap_or((line, ""));
        let file_check = match &consumer.split_whitespace().collect::<Vec<_>>()[..] {
            [] => None,
            ["FileCheck", arguments @ ..] => Some(arguments.iter().map(substitute).collect()),
            _ => bail!("only FileCheck may follow a pipe: {line}"),
        };
        let words: Vec<_> = command.split_whitespace().filter(|&word| word != "2>&1").collect();
        let must_fail = words.first() == Some(&"not");
        let (program, arguments) = words[usize::from(must_fail)..].split_first().context("a RUN line is empty")?;
        let arguments = arguments.iter().map(substitute).collect();
        Ok(Self {
            must_fail,
            program: (*program).to_owned(),
            arguments,
            checks_errors: command.contains("2>&1"),
            file_check,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions() {
        assert!(holds("Int64 && SM_6_6 && (!Vulkan || VulkanInt64BufferAtomics)"));
        assert!(holds("Metal || DXC && DirectX") && !holds("!(Metal || DXC)") && !holds("DXC && Vulkan"));
        assert!(any_condition("# REQUIRES: Half, Vulkan\r\n", "REQUIRES", false));
    }

    #[test]
    fn steps() {
        let step =
            Step::parse("not %offloader %if Vulkan %{ -x %} %t.o 2>&1 | FileCheck %s", &[("%t", "a b"), ("%s", "c")]);
        let (arguments, file_check) = (vec!["a b.o".to_owned()], Some(vec!["c".to_owned()]));
        assert_eq!(
            step.unwrap(),
            Step { must_fail: true, program: "%offloader".into(), arguments, checks_errors: true, file_check }
        );
    }
}
