//! The values that an integer can have.
//!
//! A range is found on demand by looking a few instructions back. Arithmetic wraps, whatever its flags claim.

use dxil_ir::{BinaryOp, Body, CastOp, Context, Inst, Op, Predicate, Scalar, Value};
use dxil_shader::{DxCall, DxOp};

/// Bounds on an integer, read as signed, and its bits that are certainly zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    /// No value is less.
    pub min: i64,
    /// No value is greater.
    pub max: i64,
    /// No value has any other bit set.
    pub possible_bits: u64,
}

impl Range {
    /// That of an integer of which nothing is known.
    pub fn full(ty: Scalar) -> Self {
        let max = (ty.mask() >> 1) as i64;
        Self { min: !max, max, possible_bits: ty.mask() }
    }

    /// From bounds in exact arithmetic. If they do not fit the type, the value wraps and may be anything.
    fn between(ty: Scalar, min: i128, max: i128) -> Self {
        let full = Self::full(ty);
        if min < full.min.into() || max > full.max.into() {
            return full;
        }
        let possible_bits =
            if min < 0 { ty.mask() } else { u64::MAX.checked_shr((max as u64).leading_zeros()).unwrap_or(0) };
        Self { min: min as i64, max: max as i64, possible_bits }
    }

    fn with_bits(self, ty: Scalar, possible_bits: u64) -> Self {
        let possible_bits = self.possible_bits & possible_bits;
        match possible_bits & ty.sign_bit() {
            0 => Self { min: self.min.max(0), max: self.max.min(possible_bits as i64), possible_bits },
            _ => Self { possible_bits, ..self },
        }
    }

    fn sum(ty: Scalar, a: Self, b: Self) -> Self {
        let ((a_min, a_max), (b_min, b_max), either) = (a.wide(), b.wide(), a.possible_bits | b.possible_bits);
        let may_carry = a.possible_bits & b.possible_bits != 0;
        Self::between(ty, a_min + b_min, a_max + b_max)
            .with_bits(ty, if may_carry { u64::MAX << either.trailing_zeros() } else { either })
    }

    fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            possible_bits: self.possible_bits | other.possible_bits,
        }
    }

    fn wide(self) -> (i128, i128) {
        (self.min.into(), self.max.into())
    }

    /// Whether no value is negative, so that signed and unsigned operations agree.
    pub fn is_natural(self) -> bool {
        self.min >= 0
    }

    /// The value, if there is only one.
    pub fn only(self) -> Option<i64> {
        (self.min == self.max).then_some(self.min)
    }

    /// The result of comparing any value of this range with any of the other, if it is always the same.
    pub fn decide(self, predicate: Predicate, other: Self) -> Option<bool> {
        let same_sign = (self.is_natural() && other.is_natural()) || (self.max < 0 && other.max < 0);
        let always = |predicate: Predicate| match predicate {
            Predicate::Eq => self.only().is_some() && self.only() == other.only(),
            Predicate::Ne => self.max < other.min || other.max < self.min,
            Predicate::Slt => self.max < other.min,
            Predicate::Sle => self.max <= other.min,
            Predicate::Sgt => self.min > other.max,
            Predicate::Sge => self.min >= other.max,
            Predicate::Ult => same_sign && self.max < other.min,
            Predicate::Ule => same_sign && self.max <= other.min,
            Predicate::Ugt => same_sign && self.min > other.max,
            Predicate::Uge => (same_sign && self.min >= other.max) || other.only() == Some(0),
            _ => false,
        };
        if always(predicate) { Some(true) } else { always(predicate.inverse()).then_some(false) }
    }
}

/// Finds ranges in one function.
#[derive(Clone, Copy, Debug)]
pub struct Ranges<'a> {
    /// The module's tables.
    pub cx: &'a Context,
    /// The function.
    pub body: &'a Body,
    /// The size of the thread group that runs it, if that is known.
    pub threads: Option<[u32; 3]>,
}

/// How many instructions back a range is looked for.
const DEPTH: u32 = 5;
/// The most lanes that a wave has.
const WAVE_LANES: i128 = 128;

