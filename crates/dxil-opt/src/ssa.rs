//! Giving a variable that is set in several blocks one value at each place, with phis only where one is asked for.

use std::rc::Rc;

use dxil_analysis::{Dominators, Frontiers, FunctionUnit};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body, Context, Inst, InstData, Op, Type, Use, Value};

use crate::edit::place_of;

/// What a block leaves in the variable.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Definition {
    Value(Value),
    /// What this store stores. It is looked up late, since it may be a load that is being replaced too.
    StoredBy(Inst),
}

impl Definition {
    pub fn value(self, body: &Body) -> Value {
        match self {
            Self::Value(value) => value,
            Self::StoredBy(store) => body.operands(store)[1],
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct BlockState {
    /// Which variable the rest is about, so that nothing needs clearing between variables.
    variable: u32,
    at_start: Option<Definition>,
    at_end: Option<Definition>,
    is_join: bool,
}

/// Builds the SSA form of one variable after another, in a function whose blocks are all reachable and stay put.
pub(crate) struct SsaBuilder {
    dominators: Rc<Dominators>,
    frontiers: Rc<Frontiers>,
    states: SecondaryMap<Block, BlockState>,
    variable: u32,
    ty: Type,
    joins: Vec<Block>,
    unfinished: Vec<Inst>,
}

impl SsaBuilder {
    pub fn new(unit: &mut FunctionUnit<'_>) -> Self {
        let (dominators, frontiers) = (unit.analyses.dominators(unit.body), unit.analyses.frontiers(unit.body));
        Self {
            dominators,
            frontiers,
            states: SecondaryMap::new(),
            variable: 0,
            ty: Type::VOID,
            joins: Vec::new(),
            unfinished: Vec::new(),
        }
    }

    /// Starts on a variable, given what it holds on entry and what blocks leave in it. A later entry for a block wins.
    pub fn start(
        &mut self,
        body: &Body,
        ty: Type,
        initial: Value,
        definitions: impl Iterator<Item = (Block, Definition)>,
    ) {
        (self.variable, self.ty) = (self.variable + 1, ty);
        self.joins.clear();
        self.state(body.entry()).at_start = Some(Definition::Value(initial));
        let mut pending = Vec::new();
        for (block, definition) in definitions {
            if self.state(block).at_end.replace(definition).is_none() {
                pending.push(block);
            }
        }
        let frontiers = self.frontiers.clone();
        while let Some(block) = pending.pop() {
            for &join in frontiers.of(block) {
                if !std::mem::replace(&mut self.state(join).is_join, true) {
                    self.joins.push(join);
                    pending.push(join);
                }
            }
        }
    }

    /// Does it all for a variable in memory. `events` are its accesses in reverse post-order; those without a
    /// definition are loads, whose users get the variable's value instead.
    pub fn replace_loads(
        &mut self,
        cx: &mut Context,
        body: &mut Body,
        ty: Type,
        initial: Value,
        events: impl Iterator<Item = (Inst, Option<Definition>)> + Clone,
    ) {
        self.start(
            body,
            ty,
            initial,
            events.clone().filter_map(|(inst, definition)| Some((body.block_of(inst), definition?))),
        );
        let mut latest = None;
        for (inst, definition) in events {
            let block = body.block_of(inst);
            let value = match (definition, latest) {
                (Some(definition), _) => {
                    latest = Some((block, definition));
                    continue;
                }
                (None, Some((set_in, definition))) if set_in == block => definition.value(body),
                (None, _) => self.at_start(body, block),
            };
            crate::edit::replace_uses(cx, body, inst, value);
        }
        self.finish(body);
    }

    fn state(&mut self, block: Block) -> &mut BlockState {
        let state = &mut self.states[block];
        if state.variable != self.variable {
            *state = BlockState { variable: self.variable, ..BlockState::default() };
        }
        state
    }

    /// The variable's value at the start of `block`.
    pub fn at_start(&mut self, body: &mut Body, block: Block) -> Value {
        let mut above = block;
        let definition = loop {
            let state = *self.state(above);
            if let Some(definition) = state.at_end.filter(|_| above != block).or(state.at_start) {
                break definition;
            }
            if state.is_join {
                let phi = body.insert(body.start_of(above), InstData::new(Op::Phi, self.ty), &[]);
                self.unfinished.push(phi);
                break *self.state(above).at_start.insert(Definition::Value(phi.into()));
            }
            above = self.dominators.parent(above).expect("the entry block has a value");
        };
        // The blocks on the way remember it too, or every load below a long chain would climb all of it.
        let mut passed = block;
        while passed != above {
            self.state(passed).at_start = Some(definition);
            passed = self.dominators.parent(passed).expect("the way has been climbed");
        }
        definition.value(body)
    }

    /// The same, if no new phi is needed for it.
    pub fn known_at_start(&self, body: &Body, block: Block) -> Option<Value> {
        for above in std::iter::successors(Some(block), |&above| self.dominators.parent(above)) {
            let state = Some(self.states[above]).filter(|state| state.variable == self.variable).unwrap_or_default();
            let definition = state.at_end.filter(|_| above != block).or(state.at_start);
            if definition.is_some() || state.is_join {
                return definition.map(|definition| definition.value(body));
            }
        }
        None
    }

    /// The variable's value at the end of `block`.
    pub fn at_end(&mut self, body: &mut Body, block: Block) -> Value {
        match self.state(block).at_end {
            Some(definition) => definition.value(body),
            None => self.at_start(body, block),
        }
    }

    /// Gives the phis that were made their edges.
    pub fn finish(&mut self, body: &mut Body) {
        let mut operands = Vec::new();
        while let Some(phi) = self.unfinished.pop() {
            operands.clear();
            operands.extend(body.predecessors(body.block_of(phi)).flat_map(|source| [Value::from(source); 2]));
            for [value, source] in operands.as_chunks_mut().0 {
                *value = self.at_end(body, source.as_block().expect("it was made from a block"));
            }
            body.push_operands(phi, &operands);
        }
    }

    /// The blocks where different values of the variable meet, each with its phi if one was needed.
    pub fn joins<'a>(&'a self, body: &'a Body) -> impl Iterator<Item = (Block, Option<Value>)> + 'a {
        self.joins.iter().map(|&join| (join, self.states[join].at_start.map(|definition| definition.value(body))))
    }
}

/// A value, and what stands for it in a copy of its block.
pub(crate) struct Twins {
    pub original: Inst,
    pub elsewhere: Block,
    pub copy: Value,
}

/// Makes each use after a copied block use the twin that has run.
pub(crate) fn join_twins(unit: &mut FunctionUnit<'_>, twins: Vec<Twins>) {
    let mut ssa = SsaBuilder::new(unit);
    let FunctionUnit { cx, body, .. } = unit;
    for Twins { original, elsewhere, copy } in twins {
        let (ty, home) = (body[original].ty, body.block_of(original));
        let definitions = [(elsewhere, Definition::Value(copy)), (home, Definition::Value(original.into()))];
        ssa.start(body, ty, cx.undef(ty).into(), definitions.into_iter());
        for site in body.uses(original).filter(|&site| place_of(body, site) != home).collect::<Vec<Use>>() {
            let value = ssa.at_end(body, place_of(body, site));
            body.set_operand(site.user, site.index, value);
        }
        for record in body.debug_users(original).filter(|&record| body.block_of(record) != home).collect::<Vec<_>>() {
            body.lose_debug_value(record);
        }
        ssa.finish(body);
    }
}
