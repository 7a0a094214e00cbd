//! What checking finds, and what it leaves alone.

use dxil_exec::{Fault, Options, Thread};

use crate::{dispatch, parse, shader, text};

/// Each finding's kind, and the x of its thread in the group.
fn findings(groups: u32, code: &str) -> Vec<(Fault, u32)> {
    let (_, found) = dispatch(&shader(8, code), groups, Options { check: true, ..Options::default() }).unwrap();
    let x = |thread| if let Thread::InGroup { thread: [x, ..], .. } = thread { x } else { panic!("{thread}") };
    found.iter().map(|finding| (finding.fault, x(finding.thread))).collect()
}

const WRITE_OWN: &str = "%p.index = and i32 %id, 7\n slot %p\n store i32 %id, i32 addrspace(3)* %p\n";
const READ_NEIGHBOUR: &str =
    "%q.index = xor i32 %p.index, 1\n slot %q\n %v = load i32, i32 addrspace(3)* %q\n put %v\n ret void";

#[test]
fn a_race_needs_a_missing_barrier() {
    assert_eq!(findings(2, &format!("{WRITE_OWN} sync\n{READ_NEIGHBOUR}")), []);
    assert_eq!(findings(2, &format!("{WRITE_OWN}{READ_NEIGHBOUR}")), [(Fault::Race, 0)]);
    assert_eq!(findings(2, "ticket %t\n put %t\n ret void"), []);
}

#[test]
fn groups_race_with_each_other() {
    let code = "%local = and i32 %at, 31
        call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %local, i32 undef, i32 %id, i32 undef, i32 undef, i32 undef, i8 1)
        ret void";
    assert_eq!([findings(1, code), findings(2, code)], [vec![], vec![(Fault::Race, 0)]]);
}

fn barrier(mode: u32) -> String {
    format!("call void @dx.op.barrier(i32 80, i32 {mode})\n")
}

#[test]
fn a_threads_later_accesses_do_not_hide_its_write() {
    let code = |between: &str| {
        format!(
            "%p.index = and i32 0, 0\n slot %p\n %c = icmp eq i32 %id, 0\n br i1 %c, label %clear, label %add
            clear:\n store i32 0, i32 addrspace(3)* %p\n br label %add
            add:\n{between}\n %old = atomicrmw add i32 addrspace(3)* %p, i32 1 seq_cst\n ret void"
        )
    };
    assert_eq!([findings(1, &code("")), findings(1, &code("sync"))], [vec![(Fault::Race, 1)], vec![]]);
}

#[test]
fn a_device_fence_orders_groups_only_in_coherent_resources() {
    let code = format!(
        "%local = and i32 %at, 31
        call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %local, i32 undef, i32 %id, i32 undef, i32 undef, i32 undef, i8 1)
        {} ret void",
        barrier(11)
    );
    assert_eq!(findings(2, &code), [(Fault::Race, 0)]);
    let coherent = parse(&text(8, &code).replace("i32 11, i1 false", "i32 11, i1 true"));
    assert_eq!(dispatch(&coherent, 2, Options { check: true, ..Options::default() }).unwrap().1, []);
}

#[test]
fn any_barrier_orders_a_read_but_a_write_needs_its_fence() {
    let read = "%other = xor i32 %at, 4
        %r = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %out, i32 %other, i32 undef)
        %v = extractvalue %dx.types.ResRet.i32 %r, 0
        %p.index = and i32 %id, 7\n slot %p\n store i32 %v, i32 addrspace(3)* %p\n";
    let races = |steps: &[&str]| !findings(1, &format!("{} ret void", steps.concat())).is_empty();
    let (write, sync, fence) = ("put %id\n", "sync\n", &barrier(2));
    assert!(races(&[read, write]) && !races(&[read, sync, write]));
    assert!(races(&[write, sync, read]) && !races(&[write, &barrier(3), read]));
    assert!(races(&[fence, write, sync, read]) && !races(&[write, fence, sync, read]));
}

#[test]
fn bad_reads_name_the_first_thread() {
    let code = "%p.index = mul i32 %id, 50\n slot %p\n %v = load i32, i32 addrspace(3)* %p\n put %v\n ret void";
    assert_eq!(findings(1, code), [(Fault::Uninitialized, 0), (Fault::OutOfBounds, 6)]);
    assert_eq!(findings(129, "put %id\n ret void"), [(Fault::OutOfBounds, 0)]);
}

#[test]
fn divergence_is_a_fault_for_barriers_and_lane_reads() {
    let in_branch = |code| {
        findings(
            1,
            &format!(
                "%c = icmp ugt i32 %id, 2\n br i1 %c, label %some, label %end\n some:\n{code}\n br label %end\n end:\n ret void"
            ),
        )
    };
    assert_eq!(in_branch("sync"), [(Fault::DivergentBarrier, 3)]);
    assert_eq!(
        in_branch("%v = call i32 @dx.op.waveReadLaneAt.i32(i32 117, i32 %id, i32 0)"),
        [(Fault::InactiveLane, 3)]
    );
    assert_eq!(in_branch("%v = call i32 @dx.op.waveReadLaneAt.i32(i32 117, i32 %id, i32 7)"), []);
}

#[test]
fn only_the_first_nan_is_reported() {
    let code =
        "%f = uitofp i32 %id to float\n %d = fsub float 4.0, %f\n %root = call float @dx.op.unary.f32(i32 24, float %d)
        %twice = fadd float %root, %root\n putf %twice\n ret void";
    assert_eq!(findings(1, code), [(Fault::Nan, 5)]);
}
