//! The inputs of DXC's own validation tests, made as those tests make them. What they expect is not read: DXC's
//! validator is asked instead.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use dxil::container::{Container, FourCC};
use regress::Regex;

use super::cpp_calls::{Argument, Call, calls};
use super::tally::Tally;
use crate::dxc::{Dxc, Worker};
use crate::{run_lines, samples};

pub struct Case {
    name: String,
    recipe: Recipe,
}

enum Recipe {
    /// A listing for `dxv`.
    Listing(PathBuf),
    /// HLSL that is compiled without validation.
    Compiled(Source),
    /// A valid shader whose listing is edited.
    Edited { source: Source, edits: Vec<(String, String)>, are_patterns: bool },
    /// A valid shader with some parts of another.
    Mixed { sources: [Source; 2], parts: Vec<FourCC> },
    /// A call whose arguments the test computes.
    Computed,
}

struct Source {
    text: Vec<u8>,
    arguments: Vec<String>,
}

impl Source {
    fn compile(&self, dxc: &mut Worker) -> Option<Vec<u8>> {
        dxc.compile(&self.text, &self.arguments.iter().map(String::as_str).collect::<Vec<_>>()).ok()
    }
}

/// The cases in a checkout of DXC.
pub fn find(checkout: &Path) -> Result<Vec<Case>> {
    let (tests, unit_tests) =
        (checkout.join("tools/clang/test"), checkout.join("tools/clang/unittests/HLSL/ValidationTest.cpp"));
    let unit_tests = fs::read_to_string(&unit_tests).with_context(|| unit_tests.display().to_string())?;
    let checks = calls(&unit_tests, "TestCheck");
    let checked = checks.iter().flat_map(|it| it.arguments[0].strings.first()).map(|name| data_file(&tests, name));
    let mut cases = of_files(&tests, &checked.collect::<Vec<_>>())?;
    cases.extend(of_unit_tests(&tests, &unit_tests));
    Ok(cases)
}

/// A file that a unit test names.
fn data_file(tests: &Path, name: &str) -> PathBuf {
    tests.join(name.trim_start_matches("..\\").replace('\\', "/"))
}

/// The files under `tests` that are about validation, or among those `checked` by a unit test.
fn of_files(tests: &Path, checked: &[PathBuf]) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in samples::find(tests, &[".ll", ".hlsl"])? {
        let (name, text) = (path.strip_prefix(tests)?.display().to_string(), samples::read(&path)?);
        let lossy = String::from_utf8_lossy(&text);
        let validates = run_lines::pipes(&lossy).flatten().any(|command| command.contains("%dxv"));
        let is_wanted = checked.contains(&path) || name.contains("alidation") || validates;
        if is_wanted && name.ends_with(".ll") {
            cases.push(Case { name, recipe: Recipe::Listing(path) });
        } else if is_wanted {
            for (position, words) in run_lines::compilations(&lossy).enumerate() {
                let source = Source { text: text.clone(), arguments: without_validation(words, &path) };
                cases.push(Case { name: format!("{name}:{position}"), recipe: Recipe::Compiled(source) });
            }
        }
    }
    Ok(cases)
}

/// The shaders that the unit tests damage.
fn of_unit_tests(tests: &Path, unit_tests: &str) -> Vec<Case> {
    let source = |argument: &Argument, profile: &Argument, options: &[String]| {
        let (text, profile) = (argument.strings.first()?, profile.strings.first()?);
        let entry = if profile.starts_with("lib") { &[][..] } else { &["-E", "main"] };
        let fixed = ["-T", profile, "-Qkeep_reflect_in_dxil"].into_iter().chain(entry.iter().copied());
        let text = if argument.is_wide { fs::read(data_file(tests, text)).ok()? } else { text.clone().into() };
        Some(Source { text, arguments: fixed.map(Into::into).chain(options.iter().cloned()).collect() })
    };
    let edited = |Call { arguments, options, .. }: &Call| {
        let (options, rest) =
            if arguments.len() >= 9 { (&options[..], &arguments[6..]) } else { (&[][..], &arguments[2..]) };
        let [old, new, _, flags @ ..] = rest else { return None };
        let edits = (old.words.is_empty() && new.words.is_empty())
            .then(|| old.strings.iter().cloned().zip(new.strings.clone()))?;
        let are_patterns = flags.iter().any(|flag| flag.words == ["true"]);
        Some(Recipe::Edited {
            source: source(&arguments[0], &arguments[1], options)?,
            edits: edits.collect(),
            are_patterns,
        })
    };
    let mixed = |call: &Call| {
        let [first, second, profile, parts, ..] = &call.arguments[..] else { return None };
        let second = if second.words == ["nullptr"] { first } else { second };
        let parts = parts.words.iter().map(|word| part_named(word)).collect::<Option<_>>()?;
        Some(Recipe::Mixed { sources: [source(first, profile, &[])?, source(second, profile, &[])?], parts })
    };
    let mut cases = Vec::new();
    let mut add_calls = |function, recipe: &dyn Fn(&Call) -> Option<Recipe>| {
        for (position, call) in calls(unit_tests, function).iter().enumerate() {
            let recipe = recipe(call).unwrap_or(Recipe::Computed);
            cases.push(Case { name: format!("{}:{position}", call.test), recipe });
        }
    };
    add_calls("RewriteAssemblyCheckMsg", &edited);
    add_calls("ReplaceContainerPartsCheckMsgs", &mixed);
    cases
}

