//! `dxil sign`.

use std::io::{self, IsTerminal};

use anyhow::Result;

use crate::batch::Threads;
use crate::failure::usage;
use crate::files::{Inputs, Output, Outputs};

/// Validate containers and give them the hash that makes Direct3D trust them; nothing else changes
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("destination").args(["output", "out_dir"]).required(true))]
#[command(after_help = "Examples:\n  dxil sign shader.dxil -o shader.dxil\n  dxil sign shaders/ --out-dir signed/")]
pub struct Sign {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    threads: Threads,
}

impl Sign {
    pub fn run(self) -> Result<()> {
        let jobs = self.outputs.plan(&self.inputs, "dxil")?;
        if jobs.iter().any(|job| job.output == Output::Stdout) && io::stdout().is_terminal() {
            return Err(usage("binary output would garble the terminal; name a file"));
        }
        self.threads.run(&jobs, |job| job.output.write(&dxil::sign(&job.input.read()?)?))?.finish()
    }
}
