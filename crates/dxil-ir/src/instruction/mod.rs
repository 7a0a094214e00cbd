//! What an instruction does, apart from its operands and its place.

mod access;
mod operators;

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

pub use access::{Access, Align, AtomicOp, Atomicity, Ordering};
pub use operators::{BinaryOp, CastOp, Predicate};

use crate::{Extras, FieldPath, Func, Type, coded_enum};

/// An instruction's operation. Each variant lists its operands.
#[derive(Clone, Copy, Debug, Eq)]
pub enum Op {
    /// `left, right`.
    Binary(BinaryOp),
    /// `value`, converted to the result type.
    Cast(CastOp),
    /// `left, right`.
    Compare(Predicate),
    /// `condition, if_true, if_false`.
    Select,
    /// `value, block` for each incoming edge. A block with two edges to here is listed twice, with one value.
    Phi,
    /// `count`. The result points to that many fresh objects of its pointee type.
    Alloca(Align),
    /// `pointer`.
    Load(Access),
    /// `pointer, value`.
    Store(Access),
    /// `pointer, indices...`.
    Gep,
    /// `vector, index`.
    ExtractElement,
    /// `vector, element, index`.
    InsertElement,
    /// `left, right, mask`.
    ShuffleVector,
    /// `aggregate`.
    ExtractValue(FieldPath),
    /// `aggregate, member`.
    InsertValue(FieldPath),
    /// `pointer, value`. The result is the old content.
    AtomicRmw(AtomicOp, Atomicity),
    /// `pointer, expected, replacement`. The result is `{ old content, i1 whether it was replaced }`.
    CmpXchg {
        /// How a successful exchange synchronizes.
        success: Atomicity,
        /// How a failed one does.
        failure: Ordering,
    },
    /// No operands.
    Fence(Atomicity),
    /// `arguments...`. Shaders have no indirect calls.
    Call(Func),
    /// A debug record: a call of this `llvm.dbg.*` declaration. See [`DebugRecord`](crate::DebugRecord).
    Debug(DebugKind, Func),
    /// `value`, or nothing.
    Ret,
    /// `target`.
    Br,
    /// `condition, if_true, if_false`.
    CondBr,
    /// `selector, default`, then `constant, target` for each case.
    Switch,
    /// No operands.
    Unreachable,
}

/// As derived, but always inlined, so that a comparison with a known operation is one or two bytes'.
impl PartialEq for Op {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other)
            && match (*self, *other) {
                (Self::Binary(a), Self::Binary(b)) => a == b,
                (Self::Cast(a), Self::Cast(b)) => a == b,
                (Self::Compare(a), Self::Compare(b)) => a == b,
                (Self::Alloca(a), Self::Alloca(b)) => a == b,
                (Self::Load(a), Self::Load(b)) | (Self::Store(a), Self::Store(b)) => a == b,
                (Self::ExtractValue(a), Self::ExtractValue(b)) | (Self::InsertValue(a), Self::InsertValue(b)) => a == b,
                (Self::AtomicRmw(a, x), Self::AtomicRmw(b, y)) => (a, x) == (b, y),
                (Self::CmpXchg { success: a, failure: x }, Self::CmpXchg { success: b, failure: y }) => {
                    (a, x) == (b, y)
                }
                (Self::Fence(a), Self::Fence(b)) => a == b,
                (Self::Call(a), Self::Call(b)) => a == b,
                (Self::Debug(a, x), Self::Debug(b, y)) => (a, x) == (b, y),
                _ => true,
            }
    }
}

/// Only what tells instructions with the same operands apart in practice.
impl Hash for Op {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(match *self {
            Self::Binary(op) => op as u32,
            Self::Cast(op) => 32 + op as u32,
            Self::Compare(predicate) => 64 + predicate as u32,
            Self::ExtractValue(path) => path.as_single().map_or(0, |index| index ^ 128),
            _ => u32::MAX,
        });
    }
}

