//! A shader's text, made for comparing: what a pass leaves alone reads the same afterwards.
//!
//! A listing numbers values and metadata in order, so one deleted instruction would change every line after it. Here a
//! value is named after its handle, which it keeps for life, and the numbers of metadata are not compared.

use dxil_ir::{Module, Type};
use dxil_shader::Shader;
use imara_diff::{Algorithm, Diff, Hunk, InternedInput};

/// The lines of a shader at one moment.
#[derive(Clone, Debug)]
pub struct Snapshot {
    lines: Vec<String>,
    /// What of each line is compared.
    keys: Vec<String>,
}

/// A line of a difference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// What became of it.
    pub change: Change,
    /// Its text.
    pub text: String,
}

/// What became of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It is on both sides.
    Kept,
    /// It is only in the earlier text.
    Removed,
    /// It is only in the later text.
    Added,
}

impl Change {
    /// What starts such a line in a unified diff.
    pub fn sign(self) -> char {
        match self {
            Self::Kept => ' ',
            Self::Removed => '-',
            Self::Added => '+',
        }
    }
}

impl Snapshot {
    /// The text that `list` gives of the shader, without blank lines and the nodes of debug information.
    pub fn of(shader: &Shader, list: impl FnOnce(&Module) -> String) -> Self {
        let mut module = shader.clone().into_module();
        name_after_handles(&mut module);
        let is_debug_node =
            |line: &str| line.starts_with('!') && [" = !DI", " = distinct !DI"].iter().any(|it| line.contains(it));
        let text = list(&module);
        let lines: Vec<_> =
            text.lines().filter(|line| !line.is_empty() && !is_debug_node(line)).map(without_location).collect();
        Self { keys: lines.iter().map(|line| without_numbers(line)).collect(), lines }
    }

    /// The lines.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// Every line of both texts, with what became of it.
    pub fn changes(&self, later: &Self) -> Vec<Line> {
        let (mut lines, mut keys, mut done) = (Vec::new(), InternedInput::default(), 0);
        keys.update_before(self.keys.iter().map(String::as_str));
        keys.update_after(later.keys.iter().map(String::as_str));
        let mut add =
            |change, texts: &[String]| lines.extend(texts.iter().map(|text| Line { change, text: text.clone() }));
        for Hunk { before, after } in Diff::compute(Algorithm::Myers, &keys).hunks() {
            add(Change::Kept, &later.lines[done..after.start as usize]);
            add(Change::Removed, &self.lines[before.start as usize..before.end as usize]);
            add(Change::Added, &later.lines[after.start as usize..after.end as usize]);
            done = after.end as usize;
        }
        add(Change::Kept, &later.lines[done..]);
        lines
    }
}

impl Line {
    /// The runs of changed lines, each with up to `context` kept ones on both sides.
    pub fn hunks(lines: &[Self], context: usize) -> Vec<std::ops::Range<usize>> {
        let mut hunks = Vec::<std::ops::Range<usize>>::new();
        for position in (0..lines.len()).filter(|&position| lines[position].change != Change::Kept) {
            let (start, end) = (position.saturating_sub(context), lines.len().min(position + context + 1));
            match hunks.last_mut() {
                Some(last) if start <= last.end + 1 => last.end = end,
                _ => hunks.push(start..end),
            }
        }
        hunks
    }
}

fn name_after_handles(module: &mut Module) {
    for func in module.bodies.iter().map(|(func, _)| func).collect::<Vec<_>>() {
        let body = &mut module.bodies[func];
        let values = body.all_insts().filter(|&inst| body[inst].ty != Type::VOID && body.name(inst).is_none());
        let blocks = body.blocks().filter(|&block| body.name(block).is_none());
        let (values, blocks): (Vec<_>, Vec<_>) = (values.collect(), blocks.collect());
        values.into_iter().for_each(|inst| body.set_name(inst, &format!("v{}", inst.index())));
        blocks.into_iter().for_each(|block| body.set_name(block, &format!("b{}", block.index())));
    }
}

fn without_location(line: &str) -> String {
    match line.rsplit_once(", !dbg !") {
        Some((code, rest)) => code.to_owned() + rest.trim_start_matches(|it: char| it.is_ascii_digit()),
        None => line.to_owned(),
    }
}

/// Without the digits of `!12` and `#3`.
fn without_numbers(line: &str) -> String {
    let mut is_in_number = false;
    let keep = |character: &char| {
        let is_dropped = is_in_number && character.is_ascii_digit();
        is_in_number = is_dropped || matches!(character, '!' | '#');
        !is_dropped
    };
    line.chars().filter(keep).collect()
}
