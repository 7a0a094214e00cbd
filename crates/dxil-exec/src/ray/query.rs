//! One lane's `RayQuery` object.

use std::sync::Arc;

use super::{Instance, InstanceFlags, Primitive, Ray, Scene, Transform};

bitflags::bitflags! {
    /// The `RAY_FLAG_*` values that matter to a query.
    #[derive(Clone, Copy, Debug, Default)]
    struct RayFlags: u32 {
        const FORCE_OPAQUE = 0x1;
        const FORCE_NON_OPAQUE = 0x2;
        const ACCEPT_FIRST_HIT = 0x4;
        const CULL_BACK_FACING = 0x10;
        const CULL_FRONT_FACING = 0x20;
        const CULL_OPAQUE = 0x40;
        const CULL_NON_OPAQUE = 0x80;
        const SKIP_TRIANGLES = 0x100;
        const SKIP_PROCEDURAL = 0x200;
    }
}

/// What was hit. The values are those of HLSL's `COMMITTED_STATUS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HitKind {
    /// Nothing.
    #[default]
    Nothing = 0,
    /// A triangle.
    Triangle = 1,
    /// A procedural primitive.
    Procedural = 2,
}

/// A candidate or committed hit. Each field answers the `Candidate...` or `Committed...` method of its name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Hit {
    pub kind: HitKind,
    /// For a committed [`HitKind::Nothing`], the end of the ray.
    pub t: f32,
    pub barycentrics: [f32; 2],
    pub is_front_face: bool,
    pub is_opaque: bool,
    pub instance_index: u32,
    pub instance_id: u32,
    pub hit_group_offset: u32,
    pub geometry_index: u32,
    pub primitive_index: u32,
    pub object_ray_origin: [f32; 3],
    pub object_ray_direction: [f32; 3],
    pub object_to_world: Transform,
    pub world_to_object: Transform,
}

/// An inline ray query. It tries the primitives in order of instance, geometry and primitive index.
///
/// Every method may be called in every state: where Direct3D leaves the result undefined, nothing changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct RayQuery {
    constant_flags: RayFlags,
    flags: RayFlags,
    mask: u8,
    ray: Ray,
    /// The scene, while the search goes on.
    scene: Option<Arc<Scene>>,
    /// The instance, geometry and primitive to try next.
    next: [usize; 3],
    candidate: Hit,
    committed: Hit,
}

impl RayQuery {
    /// A query with the flags of its template argument.
    pub fn new(constant_flags: u32) -> Self {
        Self { constant_flags: RayFlags::from_bits_retain(constant_flags), ..Self::default() }
    }

    /// `TraceRayInline`: starts afresh.
    pub fn trace(&mut self, scene: Arc<Scene>, flags: u32, mask: u32, ray: Ray) {
        *self = Self {
            flags: self.constant_flags | RayFlags::from_bits_retain(flags),
            mask: mask as u8,
            ray,
            scene: Some(scene),
            committed: Hit { t: ray.t_max, ..Hit::default() },
            ..Self::new(self.constant_flags.bits())
        };
    }

    /// `Proceed`: searches on, committing opaque triangles, until there is a candidate for the shader to judge.
    pub fn proceed(&mut self) -> bool {
        let Some(scene) = self.scene.clone() else { return false };
        while let Some(hit) = self.find_next(&scene) {
            if hit.kind == HitKind::Procedural || !hit.is_opaque {
                self.candidate = hit;
                return true;
            }
            self.commit(hit);
            if self.scene.is_none() {
                break;
            }
        }
        self.abort();
        self.candidate = Hit::default();
        false
    }

    /// `Abort`: ends the search, and keeps what was committed.
    pub fn abort(&mut self) {
        self.scene = None;
    }

    /// `CommitNonOpaqueTriangleHit`.
    pub fn commit_triangle(&mut self) {
        if self.candidate.kind == HitKind::Triangle {
            self.commit(self.candidate);
        }
    }

    /// `CommitProceduralPrimitiveHit`.
    pub fn commit_procedural(&mut self, t: f32) {
        if self.candidate.kind == HitKind::Procedural && (self.ray.t_min..=self.committed.t).contains(&t) {
            self.commit(Hit { t, ..self.candidate });
        }
    }

    /// `RayFlags`.
    pub fn flags(&self) -> u32 {
        self.flags.bits()
    }

