//! Inline ray queries: from each operation to the method of a lane's [`RayQuery`].

use std::sync::Arc;

use dxil_shader::DxOp;

use super::run::Run;
use super::wave::{Plane, lanes};
use crate::code::{ROW, Register};
use crate::ray::{Ray, RayQuery};
use crate::{Descriptor, Handle};

impl Run<'_> {
    #[inline(never)]
    pub(super) fn ray_query(&mut self, plane: &mut Plane, op: DxOp, result: Register, args: &[Register]) {
        for lane in lanes(plane.active) {
            let (thread, is_helper) = (plane.thread(lane), plane.helpers >> lane & 1 != 0);
            let arg = |position: usize| plane.registers.word(args[position], lane);
            let float = |position| f32::from_bits(arg(position));
            let Some(query) = plane.ray_queries.get_mut(arg(0) as usize * ROW + lane) else { continue };
            match op {
                DxOp::AllocateRayQuery => *query = RayQuery::new(arg(1)),
                DxOp::RayQueryTraceRayInline => {
                    let scene = match self.resources.descriptor(Handle(arg(1))) {
                        Some(Descriptor::Scene(scene)) => scene.clone(),
                        _ => Arc::default(),
                    };
                    let (origin, direction) = ([4, 5, 6].map(float), [8, 9, 10].map(float));
                    let ray = Ray { origin, direction, t_min: float(7), t_max: float(11) };
                    query.trace(scene, arg(2), arg(3), ray);
                    if !is_helper {
                        self.host.ray_traced(thread, &ray, query.flags(), arg(3) & 0xff);
                    }
                }
                DxOp::RayQueryAbort => query.abort(),
                DxOp::RayQueryCommitNonOpaqueTriangleHit => query.commit_triangle(),
                DxOp::RayQueryCommitProceduralPrimitiveHit => query.commit_procedural(float(1)),
                _ => {
                    let value =
                        if op == DxOp::RayQueryProceed { query.proceed().into() } else { answer(query, op, arg) };
                    plane.registers.set(result, lane, value.into());
                }
            }
        }
    }
}

fn answer(query: &RayQuery, op: DxOp, arg: impl Fn(usize) -> u32) -> u32 {
    use DxOp::*;
    let hit = if op.info().name.starts_with("RayQuery_Candidate") { query.candidate() } else { query.committed() };
    let component = |vector: &[f32]| vector.get(arg(1) as usize).map_or(0, |value| value.to_bits());
    match op {
        RayQueryCommittedStatus => hit.kind as u32,
        RayQueryCandidateType => query.candidate_type(),
        RayQueryRayFlags => query.flags(),
        RayQueryWorldRayOrigin => component(&query.ray().origin),
        RayQueryWorldRayDirection => component(&query.ray().direction),
        RayQueryRayTMin => query.ray().t_min.to_bits(),
        RayQueryCandidateProceduralPrimitiveNonOpaque => (!hit.is_opaque).into(),
        RayQueryCandidateTriangleRayT | RayQueryCommittedRayT => hit.t.to_bits(),
        RayQueryCandidateTriangleFrontFace | RayQueryCommittedTriangleFrontFace => hit.is_front_face.into(),
        RayQueryCandidateTriangleBarycentrics | RayQueryCommittedTriangleBarycentrics => component(&hit.barycentrics),
        RayQueryCandidateInstanceIndex | RayQueryCommittedInstanceIndex => hit.instance_index,
        RayQueryCandidateInstanceID | RayQueryCommittedInstanceID => hit.instance_id,
        RayQueryCandidateGeometryIndex | RayQueryCommittedGeometryIndex => hit.geometry_index,
        RayQueryCandidatePrimitiveIndex | RayQueryCommittedPrimitiveIndex => hit.primitive_index,
        RayQueryCandidateObjectRayOrigin | RayQueryCommittedObjectRayOrigin => component(&hit.object_ray_origin),
        RayQueryCandidateObjectRayDirection | RayQueryCommittedObjectRayDirection => {
            component(&hit.object_ray_direction)
        }
        RayQueryCandidateObjectToWorld3x4 | RayQueryCommittedObjectToWorld3x4 => {
            hit.object_to_world.element(arg(1), arg(2)).to_bits()
        }
        RayQueryCandidateWorldToObject3x4 | RayQueryCommittedWorldToObject3x4 => {
            hit.world_to_object.element(arg(1), arg(2)).to_bits()
        }
        RayQueryCandidateInstanceContributionToHitGroupIndex | RayQueryCommittedInstanceContributionToHitGroupIndex => {
            hit.hit_group_offset
        }
        _ => unreachable!("{op} is no question to a ray query"),
    }
}
