//! `dxil as`.

use anyhow::Result;

use crate::options::AlwaysQuiet;
use crate::rewrite::Rewrite;

/// Decode a shader and encode it afresh: as a signed container, as bitcode or as text
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dxil as shader.dxil -o shader.ll\n  dxil as shader.ll -o shader.dxil")]
pub struct Assemble {
    #[command(flatten)]
    rewrite: Rewrite,
    #[command(flatten)]
    _quiet: AlwaysQuiet,
}

impl Assemble {
    pub fn run(self) -> Result<()> {
        let batch = self.rewrite.run(|_, program| {
            program.mark_changed();
            Ok(())
        });
        batch?.finish()
    }
}
