//! `IDxcUtils`, and `IDxcLibrary`, which has the same methods under older names. What only a compiler needs is left out.

use std::ffi::c_void;
use std::fs;
use std::io::ErrorKind;

use dxil::container::{Container, FourCC, Pdb};
use dxil_com::{
    AnyOut, BlobOut, Buffer, Class, CodePage, EncodedOut, Failure, Guid, IDxcBlob, IDxcBlobUtf8, IDxcBlobWide, IMalloc,
    In, Interface, LibraryMethods, LibraryTable, Out, Status, Table, UtilsMethods, UtilsTable, WideText,
};

use crate::blob::Blob;
use crate::{object, text};

pub struct Utils;

// SAFETY: the tables are this type's.
unsafe impl Class for Utils {
    const TABLES: &'static [Table] = &[UtilsTable::table::<Self>(), LibraryTable::table::<Self>()];
}

/// Memory that a caller has handed over.
struct Allocation(IMalloc, *const c_void);

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: the caller said that it came from this allocator.
        unsafe { self.0.free(self.1.cast_mut()) }
    }
}

fn not_implemented(out: AnyOut) -> Status {
    out.fill(|| Err(Failure::NOT_IMPLEMENTED))
}

impl UtilsMethods for Utils {
    unsafe fn create_blob_from_blob(&self, whole: In<IDxcBlob>, offset: u32, len: u32, blob: BlobOut) -> Status {
        blob.fill(|| {
            let whole = whole.get()?;
            if (offset, len) == (0, 0) {
                return Ok(Some(whole.clone()));
            }
            // SAFETY: the range is within the whole, which the new blob keeps alive.
            unsafe {
                if u64::from(offset) + u64::from(len) > whole.get_buffer_size() as u64 {
                    return Err(Failure::INVALID_ARGUMENT);
                }
                let start = whole.get_buffer_pointer().byte_add(offset as usize);
                object(Blob::borrowed(start, len as usize, None, whole.clone()))
            }
        })
    }

    unsafe fn create_blob_from_pinned(
        &self,
        start: *const c_void,
        len: u32,
        page: CodePage,
        blob: EncodedOut,
    ) -> Status {
        // SAFETY: the caller keeps the bytes alive.
        blob.fill(|| object(unsafe { Blob::borrowed(start, len as usize, Some(page), ()) }))
    }

    unsafe fn move_to_blob(
        &self,
        start: *const c_void,
        allocator: In<IMalloc>,
        len: u32,
        page: CodePage,
        blob: EncodedOut,
    ) -> Status {
        blob.fill(|| {
            let owner = Allocation(allocator.get()?.clone(), start);
            // SAFETY: only the owner frees the bytes.
            object(unsafe { Blob::borrowed(start, len as usize, Some(page), owner) })
        })
    }

    unsafe fn create_blob(&self, start: *const c_void, len: u32, code_page: CodePage, blob: EncodedOut) -> Status {
        // SAFETY: the caller lends the bytes for the call.
        blob.fill(|| object(Blob::copy(unsafe { Buffer { start, len: len as usize, code_page }.bytes() }, code_page)))
    }

    unsafe fn load_file(&self, path: WideText, code_page: Option<&CodePage>, blob: EncodedOut) -> Status {
        blob.fill(|| {
            // SAFETY: the caller lends the string for the call.
            let bytes = fs::read(unsafe { text::take(path) }?.to_os_string()).map_err(|error| match error.kind() {
                ErrorKind::NotFound => Failure::FILE_NOT_FOUND,
                ErrorKind::PermissionDenied => Failure::ACCESS_DENIED,
                _ => Failure::FAIL,
            })?;
            object(Blob::owned(bytes, code_page.copied()))
        })
    }

    unsafe fn create_read_only_stream_from_blob(&self, _: In<IDxcBlob>, stream: AnyOut) -> Status {
        not_implemented(stream)
    }

    unsafe fn create_default_include_handler(&self, handler: AnyOut) -> Status {
        not_implemented(handler)
    }

