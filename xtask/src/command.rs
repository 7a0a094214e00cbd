//! The programs and the shared library, for jobs that use them as users do.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Builds the programs as this one was built, and gives the path of `dxil`.
pub fn build() -> Result<PathBuf> {
    build_file("dxil".as_ref())
}

/// The same for the shared library.
pub fn build_library() -> Result<PathBuf> {
    build_file(&libloading::library_filename("dxil_dxcapi"))
}

/// Both are built together, so that they share the crates beneath them.
fn build_file(name: &OsStr) -> Result<PathBuf> {
    let path = std::env::current_exe()?.with_file_name(name);
    let profile = path.parent().and_then(Path::file_name).context("this program is not in Cargo's folder")?;
    let profile = if profile == "debug" { "dev".as_ref() } else { profile };
    let arguments = ["build", "--quiet", "--package", "dxil-tools", "--package", "dxil-dxcapi", "--profile"];
    ensure!(Command::new(env!("CARGO")).args(arguments).arg(profile).status()?.success(), "cannot build dxil");
    Ok(path)
}
