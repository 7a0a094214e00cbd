//! `cargo xtask quality`: the code that our `-O3` makes of DXC's `-Od` output, beside DXC's own `-O3`.
//!
//! Executed instructions are counted on `equiv`'s inputs. Where we keep more loops than DXC, our size counts as no
//! less than DXC's, so that leaving a loop rolled earns nothing.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use dxil::analysis::{Dominators, Loops};
use dxil::container::DebugInput;
use dxil::exec::equiv::{self, equiv};
use dxil::shader::Shader;
use dxil::{Log, Pipeline, Program};
use rayon::prelude::*;

use crate::cpu_time;
use crate::samples::{self, Selection};

/// Compare our -O3 of each NAME.od.dxil with DXC's NAME.o3.dxil: size, executed instructions, local memory
#[derive(clap::Args)]
pub struct Quality {
    #[command(flatten)]
    selection: Selection,
    /// Sets of inputs for each shader
    #[arg(long, default_value_t = 4)]
    trials: u32,
    /// Our passes, such as "-O3 sink"
    #[arg(long, default_value = "-O3", allow_hyphen_values = true)]
    passes: Pipeline,
    /// Start from each NAME.hl.bc instead
    #[arg(long)]
    high_level: bool,
}

const MEASURES: [&str; 4] = ["instructions", "executed", "local loads and stores", "loops"];

/// Ours and DXC's, for each of [`MEASURES`].
type Figures = [[u64; 2]; MEASURES.len()];

impl Quality {
    /// Prints the shaders that come out worst, and the totals.
    pub fn run(self) -> Result<()> {
        let paths = self.selection.ending_with(&[if self.high_level { ".hl.bc" } else { ".od.dxil" }])?;
        let measured = |path: &PathBuf| self.measure(path).with_context(|| path.display().to_string());
        let results: Vec<_> = paths.par_iter().map(measured).collect::<Result<_>>()?;
        let kept = paths.iter().zip(results).filter_map(|(path, result)| result.map(|(row, time)| (path, row, time)));
        let (paths, rows, times): (Vec<_>, Vec<Figures>, Vec<Duration>) = kept.collect();
        println!("our passes take {:.1?} of processor time", times.iter().sum::<Duration>());
        let ratio = |[ours, theirs]: [u64; 2]| ours as f64 / theirs.max(1) as f64;
        println!("{} shaders\n{:24} {:>13} {:>13} {:>6}", rows.len(), "", "ours", "DXC", "ratio");
        for (column, name) in MEASURES.iter().enumerate() {
            let total @ [ours, theirs] = [0, 1].map(|side| rows.iter().map(|row| row[column][side]).sum());
            println!("{name:24} {ours:13} {theirs:13} {:6.3}", ratio(total));
            let mut worse: Vec<_> = paths
                .iter()
                .zip(&rows)
                .map(|(path, row)| (path, row[column]))
                .filter(|(_, [ours, theirs])| ours > theirs)
                .collect();
            worse.sort_by(|a, b| ratio(b.1).total_cmp(&ratio(a.1)));
            for &(path, pair @ [ours, theirs]) in worse.iter().take(8) {
                println!("{:24} {ours:13} {theirs:13} {:6.3}  {}", "", ratio(pair), samples::name(path));
            }
        }
        Ok(())
    }

    fn measure(&self, path: &Path) -> Result<Option<(Figures, Duration)>> {
        let mut ours = dxil::load(&samples::read(path)?, DebugInput::Embedded)?;
        let start = cpu_time::of_thread();
        if let Err(error) = self.passes.clone().with_wave_size("any").run(&mut ours, &mut Log::default()) {
            println!("{} is left out: {error}", path.display());
            return Ok(None);
        }
        let time = cpu_time::of_thread() - start;
        Ok(Some((compare(&ours, path, self.trials)?, time)))
    }
}

fn compare(ours: &Program, path: &Path, trials: u32) -> Result<Figures> {
    let theirs = samples::read_shader(&path.with_extension("").with_extension("o3.dxil"))?;
    let shaders = [ours.shader(), &theirs];
    let loops = shaders.map(loop_count);
    let [size, their_size] = shaders.map(|shader| shader.module.instruction_count() as u64);
    let report = equiv(shaders[0], shaders[1], &equiv::Options { trials, ..Default::default() })?;
    if let Some(difference) = &report.difference {
        println!("{}: differs from DXC's -O3 in {}", path.display(), difference.place);
    }
    let counts = report.sides.each_ref().map(|side| side.counts);
    Ok([
        [if loops[0] > loops[1] { size.max(their_size) } else { size }, their_size],
        counts.map(|counts| counts.instructions),
        counts.map(|counts| counts.local_accesses),
        loops,
    ])
}

fn loop_count(shader: &Shader) -> u64 {
    shader.module.bodies.iter().map(|(_, body)| Loops::new(body, &Dominators::new(body)).all().len() as u64).sum()
}
