//! `dxil equiv`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dxil::container::DebugInput;
use dxil::exec::equiv::{Options, Report, Side, equiv};
use dxil::shader::Shader;
use serde_json::json;

use crate::failure::verdict;
use crate::files::Input;
use crate::options::{Reporting, lanes};
use crate::report;

/// Run two shaders on the same generated inputs, and show the first difference
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dxil equiv before.dxil after.dxil\n  dxil equiv a.ll b.ll --exact --trials 200")]
pub struct Equiv {
    /// The reference
    first: PathBuf,
    /// The shader that should do the same
    second: PathBuf,
    /// Allow no fast-math rounding, as after --strict-float
    #[arg(long)]
    exact: bool,
    /// Decides the inputs
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// Sets of inputs for each entry point; large or hard-to-reach code gets more
    #[arg(long, value_name = "N", default_value_t = Options::default().trials, value_parser = clap::value_parser!(u32).range(1..))]
    trials: u32,
    /// The lanes of a wave: 4, 8, 16, 32, 64 or 128 [default: several]
    #[arg(long, value_name = "N", value_parser = lanes)]
    wave_size: Option<u32>,
    /// Leave out the buffers in this register space, such as those of `dxil instrument`
    #[arg(long, value_name = "N")]
    ignore_space: Option<u32>,
    #[command(flatten)]
    reporting: Reporting,
}

impl Equiv {
    pub fn run(self) -> Result<()> {
        let (first, second) = (load(&self.first)?, load(&self.second)?);
        let Self { seed, trials, exact, wave_size, ignore_space: ignored_space, .. } = self;
        let options = Options { seed, trials, exact, wave_size, ignored_space };
        let names = [&self.first, &self.second].map(|path| path.display().to_string());
        let found = equiv(&first, &second, &options)
            .with_context(|| format!("cannot compare {} with {}", names[0], names[1]))?;
        report::print(match self.reporting {
            Reporting { json: true, .. } => as_json(&found)?,
            Reporting { quiet: true, .. } if found.difference.is_none() => String::new(),
            _ => as_text(&found, names),
        })?;
        verdict(found.difference.is_none())
    }
}

fn load(path: &Path) -> Result<Shader> {
    Input::new(path).parse(|bytes| Ok(dxil::load(&bytes, DebugInput::Embedded)?.into_shader()))
}

fn as_text(found: &Report, names: [String; 2]) -> String {
    let count = |number: u64| report::count(number as usize).to_string();
    let mut text = match &found.difference {
        Some(difference) => format!("different: {difference}\n"),
        None => {
            let (results, tolerated) = (count(found.results), count(found.tolerated_results));
            format!(
                "same: {results} results of {} trials agree, {tolerated} of them only as far as DXIL asks\n",
                found.trials
            )
        }
    };
    if found.inconclusive_trials > 0 {
        text += &format!("{} more trials were too long or too unstable to count\n", found.inconclusive_trials);
    }
    if found.matched_by_name {
        text += "registers differ, so resources were matched by name\n";
    }
    let heading = ["", "blocks reached", "instructions run", "local loads and stores"].map(str::to_owned);
    let rows = names.into_iter().zip(&found.sides).map(|(name, side)| {
        let blocks = format!("{} of {} ({:.0}%)", side.reached.len(), side.blocks, 100.0 * side.coverage());
        [name, blocks, count(side.counts.instructions), count(side.counts.local_accesses)]
    });
    text + &report::table("  ", std::iter::once(heading).chain(rows))
}

fn as_json(found: &Report) -> Result<String> {
    let side = |side: &Side| {
        json!({
            "blocks": side.blocks,
            "blocks_reached": side.reached.len(),
            "instructions": side.counts.instructions,
            "local_accesses": side.counts.local_accesses,
        })
    };
    let difference = found.difference.as_ref().map(|it| {
        json!({ "entry": it.entry, "trial": it.trial, "place": it.place, "values": it.values, "others": it.others })
    });
    report::json(&json!({
        "same": difference.is_none(),
        "difference": difference,
        "trials": found.trials,
        "inconclusive_trials": found.inconclusive_trials,
        "results": found.results,
        "tolerated_results": found.tolerated_results,
        "matched_by_name": found.matched_by_name,
        "shaders": found.sides.each_ref().map(side),
    }))
}
