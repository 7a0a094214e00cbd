//! The programs and the shared library, for jobs that use them as users do.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Builds the programs as this one was built, and gives the path of `dxil`.
pub fn build() -> Result<PathBuf> {
    Ok(build_package("dxil-tools", &own_profile()?)?.join("dxil"))
}

/// The same for the shared library, which has a profile of its own for release.
pub fn build_library() -> Result<PathBuf> {
    let own = own_profile()?;
    let folder = build_package("dxil-dxcapi", if own == "release" { "library".as_ref() } else { &own })?;
    Ok(folder.join(libloading::library_filename("dxil_dxcapi")))
}

/// The name of the folder that this program is in.
fn own_profile() -> Result<OsString> {
    let path = std::env::current_exe()?;
    Ok(path.parent().and_then(Path::file_name).context("this program is not in Cargo's folder")?.to_owned())
}

/// Gives the folder of what was built.
fn build_package(package: &str, folder: &OsStr) -> Result<PathBuf> {
    let profile = if folder == "debug" { "dev".as_ref() } else { folder };
    let arguments = ["build", "--quiet", "--package", package, "--profile"];
    ensure!(Command::new(env!("CARGO")).args(arguments).arg(profile).status()?.success(), "cannot build {package}");
    Ok(std::env::current_exe()?.with_file_name("..").join(folder))
}
