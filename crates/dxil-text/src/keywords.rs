//! The words that stand for numbers. A number without a word is written as itself.

use dxil_ir::Flags;
use dxil_ir::metadata::dwarf::{Operation, Tag, flag};
use dxil_ir::metadata::{FieldKind, NodeKind};

/// A family of words with a common prefix.
pub(crate) struct Words {
    pub prefix: &'static str,
    pub entries: &'static [(u64, &'static str)],
}

/// The names of an enumeration's variants.
macro_rules! words_of {
    ($coded:ident) => {
        Words {
            prefix: "",
            entries: &{
                let (mut entries, mut position) = ([(0, ""); $coded::ALL.len()], 0);
                while position < entries.len() {
                    entries[position] = ($coded::ALL[position].code() as u64, $coded::ALL[position].name());
                    position += 1;
                }
                entries
            },
        }
    };
}

impl Words {
    /// The word for a number, without the prefix.
    pub fn suffix(&self, number: u64) -> Option<&'static str> {
        self.entries.iter().find(|entry| entry.0 == number).map(|entry| entry.1)
    }

    pub fn number(&self, word: &str) -> Option<u64> {
        let suffix = word.strip_prefix(self.prefix)?;
        self.entries.iter().find(|entry| entry.1 == suffix).map(|entry| entry.0)
    }

    /// The words that a debug node's field can hold.
    pub fn of_field(kind: FieldKind) -> &'static Self {
        match kind {
            FieldKind::Bool => &BOOLEANS,
            FieldKind::Tag => &TAGS,
            FieldKind::Encoding => &ENCODINGS,
            FieldKind::Language => &LANGUAGES,
            FieldKind::Virtuality => &VIRTUALITIES,
            FieldKind::Flags => &DEBUG_FLAGS,
            FieldKind::Meta | FieldKind::String | FieldKind::Unsigned | FieldKind::Signed => {
                &Self { prefix: "", entries: &[] }
            }
        }
    }
}

/// The flags that follow an operation's name, in order. `fast` stands for the four after it.
pub(crate) const FLAGS: [(Flags, &str); 11] = [
    (Flags::WEAK, "weak"),
    (Flags::VOLATILE, "volatile"),
    (Flags::FAST, "fast"),
    (Flags::NO_NANS, "nnan"),
    (Flags::NO_INFS, "ninf"),
    (Flags::NO_SIGNED_ZEROS, "nsz"),
    (Flags::ALLOW_RECIPROCAL, "arcp"),
    (Flags::NO_UNSIGNED_WRAP, "nuw"),
    (Flags::NO_SIGNED_WRAP, "nsw"),
    (Flags::EXACT, "exact"),
    (Flags::IN_BOUNDS, "inbounds"),
];

pub(crate) const CALLING_CONVENTIONS: Words =
    Words { prefix: "", entries: &[(0, "ccc"), (8, "fastcc"), (9, "coldcc")] };

/// The tag that a node has when it states none.
pub(crate) fn implied_tag(kind: NodeKind) -> Option<u64> {
    match kind {
        NodeKind::BasicType => Some(Tag::BaseType.code().into()),
        NodeKind::TemplateValueParameter => Some(Tag::TemplateValueParameter.code().into()),
        _ => None,
    }
}

pub(crate) const OPERATIONS: Words = words_of!(Operation);

/// The first three share two bits, so `Public` has to be tried first.
pub(crate) const DEBUG_FLAGS: Words = Words {
    prefix: "DIFlag",
    entries: &[
        (3, "Public"),
        (1, "Private"),
        (2, "Protected"),
        (1 << 2, "FwdDecl"),
        (1 << 3, "AppleBlock"),
        (1 << 4, "BlockByrefStruct"),
        (1 << 5, "Virtual"),
        (flag::ARTIFICIAL, "Artificial"),
        (1 << 7, "Explicit"),
        (1 << 8, "Prototyped"),
        (1 << 9, "ObjcClassComplete"),
        (1 << 10, "ObjectPointer"),
        (1 << 11, "Vector"),
        (flag::STATIC_MEMBER, "StaticMember"),
        (flag::LVALUE_REFERENCE, "LValueReference"),
        (flag::RVALUE_REFERENCE, "RValueReference"),
    ],
};

const BOOLEANS: Words = Words { prefix: "", entries: &[(0, "false"), (1, "true")] };

const VIRTUALITIES: Words =
    Words { prefix: "DW_VIRTUALITY_", entries: &[(0x00, "none"), (0x01, "virtual"), (0x02, "pure_virtual")] };

const TAGS: Words = words_of!(Tag);

const ENCODINGS: Words = Words {
    prefix: "DW_ATE_",
    entries: &[
        (0x01, "address"),
        (0x02, "boolean"),
        (0x03, "complex_float"),
        (0x04, "float"),
        (0x05, "signed"),
        (0x06, "signed_char"),
        (0x07, "unsigned"),
        (0x08, "unsigned_char"),
        (0x10, "UTF"),
    ],
};

const LANGUAGES: Words = Words {
    prefix: "DW_LANG_",
    entries: &[
        (0x01, "C89"),
        (0x02, "C"),
        (0x04, "C_plus_plus"),
        (0x0c, "C99"),
        (0x15, "OpenCL"),
        (0x19, "C_plus_plus_03"),
        (0x1a, "C_plus_plus_11"),
        (0x1c, "Rust"),
        (0x1d, "C11"),
        (0x21, "C_plus_plus_14"),
    ],
};

/// Starts the opening comment that lists the kinds of attachment. Bitcode has this table, used or not.
pub(crate) const KIND_TABLE: &str = "; Metadata kinds:";
