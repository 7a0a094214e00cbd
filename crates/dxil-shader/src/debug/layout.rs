//! Where the elements of an array in memory are in a source variable.

use dxil_ir::{Context, Extras};

use super::BitPiece;

const ATTACHMENT: &str = "dx.dbg.varlayout";

/// Which parts of a variable the memory of a `dbg.declare` holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryLayout {
    /// Where in the variable the memory starts, in bits.
    pub start: u64,
    /// The stride in bits and the length of each dimension, if the memory holds one member of each element of an array.
    pub dimensions: Vec<[u64; 2]>,
}

impl MemoryLayout {
    /// The layout of a record with these extras and this piece.
    pub fn of(cx: &Context, extras: Extras, piece: Option<BitPiece>) -> Self {
        let operands = cx.attached(extras, ATTACHMENT).and_then(|node| cx.metadata.as_tuple(node)).unwrap_or_default();
        let numbers: Option<Vec<_>> = operands.iter().map(|&number| cx.meta_bits(number?)).collect();
        match numbers.as_deref() {
            Some([start, dimensions @ ..]) => Self { start: *start, dimensions: dimensions.as_chunks().0.to_vec() },
            _ => Self { start: piece.map_or(0, |piece| piece.offset), dimensions: Vec::new() },
        }
    }

    /// `extras` with this layout.
    pub fn attach(&self, cx: &mut Context, extras: Extras) -> Extras {
        let operand = |&number: &u64| {
            let constant = cx.u32(number as u32);
            Some(cx.metadata.value(constant))
        };
        let operands: Vec<_> = [&self.start].into_iter().chain(self.dimensions.as_flattened()).map(operand).collect();
        cx.attach(extras, ATTACHMENT, &operands)
    }

    /// Where in the variable an element of the memory is, in bits, if each has `size` bits.
    pub fn offset(&self, mut element: u64, size: u64) -> Option<u64> {
        let mut offset =
            self.start.checked_add(if self.dimensions.is_empty() { element.checked_mul(size)? } else { 0 })?;
        for &[stride, len] in self.dimensions.iter().rev() {
            offset = offset.checked_add(element.checked_rem(len)?.checked_mul(stride)?)?;
            element /= len;
        }
        Some(offset)
    }
}
