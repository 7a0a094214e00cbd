//! The shaders to time.

use std::path::PathBuf;

use anyhow::Result;

use crate::samples;

/// The form that shaders are shipped in.
pub const SHIPPED: &str = ".o3.dxil";

#[derive(clap::Args)]
pub struct Inputs {
    /// A folder that make-corpus wrote, or one of shipped containers
    #[arg(default_value = "../shared/corpus/compiled")]
    folder: PathBuf,
    /// The folder that make-corpus read [default: `shaders`, beside FOLDER]
    #[arg(long, value_name = "FOLDER")]
    sources: Option<PathBuf>,
    /// Only the files whose path contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    files: String,
}

/// A compiled shader, and what DXC made it from.
pub struct Compiled {
    pub path: PathBuf,
    pub source: PathBuf,
    pub flags: String,
}

impl Inputs {
    fn manifest(&self) -> Option<PathBuf> {
        Some(self.folder.join("manifest.tsv")).filter(|path| path.exists())
    }

    /// The files whose names end in `form`. Without a manifest, every container counts as [`SHIPPED`].
    pub fn of_form(&self, form: &str) -> Result<Vec<PathBuf>> {
        let ending = if form == SHIPPED && self.manifest().is_none() { ".dxil" } else { form };
        let mut paths = samples::find(&self.folder, &[ending])?;
        paths.retain(|path| path.to_string_lossy().contains(&self.files));
        Ok(paths)
    }

    /// Those of them that the manifest lists.
    pub fn with_sources(&self, form: &str) -> Result<Vec<Compiled>> {
        let Some(manifest) = self.manifest() else { return Ok(Vec::new()) };
        let sources = self.sources.clone().unwrap_or_else(|| self.folder.join("../shaders"));
        let compiled = |row: &str| {
            let [name, flags, ..] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
            let (path, source) = (self.folder.join(format!("{name}{form}")), name.replace("__", "/") + ".hlsl");
            let is_wanted = path.to_string_lossy().contains(&self.files);
            is_wanted.then(|| Compiled { path, source: sources.join(source), flags: flags.to_owned() })
        };
        Ok(String::from_utf8(samples::read(&manifest)?)?.lines().skip(1).filter_map(compiled).collect())
    }
}
