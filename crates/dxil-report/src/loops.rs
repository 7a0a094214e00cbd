//! Loops: how they nest, how their integers evolve, and which of their accesses depend on each other.

use dxil_analysis::{Dependences, Evolution, Extent, Induction, Loop, Pass};

use crate::function::{Function, report, text};
use crate::lines::{Lines, outline};

pub(crate) static PASSES: &[Pass] = &[
    report("loops", "Prints each loop with its blocks, exits and rounds, and whether lanes leave it apart", |unit| {
        text(unit, "Loops", loops)
    }),
    report("scalar-evolution", "Prints each integer that is a linear function of the rounds of loops", |unit| {
        text(unit, "Evolutions", evolutions)
    }),
    report("da", "Prints the accesses of a loop nest that may touch the same place, and in which rounds", |unit| {
        text(unit, "Dependences", dependences)
    }),
];

fn induction<'a>(function: &'a Function<'_>, nest: Loop) -> Induction<'a> {
    let Function { cx, body, dominators, loops, .. } = function;
    Induction { cx, body, dominators, loops, nest }
}

fn name(function: &Function<'_>, of: Loop) -> String {
    function.name(function.loops.header(of))
}

fn outermost(function: &Function<'_>) -> impl Iterator<Item = Loop> {
    function.loops.all().rev().filter(|&each| function.loops.parent(each).is_none())
}

fn loops(function: &Function<'_>, out: &mut Lines) {
    let (loops, uniformity) = (&function.loops, function.uniformity());
    for (each, depth) in outline(loops.all().rev(), |each| loops.parent(each)) {
        let rounds = match induction(function, each).repeats() {
            Some(repeats) => format!("header runs {} times", u128::from(repeats) + 1),
            None => "rounds unknown".to_owned(),
        };
        let lanes = if uniformity.leaving(each) >= Extent::Wave { "uniform" } else { "divergent" };
        let own = function.names(loops.blocks(each).iter().copied().filter(|&block| loops.of(block) == Some(each)));
        let exits = function.names(loops.exits(function.body, each).map(|(source, _)| source));
        let exits = if exits.is_empty() { "never left".to_owned() } else { format!("left from {exits}") };
        out.add(depth, format_args!("loop {}: {own}; {exits}; {rounds}; {lanes}", name(function, each)));
    }
    if !loops.is_reducible() {
        out.add(1, "a cycle has several entries, and is no loop");
    }
}

fn evolutions(function: &Function<'_>, out: &mut Lines) {
    let counts_rounds = |sum: &Evolution| sum.terms().any(|(term, _)| term.round.is_some());
    for nest in outermost(function) {
        for inst in function.loops.blocks(nest).iter().flat_map(|&block| function.body.insts(block)) {
            let Some(sum) = induction(function, nest).of(inst.into()).filter(counts_rounds) else { continue };
            let sum = sum.display(|value| function.name(value), |each| format!("round({})", name(function, each)));
            out.add(1, format_args!("{} = {sum}", function.name(inst)));
        }
    }
}

/// A sign says when the first access runs: in an earlier round than the second, in the same, or in a later one.
fn dependences(function: &Function<'_>, out: &mut Lines) {
    for nest in outermost(function) {
        let dependences = Dependences { induction: induction(function, nest), facts: function.facts };
        let accesses = dependences.accesses();
        for (position, first) in accesses.iter().enumerate() {
            let later = accesses[position..].iter().filter_map(|it| Some((it, dependences.between(first, it)?)));
            let mut is_named = false;
            for (second, levels) in later {
                let signs = levels.iter().map(|(_, ways)| ways.iter().map(|way| way.sign()).collect::<String>());
                let signs: Vec<_> = signs.collect();
                if first.inst == second.inst && signs.iter().all(|sign| sign == "=") {
                    continue;
                }
                if !std::mem::replace(&mut is_named, true) {
                    out.add(1, function.instruction(first.inst));
                }
                let levels =
                    levels.iter().zip(signs).map(|(&(each, _), sign)| format!("{} {sign}", name(function, each)));
                out.add(
                    2,
                    format_args!("[{}] {}", levels.collect::<Vec<_>>().join(", "), function.instruction(second.inst)),
                );
            }
        }
    }
}
