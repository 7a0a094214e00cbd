//! Replacing files atomically.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

/// A file's new content, written beside it. Dropping it leaves the old file, so several can be staged first and
/// committed once all have fitted on the disk.
pub struct Staged {
    path: PathBuf,
    /// `None` for a device or pipe, which has had its bytes already.
    temporary: Option<TempPath>,
}

impl Staged {
    /// Missing folders are made.
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::stage(path, bytes).with_context(|| cannot_write(path))
    }

    fn stage(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(path, bytes).map(|()| Self { path: path.into(), temporary: None });
        }
        // A link stays a link.
        let path = if path.is_symlink() && old.is_some() { path.canonicalize()? } else { path.into() };
        let folder = path.parent().unwrap_or(Path::new(""));
        if old.is_none() {
            fs::create_dir_all(folder)?;
        }
        // Opened here, the file gets ordinary permissions and not a temporary file's private ones.
        let temporary = tempfile::Builder::new().prefix(".dxil-").make_in(folder, |path| File::create_new(path))?;
        let (mut file, temporary) = temporary.into_parts();
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        Ok(Self { path, temporary: Some(temporary) })
    }

    pub fn commit(self) -> Result<()> {
        let renamed = self.temporary.map_or(Ok(()), |temporary| temporary.persist(&self.path));
        renamed.map_err(|failure| failure.error).with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
