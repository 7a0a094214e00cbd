//! Float arithmetic that the passes are free to rearrange.
//!
//! A changed rounding must not decide a branch, or no two runs could be compared. So these expressions start from
//! small whole numbers and keep track of their digits. While those fit a float, every arrangement gives the same
//! number, and the result is checked like an integer. Any other is an estimate, which is only stored.

use dxil_ir::BinaryOp::{self, FAdd, FDiv, FMul, FSub};
use dxil_ir::{CastOp, Emit, Flags, Op, Predicate, Type, Value};
use dxil_shader::DxOp::{self, *};
use dxil_shader::EmitDx;

use super::Writer;

/// The binary digits that an exact number may have. The rest of a float's are spare for the constants that merge.
const EXACT_DIGITS: u32 = 20;
/// The size that an estimate may have, for its rounding errors to stay within the tolerance.
const LARGEST_ESTIMATE: f64 = 2048.0;

#[derive(Clone, Copy)]
struct Number {
    value: Value,
    /// No part of any arrangement is larger. It is at least one.
    size: f64,
    /// Its binary digits after the point; `None` if it is rounded.
    fraction: Option<u32>,
}

impl Number {
    fn sum(value: Value, a: Self, b: Self) -> Self {
        Self { value, size: a.size + b.size, fraction: a.fraction.zip(b.fraction).map(|(a, b)| a.max(b)) }
    }

    fn product(value: Value, a: Self, b: Self) -> Self {
        Self { value, size: a.size * b.size, fraction: a.fraction.zip(b.fraction).map(|(a, b)| a + b) }
    }

    /// The digits after the point, if all digits fit.
    fn exact_fraction(self) -> Option<u32> {
        self.fraction.filter(|&digits| self.size.log2() + f64::from(digits) <= EXACT_DIGITS.into())
    }
}

/// The parts of one statement's expressions, which they share.
struct Parts {
    numbers: Vec<Number>,
    /// A whole number from one to four.
    divisor: Option<Number>,
}

