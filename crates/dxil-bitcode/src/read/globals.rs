//! Variables, function declarations, and the names of values.

use dxil_ir::{AddressSpace, Block, Body, ConstKind, Function, Linkage, Symbol, ValueKind, Variable};

use super::Reader;
use super::fields::{Fields, look_up};
use super::types::check_pointee;
use crate::error::{Result, malformed, refuse, require, unknown};
use crate::format::{bit, symbols};

impl Reader<'_> {
    pub(super) fn variable(&mut self, mut fields: Fields<'_>) -> Result<()> {
        let (stated, properties) = (self.ty(fields.take()?)?, fields.take()?);
        let (ty, space) = if properties & bit::VARIABLE_EXPLICIT_TYPE != 0 {
            (stated, AddressSpace((properties >> 2) as u32))
        } else {
            let pointer = self.cx.types.pointee(stated).zip(self.cx.types.address_space(stated));
            pointer.ok_or_else(|| malformed("a variable's address is not a pointer"))?
        };
        check_pointee(&self.cx.types[ty])?;
        require(self.cx.types.as_function(ty).is_none(), "a variable has a function type")?;
        let mut variable = Variable::new("", ty, space);
        variable.constant = properties & bit::VARIABLE_CONSTANT != 0;
        let initializer = fields.take()?.checked_sub(1);
        variable.symbol.linkage = linkage(fields.take()?);
        placement(&mut variable.symbol, &mut fields)?;
        refuse(fields.or_zero() != 0, "thread-local variables")?;
        variable.symbol.unnamed_address = fields.or_zero() != 0;
        variable.externally_initialized = fields.or_zero() != 0;
        self.linker_properties(&mut variable.symbol, &mut fields)?;

        let global = self.cx.add_variable(variable);
        self.initializers.extend(initializer.map(|value| (global, value)));
        self.push_constant(self.cx.globals.variable_address(global));
        Ok(())
    }

    pub(super) fn set_initializers(&mut self) -> Result<()> {
        for &(global, value) in &self.initializers {
            self.cx.globals[global].initializer = Some(self.constant(value)?);
        }
        Ok(())
    }

    pub(super) fn declaration(&mut self, mut fields: Fields<'_>) -> Result<()> {
        require(fields.len() >= 8, "a function's record has too few fields")?;
        let stated = self.ty(fields.take()?)?;
        let ty = self.cx.types.pointee(stated).unwrap_or(stated);
        require(self.cx.types.as_function(ty).is_some(), "a function does not have a function type")?;
        let mut function = Function::new("", ty);
        function.calling_convention = fields.take()? as u32;
        let is_defined = !fields.flag()?;
        function.symbol.linkage = linkage(fields.take()?);
        function.attributes = self.attributes.list(fields.take()?).0;
        placement(&mut function.symbol, &mut fields)?;
        refuse(fields.or_zero() != 0, "garbage collectors")?;
        function.symbol.unnamed_address = fields.or_zero() != 0;
        refuse(fields.or_zero() != 0, "functions with prologue data")?;
        self.linker_properties(&mut function.symbol, &mut fields)?;
        refuse(fields.or_zero() != 0, "functions with prefix data")?;
        refuse(fields.or_zero() != 0, "personality functions")?;

        let func = self.cx.add_function(function);
        self.defined.extend(is_defined.then_some(func));
        self.push_constant(self.cx.globals.function_address(func));
        Ok(())
    }

    pub(super) fn comdat(&mut self, mut fields: Fields<'_>) -> Result<()> {
        refuse(matches!(fields.take()?, 2..=5), "comdats of other kinds than `any`")?;
        require(fields.take()? == fields.len() as u64, "a comdat's name is not as long as it says")?;
        self.comdats.push(fields.text(&mut self.text)?.into());
        Ok(())
    }

    /// Takes the DLL storage class and the comdat.
    fn linker_properties(&mut self, symbol: &mut Symbol, fields: &mut Fields<'_>) -> Result<()> {
        refuse(matches!(fields.or_zero(), 1 | 2), "DLL imports and exports")?;
        if let Some(number) = fields.or_zero().checked_sub(1) {
            let name = self.comdats.get(number as usize).ok_or_else(|| unknown("comdat", number))?;
            self.stream.spend(name.len())?;
            symbol.comdat = Some(name.clone());
        }
        Ok(())
    }

    /// Reads the names of the module's symbols, or of what is in `body`.
    pub(super) fn symbols(&mut self, mut body: Option<&mut Body>) -> Result<()> {
        self.records(|reader, code, mut fields| {
            let value = match code {
                symbols::VALUE => look_up(&reader.values, "value", fields.take()?)?.value,
                symbols::BLOCK => block(body.as_ref().map_or(0, |body| body.block_bound()), fields.take()?)?.into(),
                _ => return Ok(()),
            };
            let name = fields.text(&mut reader.text)?;
            match (value.kind(), &mut body) {
                (ValueKind::Const(constant), _) => match reader.cx.constants[constant] {
                    ConstKind::Global(global) => reader.cx.globals.rename_variable(global, name),
                    ConstKind::Function(func) => reader.cx.globals.rename_function(func, name),
                    _ => {}
                },
                (_, Some(body)) => body.set_name(value, name),
                (_, None) => {}
            }
            Ok(())
        })
    }
}

/// The block of this number, in a body that has `count`.
#[inline]
pub fn block(count: usize, field: u64) -> Result<Block> {
    let index = field as u32 as usize;
    if index < count { Ok(Block::from_index(index)) } else { Err(unknown("basic block", field)) }
}

/// Retired codes have successors, and to LLVM an unknown one is external.
fn linkage(field: u64) -> Linkage {
    match field {
        1 => Linkage::WeakAny,
        4 => Linkage::LinkOnceAny,
        10 => Linkage::WeakOdr,
        11 => Linkage::LinkOnceOdr,
        13 | 14 => Linkage::Private,
        _ => Linkage::from_code(field).unwrap_or_default(),
    }
}

/// Takes the alignment, section and visibility.
fn placement(symbol: &mut Symbol, fields: &mut Fields<'_>) -> Result<()> {
    symbol.align = fields.align()?;
    refuse(fields.flag()?, "sections")?;
    refuse(matches!(fields.or_zero(), 1 | 2) && !symbol.linkage.is_local(), "hidden and protected symbols")
}
