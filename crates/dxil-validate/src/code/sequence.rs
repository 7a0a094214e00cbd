//! Operations that must come once, or before others: those of mesh and amplification shaders, and of nodes.

use dxil_ir::graph::Dominators;
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Inst, Type, limits};
use dxil_shader::{DxOp, Stage};

use super::Walk;
use crate::Rule;
use crate::findings::{Findings, Site};

impl Walk<'_, '_> {
    pub(super) fn check_sequence(&mut self) {
        let entry = self.subject.entry_of(self.func);
        let (stage, declared) = entry.map_or((Stage::Library, 0), |it| (it.stage, it.payload_size.unwrap_or(0)));
        if self.sequenced.is_empty() && stage != Stage::Amplification {
            return;
        }
        let counts = self.only(DxOp::SetMeshOutputCounts, Rule::InstrMultipleSetMeshOutputCounts);
        let payload = self.only(DxOp::GetMeshPayload, Rule::InstrMultipleGetMeshPayload);
        let dispatch = self.only(DxOp::DispatchMesh, Rule::InstrNotOnceDispatchMesh);
        let body = self.body;
        match (stage, payload, dispatch) {
            (Stage::Mesh, Some(fetch), _) => {
                let rules = [Rule::SmMeshShaderPayloadSizeDeclared, Rule::SmMeshShaderPayloadSize];
                self.check_payload(fetch, self.content_size(body[fetch].ty), declared.into(), rules);
            }
            (Stage::Amplification, _, Some(dispatch)) => {
                let pointer = self.type_of(body.operands(dispatch)[4]);
                let rules = [Rule::SmAmplificationShaderPayloadSizeDeclared, Rule::SmAmplificationShaderPayloadSize];
                // DXC compares the declared size with that of the pointer, and the limit with that of the struct.
                self.check_payload(dispatch, self.cx.size_of(pointer), declared.into(), rules);
                self.check_payload(dispatch, 0, self.content_size(pointer), rules);
                let is_certain = Dominators::post(body).dominates(body.block_of(dispatch), body.entry());
                self.require(is_certain, Rule::InstrNonDominatingDispatchMesh);
            }
            (Stage::Amplification, _, None) => {
                self.findings.at(Site::Function(self.func)).report(Rule::InstrNotOnceDispatchMesh, "");
            }
            _ => {}
        }
        self.check_order(counts, stage == Stage::Mesh);
    }

    fn at(&mut self, inst: Inst) -> &mut Findings {
        self.findings.at(Site::Inst(self.func, inst))
    }

    /// The first call of `op`. Any other breaks `rule`.
    fn only(&mut self, op: DxOp, rule: Rule) -> Option<Inst> {
        let mut calls = self.sequenced.iter().filter(|it| it.0 == op).map(|it| it.1);
        let first = calls.next();
        calls.for_each(|inst| self.findings.at(Site::Inst(self.func, inst)).report(rule, ""));
        first
    }

    fn content_size(&self, pointer: Type) -> u64 {
        self.cx.types.pointee(pointer).map_or(0, |content| self.cx.size_of(content))
    }

    fn check_payload(&mut self, inst: Inst, size: u64, declared: u64, [if_understated, if_too_large]: [Rule; 2]) {
        self.at(inst).require_of(size <= declared, if_understated, format_args!("{declared} bytes are declared"));
        self.at(inst).require_of(declared <= limits::PAYLOAD_BYTES, if_too_large, format_args!("{declared} bytes"));
    }

    fn check_order(&mut self, counts: Option<Inst>, is_mesh: bool) {
        let (body, func) = (self.body, self.func);
        let dominators = self.dominators.get_or_init(|| Dominators::new(body));
        let mut positions = SecondaryMap::new();
        if self.sequenced.iter().any(|&(op, _)| op == DxOp::OutputComplete) {
            body.all_insts().zip(0_u32..).for_each(|(inst, position)| positions[inst] = position);
        }
        let always_precedes = |first: Inst, second: Inst| {
            let (above, below) = (body.block_of(first), body.block_of(second));
            let in_order =
                if above == below { positions[first] <= positions[second] } else { dominators.dominates(above, below) };
            in_order || !dominators.is_reachable(below)
        };
        for &(op, inst) in &self.sequenced {
            match op {
                DxOp::StoreVertexOutput | DxOp::StorePrimitiveOutput | DxOp::EmitIndices if is_mesh => {
                    let findings = self.findings.at(Site::Inst(func, inst));
                    match counts {
                        // As in DXC, their order within one block does not matter.
                        Some(counts) => {
                            findings.require(always_precedes(counts, inst), Rule::InstrNonDominatingSetMeshOutputCounts)
                        }
                        None => findings.report(Rule::InstrMissingSetMeshOutputCounts, ""),
                    }
                }
                DxOp::OutputComplete => {
                    for user in
                        body.users(body.operands(inst)[1]).filter(|&user| user != inst && always_precedes(inst, user))
                    {
                        self.findings
                            .at(Site::Inst(func, user))
                            .report(Rule::InstrNodeRecordHandleUseAfterComplete, "");
                    }
                }
                _ => {}
            }
        }
    }
}
