//! Text to tokens.

use std::borrow::Cow;

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// `add`, `i32`, `...`.
    Word,
    /// `entry:`, `"a b":`, `5:`, `line:`.
    Label,
    /// `%x`, `%"a b"`, `%5`.
    Local,
    /// `@x`, `@"a b"`, `@5`.
    Global,
    /// `$x`, `$"a b"`.
    Comdat,
    /// `!dx.version`, `!DIFile`.
    MetaName,
    /// `!5`.
    MetaNumber,
    /// `#5`.
    Group,
    /// `-5`, `1.5e+00`, `0xH3C00`.
    Number,
    /// `"text"`.
    String,
    Punctuation(u8),
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
}

const IN_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_' | b'\\');
        byte += 1;
    }
    table
};

/// All tokens, the last of which is [`Kind::End`].
pub(super) fn tokenize(text: &str) -> Result<Vec<Token>, Error> {
    let bytes = text.as_bytes();
    let length = u32::try_from(bytes.len()).map_err(|_| Error::after(&[], "the text is longer than 4 GiB"))?;
    let word_end = |from: usize| from + bytes[from..].iter().take_while(|&&byte| IN_WORD[usize::from(byte)]).count();
    let string_end = |quote: usize| match memchr::memchr2(b'"', b'\n', &bytes[quote + 1..]) {
        Some(length) if bytes[quote + 1 + length] == b'"' => Ok(quote + length + 2),
        _ => Err(Error::after(&bytes[..quote], "this string has no closing quote")),
    };
    let or_label =
        |kind: Kind, end: usize| if bytes.get(end) == Some(&b':') { (Kind::Label, end + 1) } else { (kind, end) };

    let (mut tokens, mut at) = (Vec::with_capacity(bytes.len() / 6), 0);
    while let Some(&byte) = bytes.get(at) {
        let next = bytes.get(at + 1).copied().unwrap_or(b' ');
        let (kind, end) = match byte {
            // DXC's library ends its listings with a zero byte.
            b' ' | b'\t' | b'\r' | b'\n' | 0 => {
                at += 1;
                continue;
            }
            b';' => {
                at = memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |length| at + length);
                continue;
            }
            b'%' | b'@' | b'$' if next == b'"' || IN_WORD[usize::from(next)] => {
                let end = if next == b'"' { string_end(at + 1)? } else { word_end(at + 1) };
                match byte {
                    b'%' => (Kind::Local, end),
                    b'@' => (Kind::Global, end),
                    _ => or_label(Kind::Comdat, end),
                }
            }
            b'!' if next.is_ascii_digit() => (Kind::MetaNumber, word_end(at + 1)),
            b'!' if IN_WORD[usize::from(next)] => (Kind::MetaName, word_end(at + 1)),
            b'#' if next.is_ascii_digit() => (Kind::Group, word_end(at + 1)),
            b'"' => or_label(Kind::String, string_end(at)?),
            b'0'..=b'9' | b'-' => {
                let end = word_end(at);
                or_label(Kind::Number, if bytes.get(end) == Some(&b'+') { word_end(end + 1) } else { end })
            }
            b'!' | b'=' | b',' | b'*' | b'|' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' => {
                (Kind::Punctuation(byte), at + 1)
            }
            _ if IN_WORD[usize::from(byte)] => or_label(Kind::Word, word_end(at)),
            _ => {
                let character = text[at..].chars().next().unwrap_or_default();
                return Err(Error::after(&bytes[..at], format!("unexpected character {character:?}")));
            }
        };
        tokens.push(Token { kind, start: at as u32, end: end as u32 });
        at = end;
    }
    tokens.push(Token { kind: Kind::End, start: length, end: length });
    Ok(tokens)
}

/// The bytes that a string or name stands for: without quotes, and with `\41` and `\\` resolved.
pub(super) fn unescape(spelling: &str) -> Cow<'_, [u8]> {
    let unquoted = spelling.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(spelling);
    let mut rest = unquoted.as_bytes();
    if !rest.contains(&b'\\') {
        return rest.into();
    }
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let mut bytes = Vec::with_capacity(rest.len());
    while let [first, ..] = rest {
        let (byte, length) = match rest {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                ((high << 4 | low) as u8, 3)
            }
            _ => (*first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes.into()
}
