//! The layout of a trace's records, and its notation in reports and maps.

use std::fmt;
use std::str::FromStr;

use dxil_ir::Scalar;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Error, Result};

/// The words of the record that an invocation starts with: zero, and its own offset, which is the invocation's ID.
pub(super) const START_BYTES: u32 = 8;
/// The words before a block's values: its [header](Block::header), the invocation's ID, and [`Block::first`].
pub(super) const HEADER_BYTES: u32 = 12;

/// A run of straight code, of which each execution writes one record.
///
/// It displays as DXC prints it. The alternate form, which maps have, adds `h` for a half and `?` for `undef`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The number of its first instruction, by which records name it.
    pub first: u32,
    /// What happens in it.
    pub steps: Vec<Step>,
}

/// What one instruction does, or one lane of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The instruction's number.
    pub instruction: u32,
    /// What it does.
    pub action: Action,
}

/// What a [`Step`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Action {
    /// `a`: computes the value of a register, which the record holds.
    Assign { ty: ValueType, register: u32 },
    /// `s`: stores to the register `base + index`.
    Store { ty: ValueType, source: Source, base: u32, index: u32 },
    /// `d`: stores to one of the `count` registers from `base` on. The record holds the index.
    StoreIndexed { ty: ValueType, source: Source, base: u32, count: u32 },
    /// `v`: is a place to stop.
    Visit,
    /// `r`: returns.
    Return,
}

/// What a store stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The latest value of a register.
    Register(u32),
    /// These bits.
    Constant(u64),
    /// Nothing that is known: the variable is uninitialized or optimized away.
    Undefined,
}

dxil_ir::coded_enum! {
    /// The type of a value. The name is its letter.
    pub enum ValueType {
        Float = 0 "f",
        /// A record holds it as a float, but a constant has 16 bits.
        Half = 1 "h",
        /// Of up to 32 bits, zero-extended.
        Int = 2 "3",
        Int64 = 3 "6",
        Double = 4 "d",
    }
}

impl ValueType {
    pub(super) fn of(scalar: Scalar) -> Option<Self> {
        match scalar {
            Scalar::F16 => Some(Self::Half),
            Scalar::F32 => Some(Self::Float),
            Scalar::F64 => Some(Self::Double),
            Scalar::Int(..=32) => Some(Self::Int),
            Scalar::Int(bits) => (bits == 64).then_some(Self::Int64),
        }
    }

    /// Its bytes in a record.
    pub fn size(self) -> u32 {
        if matches!(self, Self::Int64 | Self::Double) { 8 } else { 4 }
    }
}

impl Block {
    /// The most values that a header can count.
    pub(super) const MAX_VALUES: usize = u16::MAX as usize;
    const TAG: u32 = 249 << 8;

    /// The first word of its records: a tag, and above it the number of values.
    pub fn header(&self) -> u32 {
        Self::TAG | (self.recorded().count() as u32) << 16
    }

    /// The bytes of a record. As in DXC, an index takes four bytes but is given the room of the stored value, which
    /// leaves the difference unwritten at the end.
    pub fn record_size(&self) -> u32 {
        HEADER_BYTES + self.recorded().map(ValueType::size).sum::<u32>()
    }

    fn recorded(&self) -> impl Iterator<Item = ValueType> {
        self.steps.iter().filter_map(|step| match step.action {
            Action::Assign { ty, .. } | Action::StoreIndexed { ty, .. } => Some(ty),
            _ => None,
        })
    }

    /// DXC's notation calls a half a float. Read as one, its bits would be a subnormal number, which GPUs lack.
    pub(super) fn from_report(text: &str) -> Result<Self> {
        let mut block: Self = text.parse()?;
        for step in &mut block.steps {
            if let Action::Store { ty, source, .. } | Action::StoreIndexed { ty, source, .. } = &mut step.action
                && let (ValueType::Float, Source::Constant(1..=0xffff)) = (*ty, *source)
            {
                *ty = ValueType::Half;
            }
        }
        Ok(block)
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(24 * self.steps.len());
        push_number(&mut text, self.first, ':');
        self.steps.iter().for_each(|step| step.write(&mut text, f.alternate()));
        f.write_str(&text)
    }
}

impl Step {
    /// Appends `instruction,type,register,action`, then a store's target and constant, and a semicolon.
    fn write(self, text: &mut String, is_exact: bool) {
        let start = |text: &mut String, ty: ValueType, register: u32| {
            let ty = if ty == ValueType::Half && !is_exact { ValueType::Float } else { ty };
            text.extend([ty.name(), ","]);
            push_number(text, register, ',');
        };
        push_number(text, self.instruction, ',');
        let (ty, source, action, base, sign, target) = match self.action {
            Action::Visit => return text.push_str("v,0,v;"),
            Action::Return => return text.push_str("r,0,r;"),
            Action::Assign { ty, register } => {
                start(text, ty, register);
                return text.push_str("a;");
            }
            Action::Store { ty, source, base, index } => (ty, source, "s,", base, '+', index),
            Action::StoreIndexed { ty, source, base, count } => (ty, source, "d,", base, '-', count),
        };
        start(text, ty, if let Source::Register(register) = source { register } else { 0 });
        text.push_str(action);
        push_number(text, base, sign);
        push_number(text, target, if let Source::Register(_) = source { ';' } else { ',' });
        match source {
            Source::Register(_) => {}
            Source::Constant(bits) => push_number(text, bits, ';'),
            Source::Undefined => text.push_str(if is_exact { "?;" } else { "0;" }),
        }
    }
}

/// A report has several numbers for each instruction, for which `write!` is slow.
fn push_number(text: &mut String, number: impl itoa::Integer, separator: char) {
    text.push_str(itoa::Buffer::new().format(number));
    text.push(separator);
}

impl FromStr for Block {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bad = |piece: &str| Error::BadMap(format!("`{piece}` is no step of a trace"));
        let (first, steps) = text.split_once(':').ok_or_else(|| bad(text))?;
        let steps = steps.split_terminator(';').map(|step| parse_step(step).ok_or_else(|| bad(step)));
        Ok(Self { first: first.parse().map_err(|_| bad(first))?, steps: steps.collect::<Result<_>>()? })
    }
}

fn parse_step(text: &str) -> Option<Step> {
    let mut fields = text.split(',');
    let (instruction, ty) = (fields.next()?.parse().ok()?, ValueType::from_name(fields.next()?));
    let (register, action, target) = (fields.next()?.parse().ok()?, fields.next()?, fields.next());
    let source = match fields.next() {
        None => Source::Register(register),
        Some("?") => Source::Undefined,
        Some(bits) => Source::Constant(bits.parse().ok()?),
    };
    let pair = |sign| target?.split_once(sign).and_then(|(base, other)| base.parse().ok().zip(other.parse().ok()));
    let action = match (action, ty) {
        ("v", _) => Action::Visit,
        ("r", _) => Action::Return,
        ("a", Some(ty)) => Action::Assign { ty, register },
        ("s", Some(ty)) => pair('+').map(|(base, index)| Action::Store { ty, source, base, index })?,
        ("d", Some(ty)) => pair('-').map(|(base, count)| Action::StoreIndexed { ty, source, base, count })?,
        _ => return None,
    };
    Some(Step { instruction, action })
}

impl Serialize for Block {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}

impl<'de> Deserialize<'de> for Block {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
