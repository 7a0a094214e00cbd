//! From directions to the faces of a cube, and across their edges.

/// For each face: the axis and sign of its `u`, and of its `v`. Face `n` looks along axis `n / 2`, odd ones backwards.
const AXES: [[(usize, f32); 2]; 6] = [
    [(2, -1.0), (1, -1.0)],
    [(2, 1.0), (1, -1.0)],
    [(0, 1.0), (2, 1.0)],
    [(0, 1.0), (2, -1.0)],
    [(0, 1.0), (1, -1.0)],
    [(0, -1.0), (1, -1.0)],
];

/// The face that `direction` points at, and where on it, from 0 to 1. Ties go to z, then y.
pub(super) fn project(direction: [f32; 3]) -> (u32, [f32; 2]) {
    let [x, y, z] = direction.map(f32::abs);
    let axis = if z >= x && z >= y { 2 } else { usize::from(y >= x) };
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    (face as u32, AXES[face].map(|(along, sign)| 0.5 * sign * direction[along] / direction[axis].abs() + 0.5))
}

/// How far the place on its face moves when `direction` moves by `gradient`, up to sign.
pub(super) fn project_gradient(direction: [f32; 3], gradient: [f32; 3]) -> [f32; 3] {
    let face = project(direction).0 as usize;
    let (major, major_gradient) = (direction[face / 2], gradient[face / 2]);
    let [u, v] =
        AXES[face].map(|(along, _)| 0.5 * (gradient[along] - direction[along] * major_gradient / major) / major);
    [u, v, 0.0]
}

/// The column, row and face of a texel that may lie one step off `face`. Off a corner, where only three texels
/// meet, it is the face's own.
pub(super) fn texel(face: u32, position: [i32; 2], size: u32) -> [u32; 3] {
    let clamp = |position: i32| position.clamp(0, size as i32 - 1) as u32;
    let [x, y] = position.map(clamp);
    if (x as i32 == position[0]) == (y as i32 == position[1]) {
        return [x, y, face];
    }
    let mut direction = [if face.is_multiple_of(2) { 1.0 } else { -1.0 }; 3];
    for ((along, sign), position) in AXES[face as usize].into_iter().zip(position) {
        direction[along] = sign * ((2.0 * position as f32 + 1.0) / size as f32 - 1.0);
    }
    let (face, place) = project(direction);
    let [x, y] = place.map(|place| clamp((place * size as f32) as i32));
    [x, y, face]
}