impl Writer<'_> {
    pub(super) fn fast_float_statement(&mut self) {
        let numbers = (0..1 + self.dice.below(3)).map(|_| self.small_number()).collect();
        let mut parts = Parts { numbers, divisor: None };
        for _ in 0..1 + self.dice.below(2) {
            let number = self.fast(&mut parts, 3);
            let result = match number.exact_fraction() {
                Some(_) if self.dice.one_in(4) => {
                    let other = self.number(self.dice.pick(&[0.0, 0.0, 1.0, -2.0]));
                    let predicate = self.dice.pick(&Predicate::ALL[1..Predicate::FTrue.code() as usize]);
                    self.op(Op::Compare(predicate), Flags::FAST, &[number.value, other.value])
                }
                Some(0) => self.cast(CastOp::FpToSi, number.value, Type::I32),
                Some(digits) => {
                    let scale = self.number(f64::from(1 << digits));
                    let whole = self.binary(FMul, number.value, scale.value);
                    self.cast(CastOp::FpToSi, whole, Type::I32)
                }
                None if number.size <= LARGEST_ESTIMATE => return self.store_estimate(number.value),
                None => continue,
            };
            self.observe(result);
        }
    }

    fn number(&mut self, number: f64) -> Number {
        let fraction = (0..4).find(|digits| (number * f64::from(1 << digits)).fract() == 0.0);
        Number { value: self.cx().float(Type::F32, number).into(), size: number.abs().max(1.0), fraction }
    }

    fn small_constant(&mut self) -> Number {
        self.number(self.dice.pick(&[0.0, -0.0, 1.0, 1.0, -1.0, 2.0, -2.0, 0.5, 3.0, -0.25]))
    }

    fn small_number(&mut self) -> Number {
        let whole = |value, size| Number { value, size, fraction: Some(0) };
        if self.dice.one_in(5) {
            let truth = self.value(Type::I1, 1);
            return whole(self.cast(CastOp::UiToFp, truth, Type::F32), 1.0);
        }
        let (source, three) = (self.value(Type::I32, 0), self.u32(3));
        let natural = self.masked(source, 7);
        if self.dice.one_in(3) {
            return whole(self.cast(CastOp::UiToFp, natural, Type::F32), 7.0);
        }
        let signed = self.binary(BinaryOp::Sub, natural, three);
        whole(self.cast(CastOp::SiToFp, signed, Type::F32), 4.0)
    }

    fn fast_binary(&mut self, op: BinaryOp, a: Number, b: Number) -> Number {
        let flags = if self.dice.one_in(16) { Flags::empty() } else { Flags::FAST };
        let value = self.op(Op::Binary(op), flags, &[a.value, b.value]);
        if matches!(op, FAdd | FSub) { Number::sum(value, a, b) } else { Number::product(value, a, b) }
    }

    fn fast_call(&mut self, op: DxOp, args: &[Number]) -> Value {
        self.dx(op, Type::F32, &args.iter().map(|arg| arg.value).collect::<Vec<_>>())
    }

    fn fast(&mut self, parts: &mut Parts, depth: u32) -> Number {
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.dice.one_in(8)) else {
            return self.dice.pick(&parts.numbers);
        };
        let first = self.fast(parts, depth);
        let mut partner = |this: &mut Self| match this.dice.below(3) {
            0 => this.small_constant(),
            1 => this.dice.pick(&parts.numbers),
            _ => this.fast(parts, depth),
        };
        let number = match self.dice.below(24) {
            0 => {
                let zero = self.number(-0.0);
                self.fast_binary(FSub, zero, first)
            }
            1 | 2 => self.quotient(parts, first),
            3 => Number { value: self.fast_call(self.dice.pick(&[FAbs, Saturate]), &[first]), ..first },
            4 if first.exact_fraction().is_some() => Number {
                value: self.fast_call(self.dice.pick(&[RoundNe, RoundNi, RoundPi, RoundZ]), &[first]),
                ..first
            },
            5 | 6 => {
                let other = partner(self);
                Number::sum(self.fast_call(self.dice.pick(&[FMin, FMax]), &[first, other]), first, other)
            }
            7 => {
                let [zero, one] = [0.0, self.dice.pick(&[1.0, 1.0, 2.0])].map(|bound| self.number(bound));
                let floored = Number { value: self.fast_call(FMax, &[first, zero]), ..first };
                Number { value: self.fast_call(FMin, &[floored, one]), ..first }
            }
            8 => {
                let [b, c] = [partner(self), partner(self)];
                let value = self.fast_call(FMad, &[first, b, c]);
                Number::sum(value, Number::product(value, first, b), c)
            }
            9 => {
                let (op, len) = self.dice.pick(&[(Dot2, 2), (Dot3, 3), (Dot4, 4)]);
                let mut args = vec![first];
                args.resize_with(2 * len, || {
                    if self.dice.one_in(2) { self.small_constant() } else { self.dice.pick(&parts.numbers) }
                });
                let value = self.fast_call(op, &args);
                let products = (0..len).map(|at| Number::product(value, args[at], args[len + at]));
                products.reduce(|a, b| Number::sum(value, a, b)).unwrap_or(first)
            }
            10 => {
                let (other, condition) = (partner(self), self.value(Type::I1, 0));
                Number::sum(self.select(condition, first.value, other.value), first, other)
            }
            11 | 12 => {
                let [second, factor] = [partner(self), partner(self)];
                let [a, b] = [first, second].map(|term| self.fast_binary(FMul, term, factor));
                self.fast_binary(self.dice.pick(&[FAdd, FSub]), a, b)
            }
            _ => {
                let [a, b] = self.dice.shuffled(first, partner(self));
                self.fast_binary(self.dice.pick(&[FAdd, FSub, FMul]), a, b)
            }
        };
        parts.numbers.extend(self.dice.one_in(4).then_some(number));
        number
    }

    fn quotient(&mut self, parts: &mut Parts, dividend: Number) -> Number {
        if self.dice.one_in(3) {
            let divisor = self.number(self.dice.pick(&[1.0, -1.0, 2.0, 0.5]));
            let value = self.fast_binary(FDiv, dividend, divisor).value;
            return Number { value, size: 2.0 * dividend.size, fraction: dividend.fraction.map(|digits| digits + 1) };
        }
        let whole = *parts.divisor.get_or_insert_with(|| {
            let (source, one) = (self.value(Type::I32, 0), self.u32(1));
            let few = self.masked(source, 3);
            let positive = self.binary(BinaryOp::Add, few, one);
            Number { value: self.cast(CastOp::UiToFp, positive, Type::F32), size: 4.0, fraction: None }
        });
        let (one, three) = (self.number(1.0), self.number(3.0));
        let divisor = match self.dice.below(6) {
            0 => Number { fraction: None, ..three },
            1 => Number { value: self.fast_call(Sqrt, &[whole]), ..whole },
            2 => self.fast_binary(FDiv, one, whole),
            3 => self.fast_binary(FMul, whole, three),
            _ => whole,
        };
        if self.dice.one_in(3) {
            let reciprocal = self.fast_binary(FDiv, one, divisor);
            return self.fast_binary(FMul, reciprocal, dividend);
        }
        self.fast_binary(FDiv, dividend, divisor)
    }
}
