//! The two hashes: MD5 of the code, and the container hash that Direct3D takes as a signature.

use std::fmt;

use md5::Digest as _;
use md5::block_api::compress;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// A 128-bit hash. It prints as hexadecimal bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub struct Digest(pub [u8; 16]);

impl Digest {
    /// What an unsigned container has for a hash. Direct3D refuses it.
    pub const UNSIGNED: Self = Self([0; 16]);
    /// Asks Direct3D (Agility SDK 1.615 or later) to run the shader unchecked.
    pub const BYPASS: Self = Self([1; 16]);
    /// Marks a shader of a pre-release shader model, which runs only in developer mode.
    pub const PREVIEW: Self = Self([2; 16]);

    /// The container hash covers all that follows it.
    pub(crate) const COVERS_FROM: usize = 20;

    /// Ordinary MD5.
    pub fn md5(bytes: &[u8]) -> Self {
        Self(md5::Md5::digest(bytes).into())
    }

    /// The hash that signs `container`, which ends at its declared size. It is MD5 with another ending.
    pub fn of_container(container: &[u8]) -> Self {
        let covered = container.get(Self::COVERS_FROM..).unwrap_or_default();
        let (blocks, rest) = covered.as_chunks::<64>();
        let mut state = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
        compress(&mut state, blocks);

        let mut last = [0; 64];
        let put_rest = |block: &mut [u8]| {
            block[..rest.len()].copy_from_slice(rest);
            block[rest.len()] = 0x80;
        };
        if rest.len() < 56 {
            put_rest(&mut last[4..]);
        } else {
            let mut block = [0; 64];
            put_rest(&mut block);
            compress(&mut state, &[block]);
        }
        let length = covered.len() as u32;
        last[..4].copy_from_slice(&(length << 3).to_le_bytes());
        last[60..].copy_from_slice(&(length << 1 | 1).to_le_bytes());
        compress(&mut state, &[last]);
        Self(zerocopy::transmute!(state.map(u32::to_le_bytes)))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
