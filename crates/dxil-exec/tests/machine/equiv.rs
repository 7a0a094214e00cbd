//! What `equiv` lets pass, and what it does not.

use dxil_exec::equiv::{Options, Report, equiv};

use crate::{parse, shader, text};

fn compare(first: &str, second: &str, exact: bool) -> Report {
    let [first, second] = [first, second].map(|code| shader(32, &format!("{code}\n ret void")));
    equiv(&first, &second, &Options { exact, ..Options::default() }).unwrap()
}

fn is_same(first: &str, second: &str) -> bool {
    compare(first, second, false).difference.is_none()
}

const LEFT_FIRST: &str = "%t = fadd fast float %x, %y\n %s = fadd fast float %t, %z\n";
const RIGHT_FIRST: &str = "%t = fadd fast float %y, %z\n %s = fadd fast float %x, %t\n";

#[test]
fn only_fast_arithmetic_may_be_rearranged() {
    let [left, right] = [LEFT_FIRST, RIGHT_FIRST].map(|sum| format!("{sum} putf %s"));
    let report = compare(&left, &right, false);
    assert!(report.difference.is_none() && report.tolerated_results > 0);
    assert!(compare(&left, &right, true).difference.is_some());
    assert!(!is_same(&left.replace("fast ", ""), &right));
}

#[test]
fn rounding_is_no_excuse_for_a_small_real_change() {
    let scaled = format!("{LEFT_FIRST} %r = fmul fast float %s, 0x3FF0001000000000\n putf %r");
    assert!(!is_same(&format!("{LEFT_FIRST} putf %s"), &scaled));
}

#[test]
fn amplified_rounding_is_allowed_where_it_happens_and_nowhere_else() {
    let hashed = |third: &str, factor: u32| {
        format!(
            "{third}\n %big = fmul fast float %q, 30000.0\n %i = fptosi float %big to i32\n %h = mul i32 %i, {factor}\n put %h"
        )
    };
    let (divided, multiplied) = ("%q = fdiv fast float %x, 3.0", "%q = fmul fast float %x, 0x3FD5555560000000");
    let report = compare(&hashed(divided, 747796405), &hashed(multiplied, 747796405), false);
    assert!(report.difference.is_none() && report.tolerated_results > 0);
    assert!(!is_same(&hashed(divided, 747796405), &hashed(multiplied, 747796407)));
}

#[test]
fn fast_arithmetic_may_assume_numbers() {
    let quotient = "%q = fdiv fast float %x, %x\n putf %q";
    assert!(is_same(quotient, "putf 1.0"));
    assert!(!is_same(&quotient.replace("fast ", ""), "putf 1.0"));
}

#[test]
fn the_second_shader_may_define_what_the_first_leaves_open() {
    let partly = "%c = icmp ult i32 %id, 5\n %v = select i1 %c, i32 undef, i32 %n\n put %v";
    assert!(is_same(partly, "put %n"));
    assert!(!is_same("put %n", partly));
    let outside = "%array = alloca [1 x i32]\n %first = getelementptr [1 x i32], [1 x i32]* %array, i32 0, i32 0\n store i32 7, i32* %first
        %p = getelementptr [1 x i32], [1 x i32]* %array, i32 0, i32 %n\n %v = load i32, i32* %p\n put %v";
    assert!(is_same(outside, "put 7") && !is_same(outside, "put 8"));
}

#[test]
fn the_order_of_atomics_in_sibling_branches_is_free() {
    let arms = |test: &str, step: u32| {
        format!(
            "%odd = trunc i32 %id to i1\n %even = xor i1 %odd, true\n br i1 {test}
            a:\n ticket %s\n put %s\n br label %end\n b:\n ticket %t\n %u = add i32 %t, {step}\n put %u\n br label %end\n end:"
        )
    };
    assert!(is_same(&arms("%odd, label %a, label %b", 100), &arms("%even, label %b, label %a", 100)));
    assert!(!is_same(&arms("%odd, label %a, label %b", 100), &arms("%even, label %b, label %a", 101)));
}

#[test]
fn a_wave_operation_must_keep_its_lanes() {
    let code = |before: &str, inside: &str| {
        format!(
            "{before}\n %c = icmp ult i32 %n, 3\n br i1 %c, label %some, label %end\n some:\n{inside}\n put %v\n br label %end\n end:"
        )
    };
    assert!(!is_same(&code("count %v", ""), &code("", "count %v")));
}

#[test]
fn the_codes_own_constants_are_tried() {
    let code = |value: u32| {
        format!(
            "%field = lshr i32 %n, 8\n %c = icmp eq i32 %field, 123456\n %v = select i1 %c, i32 {value}, i32 0\n put %v"
        )
    };
    let difference = compare(&code(1), &code(2), false).difference.unwrap();
    assert!(difference.place.ends_with("of output"));
    assert_eq!(difference.values, ["1 (0x1)", "2 (0x2)"]);
}

#[test]
fn an_endless_second_shader_differs() {
    let difference =
        compare("", "br label %loop\n loop:\n br i1 true, label %loop, label %end\n end:", false).difference;
    assert_eq!(difference.unwrap().values, ["finite", "endless"]);
}

#[test]
fn counts_are_of_lanes_and_leave_out_phis() {
    let code = "%p = alloca i32\n br label %next\n next:\n %v = phi i32 [1, %entry]\n store i32 %v, i32* %p";
    let report = compare("", code, false);
    let [plain, longer] = report.sides.each_ref().map(|side| side.counts);
    let lanes = 64 * u64::from(report.trials);
    assert_eq!((longer.instructions - plain.instructions, longer.local_accesses), (3 * lanes, lanes));
    assert_eq!(report.sides[1].coverage(), 1.0);
}

#[test]
fn resources_that_moved_are_matched_by_name() {
    let original = text(32, "put %n\n ret void");
    let moved = original
        .replace("!\"input\", i32 0, i32 0", "!\"input\", i32 0, i32 5")
        .replace("i8 0, i32 0, i32 0", "i8 0, i32 0, i32 5");
    let report = equiv(&parse(&original), &parse(&moved), &Options::default()).unwrap();
    assert!(report.matched_by_name && report.difference.is_none());
    let [original, moved] = [original, moved].map(|text| parse(&text.replace("!\"input\"", "!\"\"")));
    assert!(equiv(&original, &moved, &Options::default()).unwrap().difference.is_some());
}
