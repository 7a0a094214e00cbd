//! The shaders of a corpus, and what is done to each.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use dxil::container::{Container, DebugInput, FourCC};
use dxil::shader::Shader;
use dxil::{Level, Pipeline};
use walkdir::WalkDir;

/// Where the corpus is, unless a folder is given.
pub const DEFAULT_FOLDER: &str = "../shared/corpus";

/// Its game-style shaders, with their manifest.
pub const COMPILED_FOLDER: &str = "../shared/corpus/compiled";

/// The passes that only remove dead code: the least that an optimizer can do.
pub const CLEAN_UP: &str = "dce globaldce";

/// Which shaders to take.
#[derive(clap::Args)]
pub struct Selection {
    /// Folders of `.dxil` and `.bc` files, such as make-corpus writes
    #[arg(value_name = "FOLDER", default_value = DEFAULT_FOLDER)]
    folders: Vec<PathBuf>,
    /// Only the files whose path contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
}

impl Selection {
    /// The files, in order. There is at least one.
    pub fn paths(&self) -> Result<Vec<PathBuf>> {
        self.ending_with(&[".dxil", ".bc"])
    }

    /// The same, without bare bitcode.
    pub fn containers(&self) -> Result<Vec<PathBuf>> {
        self.ending_with(&[".dxil"])
    }

    /// The same for the files of some forms.
    pub fn ending_with(&self, endings: &[&str]) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for folder in &self.folders {
            paths.extend(find(folder, endings)?);
        }
        paths.retain(|path| path.to_string_lossy().contains(&self.only));
        ensure!(!paths.is_empty(), "no shader is selected");
        Ok(paths)
    }
}

/// The name of a file, without its folder.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The shader in a file's content, with its debug information.
pub fn shader(bytes: &[u8]) -> Result<Shader> {
    Ok(dxil::load(bytes, DebugInput::Embedded)?.into_shader())
}

/// The shader in a file.
pub fn read_shader(path: &Path) -> Result<Shader> {
    shader(&read(path)?).with_context(|| path.display().to_string())
}

/// The files under `folder` whose names have one of these endings, in order.
pub fn find(folder: &Path, endings: &[&str]) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    let paths = entries.into_iter().map(walkdir::DirEntry::into_path);
    Ok(paths.filter(|path| endings.iter().any(|ending| path.to_string_lossy().ends_with(ending))).collect())
}

/// The content of a file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| path.display().to_string())
}

/// The bitcode of each module in a container or bitcode file, and the part that holds it.
pub fn modules(bytes: &[u8]) -> Result<Vec<(Option<FourCC>, Vec<u8>)>> {
    if !Container::has_magic(bytes) {
        return Ok(vec![(None, bytes.to_vec())]);
    }
    let container = Container::parse(bytes)?;
    let module = |part| Some((Some(part), container.code(part).ok()?.bitcode.to_vec()));
    Ok([FourCC::DXIL, FourCC::ILDB, FourCC::STAT].into_iter().filter_map(module).collect())
}

/// Each pipeline with its name, verifying after every pass. Of levels that run the same steps, only the first.
pub fn pipelines() -> Result<Vec<(String, Pipeline)>> {
    let mut pipelines = vec![(CLEAN_UP.to_owned(), CLEAN_UP.parse()?)];
    pipelines.extend([Level::O1, Level::O2, Level::O3].map(|level| (format!("-{level:?}"), Pipeline::from(level))));
    pipelines.dedup_by_key(|(_, pipeline)| format!("{:?}", pipeline.steps));
    pipelines.iter_mut().for_each(|(_, pipeline)| pipeline.verify_each = true);
    Ok(pipelines)
}
