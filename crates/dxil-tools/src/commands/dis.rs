//! `dxil dis`.

use anyhow::Result;
use dxil::container::FourCC;

use crate::batch::Threads;
use crate::files::{Claims, Inputs, Outputs, Plan};

/// Print a shader, or a PDB's code, as IR text
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dxil dis shader.dxil\n  dxil dis shaders/ --out-dir listings/")]
pub struct Dis {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    outputs: Outputs,
    /// Print only this module of a container, just as it is stored [default: the whole shader]
    #[arg(long, ignore_case = true)]
    part: Option<Part>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// The code with debug information
    Ildb,
    /// The code that the driver gets
    Dxil,
    /// Reflection: names and types, without code
    Stat,
}

impl Dis {
    pub fn run(self, claims: Claims) -> Result<()> {
        let part = self.part.map(|part| match part {
            Part::Ildb => FourCC::ILDB,
            Part::Dxil => FourCC::DXIL,
            Part::Stat => FourCC::STAT,
        });
        let plan = Plan::new(self.outputs.jobs(&self.inputs, "ll")?, claims)?;
        self.threads.convert(&plan, |bytes| dxil::disassemble(bytes, part).map(String::into_bytes))
    }
}
