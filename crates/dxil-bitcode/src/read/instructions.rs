//! The record of each kind of instruction.

use dxil_ir::{
    Access, AddressSpace, AtomicOp, Atomicity, BinaryOp, CastOp, Context, ExtrasData, FieldPath, Flags, InstData, Op,
    Ordering, Predicate, Type, TypeKind, Types, typing,
};

use super::fields::{align, look_up};
use super::metadata::Item;
use super::operands::Operands;
use super::types::check_pointee;
use super::{attributes, globals, metadata};
use crate::error::{Result, malformed, refuse, require, unknown, unsupported};
use crate::format::{FLOAT_OP_OFFSET, bit, decode_flags, decode_signed, function as code};

/// What a call needs to know of a function.
#[derive(Clone, Copy)]
pub struct Callee {
    pub op: Op,
    pub ty: Type,
    pub convention: u32,
}

/// Decodes one record, and leaves the instruction's operands in `operands`.
pub struct Decoder<'a> {
    pub cx: &'a mut Context,
    pub attributes: &'a attributes::Table,
    pub metadata: &'a metadata::Table,
    pub callees: &'a [Option<Callee>],
    pub block_count: usize,
    pub operands: Operands<'a>,
}

impl Decoder<'_> {
    /// The length of a `cmpxchg` record that has both orderings and `weak`.
    pub const CMPXCHG_FIELDS: usize = 8;

    #[inline(always)]
    pub fn decode(&mut self, code: u32) -> Result<InstData> {
        match code {
            code::CALL => self.call(),
            code::BINARY => self.binary(),
            code::CAST => self.cast(),
            code::COMPARE | code::OLD_COMPARE => self.compare(),
            code::SELECT | code::OLD_SELECT => self.select(code),
            code::PHI => self.phi(),
            code::EXTRACT_VALUE => self.extract_value(),
            code::INSERT_VALUE => self.insert_value(),
            code::EXTRACT_ELEMENT | code::INSERT_ELEMENT | code::SHUFFLE => self.vector_operation(code),
            code::ALLOCA => self.alloca(),
            code::GEP | code::OLD_GEP | code::OLD_IN_BOUNDS_GEP => self.gep(code),
            code::LOAD | code::ATOMIC_LOAD => self.load(code == code::ATOMIC_LOAD),
            code::STORE | code::OLD_STORE | code::ATOMIC_STORE | code::OLD_ATOMIC_STORE => self.store(code),
            code::ATOMIC_RMW => self.atomic_rmw(),
            code::CMPXCHG | code::OLD_CMPXCHG => self.cmpxchg(code),
            code::FENCE => self.fence(),
            code::RET => self.ret(),
            code::BR => self.branch(),
            code::SWITCH => self.switch(),
            code::UNREACHABLE => Ok(InstData::new(Op::Unreachable, Type::VOID)),
            code::INVOKE | code::RESUME | code::LANDING_PAD | code::OLD_LANDING_PAD => Err(unsupported("exceptions")),
            code::INDIRECT_BR => Err(unsupported("indirect branches")),
            code::VA_ARG => Err(unsupported("va_arg instructions")),
            _ => Err(unknown("kind of instruction", code.into())),
        }
    }

    #[inline(always)]
    fn take(&mut self) -> Result<u64> {
        self.operands.fields.take()
    }

    /// `data`, if the record has no more fields.
    #[inline(always)]
    fn finish(&self, data: InstData) -> Result<InstData> {
        self.operands.fields.finish().map(|()| data)
    }

    #[inline(always)]
    fn push_block(&mut self, field: u64) -> Result<()> {
        self.operands.list.push(globals::block(self.block_count, field)?.into());
        Ok(())
    }
}

