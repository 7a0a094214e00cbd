//! How an instruction touches memory: alignment and atomicity.

use crate::coded_enum;

/// How a load or store touches memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    /// What the pointer is a multiple of.
    pub align: Align,
    /// `None` for a plain access.
    pub atomicity: Option<Atomicity>,
}

/// An alignment: a power of two, or by default the type's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    const LARGEST_CODE: u64 = 30;

    /// From bitcode's form: zero, or one more than the logarithm.
    #[inline]
    pub fn from_code(code: u64) -> Option<Self> {
        (code <= Self::LARGEST_CODE).then_some(Self(code as u8))
    }

    /// From a number of bytes, which has to be a power of two.
    pub fn from_bytes(bytes: u64) -> Option<Self> {
        Self::from_code(u64::from(bytes.trailing_zeros()) + 1).filter(|_| bytes.is_power_of_two())
    }

    /// Bitcode's form.
    #[inline]
    pub fn code(self) -> u32 {
        u32::from(self.0)
    }

    /// The number of bytes, if one is stated.
    pub fn bytes(self) -> Option<u32> {
        self.0.checked_sub(1).map(|log| 1 << log)
    }
}

/// How an atomic access synchronizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atomicity {
    /// How it orders other accesses.
    pub ordering: Ordering,
    /// `singlethread`: whether it is only atomic within its own thread.
    pub single_thread: bool,
}

coded_enum! {
    /// How an atomic access orders other accesses.
    pub enum Ordering {
        Unordered = 1 "unordered",
        Monotonic = 2 "monotonic",
        Acquire = 3 "acquire",
        Release = 4 "release",
        AcquireRelease = 5 "acq_rel",
        SequentiallyConsistent = 6 "seq_cst",
    }
}

coded_enum! {
    /// How `atomicrmw` combines the old content with its operand.
    pub enum AtomicOp {
        Xchg = 0 "xchg",
        Add = 1 "add",
        Sub = 2 "sub",
        And = 3 "and",
        Nand = 4 "nand",
        Or = 5 "or",
        Xor = 6 "xor",
        Max = 7 "max",
        Min = 8 "min",
        UMax = 9 "umax",
        UMin = 10 "umin",
    }
}
