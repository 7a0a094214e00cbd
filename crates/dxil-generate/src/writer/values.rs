//! Values of any type.
//!
//! Rewrite rules look for operands that have something in common, which independent choices would seldom give. So a
//! second operand is often a relative of the first: itself, one of its operands, or a sibling that differs in one.

use dxil_ir::{BinaryOp, CastOp, Const, Context, Emit, Op, Predicate, Type, Value};
use dxil_shader::{DxCall, DxOp};

use super::Writer;
use crate::dice::Dice;

impl Writer<'_> {
    pub(super) fn any_type(&self) -> Type {
        self.dice.pick(&[Type::I32, Type::I32, self.style.integer, self.style.float, Type::I1])
    }

    pub(super) fn any_number_type(&self) -> Type {
        self.dice.pick(&[Type::I32, self.style.integer, self.style.float])
    }

    pub(super) fn int(&mut self, ty: Type, bits: u64) -> Value {
        self.cx().scalar(ty, bits).into()
    }

    pub(super) fn constant(&mut self, ty: Type) -> Value {
        constant(self.build.cx, self.dice, ty).into()
    }

    /// A scalar expression with up to `depth` levels of operations.
    pub(super) fn value(&mut self, ty: Type, depth: u32) -> Value {
        let Some(depth) = depth.min(self.style.depth).checked_sub(1).filter(|_| !self.dice.one_in(8)) else {
            return self.leaf(ty);
        };
        let value = match self.dice.below(32) {
            0..=2 => self.choice(ty, depth),
            _ if ty == Type::I1 => self.truth(depth),
            3..=5 => self.conversion(ty, depth),
            6 if self.style.is_modern => self.vector_element(ty, depth),
            7 => self.load_from_memory(ty).unwrap_or_else(|| self.load_input(ty)),
            _ if self.cx().types.is_float(ty) => self.float(ty, depth),
            _ => self.integer(ty, depth),
        };
        // The others have a single use.
        self.scope.values.extend(self.dice.one_in(4).then_some(value));
        value
    }

    /// A constant, or a value that is there already, or one made from such a value.
    fn leaf(&mut self, ty: Type) -> Value {
        if self.dice.one_in(6) {
            return self.constant(ty);
        }
        self.known(ty).unwrap_or_else(|| {
            let source = self.known(Type::I32).unwrap_or(self.thread);
            let value = self.convert(source, ty);
            self.scope.values.push(value);
            value
        })
    }

    fn known(&self, ty: Type) -> Option<Value> {
        self.known_with(|own| own == ty)
    }

    /// A value in scope whose type is wanted, more likely a recent one.
    pub(super) fn known_with(&self, is_wanted: impl Fn(Type) -> bool) -> Option<Value> {
        let all = self.scope.values.iter().chain(self.scope.variables.iter().skip(1)).copied();
        let mut candidates = all.filter(|&value| is_wanted(self.build.cx.type_of(self.build.body, value)));
        let count = Some(candidates.clone().count() as u32).filter(|&count| count > 0)?;
        candidates.nth(self.dice.below(count).max(self.dice.below(count)) as usize)
    }

    /// A second operand to go with `first`.
    pub(super) fn partner(&mut self, first: Value, depth: u32) -> Value {
        let ty = self.type_of(first);
        let relative = match self.dice.below(16) {
            0..=5 => Some(self.constant(ty)),
            6 => Some(first),
            7..=9 => self.operand_of(first),
            10..=12 => self.sibling(first),
            _ => None,
        };
        relative.unwrap_or_else(|| self.value(ty, depth))
    }

    /// Two operands, of which one is an expression and the other its partner.
    pub(super) fn operands(&mut self, ty: Type, depth: u32) -> [Value; 2] {
        let first = self.value(ty, depth);
        let second = self.partner(first, depth);
        if self.dice.one_in(4) { [second, first] } else { [first, second] }
    }

    fn operand_of(&self, value: Value) -> Option<Value> {
        match self.build.body.definition(value)? {
            (Op::Binary(_), operands) | (Op::Select, [_, operands @ ..]) => Some(self.dice.pick(operands)),
            _ => DxCall::of(self.build.cx, self.build.body, value)
                .filter(|call| matches!(call.op, DxOp::IMin | DxOp::IMax | DxOp::UMin | DxOp::UMax))
                .map(|call| self.dice.pick(call.args)),
        }
    }

    fn sibling(&mut self, value: Value) -> Option<Value> {
        let ty = self.type_of(value);
        Some(match self.build.body.definition(value)? {
            (Op::Binary(op), &[a, b]) => match self.dice.below(5) {
                0 => self.arithmetic(op, a, b),
                1 | 2 => {
                    let other = self.partner(a, 0);
                    self.arithmetic(op, a, other)
                }
                _ => {
                    let other = self.leaf(ty);
                    self.arithmetic(op, other, b)
                }
            },
            (Op::Compare(predicate), &[a, b]) => {
                self.compare(self.dice.pick(&[predicate.inverse(), predicate.swapped()]), a, b)
            }
            (Op::Select, &[condition, a, _]) => {
                let other = self.leaf(ty);
                self.select(condition, other, a)
            }
            (Op::Cast(op @ (CastOp::ZExt | CastOp::SExt | CastOp::Trunc)), &[source]) => {
                let from = self.type_of(source);
                let other = self.value(from, 1);
                self.cast(op, other, ty)
            }
            _ => return None,
        })
    }

    fn arithmetic(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        if op.is_float() { self.float_op(Op::Binary(op), &[a, b]) } else { self.integer_binary(op, a, b) }
    }

    fn choice(&mut self, ty: Type, depth: u32) -> Value {
        let [a, b] =
            if self.dice.one_in(4) { [self.constant(ty), self.constant(ty)] } else { self.operands(ty, depth) };
        let condition = match self.build.body.definition(a) {
            Some((Op::Select, &[condition, ..])) if self.dice.one_in(2) => condition,
            _ if ty != Type::I1 && self.dice.one_in(3) => self.comparison(a, b),
            _ => self.value(Type::I1, depth.max(self.dice.below(2))),
        };
        let [a, b] = self.dice.shuffled(a, b);
        self.select(condition, a, b)
    }

    fn truth(&mut self, depth: u32) -> Value {
        match self.dice.below(12) {
            0..=2 => {
                let [a, b] = self.operands(Type::I1, depth.max(self.dice.below(2)));
                self.binary(self.dice.pick(&[BinaryOp::And, BinaryOp::Or, BinaryOp::Xor]), a, b)
            }
            3 => self.bounds_test(depth),
            _ => {
                let [a, b] = self.operands(self.any_type(), depth);
                self.comparison(a, b)
            }
        }
    }

    fn comparison(&mut self, a: Value, b: Value) -> Value {
        let ty = self.type_of(a);
        let (floats, integers) = Predicate::ALL.split_at(Predicate::FTrue.code() as usize + 1);
        if self.cx().types.is_float(ty) {
            self.float_op(Op::Compare(self.dice.pick(floats)), &[a, b])
        } else {
            self.compare(self.dice.pick(if self.dice.one_in(4) { &integers[..2] } else { integers }), a, b)
        }
    }

    fn conversion(&mut self, to: Type, depth: u32) -> Value {
        let from = self.dice.pick(&[Type::I1, Type::I32, self.style.integer, self.style.float, Type::F32]);
        let source = if self.dice.one_in(4) {
            let original = self.value(to, depth);
            self.convert(original, from)
        } else {
            self.value(from, depth)
        };
        self.convert(source, to)
    }

    /// `value` as another scalar type, by any conversion that leads there.
    pub(super) fn convert(&mut self, value: Value, to: Type) -> Value {
        let from = self.type_of(value);
        let [source, target] = [from, to].map(|ty| self.cx().types.scalar(ty).expect("it is a scalar"));
        let (grows, is_same_size) = (source.bits() < target.bits(), source.bits() == target.bits());
        let choices: &[CastOp] = match (source.is_float(), target.is_float()) {
            _ if from == to => return value,
            _ if to == Type::I1 => {
                let constant = self.constant(from);
                return self.comparison(value, constant);
            }
            (false, false) if grows => &[CastOp::ZExt, CastOp::SExt],
            (false, false) => &[CastOp::Trunc],
            (false, true) if is_same_size => &[CastOp::UiToFp, CastOp::SiToFp, CastOp::Bitcast],
            (false, true) => &[CastOp::UiToFp, CastOp::SiToFp],
            (true, false) => &[CastOp::FpToUi, CastOp::FpToSi],
            (true, true) if grows => &[CastOp::FpExt],
            (true, true) => &[CastOp::FpTrunc],
        };
        self.cast(self.dice.pick(choices), value, to)
    }

    /// An `i32` that depends on every bit of a scalar.
    pub(super) fn digest(&mut self, value: Value) -> Value {
        match self.type_of(value) {
            Type::I32 => value,
            Type::I1 | Type::I16 => self.cast(CastOp::ZExt, value, Type::I32),
            Type::I64 => {
                let half = self.int(Type::I64, 32);
                let high = self.binary(BinaryOp::LShr, value, half);
                let [low, high] = [value, high].map(|part| self.cast(CastOp::Trunc, part, Type::I32));
                self.binary(BinaryOp::Sub, low, high)
            }
            _ => {
                let bits = self.float_bits(value);
                self.digest(bits)
            }
        }
    }

    /// Mixes a scalar into the checksum.
    pub(super) fn observe(&mut self, value: Value) {
        let (word, factor) = (self.digest(value), self.u32(31));
        let scaled = self.binary(BinaryOp::Mul, self.scope.variables[0], factor);
        self.scope.variables[0] = self.binary(self.dice.pick(&[BinaryOp::Add, BinaryOp::Xor]), scaled, word);
    }
}

pub(super) fn constant(cx: &mut Context, dice: &Dice, ty: Type) -> Const {
    match cx.types.int_width(ty) {
        Some(width) => cx.scalar(ty, dice.integer(width)),
        None => cx.float(ty, dice.float()),
    }
}