    unsafe fn get_blob_as_utf8(&self, blob: In<IDxcBlob>, text: Out<Option<IDxcBlobUtf8>>) -> Status {
        text.fill(|| blob.get()?.cast().map(Some).or_else(|_| object(Blob::utf8(text::of_blob(blob.get()?)))))
    }

    unsafe fn get_blob_as_wide(&self, blob: In<IDxcBlob>, text: Out<Option<IDxcBlobWide>>) -> Status {
        text.fill(|| blob.get()?.cast().map(Some).or_else(|_| object(Blob::wide(&text::of_blob(blob.get()?)))))
    }

    unsafe fn get_dxil_container_part(
        &self,
        container: Option<&Buffer>,
        name: u32,
        start: Out<*const c_void>,
        len: Out<u32>,
    ) -> Status {
        let (start, len) = (start.cleared(), len.cleared());
        // SAFETY: the caller lends the bytes for the call.
        let container = Container::parse(unsafe { container.ok_or(Failure::POINTER)?.bytes() });
        let container = container.map_err(|_| Failure::CONTAINER_INVALID)?;
        // A parsed container borrows its parts, so this points into the caller's bytes.
        let part = container.part(FourCC(name.to_le_bytes())).ok_or(Failure::MISSING_PART)?;
        start.set(part.as_ptr().cast()).and(len.set(part.len() as u32))
    }

    unsafe fn create_reflection(&self, _: Option<&Buffer>, _: Option<&Guid>, reflection: AnyOut) -> Status {
        not_implemented(reflection)
    }

    unsafe fn build_arguments(
        &self,
        _: WideText,
        _: WideText,
        _: WideText,
        _: *const WideText,
        _: u32,
        _: *const c_void,
        _: u32,
        built: AnyOut,
    ) -> Status {
        not_implemented(built)
    }

    unsafe fn get_pdb_contents(&self, pdb: In<IDxcBlob>, hash: BlobOut, container: BlobOut) -> Status {
        let (hash, container) = (hash.cleared(), container.cleared());
        // SAFETY: the caller lends the blob for the call.
        let pdb = Pdb::parse(unsafe { pdb.get()?.bytes() }).map_err(|_| Failure::FAIL)?;
        // The hash does not have to be asked for.
        _ = hash.fill(|| object(Blob::binary(pdb.hash.0.into())));
        container.fill(|| object(Blob::binary(pdb.container.to_bytes().map_err(|_| Failure::FAIL)?)))
    }
}

macro_rules! older_names {
    ($($old:ident = $new:ident($($parameter:ident: $ty:ty),*);)*) => {$(
        unsafe fn $old(&self, $($parameter: $ty),*) -> Status {
            // SAFETY: both ask the same of their caller.
            unsafe { UtilsMethods::$new(self, $($parameter),*) }
        }
    )*};
}

impl LibraryMethods for Utils {
    unsafe fn set_malloc(&self, _: In<IMalloc>) -> Status {
        Err(Failure::NOT_IMPLEMENTED)
    }

    older_names! {
        create_blob_from_blob = create_blob_from_blob(whole: In<IDxcBlob>, offset: u32, len: u32, blob: BlobOut);
        create_blob_from_file = load_file(path: WideText, page: Option<&CodePage>, blob: EncodedOut);
        create_blob_with_encoding_from_pinned =
            create_blob_from_pinned(start: *const c_void, len: u32, page: CodePage, blob: EncodedOut);
        create_blob_with_encoding_on_heap_copy =
            create_blob(start: *const c_void, len: u32, page: CodePage, blob: EncodedOut);
        create_blob_with_encoding_on_malloc =
            move_to_blob(start: *const c_void, allocator: In<IMalloc>, len: u32, page: CodePage, blob: EncodedOut);
        create_include_handler = create_default_include_handler(handler: AnyOut);
        create_stream_from_blob_read_only = create_read_only_stream_from_blob(blob: In<IDxcBlob>, stream: AnyOut);
        get_blob_as_utf8 = get_blob_as_utf8(blob: In<IDxcBlob>, text: Out<Option<IDxcBlobUtf8>>);
        get_blob_as_wide = get_blob_as_wide(blob: In<IDxcBlob>, text: Out<Option<IDxcBlobWide>>);
    }
}
