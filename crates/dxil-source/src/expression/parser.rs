//! From tokens to the tree of an expression.

use dxil_ir::limits;

use super::{Node, Part, Scalar};
use crate::Token;
use crate::row::Row;

/// Those that bind least come first.
pub(crate) const BINARY: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

const UNARY: [&str; 4] = ["!", "-", "+", "~"];
const FUNCTIONS: [&str; 3] = ["abs", "isinf", "isnan"];

pub(super) fn parse(tokens: &[Token<'_>]) -> Result<Node, String> {
    Parser { tokens, at: 0, operands: 0 }.enclosed("")
}

struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    at: usize,
    /// Limiting these limits the depth of the tree.
    operands: usize,
}

impl Parser<'_, '_> {
    fn eat(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        let found = choices.iter().find(|&&choice| choice == self.tokens.text(self.at))?;
        self.at += 1;
        Some(found)
    }

    fn expect(&mut self, text: &'static str) -> Result<(), String> {
        self.eat(&[text]).map(drop).ok_or_else(|| self.unexpected())
    }

    fn unexpected(&self) -> String {
        match self.tokens.text(self.at) {
            "" => "the expression ends too soon".to_owned(),
            "=" => "a trace cannot be changed; to compare, write `==`".to_owned(),
            text => format!("`{text}` is not expected here"),
        }
    }

    fn conditional(&mut self) -> Result<Node, String> {
        let condition = self.binary(0)?;
        if self.eat(&["?"]).is_none() {
            return Ok(condition);
        }
        let chosen = self.conditional()?;
        self.expect(":")?;
        Ok(Node::Operation("?", vec![condition, chosen, self.conditional()?]))
    }

    fn binary(&mut self, least: usize) -> Result<Node, String> {
        let mut left = self.operand()?;
        while let Some((level, operator)) = (least..BINARY.len()).find_map(|it| Some((it, self.eat(BINARY[it])?))) {
            left = Node::Operation(operator, vec![left, self.binary(level + 1)?]);
        }
        Ok(left)
    }

    fn enclosed(&mut self, closing: &'static str) -> Result<Node, String> {
        let node = self.conditional()?;
        self.expect(closing).map(|()| node)
    }

    fn operand(&mut self) -> Result<Node, String> {
        self.operands += 1;
        if self.operands > limits::HLSL_NESTING {
            return Err(format!("an expression may have {} operands", limits::HLSL_NESTING));
        }
        let is_call = self.tokens.text(self.at + 1) == "(";
        if let Some(operator) = self.eat(&UNARY).or_else(|| self.eat(if is_call { &FUNCTIONS } else { &[] })) {
            return Ok(Node::Operation(operator, vec![self.operand()?]));
        }
        if self.eat(&["("]).is_some() {
            return self.enclosed(")");
        }
        if let Some(value) = literal(self.tokens.text(self.at)) {
            self.at += 1;
            return Ok(Node::Literal(value));
        }
        let (name, mut parts) = (self.name()?, Vec::new());
        if is_call {
            return Err(format!("`{name}` cannot be called; the functions are {}", FUNCTIONS.join(", ")));
        }
        while let Some(sign) = self.eat(&[".", "["]) {
            parts.push(if sign == "." { Part::Member(self.name()?) } else { Part::Index(self.enclosed("]")?) });
        }
        Ok(Node::Variable(name, parts))
    }

    /// The values of a listing have names such as `%12`.
    fn name(&mut self) -> Result<String, String> {
        let mut name = match self.eat(&["%"]) {
            Some(sign) => format!("{sign}{}", self.tokens.text(self.at)),
            None => self.tokens.word(self.at).ok_or_else(|| self.unexpected())?.to_owned(),
        };
        self.at += 1;
        while let Some(inner) = self.tokens.word(self.at + 1).filter(|_| self.tokens.text(self.at) == "::") {
            name.extend(["::", inner]);
            self.at += 2;
        }
        Ok(name)
    }
}

/// As in HLSL, a fraction is a `float` unless it ends in `L`.
pub(crate) fn literal(text: &str) -> Option<Scalar> {
    if let Ok(truth) = text.parse::<bool>() {
        return Some(truth.into());
    }
    let text = Some(text).filter(|text| text.starts_with(|it: char| it == '.' || it.is_ascii_digit()))?;
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    let radix = if digits.starts_with('0') { 8 } else { 10 };
    let (whole, radix) = digits.strip_prefix("0x").map_or((digits, radix), |digits| (digits, 16));
    u64::from_str_radix(whole, radix).ok().map(|value| Scalar::Int(value.into())).or_else(|| {
        let value: f64 = digits.trim_end_matches(['f', 'h']).parse().ok()?;
        Some(Scalar::Float(if text.ends_with('l') { value } else { (value as f32).into() }))
    })
}
