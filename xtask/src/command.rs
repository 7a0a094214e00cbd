//! The `dxil` command, for jobs that run it as users do.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Builds the command as this program was built, and gives its path.
pub fn build() -> Result<PathBuf> {
    let path = std::env::current_exe()?.with_file_name("dxil");
    let profile = path.parent().and_then(Path::file_name).context("this program is not in Cargo's folder")?;
    let profile = if profile == "debug" { "dev".as_ref() } else { profile };
    let arguments = ["build", "--quiet", "--package", "dxil-tools", "--profile"];
    ensure!(Command::new(env!("CARGO")).args(arguments).arg(profile).status()?.success(), "cannot build dxil");
    Ok(path)
}
