//! Sampling, gathering, loading and storing texels.

use dxil_ir::{Inst, Op, Value};
use dxil_shader::ResourceKind::{self, *};
use dxil_shader::{ComponentType, DxCall, DxOp, Lanes, Param, ResourceClass, ResourceProperties};

use super::Walk;
use super::handles::Handles;
use crate::Rule;

const COMPARISON_SAMPLER: u32 = 1;

fn run<'a>(call: DxCall<'a>, first: Param, count: usize) -> &'a [Value] {
    call.run(first, count).unwrap_or_default()
}

impl Walk<'_, '_> {
    pub(super) fn check_texture_access(&mut self, inst: Inst, call: DxCall<'_>, handles: Handles) {
        if call.op.info().lanes == Lanes::Derivative {
            self.require_derivatives();
        }
        if let Some(bias) = call.get(Param::Bias).and_then(|bias| self.cx.float_value(bias)) {
            let is_outside = bias < -16.0 || bias > f64::from(15.99_f32);
            self.findings.require_of(!is_outside, Rule::InstrImmBiasForSampleB, bias);
        }
        let compares = call.get(Param::CompareValue).is_some();
        handles.sampler.into_iter().for_each(|sampler| self.check_sampler(call.op, compares, sampler));
        let Some(texture) = handles.resource else { return };
        match call.op {
            DxOp::GetDimensions => self.check_dimensions(inst, call, texture.kind),
            DxOp::TextureLoad => self.check_load(call, texture),
            DxOp::TextureStore => {
                self.require(texture.class == ResourceClass::Uav, Rule::InstrResourceClassForUavStore);
                self.check_store_mask(call, true);
                let is_writable = texture.kind.is_texture() && !texture.kind.is_cube();
                self.findings.require_of(is_writable, Rule::InstrResourceKindForTextureStore, texture.kind);
            }
            _ => self.check_sampling(call, compares, texture),
        }
    }

    fn check_sampler(&mut self, op: DxOp, compares: bool, sampler: ResourceProperties) {
        let is_comparing = sampler.sampler_mode == COMPARISON_SAMPLER;
        let (fits, rule) = match op {
            DxOp::CalculateLOD => (!is_comparing || self.subject.has_model(8), Rule::InstrSamplerModeForLod),
            _ if compares => (is_comparing, Rule::InstrSamplerModeForSampleC),
            _ => (!is_comparing, Rule::InstrSamplerModeForSample),
        };
        self.require(fits && sampler.class == ResourceClass::Sampler, rule);
    }

    fn check_sampling(&mut self, call: DxCall<'_>, compares: bool, texture: ResourceProperties) {
        use ComponentType::{F16, F32, I16, I32, SNormF16, SNormF32, U16, U32, UNormF16, UNormF32};

        self.require(texture.class == ResourceClass::Srv, Rule::InstrResourceClassForSamplerGather);
        let gathers = matches!(call.op, DxOp::TextureGather | DxOp::TextureGatherCmp);
        let (has_kind, rule) = match call.op {
            DxOp::CalculateLOD => (true, Rule::InstrResourceKindForCalcLod),
            _ if gathers => {
                (!matches!(texture.kind, Texture1D | Texture1DArray | Texture3D), Rule::InstrResourceKindForGather)
            }
            _ if compares => (texture.kind != Texture3D, Rule::InstrResourceKindForSampleC),
            _ => (true, Rule::InstrResourceKindForSample),
        };
        let kind = texture.kind;
        if !has_kind || !kind.has_mips() {
            return self.findings.report(rule, kind);
        }
        if call.op == DxOp::CalculateLOD {
            return self.check_coordinates(run(call, Param::Coord0, 3), kind.axis_count());
        }
        self.check_coordinates(run(call, Param::Coord0, 4), kind.coordinate_count());
        if gathers {
            let &[u, v] = run(call, Param::Offset0, 2) else { return };
            let (has_u, has_v) = (!self.is_undefined(u), !self.is_undefined(v));
            self.require(!kind.is_cube() || !(has_u || has_v), Rule::InstrResourceOffsetTooMany);
            self.require(kind.is_cube() || !has_u || has_v, Rule::InstrResourceOffsetMiss);
            return;
        }
        self.check_offsets(call, kind);
        let can_filter = match texture.component_type {
            F16 | F32 | SNormF16 | SNormF32 | UNormF16 | UNormF32 => true,
            I16 | U16 | I32 | U32 => !compares && self.subject.has_model(7),
            _ => false,
        };
        self.findings.require_of(can_filter, Rule::InstrSampleCompType, texture.component_type);
    }

