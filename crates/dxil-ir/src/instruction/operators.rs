//! The operators of arithmetic, conversions and comparisons.

use crate::{Flags, coded_enum};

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