    /// The ray in world space, as it was traced.
    pub fn ray(&self) -> &Ray {
        &self.ray
    }

    /// `CandidateType`.
    pub fn candidate_type(&self) -> u32 {
        u32::from(self.candidate.kind == HitKind::Procedural)
    }

    /// The hit that the shader is to judge.
    pub fn candidate(&self) -> &Hit {
        &self.candidate
    }

    /// The closest hit so far.
    pub fn committed(&self) -> &Hit {
        &self.committed
    }

    fn commit(&mut self, hit: Hit) {
        self.committed = hit;
        if self.flags.contains(RayFlags::ACCEPT_FIRST_HIT) {
            self.abort();
        }
    }

    fn find_next(&mut self, scene: &Scene) -> Option<Hit> {
        while let Some(instance) = scene.instances.get(self.next[0]) {
            if instance.mask & self.mask != 0
                && let Some(hit) = self.find_next_in(instance)
            {
                return Some(hit);
            }
            self.next = [self.next[0] + 1, 0, 0];
        }
        None
    }

    fn find_next_in(&mut self, instance: &Instance) -> Option<Hit> {
        let world_to_object = instance.transform.inverse();
        let ray = Ray {
            origin: world_to_object.point(self.ray.origin),
            direction: world_to_object.direction(self.ray.direction),
            t_min: self.ray.t_min,
            t_max: self.committed.t,
        };
        while let Some(geometry) = instance.geometries.get(self.next[1]) {
            let is_opaque = self.forced_opacity(instance).unwrap_or(geometry.is_opaque);
            let is_culled =
                self.flags.contains(if is_opaque { RayFlags::CULL_OPAQUE } else { RayFlags::CULL_NON_OPAQUE });
            while !is_culled && let Some(primitive) = geometry.primitives.get(self.next[2]) {
                let [instance_index, geometry_index, primitive_index] = self.next.map(|index| index as u32);
                self.next[2] += 1;
                if let Some(hit) = self.intersect(&ray, primitive, instance.flags) {
                    return Some(Hit {
                        is_opaque,
                        instance_index,
                        instance_id: instance.id,
                        hit_group_offset: instance.hit_group_offset,
                        geometry_index,
                        primitive_index,
                        object_ray_origin: ray.origin,
                        object_ray_direction: ray.direction,
                        object_to_world: instance.transform,
                        world_to_object,
                        ..hit
                    });
                }
            }
            self.next = [self.next[0], self.next[1] + 1, 0];
        }
        None
    }

    /// The ray's flags outrank the instance's.
    fn forced_opacity(&self, instance: &Instance) -> Option<bool> {
        if self.flags.intersects(RayFlags::FORCE_OPAQUE | RayFlags::FORCE_NON_OPAQUE) {
            return Some(self.flags.contains(RayFlags::FORCE_OPAQUE));
        }
        let is_forced = instance.flags.intersects(InstanceFlags::FORCE_OPAQUE | InstanceFlags::FORCE_NON_OPAQUE);
        is_forced.then_some(instance.flags.contains(InstanceFlags::FORCE_OPAQUE))
    }

    /// The part of a hit that depends on the primitive's shape.
    fn intersect(&self, ray: &Ray, primitive: &Primitive, flags: InstanceFlags) -> Option<Hit> {
        match primitive {
            Primitive::Triangle(corners) if !self.flags.contains(RayFlags::SKIP_TRIANGLES) => {
                let crossing = ray.cross_triangle(corners)?;
                let is_front_face =
                    crossing.is_clockwise != flags.contains(InstanceFlags::TRIANGLE_FRONT_COUNTERCLOCKWISE);
                let culling = if is_front_face { RayFlags::CULL_FRONT_FACING } else { RayFlags::CULL_BACK_FACING };
                (!self.flags.contains(culling) || flags.contains(InstanceFlags::TRIANGLE_CULL_DISABLE)).then(|| Hit {
                    kind: HitKind::Triangle,
                    t: crossing.t,
                    barycentrics: crossing.barycentrics,
                    is_front_face,
                    ..Hit::default()
                })
            }
            Primitive::Procedural(bounds) if !self.flags.contains(RayFlags::SKIP_PROCEDURAL) => {
                ray.touches_box(bounds).then(|| Hit { kind: HitKind::Procedural, ..Hit::default() })
            }
            _ => None,
        }
    }
}
