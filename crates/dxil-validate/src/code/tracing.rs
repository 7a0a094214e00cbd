//! Ray queries and hit objects.

use dxil_shader::{DxCall, DxOp, Param, ResourceKind, ResourceProperties};

use super::Walk;
use crate::Rule;

impl Walk<'_, '_> {
    pub(super) fn check_ray_query(&mut self, call: DxCall<'_>) {
        const FORCE_TWO_STATE_MICROMAPS: u64 = 0x400;
        const ALLOW_MICROMAPS: u64 = 1;

        let &[ray, query] = call.args else {
            return self.require(call.args[0].is_const(), Rule::DeclAllocateRayQueryFlagsAreConst);
        };
        let (Some(ray), Some(query)) = (self.cx.bits(ray), self.cx.bits(query)) else {
            return self.findings.report(Rule::DeclAllocateRayQuery2FlagsAreConst, "");
        };
        let is_allowed = ray & FORCE_TWO_STATE_MICROMAPS == 0 || query & ALLOW_MICROMAPS != 0;
        self.require(is_allowed, Rule::DeclAllowOpacityMicromapsExpectedGivenForceOmm2State);
    }

    pub(super) fn check_hit_object(&mut self, call: DxCall<'_>, scene: Option<ResourceProperties>) {
        let is_scene = scene.is_none_or(|scene| scene.kind == ResourceKind::AccelerationStructure);
        self.require(is_scene, Rule::InstrResourceKindForTraceRay);
        for (position, (param, &arg)) in call.op.info().params.iter().zip(call.args).enumerate() {
            let is_defined = !self.is_undefined(arg);
            match param.name {
                Param::HitObject => self.require(is_defined, Rule::InstrUndefHitObject),
                Param::Component | Param::Row | Param::Col => {
                    let limit = if param.name == Param::Col { 4 } else { 3 };
                    if let Some(index) = self.constant(arg, "the index") {
                        self.require_below(index, limit, "the index");
                    }
                }
                Param::CoherenceHint => {
                    let width = call.args[position + 1];
                    let is_read = self.cx.bits(width).is_some_and(|bits| bits != 0);
                    let is_sound = !self.is_undefined(width) && (is_defined || !is_read);
                    self.require(is_sound, Rule::InstrMayReorderThreadUndefCoherenceHintParam);
                }
                Param::NumCoherenceHintBitsFromLSB => {}
                // A miss does not need its ray.
                _ if call.op == DxOp::HitObjectMakeMiss && position >= 2 => {}
                _ => self.require(is_defined, Rule::InstrNoReadingUninitialized),
            }
            if let Some(offset) = self.cx.bits(arg).filter(|_| param.name == Param::Offset) {
                self.findings.require_of(offset % 4 == 0, Rule::InstrParamMultiple, offset);
            }
        }
    }
}
