//! Sampler state.

/// How neighbouring texels, or mip levels, are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// The nearest one is taken.
    Nearest,
    /// The nearest two in each direction are blended.
    Linear,
}

/// What a linear filter makes of the texels that it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    /// Their weighted average.
    Average,
    /// The least, channel by channel.
    Minimum,
    /// The greatest, channel by channel.
    Maximum,
}

impl Reduction {
    /// Combines `value(0)` with `value(1)`, which has the given weight and is not read if that is zero.
    #[inline(always)]
    pub(super) fn blend(self, weight: f32, value: impl Fn(i32) -> [f32; 4]) -> [f32; 4] {
        let first = value(0);
        if weight == 0.0 {
            return first;
        }
        let second = value(1);
        let mut blended = first;
        for (own, other) in blended.iter_mut().zip(&second) {
            *own = match self {
                Self::Average => *own * (1.0 - weight) + other * weight,
                Self::Minimum => own.min(*other),
                Self::Maximum => own.max(*other),
            };
        }
        blended
    }
}

/// What lies outside a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Address {
    /// The texel at the edge.
    Clamp,
    /// The texture again.
    Repeat,
    /// The texture again, every other copy mirrored.
    Mirror,
    /// The sampler's border colour.
    Border,
    /// The texture mirrored about zero, then the texel at the edge.
    MirrorOnce,
}

impl Address {
    /// The texel that `position` stands for in a row of `size`, or none for the border.
    #[inline(always)]
    pub(super) fn resolve(self, position: i32, size: u32) -> Option<u32> {
        if (position as u32) < size {
            return Some(position as u32);
        }
        let size = size as i32;
        let inside = match self {
            Self::Clamp => position.clamp(0, size - 1),
            Self::Repeat => position.rem_euclid(size),
            Self::Mirror => {
                let position = position.rem_euclid(2 * size);
                position.min(2 * size - 1 - position)
            }
            Self::Border => return None,
            Self::MirrorOnce => position.max(!position).min(size - 1),
        };
        Some(inside as u32)
    }
}

/// A test of a new value against a stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Comparison {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

impl Comparison {
    /// Whether `reference` passes against `stored`.
    #[inline]
    pub fn holds(self, reference: f32, stored: f32) -> bool {
        match self {
            Self::Never => false,
            Self::Less => reference < stored,
            Self::Equal => reference == stored,
            Self::LessEqual => reference <= stored,
            Self::Greater => reference > stored,
            Self::NotEqual => reference != stored,
            Self::GreaterEqual => reference >= stored,
            Self::Always => true,
        }
    }
}

/// A sampler. The default filters linearly and clamps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampler {
    /// The filter where texels are smaller than pixels.
    pub min_filter: Filter,
    /// The filter where they are not.
    pub mag_filter: Filter,
    /// The filter between mip levels.
    pub mip_filter: Filter,
    /// What linear filters compute.
    pub reduction: Reduction,
    /// What lies outside, along each axis.
    pub address: [Address; 3],
    /// The colour for [`Address::Border`].
    pub border: [f32; 4],
    /// Added to every level of detail.
    pub lod_bias: f32,
    /// The lowest level of detail used.
    pub min_lod: f32,
    /// The highest level of detail used.
    pub max_lod: f32,
    /// The test that comparing operations make.
    pub comparison: Comparison,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            min_filter: Filter::Linear,
            mag_filter: Filter::Linear,
            mip_filter: Filter::Linear,
            reduction: Reduction::Average,
            address: [Address::Clamp; 3],
            border: [0.0; 4],
            lod_bias: 0.0,
            min_lod: 0.0,
            max_lod: f32::MAX,
            comparison: Comparison::LessEqual,
        }
    }
}

impl Sampler {
    /// A sampler that differs from seed to seed, but whose results are always continuous in the coordinates, so that
    /// rounding in those stays small.
    pub fn seeded(random: &mut fastrand::Rng) -> Self {
        Self {
            address: [(); 3].map(|()| if random.bool() { Address::Repeat } else { Address::Mirror }),
            lod_bias: random.f32() * 0.5,
            comparison: if random.bool() { Comparison::LessEqual } else { Comparison::Greater },
            ..Self::default()
        }
    }
}
