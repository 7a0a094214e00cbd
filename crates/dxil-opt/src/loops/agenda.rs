//! The walk of the passes that reshape loops.
//!
//! Loops are taken in batches, inner ones first, of which none holds another. Reshaping one leaves the blocks of the
//! others as they were, so the analyses are computed for each batch, and not for each loop.

use std::rc::Rc;

use dxil_analysis::{Dominators, FunctionUnit, Induction, Loop, Loops};
use dxil_ir::handle::EntitySet;
use dxil_ir::{Block, Body};

use super::closed::close_loops;
use super::shape::give_preheader;
use crate::edit::{lose_unavailable_values, remove_dead_since, sole};
use crate::flow::{fold_branches, remove_unreachable};

bitflags::bitflags! {
    /// What a loop is given before it is reshaped.
    #[derive(Clone, Copy)]
    pub(crate) struct Needs: u8 {
        /// One way in, from a block that leads nowhere else.
        const PREHEADER = 1;
        /// Phis at its exits for the values that leave it.
        const CLOSED = 1 << 1;
    }
}

/// Plans for each loop, and applies the plans that there are.
pub(crate) fn reshape_loops<Plan>(
    unit: &mut FunctionUnit<'_>,
    needs: Needs,
    plan: impl Fn(&FunctionUnit<'_>, Induction<'_>) -> Option<Plan>,
    mut apply: impl FnMut(&mut FunctionUnit<'_>, &mut Agenda, &Site, Plan),
) {
    in_batches(unit, |unit, agenda| {
        for site in agenda.take_batch(unit, needs, &plan) {
            if let Some(plan) = site.study(unit, &plan) {
                apply(unit, agenda, &site, plan);
            }
        }
    });
}

/// Lets `work` [take](Agenda::take_batch) one batch after another, until no loop is left.
pub(super) fn in_batches(unit: &mut FunctionUnit<'_>, mut work: impl FnMut(&mut FunctionUnit<'_>, &mut Agenda)) {
    let loops = unit.analyses.loops(unit.body);
    if loops.all().len() == 0 || !loops.is_reducible() {
        return;
    }
    remove_unreachable(unit);
    let (revision, bound, mut agenda) = (unit.body.revision(), unit.body.inst_bound(), Agenda::default());
    agenda.pending.extend(loops.all().map(|each| loops.header(each)));
    while !agenda.pending.is_empty() {
        work(unit, &mut agenda);
        fold_branches(unit, &std::mem::take(&mut agenda.decided));
    }
    if unit.body.revision() != revision {
        remove_dead_since(unit, bound);
        lose_unavailable_values(unit);
    }
}

/// What is still to be done. A loop goes by its header, which outlasts changes.
#[derive(Default)]
pub(crate) struct Agenda {
    pending: EntitySet<Block>,
    decided: Vec<Block>,
}

impl Agenda {
    /// Takes up the loop with this header in a later batch.
    pub fn revisit(&mut self, header: Block) {
        self.pending.insert(header);
    }

    /// Has the branches of these blocks that can go only one way folded, once the batch is done.
    pub fn fold_later(&mut self, blocks: &[Block]) {
        self.decided.extend(blocks);
    }

    /// The next loops that have a plan, later ones first. The plans are not kept, since each change may outdate them.
    pub fn take_batch<Plan>(
        &mut self,
        unit: &mut FunctionUnit<'_>,
        needs: Needs,
        plan: impl Fn(&FunctionUnit<'_>, Induction<'_>) -> Option<Plan>,
    ) -> Vec<Site> {
        let (mut batch, mut waiting) = (Vec::new(), EntitySet::new());
        for site in Site::all(unit, &std::mem::take(&mut self.pending)) {
            if waiting.contains(site.of) {
                self.revisit(site.header());
            } else if site.study(unit, &plan).is_some() {
                waiting.extend(site.loops.around(site.header()));
                batch.push(site);
            }
        }
        if needs.contains(Needs::PREHEADER) {
            let is_ready = |site: &&Site| give_preheader(unit.cx, unit.body, &site.loops, site.of).is_some();
            let mut headers = EntitySet::new();
            headers.extend(batch.iter().filter(is_ready).map(Site::header));
            batch = Site::all(unit, &headers);
        }
        if needs.contains(Needs::CLOSED) {
            close_loops(unit, batch.iter().map(|site| site.of));
        }
        batch
    }
}

/// A loop, with the analyses as they were when its batch was taken.
pub(crate) struct Site {
    pub dominators: Rc<Dominators>,
    pub loops: Rc<Loops>,
    pub of: Loop,
}

impl Site {
    fn all(unit: &mut FunctionUnit<'_>, headers: &EntitySet<Block>) -> Vec<Self> {
        let (dominators, loops) = (unit.analyses.dominators(unit.body), unit.analyses.loops(unit.body));
        let listed = loops.all().filter(|&each| headers.contains(loops.header(each)));
        listed.map(|of| Self { dominators: dominators.clone(), loops: loops.clone(), of }).collect()
    }

    pub fn header(&self) -> Block {
        self.loops.header(self.of)
    }

    /// The header first.
    pub fn blocks(&self) -> &[Block] {
        self.loops.blocks(self.of)
    }

    /// It has one if that was among its [`Needs`].
    pub fn preheader(&self, body: &Body) -> Block {
        sole(self.loops.entries(body, self.of)).expect("the loop was given a preheader")
    }

    /// Makes a plan for the loop as it is now.
    pub fn study<Plan>(
        &self,
        unit: &FunctionUnit<'_>,
        plan: impl FnOnce(&FunctionUnit<'_>, Induction<'_>) -> Option<Plan>,
    ) -> Option<Plan> {
        let Self { dominators, loops, of } = self;
        plan(unit, Induction { cx: unit.cx, body: unit.body, dominators, loops, nest: *of })
    }
}
