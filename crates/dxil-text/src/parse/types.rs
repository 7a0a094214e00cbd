//! Types.

use dxil_ir::{AddressSpace, StructType, Type, TypeKind, limits};

use super::lexer::{Kind, Token};
use super::outline::Item;
use super::{Parser, Result};

/// A line `%name = type ...`, which is read when the name is first needed.
#[derive(Clone, Copy)]
pub(super) enum Definition {
    Unread(Item),
    Reading,
    Read(Type),
}

impl Parser<'_> {
    pub(super) fn named_types(&mut self, items: &[Item]) -> Result<()> {
        for &item in items {
            let name = self.tokens[item.start];
            if self.named_types.insert(self.text_of(name)?, Definition::Unread(item)).is_some() {
                return Err(self.about(name, "is defined twice"));
            }
        }
        items.iter().try_for_each(|item| self.named_type(self.tokens[item.start]).map(drop))
    }

    fn named_type(&mut self, token: Token) -> Result<Type> {
        let name = self.text_of(token)?;
        let item = match self.named_types.get(&name) {
            Some(&Definition::Read(ty)) => return Ok(ty),
            Some(&Definition::Unread(item)) => item,
            Some(Definition::Reading) => return Err(self.about(token, "refers to itself, which no shader's type does")),
            None => return Err(self.about(token, "is not a defined type")),
        };
        self.named_types.insert(name.clone(), Definition::Reading);
        let resume = self.at;
        let after_keyword = Item { start: item.start + 3, ..item };
        let ty = self.nested(|parser| parser.whole(after_keyword, |parser| parser.definition(&name)))?;
        self.at = resume;
        self.named_types.insert(name, Definition::Read(ty));
        Ok(ty)
    }

    fn definition(&mut self, name: &str) -> Result<Type> {
        let definition = if self.eat_word("opaque") {
            StructType { opaque: true, ..StructType::default() }
        } else if self.sees_struct() {
            self.struct_body()?
        } else {
            return self.ty();
        };
        self.intern_type(TypeKind::Struct(StructType { name: Some(name.into()), ..definition }))
    }

    pub(super) fn sees_struct(&self) -> bool {
        self.sees(b'{') || self.sees(b'<') && self.ahead(1).kind == Kind::Punctuation(b'{')
    }

    fn struct_body(&mut self) -> Result<StructType> {
        let packed = self.eat(b'<');
        self.expect(b'{')?;
        let fields = self.collect(b'}', Self::member_type)?.into();
        if packed {
            self.expect(b'>')?;
        }
        Ok(StructType { fields, packed, ..StructType::default() })
    }

    pub(super) fn ty(&mut self) -> Result<Type> {
        let first = self.peek();
        let mut ty = self.base_type()?;
        loop {
            let kind = if self.eat(b'(') {
                let mut params = Vec::new();
                let variadic = self.parameters(|parser| parser.nested(Self::ty).map(|param| params.push(param)))?;
                TypeKind::Function { result: ty, params: params.into(), variadic }
            } else if self.sees(b'*') || self.spelling(self.peek()) == "addrspace" {
                let space = self.address_space()?;
                self.expect(b'*')?;
                if matches!(ty, Type::VOID | Type::LABEL | Type::METADATA) {
                    return Err(self.about(first, "cannot be pointed to"));
                }
                TypeKind::Pointer { pointee: ty, space }
            } else {
                return Ok(ty);
            };
            ty = self.intern_type(kind)?;
        }
    }

    /// A parameter list after its `(`. Says whether it ends in `...`.
    pub(super) fn parameters(&mut self, mut parameter: impl FnMut(&mut Self) -> Result<()>) -> Result<bool> {
        let mut variadic = false;
        self.list(b')', |parser| {
            variadic = parser.ahead(1).kind == Kind::Punctuation(b')') && parser.eat_word("...");
            if variadic { Ok(()) } else { parameter(parser) }
        })?;
        Ok(variadic)
    }

    /// `addrspace(N)`, if it is there.
    pub(super) fn address_space(&mut self) -> Result<AddressSpace> {
        if !self.eat_word("addrspace") {
            return Ok(AddressSpace::default());
        }
        self.expect(b'(')?;
        let space = self.number()?;
        self.expect(b')')?;
        Ok(AddressSpace(space))
    }

    fn base_type(&mut self) -> Result<Type> {
        let token = self.peek();
        let kind = match token.kind {
            Kind::Word if let Some(ty) = self.keyword(built_in) => return Ok(ty),
            Kind::Word if let Some(bits) = self.keyword(|word| word.strip_prefix('i')?.parse().ok()) => {
                if !(1..=limits::INTEGER_WIDTH).contains(&bits) {
                    return Err(self.about(token, &format!("is not between 1 and {} bits wide", limits::INTEGER_WIDTH)));
                }
                TypeKind::Int(bits)
            }
            Kind::Local => {
                self.next();
                return self.named_type(token);
            }
            _ if self.sees_struct() => TypeKind::Struct(self.struct_body()?),
            _ if self.eat(b'[') => TypeKind::Array { len: self.number()?, element: self.element_type(b']')? },
            _ if self.eat(b'<') => {
                let (len, element) = (self.number()?, self.element_type(b'>')?);
                let types = &self.cx.types;
                if len == 0 || types.member_count(element).is_some() {
                    return Err(self.error(token, "a vector holds at least one integer, float or pointer"));
                }
                if len > limits::VECTOR_LENGTH {
                    return Err(self.error(token, format!("a vector has at most {} elements", limits::VECTOR_LENGTH)));
                }
                TypeKind::Vector { element, len }
            }
            _ => return Err(self.expected("a type")),
        };
        self.intern_type(kind)
    }

    fn element_type(&mut self, close: u8) -> Result<Type> {
        self.expect_word("x")?;
        let element = self.member_type()?;
        self.expect(close)?;
        Ok(element)
    }

    /// A type that memory can hold, or that is opaque.
    pub(super) fn member_type(&mut self) -> Result<Type> {
        let first = self.peek();
        let ty = self.nested(Self::ty)?;
        if !self.cx.types.has_values(ty) {
            return Err(self.error(first, format!("memory cannot hold a `{}`", self.cx.types.display(ty))));
        }
        Ok(ty)
    }

    pub(super) fn intern_type(&mut self, kind: TypeKind) -> Result<Type> {
        let ty = self.cx.types.intern(kind);
        if self.cx.types.parts(ty) > limits::TYPE_PARTS {
            let cause = format!("the type before this has more than {} parts", limits::TYPE_PARTS);
            return Err(self.error(self.peek(), cause));
        }
        if self.cx.types.depth(ty) > limits::NESTING { Err(self.too_deep()) } else { Ok(ty) }
    }

    /// Checks the type of what starts at `token`.
    #[inline]
    pub(super) fn check_type(&self, token: Token, actual: Type, wanted: Type) -> Result<()> {
        if actual == wanted {
            return Ok(());
        }
        let (actual, wanted) = (self.cx.types.display(actual), self.cx.types.display(wanted));
        Err(self.about(token, &format!("has type `{actual}`, but `{wanted}` is needed here")))
    }
}

fn built_in(word: &str) -> Option<Type> {
    Some(match word {
        "i32" => Type::I32,
        "float" => Type::F32,
        "i1" => Type::I1,
        "i8" => Type::I8,
        "half" => Type::F16,
        "double" => Type::F64,
        "void" => Type::VOID,
        "label" => Type::LABEL,
        "metadata" => Type::METADATA,
        _ => return None,
    })
}
