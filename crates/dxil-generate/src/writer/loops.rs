//! Loops, and the jumps out of them. Every loop has a counter that ends it after a few rounds.

use dxil_ir::{BinaryOp, Block, Emit, Flags, Inst, Meta, Op, Predicate, Type, Value};

use super::Writer;
use super::flow::{Arrival, Together};

/// A loop that is being written.
pub(super) struct OpenLoop {
    exit: Block,
    /// Where `continue` goes: the header, or a latch.
    again: Block,
    exits: Vec<Arrival>,
    repeats: Vec<Arrival>,
    /// The threads that run each round together. A jump must not part them.
    together: Together,
    counter: Value,
}

/// The loop goes on while `predicate` holds between the counter and `limit`.
#[derive(Clone, Copy)]
struct Counter {
    start: Value,
    step: (BinaryOp, Value),
    predicate: Predicate,
    limit: Value,
}

impl Writer<'_> {
    /// A counter that takes at least one step before it stops, so that it may be tested after the first round.
    fn counter(&mut self, among: Together) -> Counter {
        let rounds = if self.dice.one_in(2) {
            self.u32(1 + self.dice.below(4))
        } else {
            let (value, mask, one) = (self.shared_value(among), self.u32(3), self.u32(1));
            let few = self.binary(BinaryOp::And, value, mask);
            self.binary(BinaryOp::Add, few, one)
        };
        let (zero, one) = (self.u32(0), self.u32(1));
        let (start, step, predicates, limit): (_, _, &[_], _) = match self.dice.below(6) {
            0 => (rounds, (BinaryOp::Add, self.u32(u32::MAX)), &[Predicate::Ne, Predicate::Sgt, Predicate::Ugt], zero),
            1 => (rounds, (BinaryOp::LShr, one), &[Predicate::Ne], zero),
            2 => {
                let (start, step) = (self.u32(self.dice.below(5).wrapping_sub(2)), self.u32(1 + self.dice.below(3)));
                (start, (BinaryOp::Add, step), &[Predicate::Slt, Predicate::Sle, Predicate::Ult], rounds)
            }
            _ => (zero, (BinaryOp::Add, one), &[Predicate::Ult, Predicate::Slt, Predicate::Ne], rounds),
        };
        Counter { start, step, predicate: self.dice.pick(predicates), limit }
    }

    /// Ends the block by asking whether the loop goes on after `value`.
    fn test_counter(&mut self, Counter { predicate, limit, .. }: Counter, value: Value, onward: Block, exit: Block) {
        let (predicate, targets) =
            if self.dice.one_in(3) { (predicate.inverse(), [exit, onward]) } else { (predicate, [onward, exit]) };
        let condition = self.compare(predicate, value, limit);
        self.branch(condition, targets[0], targets[1]);
    }

    pub(super) fn loop_statement(&mut self) {
        let among = self.any_company().min(self.remaining);
        let (counter, outer) = (self.counter(among), std::mem::replace(&mut self.together, among));
        let (header, exit, tests_first) = (self.new_block(), self.new_block(), self.dice.one_in(2));
        let again = if tests_first && self.dice.one_in(2) { header } else { self.new_block() };
        let (entry, follower_start) = (self.departure(), self.value(Type::I32, 0));
        self.br(header);

        self.build.body.move_block_after(header, entry.source);
        self.move_to_end(header);
        let starts = entry.scope.variables.iter().copied().chain([counter.start]);
        let phis: Vec<Inst> = starts
            .chain(self.dice.one_in(4).then_some(follower_start))
            .map(|start| {
                let ty = self.type_of(start);
                let phi = self.phi(ty);
                self.build.body.add_incoming(phi, start, entry.source);
                phi
            })
            .collect();
        let (variables, counters) = phis.split_at(entry.scope.variables.len());
        self.scope.variables = variables.iter().map(|&phi| phi.into()).collect();
        let stepped: Vec<Value> =
            counters.iter().map(|&phi| self.binary(counter.step.0, phi.into(), counter.step.1)).collect();
        self.scope.values.extend([stepped[0]].into_iter().chain(counters.iter().map(|&phi| Value::from(phi))));

        let mut exits = Vec::new();
        if tests_first {
            let body = self.new_block();
            self.test_counter(counter, counters[0].into(), body, exit);
            exits.push(self.departure());
            self.arrive(body, &exits);
        }
        self.loops.push(OpenLoop {
            exit,
            again,
            exits,
            repeats: Vec::new(),
            together: among,
            counter: counters[0].into(),
        });
        self.statement();
        self.statements(3);
        let OpenLoop { mut exits, mut repeats, .. } = self.loops.pop().expect("it was pushed above");

        if again == header || !repeats.is_empty() {
            repeats.push(self.departure());
            self.br(again);
        }
        if again != header {
            self.arrive(again, &repeats);
            repeats = vec![self.departure()];
            if tests_first {
                self.br(header);
            } else {
                self.test_counter(counter, stepped[0], header, exit);
                exits.push(self.departure());
            }
        }
        let hint = self.loop_hint();
        for Arrival { source, scope } in repeats {
            for (&phi, &value) in phis.iter().zip(scope.variables.iter().chain(&stepped)) {
                self.build.body.add_incoming(phi, value, source);
            }
            hint.inspect(|&hint| self.attach(self.build.body.terminator(source).into(), "llvm.loop", hint));
        }
        self.together = outer;
        self.arrive(exit, &exits);
    }

    /// The counter of a loop around here, if these threads have the same.
    pub(super) fn counter_among(&self, among: Together) -> Option<Value> {
        let open = self.loops.get(self.dice.below(self.loops.len().max(1) as u32) as usize)?;
        (open.together >= among).then_some(open.counter)
    }

    /// `[loop]`, `[unroll]` or neither.
    fn loop_hint(&mut self) -> Option<Meta> {
        let name = self.dice.pick(&[None, None, Some("llvm.loop.unroll.disable"), Some("llvm.loop.unroll.full")])?;
        let name = self.cx().metadata.string(name);
        let entry = self.cx().metadata.tuple(&[Some(name)]);
        Some(self.hint_node(&[Some(entry)]))
    }

    /// Notes a `break` or `continue` from here, and gives its target. It may leave several loops, as an inlined
    /// `return` does. There is none if it would part the threads of a loop.
    fn leave_round(&mut self, breaks: bool) -> Option<Block> {
        let depth = if self.dice.one_in(4) { 0 } else { self.loops.len().saturating_sub(1) };
        let departure = self.departure();
        let target = self.loops.get_mut(depth).filter(|open| open.together == self.together)?;
        if breaks { &mut target.exits } else { &mut target.repeats }.push(departure);
        Some(if breaks { target.exit } else { target.again })
    }

    /// Ends the block with `break`, `continue` or `return`, if that is safe. Answers whether it did.
    pub(super) fn jump_away(&mut self) -> bool {
        if self.loops.is_empty() || self.dice.one_in(4) {
            let is_safe = self.loops.iter().all(|open| open.together == self.together);
            if is_safe {
                self.remaining = self.remaining.min(self.together);
                self.write_return();
            }
            return is_safe;
        }
        if self.style.uses_lanes && self.dice.one_in(3) {
            // DXC's way to keep the operations before a `break` in their loop. The way on is never taken.
            let always = self.break_guard();
            self.jump_if(always, true);
            return false;
        }
        self.leave_round(!self.dice.one_in(3)).inspect(|&target| self.br(target)).is_some()
    }

    /// `if (condition) break` or `continue`, without a block of its own.
    pub(super) fn conditional_jump(&mut self) {
        let condition = self.condition(self.together);
        self.jump_if(condition, self.dice.one_in(2));
    }

    fn jump_if(&mut self, condition: Value, breaks: bool) {
        if let Some(target) = self.leave_round(breaks) {
            let onward = self.new_block();
            self.op(Op::CondBr, Flags::empty(), &[condition, target.into(), onward.into()]);
            self.arrive(onward, &[self.departure()]);
        }
    }
}
