//! Questions about paths.

use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

/// Linux gives up after as many.
const MOST_LINKS: u32 = 40;

/// The one spelling of a file, without links or `..`. Neither it nor its folders have to exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    follow(path, MOST_LINKS)
}

fn follow(path: &Path, links_left: u32) -> PathBuf {
    let mut components = path.components();
    match (path.canonicalize(), components.next_back()) {
        (Ok(real), _) => real,
        (Err(error), Some(last @ (Component::Normal(_) | Component::ParentDir)))
            if error.kind() == ErrorKind::NotFound =>
        {
            let folder = follow(&Path::new(".").join(components.as_path()), links_left);
            let file = folder.join(last);
            match fs::read_link(&file) {
                _ if last == Component::ParentDir => folder.parent().unwrap_or(&folder).into(),
                Ok(target) if links_left > 0 => follow(&folder.join(target), links_left - 1),
                _ => file,
            }
        }
        _ => path.into(),
    }
}

/// Whether something is there that is not an ordinary file, such as a device or a pipe.
pub fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// Whether `path` is a folder, or is spelt as one.
pub fn names_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
