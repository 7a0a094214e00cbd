//! Text in, text out. `debug.ll` and `high-level.ll` are DXC's listings; `instructions.ll` has the rarer syntax.

use dxil_ir::{Block, Body, Context, Cursor, Inst, InstData, Op, Type, Value};
use dxil_text::{Listing, parse, parse_bytes, print};

const RARE_SYNTAX: &str = include_str!("listings/instructions.ll");
const FROM_DXC: [&str; 2] = [include_str!("listings/debug.ll"), include_str!("listings/high-level.ll")];

fn without_comments(text: &str) -> Vec<&str> {
    let lines = text.lines().map(|line| line.split(';').next().unwrap().trim_end());
    lines.filter(|line| !line.is_empty()).collect()
}

fn error(text: &str) -> String {
    parse(text).unwrap_err().to_string()
}

#[test]
fn rare_syntax_prints_as_it_was_read() {
    assert_eq!(print(&parse(RARE_SYNTAX).unwrap()), RARE_SYNTAX);
}

#[test]
fn the_text_is_dxcs_apart_from_comments() {
    for listing in FROM_DXC {
        let printed = print(&parse(listing).unwrap());
        assert_eq!(without_comments(&printed), without_comments(listing));
        assert_eq!(print(&parse(&printed).unwrap()), printed);
    }
}

