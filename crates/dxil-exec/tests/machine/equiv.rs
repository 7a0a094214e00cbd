//! What `equiv` lets pass, and what it does not.

use dxil_exec::Error;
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

fn place_of_difference(first: &str, second: &str) -> String {
    compare(first, second, false).difference.unwrap().place
}

#[test]
fn a_lost_atomic_is_a_difference() {
    let plain = "%r = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %out, i32 4092, i32 undef)
        %old = extractvalue %dx.types.ResRet.i32 %r, 0\n %new = add i32 %old, 1
        call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 4092, i32 undef, i32 %new, i32 undef, i32 undef, i32 undef, i8 1)";
    assert_eq!(place_of_difference("ticket %t", plain), "a data race on output");
    assert!(is_same(plain, plain));
}

#[test]
fn a_lost_barrier_or_fence_is_a_difference() {
    let shared = "%p.index = and i32 %id, 31\n slot %p\n store i32 %n, i32 addrspace(3)* %p\n sync
        %q.index = and i32 0, 0\n slot %q\n %v = load i32, i32 addrspace(3)* %q\n put %v";
    assert_eq!(place_of_difference(shared, &shared.replace("sync", "")), "a data race on groupshared memory");
    let device = "put %n\n call void @dx.op.barrier(i32 80, i32 3)\n %other = xor i32 %at, 4
        %r = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %out, i32 %other, i32 undef)
        %v = extractvalue %dx.types.ResRet.i32 %r, 0\n sync\n put %v";
    assert_eq!(place_of_difference(device, &device.replace("i32 80, i32 3", "i32 80, i32 9")), "a data race on output");
}

#[test]
fn a_hoisted_load_may_race_where_its_value_is_unused() {
    let code = |before: &str, inside: &str| {
        format!(
            "%p.index = and i32 %id, 31\n slot %p\n store i32 %n, i32 addrspace(3)* %p
            %q.index = and i32 0, 0\n slot %q\n{before}\n %c = icmp eq i32 %p.index, 0
            br i1 %c, label %first, label %end\n first:\n{inside}\n put %v\n br label %end\n end:"
        )
    };
    let load = "%v = load i32, i32 addrspace(3)* %q";
    assert!(is_same(&code("", load), &code(load, "")));
}

#[test]
fn large_thread_ids_are_tried_on_each_axis() {
    for axis in 0..3 {
        let id = format!("%v = call i32 @dx.op.threadId.i32(i32 93, i32 {axis})\n");
        assert!(!is_same(&format!("{id} put %v"), &format!("{id} %low = and i32 %v, 255\n put %low")), "{axis}");
    }
}

#[test]
fn all_runs_share_one_limit_on_work() {
    let slow = |result: u32| {
        let code = format!(
            "br label %loop\n loop:\n %i = phi i32 [0, %entry], [%next, %loop]\n %next = add i32 %i, 1
            %c = icmp ult i32 %next, 150000\n br i1 %c, label %loop, label %end\n end:\n put {result}\n ret void"
        );
        shader(32, &code)
    };
    let options = Options { trials: 1, ..Options::default() };
    assert_eq!(equiv(&slow(1), &slow(2), &options).unwrap_err(), Error::TooSlow);
}

#[test]
fn a_loop_that_is_endless_for_some_inputs_leaves_the_others() {
    let spin = "%r = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %in, i32 4000, i32 undef)
        %flag = extractvalue %dx.types.ResRet.i32 %r, 0\n %c = icmp eq i32 %flag, 0\n br label %loop
        loop:\n br i1 %c, label %loop, label %end\n end:\n put %n";
    let report = compare(spin, spin, false);
    assert!(report.difference.is_none() && report.trials > 0 && report.inconclusive_trials > 0);
}
