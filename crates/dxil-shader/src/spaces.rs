//! DXIL's address spaces.

use dxil_ir::AddressSpace;

/// A thread's own memory: local arrays and static variables.
pub const THREAD: AddressSpace = AddressSpace(0);
/// Device memory.
pub const DEVICE: AddressSpace = AddressSpace(1);
/// Constant buffers.
pub const CONSTANT_BUFFER: AddressSpace = AddressSpace(2);
/// `groupshared` memory.
pub const GROUP_SHARED: AddressSpace = AddressSpace(3);
/// A work graph's records.
pub const NODE_RECORD: AddressSpace = AddressSpace(6);
