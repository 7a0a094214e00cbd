//! The loops that textbook transforms look for, and near misses of them: nests and rows of stores over small arrays,
//! loops unrolled by hand, range checks and bit counts.

use dxil_ir::{BinaryOp, Emit, Inst, Predicate, Type, Value};

use super::Writer;
use super::flow::Together;
use crate::interface::{Buffer, OWN_WORDS};

/// Somewhere that has [`OWN_WORDS`] words for this thread.
#[derive(Clone, Copy)]
enum Array {
    Local(Value),
    Resource(Buffer),
}

/// The counter starts at zero, and the loop goes on while it is below the limit.
#[derive(Clone, Copy)]
struct Rounds {
    step: u32,
    limit: Value,
    tests_first: bool,
}

impl Writer<'_> {
    pub(super) fn textbook_loop(&mut self) {
        let (arrays, kind) = ([self.array(), self.array()], self.dice.below(6));
        let result = match kind {
            0 | 1 => self.nest(arrays),
            2 => self.row_of_stores(arrays),
            3 => self.unrolled_by_hand(arrays),
            4 => self.range_check(arrays[0]),
            _ => self.bit_count(),
        };
        self.observe(result);
        for array in arrays.into_iter().filter(|array| matches!(array, Array::Local(_))) {
            let rounds = self.rounds(OWN_WORDS);
            self.scope.variables[0] = self.repeat(rounds, self.scope.variables[0], |this, i, checksum| {
                let word = this.read(array, i);
                this.mix(checksum, word)
            });
        }
    }

    fn array(&mut self) -> Array {
        if self.dice.one_in(3) {
            return Array::Resource(self.dice.pick(&[Buffer::Texels, Buffer::Texels, Buffer::Scratch]));
        }
        let ty = self.cx().types.array(Type::I32, OWN_WORDS.into());
        let (array, seed, rounds) = (Array::Local(self.alloca(ty)), self.value(Type::I32, 0), self.rounds(OWN_WORDS));
        self.repeat(rounds, seed, |this, i, word| {
            this.write(array, i, word);
            this.mix(word, i)
        });
        array
    }

    fn read(&mut self, array: Array, index: Value) -> Value {
        match array {
            Array::Local(local) => {
                let pointer = self.element_at(local, index);
                self.load(pointer)
            }
            Array::Resource(buffer) => {
                let address = self.own_address(buffer, index);
                self.load_words(buffer, address, 1)
            }
        }
    }

    fn write(&mut self, array: Array, index: Value, value: Value) {
        match array {
            Array::Local(local) => {
                let pointer = self.element_at(local, index);
                self.store(pointer, value);
            }
            Array::Resource(buffer) => {
                let address = self.own_address(buffer, index);
                self.store_word(buffer, address, value);
            }
        }
    }

    fn with(&mut self, op: BinaryOp, value: Value, number: u32) -> Value {
        let number = self.u32(number);
        self.binary(op, value, number)
    }

    /// A function of two words in which their order shows.
    fn mix(&mut self, a: Value, b: Value) -> Value {
        let scaled = self.with(BinaryOp::Mul, a, 31);
        self.binary(BinaryOp::Add, scaled, b)
    }

    fn rounds(&mut self, count: u32) -> Rounds {
        Rounds { step: 1, limit: self.u32(count), tests_first: self.dice.one_in(2) }
    }

    /// Up to `most`, which is one less than a power of two; as often as not, unknown.
    fn some_count(&mut self, most: u32) -> Value {
        let value =
            if self.dice.one_in(2) { self.u32(self.dice.below(most) + 1) } else { self.shared_value(Together::Nobody) };
        self.masked(value, most.into())
    }

    /// A loop that hands one word from round to round, and gives the last.
    fn repeat(&mut self, rounds: Rounds, first: Value, round: impl FnOnce(&mut Self, Value, Value) -> Value) -> Value {
        let predicate = self.dice.pick(&[Predicate::Ult, Predicate::Slt]);
        let advance = |this: &mut Self, counter| this.with(BinaryOp::Add, counter, rounds.step);
        let zero = self.u32(0);
        self.cycle([zero, first], (predicate, rounds.limit), rounds.tests_first, advance, round)
    }

    fn cycle(
        &mut self,
        starts: [Value; 2],
        (predicate, limit): (Predicate, Value),
        tests_first: bool,
        advance: impl FnOnce(&mut Self, Value) -> Value,
        round: impl FnOnce(&mut Self, Value, Value) -> Value,
    ) -> Value {
        let (entry, header, exit) = (self.departure().source, self.new_block(), self.new_block());
        self.br(header);
        self.move_to_end(header);
        let phis: [Inst; 2] = starts.map(|_| self.phi(Type::I32));
        let [counter, word] = phis.map(Value::from);
        if tests_first {
            let (goes_on, body) = (self.compare(predicate, counter, limit), self.new_block());
            self.cond_br(goes_on, body, exit);
            self.move_to_end(body);
        }
        let (next_word, next) = (round(self, counter, word), advance(self, counter));
        let latch = self.departure().source;
        if tests_first {
            self.br(header);
        } else {
            let goes_on = self.compare(predicate, next, limit);
            self.cond_br(goes_on, header, exit);
        }
        for ((phi, start), next) in phis.into_iter().zip(starts).zip([next, next_word]) {
            self.build.body.push_operands(phi, &[start, entry.into(), next, latch.into()]);
        }
        self.build.body.move_block_after(exit, latch);
        self.move_to_end(exit);
        if tests_first { word } else { next_word }
    }

    /// `to[index + a] = 31 * from[index + b] + salt`, with offsets up to `slack`. Gives what it read.
    fn update(&mut self, arrays: [Array; 2], index: Value, slack: u32, salt: Value) -> Value {
        let [from, to] = [(); 2].map(|()| self.with(BinaryOp::Add, index, self.dice.below(slack + 1)));
        let old = self.read(self.dice.pick(&arrays), from);
        let new = self.mix(old, salt);
        self.write(self.dice.pick(&arrays), to, new);
        old
    }

    fn nest(&mut self, arrays: [Array; 2]) -> Value {
        let (across, limit) = (self.rounds(2), self.some_count(3));
        let down = Rounds { limit, tests_first: across.tests_first != self.dice.one_in(8), ..across };
        let (is_transposed, first) = (!self.dice.one_in(4), self.value(Type::I32, 0));
        let [outer, inner] = if is_transposed { [across, down] } else { [down, across] };
        self.repeat(outer, first, |this, i, total| {
            let salt = this.with(BinaryOp::Xor, i, 5);
            this.repeat(inner, total, |this, j, total| {
                let [x, y] = if is_transposed { [i, j] } else { [j, i] };
                let row = this.with(BinaryOp::Mul, y, 2);
                let index = this.binary(BinaryOp::Add, row, x);
                let word = this.update(arrays, index, 2, salt);
                let op = this.dice.pick(&[BinaryOp::Add, BinaryOp::Xor, BinaryOp::Add, BinaryOp::Sub]);
                let [a, b] = this.dice.shuffled(total, word);
                this.binary(op, a, b)
            })
        })
    }

    fn row_of_stores(&mut self, arrays: [Array; 2]) -> Value {
        let (rounds, first) = (self.rounds(6), self.value(Type::I32, 0));
        self.repeat(rounds, first, |this, i, mut total| {
            for _ in 0..2 + this.dice.below(2) {
                let own = if this.dice.one_in(3) { arrays } else { [this.dice.pick(&arrays); 2] };
                let word = this.update(own, i, 2, i);
                total = if this.dice.one_in(4) { this.mix(total, word) } else { total };
            }
            total
        })
    }

    fn unrolled_by_hand(&mut self, arrays: [Array; 2]) -> Value {
        let (step, limit, first) = (2 + self.dice.below(2), self.some_count(3), self.value(Type::I32, 0));
        let (choice, odd_one) = (self.dice.bits(), self.dice.below(4 * step));
        self.repeat(Rounds { step, limit, tests_first: false }, first, |this, i, mut total| {
            for part in 0..step {
                let resumption = this.dice.replay(choice ^ u64::from(part == odd_one));
                let index = if part == 0 { i } else { this.with(BinaryOp::Add, i, part) };
                let word = if this.dice.one_in(2) {
                    this.update(arrays, index, 2, index)
                } else {
                    this.read(arrays[0], index)
                };
                total = this.mix(total, word);
                this.dice.replay(resumption);
            }
            total
        })
    }

    fn range_check(&mut self, array: Array) -> Value {
        let (limit, size, offset) = (self.some_count(15), self.some_count(7), self.some_count(3));
        let (rounds, first) = (Rounds { limit, ..self.rounds(0) }, self.value(Type::I32, 0));
        self.repeat(rounds, first, |this, i, total| {
            let index = this.binary(this.dice.pick(&[BinaryOp::Add, BinaryOp::Add, BinaryOp::Sub]), i, offset);
            let (fits, fork) = (this.compare(Predicate::Ult, index, size), this.departure().source);
            let (inside, join) = (this.new_block(), this.new_block());
            this.cond_br(fits, inside, join);
            this.move_to_end(inside);
            let word = this.read(array, index);
            let more = this.mix(total, word);
            this.br(join);
            this.move_to_end(join);
            let phi = this.phi(Type::I32);
            this.build.body.push_operands(phi, &[total, fork.into(), more, inside.into()]);
            phi.into()
        })
    }

    fn bit_count(&mut self) -> Value {
        let (starts, zero) = ([self.value(Type::I32, 1), self.value(Type::I32, 0)], self.u32(0));
        let wear = |this: &mut Self, word| {
            if this.dice.one_in(2) {
                return this.with(BinaryOp::LShr, word, this.dice.pick(&[1, 1, 1, 2]));
            }
            let less = this.with(BinaryOp::Add, word, u32::MAX);
            this.binary(BinaryOp::And, word, less)
        };
        let count = |this: &mut Self, _, count| {
            this.with(this.dice.pick(&[BinaryOp::Add, BinaryOp::Sub, BinaryOp::Xor]), count, 1 + this.dice.below(3))
        };
        self.cycle(starts, (Predicate::Ne, zero), self.dice.one_in(2), wear, count)
    }
}