impl Ranges<'_> {
    /// The range of a value of the integer type `ty`.
    pub fn of(&self, value: Value, ty: Scalar) -> Range {
        self.search(value, ty, DEPTH)
    }

    fn search(&self, value: Value, ty: Scalar, depth: u32) -> Range {
        if let Some(bits) = self.cx.bits(value) {
            return Range { min: ty.to_i64(bits), max: ty.to_i64(bits), possible_bits: bits };
        }
        let (Some(inst), Some(depth)) = (value.as_inst(), depth.checked_sub(1)) else { return Range::full(ty) };
        let of = |operand| self.search(operand, ty, depth);
        let range = match (self.body[inst].op, self.body.operands(inst)) {
            (Op::Binary(op), &[a, b]) => self.of_binary(op, ty, a, b, depth),
            (Op::Cast(op @ (CastOp::ZExt | CastOp::SExt | CastOp::Trunc)), &[source]) => {
                self.of_cast(op, ty, source, depth)
            }
            (Op::Select, &[_, a, b]) => Some(of(a).union(of(b))),
            (Op::Phi, &[a, _, b, _]) => self.of_counter(inst, ty).or_else(|| {
                let shallow = |operand| self.search(operand, ty, depth.min(1));
                Some(shallow(a).union(shallow(b)))
            }),
            (Op::Call(_), _) => {
                DxCall::of(self.cx, self.body, inst).and_then(|call| self.of_operation(call, ty, depth))
            }
            _ => None,
        };
        range.unwrap_or_else(|| Range::full(ty))
    }

    fn of_binary(&self, op: BinaryOp, ty: Scalar, a: Value, b: Value, depth: u32) -> Option<Range> {
        let (full, right) = (Range::full(ty), self.search(b, ty, depth));
        if right == full && matches!(op, BinaryOp::Or | BinaryOp::Xor | BinaryOp::Add | BinaryOp::Sub) {
            return None;
        }
        let left = self.search(a, ty, depth);
        let ((a_min, a_max), (b_min, b_max)) = (left.wide(), right.wide());
        let between = |min, max| Range::between(ty, min, max);
        let count = right.only().map(|count| (count as u64 % u64::from(ty.bits())) as u32);
        let low_zeros = |count: u32| u64::MAX.checked_shl(count).unwrap_or(0);
        let either = left.possible_bits | right.possible_bits;
        Some(match op {
            BinaryOp::Add => Range::sum(ty, left, right),
            BinaryOp::Sub => between(a_min - b_max, a_max - b_min).with_bits(ty, low_zeros(either.trailing_zeros())),
            BinaryOp::Mul => {
                let corners = [a_min * b_min, a_min * b_max, a_max * b_min, a_max * b_max];
                let zeros = left.possible_bits.trailing_zeros() + right.possible_bits.trailing_zeros();
                between(*corners.iter().min()?, *corners.iter().max()?).with_bits(ty, low_zeros(zeros))
            }
            BinaryOp::And => full.with_bits(ty, left.possible_bits & right.possible_bits),
            BinaryOp::Or | BinaryOp::Xor => full.with_bits(ty, either),
            BinaryOp::Shl => between(a_min << count?, a_max << count?).with_bits(ty, left.possible_bits << count?),
            BinaryOp::LShr | BinaryOp::AShr if left.is_natural() => match count {
                Some(count) => between(a_min >> count, a_max >> count).with_bits(ty, left.possible_bits >> count),
                None => between(0, a_max),
            },
            BinaryOp::LShr => full.with_bits(ty, left.possible_bits >> count?),
            BinaryOp::AShr => between(a_min >> count?, a_max >> count?),
            BinaryOp::UDiv | BinaryOp::SDiv if b_min > 0 && left.is_natural() => between(a_min / b_max, a_max / b_min),
            BinaryOp::UDiv if b_min > 0 => between(0, i128::from(ty.mask()) / b_min),
            BinaryOp::SDiv if b_min > 0 => between(a_min / b_min, a_max.max(0) / b_min),
            BinaryOp::URem if b_min > 0 => between(0, b_max - 1),
            BinaryOp::SRem if b_min > 0 => between(if left.is_natural() { 0 } else { 1 - b_max }, b_max - 1),
            _ => return None,
        })
    }

    fn of_cast(&self, op: CastOp, ty: Scalar, source: Value, depth: u32) -> Option<Range> {
        let from = self.cx.types.scalar(self.cx.type_of(self.body, source))?;
        let range = self.search(source, from, depth);
        let same_number = Range::between(ty, range.min.into(), range.max.into());
        Some(match op {
            CastOp::ZExt if !range.is_natural() => Range::full(ty).with_bits(ty, range.possible_bits),
            CastOp::SExt => same_number,
            _ => same_number.with_bits(ty, range.possible_bits),
        })
    }

    /// A counter that starts at a constant, and goes round again only while it is below one after a positive step.
    fn of_counter(&self, phi: Inst, ty: Scalar) -> Option<Range> {
        let (cx, body) = (self.cx, self.body);
        let start = body.incoming(phi).find_map(|(value, _)| cx.signed(value)).filter(|&start| start >= 0)?;
        let (next, latch) = body.incoming(phi).find(|(value, _)| !value.is_const())?;
        let (Op::Binary(BinaryOp::Add), &[counter, step]) = body.definition(next)? else { return None };
        let (Op::CondBr, &[condition, if_true, if_false]) = body.definition(body.try_terminator(latch)?.into())? else {
            return None;
        };
        let (Op::Compare(predicate), &[tested, limit]) = body.definition(condition)? else { return None };
        let (step, limit) = (cx.signed(step)?, cx.signed(limit)?);
        let stays_below = match if if_true == body.block_of(phi) { predicate } else { predicate.inverse() } {
            Predicate::Ult | Predicate::Slt => true,
            Predicate::Ne => step == 1 && start < limit,
            _ => false,
        };
        let last = start.max(limit.checked_sub(1)?);
        let never_wraps = step > 0 && limit >= 0 && last.checked_add(step)? <= Range::full(ty).max;
        (counter == phi && tested == next && if_true != if_false && stays_below && never_wraps)
            .then(|| Range::between(ty, start.into(), last.into()))
    }

    fn of_operation(&self, call: DxCall<'_>, ty: Scalar, depth: u32) -> Option<Range> {
        let between = |min, max| Some(Range::between(ty, min, max));
        let extent =
            |axis: Value| self.threads?.get(self.cx.bits(axis)? as usize).map(|&count| i128::from(count.max(1)));
        match (call.op, call.args) {
            (DxOp::ThreadIdInGroup, &[axis]) => between(0, extent(axis)? - 1),
            (DxOp::FlattenedThreadIdInGroup, _) => {
                between(0, self.threads?.iter().map(|&count| i128::from(count.max(1))).product::<i128>() - 1)
            }
            (DxOp::WaveGetLaneIndex | DxOp::WavePrefixBitCount, _) => between(0, WAVE_LANES - 1),
            (DxOp::WaveGetLaneCount, _) => between(4, WAVE_LANES),
            (DxOp::WaveAllBitCount, _) => between(0, WAVE_LANES),
            (DxOp::IMad | DxOp::UMad, &[a, b, c]) => {
                Some(Range::sum(ty, self.of_binary(BinaryOp::Mul, ty, a, b, depth)?, self.search(c, ty, depth)))
            }
            (DxOp::Countbits, _) => between(0, 64),
            (DxOp::FirstbitLo | DxOp::FirstbitHi | DxOp::FirstbitSHi, _) => between(-1, 63),
            (DxOp::LegacyF32ToF16, _) => between(0, 0xffff),
            (op @ (DxOp::IMin | DxOp::IMax | DxOp::UMin | DxOp::UMax), &[a, b]) => {
                let (a, b) = (self.search(a, ty, depth), self.search(b, ty, depth));
                let ((a_min, a_max), (b_min, b_max)) = (a.wide(), b.wide());
                match op {
                    DxOp::IMin => between(a_min.min(b_min), a_max.min(b_max)),
                    DxOp::UMin => between(
                        0,
                        [a, b].iter().filter(|range| range.is_natural()).map(|range| range.max).min()?.into(),
                    ),
                    DxOp::UMax if !(a.is_natural() && b.is_natural()) => None,
                    _ => between(a_min.max(b_min), a_max.max(b_max)),
                }
            }
            _ => None,
        }
    }
}
