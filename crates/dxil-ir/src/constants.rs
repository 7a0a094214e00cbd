//! Constants. They are immutable and interned, and each has one spelling.

use std::ops::Index;

use crate::handle::Interner;
use crate::{Flags, Func, Global, Op, Type, Types, handle};

handle! {
    /// A constant. Two constants are the same exactly when their handles are.
    pub struct Const;
}

impl Const {
    /// `i1 false`.
    pub const FALSE: Self = Self::from_index(Type::SCALARS.len());
    /// `i1 true`.
    pub const TRUE: Self = Self::from_index(Type::SCALARS.len() + 1);

    /// `i1 true` or `i1 false`.
    #[inline]
    pub const fn bool(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// `undef` of one of [`Type::SCALARS`], which every module has.
    #[inline]
    pub fn scalar_undef(ty: Type) -> Option<Self> {
        (ty.index() < Type::SCALARS.len()).then(|| Self::from_index(ty.index()))
    }
}

/// What a constant is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstKind {
    /// `undef`.
    Undef,
    /// An integer, zero-extended, or the bits of a float. Zero is spelt this way too.
    Scalar(u64),
    /// The null pointer, or an aggregate or vector that is zero throughout.
    Null,
    /// The members of an array, vector or struct: neither all zero nor all undefined.
    Aggregate(Box<[Const]>),
    /// The address of a global variable.
    Global(Global),
    /// The address of a function.
    Function(Func),
    /// An operation on constants, usually on addresses.
    Expr(Box<ConstExpr>),
}

/// A constant expression: an instruction whose operands are constants.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstExpr {
    /// What it does.
    pub op: Op,
    /// What it may assume.
    pub flags: Flags,
    /// The operands, as the instruction has them.
    pub operands: Box<[Const]>,
}

impl ConstKind {
    /// The constants that this one is made of.
    #[inline]
    pub fn operands(&self) -> &[Const] {
        match self {
            Self::Aggregate(members) => members,
            Self::Expr(expr) => &expr.operands,
            _ => &[],
        }
    }

    /// Whether every bit is zero.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Scalar(0) | Self::Null)
    }
}

/// The constants of a module. [`Context`](crate::Context) makes them.
#[derive(Clone, Debug)]
pub struct Constants {
    entries: Interner<(Type, ConstKind)>,
    summaries: Vec<Summary>,
    /// The `i32`s that opcodes, indices and metadata mostly are. They are found without hashing.
    small_numbers: Box<[Option<Const>; SMALL_NUMBERS]>,
}

const SMALL_NUMBERS: usize = 256;

/// Facts about a constant that would otherwise take a walk over it.
#[derive(Clone, Copy, Debug)]
struct Summary {
    depth: u32,
    parts: u32,
}

impl Default for Constants {
    fn default() -> Self {
        let entries = Interner::with_capacity_and_hasher(224, Default::default());
        let small_numbers = Box::new([None; SMALL_NUMBERS]);
        let mut constants = Self { entries, summaries: Vec::with_capacity(224), small_numbers };
        for ty in Type::SCALARS {
            constants.intern(ty, ConstKind::Undef);
        }
        constants.intern(Type::I1, ConstKind::Scalar(0));
        constants.intern(Type::I1, ConstKind::Scalar(1));
        constants
    }
}

impl Index<Const> for Constants {
    type Output = ConstKind;

    #[inline]
    fn index(&self, constant: Const) -> &ConstKind {
        &self.entries[constant.index()].1
    }
}

impl Constants {
    #[inline]
    pub(crate) fn scalar(&mut self, ty: Type, bits: u64) -> Const {
        if ty != Type::I32 || bits >= SMALL_NUMBERS as u64 {
            return self.intern(ty, ConstKind::Scalar(bits));
        }
        self.small_numbers[bits as usize].unwrap_or_else(|| {
            let number = self.intern(ty, ConstKind::Scalar(bits));
            *self.small_numbers[bits as usize].insert(number)
        })
    }

    pub(crate) fn intern(&mut self, ty: Type, kind: ConstKind) -> Const {
        let depth = kind.operands().iter().map(|&operand| self.depth(operand) + 1).max().unwrap_or(0);
        let parts = kind.operands().iter().map(|&operand| self.parts(operand)).fold(1, u32::saturating_add);
        let (index, is_new) = self.entries.insert_full((ty, kind));
        if is_new {
            self.summaries.push(Summary { depth, parts });
        }
        Const::from_index(index)
    }

    /// The constant of this description, if the module has it.
    pub fn find(&self, ty: Type, kind: ConstKind) -> Option<Const> {
        self.entries.get_index_of(&(ty, kind)).map(Const::from_index)
    }

    /// The constant's type.
    #[inline]
    pub fn ty(&self, constant: Const) -> Type {
        self.entries[constant.index()].0
    }

    /// How many levels of other constants lie inside this one.
    pub fn depth(&self, constant: Const) -> u32 {
        self.summaries[constant.index()].depth
    }

    /// How many constants a walk over this one meets, itself included. It saturates.
    pub fn parts(&self, constant: Const) -> u32 {
        self.summaries[constant.index()].parts
    }

    /// Every constant, each after its operands.
    pub fn all(&self) -> impl ExactSizeIterator<Item = Const> + DoubleEndedIterator + use<> {
        (0..self.entries.len()).map(Const::from_index)
    }

    pub(crate) fn zero(&mut self, types: &Types, ty: Type) -> Const {
        let is_number = types.is_float(ty) || types.int_width(ty).is_some();
        if is_number { self.scalar(ty, 0) } else { self.intern(ty, ConstKind::Null) }
    }

    pub(crate) fn aggregate(&mut self, ty: Type, members: &[Const]) -> Const {
        let kind = if members.iter().all(|&member| self[member].is_zero()) {
            ConstKind::Null
        } else if members.iter().all(|&member| self[member] == ConstKind::Undef) {
            ConstKind::Undef
        } else {
            ConstKind::Aggregate(members.into())
        };
        self.intern(ty, kind)
    }
}
