//! The scalars of a source type, and how each is taken from a value of the code.

use std::ops::Range;

use dxil_ir::{BinaryOp, Builder, CastOp, Emit, Type, Value, limits};
use dxil_shader::debug::{BitPiece, Encoding, SourceType, TypeShape};

/// A scalar or bit-field in a variable.
#[derive(Clone, Debug)]
pub(super) struct Leaf {
    pub bits: BitPiece,
    pub encoding: Encoding,
    /// The bits of its type, which a bit-field does not fill.
    pub width: u64,
}

impl Leaf {
    /// The type that holds its value.
    pub fn ty(&self) -> Type {
        match (self.encoding == Encoding::Float, self.width) {
            (true, ..=16) => Type::F16,
            (true, 17..=32) => Type::F32,
            (true, _) => Type::F64,
            (false, 16) => Type::I16,
            (false, ..=32) => Type::I32,
            (false, _) => Type::I64,
        }
    }

    pub fn is_signed(&self) -> bool {
        matches!(self.encoding, Encoding::Signed | Encoding::SignedChar)
    }

    pub fn is_bit_field(&self) -> bool {
        self.bits.size < self.width
    }

    /// Where the scalar starts that it is, or that it shares with other bit-fields.
    pub fn unit(&self) -> u64 {
        if self.is_bit_field() { self.bits.offset / self.width * self.width } else { self.bits.offset }
    }
}

/// The bits from the start of a piece to its end.
pub(super) fn span(piece: BitPiece) -> Range<u64> {
    piece.offset..piece.offset.saturating_add(piece.size)
}

/// The leaves of `ty` that overlap the `wanted` bits, in order.
pub(super) fn leaves(ty: SourceType<'_>, wanted: Range<u64>) -> Vec<Leaf> {
    let mut search = Search { wanted, visits: 0, found: Vec::new() };
    search.visit(ty, BitPiece { offset: 0, size: ty.size() }, 0);
    search.found
}

struct Search {
    wanted: Range<u64>,
    visits: u32,
    found: Vec<Leaf>,
}

impl Search {
    fn visit(&mut self, ty: SourceType<'_>, bits: BitPiece, depth: u32) {
        self.visits += 1;
        let is_wanted = bits.offset < self.wanted.end && self.wanted.start < span(bits).end;
        if !is_wanted || bits.size == 0 || depth > limits::NESTING || self.visits > limits::VARIABLE_TYPES {
            return;
        }
        let wanted = self.wanted.start.saturating_sub(bits.offset)..self.wanted.end - bits.offset;
        match ty.shape_around(wanted.clone()) {
            TypeShape::Scalar(encoding) if (1..=64).contains(&ty.size()) && bits.size <= ty.size() => {
                self.found.push(Leaf { bits, encoding, width: ty.size() });
            }
            TypeShape::Struct(members) => {
                for member in members {
                    let bits = BitPiece { offset: bits.offset.saturating_add(member.bits.offset), ..member.bits };
                    self.visit(member.ty, bits, depth + 1);
                }
            }
            TypeShape::Array { element, dimensions } => {
                let count = dimensions.iter().map(|length| length.unwrap_or(0)).fold(1, u64::saturating_mul);
                let Some(stride) = bits.size.checked_div(count).filter(|&stride| stride != 0) else { return };
                let first = wanted.start / stride;
                let end = wanted.end.div_ceil(stride).min(count);
                for index in (first..end).take(limits::VARIABLE_TYPES.saturating_sub(self.visits) as usize) {
                    let bits = BitPiece { offset: bits.offset.saturating_add(index * stride), size: element.size() };
                    self.visit(element, bits, depth + 1);
                }
            }
            _ => {}
        }
    }
}

/// The leaf's value, if `scalar` has it from bit `shift` on.
pub(super) fn convert(build: &mut Builder<'_>, scalar: Value, leaf: &Leaf, shift: u64) -> Option<Value> {
    let (from, to) = (build.type_of(scalar), leaf.ty());
    let (source, target) = (build.cx.types.scalar(from)?, build.cx.types.scalar(to)?);
    let (source_bits, target_bits) = (u64::from(source.bits()), u64::from(target.bits()));
    let mut value = scalar;
    if leaf.is_bit_field() && !source.is_float() && source_bits > leaf.bits.size {
        let down = if leaf.is_signed() { BinaryOp::AShr } else { BinaryOp::LShr };
        let above = source_bits.checked_sub(shift + leaf.bits.size)?;
        for (op, amount) in [(BinaryOp::Shl, above), (down, source_bits - leaf.bits.size)] {
            value = match build.cx.bits(value) {
                Some(bits) => build.cx.scalar(from, dxil_ir::scalar::binary(op, source, bits, amount)).into(),
                None => {
                    let amount = build.cx.scalar(from, amount).into();
                    build.binary(op, value, amount)
                }
            };
        }
    }
    // A narrower value is a truth value, or one of minimum precision; any other would be only a part of the leaf.
    let op = match (source.is_float(), target.is_float(), source_bits, target_bits) {
        _ if from == to => return Some(value),
        (false, false, 1, _) => CastOp::ZExt,
        (false, false, 16, 32) if leaf.is_signed() => CastOp::SExt,
        (false, false, 16, 32) => CastOp::ZExt,
        (false, false, ..) if source_bits > target_bits => CastOp::Trunc,
        (true, true, 16, 32) => CastOp::FpExt,
        (.., 32, 32) => CastOp::Bitcast,
        _ => return None,
    };
    Some(match build.cx.bits(value) {
        Some(bits) => build.cx.scalar(to, dxil_ir::scalar::cast(op, source, target, bits)).into(),
        None => build.cast(op, value, to),
    })
}
