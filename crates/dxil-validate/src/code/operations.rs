//! Calls: that each is of an operation in the table, declared as the table says, in a place that has it.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Func, Inst, Type, Value};
use dxil_shader::{DX_OP_PREFIX, DxCall, DxOp, OpType, Stage};
use smallvec::SmallVec;

use super::Walk;
use crate::Rule;
use crate::subject::Subject;

const FIRST_EXPERIMENTAL: u32 = 1 << 31;

#[derive(Clone, Default)]
enum Callee {
    #[default]
    Declared,
    Defined,
    /// With the operations that it has been found to fit.
    Operation(SmallVec<[DxOp; 16]>),
}

/// What each function is to a call.
pub struct Declarations(SecondaryMap<Func, Callee>);

impl Declarations {
    pub fn new(subject: &Subject<'_>) -> Self {
        let (cx, mut callees) = (subject.cx, SecondaryMap::new());
        for func in cx.globals.functions() {
            if subject.module.bodies.get(func).is_some() {
                callees[func] = Callee::Defined;
            } else if cx.globals[func].name().starts_with(DX_OP_PREFIX) && !cx.signature(func).1.is_empty() {
                callees[func] = Callee::Operation(SmallVec::new());
            }
        }
        Self(callees)
    }
}

/// The rule that `callee` breaks as a declaration of `op`.
fn misfit(subject: &Subject<'_>, op: DxOp, callee: Func) -> Option<Rule> {
    let (cx, info) = (subject.cx, op.info());
    let (types, function, params) = (&cx.types, &cx.globals[callee], cx.signature(callee).1);
    let later = |slot| match info.params.iter().zip(&params[1..]).find(|(param, _)| param.ty == slot) {
        Some((_, &ty)) => ty,
        None => Type::VOID,
    };
    let first = DxCall { op, args: &[], callee }.overload(cx);
    let overloads = [first, later(OpType::Overload1), later(OpType::Overload2), later(OpType::Overload3)];
    let overloads = &overloads[..info.overloads.count()];
    if !overloads.iter().enumerate().all(|(dimension, &ty)| info.overloads.allows(types, dimension, ty)) {
        return Some(Rule::InstrOload);
    }
    // Linking renames structs, so a declaration for one is known by its type alone.
    let is_for_struct = types.as_struct(types.pointee(first).unwrap_or(first)).is_some();
    if op.function_type(&mut subject.types.expected.borrow_mut(), overloads) != function.ty() {
        Some(Rule::InstrCallOload)
    } else {
        (!is_for_struct && function.name() != op.function_name(types, overloads))
            .then_some(Rule::InstrIllegalDxilOpFunction)
    }
}

