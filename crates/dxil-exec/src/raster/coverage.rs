//! Which pixels a primitive covers: the top-left rule for triangles and points, the diamond-exit rule for lines.
//!
//! Corners snap to 1/256 of a pixel, and coverage is decided in integers, so triangles that share an edge cover each
//! pixel on it exactly once.

use super::clip::{Corner, clip};

/// The size of a pixel in snapped coordinates.
const PIXEL: i64 = 256;

/// A square of four pixels, of which a primitive covers at least one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quad {
    /// The upper left pixel. Both coordinates are even.
    pub origin: [u32; 2],
    /// The pixels, in reading order.
    pub fragments: [Fragment; 4],
    /// For a triangle, whether its corners run clockwise on the screen.
    pub is_clockwise: Option<bool>,
}

/// A primitive at the centre of a pixel; extrapolated, if it does not cover it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fragment {
    pub is_covered: bool,
    /// How much of each corner it is, corrected for perspective.
    pub weights: [f64; 3],
    pub depth: f32,
    /// Its `w` in clip space.
    pub w: f64,
}

/// A corner on the screen.
#[derive(Clone, Copy)]
struct Snapped {
    place: [i64; 2],
    corner: Corner,
}

/// Emits the quads of the point, line or triangle with these corners in clip space, on a target of `size` pixels.
pub(super) fn rasterize(positions: &[[f32; 4]], size: [u32; 2], emit: impl FnMut(Quad)) {
    let snap = |corner: Corner| {
        let [x, y, _, w] = corner.position;
        let place = [(1.0 + x / w) * f64::from(size[0]), (1.0 - y / w) * f64::from(size[1])];
        Snapped { place: place.map(|doubled| (doubled * (PIXEL / 2) as f64).round_ties_even() as i64), corner }
    };
    let corners: Vec<_> = clip(positions).into_iter().map(snap).collect();
    let mut screen = Screen { size: size.map(i64::from), emit };
    match (positions.len(), &corners[..]) {
        (1, &[point]) => screen.point(point),
        (2, &[start, end]) => screen.line([start, end]),
        (3, [first, rest @ ..]) => rest.windows(2).for_each(|pair| screen.triangle([*first, pair[0], pair[1]])),
        _ => {}
    }
}

struct Screen<F> {
    size: [i64; 2],
    emit: F,
}

impl<F: FnMut(Quad)> Screen<F> {
    fn point(&mut self, point: Snapped) {
        let pixel = point.place.map(|place| (place - 1).div_euclid(PIXEL));
        self.quads(&[point], [pixel; 2], None, |centre| centre == pixel.map(centre_of), |_| [1.0]);
    }

    fn line(&mut self, ends: [Snapped; 2]) {
        let [start, end] = ends.map(|end| end.place);
        let along = [end[0] - start[0], end[1] - start[1]];
        let (major, minor) = if along[0].abs() >= along[1].abs() { (0, 1) } else { (1, 0) };
        if along[major] == 0 {
            return;
        }
        let share = |centre: [i64; 2]| (centre[major] - start[major]) as f64 / along[major] as f64;
        // The line leaves the diamond inscribed in a pixel: it is in it, at its start or later, and ends outside.
        let covers = |centre: [i64; 2]| {
            let in_diamond = |point: [i64; 2]| {
                let distance = (point[0] - centre[0]).abs() + (point[1] - centre[1]).abs();
                distance < PIXEL / 2 || distance == PIXEL / 2 && point[minor] > centre[minor]
            };
            let aside = ((start[minor] - centre[minor]) as f64 + share(centre) * along[minor] as f64) / PIXEL as f64;
            let passes_centre = (0.0..=1.0).contains(&share(centre)) && -0.5 < aside && aside <= 0.5;
            (passes_centre || in_diamond(start)) && !in_diamond(end)
        };
        self.quads(&ends, bounds(&ends), None, covers, |centre| [1.0 - share(centre), share(centre)]);
    }

    fn triangle(&mut self, corners: [Snapped; 3]) {
        let edges = [1, 2, 0].map(|from| (corners[from].place, corners[(from + 1) % 3].place));
        // Twice the area between an edge and a point; positive if they run clockwise.
        let area = |(from, to): ([i64; 2], [i64; 2]), point: [i64; 2]| {
            (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
        };
        let whole = area(edges[0], corners[0].place);
        if whole == 0 {
            return;
        }
        let turn = whole.signum();
        // Going clockwise, a left edge runs up and a top edge runs right. Only those own the points on them.
        let least = edges.map(|(from, to)| i64::from((turn * (from[1] - to[1]), turn * (to[0] - from[0])) < (0, 0)));
        let covers = |centre| (0..3).all(|edge| turn * area(edges[edge], centre) >= least[edge]);
        let shares = |centre| edges.map(|edge| area(edge, centre) as f64 / whole as f64);
        self.quads(&corners, bounds(&corners), Some(whole > 0), covers, shares);
    }

    /// Visits the pixels from `low` to `high`. `shares` gives the weights of `corners` at a place on the screen.
    fn quads<const N: usize>(
        &mut self,
        corners: &[Snapped; N],
        [low, high]: [[i64; 2]; 2],
        is_clockwise: Option<bool>,
        covers: impl Fn([i64; 2]) -> bool,
        shares: impl Fn([i64; 2]) -> [f64; N],
    ) {
        let size = self.size;
        let steps = |axis: usize| (low[axis].max(0) & !1..=high[axis].min(size[axis] - 1)).step_by(2);
        for y in steps(1) {
            for x in steps(0) {
                let pixels = [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]];
                let covered = pixels.map(|[x, y]| x < size[0] && y < size[1] && covers([x, y].map(centre_of)));
                if covered.contains(&true) {
                    let fragments =
                        std::array::from_fn(|i| fragment(corners, shares(pixels[i].map(centre_of)), covered[i]));
                    (self.emit)(Quad { origin: [x as u32, y as u32], fragments, is_clockwise });
                }
            }
        }
    }
}