#[test]
fn line_endings_and_encodings_make_no_difference() {
    let saved = format!("\u{feff}{}", RARE_SYNTAX.replace('\n', "\r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [saved.as_bytes(), &utf16, saved.replace('\n', "").as_bytes()] {
        assert_eq!(print(&parse_bytes(bytes).unwrap()), RARE_SYNTAX);
    }
}

#[test]
fn numbers_may_have_gaps() {
    let module = parse("define i32 @f() {\n %7 = add i32 1, 2\n br label %8\n ret i32 %7\n}").unwrap();
    assert_eq!(without_comments(&print(&module))[1..4], ["  %1 = add i32 1, 2", "  br label %2", "  ret i32 %1"]);
}

#[test]
fn errors_give_place_and_cause() {
    let in_function = |line: &str| error(&format!("define void @f(i32 %x) {{\n{line}\n ret void\n}}"));
    for (line, message) in [
        ("%y = ad i32 %x, 1", "column 6: `ad` is not an instruction that shaders have"),
        ("%y = add i32 %x, %z", "column 18: `%z` is not defined in this function"),
        ("%y = fadd float %x, 1.0", "column 17: `%x` has type `i32`, but `float` is needed here"),
        ("%x = add i32 1, 1", "column 1: `%x` is defined twice"),
        ("%y = add i8 256, 1", "column 13: `256` is not a value of type `i8`"),
        ("%y = fadd float 0x3FB999999999999A, 1.0", "column 17: `0x3FB999999999999A` is not a value of type `float`"),
        ("call void @g()", "column 11: `@g` is not declared"),
        ("call void @f()", "column 11: `@f` gets 0 arguments here, but takes 1"),
        ("%y = load i32, float* null", "column 11: `float*` is not a pointer to `i32`"),
        ("%y = alloca %T", "column 13: `%T` is not a defined type"),
        ("%y = alloca i32, !dbg !4", "column 23: `!4` is not defined"),
        ("%\"é\" = add i32 1 ?", "column 18: unexpected character '?'"),
    ] {
        assert_eq!(in_function(line), format!("line 2, {message}"));
    }
    assert_eq!(error("%T = type { %T* }"), "line 1, column 13: `%T` refers to itself, which no shader's type does");
    assert_eq!(
        error("define void @f() {\n ret void\n"),
        "line 3, column 1: expected an instruction, found the end of the text"
    );
    assert_eq!(error("!0 = !DIFile(name: \"a\")"), "line 1, column 14: `name:` is not a field of `DIFile`");
}

#[test]
fn nesting_is_limited() {
    let (deep, stars) = (100_000, "*".repeat(100_000));
    let chain: String = (0..deep).map(|n| format!("%t{n} = type {{ %t{} }}\n", n + 1)).collect();
    for text in [
        format!("@g = external global {}", "[1 x ".repeat(deep)),
        format!("@g = external global i8{stars}"),
        format!("@g = external global {}", "i8 (".repeat(deep)),
        format!("@g = global {}", "i32 add (".repeat(deep)),
        format!("!0 = {}", "!{".repeat(deep)),
        chain,
    ] {
        assert!(error(&text).ends_with("nested more than 128 levels deep"), "{text:.40}");
    }
}

#[test]
fn sharing_cannot_make_a_type_huge() {
    let doubling: String = (0..60).map(|n| format!("%t{} = type {{ %t{n}, i8, %t{n} }}\n", n + 1)).collect();
    assert!(error(&format!("%t0 = type {{}}\n{doubling}")).ends_with("has more than 262144 parts"));
}

#[test]
fn a_call_keeps_another_convention_than_its_callees() {
    for (callee, call) in [("fastcc ", ""), ("", "fastcc ")] {
        let text = format!("\ndefine {callee}void @f() {{\n  call {call}void @f()\n  ret void\n}}\n");
        assert_eq!(print(&parse(&text).unwrap()), text);
    }
}

#[test]
fn a_file_keeps_the_table_of_attachment_kinds() {
    let text = "; Metadata kinds: !dx.temp !odd\\20name\n\ndeclare void @f()\n";
    let module = parse(&text.replace('\n', "\r\n")).unwrap();
    assert!(module.cx.metadata.find_attachment_kind("odd name").is_some());
    assert_eq!(Listing::new(&module).file(), text);
}

#[test]
fn long_chains_of_metadata_are_not_nesting() {
    let links: String = (0..100_000).map(|n| format!("!{n} = !{{!{}}}\n", n + 1)).collect();
    let text = format!("\n!chain = !{{!0}}\n\n{links}!100000 = !{{}}\n");
    assert!(print(&parse(&text).unwrap()) == text);
}

#[test]
fn damaged_text_is_refused_or_survives_a_round_trip() {
    let mut random = fastrand::Rng::with_seed(2);
    for listing in [RARE_SYNTAX, FROM_DXC[0]] {
        let clean = print(&parse(listing).unwrap());
        let words: Vec<&str> = clean.split_inclusive([' ', '\n', '(', ',']).collect();
        for _ in 0..1500 {
            let (mut damaged, at) = (words.clone(), random.usize(..words.len()));
            match random.u8(..4) {
                0 => damaged.truncate(at),
                1 => damaged[at] = "",
                _ => damaged[at] = words[random.usize(..words.len())],
            }
            if let Ok(module) = parse(&damaged.concat()) {
                let printed = print(&module);
                assert_eq!(print(&parse(&printed).unwrap_or_else(|error| panic!("{error}\n{printed}"))), printed);
            }
        }
    }
}

#[test]
fn a_comment_stays_a_comment() {
    let module = parse("define void @f() { ret void }").unwrap();
    let annotator = |_: &Context, _: &Body, _: Inst, comment: &mut String| comment.push_str("two\nlines");
    assert!(Listing::new(&module).annotated(&annotator).module().contains("  ret void  ; two lines\n"));
}

#[test]
fn broken_code_can_be_shown() {
    let mut module = parse("define i32 @f() {\n %1 = add i32 1, 2\n ret i32 %1\n}").unwrap();
    let (func, body) = module.bodies.iter_mut().next().unwrap();
    let (sum, ret) = (Inst::from_index(0), Inst::from_index(1));
    body.remove(sum);
    let end = Cursor::End(Block::from_index(0));
    let broken = [Op::Gep, Op::Switch, Op::Phi, Op::Alloca(Default::default())]
        .map(|op| body.insert(end, InstData::new(op, Type::I32), &[Value::from(ret)]));
    let listing = Listing::new(&module);
    assert_eq!(listing.instruction(func, ret), "ret i32 %<badref>");
    assert_eq!(listing.instruction(func, broken[0]), "%1 = getelementptr <badtype>, void %<badref>");
    assert_eq!(listing.module().lines().count(), 8);
}
