//! Little-endian records in untrusted bytes. A record's layout is one struct, for reading and writing.

use std::ffi::CStr;

pub(crate) use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::{Error, FourCC, Result};

/// Declares structs that are laid out in files as they are in memory.
macro_rules! records {
    ($($record:item)*) => {$(
        #[derive(Clone, Copy, zerocopy::FromBytes, zerocopy::IntoBytes, zerocopy::Immutable)]
        #[repr(C)]
        $record
    )*};
}
pub(crate) use records;

/// A position in a file or a part, which errors name.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    data: &'a [u8],
    position: usize,
    part: Option<FourCC>,
}

impl<'a> Reader<'a> {
    pub fn of_file(data: &'a [u8]) -> Self {
        Self { data, position: 0, part: None }
    }

    pub fn of_part(part: FourCC, data: &'a [u8]) -> Self {
        Self { data, position: 0, part: Some(part) }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn rest(&self) -> &'a [u8] {
        self.data.get(self.position..).unwrap_or_default()
    }

    /// A reader of the same data at another position.
    pub fn at(self, position: usize) -> Self {
        Self { position, ..self }
    }

    /// A reader that ends at an earlier position.
    pub fn until(self, end: usize) -> Self {
        Self { data: &self.data[..end], ..self }
    }

    #[cold]
    pub fn error(&self, cause: impl Into<String>) -> Error {
        let (offset, cause) = (self.position, cause.into());
        match self.part {
            Some(part) => Error::MalformedPart { part, offset, cause },
            None => Error::Malformed { offset, cause },
        }
    }

    pub fn bytes(&mut self, length: usize, what: &str) -> Result<&'a [u8]> {
        let past_end = || self.error(format!("{what} should be here, past the end at byte {}", self.data.len()));
        let rest = self.data.get(self.position..).ok_or_else(past_end)?;
        let short = || self.error(format!("{what} needs {length} bytes, but only {} are left", rest.len()));
        let bytes = rest.get(..length).ok_or_else(short)?;
        self.position += length;
        Ok(bytes)
    }

    pub fn read<T: FromBytes>(&mut self, what: &str) -> Result<T> {
        self.bytes(size_of::<T>(), what).map(from_prefix)
    }

    pub fn u32(&mut self, what: &str) -> Result<u32> {
        self.read(what).map(U32::get)
    }

    /// `count` records. The count is checked against the data first, so it is safe to reserve room for them.
    pub fn list<T: FromBytes + 'a>(
        &mut self,
        count: u32,
        what: &str,
    ) -> Result<impl ExactSizeIterator<Item = T> + use<'a, T>> {
        let bytes = self.bytes((count as usize).saturating_mul(size_of::<T>()), what)?;
        Ok(bytes.chunks_exact(size_of::<T>()).map(from_prefix))
    }

    /// UTF-8 up to a zero byte, which is skipped.
    pub fn text(&mut self, what: &str) -> Result<&'a str> {
        let text = CStr::from_bytes_until_nul(self.rest()).map_err(|_| self.error(format!("{what} has no end")))?;
        let text = text.to_str().map_err(|_| self.error(format!("{what} is not UTF-8")))?;
        self.position += text.len() + 1;
        Ok(text)
    }
}

/// The record that starts with `bytes`. Fields past their end are zero, as when a format has grown since.
pub(crate) fn from_prefix<T: FromBytes>(bytes: &[u8]) -> T {
    T::read_from_prefix(bytes).map(|(record, _)| record).unwrap_or_else(|_| {
        let mut whole = bytes.to_vec();
        whole.resize(size_of::<T>(), 0);
        from_prefix(&whole)
    })
}

/// Appending to a file or a part.
pub(crate) trait Writer {
    fn put<T: IntoBytes + Immutable + ?Sized>(&mut self, record: &T);

    fn put_u32(&mut self, value: u32) {
        self.put(&U32::new(value));
    }

    /// Appends text and the zero byte that ends it.
    fn put_text(&mut self, text: &str) {
        self.put(text);
        self.put(&0u8);
    }

    /// Appends zeros up to a multiple of `alignment` bytes.
    fn pad_to(&mut self, alignment: usize);
}

impl Writer for Vec<u8> {
    fn put<T: IntoBytes + Immutable + ?Sized>(&mut self, record: &T) {
        self.extend_from_slice(record.as_bytes());
    }

    fn pad_to(&mut self, alignment: usize) {
        self.resize(self.len().next_multiple_of(alignment), 0);
    }
}

/// A size or offset as a field. What holds it is refused, as a container over 2 GiB, long before this wraps.
pub(crate) fn size_field(size: usize) -> U32 {
    U32::new(size as u32)
}
