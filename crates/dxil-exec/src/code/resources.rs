//! DXIL's operations on handles, buffers and textures.

use dxil_ir::{AtomicOp, Predicate, Scalar, Type};
use dxil_shader::{ComponentType, DxCall, DxOp, Lanes, Param, ResourceClass, ShaderFlags};
use smallvec::smallvec;

use super::compiler::{Compiler, Parts};
use super::{Action, Element, Function, HandleLookup, I1, I32, Register, Sampling, SamplingKind};
use crate::Error;

/// By the number that `atomicBinOp` takes.
const ATOMIC_OPS: [AtomicOp; 9] = {
    use AtomicOp::*;
    [Add, And, Or, Xor, Min, Max, UMin, UMax, Xchg]
};

const CBUFFER_ROW_BYTES: u32 = 16;

impl Compiler<'_> {
    /// `None` if the operation is of another kind.
    pub(super) fn resource_operation(
        &mut self,
        call: DxCall<'_>,
        result: Type,
        ty: Scalar,
    ) -> Result<Option<Parts>, Error> {
        use DxOp::*;
        use Param::*;
        Ok(Some(match call.op {
            CreateHandle | CreateHandleFromBinding => smallvec![self.create_handle(call)?],
            // The load before the one and the annotation after the other know more, and do the work.
            CreateHandleForLib | CreateHandleFromHeap => smallvec![self.scalar(call.args[0])?],
            AnnotateHandle => {
                let info = self.shader.facts.handle_info(self.cx, self.frame.body, self.origin.1.into());
                let (handle, lookup) =
                    (self.scalar(call.args[0])?, HandleLookup::Heap(info.properties.unwrap_or_default()));
                smallvec![if info.resource.is_some() { handle } else { self.look_up(lookup, handle) }]
            }

            CBufferLoad | CBufferLoadLegacy => {
                let mut args = self.arguments(call, &[Handle, ByteOffset, RegIndex])?;
                (args[1], args[2]) = (self.index(args[1], args[2], CBUFFER_ROW_BYTES), self.u32(0));
                let (element, results) = (self.moved(call, ty), self.results(result)?);
                self.emit(Action::BufferLoad(Element { writable: false, ..element }), &results, &args);
                results
            }
            BufferLoad | RawBufferLoad | RawBufferVectorLoad => {
                let args =
                    self.arguments(call, &[Handle, Index, if call.op == BufferLoad { Wot } else { ElementOffset }])?;
                self.with_status(Action::BufferLoad(self.moved(call, ty)), result, &args)?
            }
            BufferStore => self.store(call, Action::BufferStore(self.moved(call, ty)), &[Handle, Coord0, Coord1])?,
            RawBufferStore | RawBufferVectorStore => {
                self.store(call, Action::BufferStore(self.moved(call, ty)), &[Handle, Index, ElementOffset])?
            }
            TextureLoad => {
                let mut args = self.arguments(call, &[Handle, MipLevelOrSampleCount, Coord0, Coord1, Coord2])?;
                for (coordinate, offset) in
                    args[2..].iter_mut().zip(self.arguments(call, &[Offset0, Offset1, Offset2])?)
                {
                    *coordinate = self.add(*coordinate, offset);
                }
                self.with_status(Action::TextureLoad(self.moved(call, ty)), result, &args)?
            }
            TextureStore | TextureStoreSample => self.store(
                call,
                Action::TextureStore(self.moved(call, ty)),
                &[Handle, SampleIdx, Coord0, Coord1, Coord2],
            )?,
            AtomicBinOp | AtomicCompareExchange => smallvec![self.resource_atomic(call, ty)?],
            BufferUpdateCounter => {
                (self.code.has_resource_atomics, self.code.shares_memory) = (true, true);
                self.plain(Action::Counter, result, call.args)?
            }
            GetDimensions => {
                let (args, results) = (self.arguments(call, &[Handle, MipLevel])?, self.results(result)?);
                self.emit(Action::Dimensions, &results, &args);
                results
            }
            Texture2DMSGetSamplePosition => self.plain(Action::SamplePosition, result, call.args)?,
            CheckAccessFullyMapped => {
                let args = [self.scalar(call.args[0])?, self.u32(0)];
                smallvec![self.compute(Function::Compare(Predicate::Ne, I32), I1, &args)]
            }

            SampleLevel | SampleCmpLevel | SampleCmpLevelZero => self.sample(call, result, ty, SamplingKind::Level)?,
            Sample | SampleBias | SampleGrad | SampleCmp | SampleCmpBias | SampleCmpGrad => {
                self.sample(call, result, ty, SamplingKind::Gradient)?
            }
            TextureGather | TextureGatherCmp | TextureGatherRaw => {
                self.sample(call, result, ty, SamplingKind::Gather)?
            }
            CalculateLOD => self.sample(call, result, ty, SamplingKind::Lod)?,
            _ => return Ok(None),
        }))
    }

    /// The arguments for these parameters; zero for one that the operation lacks, or leaves `undef` as unused.
    fn arguments(&mut self, call: DxCall<'_>, params: &[Param]) -> Result<Vec<Register>, Error> {
        let argument = |&param| match call.get(param).filter(|&value| !self.cx.is_undef(value)) {
            Some(value) => self.scalar(value),
            None => Ok(self.u32(0)),
        };
        params.iter().map(argument).collect()
    }

    fn create_handle(&mut self, call: DxCall<'_>) -> Result<Register, Error> {
        let facts = &self.shader.facts;
        let declared =
            facts.handle_info(self.cx, self.frame.body, self.origin.1.into()).resource.and_then(|resource| {
                let class = resource.properties.class;
                Some((class, facts.resources[class].element_offset(resource)?))
            });
        let (class, position) =
            declared.ok_or_else(|| Error::Unsupported("a handle to an undeclared resource".to_owned()))?;
        let register = self.arguments(call, &[Param::Index])?[0];
        Ok(self.declared_handle(class, position, register))
    }

    pub(super) fn declared_handle(&mut self, class: ResourceClass, position: usize, register: Register) -> Register {
        self.look_up(HandleLookup::Declared(class, position), register)
    }

    fn look_up(&mut self, lookup: HandleLookup, index: Register) -> Register {
        self.code.lookups.push(lookup);
        self.produce(Action::Handle(self.code.lookups.len() as u32 - 1), I32, &[index])
    }

    fn moved(&self, call: DxCall<'_>, ty: Scalar) -> Element {
        let facts = &self.shader.facts;
        let properties = facts.handle_info(self.cx, self.frame.body, call.args[0]).properties;
        let is_widened = ty.bits() == 16 && !facts.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION);
        Element {
            ty,
            stored: match ty {
                Scalar::F16 if is_widened => Scalar::F32,
                _ if is_widened => I32,
                _ => ty,
            },
            signed: properties.is_some_and(|it| matches!(it.component_type, ComponentType::I16 | ComponentType::I32)),
            writable: properties.is_none_or(|it| it.class == ResourceClass::Uav),
        }
    }

    /// A step for all of a `ResRet` but its status. Only a buffer can have tiles that are not mapped.
    fn with_status(&mut self, action: Action, result: Type, args: &[Register]) -> Result<Parts, Error> {
        let mut results = self.results(result)?;
        results.pop();
        self.emit(action, &results, args);
        let is_buffer = matches!(action, Action::BufferLoad(_));
        results.push(if is_buffer { self.produce(Action::BufferStatus, I32, args) } else { self.u32(1) });
        Ok(results)
    }

    fn store(&mut self, call: DxCall<'_>, action: Action, address: &[Param]) -> Result<Parts, Error> {
        let mut args = self.arguments(call, address)?;
        match (call.run(Param::Value0, 4), call.get(Param::Mask)) {
            (Some(values), Some(mask)) => {
                let mask = self.cx.bits(mask).unwrap_or(u64::MAX);
                for (position, &value) in values.iter().enumerate() {
                    args.push(if mask >> position & 1 == 0 { Register::NONE } else { self.scalar(value)? });
                }
            }
            _ => args.extend(self.value(call.args[address.len()])?),
        }
        self.code.shares_memory = true;
        self.emit(action, &[], &args);
        Ok(Parts::new())
    }

    fn resource_atomic(&mut self, call: DxCall<'_>, ty: Scalar) -> Result<Register, Error> {
        use Param::{CompareValue, Handle, NewValue, Offset0, Offset1, Offset2};
        let mut args = self.arguments(call, &[Handle, Offset0, Offset1, Offset2, NewValue, CompareValue])?;
        let mut op = AtomicOp::Xchg;
        if let Some(number) = call.get(Param::AtomicOp) {
            let known = self.cx.bits(number).and_then(|number| ATOMIC_OPS.get(number as usize));
            op = *known.ok_or_else(|| Error::Unsupported("an unknown atomic operation".to_owned()))?;
            args.pop();
        }
        (self.code.has_resource_atomics, self.code.shares_memory) = (true, true);
        Ok(self.produce(Action::ResourceAtomic(op, ty), ty, &args))
    }

    fn sample(&mut self, call: DxCall<'_>, result: Type, ty: Scalar, kind: SamplingKind) -> Result<Parts, Error> {
        use Param::*;
        let detail = [LOD, Lod, Channel, Clamped].into_iter().find(|&param| call.get(param).is_some()).unwrap_or(Bias);
        #[rustfmt::skip]
        let mut args = self.arguments(call, &[
            Handle, Sampler, Coord0, Coord1, Coord2, Coord3, Offset0, Offset1, Offset2, CompareValue, detail, Clamp,
            Ddx0, Ddx1, Ddx2, Ddy0, Ddy1, Ddy2,
        ])?;
        if call.op.info().lanes == Lanes::Derivative
            && let [_, _, u, v, w, .., ux, vx, wx, uy, vy, wy] = &mut args[..]
        {
            for (coordinate, ddx, ddy) in [(*u, ux, uy), (*v, vx, vy), (*w, wx, wy)] {
                if self.known(coordinate).is_none() {
                    *ddx = self.quad(DxOp::DerivCoarseX, Scalar::F32, &[coordinate]);
                    *ddy = self.quad(DxOp::DerivCoarseY, Scalar::F32, &[coordinate]);
                }
            }
        }
        let (compares, has_offset) = (
            call.get(CompareValue).is_some(),
            args[Sampling::OFFSETS..][..3].iter().any(|&arg| self.known(arg) != Some(0)),
        );
        let is_plain = matches!(kind, SamplingKind::Level) && !compares && !has_offset;
        let plain_level =
            self.known(args[Sampling::DETAIL]).filter(|_| is_plain).map(|bits| f32::from_bits(bits as u32));
        let action = Action::Sample(Sampling { kind, ty, compares, plain_level });
        match kind {
            SamplingKind::Lod => Ok(smallvec![self.produce(action, Scalar::F32, &args)]),
            _ => self.with_status(action, result, &args),
        }
    }
}
