//! The numbers and small encodings of LLVM 3.7 bitcode, which the reader and the writer share.

use dxil_ir::metadata::Field;
use dxil_ir::{AttributeSlot, BinaryOp, Flags, Type, coded_enum};

/// The first bytes of bitcode.
pub const MAGIC: [u8; 4] = *b"BC\xC0\xDE";

coded_enum! {
    /// The kinds of block that bitcode is divided into.
    pub enum BlockKind {
        Abbreviations = 0 "abbreviation",
        Module = 8 "module",
        AttributeLists = 9 "attribute list",
        AttributeGroups = 10 "attribute group",
        Constants = 11 "constant",
        Function = 12 "function",
        Symbols = 14 "symbol",
        Metadata = 15 "metadata",
        Attachments = 16 "attachment",
        Types = 17 "type",
        UseLists = 18 "use-list",
    }
}

/// How an abbreviation stores one field of a record. The record's code is its first field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Not at all: it is always this.
    Literal(u64),
    /// In this many bits.
    Fixed(u32),
    /// In chunks of this many bits, whose top bit says that another follows.
    Vbr(u32),
    /// As a count, then all remaining fields in the encoding that follows.
    Array,
    /// As a position in [`CHAR6`].
    Char6,
    /// As a count, then all remaining fields as aligned bytes.
    Blob,
}

/// The characters that fit in six bits.
pub const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

