//! The abbreviations that DXC defines. Each has its position in its block.

use dxil_ir::metadata::NodeKind;

use super::stream::Stream;
use crate::BlockKind;
use crate::format::Encoding::{self, Array, Char6, Fixed, Literal, Vbr};
use crate::format::{abbreviations, constants, entry, function, metadata, module, symbols, types};

/// A record's layout, from its code on, and the entry number that selects it.
#[derive(Clone, Copy)]
pub struct Abbreviation<const N: usize> {
    pub id: u32,
    pub encodings: [Encoding; N],
}

const fn code(code: u32) -> Encoding {
    Literal(code as u64)
}

macro_rules! abbreviations {
    ($($name:ident($($parameter:ident: $type:ty),*) = $position:expr, $encodings:tt;)*) => {
        $(#[inline(always)]
        pub const fn $name($($parameter: $type),*) -> Abbreviation<{ abbreviations!(@count $encodings) }> {
            Abbreviation { id: entry::FIRST_ABBREVIATION + $position, encodings: $encodings }
        })*
    };
    (@count [$($encoding:expr),*]) => { [$(stringify!($encoding)),*].len() };
}

abbreviations! {
    symbol_8() = 0, [Fixed(3), Vbr(8), Array, Fixed(8)];
    symbol_7() = 1, [code(symbols::VALUE), Vbr(8), Array, Fixed(7)];
    symbol_6() = 2, [code(symbols::VALUE), Vbr(8), Array, Char6];
    block_symbol_6() = 3, [code(symbols::BLOCK), Vbr(8), Array, Char6];

    set_type(type_width: u32) = 0, [code(constants::SET_TYPE), Fixed(type_width)];
    integer() = 1, [code(constants::INT), Vbr(8)];
    constant_cast(type_width: u32) = 2, [code(constants::CAST), Fixed(4), Fixed(type_width), Vbr(8)];
    null() = 3, [code(constants::NULL)];
    aggregate(value_width: u32) = 4, [code(constants::AGGREGATE), Array, Fixed(value_width)];
    string() = 5, [code(constants::STRING), Array, Fixed(8)];
    c_string_7() = 6, [code(constants::C_STRING), Array, Fixed(7)];
    c_string_6() = 7, [code(constants::C_STRING), Array, Char6];

    load(type_width: u32) = 0, [code(function::LOAD), Vbr(6), Fixed(type_width), Vbr(4), Fixed(1)];
    binary() = 1, [code(function::BINARY), Vbr(6), Vbr(6), Fixed(4)];
    binary_with_flags() = 2, [code(function::BINARY), Vbr(6), Vbr(6), Fixed(4), Fixed(7)];
    cast(type_width: u32) = 3, [code(function::CAST), Vbr(6), Fixed(type_width), Fixed(4)];
    ret_void() = 4, [code(function::RET)];
    ret_value() = 5, [code(function::RET), Vbr(6)];
    unreachable() = 6, [code(function::UNREACHABLE)];
    gep(type_width: u32) = 7, [code(function::GEP), Fixed(1), Fixed(type_width), Array, Vbr(6)];

    pointer_type(type_width: u32) = 0, [code(types::POINTER), Fixed(type_width), Literal(0)];
    function_type(type_width: u32) = 1, [code(types::FUNCTION), Fixed(1), Array, Fixed(type_width)];
    literal_struct(type_width: u32) = 2, [code(types::LITERAL_STRUCT), Fixed(1), Array, Fixed(type_width)];
    struct_name() = 3, [code(types::STRUCT_NAME), Array, Char6];
    named_struct(type_width: u32) = 4, [code(types::NAMED_STRUCT), Fixed(1), Array, Fixed(type_width)];
    array_type(type_width: u32) = 5, [code(types::ARRAY), Vbr(8), Fixed(type_width)];

    variable(type_width: u32, align: Encoding) = 0,
        [code(module::VARIABLE), Fixed(type_width), Vbr(6), Vbr(6), Fixed(5), align, Literal(0)];

    // A metadata block defines only those that it needs.
    metadata_string() = 0, [code(metadata::STRING), Array, Fixed(8)];
    location(position: u32) = position, [code(NodeKind::Location.code()), Fixed(1), Vbr(6), Vbr(8), Vbr(6), Vbr(6)];
    list_name(position: u32) = position, [code(metadata::NAME), Array, Fixed(8)];
}

/// Writes those that all blocks of a kind share.
pub fn define_shared(stream: &mut Stream, type_width: u32) {
    let block = stream.enter(BlockKind::Abbreviations);
    let mut define = |kind: BlockKind, layouts: &[&[Encoding]]| {
        stream.record(abbreviations::SET_BLOCK, &[kind.code().into()]);
        layouts.iter().for_each(|encodings| stream.define(encodings));
    };
    define(
        BlockKind::Symbols,
        &[&symbol_8().encodings, &symbol_7().encodings, &symbol_6().encodings, &block_symbol_6().encodings],
    );
    define(
        BlockKind::Constants,
        &[
            &set_type(type_width).encodings,
            &integer().encodings,
            &constant_cast(type_width).encodings,
            &null().encodings,
        ],
    );
    define(
        BlockKind::Function,
        &[
            &load(type_width).encodings,
            &binary().encodings,
            &binary_with_flags().encodings,
            &cast(type_width).encodings,
            &ret_void().encodings,
            &ret_value().encodings,
            &unreachable().encodings,
            &gep(type_width).encodings,
        ],
    );
    stream.leave(block);
}
