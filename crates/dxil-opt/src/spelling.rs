//! Guessing what a misspelt name was meant to be.

/// The name that `word` is most likely a misspelling of: one that differs in at most a third of its letters.
pub fn closest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let distances = names.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    distances.filter(|(distance, name)| *distance <= name.len().div_ceil(3)).min().map(|(_, name)| name)
}
