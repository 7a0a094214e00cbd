//! Branches and joins.

use dxil_ir::metadata::{MetaKind, Node};
use dxil_ir::{BinaryOp, Block, Const, Emit, Flags, InstData, Meta, Op, Predicate, Type, Value};

use super::Writer;

/// The threads that run some code all together or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Together {
    Nobody,
    Quad,
    Group,
}

/// What the code at some place can use.
#[derive(Clone)]
pub(super) struct Scope {
    /// The current value of each variable. The first is the checksum.
    pub variables: Vec<Value>,
    /// Some of the values that dominate the place, oldest first.
    pub values: Vec<Value>,
}

/// An edge into a block that is yet to be written.
#[derive(Clone)]
pub(super) struct Arrival {
    pub source: Block,
    pub scope: Scope,
}

impl Writer<'_> {
    /// The threads that are certain to run the current statement together.
    pub(super) fn company(&self) -> Together {
        self.together.min(self.remaining)
    }

    pub(super) fn new_block(&mut self) -> Block {
        self.build.body.append_block()
    }

    /// An edge from here.
    pub(super) fn departure(&self) -> Arrival {
        Arrival { source: self.build.body.block_at(self.build.cursor), scope: self.scope.clone() }
    }

    /// Continues in `block`, which these edges lead to. Answers false, and removes it, if there are none.
    pub(super) fn arrive(&mut self, block: Block, arrivals: &[Arrival]) -> bool {
        let Some(first) = arrivals.first() else {
            self.build.body.remove_block(block);
            return false;
        };
        self.build.body.move_block_after(block, self.build.body.block_at(self.build.cursor));
        self.move_to_end(block);
        self.scope.clone_from(&first.scope);
        for Arrival { scope, .. } in arrivals {
            let common = self.scope.values.iter().zip(&scope.values).take_while(|(a, b)| a == b).count();
            self.scope.values.truncate(common);
        }
        for (position, &value) in first.scope.variables.iter().enumerate() {
            if arrivals.iter().any(|arrival| arrival.scope.variables[position] != value) || self.dice.one_in(16) {
                let ty = self.type_of(value);
                let phi = self.phi(ty);
                for Arrival { source, scope } in arrivals {
                    self.build.body.add_incoming(phi, scope.variables[position], *source);
                }
                self.scope.variables[position] = phi.into();
            }
        }
        true
    }

    /// An `i32` that is the same for these threads.
    pub(super) fn shared_value(&mut self, among: Together) -> Value {
        match among {
            Together::Nobody if self.dice.one_in(4) => self.thread,
            Together::Nobody => self.value(Type::I32, 2),
            Together::Quad => {
                let two = self.u32(2);
                self.binary(BinaryOp::LShr, self.thread, two)
            }
            Together::Group if self.dice.one_in(4) => self.constant(Type::I32),
            Together::Group => self.load_constant(),
        }
    }

    /// Threads for a branch to keep together.
    pub(super) fn any_company(&self) -> Together {
        let choices = [Together::Nobody, Together::Nobody, Together::Quad, Together::Group];
        self.dice.pick(if self.style.uses_lanes { &choices } else { &choices[..1] }).min(self.together)
    }

    pub(super) fn condition(&mut self, among: Together) -> Value {
        // Threads that take one way in different rounds show whether it is still inside its loop.
        if let Some(counter) = self.counter_among(among).filter(|_| among == Together::Nobody && self.dice.one_in(3)) {
            let round = self.masked(self.thread, 3);
            return self.compare(Predicate::Eq, counter, round);
        }
        if self.dice.one_in(6) {
            return self.constant(Type::I1);
        }
        if let Some(counter) = self.counter_among(among).filter(|_| self.dice.one_in(3)) {
            let round = self.u32(self.dice.below(4));
            return self.compare(self.dice.pick(&[Predicate::Eq, Predicate::Ne, Predicate::Slt]), counter, round);
        }
        if among == Together::Nobody && self.dice.below(4) < self.style.depth {
            return self.value(Type::I1, 2);
        }
        let (value, mask, zero) = (self.shared_value(among), self.u32(1 + self.dice.below(3)), self.u32(0));
        let bits = self.binary(BinaryOp::And, value, mask);
        self.compare(self.dice.pick(&[Predicate::Eq, Predicate::Ne]), bits, zero)
    }

    /// Branches to `taken` if `condition` holds, sometimes by asking the opposite. Returns the branch.
    pub(super) fn branch(&mut self, condition: Value, taken: Block, other: Block) -> Value {
        let operands = if self.dice.one_in(6) {
            [self.binary(BinaryOp::Xor, condition, Const::TRUE.into()), other.into(), taken.into()]
        } else {
            [condition, taken.into(), other.into()]
        };
        self.op(Op::CondBr, Flags::empty(), &operands)
    }

    /// A node that holds itself and then `entries`, as hints do.
    pub(super) fn hint_node(&mut self, entries: &[Option<Meta>]) -> Meta {
        let metadata = &mut self.cx().metadata;
        let node = metadata.reserve();
        let operands = [&[Some(node)], entries].concat();
        metadata.define(node, MetaKind::Node(Node { distinct: true, ..Node::tuple(&operands) }));
        node
    }

    /// Now and then, `[branch]` or `[flatten]`.
    fn hint_branch(&mut self, branch: Value) {
        const KIND: &str = "dx.controlflow.hints";
        if self.dice.one_in(4) {
            let entries = [self.cx().metadata.string(KIND), self.number_node(1 + self.dice.below(2))];
            let node = self.hint_node(&entries.map(Some));
            self.attach(branch, KIND, node);
        }
    }

    pub(super) fn conditional(&mut self) {
        let among = self.any_company();
        let condition = self.condition(among);
        let (then, join) = (self.new_block(), self.new_block());
        let otherwise = if self.dice.one_in(2) { self.new_block() } else { join };
        let branch = self.branch(condition, then, otherwise);
        self.hint_branch(branch);

        let (fork, outer) = ([self.departure()], std::mem::replace(&mut self.together, among));
        let mut arrivals = if otherwise == join { fork.to_vec() } else { Vec::new() };
        // Arms that start or end alike are what hoisting and sinking look for.
        let twin = (otherwise != join && self.dice.one_in(3)).then(|| self.dice.bits());
        for arm in [then, otherwise].into_iter().filter(|&arm| arm != join) {
            self.arrive(arm, &fork);
            match twin {
                Some(choice) => self.twin_arm(choice),
                None => self.statements(3),
            }
            if arm != then || !self.dice.one_in(3) || !self.jump_away() {
                arrivals.push(self.departure());
                self.br(join);
            }
        }
        self.together = outer;
        self.arrive(join, &arrivals);
    }

    /// A statement that is the same in each arm with this `choice`, before or after others.
    fn twin_arm(&mut self, choice: u64) {
        let comes_first = choice.is_multiple_of(2);
        if !comes_first {
            self.statements(1);
        }
        let resumption = self.dice.replay(choice);
        if self.dice.one_in(2) {
            self.memory_statement()
        } else {
            self.statement()
        }
        self.dice.replay(resumption);
        if comes_first {
            self.statements(1);
        }
    }

    pub(super) fn switch_statement(&mut self) {
        let among = self.any_company();
        let (value, mask) = (self.shared_value(among), self.u32(7));
        let selector = if self.dice.one_in(3) { value } else { self.binary(BinaryOp::And, value, mask) };
        let mut targets: Vec<Block> = (0..2 + self.dice.below(3)).map(|_| self.new_block()).collect();
        let mut operands = vec![selector, self.dice.pick(&targets).into()];
        for case in (0..6).filter(|_| self.dice.one_in(2)) {
            operands.extend([self.u32(case), self.dice.pick(&targets).into()]);
        }
        let switch = self.emit(InstData::new(Op::Switch, Type::VOID), &operands);
        self.hint_branch(switch);

        let (fork, outer) = (self.departure(), std::mem::replace(&mut self.together, among));
        let edges_to = |target: Block| vec![fork.clone(); operands.iter().filter(|&&it| it == target).count()];
        let mut arrivals: Vec<Vec<Arrival>> = targets.iter().copied().map(edges_to).collect();
        let join = targets.pop().expect("there are at least two");
        for (position, &case) in targets.iter().enumerate() {
            if self.arrive(case, &arrivals[position]) {
                self.statements(1);
                let next = if self.dice.one_in(4) { position + 1 } else { targets.len() };
                arrivals[next].push(self.departure());
                self.br(targets.get(next).copied().unwrap_or(join));
            }
        }
        self.together = outer;
        self.arrive(join, &arrivals[targets.len()]);
    }
}
