//! Integer arithmetic.

use dxil_ir::BinaryOp::{self, *};
use dxil_ir::{CastOp, Emit, Predicate, Type, Value};
use dxil_shader::{DxOp, EmitDx, Stage};

use super::Writer;

const BINARY: [BinaryOp; 22] =
    [Add, Add, Add, Add, Sub, Sub, Sub, Mul, Mul, And, And, And, Or, Xor, Xor, Shl, LShr, AShr, UDiv, SDiv, URem, SRem];

impl Writer<'_> {
    pub(super) fn integer(&mut self, ty: Type, depth: u32) -> Value {
        if self.dice.one_in(24) {
            let value = self.system_value();
            return self.convert(value, ty);
        }
        let [a, b] = self.operands(ty, depth);
        match self.dice.below(24) {
            0..=2 => self.dx(self.dice.pick(&[DxOp::IMin, DxOp::IMax, DxOp::UMin, DxOp::UMax]), ty, &[a, b]),
            3 => {
                let c = self.partner(b, 0);
                self.dx(self.dice.pick(&[DxOp::IMad, DxOp::UMad]), ty, &[a, b, c])
            }
            4 => {
                let counts = [DxOp::Countbits, DxOp::FirstbitLo, DxOp::FirstbitHi, DxOp::FirstbitSHi];
                let count = self.dx(self.dice.pick(&counts), ty, &[a]);
                self.convert(count, ty)
            }
            5 if ty == Type::I32 => self.word_operation(a, b),
            6..=8 => {
                // The same operation again, or its inverse, makes the chains that regrouping looks for.
                let op = self.dice.pick(&BINARY);
                let inner = self.integer_binary(op, a, b);
                let c = if self.dice.one_in(3) { b } else { self.partner(inner, 0) };
                let inverse = match op {
                    Add => Sub,
                    Sub => Add,
                    Shl => LShr,
                    LShr | AShr => Shl,
                    _ => op,
                };
                self.integer_binary(self.dice.pick(&[op, inverse]), inner, c)
            }
            _ => self.integer_binary(self.dice.pick(&BINARY), a, b),
        }
    }

    /// `a op b`, with `b` changed where the result would not be defined.
    pub(super) fn integer_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let ty = self.type_of(a);
        let width = self.cx().types.int_width(ty).expect("it is an integer");
        let b = match (op, self.cx().signed(b)) {
            (Shl | LShr | AShr, _) => self.masked(b, u64::from(width) - 1),
            (UDiv | URem | SDiv | SRem, Some(0)) | (SDiv | SRem, Some(-1)) => self.int(ty, 3),
            (SDiv | SRem, None) => {
                let (small, one) = (self.masked(b, 0xff), self.int(ty, 1));
                self.binary(Add, small, one)
            }
            _ => b,
        };
        self.binary(op, a, b)
    }

    /// `value & mask`, as a constant if `value` is one.
    pub(super) fn masked(&mut self, value: Value, mask: u64) -> Value {
        let ty = self.type_of(value);
        match self.cx().bits(value) {
            Some(bits) => self.int(ty, bits & mask),
            None => {
                let mask = self.int(ty, mask);
                self.binary(And, value, mask)
            }
        }
    }

    fn word_operation(&mut self, a: Value, b: Value) -> Value {
        match self.dice.below(4) {
            0 => {
                let pair = self.dx(self.dice.pick(&[DxOp::UMul, DxOp::IMul]), Type::I32, &[a, b]);
                self.extract_value(pair, self.dice.below(2) as u16)
            }
            1 => {
                let pair = self.dx(self.dice.pick(&[DxOp::UAddc, DxOp::USubb]), Type::I32, &[a, b]);
                let carry = self.extract_value(pair, 1);
                self.cast(CastOp::ZExt, carry, Type::I32)
            }
            2 => {
                let (width, offset) = (self.u32(self.dice.below(32)), self.masked(b, 31));
                self.dx(self.dice.pick(&[DxOp::Ubfe, DxOp::Ibfe]), Type::I32, &[width, offset, a])
            }
            _ => self.dx(DxOp::Bfrev, Type::I32, &[a]),
        }
    }

    /// An `i32` whose range is known.
    fn system_value(&mut self) -> Value {
        match self.dice.below(3) {
            0 if self.style.stage == Stage::Compute && self.result == Type::VOID => {
                let axis = self.u32(self.dice.below(3));
                self.dx(DxOp::ThreadIdInGroup, Type::I32, &[axis])
            }
            1 => self.dx(self.dice.pick(&[DxOp::WaveGetLaneIndex, DxOp::WaveGetLaneCount]), Type::VOID, &[]),
            _ => self.load_constant(),
        }
    }

    /// `x >= 0 && x < n`, or its opposite.
    pub(super) fn bounds_test(&mut self, depth: u32) -> Value {
        let [x, limit] = self.operands(Type::I32, depth);
        let (limit, zero) = (self.masked(limit, self.dice.pick(&[7, u64::MAX])), self.u32(0));
        let (op, lower, upper) = self.dice.pick(&[
            (And, Predicate::Sge, Predicate::Slt),
            (Or, Predicate::Slt, Predicate::Sge),
            (Or, Predicate::Slt, Predicate::Sgt),
        ]);
        let (lower, upper) = (self.compare(lower, x, zero), self.compare(upper, x, limit));
        self.binary(op, lower, upper)
    }
}
