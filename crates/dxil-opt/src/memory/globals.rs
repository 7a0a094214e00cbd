//! Static variables. Each thread has its own, so one that a single entry point uses is as good as local.
//!
//! ```text
//! @seed = internal global i32 7
//! define void @main() {
//!   %x = load i32, i32* @seed       =>      %y = mul i32 7, 3
//!   %y = mul i32 %x, 3
//!   store i32 %y, i32* @seed
//! ```
//!
//! Groupshared variables are left as they are, in type and size too.

use dxil_analysis::{Group, ModuleUnit, Object, Pass, PassError, Run};
use dxil_ir::handle::{EntitySet, SecondaryMap};
use dxil_ir::{ConstKind, Context, Func, Global, Variable};
use dxil_shader::{EntryPoint, spaces};

use super::accesses::{self, Kind};
use super::constant_arrays::make_constant;
use super::promote::promote;

pub(crate) static GLOBALOPT: Pass = Pass {
    name: "globalopt",
    group: Group::Optimize,
    summary: "Turns static variables into constants or values, and removes stores that nothing reads",
    options: &[],
    run: Run::Module(globalopt),
};

/// What the whole module does with a variable.
#[derive(Clone, Copy, Default)]
struct Summary {
    functions: u32,
    is_read: bool,
    is_written: bool,
    escapes: bool,
}

fn globalopt(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let statics = private_variables(&unit.shader.module.cx, |variable| !variable.constant);
    if statics.is_empty() {
        return Ok(false);
    }
    let (mut summaries, mut usages) = (SecondaryMap::<Global, Summary>::new(), Vec::new());
    let mut changed = unit.for_each_function(|function| {
        for usage in accesses::usages(function) {
            let Object::Global(global) = usage.object else { continue };
            let summary = &mut summaries[global];
            summary.functions += 1;
            summary.is_read |= usage.of_kind(Kind::Load).next().is_some();
            summary.is_written |= usage.of_kind(Kind::Store).next().is_some();
            summary.escapes |= usage.escapes;
            usages.push((function.func, global, usage));
        }
    });
    usages.retain(|&(_, global, _)| statics.contains(global) && !summaries[global].escapes);

    let starts = functions_that_start_threads(unit);
    for of_function in usages.chunk_by(|a, b| a.0 == b.0) {
        let (mut function, mut finished, mut own) = (unit.function(of_function[0].0), Vec::new(), Vec::new());
        for (func, global, usage) in of_function {
            let summary = summaries[*global];
            if !summary.is_written {
                function.cx.globals[*global].constant = true;
                changed = true;
            } else if !summary.is_read {
                finished.extend(usage.accesses.iter().map(|access| access.inst));
            } else if starts.contains(*func) && summary.functions == 1 {
                own.push(usage.clone());
            }
        }
        finished.extend(promote(&mut function, &mut own));
        finished.extend(own.iter().flat_map(|usage| make_constant(&mut function, usage)));
        changed |= !finished.is_empty();
        accesses::remove(&mut function, finished);
    }
    Ok(changed)
}

/// The variables in thread memory that are wanted, and that only this module's code can name.
pub(super) fn private_variables(cx: &Context, is_wanted: impl Fn(&Variable) -> bool) -> EntitySet<Global> {
    let is_private = |&global: &Global| {
        let variable = &cx.globals[global];
        variable.symbol.linkage.is_local()
            && variable.space() == spaces::THREAD
            && is_wanted(variable)
            && !variable.externally_initialized
    };
    let mut statics: EntitySet<Global> = EntitySet::new();
    statics.extend(cx.globals.variables().filter(is_private));
    let mut pending: Vec<_> = cx
        .globals
        .variables()
        .filter(|_| !statics.is_empty())
        .filter_map(|global| cx.globals[global].initializer)
        .collect();
    let mut seen = EntitySet::new();
    while let Some(constant) = pending.pop() {
        match &cx.constants[constant] {
            ConstKind::Global(global) => drop(statics.remove(*global)),
            other => pending.extend(other.operands().iter().filter(|&&operand| seen.insert(operand))),
        }
    }
    statics
}

/// The entry points that nothing calls, so that each run of one finds the variables fresh.
fn functions_that_start_threads(unit: &ModuleUnit<'_>) -> EntitySet<Func> {
    let mut starts = EntitySet::new();
    starts.extend(unit.shader.facts.entry_points.iter().flat_map(EntryPoint::functions));
    let bodies = &unit.shader.module.bodies;
    if bodies.iter().nth(1).is_some() {
        let callees = bodies.iter().flat_map(|(_, body)| body.all_insts().filter_map(|inst| body[inst].op.callee()));
        callees.for_each(|callee| _ = starts.remove(callee));
    }
    starts
}
