//! An index or byte offset, read as a sum of multiples.
//!
//! ```text
//! ((i * 3 + j) + 1) << 2      is      12 * i + 4 * j + 4
//! ```

use dxil_analysis::Ranges;
use dxil_ir::{BinaryOp, Body, Context, Emit, Op, Scalar, Type, Value};
use smallvec::SmallVec;

/// How many instructions back an expression is followed.
const DEPTH: u32 = 6;

/// Values with their factors, in the order of the values.
pub(crate) type Terms = SmallVec<[(Value, u32); 2]>;

/// An `i32`, exactly, with all arithmetic wrapping.
#[derive(Clone, Debug, Default)]
pub(crate) struct Linear {
    pub terms: Terms,
    pub constant: u32,
}

impl Linear {
    /// Reads an `i32`.
    pub fn of(cx: &Context, body: &Body, value: Value) -> Self {
        let mut sum = Self::default();
        sum.add(&Ranges { cx, body, threads: None }, value, 1, DEPTH);
        sum.terms.retain(|(_, factor)| *factor != 0);
        sum
    }

    fn add(&mut self, ranges: &Ranges<'_>, value: Value, factor: u32, depth: u32) {
        let number = |value| ranges.cx.bits(value).map(|bits| bits as u32);
        if let Some(number) = number(value) {
            self.constant = self.constant.wrapping_add(number.wrapping_mul(factor));
            return;
        }
        let parts = match ranges.body.definition(value) {
            Some((Op::Binary(op), &[a, b])) if depth > 0 => match (op, number(a), number(b)) {
                (BinaryOp::Add, ..) => Some([(a, 1), (b, 1)]),
                (BinaryOp::Sub, ..) => Some([(a, 1), (b, u32::MAX)]),
                (BinaryOp::Mul, _, Some(scale)) => Some([(a, scale), (b, 0)]),
                (BinaryOp::Mul, Some(scale), _) => Some([(b, scale), (a, 0)]),
                (BinaryOp::Shl, _, Some(shift @ 0..32)) => Some([(a, 1 << shift), (b, 0)]),
                (BinaryOp::Or, _, Some(bits)) if ranges.of(a, Scalar::Int(32)).possible_bits as u32 & bits == 0 => {
                    Some([(a, 1), (b, 1)])
                }
                _ => None,
            },
            _ => None,
        };
        match (parts, self.terms.binary_search_by_key(&value, |&(term, _)| term)) {
            (Some(parts), _) => parts
                .into_iter()
                .for_each(|(part, scale)| self.add(ranges, part, factor.wrapping_mul(scale), depth - 1)),
            (None, Ok(at)) => self.terms[at].1 = self.terms[at].1.wrapping_add(factor),
            (None, Err(at)) => self.terms.insert(at, (value, factor)),
        }
    }

    /// How many low bits are zero in the sum of the terms.
    pub fn stride_zeros(&self) -> u32 {
        self.terms.iter().map(|(_, factor)| factor.trailing_zeros()).min().unwrap_or(u32::BITS)
    }

    /// Computes the sum of the terms, without the constant.
    pub fn emit_terms<'a>(&self, out: &mut impl Emit<'a>) -> Value {
        let mut sum = None;
        for &(value, factor) in &self.terms {
            let scale = out.u32(factor);
            let term = if factor == 1 { value } else { out.binary(BinaryOp::Mul, value, scale) };
            sum = Some(sum.map_or(term, |sum| out.binary(BinaryOp::Add, sum, term)));
        }
        sum.unwrap_or_else(|| out.builder().cx.zero(Type::I32).into())
    }
}
