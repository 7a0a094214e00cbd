//! What a run leaves behind: a 32-bit word in each of some places.

use dxil_ir::Scalar;
use dxil_shader::DxOp;
use rustc_hash::FxHashMap;

use crate::{Cell, Target, Typed};

/// A thread: its group or wave by count, and its position there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Who {
    pub batch: u16,
    pub thread: u16,
}

/// What a thread does that the pipeline notices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Event {
    Op(DxOp),
    /// A call of the declared function whose name is this label.
    External(u32),
    Return,
}

/// Somewhere that a result can be. A `label` is one of the [`World`](super::world::World)'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Memory {
        label: u32,
        word: u64,
    },
    Texel {
        label: u32,
        position: [u32; 4],
        channel: u8,
    },
    /// The cell's element is a label. `emitted` counts the vertices that a geometry shader has emitted before.
    Output {
        who: Who,
        target: Target,
        cell: Cell,
        emitted: u32,
    },
    /// A word of the arguments when a thread does something for the `ordinal`th time.
    Event {
        who: Who,
        event: Event,
        ordinal: u32,
        word: u32,
    },
    /// Set if the pixel is discarded.
    Discarded(Who),
    /// Set if the run did not end.
    Endless,
}

/// How the bits of a word are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Integer,
    Float,
    /// Two halves.
    Halves,
    /// The upper half of a double. The lower one is an integer.
    Double,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub bits: u32,
    pub kind: Kind,
    /// When it was first written, by count.
    pub time: u32,
}

pub(super) type Outcome = FxHashMap<Place, Word>;

/// The one or two words of a scalar, lowest first.
pub(super) fn words(Typed { ty, bits }: Typed) -> impl Iterator<Item = (u32, Kind)> {
    let (low, high) = match ty {
        Scalar::F16 => (Kind::Halves, None),
        Scalar::F32 => (Kind::Float, None),
        Scalar::F64 => (Kind::Integer, Some(Kind::Double)),
        Scalar::Int(width) => (Kind::Integer, (width > 32).then_some(Kind::Integer)),
    };
    std::iter::once((bits as u32, low)).chain(high.map(|kind| ((bits >> 32) as u32, kind)))
}

impl Kind {
    /// The one or two floats of a word.
    fn floats(self, bits: u32) -> [f64; 2] {
        match self {
            Self::Halves => [bits & 0xffff, bits >> 16].map(|half| Scalar::F16.to_f64(half.into())),
            Self::Double => [f64::from_bits(u64::from(bits) << 32), 0.0],
            _ => [f32::from_bits(bits).into(), 0.0],
        }
    }

    /// How far apart the numbers of two words are. It is zero only for the same bits, or two NaNs.
    pub fn distance(self, a: u32, b: u32) -> [f64; 2] {
        if self == Self::Integer {
            return [(a.wrapping_sub(b) as i32).unsigned_abs().into(), 0.0];
        }
        let (a, b) = (self.floats(a), self.floats(b));
        [0, 1].map(|half| match (a[half], b[half]) {
            (a, b) if a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan() => 0.0,
            (a, b) if a.is_nan() || b.is_nan() => f64::INFINITY,
            (a, b) => (a - b).abs().max(f64::MIN_POSITIVE),
        })
    }

    pub fn show(self, bits: u32) -> String {
        let [low, high] = self.floats(bits);
        match self {
            Self::Integer => format!("{} ({bits:#x})", bits as i32),
            Self::Float => format!("{:?}", low as f32),
            Self::Halves => format!("the halves {:?}, {:?}", low as f32, high as f32),
            Self::Double => format!("about {low:.5e} (upper word {bits:#x})"),
        }
    }
}
