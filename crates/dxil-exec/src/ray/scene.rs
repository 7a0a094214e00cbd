//! Acceleration structures.

use std::sync::Arc;

use super::Transform;

/// A top-level acceleration structure. The default is empty, and every ray misses it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The instances, in order of their index.
    pub instances: Vec<Instance>,
}

/// A bottom-level acceleration structure, placed in a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Instance {
    /// The bottom-level structure.
    pub geometries: Arc<[Geometry]>,
    /// From object space to world space.
    pub transform: Transform,
    /// What `InstanceID` gives.
    pub id: u32,
    /// A ray sees the instance if its mask shares a bit with this one.
    pub mask: u8,
    /// What `InstanceContributionToHitGroupIndex` gives.
    pub hit_group_offset: u32,
    /// Overrides of culling and opacity.
    pub flags: InstanceFlags,
}

bitflags::bitflags! {
    /// Direct3D's instance flags.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct InstanceFlags: u8 {
        /// Rays cannot cull triangles by their facing.
        const TRIANGLE_CULL_DISABLE = 1;
        /// Counter-clockwise triangles face the front.
        const TRIANGLE_FRONT_COUNTERCLOCKWISE = 2;
        /// All geometry is opaque.
        const FORCE_OPAQUE = 4;
        /// No geometry is opaque.
        const FORCE_NON_OPAQUE = 8;
    }
}

/// Primitives of one opacity.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    /// The primitives, in order of their index.
    pub primitives: Vec<Primitive>,
    /// Whether a hit on a triangle counts without the shader's consent.
    pub is_opaque: bool,
}

/// Something that a ray can hit, in object space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    /// A triangle's corners.
    Triangle([[f32; 3]; 3]),
    /// The lowest and highest corner of a box whose content the shader intersects itself.
    Procedural([[f32; 3]; 2]),
}

impl Scene {
    /// A scene in which rays that start near the origin meet every kind of primitive, whichever way they point: nested
    /// octahedra of growing size, opaque or not, and boxes.
    pub fn seeded(random: &mut fastrand::Rng) -> Self {
        let instance = |(index, radius): (u32, f32)| {
            let mut transform = Transform::default();
            for element in transform.0.as_flattened_mut() {
                *element = (*element + 0.4 * random.f32() - 0.2) * radius;
            }
            let boxes = [[[-0.9, -0.9, -0.9], [0.9, 0.1, 0.9]], [[0.0, -0.5, -0.5], [1.0; 3]]];
            let geometries = match index % 3 {
                1 => vec![Geometry { primitives: boxes.map(Primitive::Procedural).into(), is_opaque: random.bool() }],
                _ => [[0, 3, 5, 6], [1, 2, 4, 7]]
                    .map(|octants| Geometry {
                        primitives: octants.map(octahedron_face).into(),
                        is_opaque: random.bool(),
                    })
                    .into(),
            };
            Instance {
                geometries: geometries.into(),
                transform,
                id: random.u32(..16),
                mask: random.u8(..) | random.u8(..),
                hit_group_offset: random.u32(..8),
                flags: InstanceFlags::empty(),
            }
        };
        Self { instances: (0..).zip([40.0, 3.0, 0.7, 6.0, 1.0, 2.0]).map(instance).collect() }
    }
}

/// The face in the octant whose negative axes are the bits of `octant`.
fn octahedron_face(octant: u8) -> Primitive {
    Primitive::Triangle(std::array::from_fn(|axis| {
        let mut corner = [0.0; 3];
        corner[axis] = if octant >> axis & 1 == 0 { 1.0 } else { -1.0 };
        corner
    }))
}
