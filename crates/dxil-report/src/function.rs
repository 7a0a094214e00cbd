//! What all reports on single functions share.

use std::fmt::{self, Write};

use dxil_analysis::{
    Analyses, Dominators, Frequencies, Group, Loops, ModuleUnit, OptionKind, Pass, PassError, PassOption, Regions, Run,
    Subject, Uniformity,
};
use dxil_ir::{Block, Body, Context, Func, Inst, Value};
use dxil_shader::{Facts, plain_name};
use dxil_text::Listing;

pub(crate) type Outcome = Result<bool, PassError>;

const FUNCTION: PassOption =
    PassOption { name: "function", kind: OptionKind::Text(""), summary: "Only the function of this name" };

/// A report that can be limited to one function.
pub(crate) const fn report(name: &'static str, summary: &'static str, run: fn(&mut ModuleUnit<'_>) -> Outcome) -> Pass {
    Pass { name, group: Group::Report, summary, options: &[FUNCTION], run: Run::Module(run) }
}

/// A defined function, with names for what is in it.
pub(crate) struct Function<'a> {
    pub cx: &'a Context,
    pub facts: &'a Facts,
    pub func: Func,
    pub body: &'a Body,
    pub dominators: Dominators,
    pub loops: Loops,
    pub listing: &'a Listing<'a>,
}

/// Lets `look` see each function that the options select.
pub(crate) fn for_each(unit: &ModuleUnit<'_>, mut look: impl FnMut(&Function<'_>)) -> Result<(), PassError> {
    let (module, facts, wanted) = (&unit.shader.module, &unit.shader.facts, unit.options.text(&FUNCTION));
    let (cx, listing) = (&module.cx, &Listing::new(module));
    let is_wanted = |func: Func| ["", cx.globals[func].name(), plain_name(cx.globals[func].name())].contains(&wanted);
    if !wanted.is_empty() && !module.bodies.iter().any(|(func, _)| is_wanted(func)) {
        let names: Vec<_> = module.bodies.iter().map(|(func, _)| name_of(cx, func)).collect();
        return Err(PassError(format!("no function `{wanted}` is defined; there are {}", names.join(", "))));
    }
    for (func, body) in module.bodies.iter().filter(|&(func, _)| is_wanted(func)) {
        let dominators = Dominators::new(body);
        look(&Function { cx, facts, func, body, loops: Loops::new(body, &dominators), dominators, listing });
    }
    Ok(())
}

/// Reports what `write` says of each function, under a heading.
pub(crate) fn text(unit: &mut ModuleUnit<'_>, title: &str, write: impl Fn(&Function<'_>, &mut Lines)) -> Outcome {
    let mut lines = Lines::default();
    for_each(unit, |function| {
        lines.add(0, format_args!("{title} of {}:", name_of(function.cx, function.func)));
        let start = lines.0.len();
        write(function, &mut lines);
        if lines.0.len() == start {
            lines.add(1, "none");
        }
    })?;
    unit.report.push_str(&lines.0);
    Ok(false)
}

/// A function's name in the source.
pub(crate) fn name_of(cx: &Context, func: Func) -> &str {
    plain_name(cx.globals[func].name())
}

/// Indented text.
#[derive(Default)]
pub(crate) struct Lines(pub String);

impl Lines {
    /// A line that is too deep to indent states its depth.
    pub fn add(&mut self, depth: usize, text: impl fmt::Display) {
        const DEEPEST: usize = 24;

        self.0.extend(std::iter::repeat_n("  ", depth.min(DEEPEST)));
        if depth > DEEPEST {
            _ = write!(self.0, "[{depth}] ");
        }
        self.0 += &text.to_string().replace(char::is_control, "?");
        self.0.push('\n');
    }
}

impl Function<'_> {
    /// As in the listing: `%5`.
    pub fn name(&self, value: impl Into<Value>) -> String {
        self.listing.value(self.func, value)
    }

    /// The names of some blocks, between spaces.
    pub fn names(&self, blocks: impl IntoIterator<Item = Block>) -> String {
        blocks.into_iter().map(|block| self.name(block)).collect::<Vec<_>>().join(" ")
    }

    /// As in the listing, but with its source line in place of its attachments.
    pub fn instruction(&self, inst: Inst) -> String {
        let text = self.listing.bare_instruction(self.func, inst).replace('\n', "");
        match self.body.location(inst).filter(|at| at.line != 0) {
            Some(at) => format!("{text}  ; line {}", at.line),
            None => text,
        }
    }

    pub fn uniformity(&self) -> Uniformity {
        let Self { cx, facts, func, body, .. } = *self;
        Uniformity::new(Subject { cx, facts, func, body }, &mut Analyses::default())
    }

    /// Whether the lanes of a wave may leave `block` by different ways.
    pub fn diverges(&self, uniformity: &Uniformity, block: Block) -> bool {
        let is_branch = self.body.successors(block).nth(1).is_some();
        is_branch && self.dominators.is_reachable(block) && !uniformity.is_wave_uniform(self.body.terminator(block))
    }

    pub fn frequencies(&self) -> Frequencies {
        Frequencies::new(self.cx, self.body, &self.dominators, &self.loops)
    }

    pub fn regions(&self) -> Regions {
        Regions::new(self.body, &self.dominators, &Dominators::post(self.body), &self.loops)
    }

    /// The reachable blocks, in the order of the listing.
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.body.blocks().filter(|&block| self.dominators.is_reachable(block))
    }

    /// Their instructions.
    pub fn insts(&self) -> impl Iterator<Item = Inst> {
        self.blocks().flat_map(|block| self.body.insts(block))
    }
}

/// The nodes of a forest in pre-order, each with its depth from one. Siblings keep their order.
pub(crate) fn outline<T: Copy + Ord>(
    nodes: impl Iterator<Item = T>,
    parent: impl Fn(T) -> Option<T>,
) -> Vec<(T, usize)> {
    let mut children = std::collections::BTreeMap::<Option<T>, Vec<T>>::new();
    nodes.for_each(|node| children.entry(parent(node)).or_default().push(node));
    let mut below = |node, depth| children.remove(&node).into_iter().flatten().rev().map(move |child| (child, depth));
    let (mut pending, mut order): (Vec<_>, _) = (below(None, 1).collect(), Vec::new());
    while let Some((node, depth)) = pending.pop() {
        order.push((node, depth));
        pending.extend(below(Some(node), depth + 1));
    }
    order
}
