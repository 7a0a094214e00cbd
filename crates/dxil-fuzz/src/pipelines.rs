//! The target that reads pipeline files. The first line of an input is a comment that names fixtures as its shaders.

use std::hint::black_box;

use dxil::Subject;
use dxil::exec::Options;
use dxil::exec::pipeline::{Listing, Pipeline};
use dxil::instrumentation::{Kind, Plan};
use dxil::shader::Shader;
use fastrand::Rng;

use crate::shaders::BUDGET;
use crate::{accept, dice, fixtures, records};

/// A file may ask for much more, and then rightly takes long.
const MOST_BYTES: usize = 1 << 16;
const MOST_GROUPS: u64 = 16;
const MOST_VERTEX_DIGITS: usize = 2;

/// The files whose shaders have other names.
const OTHER_SHADERS: [(&str, &str); 7] = [
    ("run/draw.yaml", "run/draw.vs.dxil run/draw.ps.dxil"),
    ("run/meshes.yaml", "run/meshes.as.dxil run/meshes.ms.dxil run/meshes.ps.dxil"),
    ("shaders/meshes.yaml", "shaders/meshes.as.dxil shaders/meshes.ms.dxil shaders/meshes.ps.dxil"),
    ("shaders/screen.yaml", "shaders/screen.dxil shaders/paint.dxil"),
    ("shaders/access.yaml", "shaders/access.heap.dxil"),
    ("debug/compute.yaml", "debug/loops.od.dxil"),
    ("tests/rare_keys.yaml", "debug/loops.o3.dxil"),
];

/// Each pipeline file, with the names of its shaders.
pub fn runs() -> impl Iterator<Item = (&'static [u8], String)> {
    let namesakes = fixtures::named(".yaml").map(|(name, file)| (file, name.replace(".yaml", ".dxil")));
    let others = OTHER_SHADERS.into_iter().map(|(name, shaders)| (fixtures::file(name), shaders.to_owned()));
    namesakes.filter(|(_, shader)| fixtures::all(shader).next().is_some()).chain(others)
}

pub fn seeds() -> Vec<Vec<u8>> {
    runs().map(|(file, shaders)| [format!("# {shaders}\n").as_bytes(), file].concat()).collect()
}

pub fn run(input: &[u8]) -> Option<()> {
    let names = str::from_utf8(input).ok()?.lines().next()?.split(' ').filter(|name| name.ends_with(".dxil"));
    execute(input, names.take(3).filter_map(fixtures::shader).collect(), &mut dice(input))
}

/// Runs a pipeline file plainly, with instrumentation, or in the debugger.
pub fn execute(file: &[u8], shaders: Vec<Shader>, random: &mut Rng) -> Option<()> {
    let text = str::from_utf8(file).ok()?;
    let pipeline = accept(Pipeline::parse(text)).filter(|pipeline| is_small(pipeline, text))?;
    let options = Options { check: random.bool(), budget: BUDGET, ..Options::default() };
    match random.u8(..8) {
        0 => {
            let plan = Plan::from(*random.choice(Kind::ALL)?);
            let observed = accept(dxil::run_instrumented(&pipeline, shaders, &plan, &options))?;
            observed.reports.iter().flatten().for_each(records::present);
        }
        1 => {
            let subject = random.choice([Subject::Thread([0; 3]), Subject::Vertex([0; 2]), Subject::Pixel([1; 2])])?;
            records::step_through(&accept(dxil::record(&pipeline, shaders, subject, 1, &options))?, "", random);
        }
        _ => {
            let outcome = accept(pipeline.run(&shaders.iter().collect::<Vec<_>>(), &options))?;
            let findings = outcome.shaders.iter().flat_map(|shader| &shader.findings).map(ToString::to_string);
            black_box(outcome.verdicts().map(|verdict| verdict.to_string()).chain(findings).collect::<String>());
            black_box(Listing(&outcome.buffers).to_string());
            accept(random.choice(&outcome.buffers)?.to_png());
        }
    }
    Some(())
}

fn is_small(pipeline: &Pipeline, text: &str) -> bool {
    let bytes: usize = pipeline.buffers().iter().flat_map(|buffer| &buffer.data).map(|data| data.len() + 8).sum();
    let groups: u64 = pipeline.groups().into_iter().flatten().map(u64::from).product();
    let is_short =
        |count: &str| count.split(|it: char| !it.is_alphanumeric()).take(4).all(|it| it.len() <= MOST_VERTEX_DIGITS);
    bytes <= MOST_BYTES && groups <= MOST_GROUPS && text.split("VertexCount").skip(1).all(is_short)
}