/// Computing.
impl Decoder<'_> {
    #[inline(always)]
    fn binary(&mut self) -> Result<InstData> {
        let ty = self.operands.push_any()?;
        self.operands.push_typed(ty)?;
        let op = binary_op(&self.cx.types, self.operands.fields.take()?, ty)?;
        let flags = decode_flags(self.operands.fields.or_zero(), op.possible_flags());
        Ok(InstData::new(Op::Binary(op), ty).with_flags(flags))
    }

    #[inline(always)]
    fn cast(&mut self) -> Result<InstData> {
        self.operands.push_any()?;
        let (ty, code) = (self.operands.take_type()?, self.take()?);
        self.finish(InstData::new(Op::Cast(CastOp::from_code(code).ok_or_else(|| unknown("cast", code))?), ty))
    }

    #[inline(always)]
    fn compare(&mut self) -> Result<InstData> {
        let compared = self.operands.push_any()?;
        self.operands.push_typed(compared)?;
        let predicate = predicate(&self.cx.types, self.operands.fields.take()?, compared)?;
        let flags = if predicate.is_float() { self.operands.fields.or_zero() } else { 0 };
        let ty = self.cx.types.shaped_like(compared, Type::I1);
        self.finish(InstData::new(Op::Compare(predicate), ty).with_flags(decode_flags(flags, Flags::FAST)))
    }

    #[inline(always)]
    fn select(&mut self, code: u32) -> Result<InstData> {
        let if_true = self.operands.take_any()?;
        let if_false = self.operands.take(if_true.ty)?;
        let condition = if code == code::SELECT { self.operands.take_any()? } else { self.operands.take(Type::I1)? };
        require(self.cx.types.lane(condition.ty) == Type::I1, "the condition of a select is not of type i1")?;
        [condition, if_true, if_false].into_iter().for_each(|operand| self.operands.push(operand));
        Ok(InstData::new(Op::Select, if_true.ty))
    }

    #[inline(always)]
    fn phi(&mut self) -> Result<InstData> {
        let ty = self.operands.take_type()?;
        while let Some(distance) = self.operands.fields.optional() {
            let operand = self.operands.numbered(self.operands.back(decode_signed(distance) as u64), ty)?;
            self.operands.push(operand);
            let source = self.take()?;
            self.push_block(source)?;
        }
        Ok(InstData::new(Op::Phi, ty))
    }

    #[inline(always)]
    fn extract_value(&mut self) -> Result<InstData> {
        let aggregate = self.operands.push_any()?;
        let (path, member) = self.field_path(aggregate)?;
        Ok(InstData::new(Op::ExtractValue(path), member))
    }

    #[inline(always)]
    fn insert_value(&mut self) -> Result<InstData> {
        let (aggregate, inserted) = (self.operands.push_any()?, self.operands.push_any()?);
        let (path, member) = self.field_path(aggregate)?;
        require(member == inserted, "insertvalue's member has the wrong type")?;
        Ok(InstData::new(Op::InsertValue(path), aggregate))
    }

    /// The path that the remaining fields give, and the type that it leads to.
    #[inline(always)]
    fn field_path(&mut self, aggregate: Type) -> Result<(FieldPath, Type)> {
        let path = match *self.operands.fields.0 {
            [index @ 0..=0xFFFF] => Some(FieldPath::single(index as u16)),
            [] => None,
            ref indices => {
                let indices: Option<Vec<u32>> = indices.iter().map(|&index| index.try_into().ok()).collect();
                indices.map(|indices| self.cx.field_paths.intern(&indices))
            }
        };
        let found = path.and_then(|path| Some((path, typing::field_type(self.cx, aggregate, path)?)));
        found.ok_or_else(|| malformed("indices name no member of their aggregate"))
    }

    #[inline(always)]
    fn vector_operation(&mut self, code: u32) -> Result<InstData> {
        let vector = self.operands.push_any()?;
        let TypeKind::Vector { element, .. } = self.cx.types[vector] else {
            return Err(malformed("a vector operation is given no vector"));
        };
        if code != code::EXTRACT_ELEMENT {
            self.operands.push_typed(if code == code::SHUFFLE { vector } else { element })?;
        }
        let selector = self.operands.push_any()?;
        Ok(match code {
            code::EXTRACT_ELEMENT => InstData::new(Op::ExtractElement, element),
            code::INSERT_ELEMENT => InstData::new(Op::InsertElement, vector),
            _ => InstData::new(Op::ShuffleVector, self.cx.types.shaped_like(selector, element)),
        })
    }
}

