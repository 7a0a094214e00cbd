//! Each `.ll` file in `tests/rules` is a valid shader, and each comment in it of this form is a test:
//!
//! ```text
//! ; RULE.NAME OTHER.RULE: old text => new text | => text to append
//! ```
//!
//! With the edits made, wherever the old text occurs, the shader must break exactly the named rules; `valid` names none.
//! In place of edits, `part NAME removed`, `repeated`, `added` or `byte OFFSET = VALUE` damages its container.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use dxil_container::{Container, FourCC, Part, Program, SaveOptions};
use dxil_validate::{Options, Report, Rule, Severity, validate, validate_finalized, validate_module};
use libtest_mimic::{Arguments, Failed, Trial};

fn main() {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules")).unwrap();
    let (mut trials, mut covered) = (Vec::new(), BTreeSet::new());
    for path in folder.map(|entry| entry.unwrap().path()) {
        let (name, file) = (path.file_stem().unwrap().display().to_string(), fs::read_to_string(&path).unwrap());
        let shader: String = file.lines().filter(|line| !line.starts_with(';')).flat_map(|line| [line, "\n"]).collect();
        for (line, number) in file.lines().zip(1..) {
            let Some((rules, change)) = case(line) else { continue };
            covered.extend(rules.iter().copied());
            let shader = shader.clone();
            trials.push(Trial::test(format!("{name}:{number}"), move || expect(&rules, &changed(&shader, &change)?)));
        }
        trials.push(Trial::test(format!("{name} is valid"), move || is_valid_at_every_entrance(&shader)));
    }
    trials.push(Trial::test("every rule has a test", move || {
        let is_untested = |rule: &&Rule| rule.severity() == Severity::Error && !covered.contains(*rule);
        let untested: Vec<_> = Rule::ALL.iter().filter(is_untested).map(|rule| rule.name()).collect();
        if untested.is_empty() { Ok(()) } else { Err(format!("these have none: {untested:?}").into()) }
    }));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn case(line: &str) -> Option<(BTreeSet<Rule>, String)> {
    let (names, change) = line.strip_prefix("; ")?.split_once(": ")?;
    let rule = |name| Rule::from_name(name).unwrap_or_else(|| panic!("there is no rule {name}"));
    Some((names.split(' ').filter(|&name| name != "valid").map(rule).collect(), change.to_owned()))
}

fn expect(rules: &BTreeSet<Rule>, report: &Report) -> Result<(), Failed> {
    let broken: BTreeSet<Rule> = report.diagnostics.iter().map(|diagnostic| diagnostic.rule).collect();
    let names: Vec<_> = broken.iter().map(|rule| rule.name()).collect();
    if broken == *rules { Ok(()) } else { Err(format!("it breaks [{}]\n{report}", names.join(" ")).into()) }
}

fn is_valid_at_every_entrance(shader: &str) -> Result<(), Failed> {
    let module = dxil_text::parse(shader)?;
    let finalized = Program::from_module(module.clone())?.finalize(&SaveOptions::default())?;
    let (as_module, as_finalized) = (validate_module(module, Options::default()), validate_finalized(&finalized));
    let as_container = validate(&finalized.into_signed()?.container, Options::default());
    [as_module, as_finalized, as_container].iter().try_for_each(|report| expect(&BTreeSet::new(), report))
}

fn changed(shader: &str, change: &str) -> Result<Report, Failed> {
    if let Some(damage) = change.strip_prefix("part ") {
        let finalized = Program::from_module(dxil_text::parse(shader)?)?.finalize(&SaveOptions::default())?;
        return Ok(validate(&damaged(finalized.container().clone(), damage)?, Options::default()));
    }
    let mut text = shader.to_owned();
    for edit in change.split(" | ") {
        text = match edit.split_once("=>").map(|(old, new)| (old.trim(), new.trim())) {
            Some(("", new)) => format!("{text}{new}\n"),
            Some((old, new)) if text.contains(old) => text.replace(old, new),
            _ => return Err(format!("`{edit}` does not apply").into()),
        };
    }
    Ok(validate_module(dxil_text::parse(&text)?, Options::default()))
}

fn damaged(mut container: Container<'_>, damage: &str) -> Result<Vec<u8>, Failed> {
    let words: Vec<&str> = damage.split(' ').collect();
    let name = FourCC(words[0].as_bytes().try_into()?);
    let mut data = container.part(name).unwrap_or(b"junk").to_vec();
    match words[1..] {
        ["removed"] => container.remove(name),
        ["added" | "repeated"] => container.parts.push(Part { name, data: data.into() }),
        ["byte", offset, "=", value] => {
            data[offset.parse::<usize>()?] = value.parse()?;
            container.set(name, data);
        }
        _ => return Err(format!("`{damage}` is no known damage").into()),
    }
    Ok(container.to_bytes()?)
}
