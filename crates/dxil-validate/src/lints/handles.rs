//! Handles that a driver cannot resolve, or resolves for one lane and then uses for all.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use dxil_analysis::{Dominators, Extent, Subject, Uniformity};
use dxil_ir::{BinaryOp, Block, Body, Const, Inst, Op, Predicate, Value};
use dxil_shader::{DxCall, DxOp, OpType, Param, markers};

use crate::Rule;
use crate::findings::{Findings, Site};

pub fn check<'u>(
    subject: Subject<'_>,
    operations: &[(DxOp, Inst)],
    uniformity: impl Fn() -> &'u Uniformity,
    findings: &mut Findings,
) {
    let Subject { func, body, .. } = subject;
    let peeled = Peeled::of(subject, operations);
    for &(op, handle) in operations.iter().filter(|(op, _)| op.info().result == OpType::Handle) {
        for store in body.users(handle).filter(|&user| matches!(body[user].op, Op::Store(_))) {
            findings.at(Site::Inst(func, store)).report(Rule::LintHandleInMemory, "");
        }
        if op != DxOp::AnnotateHandle
            && let Some(index) = unmarked_index(subject, handle)
            && !peeled.holds(body, index, body.block_of(handle))
            && uniformity().at(body, index, body.block_of(handle)) < Extent::Wave
        {
            findings.at(Site::Inst(func, handle)).report(Rule::LintNonUniformIndex, "");
        }
    }
}

/// The index that a handle is made from, if that is neither constant nor marked as non-uniform.
fn unmarked_index(Subject { cx, body, .. }: Subject<'_>, handle: Inst) -> Option<Value> {
    let call = DxCall::of(cx, body, handle)?;
    let index = match call.get(Param::NonUniformIndex) {
        Some(mark) => call.get(Param::Index).filter(|_| mark == Const::FALSE)?,
        None => {
            // A library indexes an array of resources, and marks the address.
            let (Op::Load(_), &[address]) = body.definition(call.args[0])? else { return None };
            let (Op::Gep, &[.., index]) = body.definition(address)? else { return None };
            cx.attached(body[address.as_inst()?].extras, markers::NON_UNIFORM).is_none().then_some(index)?
        }
    };
    (!index.is_const()).then_some(index)
}

/// Where the code makes a value uniform by itself, as in `if (index == WaveReadLaneFirst(index))`.
struct Peeled {
    /// For each such value, the blocks that only lanes with the first lane's get to.
    guarded: BTreeMap<Value, Vec<Block>>,
    dominators: OnceCell<Dominators>,
}

impl Peeled {
    fn of(Subject { body, .. }: Subject<'_>, operations: &[(DxOp, Inst)]) -> Self {
        let mut guarded = BTreeMap::<Value, Vec<Block>>::new();
        for &(_, first) in operations.iter().filter(|(op, _)| *op == DxOp::WaveReadLaneFirst) {
            let value = body.operands(first)[1];
            let comparisons = body.users(first).filter(|&user| body.operands(user).contains(&value));
            guarded.entry(value).or_default().extend(comparisons.filter_map(|user| if_equal(body, user)));
        }
        Self { guarded, dominators: OnceCell::new() }
    }

    fn holds(&self, body: &Body, index: Value, place: Block) -> bool {
        let unbased = match body.definition(index) {
            Some((Op::Binary(BinaryOp::Add), &[value, first_register])) if first_register.is_const() => value,
            _ => index,
        };
        let dominates = |&block: &Block| self.dominators.get_or_init(|| Dominators::new(body)).dominates(block, place);
        self.guarded.get(&unbased).is_some_and(|blocks| blocks.iter().any(dominates))
    }
}

/// Where a branch on this comparison goes if its sides are equal.
fn if_equal(body: &Body, comparison: Inst) -> Option<Block> {
    let side = match body[comparison].op {
        Op::Compare(Predicate::Eq) => 1,
        Op::Compare(Predicate::Ne) => 2,
        _ => return None,
    };
    let branch = body.users(comparison).find(|&user| body[user].op == Op::CondBr)?;
    body.operands(branch)[side].as_block()
}
