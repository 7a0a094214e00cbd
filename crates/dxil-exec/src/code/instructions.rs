//! LLVM's own instructions.

use std::ops::Range;

use dxil_ir::{AtomicOp, BinaryOp, CastOp, FieldPath, Flags, Func, Inst, Op, Predicate, Scalar, Type, Value};
use dxil_shader::DxCall;
use smallvec::smallvec;

use super::compiler::{Compiler, Parts};
use super::{Action, Freedom, Function, I1, I32, I64, Pointee, Region, Register};
use crate::{Callee, Error, Field};

impl Compiler<'_> {
    /// The steps for anything but a phi or a terminator, and the registers of its result.
    pub(super) fn instruction(&mut self, inst: Inst) -> Result<Parts, Error> {
        let (data, operands) = (self.frame.body[inst], self.frame.body.operands(inst));
        match (data.op, operands) {
            (Op::Alloca(_), &[count]) => {
                let count = self.cx.bits(count).and_then(|count| u32::try_from(count).ok());
                let count = count.ok_or_else(|| Error::Unsupported("an array of variable size".to_owned()))?;
                let ty = self.cx.types.pointee(data.ty).unwrap_or(data.ty);
                let object = self.local_object(ty, count, "a local array")?;
                let pointer = self.pointer_to(object);
                if self.callers.len() > 1 {
                    self.forget(pointer[0]);
                }
                Ok(pointer)
            }
            (Op::Load(_), &[pointer]) => self.load(data.ty, pointer),
            (Op::Store(_), &[pointer, value]) => {
                let (pointer, ty) = (self.written_pointer(pointer)?, self.type_of(value));
                for (field, part) in self.fields(ty)?.iter().zip(self.value(value)?) {
                    let offset = self.displace(pointer[1], field.offset);
                    self.emit(Action::Store(self.pointee(field.ty, pointer[0])), &[], &[pointer[0], offset, part]);
                }
                Ok(Parts::new())
            }
            (Op::AtomicRmw(op, _), &[pointer, value]) => Ok(smallvec![self.atomic(op, pointer, &[value])?]),
            (Op::CmpXchg { .. }, &[pointer, expected, replacement]) => {
                let args = [self.atomic(AtomicOp::Xchg, pointer, &[replacement, expected])?, self.scalar(expected)?];
                Ok(smallvec![
                    args[0],
                    self.compute(Function::Compare(Predicate::Eq, self.lane_of(expected)), I1, &args)
                ])
            }
            (Op::Fence(_), _) => Ok(Parts::new()),
            (Op::Call(callee), _) => {
                let mut parts = self.call(inst, callee)?;
                // A declaration that the validator would refuse may have any type.
                let fields = self.fields(data.ty)?;
                parts.truncate(fields.len());
                parts.extend(fields[parts.len()..].iter().map(|field| self.number(field.ty, 0)));
                Ok(parts)
            }
            (op, _) => self.pure(op, data.flags, data.ty, operands),
        }
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.cx.type_of(self.frame.body, value)
    }

    /// The type of a scalar, or of a vector's elements.
    pub(super) fn lane(&self, ty: Type) -> Scalar {
        self.cx.types.scalar(self.cx.types.lane(ty)).unwrap_or(I32)
    }

    pub(super) fn lane_of(&self, value: Value) -> Scalar {
        self.lane(self.type_of(value))
    }

    /// An instruction that can also be a constant expression.
    pub(super) fn pure(&mut self, op: Op, flags: Flags, ty: Type, operands: &[Value]) -> Result<Parts, Error> {
        let freedom = Freedom {
            fast: flags.intersects(Flags::FAST),
            no_signed_wrap: flags.contains(Flags::NO_SIGNED_WRAP),
            no_unsigned_wrap: flags.contains(Flags::NO_UNSIGNED_WRAP),
        };
        match (op, operands) {
            (Op::Binary(op), _) => self.apply(Function::Binary(op, self.lane(ty)), freedom, ty, operands),
            (Op::Compare(predicate), &[left, _]) if self.cx.types.pointee(self.type_of(left)).is_none() => {
                self.apply(Function::Compare(predicate, self.lane_of(left)), freedom, ty, operands)
            }
            (Op::Cast(op), &[value]) => self.cast(op, value, ty),
            (Op::Select, _) => {
                let mut parts = Parts::new();
                for (position, field) in self.fields(ty)?.iter().enumerate() {
                    let args = self.elements(operands, position)?;
                    parts.push(self.select(field.ty, args[0], args[1], args[2]));
                }
                Ok(parts)
            }
            (Op::Gep, &[pointer, ref indices @ ..]) if self.cx.types.pointee(ty).is_some() => {
                self.gep(pointer, indices)
            }
            (Op::ExtractElement, &[vector, index]) => {
                let (ty, length) = (self.lane(ty), self.length(self.type_of(vector))?);
                if let Some(position) = self.cx.bits(index).filter(|&position| position < length as u64) {
                    return Ok(smallvec![self.element(vector, position as usize)?]);
                }
                let mut result = self.undefined(ty);
                for (position, element) in self.value(vector)?.into_iter().enumerate() {
                    let is_chosen = self.is_position(index, position)?;
                    result = self.select(ty, is_chosen, element, result);
                }
                Ok(smallvec![result])
            }
            (Op::InsertElement, &[vector, element, index]) => {
                let (ty, element, mut elements) = (self.lane(ty), self.scalar(element)?, self.value(vector)?);
                for (position, old) in elements.iter_mut().enumerate() {
                    let is_chosen = self.is_position(index, position)?;
                    *old = self.select(ty, is_chosen, element, *old);
                }
                Ok(elements)
            }
            (Op::ShuffleVector, &[left, right, mask]) => {
                let (mut elements, undefined) = (self.value(left)?, self.undefined(self.lane(ty)));
                elements.extend(self.value(right)?);
                let mask = self.value(mask)?;
                let pick = |position| self.known(position).and_then(|position| elements.get(position as usize));
                Ok(mask.into_iter().map(|position| *pick(position).unwrap_or(&undefined)).collect())
            }
            (Op::ExtractValue(path), &[aggregate]) => {
                self.member_range(aggregate, path)?.map(|position| self.element(aggregate, position)).collect()
            }
            (Op::InsertValue(path), &[aggregate, member]) => {
                let (range, mut parts) = (self.member_range(aggregate, path)?, self.value(aggregate)?);
                parts.iter_mut().skip(range.start).zip(self.value(member)?).for_each(|(part, new)| *part = new);
                Ok(parts)
            }
            _ => Err(Error::Unsupported(format!("`{}` on pointers", op.name()))),
        }
    }

    /// Applies a function to scalars, or to each element of vectors.
    pub(super) fn apply(
        &mut self,
        function: Function,
        freedom: Freedom,
        ty: Type,
        operands: &[Value],
    ) -> Result<Parts, Error> {
        let mut parts = Parts::new();
        for position in 0..self.length(ty)? {
            let args = self.elements(operands, position)?;
            parts.push(self.arithmetic(function, freedom, self.lane(ty), args));
        }
        Ok(parts)
    }

    /// The elements of a vector type; one for any other.
    pub(super) fn length(&mut self, ty: Type) -> Result<usize, Error> {
        Ok(if self.cx.types.scalar(ty).is_some() || ty == Type::VOID { 1 } else { self.fields(ty)?.len() })
    }

    /// One [`element`](Self::element) of each operand.
    pub(super) fn elements(&mut self, operands: &[Value], position: usize) -> Result<Parts, Error> {
        let mut parts = Parts::new();
        for &operand in operands {
            parts.push(self.element(operand, position)?);
        }
        Ok(parts)
    }

    fn select(&mut self, ty: Scalar, condition: Register, if_true: Register, if_false: Register) -> Register {
        match self.known(condition) {
            Some(0) => if_false,
            None if if_true != if_false => self.compute(Function::Select(ty), ty, &[condition, if_true, if_false]),
            _ => if_true,
        }
    }

    fn is_position(&mut self, index: Value, position: usize) -> Result<Register, Error> {
        if let Some(index) = self.cx.bits(index) {
            return Ok(self.number(I1, (index == position as u64).into()));
        }
        let ty = self.lane_of(index);
        let args = [self.scalar(index)?, self.number(ty, position as u64)];
        Ok(self.compute(Function::Compare(Predicate::Eq, ty), I1, &args))
    }

    /// Where a member lies among the registers of an aggregate.
    fn member_range(&mut self, aggregate: Value, path: FieldPath) -> Result<Range<usize>, Error> {
        let (cx, mut ty, mut start) = (self.cx, self.type_of(aggregate), 0);
        for index in cx.field_paths.indices(path) {
            let member = |index: u32| cx.types.member(ty, index.into()).expect("a verified index is in range");
            for before in 0..index {
                start += self.length(member(before))?;
            }
            ty = member(index);
        }
        Ok(start..start + self.length(ty)?)
    }

    fn cast(&mut self, op: CastOp, value: Value, ty: Type) -> Result<Parts, Error> {
        let (from, to, parts) = (self.lane_of(value), self.lane(ty), self.value(value)?);
        match op {
            CastOp::PtrToInt | CastOp::IntToPtr => Err(Error::Unsupported(format!("`{op}`"))),
            CastOp::Bitcast if from.bits() != to.bits() => self.regroup(&parts, from, ty),
            CastOp::Bitcast | CastOp::AddrSpaceCast => Ok(parts),
            CastOp::ZExt if to.bits() <= 32 => Ok(parts),
            _ => self.apply(Function::Cast(op, from, to), Freedom::default(), ty, &[value]),
        }
    }

    /// A bitcast that changes the number of elements.
    fn regroup(&mut self, parts: &[Register], from: Scalar, ty: Type) -> Result<Parts, Error> {
        let (to, mut results) = (self.lane(ty), Parts::new());
        for start in (0..self.length(ty)? as u32).map(|position| position * to.bits()) {
            let mut result = self.number(I64, 0);
            for position in start / from.bits()..(start + to.bits()).div_ceil(from.bits()) {
                let own = position * from.bits();
                let shift = if own < start { BinaryOp::LShr } else { BinaryOp::Shl };
                let distance = self.number(I64, own.abs_diff(start).into());
                let piece = self.compute(Function::Binary(shift, I64), I64, &[parts[position as usize], distance]);
                result = self.compute(Function::Binary(BinaryOp::Or, I64), I64, &[result, piece]);
            }
            results.push(self.compute(Function::Cast(CastOp::Trunc, I64, to), to, &[result]));
        }
        Ok(results)
    }

    fn gep(&mut self, pointer: Value, indices: &[Value]) -> Result<Parts, Error> {
        let (types, mut parts, mut ty) = (&self.cx.types, self.value(pointer)?, self.type_of(pointer));
        for &index in indices {
            let field = self.cx.bits(index).filter(|_| types.as_struct(ty).is_some());
            let inner = types.pointee(ty).or(types.member(ty, field.unwrap_or(0))).expect("a verified index leads on");
            parts[1] = match field {
                Some(field) => self.displace(parts[1], self.cx.layout.member_offset(types, ty, field) as u32),
                None => {
                    let (from, mut index) = (self.lane_of(index), self.scalar(index)?);
                    if from != I32 {
                        index = self.compute(Function::Cast(CastOp::SExt, from, I32), I32, &[index]);
                    }
                    self.index(parts[1], index, self.size_of(inner))
                }
            };
            ty = inner;
        }
        Ok(parts)
    }

    /// `offset + index * stride`.
    pub(super) fn index(&mut self, offset: Register, index: Register, stride: u32) -> Register {
        if self.known(index) == Some(0) {
            return offset;
        }
        self.compute(Function::Index(stride), I32, &[offset, index])
    }

    fn displace(&mut self, offset: Register, bytes: u32) -> Register {
        let bytes = self.u32(bytes);
        self.add(offset, bytes)
    }

    pub(super) fn add(&mut self, a: Register, b: Register) -> Register {
        if self.known(b) == Some(0) { a } else { self.compute(Function::Binary(BinaryOp::Add, I32), I32, &[a, b]) }
    }

    fn load(&mut self, ty: Type, pointer: Value) -> Result<Parts, Error> {
        let (region, pointer, fields) = (self.region_of(pointer)?, self.value(pointer)?, self.fields(ty)?);
        if let Some(Region::Resource(class, position)) = region {
            // A resource object is its handle, in as many registers as its type has.
            let size = self.u32(self.size_of(ty).max(1));
            let element = self.compute(Function::Binary(BinaryOp::UDiv, I32), I32, &[pointer[1], size]);
            let first = self.u32(self.shader.facts.resources[class][position].binding.register);
            let register = self.add(first, element);
            return Ok(smallvec![self.declared_handle(class, position, register); fields.len().max(1)]);
        }
        let load = |field: &Field| {
            let offset = self.displace(pointer[1], field.offset);
            self.produce(Action::Load(self.pointee(field.ty, pointer[0])), field.ty, &[pointer[0], offset])
        };
        Ok(fields.iter().map(load).collect())
    }

    fn pointee(&self, ty: Scalar, object: Register) -> Pointee {
        Pointee { ty, object: self.known(object).map(|number| number as u32) }
    }

    fn written_pointer(&mut self, pointer: Value) -> Result<Parts, Error> {
        self.code.shares_memory |= self.region_of(pointer)? != Some(Region::Private);
        self.value(pointer)
    }

    fn atomic(&mut self, op: AtomicOp, pointer: Value, operands: &[Value]) -> Result<Register, Error> {
        let (ty, mut args) = (self.lane_of(operands[0]), self.written_pointer(pointer)?);
        args.extend(self.elements(operands, 0)?);
        Ok(self.produce(Action::Atomic(op, ty), ty, &args))
    }

    fn forget(&mut self, object: Register) {
        if self.code.mode.checked || self.code.mode.varied {
            self.emit(Action::Forget, &[], &[object]);
        }
    }

    fn call(&mut self, inst: Inst, callee: Func) -> Result<Parts, Error> {
        let (body, name) = (self.frame.body, self.cx.globals[callee].name());
        let operands = body.operands(inst);
        if let Some(call) = DxCall::of(self.cx, body, inst) {
            self.operation(inst, call)
        } else if self.shader.module.bodies.get(callee).is_some() {
            let args = operands.iter().map(|&operand| self.value(operand)).collect::<Result<_, _>>()?;
            self.inline(callee, args)
        } else if let (Some(event), &[_, pointer]) = (name.strip_prefix("llvm.lifetime."), operands) {
            let object = self.scalar(pointer)?;
            if event.starts_with("start") {
                self.forget(object);
            }
            Ok(Parts::new())
        } else if name.starts_with("llvm.") || name.starts_with("dx.") {
            Err(Error::Unsupported(format!("`{name}`")))
        } else {
            self.hand_to_host(Callee::External(callee), body[inst].ty, operands)
        }
    }
}
