//! How the texels of textures and typed buffers lie in memory.

use dxil_ir::Scalar;

use crate::scalars::little_endian;

/// Four channels as a shader sees them: the bits of an `f32` each, or a 32-bit integer each.
///
/// A 64-bit integer takes two channels, low half first, as it does in Direct3D.
pub type Texel = [u32; 4];

/// How one channel is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// A 32-bit float.
    Float32,
    /// A 16-bit float.
    Float16,
    /// A 32-bit integer of either sign.
    Int32,
    /// An unsigned 16-bit integer.
    Uint16,
    /// A signed 16-bit integer.
    Sint16,
    /// A byte that stands for 0 to 1.
    Unorm8,
}

impl Channel {
    /// The size in bytes.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::Float32 | Self::Int32 => 4,
            Self::Float16 | Self::Uint16 | Self::Sint16 => 2,
            Self::Unorm8 => 1,
        }
    }

    /// Whether a shader sees floats.
    #[inline]
    pub const fn is_float(self) -> bool {
        matches!(self, Self::Float32 | Self::Float16 | Self::Unorm8)
    }

    #[inline]
    fn widen(self, stored: u32) -> u32 {
        match self {
            Self::Float32 | Self::Int32 | Self::Uint16 => stored,
            Self::Float16 => (Scalar::F16.to_f64(stored.into()) as f32).to_bits(),
            Self::Sint16 => stored as i16 as u32,
            Self::Unorm8 => (stored as f32 / 255.0).to_bits(),
        }
    }

    /// Integers clamp to the stored range.
    #[inline]
    fn narrow(self, value: u32) -> u32 {
        match self {
            Self::Float32 | Self::Int32 => value,
            Self::Float16 => Scalar::F16.from_f64(f32::from_bits(value).into()) as u32,
            Self::Uint16 => value.min(u16::MAX.into()),
            Self::Sint16 => (value as i32).clamp(i16::MIN.into(), i16::MAX.into()) as u16 as u32,
            Self::Unorm8 => ((f32::from_bits(value) * 255.0 + 0.5) as u8).into(),
        }
    }
}

/// The format of a texture or a typed buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    channel: Channel,
    count: u8,
}

impl Format {
    /// Four 32-bit floats.
    pub const FLOAT4: Self = Self::new(Channel::Float32, 4);
    /// Four 32-bit integers.
    pub const INT4: Self = Self::new(Channel::Int32, 4);

    /// A format of `count` channels. Panics unless that is 1 to 4.
    pub const fn new(channel: Channel, count: u8) -> Self {
        assert!(matches!(count, 1..=4), "a format has 1 to 4 channels");
        Self { channel, count }
    }

    /// How each channel is stored.
    #[inline]
    pub const fn channel(self) -> Channel {
        self.channel
    }

    /// The number of channels.
    #[inline]
    pub const fn count(self) -> usize {
        self.count as usize
    }

    /// The size of a texel in bytes.
    #[inline]
    pub const fn size(self) -> usize {
        self.channel.size() * self.count()
    }

    /// What a read out of bounds gives: zero, except that a missing alpha channel is one.
    #[inline]
    pub const fn blank(self) -> Texel {
        let one = if self.channel.is_float() { 1f32.to_bits() } else { 1 };
        [0, 0, 0, if self.count == 4 { 0 } else { one }]
    }

    /// Reads the texel at the start of `bytes`.
    #[inline]
    pub fn decode(self, bytes: &[u8]) -> Texel {
        let mut texel = self.blank();
        for (value, stored) in texel.iter_mut().zip(bytes[..self.size()].chunks_exact(self.channel.size())) {
            *value = self.channel.widen(little_endian(stored) as u32);
        }
        texel
    }

    /// Writes a texel to the start of `bytes`.
    #[inline]
    pub fn encode(self, texel: Texel, bytes: &mut [u8]) {
        for (value, stored) in texel.into_iter().zip(bytes[..self.size()].chunks_exact_mut(self.channel.size())) {
            stored.copy_from_slice(&self.channel.narrow(value).to_le_bytes()[..stored.len()]);
        }
    }

    /// What reading gives after `texel` was written.
    #[inline]
    pub fn quantize(self, texel: Texel) -> Texel {
        let blank = self.blank();
        std::array::from_fn(
            |i| if i < self.count() { self.channel.widen(self.channel.narrow(texel[i])) } else { blank[i] },
        )
    }
}
