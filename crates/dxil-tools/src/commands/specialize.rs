//! `dxil specialize`.

use std::path::PathBuf;

use anyhow::Result;
use dxil::{Assignment, Level, Log, Pipeline};

use crate::files::{Claims, read_variants};
use crate::options::{Freedom, Reporting};
use crate::report::JsonList;
use crate::rewrite::{Draft, Rewrite};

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

impl Specialize {
    pub fn run(self, mut claims: Claims) -> Result<()> {
        let variants = self.variants.as_ref().map(|path| read_variants(&claims.input(path))).transpose()?;
        let rewriting = match &variants {
            Some(variants) => self.rewrite.plan_variants(variants, claims)?,
            None => self.rewrite.plan(claims)?,
        };
        let pipeline = Pipeline { settings: self.freedom.settings(), ..Level::O3.into() };
        let specialize = |Draft { job, program, .. }: &mut Draft<'_>| {
            let own = variants.as_ref().map_or(&[][..], |variants| &variants[job.number as usize].assignments);
            Ok(pipeline.specialize(program, &[&self.set, own].concat(), &mut Log::default())?)
        };
        let mut records = JsonList::default();
        let tally = rewriting.run(specialize, |job, sizes, (), printout| {
            if self.reporting.json {
                printout.results = records.next(&sizes.record(job))?;
            } else if !self.reporting.quiet {
                printout.results = format!("{}: {}\n", job.output, sizes.instructions());
            }
            Ok(())
        })?;
        if self.reporting.json {
            self.rewrite.print(records.end())?;
        }
        tally.finish()
    }
}
