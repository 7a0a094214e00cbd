//! Who calls whom. Operations and intrinsics are no calls here.

use std::collections::{BTreeMap, BTreeSet};

use dxil_analysis::{ModuleUnit, Pass};
use dxil_ir::{Func, Op};

use crate::function::{Function, Outcome, for_each, name_of, report, text};
use crate::graph::Graph;
use crate::lines::Lines;

pub(crate) static PASSES: &[Pass] = &[
    report("basiccg", "Prints the functions that each function calls", |unit| text(unit, "Calls", list)),
    report("dot-callgraph", "Draws who calls whom as Graphviz", draw),
    report("view-callgraph", "The same as `dot-callgraph`", draw),
];

/// Each with the number of its calls.
fn callees(Function { cx, body, .. }: &Function<'_>) -> BTreeMap<Func, usize> {
    let mut callees = BTreeMap::new();
    for inst in body.all_insts() {
        if let Op::Call(callee) = body[inst].op
            && !["dx.", "llvm."].iter().any(|prefix| cx.globals[callee].name().starts_with(prefix))
        {
            *callees.entry(callee).or_default() += 1;
        }
    }
    callees
}

fn list(function: &Function<'_>, out: &mut Lines) {
    for (callee, count) in callees(function) {
        out.add(1, format_args!("{count:3}  {}", name_of(function.cx, callee)));
    }
}

fn draw(unit: &mut ModuleUnit<'_>) -> Outcome {
    let (mut graph, mut shown, id) = (Graph::new("calls"), BTreeSet::new(), |func: Func| (func.index(), 0));
    for_each(unit, |function| {
        shown.insert(function.func);
        for (callee, count) in callees(function) {
            shown.insert(callee);
            graph.edge(
                id(function.func),
                id(callee),
                &if count == 1 { String::new() } else { count.to_string() },
                false,
            );
        }
    })?;
    let (module, facts) = (&unit.shader.module, &unit.shader.facts);
    for func in shown {
        let mut lines = vec![name_of(&module.cx, func).to_owned()];
        lines.extend(facts.entry_of(func).map(|entry| format!("{} shader", entry.stage)));
        lines.push(
            module.bodies.get(func).map_or("declared".into(), |it| format!("{} instructions", it.instruction_count())),
        );
        graph.node(id(func), &lines, false);
    }
    unit.report.push_str(&graph.finish());
    Ok(false)
}
