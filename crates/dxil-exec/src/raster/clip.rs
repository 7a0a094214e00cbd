//! Clipping against the near and far planes, and a guard band far outside the viewport.

/// A point of a primitive, in clip space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub position: [f64; 4],
    /// How much of each of the primitive's own corners it is.
    pub weights: [f64; 3],
}

/// The guard band, in viewports. It keeps fixed-point coordinates small enough to multiply.
const GUARD: f64 = 32.0;

/// A position is inside if its dot product with each of these is not negative.
const PLANES: [[f64; 4]; 6] = [
    [0.0, 0.0, 1.0, 0.0],
    [0.0, 0.0, -1.0, 1.0],
    [1.0, 0.0, 0.0, GUARD],
    [-1.0, 0.0, 0.0, GUARD],
    [0.0, 1.0, 0.0, GUARD],
    [0.0, -1.0, 0.0, GUARD],
];

/// What is left of a point, line or triangle: a point, a line, a convex polygon, or nothing.
pub(super) fn clip(positions: &[[f32; 4]]) -> Vec<Corner> {
    if !positions.as_flattened().iter().all(|value| value.is_finite()) {
        return Vec::new();
    }
    let corner = |(index, position): (usize, &[f32; 4])| Corner {
        position: position.map(f64::from),
        weights: std::array::from_fn(|corner| f64::from(corner == index)),
    };
    let is_closed = positions.len() == 3;
    let corners = positions.iter().enumerate().map(corner).collect();
    let corners = PLANES.iter().fold(corners, |corners: Vec<_>, plane| cut(&corners, plane, is_closed));
    // Only the eye itself is inside all planes and yet has no place on the screen.
    if corners.iter().all(|corner| corner.position[3] > 0.0) { corners } else { Vec::new() }
}

fn cut(corners: &[Corner], plane: &[f64; 4], is_closed: bool) -> Vec<Corner> {
    let distance = |corner: &Corner| plane.iter().zip(corner.position).map(|(a, b)| a * b).sum::<f64>();
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (index, corner) in corners.iter().enumerate() {
        let is_inside = distance(corner) >= 0.0;
        if is_inside {
            kept.push(*corner);
        }
        let next = corners.get(index + 1).or(corners.first().filter(|_| is_closed));
        if let Some(next) = next.filter(|next| (distance(next) >= 0.0) != is_inside) {
            // Always from the inside out, so that two triangles cut the edge they share at the same point.
            let (inside, outside) = if is_inside { (corner, next) } else { (next, corner) };
            let share = distance(inside) / (distance(inside) - distance(outside));
            kept.push(Corner {
                position: mix(inside.position, outside.position, share),
                weights: mix(inside.weights, outside.weights, share),
            });
        }
    }
    kept
}

fn mix<const N: usize>(from: [f64; N], to: [f64; N], share: f64) -> [f64; N] {
    std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share)
}
