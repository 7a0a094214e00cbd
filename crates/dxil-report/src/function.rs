//! What all reports on single functions share.

use std::collections::BTreeMap;

use dxil_analysis::{
    Analyses, Dominators, Frequencies, Group, Loops, ModuleUnit, OptionKind, Pass, PassError, PassOption, Region,
    Regions, Run, Subject, Uniformity,
};
use dxil_ir::{Block, Body, Context, Func, Inst, Value};
use dxil_shader::{Facts, plain_name};
use dxil_text::Listing;

use crate::lines::{Lines, outline};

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

/// A part of a function with one entry and one exit.
pub(crate) struct NamedRegion {
    pub depth: usize,
    pub name: String,
    /// Those that are in none of the regions within it.
    pub blocks: Vec<Block>,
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

    /// Whether `block` has several ways out.
    pub fn branches(&self, block: Block) -> bool {
        self.body.successors(block).nth(1).is_some()
    }

    /// Whether the lanes of a wave may leave `block` by different ways.
    pub fn diverges(&self, uniformity: &Uniformity, block: Block) -> bool {
        self.branches(block)
            && self.dominators.is_reachable(block)
            && !uniformity.is_wave_uniform(self.body.terminator(block))
    }

    pub fn frequencies(&self) -> Frequencies {
        Frequencies::new(self.cx, self.body, &self.dominators, &self.loops)
    }

    /// What is outside all regions, at depth zero, and then each region after the one around it.
    pub fn regions(&self) -> Vec<NamedRegion> {
        let regions = Regions::new(self.body, &self.dominators, &Dominators::post(self.body), &self.loops);
        let mut members = BTreeMap::<_, Vec<Block>>::new();
        self.body.blocks().for_each(|block| members.entry(regions.of(block)).or_default().push(block));
        let name = |region| format!("{} => {}", self.name(regions.entry(region)), self.name(regions.exit(region)));
        let named = |(region, depth): (Option<Region>, _)| NamedRegion {
            depth,
            name: region.map(name).unwrap_or_default(),
            blocks: members.remove(&region).unwrap_or_default(),
        };
        let nested = outline(regions.all(), |region| regions.parent(region));
        std::iter::once((None, 0))
            .chain(nested.into_iter().map(|(region, depth)| (Some(region), depth)))
            .map(named)
            .collect()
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
