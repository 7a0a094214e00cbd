//! Leading edges to several places through one new block, with a phi that says where each goes on to.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body, Builder, Const, Context, Emit, Inst, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// A source and a target.
pub(super) type Edge = (Block, Block);

/// Builds the funnels of one function.
pub(super) struct Funnels {
    /// Where each block is listed. A new one counts as the block that it was put after.
    positions: SecondaryMap<Block, usize>,
}

impl Funnels {
    pub fn new(body: &Body) -> Self {
        let mut positions = SecondaryMap::new();
        body.blocks().zip(0..).for_each(|(block, position)| positions[block] = position);
        Self { positions }
    }

    /// Leads these edges through a new block, which it returns. Its ways keep the order in which the edges name them.
    pub fn build(&mut self, cx: &mut Context, body: &mut Body, edges: Vec<Edge>) -> Block {
        let mut seen = FxHashSet::default();
        let targets: Vec<Block> = edges.iter().map(|&(_, target)| target).filter(|&it| seen.insert(it)).collect();
        let edges = self.separate(body, edges);
        let sources = edges.iter().map(|&(source, _)| source);
        let last = sources.max_by_key(|&source| (self.positions[source], source)).expect("there are edges");
        let funnel = body.insert_block_after(last);
        self.positions[funnel] = self.positions[last];

        let mut build = Builder::at_end(cx, body, funnel);
        pass_values_on(&mut build, &edges, &targets);
        dispatch(&mut build, &edges, &targets);
        for (source, target) in edges {
            body.replace_operand(body.terminator(source), target.into(), funnel.into());
        }
        funnel
    }

    /// Gives each edge a source of its own, since a phi tells edges apart by their sources.
    fn separate(&mut self, body: &mut Body, mut edges: Vec<Edge>) -> Vec<Edge> {
        edges.sort_unstable();
        edges.dedup();
        let mut sources = FxHashSet::default();
        for (source, target) in &mut edges {
            if !sources.insert(*source) || body.successors(*source).filter(|next| next == target).count() > 1 {
                let middle = body.split_edge(*source, *target);
                (self.positions[middle], *source) = (self.positions[*source], middle);
            }
        }
        edges
    }
}

fn phi_of(build: &mut Builder<'_>, ty: Type, edges: &[Edge], value: impl Fn(Block) -> Value) -> Inst {
    let operands: Vec<Value> = edges.iter().flat_map(|&(source, target)| [value(target), source.into()]).collect();
    let phi = build.phi(ty);
    build.body.push_operands(phi, &operands);
    phi
}

/// Gives the funnel phis for what the edges brought to the phis of their targets.
///
/// More than two targets share those, or their size would grow as targets × edges. Two do not, so that the counter of
/// a loop stays apart from what leaves it.
fn pass_values_on(build: &mut Builder<'_>, edges: &[Edge], targets: &[Block]) {
    let numbers: FxHashMap<Edge, usize> = edges.iter().copied().zip(0..).collect();
    let (funnel, mut carriers) = (build.body.block_at(build.cursor), FxHashMap::<(Type, usize), Inst>::default());
    let mut taken = FxHashMap::<Type, usize>::default();
    for &target in targets {
        if targets.len() > 2 {
            taken.clear();
        }
        for phi in build.body.phis(target).collect::<Vec<_>>() {
            let ty = build.body[phi].ty;
            let (count, undef) = (taken.entry(ty).or_default(), Value::from(build.cx.undef(ty)));
            let carrier = *carriers.entry((ty, *count)).or_insert_with(|| phi_of(build, ty, edges, |_| undef));
            *count += 1;

            let body = &mut *build.body;
            let led = body.incoming(phi).filter_map(|(value, source)| Some((*numbers.get(&(source, target))?, value)));
            for (number, value) in led.collect::<Vec<_>>() {
                body.set_operand(carrier, 2 * number, value);
            }
            body.retain_incoming(phi, |_, source| !numbers.contains_key(&(source, target)));
            body.add_incoming(phi, carrier.into(), funnel);
        }
    }
}

/// Ends the funnel with a branch that sends each edge on to its target.
fn dispatch(build: &mut Builder<'_>, edges: &[Edge], targets: &[Block]) {
    match *targets {
        [only] => build.br(only),
        [first, second] => {
            let is_first = phi_of(build, Type::I1, edges, |target| Const::bool(target == first).into());
            build.cond_br(is_first.into(), first, second);
        }
        _ => {
            let cases: Vec<(Value, Block)> = targets.iter().zip(0..).map(|(&to, at)| (build.u32(at), to)).collect();
            let labels: FxHashMap<Block, Value> = cases.iter().map(|&(label, target)| (target, label)).collect();
            let selector = phi_of(build, Type::I32, edges, |target| labels[&target]);
            build.switch(selector.into(), targets[0], &cases[1..]);
        }
    }
}
