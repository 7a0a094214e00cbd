//! An integer as a sum of terms, in arithmetic that wraps.

use std::fmt;

use dxil_ir::{Scalar, Value};
use smallvec::SmallVec;

use crate::Loop;

/// What a coefficient multiplies. With neither part, it is one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term {
    /// How often this loop has gone round: zero in its first round.
    pub round: Option<Loop>,
    /// A value of which no more is known.
    pub factor: Option<Value>,
}

/// How an integer follows from the rounds of loops, such as `%base + 4 * round + 3`. Equal sums are equal values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Evolution {
    ty: Scalar,
    /// In order, and none with a coefficient of zero.
    terms: SmallVec<[(Term, i64); 3]>,
}

impl Evolution {
    /// The sum of these terms, each times its coefficient.
    pub fn new(ty: Scalar, terms: impl IntoIterator<Item = (Term, i64)>) -> Self {
        let mut terms: SmallVec<[_; 3]> = terms.into_iter().collect();
        terms.sort_unstable();
        terms.dedup_by(|(term, more), (kept, sum)| {
            *sum = sum.wrapping_add(if term == kept { *more } else { 0 });
            term == kept
        });
        terms.retain(|(_, coefficient)| {
            *coefficient = ty.to_i64(*coefficient as u64);
            *coefficient != 0
        });
        Self { ty, terms }
    }

    /// A number.
    pub fn number(ty: Scalar, number: i64) -> Self {
        Self::new(ty, [(Term::default(), number)])
    }

    /// Just this value.
    pub fn value(ty: Scalar, value: Value) -> Self {
        Self::new(ty, [(Term { round: None, factor: Some(value) }, 1)])
    }

    /// The integer's type.
    pub fn ty(&self) -> Scalar {
        self.ty
    }

    /// The terms, with their coefficients.
    pub fn terms(&self) -> impl Iterator<Item = (Term, i64)> + Clone + '_ {
        self.terms.iter().copied()
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<i64> {
        match self.terms[..] {
            [] => Some(0),
            [(term, number)] if term == Term::default() => Some(number),
            _ => None,
        }
    }

    /// `self + times * other`.
    pub fn plus(&self, times: i64, other: &Self) -> Self {
        let scaled = other.terms().map(|(term, coefficient)| (term, coefficient.wrapping_mul(times)));
        Self::new(self.ty, self.terms().chain(scaled))
    }

    /// The product, unless it would multiply two values or two rounds.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let product = |(a, x): (Term, i64), (b, y): (Term, i64)| {
            let term = Term { round: a.round.or(b.round), factor: a.factor.or(b.factor) };
            (a.round.and(b.round).is_none() && a.factor.and(b.factor).is_none()).then_some((term, x.wrapping_mul(y)))
        };
        let terms = self.terms().flat_map(|a| other.terms().map(move |b| product(a, b)));
        Some(Self::new(self.ty, terms.collect::<Option<SmallVec<[_; 4]>>>()?))
    }

    /// The terms that do not count the rounds of this loop.
    pub fn start(&self, of: Loop) -> Self {
        Self::new(self.ty, self.terms().filter(|(term, _)| term.round != Some(of)))
    }

    /// What the other terms add in each round.
    pub fn step(&self, of: Loop) -> Self {
        let counting = self.terms().filter(|(term, _)| term.round == Some(of));
        Self::new(self.ty, counting.map(|(term, coefficient)| (Term { round: None, ..term }, coefficient)))
    }

    /// The sum as text, with values and rounds under these names.
    pub fn display(&self, value: impl Fn(Value) -> String, round: impl Fn(Loop) -> String) -> impl fmt::Display {
        let mut text = String::new();
        for (term, coefficient) in self.terms() {
            text += match (text.is_empty(), coefficient < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            let size = Some(coefficient.unsigned_abs()).filter(|&size| size != 1 || term == Term::default());
            let parts = [size.map(|size| size.to_string()), term.factor.map(&value), term.round.map(&round)];
            text += &parts.into_iter().flatten().collect::<Vec<_>>().join(" * ");
        }
        if text.is_empty() { "0".to_owned() } else { text }
    }
}
