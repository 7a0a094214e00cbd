//! Lowering, beside all that DXC does after its front end: its time for a whole shader, less its time for `-fcgl`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use dxil::analysis::Step;
use dxil::{Level, Pipeline};

use super::jobs::keep;
use super::{Contestants, Timing, improve, process};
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
    /// The sources are in the folder `shaders` beside `folder`, and their flags in its manifest.
    pub fn time(&self, contestants: &mut Contestants, folder: &Path, rounds: u32) -> Result<Timing> {
        let manifest = String::from_utf8(samples::read(&folder.join("manifest.tsv"))?)?;
        let pipeline = Pipeline::from(self.level).with_wave_size("any");
        let passes: Vec<String> = pipeline.steps.iter().map(as_argument).collect();
        let (passes, mut by_com) = (passes.iter().map(String::as_str).collect::<Vec<_>>(), Duration::ZERO);
        let (mut timing, mut by_crate, mut paths) = (Timing::default(), Duration::ZERO, Vec::new());
        for row in manifest.lines().skip(1) {
            let [name, flags, ..] = row.split('\t').collect::<Vec<_>>()[..] else { continue };
            let (path, source) =
                (folder.join(format!("{name}{}", self.form)), folder.join(format!("../shaders/{name}.hlsl")));
            let (input, text) = (samples::read(&path)?, samples::read(&source)?);
            let file = source.to_str().context("DXC needs a path in Unicode")?;
            let whole: Vec<&str> = flags.split(' ').chain(self.dxc_flags.split(' ')).chain([file]).collect();
            let front = [&whole[..], &["-fcgl"]].concat();
            let [mut ours, mut theirs, mut their_front] = [Duration::MAX; 3];
            let is_done = (0..rounds).all(|_| {
                let mut compile = |best, arguments: &[&str]| {
                    improve(best, || keep(contestants.dxc.compile(&text, arguments))).is_ok()
                };
                improve(&mut ours, || keep(dxil::optimize(&input, &pipeline))).is_ok()
                    && compile(&mut theirs, &whole)
                    && compile(&mut their_front, &front)
            });
            if is_done {
                (timing.theirs, by_crate) = (timing.theirs + theirs.saturating_sub(their_front), by_crate + ours);
                let mut best = Duration::MAX;
                let through_com = || keep(contestants.library.optimize_and_sign(&input, &passes)?);
                (0..rounds)
                    .try_for_each(|_| improve(&mut best, through_com))
                    .with_context(|| format!("{name}, by COM"))?;
                by_com += best;
                paths.push(path);
            } else {
                timing.left_out += 1;
            }
        }
        let arguments = format!("opt -{:?} --wave-size any --out-dir out", self.level);
        let batch = |_| process::time_batch(&contestants.command, &arguments, paths.iter().map(|path| &**path));
        let by_command = (0..rounds).map(batch).collect::<Result<Vec<_>>>()?.into_iter().min();
        Ok(Timing { files: paths.len(), by_crate: Some(by_crate), by_com: Some(by_com), by_command, ..timing })
    }
}

fn as_argument(step: &Step) -> String {
    let options = step.options.given().iter().map(|(key, value)| format!(",{key}={value}"));
    format!("-{}{}", step.pass.name, options.collect::<String>())
}
