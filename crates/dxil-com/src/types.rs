//! Plain values.

use std::ffi::c_void;
use std::fmt;
use std::num::NonZeroU32;

use crate::AnyOut;

/// `wchar_t`: 16 bits on Windows, 32 elsewhere.
pub use widestring::WideChar;

/// `BOOL`.
#[cfg(windows)]
pub type Bool = i32;
/// `BOOL`.
#[cfg(not(windows))]
pub type Bool = u8;

/// `HRESULT`. Rust guarantees that this is passed as the one integer, with zero for `Ok`.
pub type Status = Result<(), Failure>;

/// An `HRESULT` other than `S_OK`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Failure(pub NonZeroU32);

macro_rules! failures {
    ($($name:ident $code:literal $original:literal,)*) => {
        impl Failure {
            $(#[doc = concat!("`", $original, "`.")] pub const $name: Self = Self(NonZeroU32::new($code).unwrap());)*
        }
    };
}

failures! {
    NOT_IMPLEMENTED 0x8000_4001 "E_NOTIMPL",
    NO_INTERFACE 0x8000_4002 "E_NOINTERFACE",
    POINTER 0x8000_4003 "E_POINTER",
    FAIL 0x8000_4005 "E_FAIL",
    NO_CLASS 0x8004_0154 "REGDB_E_CLASSNOTREG",
    FILE_NOT_FOUND 0x8007_0002 "HRESULT_FROM_WIN32(ERROR_FILE_NOT_FOUND)",
    ACCESS_DENIED 0x8007_0005 "E_ACCESSDENIED",
    OUT_OF_MEMORY 0x8007_000e "E_OUTOFMEMORY",
    INVALID_ARGUMENT 0x8007_0057 "E_INVALIDARG",
    VERIFICATION_FAILED 0x80aa_0009 "DXC_E_IR_VERIFICATION_FAILED",
    CONTAINER_INVALID 0x80aa_000d "DXC_E_CONTAINER_INVALID",
    MISSING_PART 0x80aa_0012 "DXC_E_MISSING_PART",
    INCORRECT_ROOT_SIGNATURE 0x80aa_0014 "DXC_E_INCORRECT_ROOT_SIGNATURE",
    OPTIMIZATION_FAILED 0x80aa_0017 "DXC_E_OPTIMIZATION_FAILED",
    INTERNAL_ERROR 0x80aa_0018 "DXC_E_GENERAL_INTERNAL_ERROR",
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010X}", self.0)
    }
}

/// Names a class or an interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Guid(u32, u16, u16, [u8; 8]);

impl Guid {
    /// From its digits, in the order in which it is written.
    pub const fn new(digits: u128) -> Self {
        Self((digits >> 96) as u32, (digits >> 80) as u16, (digits >> 64) as u16, (digits as u64).to_be_bytes())
    }
}

/// The classes that [`CreateInstance`] makes.
pub mod class {
    use super::Guid;

    /// `CLSID_DxcUtils`, which is also `CLSID_DxcLibrary`.
    pub const UTILS: Guid = Guid::new(0x6245d6af_66e0_48fd_80b4_4d271796748c);
    /// `CLSID_DxcCompiler`.
    pub const COMPILER: Guid = Guid::new(0x73e22d93_e6ce_47f3_b5bf_f0664f39c1b0);
    /// `CLSID_DxcOptimizer`.
    pub const OPTIMIZER: Guid = Guid::new(0xae2cd79f_cc22_453f_9b6b_b124e7a5204c);
    /// `CLSID_DxcAssembler`.
    pub const ASSEMBLER: Guid = Guid::new(0xd728db68_f903_4f80_94cd_dccf76ec7151);
    /// `CLSID_DxcValidator`.
    pub const VALIDATOR: Guid = Guid::new(0x8ca3e215_f728_4cf3_8cdd_88af917587a1);
}

/// `DxcCreateInstance`, which takes a class and an interface.
pub type CreateInstance = unsafe extern "system" fn(Option<&Guid>, Option<&Guid>, AnyOut<'_>) -> Status;

/// The encoding of a blob.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct CodePage(pub u32);

impl CodePage {
    /// `DXC_CP_ACP`: binary, or text that tells its encoding by its first bytes.
    pub const ANY: Self = Self(0);
    /// `DXC_CP_UTF8`.
    pub const UTF8: Self = Self(65001);
    /// `DXC_CP_UTF16`.
    pub const UTF16: Self = Self(1200);
    /// `DXC_CP_UTF32`.
    pub const UTF32: Self = Self(12000);
    /// `DXC_CP_WIDE`: that of [`WideChar`].
    pub const WIDE: Self = if cfg!(windows) { Self::UTF16 } else { Self::UTF32 };
}

/// `DXC_OUT_KIND`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct OutputKind(pub u32);

impl OutputKind {
    /// `DXC_OUT_NONE`.
    pub const NONE: Self = Self(0);
    /// `DXC_OUT_OBJECT`.
    pub const OBJECT: Self = Self(1);
    /// `DXC_OUT_ERRORS`.
    pub const ERRORS: Self = Self(2);
}

/// `DxcValidatorFlags`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct ValidatorFlags(pub u32);

impl ValidatorFlags {
    /// Signs the given blob, instead of a copy.
    pub const IN_PLACE: Self = Self(1);
    /// Looks only at the root signature.
    pub const ROOT_SIGNATURE_ONLY: Self = Self(2);
    /// Takes bitcode, instead of a container.
    pub const MODULE_ONLY: Self = Self(4);

    /// Whether `flag` is set.
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }
}

/// `DxcBuffer`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Buffer {
    /// The first byte.
    pub start: *const c_void,
    /// How many there are.
    pub len: usize,
    /// Their encoding.
    pub code_page: CodePage,
}

impl Buffer {
    /// A buffer that points at `bytes`.
    pub fn new(bytes: &[u8], code_page: CodePage) -> Self {
        Self { start: bytes.as_ptr().cast(), len: bytes.len(), code_page }
    }

    /// Its bytes; none if it points nowhere.
    ///
    /// # Safety
    /// They have to be there, and must not change, for all of `'a`.
    pub unsafe fn bytes<'a>(self) -> &'a [u8] {
        // SAFETY: the caller vouches for it.
        if self.start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(self.start.cast(), self.len) } }
    }
}
