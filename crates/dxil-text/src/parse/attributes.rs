//! Attributes, and the other keywords around a function's signature.

use dxil_ir::{Align, Attribute, AttributeKind, AttributeSlot};

use super::lexer::Kind;
use super::{Parser, Result};
use crate::keywords::CALLING_CONVENTIONS;

pub(super) type SlotAttributes = Vec<(AttributeSlot, Attribute)>;

impl Parser<'_> {
    /// `attributes #0 = { ... }`.
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        self.expect_word("attributes")?;
        let token = self.token(Kind::Group, "a number that starts with `#`")?;
        self.expect(b'=')?;
        self.expect(b'{')?;
        let mut attributes = Vec::new();
        while !self.eat(b'}') {
            attributes.push(self.attribute()?.ok_or_else(|| self.expected("an attribute or `}`"))?);
        }
        match self.groups.insert(self.number_after_sigil(token)?, attributes) {
            Some(_) => Err(self.about(token, "is defined twice")),
            None => Ok(()),
        }
    }

    /// Adds the attributes that stand here, if any.
    #[inline]
    pub(super) fn attributes(&mut self, slot: AttributeSlot, into: &mut SlotAttributes) -> Result<()> {
        loop {
            let token = self.peek();
            if token.kind == Kind::Group && slot == AttributeSlot::Function {
                self.next();
                // As in DXC, a group without a definition is empty.
                let group = self.groups.get(&self.number_after_sigil(token)?);
                into.extend(group.into_iter().flatten().map(|attribute| (slot, attribute.clone())));
            } else if slot == AttributeSlot::Function && self.spelling(token) == "align" {
                return Ok(());
            } else if let Some(attribute) = self.attribute()? {
                into.push((slot, attribute));
            } else {
                return Ok(());
            }
        }
    }

    fn attribute(&mut self) -> Result<Option<Attribute>> {
        use AttributeKind::{Alignment, Dereferenceable, DereferenceableOrNull, StackAlignment};

        if self.peek().kind == Kind::String {
            let key = self.string()?;
            let value = if self.eat(b'=') { self.string()? } else { "".into() };
            return Ok(Some(Attribute::String(key.into(), value.into())));
        }
        Ok(match self.keyword(AttributeKind::from_name) {
            Some(kind @ (Alignment | Dereferenceable | DereferenceableOrNull | StackAlignment)) => {
                let in_parentheses = !self.eat(b'=') && self.eat(b'(');
                let number = self.number()?;
                if in_parentheses {
                    self.expect(b')')?;
                }
                Some(Attribute::Int(kind, number))
            }
            kind => kind.map(Attribute::Flag),
        })
    }

    pub(super) fn calling_convention(&mut self) -> Result<u32> {
        if self.eat_word("cc") {
            return self.number();
        }
        let known = |word: &str| CALLING_CONVENTIONS.number(word).map(|number| number as u32);
        Ok(self.keyword(|word| known(word).or_else(|| word.strip_prefix("cc")?.parse().ok())).unwrap_or(0))
    }

    /// `, align N`, if it is there.
    pub(super) fn trailing_align(&mut self) -> Result<Align> {
        if self.spelling(self.ahead(1)) == "align" && self.eat(b',') { self.align() } else { Ok(Align::default()) }
    }

    /// `align N`, if it is there.
    pub(super) fn align(&mut self) -> Result<Align> {
        if !self.eat_word("align") {
            return Ok(Align::default());
        }
        let token = self.peek();
        Align::from_bytes(self.number()?).ok_or_else(|| self.about(token, "is not a power of two up to 2^29"))
    }
}
