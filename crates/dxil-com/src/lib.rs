//! DXC's COM interfaces, with the ABI that its `dxcapi.h` has on each platform.
//!
//! Each interface is declared once, and that gives both sides: a pointer such as [`IDxcBlob`] to call it through, and a
//! trait such as [`BlobMethods`] to implement it with. Methods have DXC's names, in snake case.

#![expect(unsafe_code, reason = "COM objects are pointers to tables of functions")]

mod declare;
mod interfaces;
mod object;
mod parameters;
mod types;

pub use interfaces::*;
pub use object::{Class, IUnknown, Interface, Table, UnknownTable};
pub use parameters::{AnyOut, In, Out, receive};
pub use types::*;
