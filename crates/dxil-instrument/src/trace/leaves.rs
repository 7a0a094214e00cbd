//! The scalars of a source type.

use std::fmt::Write;
use std::ops::Range;

use dxil_ir::{Type, limits};
use dxil_shader::debug::{BitPiece, Encoding, SourceType, TypeShape};

/// How many types one search may look at. Only a type that contains itself comes near.
const MAX_VISITS: u32 = 1 << 18;

/// A scalar or bit-field in a variable.
#[derive(Clone, Debug)]
pub(super) struct Leaf {
    pub bits: BitPiece,
    pub encoding: Encoding,
    /// The bits of its type, which a bit-field does not fill.
    pub width: u64,
    /// The way to it from the variable, such as `.pairs[1].x`, if that was asked for.
    pub path: String,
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

/// The leaves of `ty` that overlap the `wanted` bits, in order, without their paths.
pub(super) fn leaves(ty: SourceType<'_>, wanted: Range<u64>) -> Vec<Leaf> {
    Search { wanted, path: None, visits: 0, found: Vec::new() }.run(ty)
}

/// The same with their paths.
pub(super) fn named_leaves(ty: SourceType<'_>, wanted: Range<u64>) -> Vec<Leaf> {
    Search { wanted, path: Some(String::new()), visits: 0, found: Vec::new() }.run(ty)
}

struct Search {
    wanted: Range<u64>,
    path: Option<String>,
    visits: u32,
    found: Vec<Leaf>,
}

impl Search {
    fn run(mut self, ty: SourceType<'_>) -> Vec<Leaf> {
        self.visit(ty, BitPiece { offset: 0, size: ty.size() }, 0);
        self.found
    }

    fn visit(&mut self, ty: SourceType<'_>, bits: BitPiece, depth: u32) {
        self.visits += 1;
        let is_wanted = bits.offset < self.wanted.end && self.wanted.start < span(bits).end;
        if !is_wanted || bits.size == 0 || depth > limits::NESTING || self.visits > MAX_VISITS {
            return;
        }
        match ty.shape() {
            TypeShape::Scalar(encoding) if (1..=64).contains(&ty.size()) && bits.size <= ty.size() => {
                self.found.push(Leaf { bits, encoding, width: ty.size(), path: self.path.clone().unwrap_or_default() });
            }
            TypeShape::Struct(members) => {
                // A matrix's members are named row by row, even where its values are kept column by column.
                let is_matrix = members.first().is_some_and(|member| member.name == "_11");
                for (position, member) in members.iter().enumerate() {
                    let bits = BitPiece { offset: bits.offset.saturating_add(member.bits.offset), ..member.bits };
                    self.enter(member.ty, bits, depth, |path| match member.name {
                        "" => Ok(()),
                        _ if is_matrix => write!(path, "#{position}"),
                        name => write!(path, ".{name}"),
                    });
                }
            }
            TypeShape::Array { element, dimensions } => {
                let lengths: Vec<u64> = dimensions.iter().map(|length| length.unwrap_or(0)).collect();
                let count = lengths.iter().copied().fold(1, u64::saturating_mul);
                let Some(stride) = bits.size.checked_div(count).filter(|&stride| stride != 0) else { return };
                let first = self.wanted.start.saturating_sub(bits.offset) / stride;
                let end = (self.wanted.end - bits.offset).div_ceil(stride).min(count);
                for index in (first..end).take(MAX_VISITS.saturating_sub(self.visits) as usize) {
                    let bits = BitPiece { offset: bits.offset.saturating_add(index * stride), size: element.size() };
                    self.enter(element, bits, depth, |path| {
                        let mut inner = count;
                        lengths.iter().try_for_each(|length| {
                            inner = (inner / length).max(1);
                            write!(path, "[{}]", index / inner % length)
                        })
                    });
                }
            }
            _ => {}
        }
    }

    fn enter(
        &mut self,
        ty: SourceType<'_>,
        bits: BitPiece,
        depth: u32,
        name: impl FnOnce(&mut String) -> std::fmt::Result,
    ) {
        let length = self.path.as_ref().map_or(0, String::len);
        _ = self.path.as_mut().map(name);
        self.visit(ty, bits, depth + 1);
        self.path.iter_mut().for_each(|path| path.truncate(length));
    }
}
