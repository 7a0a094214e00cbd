//! Barriers that only some threads of a group reach, and derivatives that only some lanes of a quad do.

use dxil_analysis::{Extent, Subject, Uniformity};
use dxil_container::derive::{BarrierRequest, Needs};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Func, Inst, Op, Value};
use dxil_shader::{DxCall, DxOp, Lanes, Param, Shader};

use crate::Rule;
use crate::findings::{Findings, Site};

/// The instructions that several threads have to reach together.
pub struct Demands<'a> {
    needs: &'a Needs,
    /// For each function, its own such operations and the threads that each waits for.
    own: SecondaryMap<Func, Vec<(Inst, Extent)>>,
    /// The most threads that a function or one that it calls waits for.
    widest: SecondaryMap<Func, Extent>,
}

impl<'a> Demands<'a> {
    pub fn of(Shader { module, .. }: &Shader, needs: &'a Needs) -> Self {
        let mut demands = Self { needs, own: SecondaryMap::new(), widest: SecondaryMap::with_default(Extent::Lane) };
        let (mut callers, mut pending) = (SecondaryMap::<Func, Vec<Func>>::new(), Vec::new());
        for (func, body) in module.bodies.iter() {
            let demand = |&(op, inst): &(DxOp, Inst)| match op.info().lanes {
                Lanes::Derivative => Some((inst, Extent::Quad)),
                Lanes::Group => {
                    let barrier = BarrierRequest::of(&module.cx, &DxCall::of(&module.cx, body, inst)?)?;
                    barrier.waits_for_group.then_some((inst, Extent::Group))
                }
                _ => None,
            };
            demands.own[func] = needs[func].operations.iter().filter_map(demand).collect();
            pending.extend(demands.own[func].iter().map(|&(_, extent)| (func, extent)).max());
            let defined = needs[func].callees.iter().filter(|&&callee| module.bodies.get(callee).is_some());
            defined.for_each(|&callee| callers[callee].push(func));
        }
        while let Some((func, extent)) = pending.pop() {
            if extent > demands.widest[func] {
                demands.widest[func] = extent;
                pending.extend(callers[func].iter().map(|&caller| (caller, extent)));
            }
        }
        demands
    }

    pub fn check<'u>(&self, subject: Subject<'_>, uniformity: impl Fn() -> &'u Uniformity, findings: &mut Findings) {
        let Subject { cx, facts, func, body } = subject;
        if self.widest[func] == Extent::Lane || facts.entry_of(func).is_some_and(|entry| entry.threads == Some([1; 3]))
        {
            return;
        }
        let calls_any = self.needs[func].callees.iter().any(|&callee| self.widest[callee] > Extent::Lane);
        let calls = calls_any.then(|| body.all_insts()).into_iter().flatten().filter_map(|inst| match body[inst].op {
            Op::Call(callee) => Some((inst, self.widest[callee])),
            _ => None,
        });
        let mut last_reported = None;
        for (inst, extent) in self.own[func].iter().copied().chain(calls) {
            let block = body.block_of(inst);
            if block == body.entry() || last_reported == Some((block, extent)) || uniformity().reaching(block) >= extent
            {
                continue;
            }
            // A constant has a derivative of zero, whoever takes it.
            let differenced = DxCall::of(cx, body, inst).filter(|_| extent == Extent::Quad).and_then(differenced);
            if differenced.is_some_and(|values| values.iter().all(|value| value.is_const())) {
                continue;
            }
            let rule = if extent == Extent::Quad { Rule::LintDivergentDerivative } else { Rule::LintDivergentBarrier };
            findings.at(Site::Inst(func, inst)).report(rule, "");
            last_reported = Some((block, extent));
        }
    }
}

/// The arguments that an operation takes the derivative of.
fn differenced(call: DxCall<'_>) -> Option<&[Value]> {
    call.run(Param::Coord0, 3).or(call.run(Param::C0, 3)).or(call.run(Param::Value, 1))
}
