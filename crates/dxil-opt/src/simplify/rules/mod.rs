//! The rewrites, in files by subject, and the words that they are written in.
//!
//! A rule returns the value that replaces an instruction, or `None`. It never makes the code longer: it builds at
//! most one instruction, and one more for each operand that it [absorbs](Simplifier::absorbs).

mod address;
mod bits;
mod cast;
mod compare;
mod float;
mod integer;
mod operation;
mod regroup;
mod select;
mod vector;

use dxil_analysis::Range;
use dxil_ir::{BinaryOp, CastOp, Const, Flags, InstData, Op, Predicate, Scalar, Type, Value};
use dxil_shader::{DxCall, DxOp, Phase};

use super::{Operands, Powers, Simplifier};

/// Dispatch.
impl Simplifier<'_> {
    /// Puts a constant operand on the right, where the rules look for it. Answers whether anything moved.
    #[inline]
    pub(super) fn canonicalize(&self, data: &mut InstData, operands: &mut [Value]) -> bool {
        self.misordered(data, operands).map(|first| swap_operands(data, operands, first)).is_some()
    }

    /// The position of a constant that belongs after the next operand.
    #[inline(always)]
    pub(super) fn misordered(&self, data: &InstData, operands: &[Value]) -> Option<usize> {
        match (data.op, operands) {
            (Op::Binary(op), &[a, b]) if a.is_const() && !b.is_const() && op.is_commutative() => Some(0),
            (Op::Compare(_), &[a, b]) if a.is_const() && !b.is_const() => Some(0),
            (Op::Call(_), &[_, a, b] | &[_, a, b, _]) if a.is_const() && !b.is_const() => {
                match DxCall::from_parts(self.cx(), data.op, operands)?.op {
                    DxOp::IMin | DxOp::IMax | DxOp::UMin | DxOp::UMax | DxOp::IMad | DxOp::UMad | DxOp::FMad => Some(1),
                    DxOp::FMin | DxOp::FMax if self.mode.is_relaxed(self.cx(), data) => Some(1),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    #[inline]
    pub(super) fn rewrite(&mut self, data: &InstData, operands: &[Value]) -> Option<Value> {
        let (ty, scalar) = (data.ty, self.cx().types.scalar(data.ty));
        match (data.op, operands, scalar) {
            (Op::Binary(_), &[a, b], Some(_)) if self.cx().is_undef(a) || self.cx().is_undef(b) => {
                Some(self.int(ty, 0))
            }
            (Op::Binary(op), &[a, b], Some(_)) if op.is_float() => self.rewrite_float(data, op, a, b),
            (Op::Binary(op), &[a, b], Some(scalar)) => self.rewrite_integer(op, Int { ty, scalar }, a, b),
            (Op::Compare(predicate), &[a, b], Some(_)) => self.rewrite_compare(data, predicate, a, b),
            (Op::Cast(op), &[value], _) => self.rewrite_cast(op, value, ty),
            (Op::Select, &[condition, a, b], _) => self.rewrite_select(ty, condition, a, b),
            (Op::Gep, _, _) => self.rewrite_address(data, operands),
            (Op::ExtractElement, &[vector, index], _) => self.rewrite_extract_element(vector, index),
            (Op::InsertElement, &[vector, element, index], _) => {
                self.rewrite_insert_element(data, vector, element, index)
            }
            (Op::ShuffleVector, &[left, _, mask], _) => self.rewrite_shuffle(data, left, mask),
            (Op::ExtractValue(path), &[aggregate], _) => self.rewrite_extract_value(path, aggregate),
            (Op::Call(_), _, Some(scalar)) => {
                self.rewrite_operation(data, scalar, DxCall::from_parts(self.cx(), data.op, operands)?)
            }
            _ => None,
        }
    }
}

/// Swaps the operand at `first` with the next, so that the result stays the same.
pub(super) fn swap_operands(data: &mut InstData, operands: &mut [Value], first: usize) {
    if let Op::Compare(predicate) = data.op {
        data.op = Op::Compare(predicate.swapped());
    }
    operands.swap(first, first + 1);
}

/// An integer type and its arithmetic.
#[derive(Clone, Copy)]
struct Int {
    ty: Type,
    scalar: Scalar,
}

/// Matching.
impl Simplifier<'_> {
    #[inline]
    fn ty(&self, value: Value) -> Type {
        self.cx().type_of(self.body(), value)
    }

    #[inline]
    fn bits(&self, value: Value) -> Option<u64> {
        self.cx().bits(value)
    }

    #[inline]
    fn range(&self, value: Value, int: Int) -> Range {
        self.ranges().of(value, int.scalar)
    }

    /// Whether `value` is an instruction that dies with the one being rewritten.
    #[inline]
    fn absorbs(&self, value: Value) -> bool {
        self.powers.contains(Powers::ABSORB) && value.as_inst().is_some() && self.body().users(value).nth(1).is_none()
    }

    /// The operands of `value`, if it is `a op b`; for floats, one that is not precise.
    #[inline(always)]
    fn as_binary(&self, op: BinaryOp, value: Value) -> Option<(Value, Value)> {
        let inst = value.as_inst()?;
        let data = &self.body()[inst];
        if !matches!(data.op, Op::Binary(own) if own == op) || (op.is_float() && !self.mode.is_fast(data.flags)) {
            return None;
        }
        self.body().operands(inst).first_chunk().map(|&[a, b]| (a, b))
    }

    /// The same for `a op constant`.
    #[inline]
    fn as_binary_const(&self, op: BinaryOp, value: Value) -> Option<(Value, u64)> {
        let (a, b) = self.as_binary(op, value)?;
        Some((a, self.bits(b)?))
    }

    #[inline]
    fn as_cast(&self, value: Value) -> Option<(CastOp, Value)> {
        match self.body().definition(value)? {
            (Op::Cast(op), &[source]) => Some((op, source)),
            _ => None,
        }
    }

    #[inline]
    fn as_compare(&self, value: Value) -> Option<(Predicate, Value, Value)> {
        match self.body().definition(value)? {
            (Op::Compare(predicate), &[a, b]) => Some((predicate, a, b)),
            _ => None,
        }
    }

    #[inline]
    fn as_select(&self, value: Value) -> Option<[Value; 3]> {
        match self.body().definition(value)? {
            (Op::Select, &[condition, a, b]) if self.ty(condition) == Type::I1 => Some([condition, a, b]),
            _ => None,
        }
    }

    /// The arguments of `value`, if it is this DXIL operation and not precise.
    #[inline]
    fn as_operation<const N: usize>(&self, op: DxOp, value: Value) -> Option<[Value; N]> {
        let call = DxCall::of(self.cx(), self.body(), value).filter(|call| call.op == op)?;
        call.args
            .try_into()
            .ok()
            .filter(|_| value.as_inst().is_some_and(|inst| !self.mode.is_marked_precise(self.cx(), &self.body()[inst])))
    }

    /// `x`, if `value` is `not x`.
    #[inline]
    fn as_not(&self, value: Value) -> Option<Value> {
        let (x, ones) = self.as_binary(BinaryOp::Xor, value)?;
        (self.cx().signed(ones) == Some(-1)).then_some(x)
    }
}

/// Building. Each answers `None` if it needs an instruction that the sweep may not add.
impl Simplifier<'_> {
    fn int(&mut self, ty: Type, bits: u64) -> Value {
        self.build.cx.scalar(ty, bits).into()
    }

    /// `a op b`. Only rules on relaxed floats come here, so floats are `fast`.
    fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        self.make(self.binary_data(op, a), &[a, b])
    }

    fn binary_data(&self, op: BinaryOp, operand: Value) -> InstData {
        InstData::new(Op::Binary(op), self.ty(operand)).with_flags(op.possible_flags() & Flags::FAST)
    }

    fn binary_const(&mut self, op: BinaryOp, a: Value, bits: u64) -> Option<Value> {
        let b = self.int(self.ty(a), bits);
        self.binary(op, a, b)
    }

    fn not(&mut self, value: Value) -> Option<Value> {
        self.binary_const(BinaryOp::Xor, value, u64::MAX)
    }

    fn compare(&mut self, predicate: Predicate, a: Value, b: Value) -> Option<Value> {
        self.make(InstData::new(Op::Compare(predicate), Type::I1), &[a, b])
    }

    fn cast(&mut self, op: CastOp, value: Value, ty: Type) -> Option<Value> {
        self.make(InstData::new(Op::Cast(op), ty), &[value])
    }

    fn select(&mut self, condition: Value, a: Value, b: Value) -> Option<Value> {
        self.make(InstData::new(Op::Select, self.ty(a)), &[condition, a, b])
    }

    /// A DXIL operation whose overload and result have the type of its first argument.
    fn operation(&mut self, op: DxOp, args: &[Value]) -> Option<Value> {
        let ty = self.ty(args[0]);
        if self.facts.phase != Phase::Dxil
            || !self.powers.contains(Powers::COMBINE)
            || !op.info().overloads.allows(&self.cx().types, 0, ty)
        {
            return None;
        }
        let callee = op.declare(self.build.cx, &[ty]);
        let mut operands = Operands::from_slice(&[self.build.cx.u32(op.info().opcode).into()]);
        operands.extend_from_slice(args);
        self.make(InstData::new(Op::Call(callee), ty), &operands)
    }

    /// The condition and both constants of a value that is one of two.
    fn as_choice(&mut self, value: Value) -> Option<(Value, Const, Const)> {
        let data = self.body()[value.as_inst()?];
        match (data.op, self.body().operands(value.as_inst()?)) {
            (Op::Select, &[condition, a, b]) if self.ty(condition) == Type::I1 => {
                Some((condition, a.as_const()?, b.as_const()?))
            }
            (Op::Cast(_), &[condition]) if self.ty(condition) == Type::I1 => {
                let mut converted =
                    |truth: Const| crate::fold::fold(self.build.cx, self.build.body, self.mode, &data, &[truth.into()]);
                Some((condition, converted(Const::TRUE)?, converted(Const::FALSE)?))
            }
            _ => None,
        }
    }

    /// `f(c ? a : b)` is `c ? f(a) : f(b)`, which costs nothing if all else is constant.
    fn fold_through_choice(&mut self, data: &InstData, choice: Value, rest: &[Value]) -> Option<Value> {
        let (condition, a, b) = self.as_choice(choice)?;
        let mut folded = |first: Const| {
            let operands: Operands = std::iter::once(first.into()).chain(rest.iter().copied()).collect();
            crate::fold::fold(self.build.cx, self.build.body, self.mode, data, &operands)
        };
        let (a, b) = (folded(a)?, folded(b)?);
        self.select(condition, a.into(), b.into())
    }
}
