//! What is done to a shader that has been read.

use std::hint::black_box;

use dxil::analysis::{Group, Step};
use dxil::container::DebugOutput;
use dxil::exec::equiv;
use dxil::instrumentation::Kind;
use dxil::shader::{Phase, Shader};
use dxil::{Level, Log, Pipeline, Program, SaveOptions};
use fastrand::Rng;

use crate::accept;

/// How many instructions the executor gets.
pub const BUDGET: u64 = 4000;

/// Runs a level, `own` passes, or some that the dice choose; then instruments or executes the result, and saves it.
pub fn exercise(mut program: Program, own: Option<Pipeline>, random: &mut Rng) -> Option<()> {
    let input = program.shader().clone();
    let is_dxil = input.facts.phase == Phase::Dxil;
    let pipeline = match (own, random.u8(..8)) {
        (Some(own), ..4) => own,
        (_, 0) if is_dxil => Pipeline::default(),
        (_, 0) => Level::O0.into(),
        (_, 1 | 4 | 5) => Level::O3.into(),
        (_, 2) => Pipeline::from(Level::O1).then(any_passes(random)),
        _ => any_passes(random),
    };
    accept(pipeline.run(&mut program, &mut Log::default()))?;
    // Only verified code is executed or instrumented.
    if dxil::ir::verify(&program.shader().module).is_ok() {
        match random.u8(..3) {
            0 => instrument(&mut program, random)?,
            1 => execute(if is_dxil { &input } else { program.shader() }, program.shader(), random),
            _ => {}
        }
    }
    save(program, random)
}

fn any_passes(random: &mut Rng) -> Pipeline {
    let passes: Vec<_> = dxil::registry::all().filter(|pass| pass.group != Group::Accepted).collect();
    let steps = (0..random.usize(1..8)).filter_map(|_| random.choice(&passes)).map(|&pass| Step::from(pass));
    Pipeline { steps: steps.collect(), ..Pipeline::default() }
}

pub fn instrument(program: &mut Program, random: &mut Rng) -> Option<()> {
    let kinds: Vec<_> = Kind::ALL.iter().filter(|kind| kind.fits(program.shader())).collect();
    let kind = **random.choice(&kinds)?;
    let mut plan = dxil::instrumentation::Plan::from(kind);
    plan.surroundings.target = Some([4, 4]);
    plan.surroundings.groups = Some([1; 3]);
    let map = accept(accept(program.edit_with_sources(|shader| dxil::instrumentation::instrument(shader, &plan)))?)?;
    black_box(map.to_json());
    Some(())
}

fn execute(first: &Shader, second: &Shader, random: &mut Rng) {
    let options = equiv::Options { seed: random.u64(..), trials: 1, ..equiv::Options::default() };
    accept(equiv::equiv_within(first, second, &options, BUDGET));
}

pub fn save(mut program: Program, random: &mut Rng) -> Option<()> {
    program.mark_changed();
    let debug = random.choice([DebugOutput::AsInput, DebugOutput::AsInput, DebugOutput::Embed, DebugOutput::Strip])?;
    let options = SaveOptions { debug, pdb_name: (random.u8(..8) == 0).then(|| "shader.pdb".to_owned()) };
    accept(dxil::save(program, &options)).map(drop)
}
