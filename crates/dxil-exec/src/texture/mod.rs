//! Textures and samplers, by Direct3D's rules.
//!
//! Texels are kept as a shader sees them, so a read converts nothing; a write rounds to the format. Every operation is
//! total: a read out of bounds gives [`Format::blank`], and a write out of bounds is dropped.
//!
//! ```
//! use dxil_exec::texture::{Format, Lookup, Sampler, Shape, Texture};
//!
//! let ramp = Texture::from_fn(Shape::flat(2, 1), Format::FLOAT4, |index| [(index as f32).to_bits(); 4]);
//! let middle = Lookup { coordinates: [0.5, 0.5, 0.0, 0.0], ..Lookup::default() };
//! assert_eq!(ramp.sample(&Sampler::default(), &middle, 0.0, 0.0), [0.5f32.to_bits(); 4]);
//! ```

mod cube;
mod filter;
mod format;
mod sampler;
mod shape;
#[cfg(test)]
mod tests;

pub use filter::Lookup;
pub use format::{Channel, Format, Texel};
pub use sampler::{Address, Comparison, Filter, Reduction, Sampler};
use shape::Level;
pub use shape::{Dimension, Shape, sample_position};

/// A texture of any kind. Its texels are in order of mip level (or sample), layer, face or depth, row and column.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    shape: Shape,
    format: Format,
    levels: Vec<Level>,
    texels: Vec<Texel>,
}

impl Texture {
    /// A texture whose texel at each index is `texel(index)`, rounded to the format. Panics if the shape is empty.
    pub fn from_fn(shape: Shape, format: Format, mut texel: impl FnMut(usize) -> Texel) -> Self {
        let texels: Vec<_> = (0..shape.texel_count()).map(|index| format.quantize(texel(index))).collect();
        assert!(!texels.is_empty(), "a texture has at least one texel");
        Self { shape, format, levels: shape.levels().collect(), texels }
    }

    /// A texture from tightly packed texels. Panics if there are too few.
    pub fn from_bytes(shape: Shape, format: Format, bytes: &[u8]) -> Self {
        Self::from_fn(shape, format, |index| format.decode(&bytes[index * format.size()..]))
    }

    /// A texture of noise: floats from 0 to 1, or integers below 256. See also [`Shape::seeded`].
    pub fn seeded(shape: Shape, format: Format, random: &mut fastrand::Rng) -> Self {
        let value = |bits: u16| {
            if format.channel().is_float() { (f32::from(bits) / 65536.0).to_bits() } else { u32::from(bits >> 8) }
        };
        Self::from_fn(shape, format, |_| {
            let bits = random.u64(..);
            [0, 16, 32, 48].map(|shift| value((bits >> shift) as u16))
        })
    }

    /// The texels, tightly packed.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.texels.len() * self.format.size()];
        for (&texel, bytes) in self.texels.iter().zip(bytes.chunks_exact_mut(self.format.size())) {
            self.format.encode(texel, bytes);
        }
        bytes
    }

    /// The kind and sizes.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The format.
    #[inline]
    pub fn format(&self) -> Format {
        self.format
    }

    /// All texels.
    #[inline]
    pub fn texels(&self) -> &[Texel] {
        &self.texels
    }

    /// The index of a texel, or none if it is out of bounds. `level` is the mip level or the sample. An array's layer
    /// follows the other coordinates, and unused ones are ignored.
    #[inline]
    pub fn index(&self, [x, y, z]: [u32; 3], level: u32) -> Option<usize> {
        let position = match (self.shape.dimension, self.shape.layers) {
            (Dimension::One, None) => [x, 0, 0],
            (Dimension::One, Some(_)) => [x, 0, y],
            (Dimension::Two, None) => [x, y, 0],
            _ => [x, y, z],
        };
        let level = self.levels.get(level as usize)?;
        (0..3).all(|axis| position[axis] < level.extent[axis]).then(|| level.index(position))
    }

    /// Reads a texel, addressed as for [`Self::index`].
    #[inline]
    pub fn load(&self, position: [u32; 3], level: u32) -> Texel {
        self.index(position, level).map_or(self.format.blank(), |index| self.texels[index])
    }

    /// Writes a texel, addressed as for [`Self::index`].
    #[inline]
    pub fn store(&mut self, position: [u32; 3], level: u32, texel: Texel) {
        if let Some(index) = self.index(position, level) {
            self.set(index, texel);
        }
    }

    /// Writes the texel at an index.
    #[inline]
    pub fn set(&mut self, index: usize, texel: Texel) {
        self.texels[index] = self.format.quantize(texel);
    }
}
