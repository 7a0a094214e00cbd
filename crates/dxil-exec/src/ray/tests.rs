use std::sync::Arc;

use super::query::{Hit, HitKind};
use super::*;

const FORWARD: Ray = Ray { origin: [0.0; 3], direction: [0.0, 0.0, 1.0], t_min: 0.0, t_max: 100.0 };

/// A triangle at depth `z` whose front [`FORWARD`] hits.
fn wall(z: f32) -> Primitive {
    Primitive::Triangle([[0.0, 1.0, z], [1.0, -1.0, z], [-1.0, -1.0, z]])
}

fn instance(primitives: &[Primitive], is_opaque: bool) -> Instance {
    let geometries = [Geometry { primitives: primitives.to_vec(), is_opaque }].into();
    let (transform, flags) = Default::default();
    Instance { geometries, transform, id: 7, mask: 1, hit_group_offset: 0, flags }
}

fn traced(instance: &Instance, flags: u32, ray: Ray) -> RayQuery {
    let mut query = RayQuery::new(0);
    query.trace(Arc::new(Scene { instances: vec![instance.clone()] }), flags, 0xff, ray);
    query
}

/// The number of candidates, none of which is accepted, and the committed hit.
fn finish(mut query: RayQuery) -> (usize, Hit) {
    (std::iter::from_fn(|| query.proceed().then_some(())).count(), *query.committed())
}

#[test]
fn the_closest_opaque_triangle_wins_unless_the_first_is_accepted() {
    let walls = instance(&[wall(5.0), wall(2.0), wall(3.0)], true);
    let (candidates, hit) = finish(traced(&walls, 0, FORWARD));
    assert_eq!((candidates, hit.t, hit.primitive_index, hit.instance_id), (0, 2.0, 1, 7));
    assert_eq!((hit.barycentrics, hit.is_front_face), ([0.25, 0.25], true));
    assert_eq!(finish(traced(&walls, 0x4, FORWARD)).1.t, 5.0);
    assert_eq!(finish(traced(&walls, 0, Ray { t_min: 2.0, ..FORWARD })).1.t, 3.0);
}

#[test]
fn flags_cull_and_force() {
    use HitKind::{Nothing, Triangle};
    for (ray_flags, instance_flags, expected) in [
        (0x10, 0, (0, Triangle)),
        (0x20, 0, (0, Nothing)),
        (0x20, 1, (0, Triangle)),
        (0x10, 2, (0, Nothing)),
        (0, 8, (1, Nothing)),
        (0x1, 8, (0, Triangle)),
        (0x2, 4, (1, Nothing)),
        (0x40, 0, (0, Nothing)),
        (0x80, 8, (0, Nothing)),
        (0x100, 0, (0, Nothing)),
    ] {
        let wall = Instance { flags: InstanceFlags::from_bits_retain(instance_flags), ..instance(&[wall(1.0)], true) };
        let (candidates, hit) = finish(traced(&wall, ray_flags, FORWARD));
        assert_eq!((candidates, hit.kind), expected, "{ray_flags:#x} {instance_flags}");
    }
}

#[test]
fn the_shader_commits_procedural_hits_in_object_space() {
    let transform = Transform([[2.0, 0.0, 0.0, 0.0], [0.0, 2.0, 0.0, 0.0], [0.0, 0.0, 2.0, 10.0]]);
    let boxes = [[[-1.0; 3], [1.0; 3]], [[-1.0, -1.0, 4.0], [1.0, 1.0, 5.0]]].map(Primitive::Procedural);
    let mut query = traced(&Instance { transform, ..instance(&boxes, true) }, 0, FORWARD);
    assert!(query.proceed());
    assert_eq!((query.candidate_type(), query.candidate().object_ray_origin), (1, [0.0, 0.0, -5.0]));
    query.commit_procedural(9.0);
    assert!(!query.proceed(), "the second box lies behind the hit");
    assert_eq!((query.committed().kind, query.committed().t), (HitKind::Procedural, 9.0));
}

#[test]
fn a_shared_edge_or_corner_is_hit_once() {
    let ring = [[1.0, 0.0, 1.0], [0.0, 1.0, 1.0], [-1.0, 0.0, 1.0], [0.0, -1.0, 1.0]];
    let fan =
        instance(&[0, 1, 2, 3].map(|i| Primitive::Triangle([[0.0, 0.0, 1.0], ring[i], ring[(i + 1) % 4]])), false);
    for origin in [[0.0; 3], [0.5, 0.0, 0.0], [0.0, -0.5, 0.0]] {
        assert_eq!(finish(traced(&fan, 0, Ray { origin, ..FORWARD })).0, 1, "{origin:?}");
    }
}

#[test]
fn a_seeded_scene_surrounds_the_origin() {
    let mut random = fastrand::Rng::with_seed(3);
    let scene = Arc::new(Scene::seeded(&mut random));
    for _ in 0..50 {
        let mut query = RayQuery::new(0x1);
        query.trace(scene.clone(), 0, 0xff, Ray { direction: [(); 3].map(|()| random.f32() * 4.0 - 2.0), ..FORWARD });
        assert_eq!(finish(query).1.kind, HitKind::Triangle);
    }
}
