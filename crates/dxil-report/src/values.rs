//! What is known of each instruction: among which threads it is the same, its range, and its cost.

use dxil_analysis::{Extent, Pass, Range, Ranges, cost};
use dxil_ir::{Scalar, Type};

use crate::function::{Function, report, text};
use crate::lines::Lines;

pub(crate) static PASSES: &[Pass] = &[
    report("divergence", "Prints which threads surely agree on each value and branch, and reach each block", |unit| {
        text(unit, "Uniformity", uniformity)
    }),
    report("lazy-value-info", "Prints the bounds of each integer that has any", |unit| text(unit, "Ranges", ranges)),
    report("cost-model", "Prints each instruction's rough cost, and their sum by expected frequency", |unit| {
        text(unit, "Costs", costs)
    }),
];

fn word(extent: Extent) -> &'static str {
    match extent {
        Extent::Lane => "divergent",
        Extent::Quad => "quad",
        Extent::Wave => "wave",
        Extent::Group => "group",
    }
}

fn uniformity(function: &Function<'_>, out: &mut Lines) {
    let (body, uniformity) = (function.body, function.uniformity());
    for block in function.blocks() {
        out.add(1, format_args!("{:9}  {}:", word(uniformity.reaching(block)), function.name(block)));

        for inst in body.insts(block) {
            let has_value = body[inst].ty != Type::VOID || function.branches(block) && inst == body.terminator(block);
            let extent = if has_value { word(uniformity.of(inst)) } else { "" };
            out.add(1, format_args!("{extent:9}    {}", function.instruction(inst)));
        }
    }
}

fn ranges(function: &Function<'_>, out: &mut Lines) {
    let Function { cx, body, facts, func, .. } = *function;
    let ranges = Ranges { cx, body, threads: facts.entry_of(func).and_then(|entry| entry.threads) };
    for inst in function.insts() {
        let Some(ty @ Scalar::Int(2..)) = cx.types.scalar(body[inst].ty) else { continue };
        let range @ Range { min, max, possible_bits } = ranges.of(inst.into(), ty);
        if range != Range::full(ty) {
            out.add(1, format_args!("{}: {min} to {max}, bits {possible_bits:#x}", function.name(inst)));
        }
    }
}

fn costs(function: &Function<'_>, out: &mut Lines) {
    let (frequencies, mut expected, mut once) = (function.frequencies(), 0.0, 0);
    for block in function.blocks() {
        out.add(1, format_args!("     {}: runs {:.3} times", function.name(block), frequencies.of(block)));
        for inst in function.body.insts(block) {
            let cost = cost(function.cx, function.body, inst);
            (once, expected) = (once + u64::from(cost), expected + f64::from(cost) * frequencies.of(block));
            out.add(1, format_args!("{cost:3}    {}", function.instruction(inst)));
        }
    }
    out.add(1, format_args!("{once} in the code, and {expected:.1} expected in one call"));
}
