//! Control flow as text: dominators, regions, and how often each block and way is expected to be taken.

use dxil_analysis::{Dominators, Frontiers, Pass};

use crate::function::{Function, NamedRegion, report, text};
use crate::lines::{Lines, outline};

pub(crate) static PASSES: &[Pass] = &[
    report("domtree", "Prints each block under the one that dominates it", |unit| {
        text(unit, "Dominators", |function, out| tree(function, &function.dominators, out))
    }),
    report("postdomtree", "Prints each block under the one that all its ways lead through", |unit| {
        text(unit, "Post-dominators", |function, out| tree(function, &Dominators::post(function.body), out))
    }),
    report("domfrontier", "Prints the nearest blocks that each block leads to and does not dominate", |unit| {
        text(unit, "Dominance frontiers", frontiers)
    }),
    report("regions", "Prints the parts that have one entry and one exit, with their own blocks", |unit| {
        text(unit, "Regions", regions)
    }),
    report("branch-prob", "Prints how likely each way of each branch is, by its weights or by estimate", |unit| {
        text(unit, "Branch probabilities", probabilities)
    }),
    report("block-freq", "Prints how often each block is expected to run in one call", |unit| {
        text(unit, "Block frequencies", frequencies)
    }),
];

fn tree(function: &Function<'_>, tree: &Dominators, out: &mut Lines) {
    let blocks = function.body.blocks().filter(|&block| tree.is_reachable(block));
    outline(blocks, |block| tree.parent(block))
        .into_iter()
        .for_each(|(block, depth)| out.add(depth, function.name(block)));
}

fn frontiers(function: &Function<'_>, out: &mut Lines) {
    let frontiers = Frontiers::new(function.body, &function.dominators);
    for block in function.blocks().filter(|&block| !frontiers.of(block).is_empty()) {
        out.add(1, format_args!("{}: {}", function.name(block), function.names(frontiers.of(block).iter().copied())));
    }
}

fn regions(function: &Function<'_>, out: &mut Lines) {
    for NamedRegion { depth, name, blocks } in function.regions().into_iter().skip(1) {
        out.add(depth, format_args!("{name}: {}", function.names(blocks)));
    }
}

fn probabilities(function: &Function<'_>, out: &mut Lines) {
    let frequencies = function.frequencies();
    for block in function.blocks().filter(|&block| frequencies.probabilities(block).len() > 1) {
        for (target, probability) in function.body.successors(block).zip(frequencies.probabilities(block)) {
            let (from, to, percent) = (function.name(block), function.name(target), 100.0 * probability);
            out.add(1, format_args!("{percent:5.1}%  {from} -> {to}"));
        }
    }
}

fn frequencies(function: &Function<'_>, out: &mut Lines) {
    let frequencies = function.frequencies();
    for block in function.body.blocks() {
        out.add(1, format_args!("{:9.3}  {}", frequencies.of(block), function.name(block)));
    }
}
