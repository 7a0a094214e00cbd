//! The operands of one instruction.
//!
//! A record names a value by how far back it is. One that is still to come gets a stand-in, which is replaced when
//! the function ends; its distance wraps around at 32 bits, and in some positions its type follows.

use dxil_ir::{Const, Inst, Type, Value};

use super::Typed;
use super::fields::{Fields, look_up};
use crate::error::{Result, require};

/// An operand that was named before it was defined.
pub struct Forward {
    pub user: Inst,
    pub position: usize,
    pub number: u32,
    pub ty: Type,
}

/// A value as a record names it.
#[derive(Clone, Copy)]
pub struct Operand {
    pub ty: Type,
    pub number: u32,
    /// `None` if it is still to come.
    pub value: Option<Value>,
}

/// Turns the fields of a record into operands.
pub struct Operands<'a> {
    pub fields: Fields<'a>,
    pub types: &'a [Type],
    pub values: &'a [Typed],
    /// The handle that the instruction will get.
    pub user: Inst,
    pub list: &'a mut Vec<Value>,
    pub forward: &'a mut Vec<Forward>,
}

impl Operands<'_> {
    #[inline(always)]
    pub fn take_type(&mut self) -> Result<Type> {
        look_up(self.types, "type", self.fields.take()?)
    }

    /// The number that is this far back from the instruction's own.
    #[inline(always)]
    pub fn back(&self, distance: u64) -> u32 {
        (self.values.len() as u32).wrapping_sub(distance as u32)
    }

    /// The value of this number, which has to be a `ty`.
    #[inline(always)]
    pub fn numbered(&self, number: u32, ty: Type) -> Result<Operand> {
        let known = self.values.get(number as usize);
        require(known.is_none_or(|known| known.ty == ty), "an operand has the wrong type")?;
        Ok(Operand { ty, number, value: known.map(|known| known.value) })
    }

    /// Takes a value whose type the record gives if need be.
    #[inline(always)]
    pub fn take_any(&mut self) -> Result<Operand> {
        let distance = self.fields.take()?;
        let number = self.back(distance);
        Ok(match self.values.get(number as usize) {
            Some(known) => Operand { ty: known.ty, number, value: Some(known.value) },
            None => Operand { ty: self.take_type()?, number, value: None },
        })
    }

    /// Takes a value that has to be a `ty`.
    #[inline(always)]
    pub fn take(&mut self, ty: Type) -> Result<Operand> {
        let distance = self.fields.take()?;
        self.numbered(self.back(distance), ty)
    }

    #[inline(always)]
    pub fn push(&mut self, Operand { ty, number, value }: Operand) {
        if value.is_none() {
            self.forward.push(Forward { user: self.user, position: self.list.len(), number, ty });
        }
        self.list.push(value.unwrap_or(Const::FALSE.into()));
    }

    /// Takes a value of any type as the next operand, and returns the type.
    #[inline(always)]
    pub fn push_any(&mut self) -> Result<Type> {
        let operand = self.take_any()?;
        self.push(operand);
        Ok(operand.ty)
    }

    /// Takes a `ty` as the next operand.
    #[inline(always)]
    pub fn push_typed(&mut self, ty: Type) -> Result<()> {
        let operand = self.take(ty)?;
        self.push(operand);
        Ok(())
    }
}
