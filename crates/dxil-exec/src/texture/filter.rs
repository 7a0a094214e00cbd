//! Sampling: choosing mip levels, finding texels and blending them.
//!
//! Blend weights keep full precision, which Direct3D allows. Choosing a single texel first rounds the position to
//! 1/256 of a texel, as hardware does, so that `1.0 / 3.0` of three texels is the second.

use super::shape::Level;
use super::{Dimension, Filter, Reduction, Sampler, Texel, Texture, cube};

/// Where a texture is sampled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lookup {
    /// The coordinates as DXIL passes them: an array's layer follows the others. Unused ones are ignored.
    pub coordinates: [f32; 4],
    /// An offset in texels. Unused ones are ignored.
    pub offset: [i32; 3],
    /// The value that the sampler compares each texel with, in comparing operations.
    pub reference: Option<f32>,
}

/// A lookup with its layer and face resolved.
struct Place {
    position: [f32; 3],
    /// The first slice of the layer.
    slice: u32,
    face: u32,
}

impl Texture {
    /// The level of detail for coordinates that change by `ddx` and `ddy` from pixel to pixel, before the sampler's
    /// bias and limits. Only a cube needs the `coordinates`.
    pub fn lod(&self, coordinates: [f32; 3], ddx: [f32; 3], ddy: [f32; 3]) -> f32 {
        let squared_length = |gradient| -> f32 {
            let (gradient, axes) = match self.shape.dimension {
                Dimension::One => (gradient, 1),
                Dimension::Two => (gradient, 2),
                Dimension::Three => (gradient, 3),
                Dimension::Cube => (cube::project_gradient(coordinates, gradient), 2),
            };
            (0..axes).map(|axis| gradient[axis] * self.shape.size[axis] as f32).map(|texels| texels * texels).sum()
        };
        0.5 * libm::log2f(squared_length(ddx).max(squared_length(ddy)))
    }

    /// The result of `CalculateLevelOfDetail`, or of its unclamped form, for a result of [`Self::lod`].
    pub fn reported_lod(&self, sampler: &Sampler, lod: f32, clamped: bool) -> f32 {
        if clamped { self.existing_lod(limited_lod(sampler, lod, f32::MIN)) } else { lod + sampler.lod_bias }
    }

    /// Filters the texture at level of detail `lod`, which the sampler then biases and limits. `min_lod` is the
    /// operation's own lower limit: 0 if it has none. A comparison's result is in every channel.
    #[inline]
    pub fn sample(&self, sampler: &Sampler, lookup: &Lookup, lod: f32, min_lod: f32) -> Texel {
        let lod = limited_lod(sampler, lod, min_lod);
        let filter = if lod > 0.0 { sampler.min_filter } else { sampler.mag_filter };
        let lod = self.existing_lod(lod);
        let (mip, weight) = match sampler.mip_filter {
            Filter::Nearest => ((lod + 0.5) as i32, 0.0),
            Filter::Linear => split(lod),
        };
        let footprint = |mip: i32| Footprint::new(self, sampler, lookup, &self.levels[mip as usize]);
        match filter {
            // Integers pass through `nearest` unchanged, as long as nothing is blended.
            Filter::Nearest => sampler.reduction.blend(weight, |step| footprint(mip + step).nearest()),
            Filter::Linear => sampler.reduction.blend(weight, |step| footprint(mip + step).linear()),
        }
        .map(f32::to_bits)
    }

    /// The common case of [`Self::sample`] for many positions at once, without offsets: it sets the texels that lie
    /// inside one level of a plain picture and are averaged there. Returns a bit for each that it has not set.
    #[inline(never)]
    pub(crate) fn sample_inside(
        &self,
        sampler: &Sampler,
        lod: f32,
        [us, vs]: [&[u32; 32]; 2],
        texels: &mut [Texel; 32],
    ) -> u32 {
        let lod = limited_lod(sampler, lod, 0.0);
        let filter = if lod > 0.0 { sampler.min_filter } else { sampler.mag_filter };
        let (mip, weight) = split(self.existing_lod(lod));
        let is_picture = self.shape.dimension == Dimension::Two && self.shape.layers.is_none();
        if !is_picture || weight != 0.0 || filter != Filter::Linear || sampler.reduction != Reduction::Average {
            return u32::MAX;
        }
        let level = self.levels[mip as usize];
        let (mut xs, mut ys, mut rights, mut downs) = ([0; 32], [0; 32], [0.0; 32], [0.0; 32]);
        for index in 0..32 {
            (xs[index], rights[index]) = locate(f32::from_bits(us[index]), level.extent[0], -0.5);
            (ys[index], downs[index]) = locate(f32::from_bits(vs[index]), level.extent[1], -0.5);
        }
        let mut left_out = 0;
        for index in 0..32 {
            match self.inside(&level, Reduction::Average, [xs[index], ys[index]], 0, [rights[index], downs[index]]) {
                Some([r, g, b, a]) => texels[index] = [r.to_bits(), g.to_bits(), b.to_bits(), a.to_bits()],
                None => left_out |= 1 << index,
            }
        }
        left_out
    }

