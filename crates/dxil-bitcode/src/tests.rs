//! Bitcode that DXC does not write, put together record by record.

use dxil_ir::{CastOp, Module, limits};

use crate::format::{Encoding, constants, function, metadata, module, symbols, types};
use crate::write::stream::Stream;
use crate::{BlockKind, Cause, Error, MAGIC, Warning, read, read_with_warnings};

type Record<'a> = (u32, &'a [u64]);

const I32: u64 = 0;
const VOID: u64 = 1;
const POINTER: u64 = 2;
/// `i32 (i32*)`.
const SIGNATURE: u64 = 3;

fn block(stream: &mut Stream, kind: BlockKind, records: &[Record<'_>]) {
    let block = stream.enter(kind);
    records.iter().for_each(|(code, fields)| stream.record(*code, fields));
    stream.leave(block);
}

fn module_of(contents: impl FnOnce(&mut Stream)) -> Vec<u8> {
    let mut stream = Stream::new(MAGIC, 0);
    let block = stream.enter(BlockKind::Module);
    stream.record(module::VERSION, &[1]);
    contents(&mut stream);
    stream.leave(block);
    stream.finish()
}

/// A module with the four types above, and then `contents`.
fn typed_module(contents: impl FnOnce(&mut Stream)) -> Vec<u8> {
    module_of(|stream| {
        let (pointer, signature) = ((types::POINTER, &[I32, 0][..]), (types::FUNCTION, &[0, I32, POINTER][..]));
        block(
            stream,
            BlockKind::Types,
            &[(types::COUNT, &[4]), (types::INT, &[32]), (types::VOID, &[]), pointer, signature],
        );
        contents(stream);
    })
}

/// A module whose values are a function, `i32 7` and the function's parameter. Its name comes after its body.
fn module_with_body(records: &[Record<'_>]) -> Vec<u8> {
    typed_module(|stream| {
        stream.record(module::FUNCTION, &[SIGNATURE, 0, 0, 0, 0, 0, 0, 0]);
        block(stream, BlockKind::Constants, &[(constants::INT, &[14])]);
        block(stream, BlockKind::Function, records);
        block(stream, BlockKind::Symbols, &[(symbols::VALUE, &[0, b'f'.into()])]);
    })
}

fn cause(bytes: &[u8]) -> String {
    read(bytes).unwrap_err().cause.to_string()
}

fn code(module: &Module) -> Vec<String> {
    dxil_text::print(module).lines().filter_map(|line| line.strip_prefix("  ")).map(str::to_owned).collect()
}

#[test]
fn an_error_has_the_place_and_the_cause() {
    let error = read(&module_of(|stream| block(stream, BlockKind::Types, &[(types::POINTER, &[9, 0])]))).unwrap_err();
    assert_eq!(error.to_string(), "byte 24 of the bitcode, in the type block: there is no type 9");
}

#[test]
fn mesas_short_cmpxchg_gives_the_old_content() {
    let exchange = (function::OLD_CMPXCHG, &[1, 2, 2, 0, 5, 1][..]);
    let module = read(&module_with_body(&[(function::BLOCK_COUNT, &[1]), exchange, (function::RET, &[1])])).unwrap();
    let expected =
        ["%2 = cmpxchg i32* %0, i32 7, i32 7 acq_rel acquire", "%3 = extractvalue { i32, i1 } %2, 0", "ret i32 %3"];
    assert_eq!(code(&module), expected);
    assert!(module.cx.globals.function_named("f").is_some());
}

#[test]
fn a_call_keeps_another_convention_than_its_callees() {
    let call = (function::CALL, &[0, 8 << 1, 3, 1][..]);
    let module = read(&module_with_body(&[(function::BLOCK_COUNT, &[1]), call, (function::RET, &[1])])).unwrap();
    assert_eq!(code(&read(&crate::write(&module)).unwrap())[0], "%2 = call fastcc i32 @f(i32* %0)");
}

#[test]
fn bodies_have_to_be_whole() {
    let with = |records: &[Record<'_>]| cause(&module_with_body(records));
    let (one_block, forward) = ((function::BLOCK_COUNT, &[1][..]), u64::from(u32::MAX));
    assert_eq!(with(&[(function::RET, &[2])]), "an instruction is outside all basic blocks");
    assert_eq!(with(&[one_block]), "a basic block has no terminator");
    assert_eq!(with(&[one_block, (function::BR, &[1])]), "there is no basic block 1");
    assert_eq!(with(&[one_block, (function::RET, &[forward, I32])]), "there is no value 4");
    assert_eq!(with(&[one_block, (function::BINARY, &[2, 1, 0])]), "an operand has the wrong type");
    assert_eq!(with(&[(function::BLOCK_COUNT, &[1 << 30])]), "a function cannot have this many blocks");
}

#[test]
fn what_the_ir_cannot_hold_is_refused_by_name() {
    let with = |code, fields: &[u64]| cause(&typed_module(|stream| stream.record(code, fields)));
    assert_eq!(with(module::ALIAS, &[POINTER, 0, 0]), "aliases are not supported");
    assert_eq!(with(module::VARIABLE, &[I32, 2, 0, 0, 0, 1]), "sections are not supported");
    assert_eq!(with(module::VARIABLE, &[I32, 2, 0, 0, 0, 0, 0, 1]), "thread-local variables are not supported");
    assert_eq!(with(module::VARIABLE, &[VOID, 2, 0, 0, 0, 0]), "a pointer cannot point to this type");
}

#[test]
fn what_dxc_warns_of_is_reported() {
    let mut bytes = module_of(|stream| block(stream, BlockKind::Attachments, &[]));
    let len = bytes.len();
    bytes.extend([0; 4]);
    let expected = [Warning::UnknownBlock { offset: 14, id: 16 }, Warning::UnusedBytes { offset: len, len: 4 }];
    assert_eq!(read_with_warnings(&bytes).unwrap().1, expected);
    assert_eq!(cause(&bytes[..len + 1]), "the length is not a multiple of four bytes");
}

#[test]
fn nesting_is_limited() {
    let is_over_limit = |bytes: Vec<u8>| matches!(read(&bytes), Err(Error { cause: Cause::OverLimit { .. }, .. }));
    let arrays = |depth: u64| {
        let fields: Vec<_> = (0..depth).map(|inner| [1, inner]).collect();
        let count = [depth + 1];
        let mut records = vec![(types::COUNT, &count[..]), (types::FLOAT, &[])];
        records.extend(fields.iter().map(|fields| (types::ARRAY, &fields[..])));
        module_of(|stream| block(stream, BlockKind::Types, &records))
    };
    assert!(read(&arrays(limits::NESTING.into())).is_ok());
    assert!(is_over_limit(arrays(u64::from(limits::NESTING) + 1)));

    // Each is the sum of the next with itself.
    let fields: Vec<_> = (1..100_000).map(|next| [0, next, next]).collect();
    let sums: Vec<_> = fields.iter().map(|fields| (constants::BINARY, &fields[..])).collect();
    assert!(is_over_limit(typed_module(|stream| block(stream, BlockKind::Constants, &sums))));
    let cycle = typed_module(|stream| block(stream, BlockKind::Constants, &[(constants::BINARY, &[0, 0, 0])]));
    assert_eq!(cause(&cycle), "a value should be constant");
}

#[test]
fn sharing_cannot_make_a_type_or_constant_huge() {
    let fields: Vec<_> = (0..60).map(|inner| [0, inner, inner]).collect();
    let mut pairs = vec![(types::COUNT, &[61][..]), (types::FLOAT, &[])];
    pairs.extend(fields.iter().map(|fields| (types::LITERAL_STRUCT, &fields[..])));
    let bytes = module_of(|stream| block(stream, BlockKind::Types, &pairs));
    assert_eq!(cause(&bytes), "the number of parts of a type is over the limit of 262144");

    // Sums of numbers would be folded, so these start from an address.
    let (pointer, int) = ([POINTER], [I32]);
    let to_int = [CastOp::PtrToInt.code().into(), POINTER, 0];
    let mut sums = vec![
        (constants::SET_TYPE, &pointer[..]),
        (constants::NULL, &[]),
        (constants::SET_TYPE, &int),
        (constants::CAST, &to_int),
    ];
    sums.extend(fields[1..].iter().map(|fields| (constants::BINARY, &fields[..])));
    let bytes = typed_module(|stream| block(stream, BlockKind::Constants, &sums));
    assert_eq!(cause(&bytes), "the number of parts of a constant is over the limit of 16777216");
}

#[test]
fn a_long_chain_of_nodes_needs_no_stack() {
    const LEN: u64 = 100_000;
    let fields: Vec<_> = (0..LEN).map(|number| [(number + 1) % LEN + 1]).collect();
    let mut records: Vec<_> = fields.iter().map(|fields| (metadata::DISTINCT_TUPLE, &fields[..])).collect();
    records.extend([(metadata::NAME, &[b'n' as u64][..]), (metadata::NAMED_LIST, &[0])]);
    let module = read(&module_of(|stream| block(stream, BlockKind::Metadata, &records))).unwrap();
    assert_eq!(read(&crate::write(&module)).unwrap().cx.metadata.all().len() as u64, LEN);
}

#[test]
fn abbreviations_cannot_multiply_the_input() {
    let bytes = module_of(|stream| {
        stream.define(&[Encoding::Literal(99); 10_000]);
        let abbreviation = crate::write::abbreviations::Abbreviation { id: 4, encodings: [Encoding::Literal(99)] };
        (0..10_000).for_each(|_| stream.short(abbreviation, &[]));
    });
    assert_eq!(cause(&bytes), "the number of items for each byte is over the limit of 32");
}
