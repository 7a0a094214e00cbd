//! Each pass alone, with its default options and no cached analysis, on a shape at two sizes.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Context, Result};
use dxil::analysis::{Group, Pass, Session};
use dxil::shader::Shader;
use dxil::{DebugInput, Level, Log, Pipeline, SaveOptions};

use super::MOST_GROWTH;
use super::shapes::Shape;
use crate::{cpu_time, samples};

/// How many times smaller the shaders are than for the command, since no process has to start.
const SHRINK: usize = 5;

/// A run on the large shader that is quicker than this shows only whether the shader fits the processor's caches.
const NOTICEABLE: Duration = Duration::from_millis(5);

/// Most passes have work at `-O0`; those that reshape loops and branches only once the code is tidy.
const LEVELS: [Level; 2] = [Level::O0, Level::O1];

/// Prints the passes that grow too fast on a shape: of those `chosen`, or else of all.
pub fn list_cliffs(shape: &Shape, chosen: &[&'static Pass], rounds: NonZeroU32) -> Result<()> {
    let runs_on_dxil = |pass: &&Pass| !matches!(pass.group, Group::Lower | Group::Accepted);
    let passes = if chosen.is_empty() { dxil::registry::all().filter(runs_on_dxil).collect() } else { chosen.to_vec() };
    let [small, large] = [1, 10].map(|times| high_level(shape, shape.size / SHRINK * times));
    let (small, large, mut cliffs) = (small?, large?, 0);
    for level in LEVELS {
        let shaders = [lowered(&small, level)?, lowered(&large, level)?];
        for &pass in &passes {
            let Some(times @ [small, large]) = best_times(pass, &shaders, rounds) else { continue };
            let (growth, is_cliff) = (large.div_duration_f64(small), is_cliff(times));
            cliffs += usize::from(is_cliff);
            if is_cliff || !chosen.is_empty() {
                let (name, mark) = (pass.name, if is_cliff { "  CLIFF" } else { "" });
                println!("{:20} -{level:?} {name:44} {small:8.1?} -> {large:8.1?} {growth:6.1}x{mark}", shape.name);
            }
        }
    }
    println!("{:20} {} passes, {cliffs} cliffs", shape.name, passes.len());
    Ok(())
}

fn high_level(shape: &Shape, size: usize) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    shape.compile(size, folder.path()).context(shape.name)?;
    samples::read(&folder.path().join("high-level.bc"))
}

fn lowered(input: &[u8], level: Level) -> Result<Shader> {
    let mut program = dxil::load(input, DebugInput::Embedded)?;
    Pipeline::from(level).with_wave_size("any").run(&mut program, &mut Log::default())?;
    // Read afresh, without the room that removed instructions keep.
    let bytes = dxil::save_unsigned(program, &SaveOptions::default())?.container;
    samples::shader(&bytes)
}

fn is_cliff([small, large]: [Duration; 2]) -> bool {
    large > NOTICEABLE && large.div_duration_f64(small) > MOST_GROWTH
}

/// The times on both shaders, unless the pass refuses them. Only what looks like a cliff is timed on the large one again.
fn best_times(pass: &'static Pass, [small, large]: &[Shader; 2], rounds: NonZeroU32) -> Option<[Duration; 2]> {
    let mut best = [(0..rounds.get()).map(|_| time(pass, small)).min()??, time(pass, large)?];
    for _ in 1..rounds.get() {
        if is_cliff(best) {
            best[1] = best[1].min(time(pass, large)?);
        }
    }
    Some(best)
}

fn time(pass: &'static Pass, shader: &Shader) -> Option<Duration> {
    let (mut shader, mut session) = (shader.clone(), Session::default());
    let start = cpu_time::of_thread();
    session.run(&mut shader, &pass.into()).ok()?;
    Some(cpu_time::of_thread() - start)
}
