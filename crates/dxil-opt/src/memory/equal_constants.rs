//! Constant tables with the same content are one.
//!
//! ```text
//! @a = internal unnamed_addr constant [2 x i32] [i32 1, i32 2]
//! @b = internal unnamed_addr constant [2 x i32] [i32 1, i32 2]      ; its users get @a
//! ```

use dxil_analysis::{Group, ModuleUnit, Pass, PassError, Run};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Const, ConstKind, Context, Global};
use rustc_hash::FxHashMap;

pub(crate) static CONSTMERGE: Pass = Pass {
    name: "constmerge",
    group: Group::Optimize,
    summary: "Merges constant variables that have the same content",
    options: &[],
    run: Run::Module(merge_constants),
};

fn merge_constants(unit: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let Some(replacements) = replacements(&mut unit.shader.module.cx) else { return Ok(false) };
    Ok(unit.for_each_function(|function| {
        let body = &mut *function.body;
        for inst in body.all_insts_with_debug().collect::<Vec<_>>() {
            for position in 0..body.operands(inst).len() {
                if let Some(new) = body.operands(inst)[position].as_const().and_then(|old| replacements[old]) {
                    body.set_operand(inst, position, new.into());
                }
            }
        }
    }))
}

/// What becomes of each address within a duplicate, if there are any.
fn replacements(cx: &mut Context) -> Option<SecondaryMap<Const, Option<Const>>> {
    let (mut firsts, mut replacements) = (FxHashMap::<_, Global>::default(), None);
    for global in cx.globals.variables() {
        let variable = &cx.globals[global];
        // DXC's markers are all one zero, and are told apart by name.
        let is_table = variable.constant && variable.symbol.linkage.is_local() && !variable.name().contains("dx.");
        let Some(content) = variable.initializer.filter(|_| is_table && !variable.externally_initialized) else {
            continue;
        };
        let first = *firsts.entry((content, variable.space(), variable.symbol.align)).or_insert(global);
        if first != global {
            replacements.get_or_insert_with(SecondaryMap::new)[cx.globals.variable_address(global)] =
                Some(cx.globals.variable_address(first));
        }
    }
    let mut replacements: SecondaryMap<Const, Option<Const>> = replacements?;
    for constant in cx.constants.all() {
        if let ConstKind::Expr(expr) = &cx.constants[constant]
            && expr.operands.iter().any(|&operand| replacements[operand].is_some())
        {
            let operands: Vec<Const> =
                expr.operands.iter().map(|&operand| replacements[operand].unwrap_or(operand)).collect();
            replacements[constant] = Some(cx.const_expr(cx.constants.ty(constant), expr.op, expr.flags, &operands));
        }
    }
    Some(replacements)
}
