//! Pictures of control flow: the graph itself, its dominator trees and its regions. Divergent branches are red.

use dxil_analysis::{Dominators, ModuleUnit, Pass};
use dxil_ir::{Block, Op};

use crate::function::{Function, NamedRegion, Outcome, for_each, name_of, report};
use crate::graph::Graph;

#[derive(Clone, Copy)]
enum Shape {
    Flow,
    Dominators,
    PostDominators,
    Regions,
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Code,
    Names,
}

/// Each picture has four names: with and without code, and as `dot-*` and `view-*`.
macro_rules! pictures {
    ($($name:literal $shape:ident $what:literal,)*) => {
        &[$(
            report(concat!("dot-", $name), concat!("Draws ", $what, " as Graphviz, with the code"), |unit| {
                draw(unit, $what, Shape::$shape, Detail::Code)
            }),
            report(concat!("dot-", $name, "-only"), concat!("Draws ", $what, " as Graphviz, without code"), |unit| {
                draw(unit, $what, Shape::$shape, Detail::Names)
            }),
            report(concat!("view-", $name), concat!("The same as `dot-", $name, "`"), |unit| {
                draw(unit, $what, Shape::$shape, Detail::Code)
            }),
            report(concat!("view-", $name, "-only"), concat!("The same as `dot-", $name, "-only`"), |unit| {
                draw(unit, $what, Shape::$shape, Detail::Names)
            }),
        )*]
    };
}

pub(crate) static PASSES: &[Pass] = pictures![
    "cfg" Flow "the control flow",
    "dom" Dominators "the dominator tree",
    "postdom" PostDominators "the post-dominator tree",
    "regions" Regions "the regions",
];

fn draw(unit: &mut ModuleUnit<'_>, title: &str, shape: Shape, detail: Detail) -> Outcome {
    let mut graph = Graph::new(title);
    for_each(unit, |function| draw_function(&mut graph, function, shape, detail))?;
    unit.report.push_str(&graph.finish());
    Ok(false)
}

fn draw_function(graph: &mut Graph, function: &Function<'_>, shape: Shape, detail: Detail) {
    let (body, uniformity) = (function.body, function.uniformity());
    let id = |block: Block| (function.func.index(), block.index());
    let add_node = |graph: &mut Graph, block| {
        let diverges = function.diverges(&uniformity, block);
        let mut lines = vec![function.name(block) + if diverges { " (divergent)" } else { "" }];
        lines.extend(
            body.insts(block).filter(|_| detail == Detail::Code).map(|it| format!("  {}", function.instruction(it))),
        );
        graph.node(id(block), &lines, diverges);
    };
    graph.cluster(1, name_of(function.cx, function.func));
    if let Shape::Regions = shape {
        for NamedRegion { depth, name, blocks } in function.regions() {
            if depth > 0 {
                graph.cluster(depth + 1, &name);
            }
            blocks.into_iter().for_each(|block| add_node(graph, block));
        }
    } else {
        body.blocks().for_each(|block| add_node(graph, block));
    }

    let tree = match shape {
        Shape::Dominators => Some(&function.dominators),
        Shape::PostDominators => Some(&Dominators::post(body)),
        Shape::Flow | Shape::Regions => None,
    };
    for block in body.blocks() {
        match tree {
            Some(tree) => {
                tree.parent(block).into_iter().for_each(|parent| graph.edge(id(parent), id(block), "", false))
            }
            None => {
                for (target, label) in ways(function, block) {
                    graph.edge(id(block), id(target), &label, function.diverges(&uniformity, block));
                }
            }
        }
    }
}

/// The successors of `block`, each with the condition that leads there.
fn ways(function: &Function<'_>, block: Block) -> Vec<(Block, String)> {
    let (body, terminator) = (function.body, function.body.terminator(block));
    let labels: Vec<String> = match body[terminator].op {
        Op::CondBr => vec!["true".into(), "false".into()],
        Op::Switch => {
            let cases = body.switch_cases(terminator).map(|(value, _)| function.name(value));
            ["default".into()].into_iter().chain(cases).collect()
        }
        _ => vec![String::new()],
    };
    body.successors(block).zip(labels).collect()
}
