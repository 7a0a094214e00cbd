//! The shared library that stands in for DXC's optimizer, assembler and validator.
//!
//! No object changes once it is made, and there is no global state, so any thread may call any of them at any time.

#![expect(unsafe_code, reason = "callers pass raw pointers")]

mod assembler;
mod blob;
mod optimizer;
mod outcome;
#[cfg(test)]
mod tests;
mod text;
mod utils;
mod validator;

use dxil_com::{AnyOut, Class, Failure, Guid, IMalloc, IUnknown, In, Interface, Status, class};

/// Makes an object of one of DXC's classes.
#[unsafe(export_name = "DxcCreateInstance")]
pub extern "system" fn create_instance(class: Option<&Guid>, interface: Option<&Guid>, out: AnyOut<'_>) -> Status {
    let object = match class {
        Some(&class::UTILS) => IUnknown::new(utils::Utils),
        Some(&class::OPTIMIZER) => IUnknown::new(optimizer::Optimizer),
        Some(&class::ASSEMBLER) => IUnknown::new(assembler::Assembler),
        Some(&class::VALIDATOR) => IUnknown::new(validator::Validator),
        _ => return out.fill(|| Err(Failure::NO_CLASS)),
    };
    object.query(interface, out)
}

/// The same. The allocator is not used, since no caller ever frees what it would allocate.
#[unsafe(export_name = "DxcCreateInstance2")]
pub extern "system" fn create_instance_with(
    _: In<'_, IMalloc>,
    class: Option<&Guid>,
    interface: Option<&Guid>,
    out: AnyOut<'_>,
) -> Status {
    create_instance(class, interface, out)
}

/// A new object, as an output parameter takes it.
fn object<I: Interface>(value: impl Class) -> Result<Option<I>, Failure> {
    IUnknown::new(value).cast().map(Some)
}
