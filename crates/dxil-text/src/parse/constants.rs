//! Constants and constant expressions.

use dxil_ir::{Const, Op, Type, TypeKind, Value, limits};

use super::lexer::{Kind, Token};
use super::{Parser, Result};
use crate::float;

impl Parser<'_> {
    pub(super) fn typed_constant(&mut self) -> Result<Const> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    pub(super) fn constant(&mut self, ty: Type) -> Result<Const> {
        let token = self.peek();
        let constant = match token.kind {
            Kind::Number => return self.literal(ty),
            Kind::Global => self.symbol()?,
            Kind::Punctuation(b'[' | b'{' | b'<') => self.nested(|parser| parser.aggregate(ty))?,
            Kind::Word => {
                self.next();
                match self.spelling(token) {
                    "undef" if self.cx.types.has_values(ty) => self.cx.undef(ty),
                    "zeroinitializer" if self.cx.types.has_values(ty) => self.cx.zero(ty),
                    "null" if self.cx.types.pointee(ty).is_some() => self.cx.zero(ty),
                    "undef" | "zeroinitializer" | "null" => return Err(self.not_of_type(token, ty)),
                    "true" => Const::TRUE,
                    "false" => Const::FALSE,
                    "c" => self.byte_array()?,
                    _ => {
                        self.at -= 1;
                        self.nested(Self::expression)?
                    }
                }
            }
            _ => return Err(self.expected("a value")),
        };
        if self.cx.constants.depth(constant) > limits::NESTING {
            return Err(self.too_deep());
        }
        self.check_type(token, self.cx.constants.ty(constant), ty).map(|()| constant)
    }

    #[cold]
    fn not_of_type(&self, token: Token, ty: Type) -> crate::Error {
        self.about(token, &format!("is not a value of type `{}`", self.cx.types.display(ty)))
    }

    fn literal(&mut self, ty: Type) -> Result<Const> {
        let token = self.next();
        let (literal, types) = (self.spelling(token), &self.cx.types);
        let bits = match (types.scalar(ty), literal.starts_with('-')) {
            (Some(float), _) if float.is_float() => float::parse(literal, float),
            (Some(int), true) => {
                literal.parse().ok().filter(|&value: &i64| int.to_i64(value as u64) == value).map(i64::cast_unsigned)
            }
            (Some(int), false) => literal.parse().ok().filter(|&value| value <= int.mask()),
            (None, _) => types.int_width(ty).and_then(|_| literal.parse().ok()),
        };
        bits.map(|bits| self.cx.scalar(ty, bits)).ok_or_else(|| self.not_of_type(token, ty))
    }

    /// The address that `@name` stands for.
    pub(super) fn symbol(&mut self) -> Result<Const> {
        let token = self.token(Kind::Global, "a name that starts with `@`")?;
        self.symbols.get(&self.name(token)?).copied().ok_or_else(|| self.about(token, "is not declared"))
    }

    fn byte_array(&mut self) -> Result<Const> {
        let members: Vec<_> = self.bytes()?.iter().map(|&byte| self.cx.scalar(Type::I8, byte.into())).collect();
        let ty = self.cx.types.array(Type::I8, members.len() as u64);
        Ok(self.cx.aggregate(ty, &members))
    }

    fn aggregate(&mut self, ty: Type) -> Result<Const> {
        let first = self.peek();
        let (open, close, packed) = match &self.cx.types[ty] {
            TypeKind::Array { .. } => (b'[', b']', false),
            TypeKind::Vector { .. } => (b'<', b'>', false),
            TypeKind::Struct(definition) => (b'{', b'}', definition.packed),
            _ => return Err(self.not_of_type(first, ty)),
        };
        if packed {
            self.expect(b'<')?;
        }
        self.expect(open)?;
        let mut members = Vec::new();
        self.list(close, |parser| {
            let (start, member) = (parser.peek(), parser.typed_constant()?);
            let (actual, wanted) = (parser.cx.constants.ty(member), parser.cx.types.member(ty, members.len() as u64));
            members.push(member);
            parser.check_type(start, actual, wanted.unwrap_or(actual))
        })?;
        if packed {
            self.expect(b'>')?;
        }
        let count = self.cx.types.member_count(ty).unwrap_or_default();
        if members.len() as u64 != count {
            return Err(self.error(first, format!("this has {} members, but its type has {count}", members.len())));
        }
        Ok(self.cx.aggregate(ty, &members))
    }

    fn expression(&mut self) -> Result<Const> {
        let first = self.peek();
        let (mut op, flags) = self.pure_operation()?.ok_or_else(|| self.expected("a value"))?;
        self.expect(b'(')?;
        let pointee = if op == Op::Gep { Some(self.stated_pointee()?) } else { None };
        let mut operands = vec![self.typed_constant()?];
        while self.ahead(1).kind != Kind::Number && self.eat(b',') {
            operands.push(self.typed_constant()?);
        }
        let values: Vec<Value> = operands.iter().map(|&operand| operand.into()).collect();
        let ty = self.finish_pure_operation(first, &mut op, pointee, &values)?;
        self.expect(b')')?;
        Ok(self.cx.const_expr(ty, op, flags, &operands))
    }
}
