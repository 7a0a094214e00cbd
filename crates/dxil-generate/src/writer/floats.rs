//! Float arithmetic on any value, NaNs, infinities and subnormals included, whose every bit has to stay as it is.
//!
//! It is precise, unless the passes have been told to treat all arithmetic so.

use dxil_ir::BinaryOp::{FAdd, FDiv, FMul, FSub};
use dxil_ir::{CastOp, Emit, Flags, Op, Predicate, Type, Value};
use dxil_shader::DxOp::{self, *};
use dxil_shader::EmitDx;

use super::Writer;

impl Writer<'_> {
    pub(super) fn float(&mut self, ty: Type, depth: u32) -> Value {
        if ty == Type::F32 && self.dice.one_in(16) {
            let packed = self.value(Type::I32, depth);
            return self.float_call(LegacyF16ToF32, Type::VOID, &[packed]);
        }
        let [a, b] = self.operands(ty, depth);
        match self.dice.below(12) {
            0 | 1 => self.float_call(self.dice.pick(&[FMin, FMax]), ty, &[a, b]),
            2 => self.float_call(self.dice.pick(&[FAbs, Saturate]), ty, &[a]),
            3 => {
                let c = self.partner(b, 0);
                self.float_call(FMad, ty, &[a, b, c])
            }
            // The validator refuses an infinite constant in some of these.
            4 if ty != Type::F64 && !a.is_const() => {
                let op = self.dice.pick(&[RoundNe, RoundNi, RoundPi, RoundZ, Frc, Sqrt, Rsqrt, Exp, Log, Sin, Acos]);
                self.float_call(op, ty, &[a])
            }
            _ => self.float_op(Op::Binary(self.dice.pick(&[FAdd, FSub, FMul, FDiv])), &[a, b]),
        }
    }

    fn may_claim_fast(&self) -> bool {
        self.style.strict_float && !self.dice.one_in(4)
    }

    pub(super) fn float_op(&mut self, op: Op, operands: &[Value]) -> Value {
        self.op(op, if self.may_claim_fast() { Flags::FAST } else { Flags::empty() }, operands)
    }

    pub(super) fn float_call(&mut self, op: DxOp, overload: Type, args: &[Value]) -> Value {
        let call = self.dx(op, overload, args);
        if !self.may_claim_fast() {
            let one = self.number_node(1);
            let mark = self.cx().metadata.tuple(&[Some(one)]);
            self.attach(call, "dx.precise", mark);
        }
        call
    }

    /// The bits of a float as an integer. DXIL does not say which NaN arithmetic gives, so all have the same.
    pub(super) fn float_bits(&mut self, value: Value) -> Value {
        let ty = match self.type_of(value) {
            Type::F16 => Type::I16,
            Type::F32 => Type::I32,
            _ => Type::I64,
        };
        let (mut bits, nan) = (self.cast(CastOp::Bitcast, value, ty), self.int(ty, 0x7fff));
        // Nor does it say whether a subnormal is flushed, unless the function does.
        if ty == Type::I32 && !self.style.strict_float && matches!(self.style.denormal_mode, None | Some("any")) {
            let (exponent, sign, zero) = (self.masked(bits, 0x7f80_0000), self.masked(bits, 1 << 31), self.u32(0));
            let is_tiny = self.compare(Predicate::Eq, exponent, zero);
            bits = self.select(is_tiny, sign, bits);
        }
        let is_nan = self.compare(Predicate::FUno, value, value);
        self.select(is_nan, nan, bits)
    }
}
