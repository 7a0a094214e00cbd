//! Keeping the names of symbols, structs and values unique.

/// `name`, with a suffix if it is taken. Counting from the number of names in use finds a free one at once.
pub(crate) fn unused_name(name: &str, names_in_use: usize, is_taken: impl Fn(&str) -> bool) -> Box<str> {
    let suffixed = (names_in_use..).map(|number| format!("{name}.{number}"));
    std::iter::once(name.to_owned()).chain(suffixed).find(|name| !is_taken(name)).expect("the numbers never end").into()
}
