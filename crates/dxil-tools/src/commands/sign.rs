//! `dxil sign`.

use anyhow::Result;

use crate::batch::Threads;
use crate::files::{Claims, Inputs, Outputs, Plan};
use crate::options::AlwaysQuiet;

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
    #[command(flatten)]
    _quiet: AlwaysQuiet,
}

impl Sign {
    pub fn run(self, claims: Claims) -> Result<()> {
        self.outputs.refuse_terminal()?;
        self.threads.convert(&Plan::new(self.outputs.jobs(&self.inputs, "dxil")?, claims)?, dxil::sign)
    }
}
