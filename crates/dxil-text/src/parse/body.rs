//! A function's blocks, and the names of its values.
//!
//! An operand that is not defined yet is `undef` of its type until the function ends. Numbers need not be
//! consecutive, so a line can be deleted from a listing; what states none follows the last one given.

use dxil_ir::{Block, Body, Const, Cursor, ExtrasData, Func, Inst, Type, Value};
use foldhash::HashMap;

use super::cursor::Name;
use super::lexer::{Kind, Token};
use super::{Parser, Result};

/// The function being read.
#[derive(Default)]
pub(super) struct OpenBody<'a> {
    pub body: Body,
    /// Those of the instruction being read.
    pub operands: Vec<Value>,
    values: HashMap<Name<'a>, Value>,
    next_number: u32,
    forward: Vec<ForwardUse>,
}

struct ForwardUse {
    name: Token,
    ty: Type,
    user: Inst,
    index: usize,
}

impl OpenBody<'_> {
    fn next_inst(&self) -> Inst {
        Inst::from_index(self.body.inst_bound())
    }

    /// Puts the two operands read so far in the other order.
    pub fn swap_operands(&mut self) {
        self.operands.swap(0, 1);
        let user = self.next_inst();
        self.forward.iter_mut().rev().take_while(|it| it.user == user).for_each(|it| it.index ^= 1);
    }
}

impl Parser<'_> {
    pub(super) fn body(&mut self, func: Func, parameters: &[Option<Token>]) -> Result<Body> {
        self.function.body = Body::new(self.cx.signature(func).1);
        for (position, &name) in parameters.iter().enumerate() {
            self.define_local(name, self.function.body.arg(position))?;
        }
        self.expect(b'{')?;
        loop {
            self.block()?;
            if self.eat(b'}') {
                break;
            }
        }
        for ForwardUse { name, ty, user, index } in std::mem::take(&mut self.function.forward) {
            let value =
                self.defined_local(name, ty)?.ok_or_else(|| self.about(name, "is not defined in this function"))?;
            self.function.body.set_operand(user, index, value);
        }
        Ok(std::mem::take(&mut self.function).body)
    }

    fn block(&mut self) -> Result<()> {
        let block = self.function.body.append_block();
        let label = (self.peek().kind == Kind::Label).then(|| self.next());
        self.define_local(label, block.into())?;
        loop {
            let inst = self.instruction_line(block)?;
            if self.function.body[inst].op.is_terminator() {
                return Ok(());
            }
            if self.sees(b'}') || self.peek().kind == Kind::Label {
                return Err(self.expected("a branch or `ret` to end the block"));
            }
        }
    }

    fn instruction_line(&mut self, block: Block) -> Result<Inst> {
        let name = (self.peek().kind == Kind::Local).then(|| self.next());
        if name.is_some() {
            self.expect(b'=')?;
        }
        self.function.operands.clear();
        let (mut extras, mut location) = (ExtrasData::default(), None);
        let mut data = self.instruction(&mut extras)?;
        while self.eat(b',') {
            let token = self.peek();
            if self.spelling(token) == "!dbg" {
                self.next();
                let (target, node) = (self.peek(), self.node()?);
                let stated = self.cx.metadata.as_node(node).and_then(|node| node.as_location());
                location = Some(stated.ok_or_else(|| self.about(target, "is not a `DILocation` with a scope"))?);
            } else {
                let (kind, node) = self.attachment()?;
                extras.attachments.retain(|(other, _)| *other != kind);
                extras.attachments.push((kind, node));
            }
        }
        if extras != ExtrasData::default() {
            data.extras = self.cx.extras.intern(extras);
        }

        let OpenBody { body, operands, .. } = &mut self.function;
        let inst = body.insert(Cursor::End(block), data, operands);
        body.set_location(inst, location);
        match name {
            Some(name) if data.ty == Type::VOID => Err(self.about(name, "names an instruction that has no result")),
            None if data.ty == Type::VOID => Ok(inst),
            _ => self.define_local(name, inst.into()).map(|()| inst),
        }
    }

    fn define_local(&mut self, token: Option<Token>, value: Value) -> Result<()> {
        let name = token.map_or(Ok(Name::Number(self.function.next_number)), |token| self.name(token))?;
        match &name {
            Name::Number(number) => self.function.next_number = number.saturating_add(1),
            Name::Text(text) => self.function.body.set_name(value, text),
        }
        match (self.function.values.insert(name, value), token) {
            (None, _) => Ok(()),
            (Some(_), Some(token)) => Err(self.about(token, "is defined twice")),
            (Some(_), None) => {
                let number = self.function.next_number - 1;
                Err(self.error(self.peek(), format!("what has no name here would be `%{number}`, which is taken")))
            }
        }
    }

    #[inline]
    fn defined_local(&self, token: Token, ty: Type) -> Result<Option<Value>> {
        let Some(&value) = self.function.values.get(&self.name(token)?) else { return Ok(None) };
        self.check_type(token, self.cx.type_of(&self.function.body, value), ty).map(|()| Some(value))
    }

    /// Reads the instruction's next operand, which has type `ty`.
    pub(super) fn operand(&mut self, ty: Type) -> Result<()> {
        let value = if self.peek().kind == Kind::Local {
            let name = self.next();
            self.defined_local(name, ty)?.unwrap_or_else(|| {
                let (user, index) = (self.function.next_inst(), self.function.operands.len());
                self.function.forward.push(ForwardUse { name, ty, user, index });
                if ty == Type::LABEL { Const::FALSE } else { self.cx.undef(ty) }.into()
            })
        } else {
            self.constant(ty)?.into()
        };
        self.function.operands.push(value);
        Ok(())
    }

    /// Reads the instruction's next operand and the type before it.
    pub(super) fn typed_operand(&mut self) -> Result<Type> {
        let ty = self.ty()?;
        self.operand(ty).map(|()| ty)
    }
}
