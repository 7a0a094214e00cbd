//! Metadata on instructions.

use dxil_ir::{Context, Inst, Meta, Op, Type, limits};
use dxil_shader::{ShaderFlags, markers};

use super::Walk;
use crate::Rule;
use crate::metadata::integer;

impl Walk<'_, '_> {
    pub(super) fn check_attachments(&mut self, inst: Inst) {
        let (cx, data) = (self.cx, &self.body[inst]);
        for &(kind, node) in &cx.extras[data.extras].attachments {
            let name = cx.metadata.attachment_name(kind);
            let is_well_formed = match name {
                "range" | "noalias" | "alias.scope" => true,
                markers::PRECISE => self.check_precise(inst, node),
                "dx.controlflow.hints" => self.check_hints(data.op, node),
                "llvm.loop" => is_loop_hint(cx, node),
                "tbaa" => is_access_tag(cx, node),
                markers::NON_UNIFORM => {
                    self.findings.require_of(
                        self.subject.facts.is_library(),
                        Rule::MetaUsed,
                        "!dx.nonuniform is for libraries",
                    );
                    let value = sole_integer(cx, node);
                    self.require(value.is_none_or(|value| value == 1), Rule::MetaValueRange);
                    value.is_some() && data.op == Op::Gep
                }
                _ => {
                    self.findings.report(Rule::MetaUsed, format_args!("!{name}"));
                    true
                }
            };
            self.findings.require_of(is_well_formed, Rule::MetaWellFormed, format_args!("!{name}"));
        }
    }

    /// The mark is only read in a shader that has minimum-precision values.
    fn check_precise(&mut self, inst: Inst, node: Meta) -> bool {
        if !self.subject.facts.has_min_precision() || !self.subject.facts.flags.contains(ShaderFlags::LOW_PRECISION) {
            return true;
        }
        let Some(value) = sole_integer(self.cx, node) else { return false };
        self.require(value <= 1, Rule::MetaValueRange);
        let is_narrow = self.body.operands(inst).iter().any(|&it| matches!(self.type_of(it), Type::I16 | Type::F16));
        self.require(value != 1 || !is_narrow, Rule::InstrMinPrecisionNotPrecise);
        true
    }

    fn check_hints(&mut self, op: Op, node: Meta) -> bool {
        const BRANCH: Option<u64> = Some(1);
        const FLATTEN: Option<u64> = Some(2);
        const FORCE_CASE: Option<u64> = Some(5);

        self.require(op.is_terminator(), Rule::MetaControlFlowHintNotOnControlFlow);
        let cx = self.cx;
        let mut hints = operands(cx, node).iter().skip(2).map(|&hint| integer(cx, hint));
        let has = |wanted| hints.clone().any(|hint| hint == wanted);
        self.require(!(has(BRANCH) && has(FLATTEN)), Rule::MetaBranchFlatten);
        self.require(!has(FORCE_CASE) || op == Op::Switch, Rule::MetaForceCaseOnSwitch);
        let is_well_formed = !has(None);
        self.require(
            hints.all(|hint| matches!(hint, None | BRANCH | FLATTEN | FORCE_CASE)),
            Rule::MetaInvalidControlFlowHint,
        );
        is_well_formed
    }
}

fn operands(cx: &Context, node: Meta) -> &[Option<Meta>] {
    cx.metadata.as_tuple(node).unwrap_or_default()
}

fn sole_integer(cx: &Context, node: Meta) -> Option<u64> {
    let &[only] = operands(cx, node) else { return None };
    integer(cx, only)
}

/// A node that names itself and at most one wish about unrolling, or another such node.
fn is_loop_hint(cx: &Context, mut node: Meta) -> bool {
    for depth in 0..limits::NESTING {
        let Some((&Some(first), rest)) = operands(cx, node).split_first() else { break };
        match (first == node, cx.metadata.as_str(first).filter(|_| depth > 0), rest) {
            (true, _, &[Some(next)]) => node = next,
            (true, _, []) | (_, Some("llvm.loop.unroll.full" | "llvm.loop.unroll.disable"), [] | [_]) => return true,
            (_, Some("llvm.loop.unroll.count"), &[count]) => return integer(cx, count).is_some(),
            _ => break,
        }
    }
    false
}

/// A type, or a base type, an access type and an offset. LLVM's reader makes anything else into a form that DXIL lacks.
fn is_access_tag(cx: &Context, node: Meta) -> bool {
    let has_base = match *operands(cx, node) {
        [base, _, _] => base.is_some_and(|base| cx.metadata.as_node(base).is_some()),
        [None, ..] => false,
        _ => true,
    };
    has_base && is_alias_type(cx, node)
}

/// A node whose parents lead to a named root.
fn is_alias_type(cx: &Context, mut node: Meta) -> bool {
    for _ in 0..limits::NESTING {
        match *operands(cx, node) {
            [Some(name)] => return cx.metadata.as_bytes(name).is_some(),
            [_, Some(parent)] => node = parent,
            [_, Some(parent), is_constant] if matches!(integer(cx, is_constant), Some(0 | 1)) => node = parent,
            _ => break,
        }
    }
    false
}
