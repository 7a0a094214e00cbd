//! Shaders whose debug records, believed as they stand, give wrong values. Their buffer starts with 3, 5, 7, 0, 1, 2.

use dxil::debugger::{Moment, Recording};
use dxil::exec::pipeline::Pipeline;
use dxil::{Level, Subject};

use crate::fixture;

const GONE: &str = "<optimized away>";

fn record(name: &str, level: Option<Level>) -> Recording {
    let file = Pipeline::parse(str::from_utf8(&fixture("traps/compute.yaml")).unwrap()).unwrap();
    let compiled = fixture(&format!("traps/{name}"));
    let shader = level.map_or(compiled.clone(), |level| dxil::optimize(&compiled, &level.into()).unwrap());
    dxil::debug(&file, &[shader], Subject::Thread([0; 3])).unwrap()
}

/// Checks what expressions give after the last step of their lines.
#[track_caller]
fn shows(recording: &Recording, expected: &[(u32, &str, &str)]) {
    let mut text = Vec::new();
    recording.write_text(&mut text).unwrap();
    for &(line, expression, value) in expected {
        let step = (0..recording.len()).rfind(|&step| recording.history.spot(step).line == line);
        let shown = step.map(|step| recording.evaluate(recording.stack(Moment::after(step))[0], expression));
        let shown = shown.map(|outcome| outcome.map_or_else(|error| error, |value| value.to_string()));
        assert_eq!(shown.as_deref(), Some(value), "{expression} at {line} of\n{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn a_later_copy_is_not_taken_for_the_initializer() {
    shows(&record("swap.o3.dxil", None), &[(3, "a", "3"), (3, "b", GONE)]);
    shows(&record("swap.hl.bc", Some(Level::O3)), &[(3, "a", "3"), (3, "b", GONE)]);
    shows(&record("copy.o3.dxil", None), &[(7, "p", GONE), (7, "q", "7")]);
}

#[test]
fn what_deleted_code_assigns_is_gone() {
    shows(&record("deleted.od.dxil", None), &[(4, "x", "3"), (7, "x", GONE), (8, "y", "3"), (11, "y", GONE)]);
    shows(&record("deleted_call.od.dxil", None), &[(9, "g", "4"), (11, "g", GONE), (11, "k", "40")]);
    shows(&record("nested.od.dxil", None), &[(4, "y", "5"), (11, "x", GONE), (11, "y", GONE)]);
}

#[test]
fn line_directives_lose_no_steps() {
    let recording = record("line.od.dxil", None);
    shows(&recording, &[(4, "x", "3"), (6, "x", "8"), (8, "x", "8")]);
    assert_eq!(recording.notes(), [""; 0]);
}

#[test]
fn the_compilers_own_macros_leave_no_stale_value() {
    shows(&record("version.od.dxil", None), &[(4, "x", "3"), (8, "x", GONE)]);
    let recording = record("include.od.dxil", None);
    shows(&recording, &[(8, "x", GONE)]);
    assert!(recording.notes()[0].contains("`#if`"));
}

#[test]
fn arguments_change_when_the_call_returns() {
    shows(&record("alias.hl.bc", Some(Level::O0)), &[(8, "z", "13")]);
    shows(&record("alias.od.dxil", None), &[(8, "z", "13")]);
    shows(&record("base.hl.bc", Some(Level::O0)), &[(6, "d.a", "8"), (6, "d.v", "5")]);
}

#[test]
fn statics_of_one_name_stay_apart() {
    for recording in [record("namesakes.od.dxil", None), record("namesakes.hl.bc", Some(Level::O0))] {
        shows(&recording, &[(2, "A::g", "4"), (2, "C::g", "2"), (3, "C::g", "10"), (8, "C::g", "10")]);
        let mut names: Vec<_> = recording.statics(Moment::after(0)).iter().map(|it| &*it.name).collect();
        names.sort_unstable();
        assert_eq!(names, ["A::g", "C::g", "n", "n#2"]);
    }
}

#[test]
fn false_records_of_the_optimizer_are_not_believed() {
    shows(&record("mask.o3.dxil", None), &[(4, "u", GONE)]);
    shows(&record("mask_shared.o3.dxil", None), &[(5, "n", "7"), (5, "u", GONE)]);
    shows(
        &record("mask_reread.o3.dxil", None),
        &[(14, "u", GONE), (14, "w", GONE), (14, "kept", "7"), (14, "sum", "17")],
    );
    shows(&record("atomic.o3.dxil", None), &[(5, "old", GONE)]);
}
