//! Memory, types, and groups on several threads.

use dxil_exec::Options;

use crate::{dispatch, parse, run, shader, text};

#[test]
fn a_barrier_makes_waves_wait_for_each_other() {
    let code = "%own.slot.index = add i32 %id, 0\n slot %own.slot\n store i32 %id, i32 addrspace(3)* %own.slot\n sync
        %other.index = sub i32 99, %id\n slot %other\n %v = load i32, i32 addrspace(3)* %other\n put %v\n ret void";
    assert_eq!(run(100, code), Vec::from_iter((0..100).rev()));
}

#[test]
fn groupshared_memory_starts_as_garbage_and_ends_in_zeros() {
    // The second index would wrap around to the first element.
    let code = "%p.index = shl i32 %id, 30\n slot %p\n %v = load i32, i32 addrspace(3)* %p\n put %v\n ret void";
    assert_eq!(run(2, code), [0xcdcd_cdcd, 0]);
}

#[test]
fn each_lane_has_its_own_arrays_of_wide_values() {
    let code = "%array = alloca [4 x i64]
        %p = getelementptr [4 x i64], [4 x i64]* %array, i32 0, i32 2
        %wide = zext i32 %id to i64\n %high = shl i64 %wide, 33\n store i64 %high, i64* %p
        %back = load i64, i64* %p\n %halves = bitcast i64 %back to <2 x i32>
        %v = extractelement <2 x i32> %halves, i32 1\n put %v\n ret void";
    assert_eq!(run(3, code), [0, 2, 4]);
}

#[test]
fn subnormals_follow_the_functions_mode() {
    let code = text(2, "%tiny = bitcast i32 %id to float\n %twice = fadd float %tiny, %tiny\n putf %twice\n ret void");
    for (mode, expected) in [("preserve", [0, 2]), ("ftz", [0, 0])] {
        let code = code.replace("@main() {", "@main() #0 {")
            + &format!("\nattributes #0 = {{ \"fp32-denorm-mode\"=\"{mode}\" }}");
        assert_eq!(dispatch(&parse(&code), 1, Options::default()).unwrap().0, expected);
    }
}

#[test]
fn derivatives_follow_the_mode_too() {
    let code = "%tiny = bitcast i32 %id to float\n %slope = call float @dx.op.unary.f32(i32 85, float %tiny)";
    let code = text(4, &format!("{code}\n putf %slope\n ret void")).replace("@main() {", "@main() #0 {");
    for (mode, expected) in [("preserve", [1; 4]), ("ftz", [0; 4])] {
        let code = format!("{code}\nattributes #0 = {{ \"fp32-denorm-mode\"=\"{mode}\" }}");
        assert_eq!(dispatch(&parse(&code), 1, Options::default()).unwrap().0, expected);
    }
}

#[test]
fn threads_give_the_result_of_running_groups_in_order() {
    let independent = "put %id\n ret void";
    let chained = "%before = sub i32 %at, 4
        %loaded = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %out, i32 %before, i32 undef)
        %v = extractvalue %dx.types.ResRet.i32 %loaded, 0\n %step = icmp ne i32 %id, 0\n %one = zext i1 %step to i32
        %next = add i32 %v, %one\n put %next\n ret void";
    for code in [independent, chained, "ticket %t\n put %t\n ret void"] {
        let (words, _) = dispatch(&shader(1, code), 50, Options { threads: 4, ..Options::default() }).unwrap();
        assert_eq!(words, Vec::from_iter(0..50));
    }
}
