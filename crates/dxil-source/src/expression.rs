//! Scalar expressions, as `#if` and a breakpoint's condition have them.

use std::fmt;

use dxil_ir::limits;

use crate::lexer::Row;
use crate::{Selector, Token, TokenKind};

/// The value of an expression. Truth values are 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// Any signed or unsigned integer.
    Int(i128),
    /// Any floating-point number.
    Float(f64),
}

/// A value, or why there is none.
pub type Outcome = Result<Scalar, String>;

/// A parsed expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression(Node);

#[derive(Clone, Debug, PartialEq)]
enum Node {
    Literal(Scalar),
    Variable(String, Vec<Part>),
    /// An operator or function, and its operands.
    Operation(&'static str, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Member(String),
    Index(Node),
}

/// Those that bind least come first.
const BINARY: [&[&str]; 10] = [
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

impl Expression {
    /// Reads C's operators, `abs`, `isinf` and `isnan`, over numbers and variables such as `lights[i].color.x`.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::of_tokens(&crate::tokens(text).filter(|token| token.kind != TokenKind::Comment).collect::<Vec<_>>())
    }

    pub(crate) fn of_tokens(tokens: &[Token<'_>]) -> Result<Self, String> {
        let mut parser = Parser { tokens, at: 0, operands: 0 };
        let node = parser.conditional()?;
        parser.expect("").map(|()| Self(node))
    }

    /// Computes it. `read` gives a part of a variable; its error counts only where the value matters.
    pub fn evaluate(&self, read: &dyn Fn(&str, &[Selector]) -> Outcome) -> Outcome {
        self.0.evaluate(read)
    }

    /// If it is only a part of a variable: the name, and the way to the part.
    pub fn access(&self, read: &dyn Fn(&str, &[Selector]) -> Outcome) -> Option<Result<(&str, Vec<Selector>), String>> {
        let Node::Variable(name, parts) = &self.0 else { return None };
        Some(selectors(parts, read).map(|path| (&**name, path)))
    }

    /// The variables that it names.
    pub fn names(&self) -> Vec<&str> {
        let (mut names, mut pending) = (Vec::new(), vec![&self.0]);
        while let Some(node) = pending.pop() {
            match node {
                Node::Literal(_) => {}
                Node::Operation(_, operands) => pending.extend(operands),
                Node::Variable(name, parts) => {
                    names.push(&**name);
                    pending.extend(
                        parts.iter().filter_map(|it| if let Part::Index(node) = it { Some(node) } else { None }),
                    );
                }
            }
        }
        names
    }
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

fn selectors(parts: &[Part], read: &dyn Fn(&str, &[Selector]) -> Outcome) -> Result<Vec<Selector>, String> {
    let selector = |part: &Part| match part {
        Part::Member(name) => Ok(Selector::Member(name.clone())),
        Part::Index(node) => {
            let index = node.evaluate(read)?.whole()?;
            index.try_into().map(Selector::Index).map_err(|_| format!("{index} is no index"))
        }
    };
    parts.iter().map(selector).collect()
}

impl Node {
    fn evaluate(&self, read: &dyn Fn(&str, &[Selector]) -> Outcome) -> Outcome {
        let (operator, operands) = match self {
            Self::Literal(value) => return Ok(*value),
            Self::Variable(name, parts) => return read(name, &selectors(parts, read)?),
            Self::Operation(operator, operands) => (*operator, operands),
        };
        let first = operands[0].evaluate(read)?;
        match (operator, &operands[1..]) {
            ("?", [chosen, other]) => (if first.is_true() { chosen } else { other }).evaluate(read),
            ("&&", [second]) => Ok((first.is_true() && second.evaluate(read)?.is_true()).into()),
            ("||", [second]) => Ok((first.is_true() || second.evaluate(read)?.is_true()).into()),
            (_, [second]) => binary(operator, first, second.evaluate(read)?),
            ("!", _) => Ok((!first.is_true()).into()),
            ("~", _) => Ok(Scalar::Int(!first.whole()?)),
            ("isinf", _) => Ok(first.real().is_infinite().into()),
            ("isnan", _) => Ok(first.real().is_nan().into()),
            _ if operator == "-" || operator == "abs" && first.real() < 0.0 => binary("*", Scalar::Int(-1), first),
            _ => Ok(first),
        }
    }
}

fn binary(operator: &str, left: Scalar, right: Scalar) -> Outcome {
    use std::cmp::Ordering::{Equal, Greater, Less};

    let integers = left.whole().ok().zip(right.whole().ok());
    let (x, y) = (left.real(), right.real());
    let order = integers.map_or(x.partial_cmp(&y), |(x, y)| Some(x.cmp(&y)));
    Ok(match (operator, integers) {
        ("==", _) => (order == Some(Equal)).into(),
        ("!=", _) => (order != Some(Equal)).into(),
        ("<", _) => (order == Some(Less)).into(),
        (">", _) => (order == Some(Greater)).into(),
        ("<=", _) => matches!(order, Some(Less | Equal)).into(),
        (">=", _) => matches!(order, Some(Greater | Equal)).into(),
        ("+", None) => Scalar::Float(x + y),
        ("-", None) => Scalar::Float(x - y),
        ("*", None) => Scalar::Float(x * y),
        ("/", None) => Scalar::Float(x / y),
        ("%", None) => Scalar::Float(x % y),
        (_, None) => return Err(format!("`{operator}` takes integers")),
        ("/" | "%", Some((_, 0))) => return Err("division by zero".to_owned()),
        ("<<" | ">>", Some((_, ..0))) => return Err("a shift cannot be negative".to_owned()),
        (_, Some((x, y))) => Scalar::Int(exact(operator, x, y).ok_or("the result does not fit in 128 bits")?),
    })
}

fn exact(operator: &str, x: i128, y: i128) -> Option<i128> {
    let shift = y.clamp(0, (i128::BITS - 1).into());
    match operator {
        "+" => x.checked_add(y),
        "-" => x.checked_sub(y),
        "*" => x.checked_mul(y),
        "/" => x.checked_div(y),
        "%" => x.checked_rem(y),
        "<<" => Some(x << shift).filter(|shifted| shifted >> shift == x && (shift == y || x == 0)),
        ">>" => Some(x >> shift),
        "&" => Some(x & y),
        "|" => Some(x | y),
        _ => Some(x ^ y),
    }
}

impl Scalar {
    /// Whether it is other than zero.
    pub fn is_true(self) -> bool {
        self.real() != 0.0
    }

    fn real(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    fn whole(self) -> Result<i128, String> {
        if let Self::Int(value) = self { Ok(value) } else { Err(format!("{self} is no integer")) }
    }
}

impl From<bool> for Scalar {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Int(value) => value.fmt(f),
            Self::Float(value) if f64::from(value as f32) == value => write!(f, "{:?}", value as f32),
            Self::Float(value) => write!(f, "{value:?}"),
        }
    }
}