    /// Blends the square of four texels that starts at `x` and `y`, if all of it is inside.
    #[inline(always)]
    fn inside(
        &self,
        level: &Level,
        reduction: Reduction,
        [x, y]: [i32; 2],
        slice: u32,
        [right, down]: [f32; 2],
    ) -> Option<[f32; 4]> {
        let [width, height, _] = level.extent;
        if x as u32 >= width - 1 || y as u32 >= height - 1 {
            return None;
        }
        let first = level.index([x as u32, y as u32, slice]);
        let square = &self.texels[first..first + width as usize + 2];
        let colour = |[r, g, b, a]: Texel| [f32::from_bits(r), f32::from_bits(g), f32::from_bits(b), f32::from_bits(a)];
        let upper = reduction.blend(
            right,
            #[inline(always)]
            |dx| colour(square[dx as usize]),
        );
        let lower = reduction.blend(
            right,
            #[inline(always)]
            |dx| colour(square[width as usize + dx as usize]),
        );
        Some(reduction.blend(
            down,
            #[inline(always)]
            |dy| if dy == 0 { upper } else { lower },
        ))
    }

    /// One channel of the four texels that bilinear filtering would blend in the largest mip level, counter-clockwise
    /// from the lower left.
    pub fn gather(&self, sampler: &Sampler, lookup: &Lookup, channel: usize) -> Texel {
        let footprint = Footprint::new(self, sampler, lookup, &self.levels[0]);
        let [x, y] = [0, 1].map(|axis| footprint.split(axis, HALF_STEP - 0.5).0);
        [[0, 1], [1, 1], [1, 0], [0, 0]]
            .map(|[right, down]| footprint.fetch([x + right, y + down, 0], channel & 3)[channel & 3].to_bits())
    }

    #[inline(always)]
    fn existing_lod(&self, lod: f32) -> f32 {
        if lod > 0.0 { lod.min((self.shape.mips - 1) as f32) } else { 0.0 }
    }

    #[inline(always)]
    fn place(&self, [u, v, w, cube_layer]: [f32; 4]) -> Place {
        let layer = |layer: f32| self.shape.layers.map_or(0, |count| (layer.round_ties_even() as u32).min(count - 1));
        match self.shape.dimension {
            Dimension::One => Place { position: [u, 0.0, 0.0], slice: layer(v), face: 0 },
            Dimension::Two => Place { position: [u, v, 0.0], slice: layer(w), face: 0 },
            Dimension::Three => Place { position: [u, v, w], slice: 0, face: 0 },
            Dimension::Cube => {
                let (face, [u, v]) = cube::project([u, v, w]);
                Place { position: [u, v, 0.0], slice: 6 * layer(cube_layer), face }
            }
        }
    }
}

/// Half of the finest step between positions that hardware tells apart.
const HALF_STEP: f32 = 1.0 / 512.0;

/// Positions are clamped to this many texels, beyond which a float has hardly any fraction.
const FARTHEST: f32 = (1 << 22) as f32;

/// One lookup in one mip level.
struct Footprint<'a> {
    texture: &'a Texture,
    sampler: &'a Sampler,
    lookup: &'a Lookup,
    level: &'a Level,
    place: Place,
}

impl<'a> Footprint<'a> {
    #[inline(always)]
    fn new(texture: &'a Texture, sampler: &'a Sampler, lookup: &'a Lookup, level: &'a Level) -> Self {
        Self { texture, sampler, lookup, level, place: texture.place(lookup.coordinates) }
    }

