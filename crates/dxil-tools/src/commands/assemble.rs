//! `dxil as`.

use anyhow::Result;

use crate::files::Claims;
use crate::options::AlwaysQuiet;
use crate::rewrite::{Draft, Rewrite};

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
    pub fn run(self, claims: Claims) -> Result<()> {
        let touch = |draft: &mut Draft<'_>| {
            draft.program.mark_changed();
            Ok(())
        };
        self.rewrite.plan(claims)?.run(touch, |_, _, (), _| Ok(()))?.finish()
    }
}
