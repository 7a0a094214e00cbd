//! Scalars, and how they lie in bytes.

use dxil_ir::Scalar;

/// A scalar and its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typed {
    /// The type.
    pub ty: Scalar,
    /// The value.
    pub bits: u64,
}

/// The scalar at `address`, unless it does not lie wholly within `bytes`.
#[inline(always)]
pub fn read_scalar(bytes: &[u8], address: u64, ty: Scalar) -> Option<u64> {
    let start = usize::try_from(address).ok()?;
    let bytes = bytes.get(start..start.checked_add(size_of_scalar(ty) as usize)?)?;
    Some(match *bytes {
        [a] => u64::from(a) & ty.mask(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        _ => u64::from_le_bytes(*bytes.first_chunk()?),
    })
}

/// Writes the scalar at `address`, unless it does not lie wholly within `bytes`.
#[inline(always)]
pub fn write_scalar(bytes: &mut [u8], address: u64, Typed { ty, bits }: Typed) -> Option<()> {
    let (start, size) = (usize::try_from(address).ok()?, size_of_scalar(ty) as usize);
    bytes.get_mut(start..start.checked_add(size)?)?.copy_from_slice(&bits.to_le_bytes()[..size]);
    Some(())
}

/// The bytes that [`read_scalar`] reads.
#[inline(always)]
pub(crate) fn size_of_scalar(ty: Scalar) -> u32 {
    match ty.bits() {
        ..=8 => 1,
        9..=16 => 2,
        17..=32 => 4,
        _ => 8,
    }
}

/// The number that up to eight bytes hold.
#[inline]
pub(crate) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
}
