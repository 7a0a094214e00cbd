//! As much of COM as it takes to call DXC.

use std::ffi::c_void;
use std::ptr::NonNull;

use super::Failure;

pub type Raw = *mut c_void;

/// An `HRESULT`.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
#[must_use]
pub struct Status(i32);

impl Status {
    pub fn check(self, message: impl FnOnce() -> String) -> Result<(), Failure> {
        if self.0 >= 0 { Ok(()) } else { Err(Failure::Rejected { status: self.0 as u32, message: message() }) }
    }
}

/// Names a class or an interface.
#[repr(C)]
pub struct Guid(u32, u16, u16, [u8; 8]);

impl Guid {
    /// From its digits, in the order in which it is written.
    pub const fn new(digits: u128) -> Self {
        Self((digits >> 96) as u32, (digits >> 80) as u16, (digits >> 64) as u16, (digits as u64).to_be_bytes())
    }
}

/// One counted reference to an object.
#[repr(transparent)]
pub struct Object(NonNull<c_void>);

/// Where a method puts an object that it returns.
pub type Out = *mut Option<Object>;

/// Calls the method at a position in an object's table, where the three of `IUnknown` come first.
macro_rules! call {
    ($object:expr, $position:expr, ($($argument:expr => $type:ty),*) -> $result:ty) => {{
        let object: &$crate::dxc::com::Object = $object;
        type Method = unsafe extern "system" fn($crate::dxc::com::Raw, $($type),*) -> $result;
        let table = *object.raw().cast::<*const Method>();
        (*table.add($position))(object.raw(), $($argument),*)
    }};
}
pub(super) use call;

impl Object {
    pub fn raw(&self) -> Raw {
        self.0.as_ptr()
    }

    /// The object that `make` puts in its argument.
    pub fn receive(make: impl FnOnce(Out) -> Status) -> Result<Self, Failure> {
        let mut object = None;
        make(&raw mut object).check(String::new)?;
        object.ok_or_else(|| Failure::Rejected { status: 0, message: "no result".to_owned() })
    }

    /// A copy of the contents.
    ///
    /// # Safety
    /// The object has to be an `IDxcBlob`.
    pub unsafe fn bytes(&self) -> Vec<u8> {
        // SAFETY: these are `GetBufferPointer` and `GetBufferSize`, and the blob outlives the slice.
        unsafe {
            let (start, len) = (call!(self, 3, () -> *const u8), call!(self, 4, () -> usize));
            if len == 0 { Vec::new() } else { std::slice::from_raw_parts(start, len).to_vec() }
        }
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        // SAFETY: every object has `Release` here.
        unsafe { call!(self, 2, () -> u32) };
    }
}

/// A list of `wchar_t` strings.
pub struct WideStrings {
    _storage: Vec<Vec<u32>>,
    pub pointers: Vec<*const u32>,
}

impl WideStrings {
    pub fn new(strings: &[&str]) -> Self {
        let storage: Vec<Vec<u32>> =
            strings.iter().map(|text| text.chars().map(u32::from).chain([0]).collect()).collect();
        Self { pointers: storage.iter().map(Vec::as_ptr).collect(), _storage: storage }
    }
}