/// The arguments of a `RUN` line's compiler, for a container that is not validated.
fn without_validation<'a>(mut words: impl Iterator<Item = &'a str>, path: &Path) -> Vec<String> {
    let mut arguments = vec![path.display().to_string(), "-Vd".to_owned()];
    while let Some(word) = words.next() {
        match word {
            "-Fo" | "/Fo" | "-Fc" | "/Fc" => _ = words.next(),
            _ if run_lines::is_placeholder(word) => {}
            _ => arguments.push(word.to_owned()),
        }
    }
    // Without validation, DXC would name no validator.
    if !arguments.iter().any(|argument| argument.contains("validator-version")) {
        arguments.extend(["-validator-version", "1.9"].map(Into::into));
    }
    arguments
}

fn part_named(constant: &str) -> Option<FourCC> {
    Some(match constant.strip_prefix("DFCC_")? {
        "InputSignature" => FourCC::ISG1,
        "OutputSignature" => FourCC::OSG1,
        "PatchConstantSignature" => FourCC::PSG1,
        "PipelineStateValidation" => FourCC::PSV0,
        "RootSignature" => FourCC::RTS0,
        "RuntimeData" => FourCC::RDAT,
        "FeatureInfo" => FourCC::SFI0,
        _ => return None,
    })
}

impl Case {
    pub fn run(&self, tally: &Tally<'_>, dxc: &mut Worker) -> Result<()> {
        let input = match &self.recipe {
            Recipe::Listing(path) => Some(samples::read(path)?),
            Recipe::Compiled(source) => source.compile(dxc).filter(|output| Container::has_magic(output)),
            Recipe::Edited { source, edits, are_patterns } => {
                let listing = source.compile(dxc).and_then(|container| dxc.disassemble(&container).ok());
                let edited = listing.map(|listing| edit(listing, edits, *are_patterns)).transpose()?;
                if edited.as_ref().is_some_and(|(_, is_complete)| !is_complete) {
                    tally.note("had edits left out, which need the value names of a debug build of DXC");
                }
                edited.map(|(listing, _)| listing)
            }
            Recipe::Mixed { sources: [first, second], parts } => first
                .compile(dxc)
                .zip(second.compile(dxc))
                .map(|(first, second)| mix(&first, &second, parts))
                .transpose()?,
            Recipe::Computed => {
                tally.skip("the test computes its input");
                return Ok(());
            }
        };
        match input {
            None => tally.skip("the front end refuses it"),
            Some(container) if Container::has_magic(&container) => _ = tally.compare(&self.name, &container, dxc)?,
            Some(listing) => {
                let assembled = dxc.assemble(&listing);
                if let Ok(container) = &assembled {
                    tally.compare(&self.name, container, dxc)?;
                }
                let failure = assembled.and_then(|container| dxc.validate(&container)).err();
                tally.compare_with(&format!("{}:text", self.name), &listing, failure)?;
            }
        }
        Ok(())
    }
}

/// A text is replaced everywhere, a pattern once. One that starts with `?` need not occur. Also says whether
/// all others did.
fn edit(mut listing: String, edits: &[(String, String)], are_patterns: bool) -> Result<(Vec<u8>, bool)> {
    let mut is_complete = true;
    for (old, new) in edits.iter().filter(|(old, _)| !old.is_empty()) {
        let wanted = old.trim_start_matches('?');
        let edited = match are_patterns {
            true => substitute(&listing, wanted, new)?,
            false => listing.replace(wanted, new),
        };
        is_complete &= edited != listing || old != wanted || old == new;
        listing = edited;
    }
    Ok((listing.into(), is_complete))
}

/// Replaces the first match. In `replacement`, a backslash escapes a letter or names a group.
fn substitute(text: &str, pattern: &str, replacement: &str) -> Result<String> {
    let pattern = Regex::with_flags(pattern, "s").map_err(|error| anyhow!("{pattern}: {error}"))?;
    let Some(found) = pattern.find(text) else { return Ok(text.into()) };
    let (mut edited, mut letters) = (text[..found.start()].to_owned(), replacement.chars());
    while let Some(letter) = letters.next() {
        match (letter == '\\').then(|| letters.next()).flatten() {
            Some(digit @ '0'..='9') => edited += &text[found.group(digit as usize - '0' as usize).unwrap_or_default()],
            Some('n') => edited.push('\n'),
            escaped => edited.push(escaped.unwrap_or(letter)),
        }
    }
    Ok(edited + &text[found.end()..])
}

fn mix(first: &[u8], second: &[u8], parts: &[FourCC]) -> Result<Vec<u8>> {
    let (mut container, donor) = (Container::parse(first)?, Container::parse(second)?);
    container.parts.retain(|part| !parts.contains(&part.name));
    container.parts.extend(donor.parts.into_iter().filter(|part| parts.contains(&part.name)));
    Ok(container.to_bytes()?)
}
