//! The walk over a function's code that finds what it needs.
//!
//! Flags have to equal the validator's to the bit, so this sees what that sees and no more: it overlooks the elements
//! of vectors, the arguments of plain calls, and handles to members of a library's resource arrays.

use dxil_ir::{BinaryOp, Body, CastOp, Const, ConstKind, Context, Func, Inst, InstData, Op, Type, Value};
use dxil_shader::{
    DX_OP_PREFIX, DxCall, DxOp, Effect, Facts, Lanes, Param, Resource, ResourceClass, ResourceProperties, Shader,
    ShaderFlags as F, spaces,
};

use super::model::is_wave_operation;
use super::{BarrierRequest, FunctionNeeds, Support, flag_if};

/// What the walks over a module's functions share.
pub(super) struct Survey<'a> {
    cx: &'a Context,
    facts: &'a Facts,
    /// What a value of each type needs.
    type_flags: Vec<F>,
    /// The last visit that met each constant. A function's address stands for the function.
    met_in: Vec<u32>,
    visit: u32,
    /// Constants whose type does not count where they were met. They are looked at last.
    overlooked: Vec<Const>,
    pub atomic64_uavs: Vec<bool>,
}

impl<'a> Survey<'a> {
    pub fn new(Shader { module, facts }: &'a Shader) -> Self {
        let cx = &module.cx;
        let type_flags = cx.types.all().map(|ty| match ty {
            Type::F64 => F::DOUBLES,
            Type::I64 => F::INT64_OPS,
            Type::F16 | Type::I16 => F::LOW_PRECISION,
            _ => flag_if(cx.types.address_space(ty) == Some(spaces::GROUP_SHARED), F::REQUIRES_GROUP),
        });
        Self {
            cx,
            facts,
            type_flags: type_flags.collect(),
            met_in: vec![0; cx.constants.all().len()],
            visit: 0,
            overlooked: Vec::new(),
            atomic64_uavs: vec![false; facts.resources[ResourceClass::Uav].len()],
        }
    }

    /// What `body` needs by itself. [`F::RESOURCES_MAY_NOT_ALIAS`] here says only that it uses a UAV.
    pub fn walk(&mut self, body: &Body) -> FunctionNeeds {
        self.visit += 1;
        let mut needs = FunctionNeeds::default();
        for inst in body.all_insts_with_debug() {
            let (InstData { op, ty, .. }, operands) = (body[inst], body.operands(inst));
            // Most instructions are these, and neither their type nor their constants need anything.
            if let (Op::Binary(_), Type::F32 | Type::I32, &[a, b]) = (op, ty, operands)
                && [a, b].iter().all(|&operand| !matches!(self.cx.const_kind(operand), Some(ConstKind::Expr(_))))
            {
                continue;
            }
            if let Some(callee) = op.callee() {
                self.meet(self.cx.globals.function_address(callee), &mut needs);
            }
            match op {
                Op::Debug(..) => continue,
                Op::Call(_) if let Some(call) = DxCall::from_parts(self.cx, op, operands) => {
                    self.operation(body, inst, &call, &mut needs);
                }
                _ if !self.types_count(op) => {
                    self.overlooked.extend(operands.iter().filter_map(|operand| operand.as_const()));
                    needs.flags |= self.flags_through_uses(body, inst.into());
                    continue;
                }
                Op::Binary(BinaryOp::FDiv) | Op::Cast(CastOp::UiToFp | CastOp::SiToFp) => {
                    needs.flags |= flag_if(ty == Type::F64, F::DOUBLE_EXTENSIONS);
                }
                Op::Cast(CastOp::FpToUi | CastOp::FpToSi) => {
                    needs.flags |= flag_if(self.has_operand(body, operands, Type::F64), F::DOUBLE_EXTENSIONS);
                }
                Op::AtomicRmw(..) | Op::CmpXchg { .. } => {
                    needs.flags |=
                        flag_if(self.has_operand(body, operands, Type::I64), F::ATOMIC_INT64_ON_GROUP_SHARED);
                }
                _ => {}
            }
            // An operand that is an instruction has had its type counted where it is defined.
            needs.flags |= self.type_flags[ty.index()];
            for constant in operands.iter().filter_map(|operand| operand.as_const()) {
                if self.meet(constant, &mut needs) {
                    needs.flags |= self.type_flags[self.cx.constants.ty(constant).index()];
                }
            }
        }
        body.args().for_each(|arg| needs.flags |= self.flags_through_uses(body, arg.into()));
        while let Some(constant) = self.overlooked.pop() {
            self.meet(constant, &mut needs);
        }
        needs
    }

