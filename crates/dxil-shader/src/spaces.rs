//! DXIL's address spaces.

use dxil_ir::AddressSpace;

/// A thread's own memory: local arrays and static variables.
pub const THREAD: AddressSpace = AddressSpace(0);
/// `groupshared` memory.
pub const GROUP_SHARED: AddressSpace = AddressSpace(3);
/// Any memory: what a pointer is cast through on its way to another space.
pub const GENERIC: AddressSpace = AddressSpace(4);
/// A work graph's records.
pub const NODE_RECORD: AddressSpace = AddressSpace(6);
