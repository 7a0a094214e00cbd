//! The values of scalars.

use std::fmt;

use dxil_ir::Scalar;
use serde::Serialize;

use super::{Reading, ValueType, Variable};

/// A value as its type reads it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "HLSL's types, of any width")]
pub enum Number {
    Bool(bool),
    Int(i64),
    Uint(u64),
    Float(#[serde(serialize_with = "any_float")] f32),
    Double(#[serde(serialize_with = "any_float")] f64),
}

impl Number {
    /// Its bits. Unlike `==`, these tell the two zeros apart, and take a NaN for itself.
    pub fn bits(self) -> u64 {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value.cast_unsigned(),
            Self::Uint(value) => value,
            Self::Float(value) => value.to_bits().into(),
            Self::Double(value) => value.to_bits(),
        }
    }
}

/// JSON has no infinity or NaN, and `null` already means that a value is unknown.
fn any_float<S: serde::Serializer>(value: &(impl Copy + Into<f64> + Serialize), out: S) -> Result<S::Ok, S::Error> {
    let wide: f64 = (*value).into();
    if wide.is_finite() { value.serialize(out) } else { out.collect_str(&wide) }
}

fn plain((ty, bits): (ValueType, u64)) -> Number {
    match ty {
        ValueType::Float | ValueType::Half => Number::Float(f32::from_bits(bits as u32)),
        ValueType::Double => Number::Double(f64::from_bits(bits)),
        ValueType::Int | ValueType::Int64 => Number::Uint(bits),
    }
}

impl Variable {
    /// What it is when its register has `value`.
    pub fn read(&self, value: (ValueType, u64)) -> Number {
        let (Number::Uint(word), ty) = (plain(value), Scalar::Int(self.bits.clamp(1, 64))) else { return plain(value) };
        let bits = word.unbounded_shr(self.shift.into()) & ty.mask();
        match self.reading {
            Reading::Bool => Number::Bool(bits != 0),
            Reading::Int => Number::Int(ty.to_i64(bits)),
            Reading::Uint => Number::Uint(bits),
            Reading::Float => plain((if self.bits == 64 { ValueType::Double } else { ValueType::Float }, bits)),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Uint(value) => value.fmt(f),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Double(value) => write!(f, "{value:?}"),
        }
    }
}
