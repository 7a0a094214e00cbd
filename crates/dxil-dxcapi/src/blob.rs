//! Blobs: bytes of ours, of the caller's, or within another blob.

use std::any::Any;
use std::ffi::c_void;

use dxil_com::{
    AssembledMethods, AssembledTable, BlobMethods, Bool, Buffer, Class, CodePage, EncodingMethods, Guid, IDxcBlobUtf8,
    IDxcBlobWide, Interface, Out, Status, Table, Utf8Methods, Utf8Table, WideChar, WideMethods, WideTable, WideText,
};

use crate::text::widen;

static TERMINATOR: WideChar = 0;

pub struct Blob {
    start: *mut u8,
    len: usize,
    code_page: Option<CodePage>,
    /// What the bytes were when they passed validation. The caller may have changed them since.
    validated: Option<Vec<u8>>,
    /// Keeps the bytes alive.
    _owner: Box<dyn Any>,
}

// SAFETY: the blob itself never changes. Callers answer for writes to its bytes, and for the owners that they lend.
unsafe impl Send for Blob {}
// SAFETY: likewise.
unsafe impl Sync for Blob {}

impl Blob {
    /// # Safety
    /// The bytes have to last as long as `owner` does.
    pub unsafe fn borrowed(start: *const c_void, len: usize, code_page: Option<CodePage>, owner: impl Any) -> Self {
        let len = if start.is_null() { 0 } else { len };
        let mut blob =
            Self { start: start.cast_mut().cast(), len, code_page, validated: None, _owner: Box::new(owner) };
        let mark: &[u8] = match code_page {
            Some(CodePage::UTF8) => b"\xEF\xBB\xBF",
            Some(CodePage::UTF16) => b"\xFF\xFE",
            Some(CodePage::UTF32) => b"\xFF\xFE\0\0",
            _ => b"",
        };
        if blob.bytes().starts_with(mark) {
            (blob.start, blob.len) = (blob.start.wrapping_add(mark.len()), len - mark.len());
        }
        // Empty text has size zero, as in DXC, and still reads as a string.
        if code_page.and_then(unit_size).is_some_and(|unit| blob.len == 0 || blob.bytes() == &[0; 4][..unit]) {
            (blob.start, blob.len) = ((&raw const TERMINATOR).cast_mut().cast(), 0);
        }
        blob
    }

    pub fn owned<T: 'static>(mut items: Vec<T>, code_page: Option<CodePage>) -> Self {
        let len = size_of_val(&*items);
        // SAFETY: the items stay where they are when the vector moves.
        unsafe { Self::borrowed(items.as_mut_ptr().cast(), len, code_page, items) }
    }

    /// A copy, which gets a terminator if it is UTF-8 or wide text that has none.
    pub fn copy(bytes: &[u8], code_page: CodePage) -> Self {
        let unit = unit_size(code_page).filter(|&unit| !ends_with_zero(bytes, unit));
        Self::owned([bytes, &[0; 4][..unit.unwrap_or(0)]].concat(), Some(code_page))
    }

    pub fn binary(bytes: Vec<u8>) -> Self {
        Self::owned(bytes, None)
    }

    pub fn valid_container(bytes: Vec<u8>) -> Self {
        Self { validated: Some(bytes.clone()), ..Self::binary(bytes) }
    }

    pub fn utf8(text: String) -> Self {
        Self::owned((text + "\0").into_bytes(), Some(CodePage::UTF8))
    }

    pub fn wide(text: &str) -> Self {
        Self::owned(widen(text), Some(CodePage::WIDE))
    }

    fn bytes(&self) -> &[u8] {
        // SAFETY: the owner keeps them alive.
        unsafe { Buffer { start: self.start.cast(), len: self.len, code_page: CodePage::ANY }.bytes() }
    }

    fn is_string_of(&self, code_page: CodePage) -> bool {
        self.code_page == Some(code_page)
            && unit_size(code_page).is_some_and(|unit| self.len == 0 || ends_with_zero(self.bytes(), unit))
    }
}

/// The bytes of a character, in the encodings that have a string interface.
fn unit_size(code_page: CodePage) -> Option<usize> {
    match code_page {
        CodePage::UTF8 => Some(1),
        CodePage::WIDE => Some(size_of::<WideChar>()),
        _ => None,
    }
}

fn ends_with_zero(bytes: &[u8], unit: usize) -> bool {
    bytes.len().is_multiple_of(unit) && bytes.ends_with(&[0; 4][..unit])
}

// SAFETY: the tables are this type's.
unsafe impl Class for Blob {
    const TABLES: &'static [Table] =
        &[Utf8Table::table::<Self>(), WideTable::table::<Self>(), AssembledTable::table::<Self>()];

    fn offers(&self, id: &Guid) -> bool {
        match *id {
            IDxcBlobUtf8::ID => self.is_string_of(CodePage::UTF8),
            IDxcBlobWide::ID => self.is_string_of(CodePage::WIDE),
            _ => true,
        }
    }
}

impl BlobMethods for Blob {
    unsafe fn get_buffer_pointer(&self) -> *mut c_void {
        self.start.cast()
    }

    unsafe fn get_buffer_size(&self) -> usize {
        self.len
    }
}

impl EncodingMethods for Blob {
    unsafe fn get_encoding(&self, is_known: Out<Bool>, code_page: Out<CodePage>) -> Status {
        is_known.set(self.code_page.is_some().into())?;
        code_page.set(self.code_page.unwrap_or_default())
    }
}

impl Utf8Methods for Blob {
    unsafe fn get_string_pointer(&self) -> *const u8 {
        self.start
    }

    unsafe fn get_string_length(&self) -> usize {
        self.len.saturating_sub(1)
    }
}

impl WideMethods for Blob {
    unsafe fn get_string_pointer(&self) -> WideText {
        self.start.cast()
    }

    unsafe fn get_string_length(&self) -> usize {
        (self.len / size_of::<WideChar>()).saturating_sub(1)
    }
}

impl AssembledMethods for Blob {
    unsafe fn is_known_valid(&self) -> Bool {
        (self.validated.as_deref() == Some(self.bytes())).into()
    }
}