    /// Notes the symbols in a constant, and says whether it is new to this function.
    #[inline]
    fn meet(&mut self, constant: Const, needs: &mut FunctionNeeds) -> bool {
        let is_new = std::mem::replace(&mut self.met_in[constant.index()], self.visit) != self.visit;
        if is_new {
            match &self.cx.constants[constant] {
                ConstKind::Global(variable) => needs.variables.push(*variable),
                ConstKind::Function(function) => needs.callees.push(*function),
                other => self.overlooked.extend_from_slice(other.operands()),
            }
        }
        is_new
    }

    #[inline]
    fn types_count(&self, op: Op) -> bool {
        match op {
            Op::Call(callee) => self.is_operation(callee),
            _ => !matches!(op, Op::ExtractElement | Op::InsertElement),
        }
    }

    fn is_operation(&self, function: Func) -> bool {
        self.cx.globals[function].name().starts_with(DX_OP_PREFIX)
    }

    fn flags_through_uses(&self, body: &Body, value: Value) -> F {
        let flags = self.type_flags[self.cx.type_of(body, value).index()];
        flag_if(!flags.is_empty() && body.users(value).any(|user| self.types_count(body[user].op)), flags)
    }

    fn has_operand(&self, body: &Body, operands: &[Value], ty: Type) -> bool {
        operands.iter().any(|&operand| self.cx.type_of(body, operand) == ty)
    }

    fn operation(&mut self, body: &Body, inst: Inst, call: &DxCall<'_>, needs: &mut FunctionNeeds) {
        use DxOp::*;
        let (cx, info) = (self.cx, call.op.info());
        needs.support = needs.support.and(Support::of_call(cx, self.facts, call));
        if (info.effect, info.lanes) != (Effect::None, Lanes::Own) || call.op == ViewID {
            needs.operations.push((call.op, inst));
        }
        let varying_offsets = || {
            let offsets = call.run(Param::Offset0, 3).unwrap_or_default();
            flag_if(!offsets.iter().all(|offset| offset.is_const()), F::ADVANCED_TEXTURE_OPS)
        };
        let flags = match call.op {
            Sample | SampleBias | SampleCmp | SampleCmpBias | SampleGrad | SampleCmpGrad => {
                // The validator lets the last of these in a function decide.
                needs.flags.set(F::SAMPLE_CMP_GRADIENT_OR_BIAS, matches!(call.op, SampleCmpBias | SampleCmpGrad));
                let is_off = |clamp| cx.is_undef(clamp) || cx.float_value(clamp) == Some(0.0);
                let clamps = self.facts.validator.at_least(1, 8) && !call.get(Param::Clamp).is_some_and(is_off);
                varying_offsets()
                    | flag_if(clamps, F::TILED_RESOURCES)
                    | flag_if(info.lanes == Lanes::Derivative, F::USES_DERIVATIVES)
            }
            SampleLevel | SampleCmpLevelZero => varying_offsets(),
            DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY | CalculateLOD => F::USES_DERIVATIVES,
            TextureLoad => {
                // The validator overlooks the second offset.
                let varies = |offset| call.get(offset).is_some_and(|offset| !offset.is_const());
                flag_if(varies(Param::Offset0) || varies(Param::Offset2), F::ADVANCED_TEXTURE_OPS)
                    | self.typed_load(body, call.args[0])
            }
            BufferLoad => self.typed_load(body, call.args[0]),
            AtomicBinOp | AtomicCompareExchange if body[inst].ty == Type::I64 => self.atomic64(body, call.args[0]),
            CreateHandle | CreateHandleForLib | AnnotateHandle => {
                self.uav(body, inst.into()).map_or(F::empty(), |uav| {
                    F::RESOURCES_MAY_NOT_ALIAS | flag_if(uav.kind.is_multisampled(), F::WRITEABLE_MSAA_TEXTURES)
                })
            }
            CreateHandleFromHeap if call.get(Param::SamplerHeap) == Some(Const::TRUE.into()) => {
                F::SAMPLER_HEAP_INDEXING
            }
            CreateHandleFromHeap => F::RESOURCE_HEAP_INDEXING,
            TextureStoreSample => F::WRITEABLE_MSAA_TEXTURES | F::ADVANCED_TEXTURE_OPS,
            SampleCmpLevel | TextureGatherRaw => F::ADVANCED_TEXTURE_OPS,
            WriteSamplerFeedback | WriteSamplerFeedbackBias | WriteSamplerFeedbackLevel | WriteSamplerFeedbackGrad => {
                flag_if(self.facts.validator.at_least(1, 9), F::SAMPLER_FEEDBACK)
            }
            CheckAccessFullyMapped => F::TILED_RESOURCES,
            Msad => F::MSAD,
            Fma => flag_if(body[inst].ty == Type::F64, F::DOUBLE_EXTENSIONS),
            InnerCoverage => F::INNER_COVERAGE,
            ViewID => F::VIEW_ID,
            AttributeAtVertex => F::BARYCENTRICS,
            AllocateRayQuery | AllocateRayQuery2 | GeometryIndex => F::RAYTRACING_TIER_1_1,
            StartVertexLocation | StartInstanceLocation => F::EXTENDED_COMMAND_INFO,
            GetGroupWaveIndex | GetGroupWaveCount => F::WAVE_OPS | F::REQUIRES_GROUP,
            op if is_wave_operation(op) => F::WAVE_OPS,
            _ if info.lanes == Lanes::Group => {
                flag_if(BarrierRequest::of(cx, call).is_some_and(|barrier| barrier.needs_group), F::REQUIRES_GROUP)
            }
            _ => F::empty(),
        };
        needs.flags |= flags;
    }

