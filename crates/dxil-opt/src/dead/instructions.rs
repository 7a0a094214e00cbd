//! Dead instructions: those that do nothing and that nothing uses.
//!
//! ```text
//! %a = add i32 %x, 1
//! %b = mul i32 %a, %a      =>      ret void
//! ret void
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};

use crate::edit::{is_dead, remove_dead, remove_where};

pub(crate) static DCE: Pass = Pass {
    name: "dce",
    group: Group::Core,
    summary: "Removes unused instructions, and then those that only they used",
    options: &[],
    run: Run::Function(dce),
};

pub(crate) static DIE: Pass = Pass {
    name: "die",
    group: Group::Core,
    summary: "Removes unused instructions, in one look",
    options: &[],
    run: Run::Function(die),
};

fn dce(FunctionUnit { cx, facts, body, .. }: &mut FunctionUnit<'_>) {
    let mut unused = body.all_insts().filter(|&inst| !body.is_used(inst)).collect();
    remove_dead(cx, facts, body, &mut unused);
}

fn die(FunctionUnit { cx, facts, body, .. }: &mut FunctionUnit<'_>) {
    remove_where(body, |body, inst| is_dead(cx, facts, body, inst));
}
