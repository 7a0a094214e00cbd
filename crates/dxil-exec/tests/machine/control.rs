//! Divergence, reconvergence, calls and budgets.

use dxil_exec::{Error, Options};

use crate::{dispatch, parse, run, shader, text};

#[test]
fn lanes_reconverge_wherever_the_join_is_listed() {
    let join = "join:\n %inner = phi i32 [%a, %few], [%b, %many]\n count %all\n %tens = mul i32 %all, 10
        %sum = add i32 %tens, %inner\n put %sum\n ret void\n";
    let arms = "few:\n count %a\n br label %join\n many:\n count %b\n br label %join\n";
    for blocks in [[join, arms], [arms, join]] {
        let code = format!("%c = icmp eq i32 %id, 1\n br i1 %c, label %few, label %many\n{}", blocks.concat());
        assert_eq!(run(4, &code), [43, 41, 43, 43]);
    }
}

/// Lane `i` leaves in iteration `i`, through a block that ends in `leave`.
fn break_in_turn(leave: &str, from_found: &str) -> Vec<u32> {
    let code = format!(
        "br label %loop
        loop:
          %i = phi i32 [0, %entry], [%next, %latch]
          %mine = icmp eq i32 %i, %id
          br i1 %mine, label %found, label %latch
        found:
          count %with
          put %with
          {leave}
        latch:
          %j = phi i32 [%i, %loop] {from_found}
          %next = add i32 %j, 1
          br label %loop
        exit:
          ret void"
    );
    run(4, &code)
}

#[test]
fn a_break_guard_keeps_a_wave_operation_in_its_iteration() {
    assert_eq!(break_in_turn("br label %exit", ""), [4; 4]);
    assert_eq!(
        break_in_turn("%guard = icmp eq i32 %n, 0\n br i1 %guard, label %exit, label %latch", ", [%i, %found]"),
        [1; 4]
    );
}

#[test]
fn a_lane_keeps_what_it_had_when_it_left_a_loop() {
    let code = "br label %loop
        loop:
          %a = phi i32 [1, %entry], [%b, %loop]
          %b = phi i32 [2, %entry], [%a, %loop]
          %i = phi i32 [0, %entry], [%next, %loop]
          count %running
          %digits = mul i32 %running, 10
          %kept = add i32 %digits, %a
          %next = add i32 %i, 1
          %again = icmp ult i32 %i, %id
          br i1 %again, label %loop, label %exit
        exit:
          put %kept
          ret void";
    assert_eq!(run(4, code), [41, 32, 21, 12]);
}

#[test]
fn switch_cases_meet_where_one_falls_through() {
    let code = "switch i32 %id, label %end [i32 0, label %first i32 1, label %second i32 3, label %second]
        second:\n count %lanes\n put %lanes\n br label %end
        first:\n br label %second
        end:\n ret void";
    assert_eq!(run(4, code), [3, 3, 0, 3]);
}

#[test]
fn lanes_meet_again_after_a_call() {
    let caller = text(4, "%r = call i32 @pick(i32 %id)\n count %all\n %sum = add i32 %r, %all\n put %sum\n ret void");
    let callee = "\ndefine i32 @pick(i32 %v) {\n %c = icmp ult i32 %v, 2\n br i1 %c, label %a, label %b
        a:\n ret i32 100\n b:\n ret i32 %v\n}";
    assert_eq!(dispatch(&parse(&(caller + callee)), 1, Options::default()).unwrap().0, [104, 104, 6, 7]);
}

#[test]
fn every_wave_size_scans_its_own_lanes() {
    let scan =
        shader(200, "%before = call i32 @dx.op.wavePrefixOp.i32(i32 121, i32 1, i8 0, i8 1)\n put %before\n ret void");
    let with_size = |size| dispatch(&scan, 1, Options { wave_size: Some(size), ..Options::default() });
    for size in [4, 8, 16, 32, 64, 128] {
        assert_eq!(with_size(size).unwrap().0, Vec::from_iter((0..200).map(|id| id % size)));
    }
    assert_eq!(with_size(48).unwrap_err(), Error::WaveSize(48));
}

#[test]
fn endless_and_recursive_shaders_are_stopped() {
    let options = Options { budget: 1000, ..Options::default() };
    let endless = shader(4, "br label %loop\n loop:\n br label %loop");
    assert!(matches!(dispatch(&endless, 1, options), Err(Error::Budget { budget: 1000, .. })));
    let recursive = shader(4, "call void @main()\n ret void");
    assert_eq!(dispatch(&recursive, 1, options).unwrap_err(), Error::Unsupported("recursion".to_owned()));
}