fn centre_of(pixel: i64) -> i64 {
    pixel * PIXEL + PIXEL / 2
}

/// The lowest and highest pixel that any corner touches.
fn bounds(corners: &[Snapped]) -> [[i64; 2]; 2] {
    let places = |axis: usize| corners.iter().map(move |corner| corner.place[axis]);
    [
        [0, 1].map(|axis| places(axis).fold(i64::MAX, i64::min) - 1),
        [0, 1].map(|axis| places(axis).fold(i64::MIN, i64::max)),
    ]
    .map(|place| place.map(|place| place.div_euclid(PIXEL)))
}

/// What is linear in clip space is linear on the screen once it is divided by `w`.
fn fragment<const N: usize>(corners: &[Snapped; N], shares: [f64; N], is_covered: bool) -> Fragment {
    let over_w = |value: &dyn Fn(&Corner) -> f64| -> f64 {
        corners
            .iter()
            .zip(shares)
            .map(|(Snapped { corner, .. }, share)| share * value(corner) / corner.position[3])
            .sum()
    };
    let w = over_w(&|_| 1.0).recip();
    Fragment {
        is_covered,
        weights: [0, 1, 2].map(|index| over_w(&|corner| corner.weights[index]) * w),
        depth: over_w(&|corner| corner.position[2]) as f32,
        w,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The position of a place, in pixels, on a target of 8 by 8.
    fn at(x: f32, y: f32) -> [f32; 4] {
        [x / 4.0 - 1.0, 1.0 - y / 4.0, 0.5, 1.0]
    }

    fn covered(positions: &[[f32; 4]]) -> Vec<([u32; 2], Fragment)> {
        let mut pixels = Vec::new();
        rasterize(positions, [8, 8], |Quad { origin: [x, y], fragments, .. }| {
            pixels.extend((0..).zip(fragments).map(|(i, fragment)| ([x + i % 2, y + i / 2], fragment)));
        });
        pixels.retain(|(_, fragment)| fragment.is_covered);
        pixels.sort_by_key(|&(pixel, _)| pixel);
        pixels
    }

    fn pixels(positions: &[[f32; 4]]) -> Vec<[u32; 2]> {
        covered(positions).into_iter().map(|(pixel, _)| pixel).collect()
    }

    #[test]
    fn top_and_left_edges_own_their_pixels() {
        let (a, b, c) = (at(0.5, 0.5), at(2.5, 0.5), at(0.5, 2.5));
        assert_eq!(pixels(&[a, b, c]), [[0, 0], [0, 1], [1, 0]]);
        assert_eq!(pixels(&[a, c, b]), [[0, 0], [0, 1], [1, 0]]);
        assert_eq!(pixels(&[b, c, at(2.5, 2.5)]), [[1, 1]]);
        assert_eq!(pixels(&[at(3.0, 2.1)]), [[2, 2]]);
    }

    #[test]
    fn a_fan_that_leaves_the_guard_band_covers_every_pixel_once() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..50 {
            let mut half_steps = || f32::from(random.u8(..16)) / 2.0;
            let hub = at(half_steps(), half_steps());
            let rim = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                .map(|[x, y]: [f32; 2]| at(x * f32::from(random.u16(20..999)), y * f32::from(random.u16(20..999))));
            let mut all: Vec<_> = (0..4).flat_map(|i| pixels(&[hub, rim[i], rim[(i + 1) % 4]])).collect();
            all.sort();
            assert_eq!(all, (0..64).map(|i| [i / 8, i % 8]).collect::<Vec<_>>());
        }
    }

    #[test]
    fn weights_lead_back_to_the_pixel_even_if_a_corner_is_behind_the_eye() {
        let corners = [[-3.0, 3.0, 2.0, 4.0], [3.0, 2.0, 2.5, 3.0], [0.0, -2.0, -2.0, -1.0]];
        let fragments = covered(&corners);
        assert!(fragments.len() > 16);
        for (pixel, fragment) in fragments {
            let [x, y, z, w] =
                [0, 1, 2, 3].map(|axis| (0..3).map(|i| fragment.weights[i] as f32 * corners[i][axis]).sum::<f32>());
            let [centre_x, centre_y, ..] = at(pixel[0] as f32 + 0.5, pixel[1] as f32 + 0.5);
            for error in [x / w - centre_x, y / w - centre_y, z / w - fragment.depth, w - fragment.w as f32] {
                assert!(error.abs() < 0.002, "{pixel:?}: {fragment:?}");
            }
            assert!((0.0..=1.0).contains(&fragment.depth));
        }
    }

    #[test]
    fn a_line_leaves_out_its_last_pixel() {
        assert_eq!(pixels(&[at(0.5, 1.5), at(3.5, 1.5)]), [[0, 1], [1, 1], [2, 1]]);
        assert_eq!(pixels(&[at(3.5, 1.5), at(0.5, 1.5)]), [[1, 1], [2, 1], [3, 1]]);
        assert_eq!(pixels(&[at(1.5, 0.5), at(2.5, 3.5)]), [[1, 0], [1, 1], [2, 2]]);
    }
}
