//! DXIL's operations, except those on resources.

use dxil_ir::{BinaryOp, Inst, Scalar, Type, Value};
use dxil_shader::{DxCall, DxOp, Lanes, Param, arithmetic};
use smallvec::smallvec;

use super::compiler::{Compiler, Parts};
use super::{Action, Fences, Freedom, Function, HostCall, I32, Object, Register};
use crate::{Callee, Error};

// The bits of `barrier`'s mode.
const MODE_SYNC: u64 = 1;
const MODE_UAV_DEVICE: u64 = 2;
const MODE_UAV_GROUP: u64 = 4;
const MODE_SHARED: u64 = 8;
// Those of the newer barriers' memory types, and of their semantics.
const UAV_MEMORY: u64 = 1;
const SHARED_MEMORY: u64 = 2;
const GROUP_SYNC: u64 = 1;
const DEVICE_SCOPE: u64 = 4;

impl Compiler<'_> {
    pub(super) fn operation(&mut self, inst: Inst, call: DxCall<'_>) -> Result<Parts, Error> {
        use DxOp::*;
        let (op, result) = (call.op, self.frame.body[inst].ty);
        let ty = self.lane(call.overload(self.cx));
        let freedom = Freedom { fast: self.is_fast_call(inst), ..Freedom::default() };
        let zeros = &[0; 8][..call.args.len().min(8)];
        if arithmetic::evaluate(op, ty, zeros).is_some() {
            return self.apply(Function::Dx(op, ty), freedom, result, call.args);
        } else if arithmetic::evaluate_struct(op, ty, zeros).is_some() {
            return self.plain(Action::ComputeStruct(op, ty), result, call.args);
        } else if let Some(parts) = self.resource_operation(call, result, ty)? {
            return Ok(parts);
        }
        self.code.uses_waves |= op.info().name.starts_with("Wave");
        let axis = call.args.first().and_then(|&axis| self.cx.bits(axis)).unwrap_or(0).min(2) as u8;
        match op {
            ThreadId => {
                let actions = [Action::GroupId(axis), Action::GroupSize(axis), Action::ThreadInGroup(axis)];
                let args = actions.map(|action| self.produce(action, I32, &[]));
                Ok(smallvec![self.compute(Function::Dx(UMad, I32), I32, &args)])
            }
            GroupId => self.plain(Action::GroupId(axis), result, &[]),
            ThreadIdInGroup => self.plain(Action::ThreadInGroup(axis), result, &[]),
            FlattenedThreadIdInGroup => self.plain(Action::ThreadInGroup(3), result, &[]),

            VectorReduceAnd | VectorReduceOr => {
                let op = if op == VectorReduceAnd { BinaryOp::And } else { BinaryOp::Or };
                let elements = self.value(call.args[0])?.into_iter();
                Ok(elements.reduce(|a, b| self.compute(Function::Binary(op, ty), ty, &[a, b])).into_iter().collect())
            }
            FDot => {
                let shape = self.type_of(call.args[0]);
                let products = self.apply(Function::Binary(BinaryOp::FMul, ty), freedom, shape, call.args)?;
                let add = |a, b| self.arithmetic(Function::Binary(BinaryOp::FAdd, ty), freedom, ty, smallvec![a, b]);
                Ok(products.into_iter().reduce(add).into_iter().collect())
            }

            Barrier | BarrierByMemoryType | BarrierByMemoryHandle | BarrierByNodeRecordHandle => {
                self.barrier(call);
                Ok(Parts::new())
            }
            Discard | IsHelperLane | WaveGetLaneIndex | WaveGetLaneCount => {
                self.plain(Action::Quad(op, ty), result, call.args)
            }
            DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY | QuadOp | QuadReadLaneAt | QuadVote => {
                let positions = 0..self.length(result)?;
                let element = |position| self.elements(call.args, position).map(|args| self.quad(op, ty, &args));
                positions.map(element).collect()
            }
            _ if op.info().lanes == Lanes::Wave => self.wave(call, result, ty),

            LoadInput
            | LoadOutputControlPoint
            | LoadPatchConstant
            | AttributeAtVertex
            | EvalSnapped
            | EvalSampleIndex
            | EvalCentroid
            | StoreOutput
            | StorePatchConstant
            | StoreVertexOutput
            | StorePrimitiveOutput => {
                let is_own = call.get(Param::GsVertexAxis).is_some_and(|vertex| self.cx.is_undef(vertex));
                self.plain(Action::Signature(op, ty), result, &call.args[..call.args.len() - usize::from(is_own)])
            }

            AllocateRayQuery | AllocateRayQuery2 => {
                let args = [self.u32(self.code.ray_queries), self.scalar(call.args[0])?];
                self.code.ray_queries += 1;
                self.emit(Action::RayQuery(AllocateRayQuery), &[], &args);
                Ok(smallvec![args[0]])
            }
            _ if op < ExperimentalNop && op.info().name.starts_with("RayQuery") => {
                self.plain(Action::RayQuery(op), result, call.args)
            }

            AnnotateNodeHandle | AnnotateNodeRecordHandle => self.value(call.args[0]),
            ExperimentalNop | DebugBreak | IsDebuggerPresent => Ok(Parts::new()),
            GetMeshPayload | GetNodeRecordPtr => {
                let args = [self.hand_to_host(Callee::Op(op), Type::I32, call.args)?[0], self.u32(Object::HOSTED)];
                Ok(smallvec![self.compute(Function::Binary(BinaryOp::Or, I32), I32, &args), self.u32(0)])
            }
            DispatchMesh => {
                self.emit_together(Action::Barrier(Fences { shared: true, resources: false }), &[], &[]);
                self.hand_to_host(Callee::Op(op), result, call.args)
            }
            _ => self.hand_to_host(Callee::Op(op), result, call.args),
        }
    }

    /// One step on the operands as they are.
    pub(super) fn plain(&mut self, action: Action, result: Type, operands: &[Value]) -> Result<Parts, Error> {
        let (args, results) = (self.elements(operands, 0)?, self.results(result)?);
        self.emit(action, &results, &args);
        Ok(results)
    }

    /// Registers for a result; at least one, so that the machine need not ask.
    pub(super) fn results(&mut self, ty: Type) -> Result<Parts, Error> {
        let results = self.registers(ty, Self::register)?;
        Ok(if results.is_empty() { smallvec![Register::NONE] } else { results })
    }

    pub(super) fn quad(&mut self, op: DxOp, ty: Scalar, args: &[Register]) -> Register {
        self.code.uses_quads = true;
        self.meetings += 1;
        let result = self.register(ty);
        // A derivative is a subtraction, where the others only move bits.
        if op.info().lanes == Lanes::Derivative && ty == Scalar::F32 && self.flushes_subnormals() {
            let value = self.flushed(args[0]);
            self.emit_together(Action::Quad(op, ty), &[result], &[value]);
            return self.flushed(result);
        }
        self.emit_together(Action::Quad(op, ty), &[result], args);
        result
    }

    fn wave(&mut self, call: DxCall<'_>, result: Type, ty: Scalar) -> Result<Parts, Error> {
        self.meetings += 1;
        let (action, mut parts) = (Action::Wave(call.op, ty, self.frame.wave_includes_helpers), Parts::new());
        for position in 0..self.length(call.overload(self.cx))? {
            let (args, results) = (self.elements(call.args, position)?, self.results(self.cx.types.lane(result))?);
            self.emit_together(action, &results, &args);
            if call.op == DxOp::WaveMatch && position > 0 {
                // Vectors match where all their elements do.
                for (part, result) in parts.iter_mut().zip(results) {
                    *part = self.compute(Function::Binary(BinaryOp::And, I32), I32, &[*part, result]);
                }
            } else {
                parts.extend(results);
            }
        }
        Ok(parts)
    }

    fn barrier(&mut self, call: DxCall<'_>) {
        use Param::{BarrierMode, MemoryTypeFlags, SemanticFlags};
        // Each question has one bit in the old operation's mode, and another in the newer ones' flags.
        let has = |param, bits| call.get(param).and_then(|flags| self.cx.bits(flags)).unwrap_or(0) & bits != 0;
        let waits = has(BarrierMode, MODE_SYNC) || has(SemanticFlags, GROUP_SYNC);
        let shared = has(BarrierMode, MODE_SHARED) || has(MemoryTypeFlags, SHARED_MEMORY);
        let resources = has(BarrierMode, MODE_UAV_DEVICE | MODE_UAV_GROUP)
            || has(MemoryTypeFlags, UAV_MEMORY)
            || call.op == DxOp::BarrierByMemoryHandle;
        self.code.has_device_fence |= has(BarrierMode, MODE_UAV_DEVICE) || has(SemanticFlags, DEVICE_SCOPE);
        if waits {
            self.emit_together(Action::Barrier(Fences { shared, resources }), &[], &[]);
        } else {
            self.emit(Action::Fence(Fences { shared, resources }), &[], &[]);
        }
    }

    pub(super) fn hand_to_host(&mut self, callee: Callee, result: Type, operands: &[Value]) -> Result<Parts, Error> {
        let mut args = Vec::new();
        for &operand in operands {
            let ty = self.type_of(operand);
            let is_unused =
                matches!(callee, Callee::Op(_)) && self.cx.is_undef(operand) && self.cx.types.scalar(ty).is_some();
            args.push((ty, if is_unused { smallvec![self.u32(0)] } else { self.value(operand)? }));
        }
        let results = self.registers(result, Self::register)?;
        self.call_host(callee, &args, &[(result, results.clone())])?;
        Ok(results)
    }

    pub(super) fn call_host(
        &mut self,
        callee: Callee,
        args: &[(Type, Parts)],
        results: &[(Type, Parts)],
    ) -> Result<(), Error> {
        let mut call = HostCall { callee, args: Vec::new(), results: Vec::new(), records: Vec::new() };
        let (mut scalars, mut pointers, mut written) = (Vec::new(), Vec::new(), Vec::new());
        for (ty, parts) in args {
            if let Some(pointee) = self.cx.types.pointee(*ty) {
                call.records.push((self.fields(pointee)?, self.size_of(pointee)));
                pointers.extend(parts);
            } else {
                for (field, &part) in self.fields(*ty)?.iter().zip(parts) {
                    call.args.push(field.ty);
                    scalars.push(part);
                }
            }
        }
        for (ty, parts) in results {
            call.results.extend(self.fields(*ty)?.iter().map(|field| field.ty));
            written.extend(parts);
        }
        scalars.append(&mut pointers);
        self.emit(Action::Host(self.code.calls.len() as u32), &written, &scalars);
        self.code.calls.push(call);
        Ok(())
    }
}
