use dxil_ir::scalar;

use super::*;

pub(crate) fn with_outer_loop<T>(code: &str, ask: impl FnOnce(Induction<'_>) -> T) -> T {
    let module = dxil_text::parse(code).unwrap();
    let (_, body) = module.bodies.iter().next().unwrap();
    let dominators = &Dominators::new(body);
    let loops = &Loops::new(body, dominators);
    ask(Induction { cx: &module.cx, body, dominators, loops, nest: loops.all().next_back().unwrap() })
}

#[test]
fn integers_follow_their_counters() {
    let code = "define void @f(i32 %width, i1 %again) {
        entry:
          br label %loop
        loop:
          %i = phi i32 [ 2, %entry ], [ %next, %loop ]
          %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
          %next = sub i32 %i, 1
          %at = mul i32 %i, %width
          %even = shl i32 %next, 1
          %odd = or i32 %even, 1
          %mixed = or i32 %even, 2
          %square = mul i32 %i, %i
          %more = add i32 %sum, %i
          br i1 %again, label %loop, label %done
        done:
          ret void
        }";
    let sums: Vec<String> = with_outer_loop(code, |induction| {
        let name = |value| induction.body.name(value).unwrap().to_owned();
        let sums = induction.body.all_insts().filter_map(|inst| induction.of(inst.into()));
        sums.map(|sum| sum.display(name, |_| "k".into()).to_string()).collect()
    });
    let expected =
        ["2 - k", "sum", "1 - k", "2 * width - width * k", "2 - 2 * k", "3 - 2 * k", "mixed", "square", "2 + sum - k"];
    assert_eq!(sums, expected);
}

#[test]
fn repeats_are_those_of_running_the_loop() {
    let (mut random, ty, mut counted) = (fastrand::Rng::with_seed(1), Scalar::Int(8), 0);
    let predicates: Vec<_> = Predicate::ALL.iter().filter(|predicate| !predicate.is_float()).collect();
    for _ in 0..2000 {
        let (start, limit, step) = (random.i8(..), random.i8(..), random.i8(-4..5));
        let (&&predicate, leaves) = (random.choice(&predicates).unwrap(), random.bool());
        let targets = if leaves { "label %done, label %loop" } else { "label %loop, label %done" };
        let code = format!(
            "define void @f() {{
            entry:
              br label %loop
            loop:
              %i = phi i8 [ {start}, %entry ], [ %next, %loop ]
              %next = add i8 %i, {step}
              %test = {} i8 {limit}, %i
              br i1 %test, {targets}
            done:
              ret void
            }}",
            predicate.name()
        );
        if let Some(repeats) = with_outer_loop(&code, |induction| induction.repeats()) {
            let counter = |round: u64| u64::from(start.wrapping_add(step.wrapping_mul(round as i8)) as u8);
            let ends = |&round: &u64| scalar::compare(predicate, ty, (limit as u8).into(), counter(round)) == leaves;
            assert_eq!((0..256).find(ends), Some(repeats), "{code}");
            counted += 1;
        }
    }
    assert!(counted > 1000, "{counted}");
}
