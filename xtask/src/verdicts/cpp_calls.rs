//! The calls in a C++ test file, as far as their arguments are literals.

use std::sync::LazyLock;

use regress::Regex;

/// An argument of a call.
#[derive(Debug, Default)]
pub struct Argument {
    /// Its string, or the strings of its braced list. Adjacent literals are joined.
    pub strings: Vec<String>,
    /// Its identifiers and numbers.
    pub words: Vec<String>,
    /// Whether its strings are wide, as file names are.
    pub is_wide: bool,
}

/// A call of the wanted function.
pub struct Call {
    /// The name of the test that it is in.
    pub test: String,
    pub arguments: Vec<Argument>,
    /// The wide strings of the last list in that test, which are the compiler's options if the call passes any.
    pub options: Vec<String>,
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"//[^\n]*|/\*[^]*?\*/|R"\([^]*?\)"|L?"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|\w+|\S"#)
        .expect("it is well formed")
});

/// The calls of `function` in the tests of `source`.
pub fn calls(source: &str, function: &str) -> Vec<Call> {
    let source = source.replace("\r\n", "\n").replace("\\\n", "");
    let is_comment = |token: &&str| token.starts_with("//") || token.starts_with("/*");
    let tokens: Vec<&str> =
        TOKEN.find_iter(&source).map(|token| &source[token.range()]).filter(|it| !is_comment(it)).collect();
    let (mut calls, mut test, mut options) = (Vec::new(), None, Vec::new());
    for position in 0..tokens.len() {
        match &tokens[position..] {
            ["TEST_F", "(", _, ",", name, ..] => (test, options) = (Some(*name), Vec::new()),
            ["=", "{", rest @ ..] if rest.first().is_some_and(|first| first.starts_with("L\"")) => {
                options = arguments(rest).into_iter().flat_map(|option| option.strings).collect();
            }
            [name, "(", rest @ ..] if *name == function => {
                calls.extend(test.map(|test| Call {
                    test: test.into(),
                    arguments: arguments(rest),
                    options: options.clone(),
                }));
            }
            _ => {}
        }
    }
    calls
}

/// The arguments up to the bracket that closes the list.
fn arguments(tokens: &[&str]) -> Vec<Argument> {
    let (mut arguments, mut current) = (Vec::new(), Argument::default());
    let (mut depth, mut follows_string) = (0, false);
    for &token in tokens {
        let string = string(token);
        match (token, &string, current.strings.last_mut()) {
            (_, Some(string), Some(last)) if follows_string => last.push_str(string),
            (_, Some(string), _) => current.strings.push(string.clone()),
            (")" | "}", ..) if depth == 0 => break,
            (")" | "}", ..) => depth -= 1,
            ("(" | "{", ..) => depth += 1,
            (",", ..) if depth == 0 => arguments.push(std::mem::take(&mut current)),
            (",", ..) => {}
            _ => current.words.push(token.into()),
        }
        current.is_wide |= token.starts_with("L\"");
        follows_string = string.is_some();
    }
    arguments.push(current);
    arguments
}

fn string(token: &str) -> Option<String> {
    if let Some(raw) = token.strip_prefix("R\"(") {
        return raw.strip_suffix(")\"").map(Into::into);
    }
    let mut letters = token.trim_start_matches('L').strip_prefix('"')?.strip_suffix('"')?.chars();
    let unescaped = std::iter::from_fn(|| match letters.next()? {
        '\\' => Some(match letters.next()? {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            other => other,
        }),
        letter => Some(letter),
    });
    Some(unescaped.collect())
}
