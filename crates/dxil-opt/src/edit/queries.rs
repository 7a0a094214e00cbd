//! Ways to look at code.

use dxil_analysis::Dominators;
use dxil_ir::{Block, Body, Context, Inst, Op, Type, Use, Value};

/// The instructions of these blocks.
pub(crate) fn insts_of<'a>(body: &'a Body, blocks: &'a [Block]) -> impl Iterator<Item = Inst> + 'a {
    blocks.iter().flat_map(|&block| body.insts(block))
}

/// The instructions of a block, from its terminator up.
#[inline]
pub(crate) fn insts_backwards(body: &Body, block: Block) -> impl Iterator<Item = Inst> + '_ {
    std::iter::successors(Some(body.terminator(block)), |&inst| body.prev_inst(inst))
}

/// Each of the blocks once, in an order that means nothing.
pub(crate) fn distinct(blocks: impl Iterator<Item = Block>) -> Vec<Block> {
    let mut blocks: Vec<Block> = blocks.collect();
    blocks.sort_unstable();
    blocks.dedup();
    blocks
}

/// The only item.
pub(crate) fn sole<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// The condition of the branch that ends `block`, and where it goes if that holds and if not.
pub(crate) fn two_way_branch(body: &Body, block: Block) -> Option<(Value, [Block; 2])> {
    let (Op::CondBr, &[condition, if_true, if_false]) = body.definition(body.terminator(block).into())? else {
        return None;
    };
    Some((condition, [if_true.as_block()?, if_false.as_block()?]))
}

/// Where `arm` jumps on to, if only one edge leads into it.
pub(crate) fn end_of_arm(body: &Body, arm: Block) -> Option<Block> {
    body.sole_predecessor(arm).and(body.jump_target(arm))
}

/// The value that the edge from `source`, which has to exist, brings a phi.
#[inline]
pub(crate) fn brought_by(body: &Body, phi: Inst, source: Block) -> Value {
    body.incoming_from(phi, source).expect("a phi lists every edge")
}

/// The one value that a phi takes, apart from itself and `undef`.
pub(crate) fn only_incoming(cx: &Context, body: &Body, dominators: &Dominators, phi: Inst) -> Option<Value> {
    let others = body.incoming(phi).map(|(value, _)| value).filter(|&value| value != phi);
    let mut defined = others.clone().filter(|&value| !cx.is_undef(value));
    let Some(value) = defined.next() else { return others.clone().next() };
    // An edge that brings `undef` need not have passed the value's definition.
    let reaches =
        || dominators.parent(body.block_of(phi)).is_some_and(|above| is_available(body, dominators, value, above));
    (defined.all(|other| other == value) && (others.clone().all(|other| other == value) || reaches())).then_some(value)
}

/// The operands of `inst` that are instructions.
#[inline]
pub(crate) fn operand_insts(body: &Body, inst: Inst) -> impl Iterator<Item = Inst> + '_ {
    body.operands(inst).iter().filter_map(|operand| operand.as_inst())
}

/// The block where a use takes place; for a phi, the one that the value comes from.
#[inline]
pub(crate) fn place_of(body: &Body, site: Use) -> Block {
    let source = (body[site.user].op == Op::Phi).then(|| body.operands(site.user)[site.index + 1].as_block());
    source.flatten().unwrap_or(body.block_of(site.user))
}

/// Whether `value` is there at the end of `block`, and so in all that it strictly dominates.
pub(crate) fn is_available(body: &Body, dominators: &Dominators, value: Value, block: Block) -> bool {
    value.as_inst().is_none_or(|inst| dominators.dominates(body.block_of(inst), block))
}

/// Whether DXIL lets a phi or select choose between values of this type. It must see where each handle, pointer and
/// operation's result struct comes from.
pub(crate) fn is_selectable(cx: &Context, ty: Type) -> bool {
    cx.types.scalar(cx.types.lane(ty)).is_some() && ty != Type::I8
}
