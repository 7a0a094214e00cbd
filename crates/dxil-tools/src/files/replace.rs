//! Replacing files whole, and those that belong together all or none.
//!
//! Each new content is first written beside its file, and only when all have fitted on the disk are they renamed. No
//! system renames two files at once, so each old one is kept under a hidden name until the last rename is done.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

use super::{Output, path};
use crate::report;

/// How far new content has to get before the old is given up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    /// Into the system's cache, which is enough for what can be made again.
    Cached,
    /// Onto the disk. A network drive may say only then that it is full.
    Synced,
}

/// Writes each output's bytes, in order. After a failure every file is as it was. Missing folders are made.
pub fn replace_together<'a>(
    outputs: impl IntoIterator<Item = (&'a Output, &'a [u8])>,
    durability: Durability,
) -> Result<()> {
    let (mut files, mut streams) = (Vec::new(), Vec::new());
    for (output, bytes) in outputs {
        match output.path() {
            Some(path) if !path::is_special(path) => {
                files.push(Staged::new(path, bytes, durability).with_context(|| cannot_write(path))?);
            }
            stream => streams.push((stream, bytes)),
        }
    }
    // What goes to a device or pipe cannot be taken back, so it waits for the files, and their renaming for it.
    streams.into_iter().try_for_each(|(path, bytes)| match path {
        Some(path) => fs::write(path, bytes).with_context(|| cannot_write(path)),
        None => report::print(bytes),
    })?;
    commit(&mut files.into_iter())
}

/// Renames the first file and then the rest, and takes the first back if they fail.
fn commit(files: &mut impl ExactSizeIterator<Item = Staged>) -> Result<()> {
    let Some(Staged { path, content }) = files.next() else { return Ok(()) };
    let old = (files.len() > 0 && path.exists())
        .then(|| second_name(&path))
        .transpose()
        .with_context(|| cannot_write(&path))?;
    content.persist(&path).map_err(|failure| failure.error).with_context(|| cannot_write(&path))?;
    commit(files).inspect_err(|_| match old {
        Some(old) => _ = old.persist(&path).map_err(|failure| failure.path.keep()),
        None => _ = fs::remove_file(&path),
    })
}

/// A file's new content, written beside it. Dropping it leaves the old file.
struct Staged {
    path: PathBuf,
    content: TempPath,
}

impl Staged {
    fn new(path: &Path, bytes: &[u8], durability: Durability) -> io::Result<Self> {
        // A link stays a link.
        let path = if path.is_symlink() { path::resolve(path) } else { path.into() };
        let old = fs::metadata(&path).ok();
        if old.is_none() {
            fs::create_dir_all(folder_of(&path))?;
        }
        // Opened here, the file gets ordinary permissions and not a temporary file's private ones.
        let (mut file, content) = hidden_beside(&path, |hidden| File::create_new(hidden))?.into_parts();
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        if durability == Durability::Synced {
            file.sync_data()?;
        }
        Ok(Self { path, content })
    }
}

/// Some file systems have no hard links.
fn second_name(path: &Path) -> io::Result<TempPath> {
    let link = hidden_beside(path, |hidden| fs::hard_link(path, hidden)).map(NamedTempFile::into_temp_path);
    link.or_else(|_| Ok(Staged::new(path, &fs::read(path)?, Durability::Cached)?.content))
}

fn hidden_beside<F>(path: &Path, make: impl FnMut(&Path) -> io::Result<F>) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix(".dxil-").make_in(folder_of(path), make)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_that_fails_takes_back_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["old", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&paths[0], "before").unwrap();
        let files = paths.each_ref().map(|path| Staged::new(path, b"after", Durability::Cached).unwrap());
        fs::create_dir(&paths[2]).unwrap();

        assert!(commit(&mut files.into_iter()).unwrap_err().to_string().ends_with("blocked"));
        assert_eq!(fs::read(&paths[0]).unwrap(), b"before");
        assert!(!paths[1].exists() && folder.path().read_dir().unwrap().count() == 2);
    }
}
