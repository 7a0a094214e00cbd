//! A block that is copied onto one of its incoming edges: what follows has to use the twin that has run.
//!
//! All uses lie below the block in the dominator tree as it was, so phis are needed only in its children there. Other
//! blocks that have got twins meanwhile do not change that, so one tree serves a whole pass.

use dxil_analysis::Dominators;
use dxil_ir::{Block, Body, Cloner, Context, Inst, InstData, Op, Use, Value};
use rustc_hash::FxHashMap;

use super::Landmarks;
use crate::edit::{brought_by, defined, is_selectable, place_of};

/// Whether each value of `block` that is used elsewhere is one that DXIL allows in a phi.
pub(crate) fn can_have_twin(cx: &Context, body: &Body, block: Block) -> bool {
    body.insts(block).all(|inst| {
        !matches!(body[inst].op, Op::Alloca(_))
            && (is_selectable(cx, body[inst].ty) || body.uses(inst).all(|site| place_of(body, site) == block))
    })
}

/// Takes the edge from `twin` out of the phis of `block`, and tells the cloner what it brought them.
pub(crate) fn enter_twin(cx: &mut Context, body: &mut Body, cloner: &mut Cloner, block: Block, twin: Block) {
    body.phis(block).for_each(|phi| cloner.set(phi, defined(cx, brought_by(body, phi, twin))));
    body.remove_incoming(block, twin);
}

/// Mends the uses after `block` once the cloner has copied it into `twin`. The cloner then forgets that copy.
pub(crate) fn join_twins(
    cx: &mut Context,
    body: &mut Body,
    dominators: &Dominators,
    cloner: &mut Cloner,
    [block, twin]: [Block; 2],
) {
    let origins = Origins::new(body, dominators, [block, twin]);
    for inst in body.insts(block).collect::<Vec<_>>() {
        let (ty, mut phis) = (body[inst].ty, FxHashMap::<Block, Inst>::default());
        let mut sites: Vec<Use> = body.uses(inst).filter(|&site| place_of(body, site) != block).collect();
        while let Some(site) = sites.pop() {
            let value = match origins.at_end(place_of(body, site)) {
                Some(Origin::Block) => inst.into(),
                Some(Origin::Twin) => cloner.get(inst.into()),
                Some(Origin::Phi(join)) => Value::from(*phis.entry(join).or_insert_with(|| {
                    let edges: Vec<Value> = body.predecessors(join).flat_map(|it| [inst.into(), it.into()]).collect();
                    let user = body.insert(body.start_of(join), InstData::new(Op::Phi, ty), &edges);
                    sites.extend((0..edges.len()).step_by(2).map(|index| Use { user, index }));
                    user
                })),
                None => cx.undef(ty).into(),
            };
            body.set_operand(site.user, site.index, value);
        }
        for record in body.debug_users(inst).filter(|&record| body.block_of(record) != block).collect::<Vec<_>>() {
            body.lose_debug_value(record);
        }
    }
    cloner.forget(body, &[block]);
}

/// Where the values of the copied block come from at some place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Block,
    Twin,
    /// From either, by a phi in this block.
    Phi(Block),
}

struct Origins<'a> {
    dominators: &'a Dominators,
    children: Landmarks,
    /// Of the two blocks and of the children.
    known: FxHashMap<Block, Origin>,
}

impl<'a> Origins<'a> {
    fn new(body: &Body, dominators: &'a Dominators, [block, twin]: [Block; 2]) -> Self {
        let children: Vec<Block> = dominators.children(block).collect();
        let known = FxHashMap::from_iter([(block, Origin::Block), (twin, Origin::Twin)]);
        let mut origins = Self { dominators, children: Landmarks::new(dominators, &children), known };
        for child in children {
            let entries = body.predecessors(child).filter(|&source| !dominators.dominates(child, source));
            let common = entries.map(|source| origins.at_end(source)).reduce(|a, b| a.filter(|_| a == b));
            origins.known.insert(child, common.flatten().unwrap_or(Origin::Phi(child)));
        }
        origins
    }

    fn at_end(&self, block: Block) -> Option<Origin> {
        self.known.get(&block).or_else(|| self.known.get(&self.children.above(self.dominators, block)?)).copied()
    }
}