macro_rules! codes {
    ($($(#[$doc:meta])* $group:ident { $($name:ident = $code:expr,)* })*) => {
        $($(#[$doc])* pub mod $group { $(pub const $name: u32 = $code;)* })*
    };
}

codes! {
    /// What comes next in a block.
    entry { END_BLOCK = 0, ENTER_BLOCK = 1, DEFINE_ABBREVIATION = 2, PLAIN_RECORD = 3, FIRST_ABBREVIATION = 4, }
    /// The encodings, in an abbreviation's definition.
    encoding { FIXED = 1, VBR = 2, ARRAY = 3, CHAR6 = 4, BLOB = 5, }
    /// Records of the block that defines abbreviations for other blocks.
    abbreviations { SET_BLOCK = 1, BLOCK_NAME = 2, RECORD_NAME = 3, }
    /// Records of the module block.
    module {
        VERSION = 1, TRIPLE = 2, LAYOUT = 3, ASSEMBLY = 4, VARIABLE = 7, FUNCTION = 8, ALIAS = 9, PURGE_VALUES = 10,
        COMDAT = 12,
    }
    /// Records of the two attribute blocks.
    attributes { OLD_LIST = 1, LIST = 2, GROUP = 3, }
    /// The forms of one attribute in a group.
    attribute_form { FLAG = 0, INT = 1, KEY = 3, KEY_AND_VALUE = 4, }
    /// Records of the type block.
    types {
        COUNT = 1, VOID = 2, FLOAT = 3, DOUBLE = 4, LABEL = 5, OPAQUE = 6, INT = 7, POINTER = 8, OLD_FUNCTION = 9,
        HALF = 10, ARRAY = 11, VECTOR = 12, X86_FP80 = 13, FP128 = 14, PPC_FP128 = 15, METADATA = 16, X86_MMX = 17,
        LITERAL_STRUCT = 18, STRUCT_NAME = 19, NAMED_STRUCT = 20, FUNCTION = 21,
    }
    /// Records of a constant block.
    constants {
        SET_TYPE = 1, NULL = 2, UNDEF = 3, INT = 4, WIDE_INT = 5, FLOAT = 6, AGGREGATE = 7, STRING = 8, C_STRING = 9,
        BINARY = 10, CAST = 11, GEP = 12, SELECT = 13, EXTRACT_ELEMENT = 14, INSERT_ELEMENT = 15, SHUFFLE = 16,
        COMPARE = 17, OLD_ASSEMBLY = 18, RESIZING_SHUFFLE = 19, IN_BOUNDS_GEP = 20, BLOCK_ADDRESS = 21, DATA = 22,
        ASSEMBLY = 23,
    }
    /// Records of the metadata and attachment blocks, besides the codes of `NodeKind`.
    metadata {
        STRING = 1, VALUE = 2, NAME = 4, DISTINCT_TUPLE = 5, KIND = 6, OLD_NODE = 8, OLD_LOCAL_NODE = 9,
        NAMED_LIST = 10, ATTACHMENT = 11, GENERIC_DEBUG = 12, OBJC_PROPERTY = 30, MODULE = 32,
    }
    /// Records of a symbol block.
    symbols { VALUE = 1, BLOCK = 2, }
    /// Records of a use-list block.
    use_lists { VALUE = 1, BLOCK = 2, }
    /// Records of a function block.
    function {
        BLOCK_COUNT = 1, BINARY = 2, CAST = 3, OLD_GEP = 4, OLD_SELECT = 5, EXTRACT_ELEMENT = 6, INSERT_ELEMENT = 7,
        SHUFFLE = 8, OLD_COMPARE = 9, RET = 10, BR = 11, SWITCH = 12, INVOKE = 13, UNREACHABLE = 15, PHI = 16,
        ALLOCA = 19, LOAD = 20, VA_ARG = 23, OLD_STORE = 24, EXTRACT_VALUE = 26, INSERT_VALUE = 27, COMPARE = 28,
        SELECT = 29, OLD_IN_BOUNDS_GEP = 30, INDIRECT_BR = 31, SAME_LOCATION = 33, CALL = 34, LOCATION = 35,
        FENCE = 36, OLD_CMPXCHG = 37, ATOMIC_RMW = 38, RESUME = 39, OLD_LANDING_PAD = 40, ATOMIC_LOAD = 41,
        OLD_ATOMIC_STORE = 42, GEP = 43, STORE = 44, ATOMIC_STORE = 45, CMPXCHG = 46, LANDING_PAD = 47,
    }
}

/// Bits that share a field with something else.
pub mod bit {
    pub const VARIABLE_CONSTANT: u64 = 1;
    pub const VARIABLE_EXPLICIT_TYPE: u64 = 1 << 1;
    pub const ALLOCA_IN_ARGUMENT: u64 = 1 << 5;
    pub const ALLOCA_EXPLICIT_TYPE: u64 = 1 << 6;
    pub const CALL_TAIL: u64 = 1;
    pub const CALL_MUST_TAIL: u64 = 1 << 14;
    pub const CALL_EXPLICIT_TYPE: u64 = 1 << 15;
}

/// A float operation shares its integer twin's code, which `BinaryOp` offsets by this.
pub const FLOAT_OP_OFFSET: u32 = BinaryOp::FAdd.code();

/// Where the field of optional flags sits in [`Flags`], given the flags that the operation can carry.
#[inline]
fn flag_shift(possible: Flags) -> u32 {
    possible.bits().trailing_zeros() % u16::BITS
}

/// The flags that a field gives an operation which can carry `possible`.
#[inline]
pub fn decode_flags(field: u64, possible: Flags) -> Flags {
    Flags::from_bits_retain((field as u16) << flag_shift(possible)) & possible
}

/// A number stored as its magnitude, above a sign bit.
#[inline]
pub fn decode_signed(field: u64) -> i64 {
    match field {
        1 => i64::MIN,
        _ if field & 1 == 1 => -((field >> 1) as i64),
        _ => (field >> 1) as i64,
    }
}

/// Whether a debug node's field is stored in zigzag form: 0, -1, 1, -2...
pub fn is_zigzag(field: Field) -> bool {
    matches!(field, Field::LowerBound | Field::EnumeratorValue)
}

/// What the attributes of a group describe.
pub fn decode_slot(field: u64) -> AttributeSlot {
    match field as u32 {
        0 => AttributeSlot::Result,
        u32::MAX => AttributeSlot::Function,
        position => AttributeSlot::Param(position - 1),
    }
}

/// Whether an array or vector of plain numbers of this type is stored as data, rather than as an aggregate.
pub fn is_data_element(ty: Type) -> bool {
    matches!(ty, Type::I8 | Type::I16 | Type::I32 | Type::I64 | Type::F32 | Type::F64)
}

/// The field that [`decode_flags`] reads.
#[inline]
pub fn encode_flags(flags: Flags, possible: Flags) -> u64 {
    ((flags & possible).bits() >> flag_shift(possible)).into()
}

/// The field that [`decode_signed`] reads.
#[inline]
pub fn encode_signed(number: i64) -> u64 {
    number.unsigned_abs() << 1 | u64::from(number < 0)
}

/// The field that [`decode_slot`] reads.
pub fn encode_slot(slot: AttributeSlot) -> u64 {
    match slot {
        AttributeSlot::Result => 0,
        AttributeSlot::Param(position) => u64::from(position) + 1,
        AttributeSlot::Function => u32::MAX.into(),
    }
}
