//! `docs/passes.md` is made from the registry, with examples from the files under `tests/passes`.
//!
//! `BLESS=1 cargo test -p dxil --test reference` writes it afresh.

#[path = "support/pass_files.rs"]
mod pass_files;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use dxil::analysis::{Group, OptionKind, Pass, PassOption};
use dxil::report::{Change, Line};
use dxil::{Level, Log, Pipeline, registry};

/// An example with more lines loses those far from a change, and then its end.
const MOST_LINES: usize = 32;
const WIDEST_LINE: usize = 150;

const INTRODUCTION: &str = "\
# Passes

<!-- Generated from the registry and the tests, by `BLESS=1 cargo test -p dxil --test reference`. -->

`dxil opt IN -p NAME[,KEY=VALUE]... -o OUT` runs a pass, and `dxil passes NAME` describes one. The names and options are
DXC's, where DXC has such a pass. Each example comes from a test of the pass: `-` marks a line that it removes, and `+`
one that it adds. [Looking at a shader](reports.md) explains the reports.
";

fn heading(group: Group) -> &'static str {
    match group {
        Group::Core => "Clean-up that every pipeline needs.",
        Group::Optimize => "What the higher levels add.",
        Group::Instrument => "These make a shader report on itself, or serve a debugger.",
        Group::Catalogue => "Further transforms, to be run by name.",
        Group::Lower => "These turn DXC's high-level IR into DXIL.",
        Group::Report => "These print or draw an analysis, and change nothing.",
        Group::Accepted => "DXC's lists name these, and they have nothing to do here.",
    }
}

#[test]
fn the_reference_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/passes.md");
    let text = reference(&examples());
    if std::env::var_os("BLESS").is_some() {
        return std::fs::write(path, text).unwrap();
    }
    let stored = pass_files::read(&path).unwrap();
    let difference = similar::TextDiff::from_lines(&stored, &text).unified_diff().to_string();
    assert!(stored == text, "{difference}\nRun `BLESS=1 cargo test -p dxil --test reference`.");
}

fn reference(examples: &BTreeMap<&str, Example>) -> String {
    let mut text = INTRODUCTION.to_owned() + "\nGroups:";
    let names = || Group::ALL.iter().map(|group| group.name()).chain(["refused"]);
    text += &names().map(|name| format!(" [{name}](#{name})")).collect::<Vec<_>>().join(",");
    text += ".\n";
    for &group in Group::ALL {
        _ = writeln!(text, "\n## {group}\n\n{}", heading(group));
        let mut passes: Vec<_> = registry::all().filter(|pass| pass.group == group).collect();
        passes.sort_by_key(|pass| pass.name);
        if matches!(group, Group::Report | Group::Accepted) {
            text += "\n| Pass | What it does | Options |\n|---|---|---|\n";
            for pass in passes {
                let options = code_list(pass.options.iter().map(|option| option.name));
                _ = writeln!(text, "| `{}` | {} | {options} |", pass.name, pass.summary);
            }
        } else {
            passes.into_iter().for_each(|pass| describe(&mut text, pass, examples.get(pass.name)));
        }
    }
    text += "\n## refused\n\nDXC declares these too. Each gives an error with its reason.\n\n";
    text += "| Group | Reason | Passes |\n|---|---|---|\n";
    for alike in registry::refusals().collect::<Vec<_>>().chunk_by(|a, b| a.reason == b.reason) {
        let names = code_list(alike.iter().map(|refusal| refusal.name));
        _ = writeln!(text, "| {} | {} | {names} |", alike[0].group, alike[0].reason);
    }
    text
}

