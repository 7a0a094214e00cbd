//! Rays, and where they meet triangles and boxes. Computed in double precision and rounded once.

type Vector = [f64; 3];

/// An affine transform, as the three rows of a 3x4 matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform(pub [[f32; 4]; 3]);

impl Default for Transform {
    fn default() -> Self {
        Self([[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]])
    }
}

impl Transform {
    /// Moves a point.
    pub fn point(&self, point: [f32; 3]) -> [f32; 3] {
        self.0.map(|[x, y, z, shift]| (dot(wide([x, y, z]), wide(point)) + f64::from(shift)) as f32)
    }

    /// Turns and scales a direction.
    pub fn direction(&self, direction: [f32; 3]) -> [f32; 3] {
        self.0.map(|[x, y, z, _]| dot(wide([x, y, z]), wide(direction)) as f32)
    }

    /// The transform that undoes this one. It is not finite if there is none.
    pub fn inverse(&self) -> Self {
        let [x, y, z, shift] = [0, 1, 2, 3].map(|column| self.0.map(|row| f64::from(row[column])));
        let determinant = dot(x, cross(y, z));
        Self([cross(y, z), cross(z, x), cross(x, y)].map(|row| {
            // Adding zero turns a negative zero positive.
            [row[0], row[1], row[2], -dot(row, shift)].map(|value| (value / determinant + 0.0) as f32)
        }))
    }

    /// One element, or zero if there is no such row and column.
    pub fn element(&self, row: u32, column: u32) -> f32 {
        self.0.get(row as usize).and_then(|row| row.get(column as usize)).copied().unwrap_or(0.0)
    }
}

/// The points `origin + t * direction` for `t` from `t_min` to `t_max`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the formula defines them")]
pub struct Ray {
    pub origin: [f32; 3],
    pub direction: [f32; 3],
    pub t_min: f32,
    pub t_max: f32,
}

/// Where a ray goes through a triangle.
pub(super) struct Crossing {
    pub t: f32,
    pub barycentrics: [f32; 2],
    /// Whether the corners run clockwise as seen from the origin, in left-handed coordinates.
    pub is_clockwise: bool,
}

impl Ray {
    /// Where the ray crosses a triangle, strictly between its ends. A ray through an edge or corner that triangles
    /// share crosses exactly one of them.
    pub(super) fn cross_triangle(&self, corners: &[[f32; 3]; 3]) -> Option<Crossing> {
        let direction = wide(self.direction);
        let corners = corners.map(|corner| difference(wide(corner), wide(self.origin)));
        let edges = [1, 2, 0].map(|from| (corners[from], corners[(from + 1) % 3]));
        let weights = edges.map(|(from, to)| dot(direction, cross(from, to)));
        let total: f64 = weights.iter().sum();
        for (weight, (from, to)) in weights.into_iter().zip(edges) {
            // On the edge itself, decide as if the origin were moved by a hair along x, or else y, or else z.
            let nudged = cross(direction, difference(to, from));
            let side = [weight].into_iter().chain(nudged).find(|&side| side != 0.0)?;
            (side * total > 0.0).then_some(())?;
        }
        let along: f64 = corners.into_iter().zip(weights).map(|(corner, weight)| weight * dot(corner, direction)).sum();
        let t = (along / total / dot(direction, direction)) as f32;
        let barycentrics = [weights[1], weights[2]].map(|weight| (weight / total).abs() as f32);
        (self.t_min < t && t < self.t_max).then_some(Crossing { t, barycentrics, is_clockwise: total < 0.0 })
    }

    /// Whether the ray touches the box from `low` to `high`.
    pub(super) fn touches_box(&self, [low, high]: &[[f32; 3]; 2]) -> bool {
        let (mut enter, mut leave) = (f64::from(self.t_min), f64::from(self.t_max));
        let [low, high] = [low, high].map(|&corner| difference(wide(corner), wide(self.origin)));
        for (axis, speed) in wide(self.direction).into_iter().enumerate() {
            let (low, high) = (low[axis], high[axis]);
            let can_touch = if speed == 0.0 { low <= 0.0 && 0.0 <= high } else { low <= high && !speed.is_nan() };
            if !can_touch {
                return false;
            }
            if speed != 0.0 {
                enter = enter.max((low / speed).min(high / speed));
                leave = leave.min((low / speed).max(high / speed));
            }
        }
        enter <= leave
    }
}

fn wide(vector: [f32; 3]) -> Vector {
    vector.map(f64::from)
}

fn difference(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
