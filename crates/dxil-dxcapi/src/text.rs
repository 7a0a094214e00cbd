//! Text as callers pass and receive it.

use std::borrow::Cow;
use std::ffi::c_void;

use dxil_com::{CodePage, Failure, IDxcBlob, IDxcBlobEncoding, Interface, WideChar, WideText};
use widestring::{U32Str, WideCStr, WideString};

#[cfg_attr(windows, link(name = "ole32"))]
unsafe extern "system" {
    /// Outside Windows, DXC's headers make `CoTaskMemFree` mean `free`.
    #[cfg_attr(windows, link_name = "CoTaskMemAlloc")]
    safe fn malloc(len: usize) -> *mut c_void;
}

/// The wide characters of `text`, and a terminator.
pub fn widen(text: &str) -> Vec<WideChar> {
    WideString::from_str(&format!("{text}\0")).into_vec()
}

/// A string for the caller to free.
pub fn give(text: &str) -> Result<*mut WideChar, Failure> {
    let units = widen(text);
    let start = malloc(size_of_val(&*units)).cast::<WideChar>();
    if start.is_null() {
        return Err(Failure::OUT_OF_MEMORY);
    }
    // SAFETY: there is room for all of them.
    unsafe { start.copy_from_nonoverlapping(units.as_ptr(), units.len()) };
    Ok(start)
}

/// # Safety
/// `text` has to be null, or end with a zero and last for `'a`.
pub unsafe fn take<'a>(text: WideText) -> Result<&'a WideCStr, Failure> {
    // SAFETY: the caller vouches for it.
    if text.is_null() { Err(Failure::POINTER) } else { Ok(unsafe { WideCStr::from_ptr_str(text) }) }
}

/// The encoding that a blob, which may be the caller's own, says that it has.
pub fn code_page(blob: &IDxcBlob) -> Option<CodePage> {
    let (mut is_known, mut code_page) = (0, CodePage::ANY);
    // SAFETY: no parameter is a raw pointer.
    unsafe { blob.cast::<IDxcBlobEncoding>().ok()?.get_encoding((&mut is_known).into(), (&mut code_page).into()) }
        .ok()?;
    (is_known != 0).then_some(code_page)
}

/// A blob's content, as UTF-8 if it says that it is text of wider characters.
pub fn content(blob: &IDxcBlob) -> Cow<'_, [u8]> {
    // SAFETY: callers leave a blob alone while it is read.
    let bytes = unsafe { blob.bytes() };
    let text = match code_page(blob) {
        Some(CodePage::UTF16) => String::from_utf16_lossy(&units(bytes, u16::from_le_bytes)),
        Some(CodePage::UTF32) => U32Str::from_slice(&units(bytes, u32::from_le_bytes)).to_string_lossy(),
        _ => return bytes.into(),
    };
    text.into_bytes().into()
}

/// A blob's text, without its terminator.
pub fn of_blob(blob: &IDxcBlob) -> String {
    let bytes = content(blob);
    let text = dxil::text::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes));
    text.strip_suffix('\0').unwrap_or(&text).to_owned()
}

fn units<T, const N: usize>(bytes: &[u8], unit: fn([u8; N]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().copied().map(unit).collect()
}