    fn check_coordinates(&mut self, coordinates: &[Value], needed: usize) {
        for (axis, &coordinate) in coordinates.iter().enumerate() {
            self.require_given(
                coordinate,
                axis < needed,
                Rule::InstrResourceCoordinateMiss,
                Rule::InstrResourceCoordinateTooMany,
            );
        }
    }

    /// The first offset says whether there are any.
    fn check_offsets(&mut self, call: DxCall<'_>, kind: ResourceKind) {
        let offsets = run(call, Param::Offset0, 3);
        let has_offsets = offsets.first().is_some_and(|&first| !self.is_undefined(first));
        for (axis, &offset) in offsets.iter().enumerate() {
            if axis >= kind.offset_count().max(1) {
                self.require(self.is_undefined(offset), Rule::InstrResourceOffsetTooMany);
            } else if has_offsets && self.passes(!self.is_undefined(offset), Rule::InstrResourceOffsetMiss) {
                let is_small = self.cx.signed(offset).is_some_and(|texels| (-8..=7).contains(&texels));
                self.require(is_small || self.subject.has_model(7), Rule::InstrTextureOffset);
            }
        }
    }

    fn check_load(&mut self, call: DxCall<'_>, texture: ResourceProperties) {
        self.require_loadable(texture);
        let kind = texture.kind;
        if !kind.is_texture() || kind.is_cube() {
            return self.findings.report(Rule::InstrResourceKindForTextureLoad, kind);
        }
        let has_level = call.get(Param::MipLevelOrSampleCount).is_some_and(|level| !self.is_undefined(level));
        self.require(has_level || !kind.is_multisampled(), Rule::InstrSampleIndexForLoad2DMs);
        if texture.class == ResourceClass::Uav {
            self.require(!has_level || kind.is_multisampled(), Rule::InstrMipOnUavLoad);
            self.require(
                run(call, Param::Offset0, 3).iter().all(|&it| self.is_undefined(it)),
                Rule::InstrOffsetOnUavLoad,
            );
        }
        self.check_offsets(call, kind);
    }

    fn check_dimensions(&mut self, inst: Inst, call: DxCall<'_>, kind: ResourceKind) {
        // One bit for each member of the result that has a value. The last is the number of levels or samples.
        let defined: u32 = match kind {
            Texture1D => 0b1001,
            Texture1DArray | Texture2D | Texture2DMs | TextureCube => 0b1011,
            Texture2DArray | Texture2DMsArray | Texture3D | TextureCubeArray => 0b1111,
            TypedBuffer | RawBuffer | StructuredBuffer | TBuffer => {
                let has_level = call.get(Param::MipLevel).is_some_and(|level| !self.is_undefined(level));
                self.require(!has_level, Rule::InstrMipLevelForGetDimension);
                0b0001
            }
            _ => return self.findings.report(Rule::InstrResourceKindForGetDim, kind),
        };
        let (body, mut results) = (self.body, vec![inst]);
        let mut visited = 0;
        while let Some(&result) = results.get(visited) {
            visited += 1;
            for user in body.users(result) {
                match body[user].op {
                    Op::Phi if results.contains(&user) => {}
                    Op::Phi => results.push(user),
                    Op::ExtractValue(path) => match path.as_single() {
                        Some(member @ 0..=4) => {
                            let detail = format_args!("member {member} of a {kind}");
                            self.findings.require_of(
                                defined >> member & 1 != 0,
                                Rule::InstrUndefResultForGetDimension,
                                detail,
                            );
                        }
                        _ => self.findings.report(Rule::InstrDxilStructUserOutOfBound, ""),
                    },
                    _ => self.findings.report(Rule::InstrDxilStructUser, ""),
                }
            }
        }
    }
}
