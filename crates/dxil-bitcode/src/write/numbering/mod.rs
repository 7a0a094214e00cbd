//! The number of everything in a module, as DXC gives it.
//!
//! One walk meets the symbols, the initializers, the named metadata and then the code. Types, attribute lists and
//! metadata are numbered as they are met, each after its parts. Constants are counted, then sorted: those that the
//! module's own records mention belong to it, and the others to each function that uses them.

mod walk;

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{AttributeList, Body, Const, Context, Func, Inst, Meta, Module, Type, Value};

use super::constants::sort_constants;

/// No number yet.
pub const UNSET: u32 = u32::MAX;

/// One record of the module's metadata. A debug record's constant needs one, though it has no handle.
#[derive(Clone, Copy)]
pub enum MetaItem {
    Meta(Meta),
    Const(Const),
}

/// The numbers that are private to a body.
pub struct BodyNumbering<'a> {
    pub func: Func,
    pub body: &'a Body,
    /// Its instructions and debug records, in order.
    pub insts: Vec<Inst>,
    /// For each instruction that has a result, how many before it have one.
    pub results: Vec<u32>,
    pub blocks: Vec<u32>,
    pub block_count: u32,
    pub constants: Vec<(Const, u32)>,
    /// The instructions and arguments that debug records describe, with repeats.
    pub described: Vec<Value>,
}

pub struct Numbering<'a> {
    cx: &'a Context,
    pub types: Vec<Type>,
    type_numbers: Vec<u32>,
    pub attribute_lists: Vec<AttributeList>,
    /// They count from one, and the empty list is zero.
    pub attribute_numbers: SecondaryMap<AttributeList, u32>,
    pub symbol_count: u32,
    /// The module's own constants, which follow the symbols.
    pub constants: Vec<Const>,
    /// The number of each symbol and constant of the module, and of the function being written.
    pub values: Vec<u32>,
    pub metadata: Vec<MetaItem>,
    meta_numbers: Vec<u32>,
    wrapped_numbers: Vec<u32>,
}

impl<'a> Numbering<'a> {
    pub fn new(module: &'a Module) -> (Self, Vec<BodyNumbering<'a>>) {
        let (mut numbering, counted, bodies) = walk::walk(module);
        numbering.constants = numbering.number_constants(counted, numbering.symbol_count);
        (numbering, bodies)
    }

    /// Sorts those of the constants that have no number yet, and numbers them from `first`.
    pub fn number_constants(&mut self, mut counted: Vec<(Const, u32)>, first: u32) -> Vec<Const> {
        counted.retain(|(constant, _)| self.values[constant.index()] == UNSET);
        let sorted = sort_constants(self.cx, &counted, |ty| self.type_numbers[ty.index()]);
        (first..).zip(&sorted).for_each(|(number, constant)| self.values[constant.index()] = number);
        sorted
    }

    #[inline]
    pub fn ty(&self, ty: Type) -> u64 {
        self.type_numbers[ty.index()].into()
    }

    #[inline]
    pub fn constant(&self, constant: Const) -> u64 {
        self.values[constant.index()].into()
    }

    #[inline]
    pub fn meta(&self, meta: Meta) -> u64 {
        self.meta_numbers[meta.index()].into()
    }

    /// For a field where zero is null, and numbers count from one.
    #[inline]
    pub fn meta_or_null(&self, meta: Option<Meta>) -> u64 {
        meta.map_or(0, |meta| self.meta(meta) + 1)
    }

    /// The number of the metadata that wraps `constant`.
    pub fn wrapped(&self, constant: Const) -> u64 {
        self.wrapped_numbers[constant.index()].into()
    }

    #[inline]
    fn add_type(&mut self, ty: Type) {
        if self.type_numbers[ty.index()] == UNSET {
            self.add_new_type(ty);
        }
    }

    fn add_new_type(&mut self, ty: Type) {
        self.cx.types[ty].children().for_each(|child| self.add_type(child));
        self.type_numbers[ty.index()] = self.types.len() as u32;
        self.types.push(ty);
    }

    fn add_symbol(&mut self, address: Const) {
        self.add_type(self.cx.constants.ty(address));
        self.values[address.index()] = self.symbol_count;
        self.symbol_count += 1;
    }

    fn add_attributes(&mut self, list: AttributeList) {
        if list != AttributeList::EMPTY && self.attribute_numbers[list] == 0 {
            self.attribute_lists.push(list);
            self.attribute_numbers[list] = self.attribute_lists.len() as u32;
        }
    }

    fn add_metadata(&mut self, item: MetaItem) -> u32 {
        self.metadata.push(item);
        self.metadata.len() as u32 - 1
    }
}
