//! Scalar expressions, as `#if` and a breakpoint's condition have them.

mod parser;

use std::fmt;

pub(crate) use self::parser::{BINARY, literal};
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

impl Expression {
    /// Reads C's operators, `abs`, `isinf` and `isnan`, over numbers and variables such as `lights[i].color.x`.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::of_tokens(&crate::tokens(text).filter(|token| token.kind != TokenKind::Comment).collect::<Vec<_>>())
    }

    pub(crate) fn of_tokens(tokens: &[Token<'_>]) -> Result<Self, String> {
        parser::parse(tokens).map(Self)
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