fn describe(text: &mut String, pass: &Pass, example: Option<&Example>) {
    let runs_it = |level: &Level| level.pipeline().iter().any(|step| step.pass.name == pass.name);
    let levels: Vec<_> =
        [Level::O1, Level::O2, Level::O3].into_iter().filter(runs_it).map(|it| format!("-{it:?}")).collect();
    let levels = if levels.is_empty() {
        String::new()
    } else {
        format!(" In {}.", code_list(levels.iter().map(String::as_str)))
    };
    _ = writeln!(text, "\n### `{}`\n\n{}.{levels}", pass.name, pass.summary);

    let (ignored, honoured): (Vec<&PassOption>, _) = pass.options.iter().partition(|it| it.kind == OptionKind::Ignored);
    text.extend((!pass.options.is_empty()).then_some('\n'));
    for option in honoured {
        let default = match option.kind {
            OptionKind::Bool(default) => default.to_string(),
            OptionKind::Int(default) => default.to_string(),
            OptionKind::Float(default) => default.to_string(),
            OptionKind::Text(default) => default.to_owned(),
            OptionKind::Ignored => unreachable!("those are listed apart"),
        };
        _ = writeln!(text, "- `{}={default}`: {}.", option.name, option.summary);
    }
    if !ignored.is_empty() {
        _ = writeln!(text, "- Without effect: {}.", code_list(ignored.iter().map(|option| option.name)));
    }
    if let Some(Example { step, lines }) = example {
        text.extend(step.contains(',').then(|| format!("\nWith `{step}`:\n")));
        _ = writeln!(text, "\n```diff\n{}\n```", lines.join("\n"));
    }
}

fn code_list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

struct Example {
    /// The pass with its options.
    step: String,
    lines: Vec<String>,
}

/// For each pass, the shortest of its changes in the tests. A test that names it counts before one of a whole level,
/// and one with its default options before others.
fn examples() -> BTreeMap<&'static str, Example> {
    let mut candidates = Vec::new();
    for path in pass_files::paths() {
        let input = pass_files::read(&path).unwrap();
        for list in pass_files::lists(&input).unwrap() {
            let (pipeline, mut program) = (pass_files::pipeline(list).unwrap(), pass_files::load(&input).unwrap());
            let (mut before, mut steps) =
                (dxil::snapshot(program.shader()), pass_files::parse(list).unwrap().steps.into_iter());
            let observe = |shader: &_, record: &dxil::StepRecord| {
                // A run skips the steps of lowering on DXIL, and may add the last of them.
                let Some(step) = steps.find(|step| step.pass.name == record.name) else { return Ok(()) };
                let after = dxil::snapshot(shader);
                let lines = excerpt(&std::mem::replace(&mut before, after).changes(&before));
                let options = step.options.given().iter().map(|(name, value)| format!(",{name}={value}"));
                let text = step.pass.name.to_owned() + &options.collect::<String>();
                let rank = (list.contains(" -O"), text.contains(','), lines.len());
                candidates.extend((!lines.is_empty()).then_some((rank, step.pass.name, Example { step: text, lines })));
                Ok(())
            };
            Pipeline::run_checked(&pipeline, &mut program, &mut Log::default(), observe).unwrap();
        }
    }
    // Of equal keys, a map keeps the last.
    candidates.sort_by_key(|&(rank, ..)| std::cmp::Reverse(rank));
    candidates.into_iter().map(|(_, name, example)| (name, example)).collect()
}

/// The first function that changed, after the changed variables that it names. Without one, all else that changed.
fn excerpt(lines: &[Line]) -> Vec<String> {
    let is_changed = |line: &&Line| line.change != Change::Kept;
    let functions = lines.split_inclusive(|line| line.text == "}");
    let mut functions =
        functions.filter_map(|part| Some(&part[part.iter().position(|it| it.text.starts_with("define "))?..]));
    let shown: Vec<Line> = match functions.find(|function| function.iter().any(|line| is_changed(&line))) {
        None => lines.iter().filter(is_changed).cloned().collect(),
        Some(function) => {
            let is_named = |line: &&Line| {
                let name = line.text.split(' ').next().filter(|name| name.starts_with('@'));
                name.is_some_and(|name| function.iter().any(|user| user.text.contains(name)))
            };
            lines.iter().filter(is_changed).filter(is_named).chain(function).cloned().collect()
        }
    };
    let context = if shown.len() <= MOST_LINES { MOST_LINES } else { 2 };
    let hunks = Line::hunks(&shown, context).into_iter().map(|hunk| shown[hunk].iter().map(show).collect::<Vec<_>>());
    let mut text = hunks.collect::<Vec<_>>().join(&"   ...".to_owned());
    if text.len() > MOST_LINES {
        text.splice(MOST_LINES.., ["   ...".to_owned()]);
    }
    text
}

fn show(Line { change, text }: &Line) -> String {
    let code = text.split("  ; ").next().unwrap_or_default().trim_end();
    let ending = if code.chars().count() > WIDEST_LINE { "..." } else { "" };
    format!("{}{code:.WIDEST_LINE$}{ending}", change.sign())
}
