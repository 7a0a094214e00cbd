//! What a module holds: its code, the counts of its instructions, and its debug information.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use dxil_analysis::{ModuleUnit, Pass};
use dxil_shader::DxCall;

use crate::function::{Function, Outcome, for_each, report, text};
use crate::lines::Lines;

pub(crate) static PASSES: &[Pass] = &[
    report("print-function", "Prints each defined function", print_functions),
    report("print-bb", "Prints each block, with the blocks before and after it", |unit| text(unit, "Blocks", blocks)),
    report("instcount", "Counts the instructions and operations of each kind", |unit| {
        text(unit, "Instructions", counts)
    }),
    Pass {
        options: &[],
        ..report("module-debuginfo", "Lists the files, functions and global variables of the source", debug_info)
    },
];

fn print_functions(unit: &mut ModuleUnit<'_>) -> Outcome {
    let mut text = String::new();
    for_each(unit, |function| text += &function.listing.function(function.func))?;
    unit.report.push_str(&text);
    Ok(false)
}

fn blocks(function: &Function<'_>, out: &mut Lines) {
    let (body, or_none) = (function.body, |names: String| if names.is_empty() { "none".to_owned() } else { names });
    for block in body.blocks() {
        let (before, after) = (function.names(body.predecessors(block)), function.names(body.successors(block)));
        out.add(1, format_args!("{}: from {}; to {}", function.name(block), or_none(before), or_none(after)));
        body.insts(block).for_each(|inst| out.add(2, function.instruction(inst)));
    }
}

fn counts(&Function { cx, body, .. }: &Function<'_>, out: &mut Lines) {
    let mut counts = BTreeMap::<String, usize>::new();
    for inst in body.all_insts() {
        let name = DxCall::of(cx, body, inst).map_or_else(|| body[inst].op.name().into(), |call| call.op.to_string());
        *counts.entry(name).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().for_each(|(name, count)| out.add(1, format_args!("{count:6}  {name}")));
    out.add(1, format_args!("{:6}  in all, in {} block(s)", body.instruction_count(), body.blocks().count()));
}

fn debug_info(unit: &mut ModuleUnit<'_>) -> Outcome {
    let (info, mut out) = (unit.shader.debug_info(), Lines::default());
    out.add(0, if info.is_present() { "Debug information:" } else { "There is no debug information." });
    for source in info.sources() {
        out.add(1, format_args!("file {}, {} lines", source.name, source.lines().count()));
    }
    for function in info.functions() {
        out.add(1, format_args!("function {} at {}:{}", function.name, function.file, function.line));
    }
    for variable in info.global_variables() {
        out.add(1, format_args!("variable {} at {}:{}", variable.name, variable.file, variable.line));
    }
    unit.report.push_str(&out.0);
    Ok(false)
}
