//! The result of an instruction whose operands are all constant, by the functions that the executor runs.

use dxil_analysis::{Address, Object, Offset, is_opaque_variable};
use dxil_ir::{Body, CastOp, Const, ConstKind, Context, InstData, Op, Type, Value, scalar};
use dxil_shader::{DxCall, DxOp, Effect, Lanes, arithmetic};
use smallvec::SmallVec;

use crate::floats::FloatMode;

/// The constant that this instruction gives, if its operands are constants that decide it.
#[inline]
pub(crate) fn fold(
    cx: &mut Context,
    body: &Body,
    mode: FloatMode,
    data: &InstData,
    operands: &[Value],
) -> Option<Const> {
    if operands.iter().all(|operand| operand.is_const()) {
        Folder { cx, mode, data }.fold(body, operands)
    } else {
        None
    }
}

struct Folder<'a> {
    cx: &'a mut Context,
    mode: FloatMode,
    data: &'a InstData,
}

/// Longer constant vectors are left for the driver to compute.
const LONGEST_VECTOR: u32 = 1024;

impl Folder<'_> {
    fn fold(&mut self, body: &Body, operands: &[Value]) -> Option<Const> {
        let constants: SmallVec<[Const; 8]> = operands.iter().filter_map(|operand| operand.as_const()).collect();
        let ty = self.data.ty;
        match (self.data.op, &constants[..]) {
            (Op::Binary(_) | Op::Compare(_) | Op::Cast(_) | Op::Select, _) => self.lane_by_lane(&constants),
            (Op::Call(_), _) => self.operation(DxCall::from_parts(self.cx, self.data.op, operands)?),
            (Op::Load(_), &[pointer]) if !self.data.flags.contains(dxil_ir::Flags::VOLATILE) => {
                self.load(body, pointer)
            }
            (Op::Gep, &[base, ..]) => self.address(body, base, &constants),
            (Op::ExtractValue(path), &[aggregate]) => {
                let indices = self.cx.field_paths.indices(path);
                indices.into_iter().try_fold(aggregate, |inner, index| self.cx.member(inner, index.into()))
            }
            (Op::ExtractElement, &[vector, index]) => self.cx.member(vector, self.cx.bits(index)?),
            (Op::InsertElement, &[vector, element, index]) => {
                let index = self.cx.bits(index)?;
                self.vector(ty, |this, lane| if lane == index { Some(element) } else { this.cx.member(vector, lane) })
            }
            (Op::ShuffleVector, &[left, right, mask]) => {
                let len = self.cx.types.member_count(self.cx.constants.ty(left))?;
                self.vector(ty, |this, lane| {
                    let choice = this.cx.member(mask, lane)?;
                    match this.cx.bits(choice) {
                        Some(choice) if choice < len => this.cx.member(left, choice),
                        Some(choice) => this.cx.member(right, choice - len),
                        None => Some(this.cx.undef(this.cx.types.lane(ty))),
                    }
                })
            }
            _ => None,
        }
    }

    fn vector(&mut self, ty: Type, mut lane: impl FnMut(&mut Self, u64) -> Option<Const>) -> Option<Const> {
        let len = self.cx.types.vector_len(ty).filter(|&len| len <= LONGEST_VECTOR)?;
        let lanes: Vec<Const> = (0..len.into()).map(|index| lane(self, index)).collect::<Option<_>>()?;
        Some(self.cx.aggregate(ty, &lanes))
    }

    fn lane_by_lane(&mut self, operands: &[Const]) -> Option<Const> {
        let (ty, types) = (self.data.ty, &self.cx.types);
        let Some(len) = types.vector_len(ty) else { return self.scalar(ty, operands) };
        if operands.iter().any(|&operand| types.vector_len(self.cx.constants.ty(operand)) != Some(len)) {
            return None;
        }
        self.vector(ty, |this, lane| {
            let lanes: SmallVec<[Const; 3]> =
                operands.iter().map(|&operand| this.cx.member(operand, lane)).collect::<Option<_>>()?;
            this.scalar(this.cx.types.lane(ty), &lanes)
        })
    }

    /// The bits of an operand of arithmetic. `undef` may be any value, and is taken for zero.
    fn input(&self, operand: Const) -> Option<u64> {
        let ty = self.cx.types.scalar(self.cx.constants.ty(operand))?;
        let bits = if self.cx.is_undef(operand) { 0 } else { self.cx.bits(operand)? };
        (self.data.op == Op::Cast(CastOp::Bitcast) || !self.mode.may_flush(ty, bits)).then_some(bits)
    }

    fn output(&mut self, ty: Type, bits: u64) -> Option<Const> {
        let is_exact =
            self.data.op == Op::Cast(CastOp::Bitcast) || !self.mode.may_flush(self.cx.types.scalar(ty)?, bits);
        is_exact.then(|| self.cx.scalar(ty, bits))
    }

    fn scalar(&mut self, ty: Type, operands: &[Const]) -> Option<Const> {
        let (from, to) = (self.cx.types.scalar(self.cx.constants.ty(operands[0]))?, self.cx.types.scalar(ty)?);
        let bits = match (self.data.op, operands) {
            (Op::Binary(op), &[a, b]) => scalar::binary(op, from, self.input(a)?, self.input(b)?),
            (Op::Compare(predicate), &[a, b]) => {
                scalar::compare(predicate, from, self.input(a)?, self.input(b)?).into()
            }
            (Op::Cast(op), &[value]) => scalar::cast(op, from, to, self.input(value)?),
            (Op::Select, &[condition, a, b]) => return Some(if self.input(condition)? != 0 { a } else { b }),
            _ => return None,
        };
        self.output(ty, bits)
    }

    fn operation(&mut self, call: DxCall<'_>) -> Option<Const> {
        let (info, ty) = (call.op.info(), self.data.ty);
        if info.effect != Effect::None || info.lanes != Lanes::Own {
            return None;
        }
        // Hardware approximates these in its own way, and `precise` asks for that same result everywhere.
        if is_approximate(call.op) && !self.mode.is_relaxed(self.cx, self.data) {
            return None;
        }
        let args: SmallVec<[u64; 8]> =
            call.args.iter().map(|arg| self.input(arg.as_const()?)).collect::<Option<_>>()?;
        let overload = call.overload(self.cx);
        let overload = self.cx.types.scalar(if overload == Type::VOID { ty } else { overload })?;
        let Some(fields) = self.cx.types.as_struct(ty).map(|definition| definition.fields.clone()) else {
            return self.output(ty, arithmetic::evaluate(call.op, overload, &args)?);
        };
        let results = arithmetic::evaluate_struct(call.op, overload, &args)?;
        let members: SmallVec<[Const; 4]> =
            fields.iter().zip(results).map(|(&ty, bits)| self.cx.scalar(ty, bits)).collect();
        Some(self.cx.aggregate(ty, &members))
    }

    /// A constant address needs no instruction, as long as it is inside its variable.
    fn address(&mut self, body: &Body, base: Const, operands: &[Const]) -> Option<Const> {
        self.cx.as_global(base).filter(|_| operands[1..].iter().all(|&index| self.cx.bits(index).is_some()))?;
        let address = self.cx.const_expr(self.data.ty, Op::Gep, self.data.flags, operands);
        matches!(Address::of(self.cx, body, address.into()).offset, Offset::Exact(_)).then_some(address)
    }

    fn load(&mut self, body: &Body, pointer: Const) -> Option<Const> {
        let Address { object: Some(Object::Global(global)), offset: Offset::Exact(offset) } =
            Address::of(self.cx, body, pointer.into())
        else {
            return None;
        };
        let variable = &self.cx.globals[global];
        let is_fixed = variable.constant && !variable.externally_initialized && !is_opaque_variable(variable);
        constant_at(self.cx, variable.initializer.filter(|_| is_fixed)?, offset, self.data.ty)
    }
}

/// The part of a constant that starts `offset` bytes in and has type `ty`.
pub(crate) fn constant_at(cx: &mut Context, mut constant: Const, mut offset: u64, ty: Type) -> Option<Const> {
    while (cx.constants.ty(constant), offset) != (ty, 0) {
        match cx.constants[constant] {
            ConstKind::Null => return Some(cx.zero(ty)),
            ConstKind::Undef => return Some(cx.undef(ty)),
            _ => {}
        }
        let outer = cx.constants.ty(constant);
        let start = |index| cx.layout.member_offset(&cx.types, outer, index);
        let index = match cx.types.as_struct(outer) {
            Some(definition) => (0..definition.fields.len() as u64).rfind(|&index| start(index) <= offset)?,
            None => offset.checked_div(start(1))?,
        };
        offset -= start(index);
        constant = cx.member(constant, index)?;
    }
    Some(constant)
}

fn is_approximate(op: DxOp) -> bool {
    use DxOp::*;
    matches!(op, Cos | Sin | Tan | Acos | Asin | Atan | Hcos | Hsin | Htan | Exp | Log | Sqrt | Rsqrt)
}
