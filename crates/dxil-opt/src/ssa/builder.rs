//! Giving a variable that is set in several blocks one value at each place, with phis only where one is asked for.

use dxil_analysis::FunctionUnit;
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body, Context, Inst, InstData, Op, Type, Value};

use super::Skeleton;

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
    at_start: Option<Definition>,
    at_end: Option<Definition>,
}

/// Builds the SSA form of one variable after another, in a function whose blocks are all reachable and stay put.
pub(crate) struct SsaBuilder {
    skeleton: Skeleton,
    states: SecondaryMap<Block, BlockState>,

    ty: Type,

    unfinished: Vec<Inst>,
}

impl SsaBuilder {
    pub fn new(unit: &mut FunctionUnit<'_>) -> Self {
        Self { skeleton: Skeleton::new(unit), states: SecondaryMap::new(), ty: Type::VOID, unfinished: Vec::new() }
    }

    /// Starts on a variable, given what it holds on entry and what blocks leave in it. A later entry for a block wins.
    pub fn start(
        &mut self,
        body: &Body,
        ty: Type,
        initial: Value,
        definitions: impl Iterator<Item = (Block, Definition)>,
    ) {
        self.ty = ty;
        self.skeleton.blocks().iter().for_each(|&block| self.states[block] = BlockState::default());
        self.states[body.entry()].at_start = Some(Definition::Value(initial));
        let defining = definitions.map(|(block, definition)| {
            self.states[block].at_end = Some(definition);
            block
        });
        self.skeleton.focus(body, defining);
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

    /// What reaches the start of `block`, or else the join whose phi would, if there were one.
    fn reaching(&self, block: Block) -> Result<Definition, Block> {
        match (!self.skeleton.is_join(block)).then(|| self.skeleton.before(block)).flatten() {
            Some(above) => self.states[above].at_end.or(self.states[above].at_start).ok_or(above),
            None => self.states[block].at_start.ok_or(block),
        }
    }

    /// The variable's value at the start of `block`.
    pub fn at_start(&mut self, body: &mut Body, block: Block) -> Value {
        let definition = self.reaching(block).unwrap_or_else(|join| {
            let phi = body.insert(body.start_of(join), InstData::new(Op::Phi, self.ty), &[]);
            self.unfinished.push(phi);
            *self.states[join].at_start.insert(Definition::Value(phi.into()))
        });
        definition.value(body)
    }

    /// The same, if no new phi is needed for it.
    pub fn known_at_start(&self, body: &Body, block: Block) -> Option<Value> {
        self.reaching(block).ok().map(|definition| definition.value(body))
    }

    /// The variable's value at the end of `block`.
    pub fn at_end(&mut self, body: &mut Body, block: Block) -> Value {
        match self.states[block].at_end {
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
        let joins = self.skeleton.blocks().iter().filter(|&&block| self.skeleton.is_join(block));
        joins.map(|&join| (join, self.states[join].at_start.map(|definition| definition.value(body))))
    }
}
