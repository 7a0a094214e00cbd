//! Changes to text of any language, which mostly keep its grammar: a word becomes one that has stood in such a place.

use fastrand::Rng;

use crate::damage::number;

const ODD_WORDS: [&str; 18] = [
    "undef",
    "null",
    "zeroinitializer",
    "true",
    "0.0",
    "1e39",
    "0x7FF8000000000000",
    "nan",
    "\"",
    "\"\"",
    "!{}",
    "[]",
    "é",
    "\\",
    "*",
    "(",
    "\r\n",
    "",
];

pub fn damage(input: &[u8], other: &[u8], random: &mut Rng) -> Vec<u8> {
    let [input, other] = [input, other].map(String::from_utf8_lossy);
    // A text's own names and types fit it best.
    let other = if random.bool() { &input } else { &other };
    let changed = match random.u8(..8) {
        0 | 1 => move_piece(&input, other, &["\n"], random),
        2 => move_piece(
            &input,
            other,
            [&[",", "(", ")", "{", "}"][..], &[";", "\\n"], &[" "]][random.usize(..3)],
            random,
        ),
        _ => replace_word(&input, other, random),
    };
    changed.map_or_else(|| other.as_bytes().to_vec(), String::into_bytes)
}

/// Drops, repeats or moves some lines or items, or takes them from the other text.
fn move_piece(input: &str, other: &str, separators: &[&str], random: &mut Rng) -> Option<String> {
    let separator = random.choice(separators)?;
    let [mut pieces, others] = [input, other].map(|text| text.split(separator).collect::<Vec<_>>());
    let (at, count) = (random.usize(..pieces.len()), [1, 1, 1, 2, 5][random.usize(..5)]);
    let taken: Vec<_> = pieces.drain(at..pieces.len().min(at + count)).collect();
    let foreign = others[random.usize(..others.len())..].iter().take(count).copied();
    let (to, new) = match random.u8(..6) {
        0 | 1 => (at, Vec::new()),
        2 => (at, taken.repeat(random.usize(2..5))),
        3 => ((at + random.usize(..16)).saturating_sub(8).min(pieces.len()), taken),
        4 => (at, foreign.collect()),
        _ => (at, foreign.chain(taken).collect()),
    };
    pieces.splice(to..to, new);
    Some(pieces.join(separator))
}

/// Replaces a word in one place, or wherever it stands before the same word, or everywhere.
fn replace_word(input: &str, other: &str, random: &mut Rng) -> Option<String> {
    let (mut words, others) = (split(input), split(other));
    let at = random.choice(0..words.len())?;
    let (old, next) = (words[at].1, words.get(at + 1).map(|&(_, word)| word));
    let new = match (old.parse::<i64>(), random.u8(..16)) {
        (_, 0) => random.choice(ODD_WORDS)?.to_owned(),
        (Ok(old), ..12) => (number(old as u64, random) as i64).to_string(),
        (_, choice) => {
            let before = |words: &[(&str, &str)], at: usize| at.checked_sub(1).map(|at| kind(words[at].1).to_owned());
            let wanted = before(&words, at);
            let fits = |&there: &usize| match choice % 4 {
                _ if others[there].1 == old => false,
                0 => others[there].0 == words[at].0 && others[there].1.get(..1) == old.get(..1),
                _ => others[there].0 == words[at].0 && before(&others, there) == wanted,
            };
            others[random.choice((0..others.len()).filter(fits).collect::<Vec<_>>())?].1.to_owned()
        }
    };
    let reach = random.u8(..8);
    for there in 0..words.len() {
        let is_alike = reach == 0 || reach < 3 && words.get(there + 1).map(|&(_, word)| word) == next;
        if there == at || words[there].1 == old && is_alike {
            words[there].1 = &new;
        }
    }
    Some(words.into_iter().flat_map(<[&str; 2]>::from).collect())
}

/// All local names are of one kind, and so are all numbers.
fn kind(word: &str) -> &str {
    match word.as_bytes() {
        [b'%', ..] => "%",
        [b'0'..=b'9', ..] => "0",
        _ => word,
    }
}

/// Each word, behind the punctuation and space that come before it.
fn split(mut text: &str) -> Vec<(&str, &str)> {
    let is_letter = |character: char| character.is_ascii_alphanumeric() || "_.%@!#$-".contains(character);
    let mut words = Vec::new();
    while !text.is_empty() {
        let (gap, rest) = text.split_at(text.find(is_letter).unwrap_or(text.len()));
        let (word, rest) = rest.split_at(rest.find(|character| !is_letter(character)).unwrap_or(rest.len()));
        words.push((gap, word));
        text = rest;
    }
    words
}