impl<'a> Walk<'a, '_> {
    #[inline]
    pub(super) fn check_call(&mut self, inst: Inst, callee: Func) {
        let operands = self.body.operands(inst);
        operands.iter().for_each(|&operand| self.note_symbol(inst, operand));
        self.usage.called.insert(callee);
        if let Callee::Defined = self.declarations.0[callee] {
            self.usage.calls[self.func].push((callee, inst));
        } else if let Some(call) = self.operation(callee, operands) {
            self.check_operation(inst, call);
        }
    }

    /// The call as an operation, if it is one that is declared correctly and may run here.
    #[inline]
    fn operation(&mut self, callee: Func, operands: &'a [Value]) -> Option<DxCall<'a>> {
        let Callee::Operation(_) = self.declarations.0[callee] else { return None };
        let opcode = self.constant(operands[0], "the opcode")?;
        let Some(op) = DxOp::from_opcode(opcode).filter(|op| op.info().opcode < FIRST_EXPERIMENTAL) else {
            let is_among_released =
                DxOp::ALL.iter().any(|op| (opcode..FIRST_EXPERIMENTAL.into()).contains(&op.info().opcode.into()));
            let rule = match DxOp::from_opcode(opcode) {
                Some(_) => Rule::InstrExpDxilOpCodeRequiresExpSm,
                None if is_among_released => Rule::InstrOpCodeReserved,
                None => Rule::InstrIllegalDxilOpCode,
            };
            self.findings.report(rule, opcode);
            return None;
        };
        if let Callee::Operation(fitting) = &mut self.declarations.0[callee]
            && !fitting.contains(&op)
        {
            if let Some(rule) = misfit(self.subject, op, callee) {
                self.findings.report(rule, op);
                return None;
            }
            fitting.push(op);
        }
        let (info, stage, model) = (op.info(), self.stage, self.subject.facts.shader_model);
        let is_here = if model < info.shader_model {
            self.findings.report(Rule::SmOpcode, format_args!("{op} needs shader model {}", info.shader_model));
            false
        } else {
            self.findings.passes_of(info.stages.has(stage), Rule::SmOpcode, format_args!("{op} in {stage}"))
        };
        is_here.then(|| DxCall { op, args: &operands[1..], callee })
    }

    #[inline]
    fn check_operation(&mut self, inst: Inst, call: DxCall<'a>) {
        use DxOp::*;

        let handles = self.check_handle_arguments(call);
        match call.op {
            Log => self.require_finite(call, Rule::InstrNoIndefiniteLog),
            Asin => self.require_finite(call, Rule::InstrNoIndefiniteAsin),
            Acos => self.require_finite(call, Rule::InstrNoIndefiniteAcos),
            DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY => {
                self.require_finite(call, Rule::InstrNoIndefiniteDsxy);
                self.require_derivatives();
            }
            IsNaN | IsInf | IsFinite | IsNormal => {
                let is_half = self.cx.types.lane(self.type_of(call.args[0])) == Type::F16;
                self.require(!is_half || self.subject.has_model(9), Rule::SmIsSpecialFloat);
            }
            CreateHandleFromHeap => _ = self.constant(call.args[1], "the choice of heap"),
            CreateHandle | CreateHandleFromBinding | CreateHandleForLib | AnnotateHandle => {
                self.check_handle_source(call)
            }
            Sample | SampleBias | SampleLevel | SampleGrad | SampleCmp | SampleCmpLevelZero | SampleCmpLevel
            | SampleCmpGrad | SampleCmpBias | TextureGather | TextureGatherCmp | CalculateLOD | TextureLoad
            | TextureStore | GetDimensions => self.check_texture_access(inst, call, handles),
            CBufferLoad
            | CBufferLoadLegacy
            | BufferLoad
            | BufferStore
            | RawBufferLoad
            | RawBufferStore
            | RawBufferVectorLoad
            | RawBufferVectorStore
            | BufferUpdateCounter
            | AtomicBinOp
            | AtomicCompareExchange => self.check_buffer_access(call, handles.resource),
            CheckAccessFullyMapped => self.check_status(call.args[0]),
            LoadInput
            | StoreOutput
            | StoreVertexOutput
            | StorePrimitiveOutput
            | StorePatchConstant
            | LoadOutputControlPoint
            | OutputControlPointID
            | DomainLocation
            | Coverage
            | InnerCoverage
            | ViewID
            | EvalCentroid
            | EvalSampleIndex
            | EvalSnapped
            | AttributeAtVertex
            | EmitStream
            | CutStream
            | EmitThenCutStream => self.check_stage_io(inst, call),
            Barrier | BarrierByMemoryType | BarrierByMemoryHandle | BarrierByNodeRecordHandle => {
                self.check_barrier(call)
            }
            ThreadId | GroupId | ThreadIdInGroup | FlattenedThreadIdInGroup => self.check_launch(call.op),
            AllocateRayQuery | AllocateRayQuery2 => self.check_ray_query(call),
            op if (HitObjectTraceRay..HitObjectAttributes).contains(&op) => {
                self.check_hit_object(call, handles.resource)
            }
            _ => {}
        }
        if matches!(
            call.op,
            SetMeshOutputCounts
                | GetMeshPayload
                | DispatchMesh
                | StoreVertexOutput
                | StorePrimitiveOutput
                | EmitIndices
                | OutputComplete
        ) {
            self.sequenced.push((call.op, inst));
        }
    }

    fn require_finite(&mut self, call: DxCall<'_>, rule: Rule) {
        self.require(!self.cx.float_value(call.args[0]).is_some_and(f64::is_infinite), rule);
    }

    pub(super) fn require_derivatives(&mut self) {
        let is_late = matches!(self.subject.facts.stage, Stage::Compute | Stage::Mesh | Stage::Amplification);
        self.require_here(!is_late || self.subject.has_model(6), "derivatives in this stage need shader model 6.6");
    }
}
