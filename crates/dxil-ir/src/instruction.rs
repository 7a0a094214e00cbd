//! What an instruction does, apart from its operands and its place.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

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
    /// An operation on two values of one type. A float operation's code is its integer twin's plus 16.
    pub enum BinaryOp {
        Add = 0 "add",
        Sub = 1 "sub",
        Mul = 2 "mul",
        UDiv = 3 "udiv",
        SDiv = 4 "sdiv",
        URem = 5 "urem",
        SRem = 6 "srem",
        Shl = 7 "shl",
        LShr = 8 "lshr",
        AShr = 9 "ashr",
        And = 10 "and",
        Or = 11 "or",
        Xor = 12 "xor",
        FAdd = 16 "fadd",
        FSub = 17 "fsub",
        FMul = 18 "fmul",
        FDiv = 20 "fdiv",
        FRem = 22 "frem",
    }
}

impl BinaryOp {
    /// Whether the operands are floats.
    #[inline]
    pub fn is_float(self) -> bool {
        self >= Self::FAdd
    }

    /// Whether the operands may change places.
    #[inline]
    pub fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor | Self::FAdd | Self::FMul)
    }

    /// The flags that this operation can carry.
    #[inline]
    pub fn possible_flags(self) -> Flags {
        match self {
            Self::Add | Self::Sub | Self::Mul | Self::Shl => Flags::NO_UNSIGNED_WRAP | Flags::NO_SIGNED_WRAP,
            Self::UDiv | Self::SDiv | Self::LShr | Self::AShr => Flags::EXACT,
            _ if self.is_float() => Flags::FAST,
            _ => Flags::empty(),
        }
    }
}

coded_enum! {
    /// A conversion.
    pub enum CastOp {
        Trunc = 0 "trunc",
        ZExt = 1 "zext",
        SExt = 2 "sext",
        FpToUi = 3 "fptoui",
        FpToSi = 4 "fptosi",
        UiToFp = 5 "uitofp",
        SiToFp = 6 "sitofp",
        FpTrunc = 7 "fptrunc",
        FpExt = 8 "fpext",
        PtrToInt = 9 "ptrtoint",
        IntToPtr = 10 "inttoptr",
        Bitcast = 11 "bitcast",
        AddrSpaceCast = 12 "addrspacecast",
    }
}

coded_enum! {
    /// A comparison. A float predicate's code has one bit each for equal, greater, less and unordered.
    pub enum Predicate {
        FFalse = 0 "fcmp false",
        FOeq = 1 "fcmp oeq",
        FOgt = 2 "fcmp ogt",
        FOge = 3 "fcmp oge",
        FOlt = 4 "fcmp olt",
        FOle = 5 "fcmp ole",
        FOne = 6 "fcmp one",
        FOrd = 7 "fcmp ord",
        FUno = 8 "fcmp uno",
        FUeq = 9 "fcmp ueq",
        FUgt = 10 "fcmp ugt",
        FUge = 11 "fcmp uge",
        FUlt = 12 "fcmp ult",
        FUle = 13 "fcmp ule",
        FUne = 14 "fcmp une",
        FTrue = 15 "fcmp true",
        Eq = 32 "icmp eq",
        Ne = 33 "icmp ne",
        Ugt = 34 "icmp ugt",
        Uge = 35 "icmp uge",
        Ult = 36 "icmp ult",
        Ule = 37 "icmp ule",
        Sgt = 38 "icmp sgt",
        Sge = 39 "icmp sge",
        Slt = 40 "icmp slt",
        Sle = 41 "icmp sle",
    }
}

impl Predicate {
    /// Whether the operands are floats.
    #[inline]
    pub fn is_float(self) -> bool {
        self <= Self::FTrue
    }

    /// Whether the operands are read as signed integers.
    #[inline]
    pub fn is_signed(self) -> bool {
        self >= Self::Sgt
    }

    /// The name without `icmp` or `fcmp`.
    pub fn condition_name(self) -> &'static str {
        &self.name()["icmp ".len()..]
    }

    /// The predicate that holds exactly when this one does not.
    pub fn inverse(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Ugt => Self::Ule,
            Self::Uge => Self::Ult,
            Self::Ult => Self::Uge,
            Self::Ule => Self::Ugt,
            Self::Sgt => Self::Sle,
            Self::Sge => Self::Slt,
            Self::Slt => Self::Sge,
            Self::Sle => Self::Sgt,
            _ => Self::ALL[self.code() as usize ^ 0b1111],
        }
    }

    /// The predicate that gives the same answer when the operands change places.
    pub fn swapped(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Ugt => Self::Ult,
            Self::Uge => Self::Ule,
            Self::Ult => Self::Ugt,
            Self::Ule => Self::Uge,
            Self::Sgt => Self::Slt,
            Self::Sge => Self::Sle,
            Self::Slt => Self::Sgt,
            Self::Sle => Self::Sge,
            _ => {
                let code = self.code() as usize;
                Self::ALL[code & 0b1001 | (code & 0b0010) << 1 | (code & 0b0100) >> 1]
            }
        }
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
    /// What a debug record says of its variable.
    pub enum DebugKind {
        /// It lives at this address throughout.
        Declare = 0 "llvm.dbg.declare",
        /// It has this value from here on.
        Value = 1 "llvm.dbg.value",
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
