//! Dead variables and functions: those that no entry point or export leads to.
//!
//! ```text
//! @table = internal constant [2 x i32] [i32 1, i32 2]      ; read only by @helper
//! define internal i32 @helper() { ... }                    ; never called: both go
//! ```

use dxil_analysis::{Group, Pass, Run};
use dxil_ir::{Const, Func, Linkage};
use dxil_shader::{Phase, Shader, UnusedSymbols};

pub(crate) static GLOBALDCE: Pass = Pass {
    name: "globaldce",
    group: Group::Core,
    summary: "Removes the variables and functions that no entry point or export needs",
    options: &[],
    run: Run::Module(|unit| Ok(unit.shader.remove_symbols(&unneeded(unit.shader)))),
};

pub(crate) static DEAD_FUNCTIONS: Pass = Pass {
    name: "dxil-dfe",
    group: Group::Core,
    summary: "Removes the functions that no entry point or export needs",
    options: &[],
    run: Run::Module(|unit| {
        Ok(unit.shader.remove_symbols(&UnusedSymbols { variables: Vec::new(), ..unneeded(unit.shader) }))
    }),
};

pub(crate) static STRIP_DEAD_PROTOTYPES: Pass = Pass {
    name: "strip-dead-prototypes",
    group: Group::Core,
    summary: "Removes the declarations that nothing uses",
    options: &[],
    run: Run::Module(|unit| {
        let mut unused = unused_by(unit.shader, |_| true);
        unused.variables.retain(|&variable| unit.shader.module.cx.globals[variable].initializer.is_none());
        Ok(unit.shader.remove_symbols(&unused))
    }),
};

/// What no entry point or export leads to.
pub fn unneeded(shader: &Shader) -> UnusedSymbols {
    let has_exports = shader.facts.is_library() || shader.facts.phase == Phase::HighLevel;
    // Whoever calls a method or a template's instance has its own copy.
    let is_export =
        |linkage: Linkage| !linkage.is_local() && !matches!(linkage, Linkage::LinkOnceAny | Linkage::LinkOnceOdr);
    unused_by(shader, |function| has_exports && is_export(shader.module.cx.globals[function].symbol.linkage))
}

fn unused_by(shader: &Shader, is_wanted: impl Fn(Func) -> bool) -> UnusedSymbols {
    let (globals, bodies) = (&shader.module.cx.globals, &shader.module.bodies);
    let mut seen = vec![false; shader.module.cx.constants.all().len()];
    shader.unused_symbols(is_wanted, |function, references| {
        let body = &bodies[function];
        let mut meet = |constant: Const| {
            if !std::mem::replace(&mut seen[constant.index()], true) {
                references.push(constant);
            }
        };
        for inst in body.all_insts_with_debug() {
            let op = body[inst].op;
            if !op.is_debug() {
                body.operands(inst).iter().filter_map(|operand| operand.as_const()).for_each(&mut meet);
            }
            op.callee().into_iter().for_each(|callee| meet(globals.function_address(callee)));
        }
    })
}
