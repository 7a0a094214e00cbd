//! Debug records that tell a debugger nothing: those overwritten before any instruction runs, and repeats.
//!
//! ```text
//! call void @llvm.dbg.value(metadata i32 0, ..., metadata !count, ...)      ; never seen
//! call void @llvm.dbg.value(metadata i32 %n, ..., metadata !count, ...)
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{DebugKind, Inst, Meta};
use rustc_hash::FxHashMap;

pub(crate) static REDUNDANT_DEBUG_VALUES: Pass = Pass {
    name: "dxil-delete-redundant-debug-values",
    group: Group::Optimize,
    summary: "Removes debug records that are overwritten at once or say nothing new",
    options: &[],
    run: Run::Function(remove_redundant_records),
};

/// A variable in one inlined copy of its function.
type Instance = (Meta, Option<Meta>);

fn remove_redundant_records(FunctionUnit { body, .. }: &mut FunctionUnit<'_>) {
    if !body.has_debug_records() {
        return;
    }
    let mut redundant = Vec::new();
    // Pieces may overlap, so only the very last record of a variable can be repeated.
    let mut latest = FxHashMap::<Instance, Inst>::default();
    let mut since_last_instruction = FxHashMap::<(Instance, Meta), Inst>::default();
    for block in body.blocks() {
        latest.clear();
        for inst in body.insts_with_debug(block) {
            let Some(record) = body.debug_record(inst).filter(|record| record.kind == DebugKind::Value) else {
                if !since_last_instruction.is_empty() {
                    since_last_instruction = FxHashMap::default();
                }
                continue;
            };
            let instance = (record.variable, body.location(inst).and_then(|location| location.inlined_at));
            if latest.get(&instance).is_some_and(|&earlier| body.debug_record(earlier) == Some(record)) {
                redundant.push(inst);
                continue;
            }
            latest.insert(instance, inst);
            redundant.extend(since_last_instruction.insert((instance, record.expression), inst));
        }
    }
    redundant.into_iter().for_each(|record| body.remove(record));
}