/// Memory.
impl Decoder<'_> {
    #[inline(always)]
    fn alloca(&mut self) -> Result<InstData> {
        let (stated, count_type) = (self.operands.take_type()?, self.operands.take_type()?);
        let (count, properties) = (self.take()?, self.take()?);
        let count = self.operands.numbered(count as u32, count_type)?;
        self.operands.push(count);
        refuse(properties & bit::ALLOCA_IN_ARGUMENT != 0, "inalloca arguments")?;
        let content = if properties & bit::ALLOCA_EXPLICIT_TYPE != 0 { stated } else { self.pointee(stated)? };
        check_pointee(&self.cx.types[content])?;
        let op = Op::Alloca(align(properties & !bit::ALLOCA_EXPLICIT_TYPE)?);
        let ty = self.cx.types.pointer(content, AddressSpace::default());
        self.finish(InstData::new(op, ty))
    }

    #[inline(always)]
    fn gep(&mut self, code: u32) -> Result<InstData> {
        let (in_bounds, stated) = match code {
            code::GEP => (self.operands.fields.flag()?, Some(self.operands.take_type()?)),
            _ => (code == code::OLD_IN_BOUNDS_GEP, None),
        };
        let pointer = self.operands.push_any()?;
        refuse(self.cx.types.vector_len(pointer).is_some(), "getelementptr instructions on vectors of pointers")?;
        let pointee = self.pointee(pointer)?;
        require(stated.is_none_or(|ty| ty == pointee), "getelementptr states another type than its pointer has")?;
        while !self.operands.fields.is_empty() {
            self.operands.push_any()?;
        }
        let target = typing::gep_target(self.cx, pointer, &self.operands.list[1..]);
        let target = target.ok_or_else(|| malformed("getelementptr's indices name no member"))?;
        let ty = self.cx.types.pointer(target, self.cx.types.address_space(pointer).unwrap_or_default());
        Ok(InstData::new(Op::Gep, ty).with_flags(flag_if(in_bounds, Flags::IN_BOUNDS)))
    }

    #[inline(always)]
    fn load(&mut self, is_atomic: bool) -> Result<InstData> {
        let ty = self.push_pointer()?;
        if self.operands.fields.len() == if is_atomic { 5 } else { 3 } {
            require(self.operands.take_type()? == ty, "a load states another type than its pointer has")?;
        }
        let (access, flags) = self.access(is_atomic, Ordering::Release)?;
        self.finish(InstData::new(Op::Load(access), ty).with_flags(flags))
    }

    #[inline(always)]
    fn store(&mut self, code: u32) -> Result<InstData> {
        self.push_pointer_and_content(matches!(code, code::STORE | code::ATOMIC_STORE))?;
        let is_atomic = matches!(code, code::ATOMIC_STORE | code::OLD_ATOMIC_STORE);
        let (access, flags) = self.access(is_atomic, Ordering::Acquire)?;
        self.finish(InstData::new(Op::Store(access), Type::VOID).with_flags(flags))
    }

    #[inline(always)]
    fn atomic_rmw(&mut self) -> Result<InstData> {
        let (ty, code) = (self.push_pointer_and_content(false)?, self.take()?);
        let op = AtomicOp::from_code(code).ok_or_else(|| unknown("atomic operation", code))?;
        let flags = self.volatility()?;
        let op = Op::AtomicRmw(op, self.atomicity(&[Ordering::Unordered])?);
        self.finish(InstData::new(op, ty).with_flags(flags))
    }

    #[inline(always)]
    fn cmpxchg(&mut self, code: u32) -> Result<InstData> {
        let content = self.push_pointer_and_content(code == code::CMPXCHG)?;
        self.operands.push_typed(content)?;
        let (volatility, success) = (self.volatility()?, self.atomicity(&[Ordering::Unordered])?);
        let failure = match (self.operands.fields.optional(), success.ordering) {
            (Some(field), _) => ordering(field)?,
            (None, Ordering::Release) => Ordering::Monotonic,
            (None, Ordering::AcquireRelease) => Ordering::Acquire,
            (None, same) => same,
        };
        let flags = volatility | flag_if(self.operands.fields.or_zero() != 0, Flags::WEAK);
        let ty = self.cx.types.structure(None, &[content, Type::I1]);
        self.finish(InstData::new(Op::CmpXchg { success, failure }, ty).with_flags(flags))
    }

    #[inline(always)]
    fn fence(&mut self) -> Result<InstData> {
        let atomicity = self.atomicity(&[Ordering::Unordered, Ordering::Monotonic])?;
        self.finish(InstData::new(Op::Fence(atomicity), Type::VOID))
    }

    #[inline(always)]
    fn pointee(&self, pointer: Type) -> Result<Type> {
        self.cx.types.pointee(pointer).ok_or_else(|| malformed("a memory operation is given no pointer"))
    }

    /// Takes a pointer as the next operand, and returns what it points to.
    #[inline(always)]
    fn push_pointer(&mut self) -> Result<Type> {
        let pointer = self.operands.push_any()?;
        let content = self.pointee(pointer)?;
        require(self.cx.types.as_function(content).is_none(), "a function is loaded or stored")?;
        Ok(content)
    }

    #[inline(always)]
    fn push_pointer_and_content(&mut self, content_states_type: bool) -> Result<Type> {
        let ty = self.push_pointer()?;
        let content = if content_states_type { self.operands.take_any()? } else { self.operands.take(ty)? };
        require(content.ty == ty, "a value is stored through a pointer to another type")?;
        self.operands.push(content);
        Ok(ty)
    }

    #[inline(always)]
    fn access(&mut self, is_atomic: bool, senseless: Ordering) -> Result<(Access, Flags)> {
        let (align, flags) = (self.operands.fields.align()?, self.volatility()?);
        let atomicity = if is_atomic { Some(self.atomicity(&[senseless, Ordering::AcquireRelease])?) } else { None };
        require(!is_atomic || align.bytes().is_some(), "an atomic access has no alignment")?;
        Ok((Access { align, atomicity }, flags))
    }

    #[inline(always)]
    fn volatility(&mut self) -> Result<Flags> {
        Ok(flag_if(self.operands.fields.flag()?, Flags::VOLATILE))
    }

    #[inline(always)]
    fn atomicity(&mut self, senseless: &[Ordering]) -> Result<Atomicity> {
        let ordering = ordering(self.take()?)?;
        require(!senseless.contains(&ordering), "an atomic operation cannot have this ordering")?;
        Ok(Atomicity { ordering, single_thread: !self.operands.fields.flag()? })
    }
}

