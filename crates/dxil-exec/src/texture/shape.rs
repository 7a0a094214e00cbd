//! The sizes of a texture, and where each texel lies.

/// How many coordinates address a texture, not counting the array layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    /// A row.
    One,
    /// A picture.
    Two,
    /// A volume.
    Three,
    /// Six square pictures, addressed by a direction.
    Cube,
}

/// The kind and sizes of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// What a layer is.
    pub dimension: Dimension,
    /// The width, height and depth of the largest mip level. Unused ones are 1.
    pub size: [u32; 3],
    /// The number of layers (of whole cubes, in a cube array), if this is an array.
    pub layers: Option<u32>,
    /// The number of mip levels.
    pub mips: u32,
    /// The number of samples in a texel, if this is multisampled.
    pub samples: Option<u32>,
}

/// Where a mip level lies among all texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Level {
    pub start: usize,
    /// Width, height and slices. A slice is a step in depth, a layer or a cube's face.
    pub extent: [u32; 3],
}

impl Level {
    #[inline(always)]
    pub fn index(&self, [x, y, slice]: [u32; 3]) -> usize {
        let [width, height, _] = self.extent.map(|size| size as usize);
        self.start + (slice as usize * height + y as usize) * width + x as usize
    }

    pub fn end(&self) -> usize {
        self.index([0, 0, self.extent[2]])
    }
}

impl Shape {
    /// A picture with one mip level.
    pub const fn flat(width: u32, height: u32) -> Self {
        Self { dimension: Dimension::Two, size: [width, height, 1], layers: None, mips: 1, samples: None }
    }

    /// A small shape of the given kind, whose sizes all differ so that mixing them up shows.
    pub fn seeded(dimension: Dimension, is_array: bool, is_multisampled: bool, random: &mut fastrand::Rng) -> Self {
        let (width, height) = (random.u32(25..=32), random.u32(17..=24));
        let size = match dimension {
            Dimension::One => [width, 1, 1],
            Dimension::Two => [width, height, 1],
            Dimension::Three => [width / 2, height / 2, 6],
            Dimension::Cube => [8, 8, 1],
        };
        let mips = if is_multisampled { 1 } else { size[0].ilog2() + 1 };
        Self { dimension, size, layers: is_array.then_some(3), mips, samples: is_multisampled.then_some(4) }
    }

    /// The number of texels in all layers, mip levels and samples.
    pub fn texel_count(&self) -> usize {
        self.levels().last().map_or(0, |level| level.end())
    }

    /// The mip levels in order, or the planes of a multisampled texture, one for each sample.
    pub(super) fn levels(&self) -> impl Iterator<Item = Level> {
        let mut start = 0;
        (0..self.samples.unwrap_or(self.mips)).map(move |number| {
            let [width, height, depth] = self.mip_size(if self.samples.is_some() { 0 } else { number });
            let faces = if self.dimension == Dimension::Cube { 6 } else { 1 };
            let level = Level { start, extent: [width, height, depth * faces * self.layers.unwrap_or(1)] };
            start = level.end();
            level
        })
    }

    fn mip_size(&self, mip: u32) -> [u32; 3] {
        self.size.map(|size| size.unbounded_shr(mip).max(1))
    }

    /// The result of `GetDimensions`: sizes, then the layer count, and last the count of mip levels or samples.
    /// The sizes of a level that does not exist are zero.
    pub fn dimensions(&self, mip: u32) -> [u32; 4] {
        let count = self.samples.unwrap_or(self.mips);
        if self.samples.is_none() && mip >= self.mips {
            return [0, 0, 0, count];
        }
        let [width, height, depth] = self.mip_size(if self.samples.is_some() { 0 } else { mip });
        let layers = self.layers.unwrap_or(0);
        match self.dimension {
            Dimension::One => [width, layers, 0, count],
            Dimension::Two | Dimension::Cube => [width, height, layers, count],
            Dimension::Three => [width, height, depth, count],
        }
    }
}

/// The offset of a sample from its pixel's centre in Direct3D's standard pattern for `count` samples; zero if there
/// is no such sample.
pub fn sample_position(count: u32, index: u32) -> [f32; 2] {
    #[rustfmt::skip]
    let sixteenths: &[[i8; 2]] = match count {
        2 => &[[4, 4], [-4, -4]],
        4 => &[[-2, -6], [6, -2], [-6, 2], [2, 6]],
        8 => &[[1, -3], [-1, 3], [5, 1], [-3, -5], [-5, 5], [-7, -1], [3, 7], [7, -7]],
        16 => &[
            [1, 1], [-1, -3], [-3, 2], [4, -1], [-5, -2], [2, 5], [5, 3], [3, -5],
            [-2, 6], [0, -7], [-4, -6], [-6, 4], [-8, 0], [7, -4], [6, 7], [-7, -8],
        ],
        _ => &[],
    };
    sixteenths.get(index as usize).map_or([0.0; 2], |position| position.map(|value| f32::from(value) / 16.0))
}
