//! Attributes of functions, their results and their parameters.

use std::ops::Index;

use crate::handle::Interner;
use crate::{coded_enum, handle};

coded_enum! {
    /// The attributes that LLVM 3.7 knows by keyword, in the order in which it lists them.
    pub enum AttributeKind {
        Alignment = 1 "align",
        AlwaysInline = 2 "alwaysinline",
        Builtin = 35 "builtin",
        ByVal = 3 "byval",
        InAlloca = 38 "inalloca",
        Cold = 36 "cold",
        Convergent = 43 "convergent",
        InlineHint = 4 "inlinehint",
        InReg = 5 "inreg",
        JumpTable = 40 "jumptable",
        MinSize = 6 "minsize",
        Naked = 7 "naked",
        Nest = 8 "nest",
        NoAlias = 9 "noalias",
        NoBuiltin = 10 "nobuiltin",
        NoCapture = 11 "nocapture",
        NoDuplicate = 12 "noduplicate",
        NoImplicitFloat = 13 "noimplicitfloat",
        NoInline = 14 "noinline",
        NonLazyBind = 15 "nonlazybind",
        NonNull = 39 "nonnull",
        Dereferenceable = 41 "dereferenceable",
        DereferenceableOrNull = 42 "dereferenceable_or_null",
        NoRedZone = 16 "noredzone",
        NoReturn = 17 "noreturn",
        NoUnwind = 18 "nounwind",
        OptimizeForSize = 19 "optsize",
        OptimizeNone = 37 "optnone",
        ReadNone = 20 "readnone",
        ReadOnly = 21 "readonly",
        ArgMemOnly = 45 "argmemonly",
        Returned = 22 "returned",
        ReturnsTwice = 23 "returns_twice",
        SignExtend = 24 "signext",
        StackAlignment = 25 "alignstack",
        StackProtect = 26 "ssp",
        StackProtectRequired = 27 "sspreq",
        StackProtectStrong = 28 "sspstrong",
        SafeStack = 44 "safestack",
        StructReturn = 29 "sret",
        SanitizeAddress = 30 "sanitize_address",
        SanitizeThread = 31 "sanitize_thread",
        SanitizeMemory = 32 "sanitize_memory",
        UnwindTable = 33 "uwtable",
        ZeroExtend = 34 "zeroext",
    }
}

/// One attribute. They sort as LLVM sorts them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Attribute {
    /// `nounwind`.
    Flag(AttributeKind),
    /// `dereferenceable(16)`.
    Int(AttributeKind, u64),
    /// `"key"="value"`; the value may be empty.
    String(Box<str>, Box<str>),
}

/// What an attribute describes. They sort as LLVM sorts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AttributeSlot {
    /// The result.
    Result,
    /// A parameter, counted from zero.
    Param(u32),
    /// The function as a whole.
    Function,
}

handle! {
    /// All the attributes of a function or of a call.
    pub struct AttributeList;
}

impl AttributeList {
    /// No attributes.
    pub const EMPTY: Self = Self::from_index(0);
}

impl Default for AttributeList {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The attribute lists of a module. Indexing gives a list's entries, sorted.
#[derive(Clone, Debug)]
pub struct Attributes(Interner<Vec<(AttributeSlot, Attribute)>>);

impl Default for Attributes {
    fn default() -> Self {
        Self(Interner::from_iter([Vec::new()]))
    }
}

impl Index<AttributeList> for Attributes {
    type Output = [(AttributeSlot, Attribute)];

    fn index(&self, list: AttributeList) -> &Self::Output {
        &self.0[list.index()]
    }
}

impl Attributes {
    /// The list of these entries, given in any order.
    pub fn intern(&mut self, entries: impl IntoIterator<Item = (AttributeSlot, Attribute)>) -> AttributeList {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort();
        entries.dedup();
        AttributeList::from_index(self.0.insert_full(entries).0)
    }

    /// The list of these keywords on the function as a whole.
    pub fn of_function(&mut self, kinds: &[AttributeKind]) -> AttributeList {
        self.intern(kinds.iter().map(|&kind| (AttributeSlot::Function, Attribute::Flag(kind))))
    }

    /// The attributes of one slot.
    pub fn at(&self, list: AttributeList, slot: AttributeSlot) -> impl Iterator<Item = &Attribute> {
        self[list].iter().filter(move |(at, _)| *at == slot).map(|(_, attribute)| attribute)
    }

    /// Whether the function as a whole has this keyword.
    pub fn has(&self, list: AttributeList, kind: AttributeKind) -> bool {
        self.at(list, AttributeSlot::Function).any(|attribute| *attribute == Attribute::Flag(kind))
    }

    /// The value of the function's string attribute `key`.
    pub fn string(&self, list: AttributeList, key: &str) -> Option<&str> {
        self.at(list, AttributeSlot::Function).find_map(|attribute| match attribute {
            Attribute::String(name, value) if **name == *key => Some(&**value),
            _ => None,
        })
    }
}
