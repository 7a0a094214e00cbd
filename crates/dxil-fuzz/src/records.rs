//! The target that reads what an instrumented shader wrote.
//!
//! An input is framed as a container, so that one change stays within one part: the map, the buffers, and an expression
//! for the debugger. The map of a trace has the shader's HLSL in it.

use std::hint::black_box;
use std::io::sink;

use dxil::container::{Container, FourCC, Part};
use dxil::debugger::{Moment, Recording};
use dxil::exec::pipeline::Pipeline;
use dxil::exec::{Options, Slot};
use dxil::instrumentation::{Export, Kind, Map, Plan, Present, Report, Surroundings};
use dxil::shader::{ResourceClass, Stage};
use fastrand::Rng;

use crate::{accept, dice, fixtures, pipelines};

const MAP: FourCC = FourCC(*b"JSON");
const BUFFER: FourCC = FourCC(*b"DATA");
const EXPRESSION: FourCC = FourCC(*b"EXPR");

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (file, names) in pipelines::runs().filter(|(_, names)| names.contains("shaders/")) {
        seeds.extend(
            Kind::ALL.iter().flat_map(|&kind| (0..3).filter_map(|at| seed(file, &names, at, kind)).collect::<Vec<_>>()),
        );
    }
    for (name, _) in fixtures::named(".dxil").filter(|(name, _)| name.contains("/debug/")) {
        let file = fixtures::file(if name.contains("/traps/") { "traps/compute.yaml" } else { "debug/compute.yaml" });
        seeds.extend(seed(file, name, 0, Kind::Trace));
    }
    // The executor has no pipeline for rays.
    seeds.extend(seed(fixtures::file("debug/compute.yaml"), "shaders/rays.dxil", 0, Kind::RayLog));
    seeds
}

/// Instruments the shader at `position` among `names`, and runs them all.
fn seed(file: &[u8], names: &str, position: usize, kind: Kind) -> Option<Vec<u8>> {
    let pipeline = Pipeline::parse(str::from_utf8(file).ok()?).ok()?;
    let mut shaders = names.split(' ').map(fixtures::shader).collect::<Option<Vec<_>>>()?;
    let mut plan: Plan = format!("{kind},size=4096").parse().unwrap_or(kind.into());
    let amplified = shaders[0].facts.stage == Stage::Amplification;
    plan.surroundings =
        Surroundings { target: pipeline.target_size(), groups: pipeline.groups(), amplified, on_cpu: true };
    let map = dxil::instrumentation::instrument(shaders.get_mut(position)?, &plan).ok()?;
    let slot = |space, register| Slot::Register { class: ResourceClass::Uav, space, register };
    let mut buffers: Vec<_> = map.buffers().map(|it| (slot(it.space, it.register), it.initial_content())).collect();
    // A run that fails leaves buffers too.
    let _ = pipeline.run_with(&shaders.iter().collect::<Vec<_>>(), &Options::default(), &mut buffers);

    let part = |name, data: &[u8]| Part { name, data: data[..data.len().min(1 << 15)].to_vec().into() };
    let mut parts = vec![Part { name: MAP, data: serde_json::to_vec(&map).ok()?.into() }];
    parts.extend(buffers.iter().map(|(_, bytes)| part(BUFFER, bytes)));
    parts.extend((kind == Kind::Trace).then(|| part(EXPRESSION, b"(id.x + 1) * -2.5 < n % 3 << 1 && !a[2].xy")));
    Container { parts, ..Container::default() }.to_bytes().ok()
}

pub fn run(input: &[u8]) -> Option<()> {
    let container = Container::parse(input).ok()?;
    let map = accept(Map::from_json(str::from_utf8(container.part(MAP)?).ok()?))?;
    let buffers: Vec<_> = container.parts.iter().filter(|part| part.name == BUFFER).map(|part| &part.data).collect();
    if let Some(recording) = accept(Recording::open(&map, buffers.first()?, 1)) {
        let expression = String::from_utf8_lossy(container.part(EXPRESSION).unwrap_or_default());
        step_through(&recording, &expression, &mut dice(input));
    }
    accept(map.decode(&buffers))?.iter().for_each(present);
    Some(())
}

/// Gives a report in each of its forms.
pub fn present(report: &Report) {
    black_box((report.to_string(), report.is_clean(), accept(serde_json::to_writer(sink(), report))));
    Export::ALL.iter().for_each(|&format| drop(black_box(report.findings.export(format))));
}

/// Writes a recording in one of its forms, and looks around at one of its steps.
pub fn step_through(recording: &Recording, expression: &str, random: &mut Rng) {
    let write = [Recording::write_text, Recording::write_json, Recording::write_html][random.usize(..3)];
    accept(write(recording, &mut sink()));
    black_box(recording.notes());
    let moment = Moment { step: random.usize(..recording.len()), is_after: random.bool() };
    for frame in recording.stack(moment) {
        black_box(accept(recording.evaluate(frame, expression)).map(|value| value.to_string()));
        for variable in recording.locals(frame).into_iter().chain(recording.statics(moment)) {
            black_box((recording.value(variable.part, moment).to_string(), recording.writers(variable.part)));
            let part = random.choice(["", ".x", "[1]", "[1][2]", "._m01", " + 1"]).unwrap_or_default();
            black_box(accept(recording.evaluate(frame, &format!("{}{part}", variable.name))).map(|it| it.to_string()));
        }
    }
}