    fn typed_load(&self, body: &Body, handle: Value) -> F {
        // Validator 1.0 takes every load from a UAV for one of several components.
        let is_first_validator = !self.facts.validator.at_least(1, 1);
        let is_wide = |uav: ResourceProperties| is_first_validator || uav.kind.is_typed() && uav.component_count > 1;
        flag_if(self.uav(body, handle).is_some_and(is_wide), F::UAV_LOAD_ADDITIONAL_FORMATS)
    }

    fn atomic64(&mut self, body: &Body, handle: Value) -> F {
        let on_typed = self.uav(body, handle).is_some_and(|uav| uav.kind.is_typed());
        let annotated = self.maker(body, handle).filter(|(_, call)| call.op == DxOp::AnnotateHandle);
        let declared = annotated.and_then(|(_, call)| self.declared_uav(body, call.args[0]));
        declared.inspect(|&position| self.atomic64_uavs[position] = true);
        flag_if(on_typed, F::ATOMIC_INT64_ON_TYPED_RESOURCE)
            | flag_if(declared.is_none(), F::ATOMIC_INT64_ON_HEAP_RESOURCE)
    }

    /// The call that makes a handle, or the first of those that it is chosen from.
    fn maker<'b>(&self, body: &'b Body, handle: Value) -> Option<(Value, DxCall<'b>)> {
        let first_choice = |&value: &Value| match body.definition(value)? {
            (Op::Phi, &[first, ..]) | (Op::Select, &[_, first, _]) => Some(first),
            _ => None,
        };
        let made = std::iter::successors(Some(handle), first_choice).take(body.inst_bound()).last()?;
        Some((made, DxCall::of(self.cx, body, made)?))
    }

    /// What a handle is to, if that is a UAV.
    fn uav(&self, body: &Body, handle: Value) -> Option<ResourceProperties> {
        let properties = match self.maker(body, handle)? {
            (_, DxCall { op: DxOp::AnnotateHandle, args: &[_, words], .. }) => {
                ResourceProperties::of_constant(self.cx, words)?
            }
            (made, DxCall { op: DxOp::CreateHandle | DxOp::CreateHandleForLib, .. }) => {
                let uav = &self.facts.resources[ResourceClass::Uav][self.declared_uav(body, made)?];
                ResourceProperties { component_count: component_count(self.cx, uav)?, ..uav.properties }
            }
            _ => return None,
        };
        (properties.class == ResourceClass::Uav).then_some(properties)
    }

    /// The position of the UAV that a handle is made from directly.
    fn declared_uav(&self, body: &Body, handle: Value) -> Option<usize> {
        let info = self.facts.handle_info(self.cx, body, handle);
        let op = DxCall::of(self.cx, body, handle)?.op;
        let is_direct = op != DxOp::AnnotateHandle && (op != DxOp::CreateHandleForLib || info.index.is_none());
        self.facts.resources[ResourceClass::Uav].element_offset(info.resource.filter(|_| is_direct)?)
    }
}

/// The components of a declared resource's texel. Only its type says: `[N x]... { texel, ... }*`.
fn component_count(cx: &Context, resource: &Resource) -> Option<u8> {
    let declared = cx.types.pointee(cx.constants.ty(resource.symbol?));
    let levels = std::iter::successors(declared, |&ty| cx.types.member(ty, 0));
    let within_texel = levels.skip_while(|&ty| cx.types.as_struct(ty).is_none()).skip(1);
    let count = within_texel.filter_map(|ty| cx.types.member_count(ty)).fold(1, u64::saturating_mul);
    Some(count.try_into().unwrap_or(u8::MAX))
}