    /// The texel along `axis` after a shift of `shift` texels, and how far into it.
    #[inline(always)]
    fn split(&self, axis: usize, shift: f32) -> (i32, f32) {
        let (texel, fraction) = locate(self.place.position[axis], self.level.extent[axis], shift);
        (texel + i32::from(self.lookup.offset[axis] as i8), fraction)
    }

    fn nearest(&self) -> [f32; 4] {
        let mut position = [0, 1, 2].map(|axis| self.split(axis, HALF_STEP).0);
        if self.texture.shape.dimension == Dimension::Cube {
            position = position.map(|position| position.clamp(0, self.level.extent[0] as i32 - 1));
        }
        self.fetch(position, 0)
    }

    #[inline]
    fn linear(&self) -> [f32; 4] {
        let (dimension, reduction) = (self.texture.shape.dimension, self.sampler.reduction);
        let (x, right) = self.split(0, -0.5);
        let (y, down) = if dimension == Dimension::One { (0, 0.0) } else { self.split(1, -0.5) };
        if dimension == Dimension::Two
            && self.lookup.reference.is_none()
            && let Some(colour) = self.texture.inside(self.level, reduction, [x, y], self.place.slice, [right, down])
        {
            return colour;
        }
        let (z, back) = if dimension == Dimension::Three { self.split(2, -0.5) } else { (0, 0.0) };
        reduction.blend(back, |dz| {
            reduction.blend(down, |dy| reduction.blend(right, |dx| self.fetch([x + dx, y + dy, z + dz], 0)))
        })
    }

    /// The texel at a position that may be outside; or, when comparing, the verdict on its channel `compared`.
    fn fetch(&self, position: [i32; 3], compared: usize) -> [f32; 4] {
        let texel = match self.resolve(position) {
            Some(inside) => self.texture.texels[self.level.index(inside)],
            None => self.texture.format.quantize(self.sampler.border.map(f32::to_bits)),
        };
        let texel = texel.map(f32::from_bits);
        let verdict = |reference| [f32::from(self.sampler.comparison.holds(reference, texel[compared])); 4];
        self.lookup.reference.map_or(texel, verdict)
    }

    #[inline(always)]
    fn resolve(&self, position: [i32; 3]) -> Option<[u32; 3]> {
        let along = |axis: usize| self.sampler.address[axis].resolve(position[axis], self.level.extent[axis]);
        Some(match self.texture.shape.dimension {
            Dimension::One => [along(0)?, 0, self.place.slice],
            Dimension::Two => [along(0)?, along(1)?, self.place.slice],
            Dimension::Three => [along(0)?, along(1)?, along(2)?],
            Dimension::Cube => {
                let [x, y, face] = cube::texel(self.place.face, [position[0], position[1]], self.level.extent[0]);
                [x, y, self.place.slice + face]
            }
        })
    }
}

#[inline(always)]
fn limited_lod(sampler: &Sampler, lod: f32, min_lod: f32) -> f32 {
    // Plain comparisons, because they are quicker than `max` and send NaN to the lower limit.
    let at_least = |value: f32, limit: f32| if value > limit { value } else { limit };
    let lod = lod + sampler.lod_bias;
    at_least(at_least(if lod > sampler.max_lod { sampler.max_lod } else { lod }, sampler.min_lod), min_lod)
}

/// The texel at a position in a row of `size`, after a shift of `shift` texels, and how far into it.
#[inline(always)]
fn locate(position: f32, size: u32, shift: f32) -> (i32, f32) {
    let position = if position.is_nan() { 0.0 } else { position };
    split((position * size as f32 + shift).clamp(-FARTHEST, FARTHEST))
}

/// The floor and the fraction of a value within [`FARTHEST`]. On baseline x86-64, `floor` is a library call and a
/// conversion cannot be vectorized; adding a large number leaves the nearest integer in the low bits.
#[inline(always)]
fn split(value: f32) -> (i32, f32) {
    const LARGE: f32 = (3 << 22) as f32;
    let nearest = (value + LARGE).to_bits().wrapping_sub(LARGE.to_bits()) as i32;
    let floor = nearest.wrapping_sub((nearest as f32 > value).into());
    (floor, value - floor as f32)
}
