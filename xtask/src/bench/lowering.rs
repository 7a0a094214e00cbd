//! Lowering, beside all that DXC does after its front end: its time for a whole shader, less its time for `-fcgl`.

use std::time::Duration;

use anyhow::{Context, Result};
use dxil::analysis::Step;
use dxil::{Level, Pipeline};

use super::inputs::{Compiled, Inputs};
use super::jobs::keep;
use super::{Contestants, Sample, Timing, improve};
use crate::dxc::Dxc;
use crate::samples;

pub struct Job {
    pub name: &'static str,
    form: &'static str,
    level: Level,
    dxc_flags: &'static str,
}

pub const JOBS: &[Job] = &[
    Job { name: "lower at -O3 and sign", form: ".hl.bc", level: Level::O3, dxc_flags: "-O3" },
    Job {
        name: "lower at -Od and sign, with debug info",
        form: ".hl-debug.bc",
        level: Level::O0,
        dxc_flags: "-Od -Zi -Qembed_debug",
    },
];

impl Job {
    pub fn time(&self, contestants: &mut Contestants, inputs: &Inputs, rounds: u32) -> Result<Timing> {
        let pipeline = Pipeline::from(self.level).with_wave_size("any");
        let passes: Vec<String> = pipeline.steps.iter().map(as_argument).collect();
        let (passes, mut timing) = (passes.iter().map(String::as_str).collect::<Vec<_>>(), Timing::default());
        for Compiled { path, source, flags } in inputs.with_sources(self.form)? {
            let (input, text) = (samples::read(&path)?, samples::read(&source)?);
            let file = source.to_str().context("DXC needs a path in Unicode")?;
            let whole: Vec<&str> = flags.split(' ').chain(self.dxc_flags.split(' ')).chain([file]).collect();
            let front = [&whole[..], &["-fcgl"]].concat();
            let (mut sample, mut their_front) = (Sample::new(path), Duration::MAX);
            let is_done = (0..rounds).all(|_| {
                let mut compile = |best, arguments: &[&str]| {
                    improve(best, || keep(contestants.dxc.compile(&text, arguments))).is_ok()
                };
                improve(&mut sample.by_crate, || keep(dxil::optimize(&input, &pipeline))).is_ok()
                    && compile(&mut sample.theirs, &whole)
                    && compile(&mut their_front, &front)
            });
            if is_done {
                sample.theirs = sample.theirs.saturating_sub(their_front);
                contestants
                    .time_com(&mut sample, rounds, |library| keep(library.optimize_and_sign(&input, &passes)?))?;
            }
            timing.add(is_done.then_some(sample));
        }
        contestants.time_command(timing, &format!("opt -{:?} --wave-size any --out-dir out", self.level), rounds)
    }
}

fn as_argument(step: &Step) -> String {
    let options = step.options.given().iter().map(|(key, value)| format!(",{key}={value}"));
    format!("-{}{}", step.pass.name, options.collect::<String>())
}
