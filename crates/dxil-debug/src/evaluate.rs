//! Expressions over a recording's variables.

use std::fmt;

use dxil_instrument::trace::Number;
use dxil_instrument::trace::symbols::{Part, Shape};
use dxil_source::Selector;
use dxil_source::expression::{Expression, Outcome, Scalar};

use crate::{Recording, StackFrame, Value};

/// What an expression gives.
#[derive(Clone, Debug)]
pub enum Evaluated<'a> {
    /// A variable, or a part of one.
    Value(Value<'a>),
    /// The components that a swizzle picks.
    Swizzle(Vec<Value<'a>>),
    /// A number that was computed.
    Scalar(Scalar),
}

impl fmt::Display for Evaluated<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::Swizzle(values) => {
                write!(f, "({})", values.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Scalar(scalar) => scalar.fmt(f),
        }
    }
}

impl Recording {
    /// Evaluates a part of a variable, such as `lights[i].color.rg`, or C's operators over scalars.
    pub fn evaluate(&self, frame: StackFrame<'_>, text: &str) -> Result<Evaluated<'_>, String> {
        let expression = Expression::parse(text)?;
        let Some(access) = expression.access(&|name, path| self.read(frame, name, path)) else {
            return self.compute(frame, &expression).map(Evaluated::Scalar);
        };
        let (name, path) = access?;
        Ok(match self.find(frame, name, &path)?[..] {
            [part] => Evaluated::Value(self.value(part, frame.moment)),
            ref parts => Evaluated::Swizzle(parts.iter().map(|&part| self.value(part, frame.moment)).collect()),
        })
    }

    pub(crate) fn compute(&self, frame: StackFrame<'_>, expression: &Expression) -> Outcome {
        expression.evaluate(&|name, path| self.read(frame, name, path))
    }

    fn read(&self, frame: StackFrame<'_>, name: &str, path: &[Selector]) -> Outcome {
        let (parts, types) = (self.find(frame, name, path)?, &self.program().types);
        let value = self.value(parts[0], frame.moment);
        if parts.len() > 1 || types[parts[0].ty].shape != Shape::Scalar {
            return Err(format!("only scalars can be computed with; name one of `{name}`"));
        }
        Ok(match value.scalars()[0].number().ok_or_else(|| format!("`{name}` is {value} here"))? {
            Number::Bool(truth) => truth.into(),
            Number::Int(number) => Scalar::Int(number.into()),
            Number::Uint(number) => Scalar::Int(number.into()),
            Number::Float(number) => Scalar::Float(number.into()),
            Number::Double(number) => Scalar::Float(number),
        })
    }

    /// What a name and the way from it select. A method names the fields of `this` directly.
    fn find(&self, frame: StackFrame<'_>, name: &str, path: &[Selector]) -> Result<Vec<Part>, String> {
        let (program, locals) = (self.program(), self.locals(frame));
        let local = |name: &str| locals.iter().find(|variable| variable.name == name).map(|variable| variable.part);
        let field = || Some(program.types.select(local("this")?, &Selector::Member(name.to_owned()))?[0]);
        let global =
            || if let [only] = program.statics_named(name)[..] { Some(program.variables[only].part) } else { None };
        let root = local(name).or_else(field).or_else(global);
        let mut parts = vec![root.ok_or_else(|| format!("there is no local or static variable `{name}` here"))?];
        for selector in path {
            let ty = &program.types[parts[0].ty].name;
            let selected = program.types.select(parts[0], selector).filter(|_| parts.len() == 1);
            parts = selected.map(|it| it.to_vec()).ok_or_else(|| match selector {
                _ if self.value(parts[0], frame.moment).scalars() == [crate::Content::Lost] => {
                    format!("`{name}` is <optimized away> here")
                }
                Selector::Member(member) => format!("{ty} has no `{member}`"),
                Selector::Index(index) => format!("{ty} has no element {index}"),
                Selector::Computed => format!("{ty} has no such element"),
            })?;
        }
        Ok(parts)
    }
}
