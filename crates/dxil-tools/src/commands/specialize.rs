//! `dxil specialize`.

use std::path::PathBuf;

use anyhow::Result;
use dxil::{Assignment, Level, Log, Pipeline, Program};
use serde_json::json;

use crate::files::read_variants;
use crate::options::{Freedom, Reporting};
use crate::report::{self, count};
use crate::rewrite::{Rewrite, Rewritten};

const EXAMPLES: &str = "\
Examples:
  dxil specialize blur.dxil --set taps=9 --set tint=1,0.5,0 -o blur9.dxil
  dxil specialize stripped.dxil --set b0+16:uint=9 -o blur9.dxil
  dxil specialize blur.dxil --variants quality.json --out-dir variants/";

/// Fix members of constant buffers, and optimize for their values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Specialize {
    /// Fix this member, given by name or as bREGISTER[,spaceN]+OFFSET:TYPE; commas separate the values
    #[arg(long, value_name = "NAME=VALUE", required_unless_present = "variants")]
    set: Vec<Assignment>,
    /// Write a shader for each entry of {"VARIANT": {"NAME": VALUE, ...}, ...}, as IN.VARIANT.dxil
    #[arg(long, value_name = "FILE.json", conflicts_with = "output")]
    variants: Option<PathBuf>,
    #[command(flatten)]
    freedom: Freedom,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    rewrite: Rewrite,
}

/// The instructions before and after.
type Sizes = [usize; 2];

impl Specialize {
    pub fn run(self) -> Result<()> {
        let pipeline = Pipeline { settings: self.freedom.settings(), ..Level::O3.into() };
        let specialize = |program: &mut Program, own: &[Assignment]| -> Result<Sizes> {
            let before = program.shader().module.instruction_count();
            pipeline.specialize(program, &[&self.set, own].concat(), &mut Log::default())?;
            Ok([before, program.shader().module.instruction_count()])
        };
        let batch = match &self.variants {
            Some(path) => self.rewrite.run_variants(&read_variants(path)?, |own, program| specialize(program, own))?,
            None => self.rewrite.run(|_, program| specialize(program, &[]))?,
        };
        let text = match &batch.done {
            done if self.reporting.json => report::json(&done.iter().map(record).collect::<Vec<_>>())?,
            done => done.iter().filter(|_| !self.reporting.quiet).map(summary).collect(),
        };
        self.rewrite.finish(batch, &text)
    }
}

fn summary(Rewritten { output, result: [before, after], .. }: &Rewritten<Sizes>) -> String {
    format!("{output}: {} -> {} instructions\n", count(*before), count(*after))
}

fn record(shader: &Rewritten<Sizes>) -> serde_json::Value {
    json!({
        "input": shader.input.to_string(),
        "output": shader.output.to_string(),
        "instructions_before": shader.result[0],
        "instructions_after": shader.result[1],
        "bytes_before": shader.bytes_before,
        "bytes_after": shader.bytes_after,
    })
}
