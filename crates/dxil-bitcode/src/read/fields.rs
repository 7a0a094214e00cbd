//! Taking a record apart.

use dxil_ir::Align;

use crate::error::{Result, malformed, require, unknown, unsupported};

/// Holds the fields of one record after another.
#[derive(Default)]
pub struct Record {
    /// It keeps its length, so that most records neither grow nor clear it.
    buffer: Vec<u64>,
    len: usize,
}

impl Record {
    #[inline(always)]
    pub fn fields(&self) -> Fields<'_> {
        Fields(&self.buffer[..self.len])
    }

    /// Starts a record of `len` fields, which the caller has to fill.
    #[inline(always)]
    pub fn room(&mut self, len: usize) -> &mut [u64] {
        if self.buffer.len() < len {
            self.buffer.resize(len + 8, 0);
        }
        self.len = len;
        &mut self.buffer[..len]
    }

    /// Lets `append` add fields.
    pub fn extend<T>(&mut self, append: impl FnOnce(&mut Vec<u64>) -> T) -> T {
        self.buffer.truncate(self.len);
        let result = append(&mut self.buffer);
        self.len = self.buffer.len();
        result
    }
}

/// The fields of a record that have not been taken yet.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a [u64]);

impl Fields<'_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn take(&mut self) -> Result<u64> {
        self.optional().ok_or_else(|| malformed("a record has too few fields"))
    }

    #[inline(always)]
    pub fn optional(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }

    /// A field that older producers leave out, and that is zero by default.
    #[inline(always)]
    pub fn or_zero(&mut self) -> u64 {
        self.optional().unwrap_or(0)
    }

    #[inline(always)]
    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.take()? != 0)
    }

    #[inline(always)]
    pub fn align(&mut self) -> Result<Align> {
        align(self.take()?)
    }

    #[inline(always)]
    pub fn finish(&self) -> Result<()> {
        require(self.is_empty(), "a record has too many fields")
    }

    /// The remaining fields as bytes, which replace those in `buffer`.
    pub fn bytes<'b>(&self, buffer: &'b mut Vec<u8>) -> &'b [u8] {
        buffer.clear();
        buffer.extend(self.0.iter().map(|&field| field as u8));
        buffer
    }

    /// The remaining fields as text, which replaces that in `buffer`.
    pub fn text<'b>(&self, buffer: &'b mut Vec<u8>) -> Result<&'b str> {
        str::from_utf8(self.bytes(buffer)).map_err(|_| unsupported("names in other encodings than UTF-8"))
    }
}

#[inline(always)]
pub fn align(field: u64) -> Result<Align> {
    Align::from_code(field).ok_or_else(|| unknown("alignment code", field))
}

/// The entry of `table` that a field names. Like LLVM, this looks only at the field's low 32 bits.
#[inline(always)]
pub fn look_up<T: Copy>(table: &[T], what: &'static str, field: u64) -> Result<T> {
    table.get(field as u32 as usize).copied().ok_or_else(|| unknown(what, field))
}
