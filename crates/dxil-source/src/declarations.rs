//! Declarations of variables, fields, parameters and aliases.

use foldhash::HashMap;

use crate::row::Row;
use crate::{Orientation, Passing, Token};

const MODIFIERS: &str = "center centroid column_major const export extern globallycoherent groupshared in indices \
    inline inout line lineadj linear nointerpolation noperspective out payload point precise primitives \
    reordercoherent row_major sample shared snorm static struct triangle triangleadj typedef typename uniform unorm \
    unsigned vertices volatile";
const SCALARS: &str = "bool double dword float float16_t float32_t float64_t half int int16_t int32_t int64_t \
    min10float min12int min16float min16int min16uint uint uint16_t uint32_t uint64_t";

/// Whether this is the name of a built-in scalar, vector or matrix type, such as `float4x3`.
pub fn is_numeric_type(name: &str) -> bool {
    let is_shape = |rest: &str| matches!(rest.as_bytes(), [] | [b'1'..=b'4'] | [b'1'..=b'4', b'x', b'1'..=b'4']);
    matches!(name, "vector" | "matrix") || SCALARS.split(' ').any(|it| name.strip_prefix(it).is_some_and(is_shape))
}

/// What orients a matrix whose declaration does not.
#[derive(Default)]
pub(crate) struct Packing {
    pub pragma: Option<Orientation>,
    pub aliases: HashMap<String, Orientation>,
}

pub(crate) struct Declaration<'t, 'a> {
    modifiers: &'t [Token<'a>],
    ty: &'t [Token<'a>],
    /// Each starts with its name.
    pub declarators: Vec<&'t [Token<'a>]>,
}

impl<'t, 'a> Declaration<'t, 'a> {
    /// Reads modifiers, a type and names, if that is what `tokens` start with.
    pub fn parse(tokens: &'t [Token<'a>]) -> Option<Self> {
        let mut start = 0;
        // Some modifiers are also common names, so one counts only if a type and a name can follow.
        let is_modifier = |at: usize| {
            MODIFIERS.split_whitespace().any(|it| it == tokens.text(at))
                && tokens.word(at + 1).is_some()
                && (tokens.word(at + 2).is_some() || matches!(tokens.text(at + 2), "<" | "::"))
        };
        while tokens.text(start) == "[" || is_modifier(start) {
            start = tokens.skip(start);
        }
        tokens.word(start)?;
        let mut end = tokens.skip_template(start + 1);
        while tokens.text(end) == "::" {
            end = tokens.skip_template(end + 2);
        }
        let name = end + usize::from(tokens.text(end) == "const");
        tokens.word(name)?;
        let mut declarators = tokens[name..].list();
        declarators.retain(|it| it.word(0).is_some() && matches!(it.text(1), "" | "=" | "[" | ":"));
        Some(Self { modifiers: &tokens[..start], ty: &tokens[start..end], declarators })
    }

    pub fn has(&self, modifier: &str) -> bool {
        self.modifiers.iter().any(|token| token.text == modifier)
    }

    pub fn passing(&self) -> Passing {
        match self.has("out") {
            is_out if self.has("inout") || is_out && self.has("in") => Passing::InOut,
            true => Passing::Out,
            false => Passing::In,
        }
    }

    pub fn orientation(&self, packing: &Packing) -> Option<Orientation> {
        let stated = self.modifiers.iter().find_map(|token| Orientation::named(&token.text));
        stated.or_else(|| packing.aliases.get(self.ty.text(self.ty.len() - 1)).copied()).or(packing.pragma)
    }

    /// The type of one declarator, with its dimensions.
    pub fn type_of(&self, declarator: &[Token<'_>]) -> String {
        let dimensions = &declarator[1..declarator.find(1, &["=", ":"])];
        self.ty.iter().map(|token| &*token.text).chain(dimensions.iter().map(|token| &*token.text)).collect()
    }
}
