//! The values that a stage writes for each vertex or primitive, and how the next stage finds them.

use dxil_ir::Scalar;
use dxil_shader::{Semantic, SignatureElement};

use crate::{Cell, Typed};

/// One row of a signature element.
pub(super) type Row = [Typed; 4];

pub(super) const UNWRITTEN: Typed = Typed { ty: Scalar::F32, bits: 0 };

/// A signature whose rows are numbered through all its elements.
pub(super) struct Rows<'s> {
    /// The element of each row, and its semantic index.
    rows: Vec<(&'s SignatureElement, u32)>,
    /// The first row of each element, and last the number of rows.
    starts: Vec<usize>,
}

impl<'s> Rows<'s> {
    pub fn new(signature: &'s [SignatureElement]) -> Self {
        let (mut rows, mut starts) = (Vec::new(), vec![0]);
        for element in signature {
            rows.extend(element.indices.iter().map(|&index| (element, index)));
            starts.push(rows.len());
        }
        Self { rows, starts }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'s SignatureElement, u32)> {
        self.rows.iter().copied()
    }

    pub fn element(&self, row: usize) -> &'s SignatureElement {
        self.rows[row].0
    }

    /// The row and column of a cell, unless it is out of range.
    pub fn locate(&self, cell: Cell) -> Option<(usize, usize)> {
        let &[start, end] = self.starts.get(cell.element as usize..)?.first_chunk()?;
        Some(((start..end).nth(cell.row as usize)?, (0..4).nth(cell.column as usize)?))
    }

    /// The row with the same semantic as one of another signature.
    pub fn matching(&self, wanted: &SignatureElement, index: u32) -> Option<usize> {
        self.iter().position(|(element, own)| own == index && element.name.eq_ignore_ascii_case(&wanted.name))
    }

    pub fn with_semantic(&self, semantic: Semantic) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(move |&row| self.element(row).semantic == semantic)
    }
}

/// The outputs of a number of vertices, primitives or pixels.
pub(super) struct Varyings<'s> {
    pub rows: Rows<'s>,
    values: Vec<Row>,
}

impl<'s> Varyings<'s> {
    pub fn new(signature: &'s [SignatureElement]) -> Self {
        Self { rows: Rows::new(signature), values: Vec::new() }
    }

    /// Makes room for `count` items, all unwritten.
    pub fn reset(&mut self, count: u32) {
        self.values.clear();
        self.values.resize(count as usize * self.rows.rows.len(), [UNWRITTEN; 4]);
    }

    /// A write out of range is dropped.
    pub fn write(&mut self, item: u32, cell: Cell, value: Typed) {
        if let Some((row, column)) = self.rows.locate(cell)
            && let Some(values) = self.values.get_mut(item as usize * self.rows.rows.len() + row)
        {
            values[column] = value;
        }
    }

    pub fn get(&self, item: u32, row: usize) -> &Row {
        &self.values[item as usize * self.rows.rows.len() + row]
    }

    /// The first row that has a semantic.
    pub fn system_value(&self, item: u32, semantic: Semantic) -> Option<&Row> {
        self.rows.with_semantic(semantic).next().map(|row| self.get(item, row))
    }
}

pub(super) fn number(value: Typed) -> f64 {
    value.ty.to_f64(value.bits)
}
