//! Stepping through shaders, held to twins in Rust that compute what each line leaves in each variable.

mod shaders;
mod traps;
mod twin;

use dxil::debugger::{Content, Moment, Recording};
use dxil::exec::pipeline::Pipeline;
use dxil::instrumentation::trace::Number;
use dxil::{Level, Subject};

use self::twin::{Snapshot, Twin};

const THREADS: u32 = 8;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/debug/{name}", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

fn record(shader: &[u8], thread: u32) -> Recording {
    let file = Pipeline::parse(str::from_utf8(&fixture("compute.yaml")).unwrap()).unwrap();
    dxil::debug(&file, &[shader], Subject::Thread([thread, 0, 0])).unwrap()
}

/// A way to compile a shader.
struct Form {
    name: &'static str,
    /// What DXC made, and the level at which we take it from there.
    file: &'static str,
    level: Option<Level>,
    /// Whether every line has to have its step, and every variable its value.
    is_whole: bool,
}

const FORMS: &[Form] = &[
    Form { name: "DXC's -Od", file: "od.dxil", level: None, is_whole: true },
    Form { name: "DXC's -O3", file: "o3.dxil", level: None, is_whole: false },
    Form { name: "our -O3 of DXC's -Od", file: "od.dxil", level: Some(Level::O3), is_whole: false },
    Form { name: "our -O0", file: "hl.bc", level: Some(Level::O0), is_whole: true },
    Form { name: "our -O3", file: "hl.bc", level: Some(Level::O3), is_whole: false },
];

/// Each variable that a step can see: its name, and its scalars.
fn variables(recording: &Recording, step: usize) -> Vec<(&str, Vec<Content>)> {
    let moment = Moment::after(step);
    let all = recording.locals(recording.stack(moment)[0]).into_iter().chain(recording.statics(moment));
    all.map(|variable| (&*variable.name, recording.value(variable.part, moment).scalars())).collect()
}

fn real(number: Number) -> f64 {
    match number {
        Number::Bool(value) => value.into(),
        Number::Int(value) => value as f64,
        Number::Uint(value) => value as f64,
        Number::Float(value) => value.into(),
        Number::Double(value) => value,
    }
}

/// Whether a step is at the snapshot's place, sees its variables, and shows no other value.
fn agrees(recording: &Recording, step: usize, snapshot: &Snapshot) -> bool {
    let stack = recording.stack(Moment::after(step));
    let shown = variables(recording, step);
    let is_right = |(name, scalars): &(&str, Vec<Content>)| {
        let Some((_, expected)) = snapshot.variables.iter().find(|(own, _)| own == name) else { return false };
        let is_same = |(content, expected): (&Content, &f64)| content.number().is_none_or(|it| real(it) == *expected);
        *scalars == [Content::Lost] || scalars.len() == expected.len() && scalars.iter().zip(expected).all(is_same)
    };
    stack.iter().rev().map(|frame| (frame.function, frame.spot.line)).eq(snapshot.stack.iter().copied())
        && shown.iter().all(is_right)
        && snapshot.variables[snapshot.statics..].iter().all(|(name, _)| shown.iter().any(|(own, _)| own == name))
}

/// Checks one run. Gives how many values it shows, and the names of the variables that lack one.
fn compare(recording: &Recording, twin: &Twin, form: &Form) -> Result<(usize, Vec<String>), String> {
    let (mut snapshots, mut count, mut lacking) = (twin.snapshots.iter(), 0, Vec::new());
    let may_skip = |snapshot: &Snapshot| !form.is_whole || snapshot.is_optional;
    for step in 0..recording.len() {
        let next = snapshots.find(|snapshot| agrees(recording, step, snapshot) || !may_skip(snapshot));
        let shown = variables(recording, step);
        let Some(snapshot) = next.filter(|snapshot| agrees(recording, step, snapshot)) else {
            return Err(format!("step {} shows {shown:?}, and the twin has {next:?}", step + 1));
        };
        count += shown.iter().flat_map(|(_, scalars)| scalars).filter(|it| it.number().is_some()).count();
        for (name, expected) in &snapshot.variables {
            let scalars = shown.iter().find(|(own, _)| own == name).map_or(&[][..], |(_, scalars)| scalars);
            let has = |at: usize| scalars.get(at).is_some_and(|content| content.number().is_some());
            lacking.extend((0..expected.len()).any(|at| !expected[at].is_nan() && !has(at)).then(|| name.to_string()));
        }
    }
    snapshots.find(|it| !may_skip(it)).map_or(Ok((count, lacking)), |missed| Err(format!("no step for {missed:?}")))
}

/// Holds every thread of every form to the twin. `dropped` are the variables of which DXC's `-Od` loses a value.
fn check(name: &str, dropped: &[&str], run: fn(&mut Twin, u32)) {
    let source = String::from_utf8(fixture(&format!("{name}.hlsl"))).unwrap();
    let mut faults = Vec::new();
    for form in FORMS {
        let compiled = fixture(&format!("{name}.{}", form.file));
        let shader = form.level.map_or(compiled.clone(), |level| dxil::optimize(&compiled, &level.into()).unwrap());
        let mut values = 0;
        let mut check_thread = |thread| {
            let (recording, mut text) = (record(&shader, thread), Vec::new());
            recording.write_text(&mut text).unwrap();
            let outcome = compare(&recording, &Twin::run(&source, thread, run), form).and_then(|(count, lacking)| {
                values += count;
                let lacking = lacking
                    .iter()
                    .find(|name| form.is_whole && (form.level.is_some() || !dropped.contains(&name.as_str())));
                lacking.map_or(Ok(()), |name| Err(format!("`{name}` lacks a value")))
            });
            outcome
                .err()
                .map(|fault| format!("{}, thread {thread}: {fault}\n{}", form.name, String::from_utf8_lossy(&text)))
        };
        faults.extend((0..THREADS).find_map(&mut check_thread));
        // To show nothing would be right, and of no use.
        faults.extend((values < 2 * THREADS as usize).then(|| format!("{}: only {values} values show", form.name)));
        println!("{name}, {}: {values} values", form.name);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
