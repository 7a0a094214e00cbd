//! Operands.

use std::fmt;
use std::num::NonZeroU32;

use crate::{Const, Meta, handle};

handle! {
    /// An instruction of a [`Body`](crate::Body), and its result.
    pub struct Inst;
}

handle! {
    /// A basic block of a [`Body`](crate::Body).
    pub struct Block;
}

handle! {
    /// A function's parameter, seen from inside.
    pub struct Arg;
}

/// Anything that can be an operand, in four bytes. Instructions, arguments and blocks belong to one body.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(NonZeroU32);

/// A [`Value`], unpacked for matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// An instruction's result.
    Inst(Inst),
    /// A constant, which the address of a global or function also is.
    Const(Const),
    /// A parameter.
    Arg(Arg),
    /// The target of a branch, or where a phi's value comes from.
    Block(Block),
    /// Metadata, which only debug records take.
    Meta(Meta),
}

const TAG_SHIFT: u32 = 29;

macro_rules! value_kinds {
    ($($tag:literal $kind:ident $accessor:ident,)*) => {
        $(impl From<$kind> for Value {
            #[inline]
            fn from(handle: $kind) -> Self {
                Self::pack($tag, handle.index())
            }
        }

        impl PartialEq<$kind> for Value {
            #[inline]
            fn eq(&self, handle: &$kind) -> bool {
                *self == Self::from(*handle)
            }
        })*

        impl Value {
            $(#[doc = concat!("The [`", stringify!($kind), "`] that this is, if it is one.")]
            #[inline]
            pub fn $accessor(self) -> Option<$kind> {
                (self.tag() == $tag).then(|| $kind::from_index(self.index()))
            })*
        }
    };
}

value_kinds! {
    1 Inst as_inst,
    2 Const as_const,
    3 Arg as_arg,
    4 Block as_block,
    5 Meta as_meta,
}

impl Value {
    #[inline]
    fn pack(tag: u32, index: usize) -> Self {
        debug_assert!(index < 1 << TAG_SHIFT);
        Self(NonZeroU32::new(tag << TAG_SHIFT | index as u32).expect("tags start at one"))
    }

    #[inline]
    fn tag(self) -> u32 {
        self.0.get() >> TAG_SHIFT
    }

    #[inline]
    fn index(self) -> usize {
        (self.0.get() & ((1 << TAG_SHIFT) - 1)) as usize
    }

    /// Unpacks the value.
    #[inline]
    pub fn kind(self) -> ValueKind {
        let index = self.index();
        match self.tag() {
            1 => ValueKind::Inst(Inst::from_index(index)),
            2 => ValueKind::Const(Const::from_index(index)),
            3 => ValueKind::Arg(Arg::from_index(index)),
            4 => ValueKind::Block(Block::from_index(index)),
            _ => ValueKind::Meta(Meta::from_index(index)),
        }
    }

    /// Whether this is a constant.
    #[inline]
    pub fn is_const(self) -> bool {
        self.as_const().is_some()
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}