impl Op {
    /// Whether this ends a block.
    #[inline]
    pub fn is_terminator(self) -> bool {
        matches!(self, Self::Ret | Self::Br | Self::CondBr | Self::Switch | Self::Unreachable)
    }

    /// Whether this is a debug record.
    #[inline]
    pub fn is_debug(self) -> bool {
        matches!(self, Self::Debug(..))
    }

    /// The declaration that a call or a debug record names.
    #[inline]
    pub fn callee(self) -> Option<Func> {
        match self {
            Self::Call(callee) | Self::Debug(_, callee) => Some(callee),
            _ => None,
        }
    }

    /// The keyword in text.
    pub fn name(self) -> &'static str {
        match self {
            Self::Binary(op) => op.name(),
            Self::Cast(op) => op.name(),
            Self::Compare(predicate) if predicate.is_float() => "fcmp",
            Self::Compare(_) => "icmp",
            Self::Select => "select",
            Self::Phi => "phi",
            Self::Alloca(_) => "alloca",
            Self::Load(_) => "load",
            Self::Store(_) => "store",
            Self::Gep => "getelementptr",
            Self::ExtractElement => "extractelement",
            Self::InsertElement => "insertelement",
            Self::ShuffleVector => "shufflevector",
            Self::ExtractValue(_) => "extractvalue",
            Self::InsertValue(_) => "insertvalue",
            Self::AtomicRmw(..) => "atomicrmw",
            Self::CmpXchg { .. } => "cmpxchg",
            Self::Fence(_) => "fence",
            Self::Call(_) | Self::Debug(..) => "call",
            Self::Ret => "ret",
            Self::Br | Self::CondBr => "br",
            Self::Switch => "switch",
            Self::Unreachable => "unreachable",
        }
    }
}

/// All of an instruction but its operands, name, source location and place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InstData {
    /// What it does.
    pub op: Op,
    /// The type of its result; [`Type::VOID`] if there is none.
    pub ty: Type,
    /// What it may assume.
    pub flags: Flags,
    /// Its attached metadata and call attributes.
    pub extras: Extras,
}

impl InstData {
    /// An instruction without flags or extras.
    #[inline]
    pub fn new(op: Op, ty: Type) -> Self {
        Self { op, ty, flags: Flags::empty(), extras: Extras::NONE }
    }

    /// The same with these flags.
    #[inline]
    pub fn with_flags(self, flags: Flags) -> Self {
        Self { flags, ..self }
    }
}

bitflags::bitflags! {
    /// Keywords that refine an operation. The five float flags have their bitcode values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        /// Float arithmetic may be rearranged. Without it, DXIL arithmetic is `precise`.
        const UNSAFE_ALGEBRA = 1;
        /// `nnan`.
        const NO_NANS = 1 << 1;
        /// `ninf`.
        const NO_INFS = 1 << 2;
        /// `nsz`.
        const NO_SIGNED_ZEROS = 1 << 3;
        /// `arcp`.
        const ALLOW_RECIPROCAL = 1 << 4;
        /// `fast`: all five float flags.
        const FAST = 31;
        /// `nuw`.
        const NO_UNSIGNED_WRAP = 1 << 5;
        /// `nsw`.
        const NO_SIGNED_WRAP = 1 << 6;
        /// `exact`, on divisions and right shifts.
        const EXACT = 1 << 7;
        /// `inbounds`, on `getelementptr`.
        const IN_BOUNDS = 1 << 8;
        /// `volatile`, on memory accesses.
        const VOLATILE = 1 << 9;
        /// `weak`, on `cmpxchg`.
        const WEAK = 1 << 10;
        /// `tail`, on calls.
        const TAIL = 1 << 11;
    }
}

coded_enum! {
    /// What a debug record says of its variable.
    pub enum DebugKind {
        /// It lives at this address throughout.
        Declare = 0 "llvm.dbg.declare",
        /// It has this value from here on.
        Value = 1 "llvm.dbg.value",
    }
}
