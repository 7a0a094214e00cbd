//! Extraction: loops or blocks become functions of their own, as when narrowing a fault down to a part of a shader.
//!
//! ```text
//! for (i = 0; i < n; i++) sum += i;      =>      main.loop1(n, &sum);
//! ```

use dxil_analysis::{FunctionUnit, Group, ModuleUnit, Pass, PassError, Run};
use dxil_ir::{Block, Inst, Op};

use super::outline::{Outliner, can_outline};
use crate::edit::insts_of;
use crate::flow::{gather_edges, remove_unreachable};

pub(crate) static LOOP_EXTRACT: Pass = Pass {
    name: "loop-extract",
    group: Group::Catalogue,
    summary: "Moves each outermost loop into a function of its own, without debug information",
    options: &[],
    run: Run::Module(|unit| extract_loops(unit, usize::MAX)),
};

pub(crate) static LOOP_EXTRACT_SINGLE: Pass = Pass {
    name: "loop-extract-single",
    group: Group::Catalogue,
    summary: "As loop-extract, but only the first loop",
    options: &[],
    run: Run::Module(|unit| extract_loops(unit, 1)),
};

pub(crate) static EXTRACT_BLOCKS: Pass = Pass {
    name: "extract-blocks",
    group: Group::Catalogue,
    summary: "Moves the work of each block into a function of its own, without debug information",
    options: &[],
    run: Run::Module(extract_blocks),
};

fn extract_loops(unit: &mut ModuleUnit<'_>, most: usize) -> Result<bool, PassError> {
    let mut count = 0;
    for func in unit.defined_functions() {
        let (mut function, mut outliner) = (unit.function(func), Outliner::new(func, "loop"));
        let (loops, earlier) = (function.analyses.loops(function.body), count);
        for each in loops.all().rev().filter(|&each| loops.parent(each).is_none()) {
            let (blocks, has_exit) = (loops.blocks(each), loops.exits(function.body, each).next().is_some());
            if count == most
                || !has_exit
                || !can_outline(&function, &insts_of(function.body, blocks).collect::<Vec<_>>())
            {
                continue;
            }
            if count == earlier {
                remove_unreachable(&mut function);
            }
            count += 1;
            let FunctionUnit { cx, body, .. } = function;
            let entries: Vec<Block> = loops.entries(body, each).collect();
            // The first block of a function cannot be a header.
            let before = gather_edges(cx, body, &entries, blocks[0]).expect("the phis are of numbers");
            let start = body.split_block(body.terminator(before));
            outliner.outline(unit, &[&[start], blocks].concat());
            function = unit.function(func);
        }
    }
    Ok(count > 0)
}

fn extract_blocks(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let mut changed = false;
    for func in unit.defined_functions() {
        let (function, mut outliner) = (unit.function(func), Outliner::new(func, "block"));
        for &block in function.analyses.dominators(function.body).reverse_post_order() {
            let function = unit.function(func);
            let (body, last) = (&*function.body, function.body.terminator(block));
            let is_preamble = |&inst: &Inst| matches!(body[inst].op, Op::Phi | Op::Alloca(_));
            let work: Vec<Inst> = body.insts(block).skip_while(is_preamble).take_while(|&inst| inst != last).collect();
            if work.len() > 1 && can_outline(&function, &work) {
                let start = function.body.split_block(work[0]);
                let rest = function.body.split_block(last);
                outliner.outline(unit, &[start]);
                unit.shader.module.bodies[func].merge_blocks(block, rest);
                changed = true;
            }
        }
    }
    Ok(changed)
}