/// Control.
impl Decoder<'_> {
    #[inline(always)]
    fn call(&mut self) -> Result<InstData> {
        let (mut extras, properties) = (self.attributes.list(self.operands.fields.take()?).1, self.take()?);
        let stated = if properties & bit::CALL_EXPLICIT_TYPE != 0 { Some(self.operands.take_type()?) } else { None };
        let callee = self.callees.get(self.operands.take_any()?.number as usize).copied().flatten();
        let Callee { op, ty, convention } = callee.ok_or_else(|| unsupported("calls of anything but a function"))?;
        require(stated.is_none_or(|stated| stated == ty), "a call states another type than its callee has")?;
        refuse(properties & bit::CALL_MUST_TAIL != 0, "musttail calls")?;
        let own_convention = (properties & (bit::CALL_MUST_TAIL - 1)) as u32 >> 1;
        if own_convention != convention {
            let data = ExtrasData { call_convention: Some(own_convention), ..self.cx.extras[extras].clone() };
            extras = self.cx.extras.intern(data);
        }

        let TypeKind::Function { result, ref params, variadic } = self.cx.types[ty] else {
            unreachable!("a function has a function type")
        };
        for &param in params {
            if param == Type::METADATA {
                refuse(!op.is_debug(), "metadata arguments outside llvm.dbg.declare and llvm.dbg.value")?;
                push_metadata(&mut self.operands, self.metadata, self.cx)?;
            } else {
                self.operands.push_typed(param)?;
            }
        }
        while variadic && !self.operands.fields.is_empty() {
            self.operands.push_any()?;
        }
        let flags = flag_if(properties & bit::CALL_TAIL != 0, Flags::TAIL);
        self.finish(InstData { op, ty: result, flags, extras })
    }

    #[inline(always)]
    fn ret(&mut self) -> Result<InstData> {
        if !self.operands.fields.is_empty() {
            self.operands.push_any()?;
        }
        self.finish(InstData::new(Op::Ret, Type::VOID))
    }

    #[inline(always)]
    fn branch(&mut self) -> Result<InstData> {
        let target = self.take()?;
        let Some(if_false) = self.operands.fields.optional() else {
            self.push_block(target)?;
            return Ok(InstData::new(Op::Br, Type::VOID));
        };
        self.operands.push_typed(Type::I1)?;
        self.push_block(target)?;
        self.push_block(if_false)?;
        self.finish(InstData::new(Op::CondBr, Type::VOID))
    }

    #[inline(always)]
    fn switch(&mut self) -> Result<InstData> {
        let ty = self.operands.take_type()?;
        self.operands.push_typed(ty)?;
        loop {
            let target = self.take()?;
            self.push_block(target)?;
            let Some(number) = self.operands.fields.optional() else { break };
            let case = self.operands.numbered(number as u32, ty)?;
            let is_integer = self.cx.types.int_width(ty).is_some();
            require(is_integer && case.value.and_then(|case| self.cx.bits(case)).is_some(), "a case is no integer")?;
            self.operands.push(case);
        }
        Ok(InstData::new(Op::Switch, Type::VOID))
    }
}

