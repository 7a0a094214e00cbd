//! Constants across calls: an argument that every call passes, and a result that every return gives.
//!
//! ```text
//! define internal i32 @f(i32 %n) { %m = add i32 %n, 1  ret i32 %m }
//! %a = call i32 @f(i32 2)                                              ; the only call, so %a is 3
//! ```

use dxil_analysis::{Group, ModuleUnit, Pass, Run};
use dxil_ir::{Func, Op, Value};

use super::graph::CallGraph;
use crate::edit::replace_uses;
use crate::sccp::sccp;

pub(crate) static IPSCCP: Pass = Pass {
    name: "ipsccp",
    group: Group::Optimize,
    summary: "As sccp, and also through the arguments and results of calls",
    options: &[],
    run: Run::Module(|unit| {
        let mut changed = unit.for_each_function(sccp);
        while pass_constants(unit) {
            unit.for_each_function(sccp);
            changed = true;
        }
        Ok(changed)
    }),
};

pub(crate) static IPCONSTPROP: Pass = Pass {
    name: "ipconstprop",
    group: Group::Catalogue,
    summary: "Puts constants in the place of arguments and results that never vary, and folds nothing",
    options: &[],
    run: Run::Module(|unit| Ok((0..).take_while(|_| pass_constants(unit)).count() > 0)),
};

fn pass_constants(unit: &mut ModuleUnit<'_>) -> bool {
    let graph = CallGraph::of(unit.shader);
    let (cx, bodies) = (&mut unit.shader.module.cx, &mut unit.shader.module.bodies);
    let mut changed = false;
    for &callee in &graph.callees_first {
        let calls: &[(Func, _)] = &graph.calls_of[callee];
        for arg in bodies[callee].args().filter(|_| graph.knows_callers(callee)) {
            let passed =
                common_constant(calls.iter().map(|&(caller, call)| bodies[caller].operands(call)[arg.index()]));
            if let Some(constant) =
                passed.filter(|&constant| bodies[callee].is_used(arg) && cx.bits(constant).is_some())
            {
                bodies[callee].replace_uses(arg.into(), constant);
                changed = true;
            }
        }
        let body = &bodies[callee];
        let returns = body.blocks().map(|block| body.terminator(block)).filter(|&inst| body[inst].op == Op::Ret);
        let Some(result) = common_constant(returns.flat_map(|inst| body.operands(inst)).copied()) else { continue };
        for &(caller, call) in calls {
            changed |= bodies[caller].is_used(call);
            replace_uses(cx, &mut bodies[caller], call, result);
        }
    }
    changed
}

fn common_constant(mut values: impl Iterator<Item = Value>) -> Option<Value> {
    values.next().filter(|&first| first.is_const() && values.all(|other| other == first))
}