/// Takes an argument of a debug record. Its distance is counted from the instruction, yet it ends in the metadata.
#[inline(always)]
fn push_metadata(operands: &mut Operands<'_>, table: &metadata::Table, cx: &Context) -> Result<()> {
    let distance = operands.fields.take()?;
    match look_up(&table.items, "metadata", operands.back(distance).into())? {
        Item::Meta(meta) => operands.list.push(cx.metadata.as_const(meta).map_or(meta.into(), Into::into)),
        Item::Local(number, ty) => operands.push(operands.numbered(number, ty)?),
    }
    Ok(())
}

#[inline]
fn flag_if(condition: bool, flag: Flags) -> Flags {
    if condition { flag } else { Flags::empty() }
}

/// To LLVM, an unknown ordering is the strongest.
fn ordering(field: u64) -> Result<Ordering> {
    require(field != 0, "an atomic operation has no ordering")?;
    Ok(Ordering::from_code(field).unwrap_or(Ordering::SequentiallyConsistent))
}

/// The operation that `field` means on values of type `ty`.
#[inline(always)]
pub fn binary_op(types: &Types, field: u64, ty: Type) -> Result<BinaryOp> {
    let lane = if Type::SCALARS.contains(&ty) { ty } else { types.lane(ty) };
    let is_float = types.is_float(lane);
    require(is_float || types.int_width(lane).is_some(), "arithmetic is given no numbers")?;
    let offset = if is_float { FLOAT_OP_OFFSET.into() } else { 0 };
    let op = BinaryOp::from_code(field.saturating_add(offset)).filter(|op| op.is_float() == is_float);
    op.ok_or_else(|| unknown(if is_float { "float operation" } else { "integer operation" }, field))
}

/// The comparison that `field` means on values of type `ty`.
#[inline]
pub fn predicate(types: &Types, field: u64, ty: Type) -> Result<Predicate> {
    let is_float = types.is_float(types.lane(ty));
    let predicate = Predicate::from_code(field).filter(|predicate| predicate.is_float() == is_float);
    predicate.ok_or_else(|| unknown(if is_float { "float comparison" } else { "integer comparison" }, field))
}
