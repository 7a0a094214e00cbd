//! The record of each kind of instruction.

use dxil_ir::{Access, Atomicity, BinaryOp, CastOp, FieldPath, Flags, Func, InstData, Op, Type, Value, ValueKind};

use super::numbering::{BodyNumbering, Numbering};
use super::{Writer, abbreviations as short};
use crate::format::{FLOAT_OP_OFFSET, bit, encode_flags, encode_signed, function as code};

/// Where the values of the function being written are numbered.
pub struct Locals<'a> {
    pub numbers: &'a BodyNumbering<'a>,
    pub first_arg: u32,
    pub first_result: u32,
    /// For each value from the first argument on, the number of the metadata that wraps it.
    pub wrappers: Vec<u32>,
}

impl Locals<'_> {
    /// The number of a value, block or node, each among its own.
    #[inline(always)]
    pub fn number(&self, module: &Numbering<'_>, value: Value) -> u32 {
        if let Some(inst) = value.as_inst() {
            return self.first_result.wrapping_add(self.numbers.results[inst.index()]);
        }
        if let Some(constant) = value.as_const() {
            return module.values[constant.index()];
        }
        match value.kind() {
            ValueKind::Arg(arg) => self.first_arg + arg.index() as u32,
            ValueKind::Block(block) => self.numbers.blocks[block.index()],
            ValueKind::Meta(meta) => module.meta(meta) as u32,
            ValueKind::Inst(_) | ValueKind::Const(_) => unreachable!("the common kinds come first"),
        }
    }
}

/// Writes one instruction.
pub struct Encoder<'a, 'module> {
    pub writer: &'a mut Writer<'module>,
    pub locals: &'a Locals<'a>,
    /// The number that its result has, or would have.
    pub own_number: u32,
}

/// Fields.
impl Encoder<'_, '_> {
    #[inline(always)]
    fn absolute(&self, value: Value) -> u32 {
        self.locals.number(&self.writer.numbering, value)
    }

    /// How far back a value is. For one that is still to come, this wraps around.
    #[inline(always)]
    fn distance(&self, value: Value) -> u64 {
        self.own_number.wrapping_sub(self.absolute(value)).into()
    }

    /// The distance to a value that has been defined, which is the only kind that abbreviations take first.
    #[inline(always)]
    fn distance_back(&self, value: Value) -> Option<u64> {
        let number = self.absolute(value);
        (number < self.own_number).then(|| (self.own_number - number).into())
    }

    #[inline(always)]
    fn type_of(&self, value: Value) -> Type {
        self.writer.cx.type_of(self.locals.numbers.body, value)
    }

    #[inline(always)]
    fn ty(&self, ty: Type) -> u64 {
        self.writer.numbering.ty(ty)
    }

    #[inline(always)]
    fn pointee(&self, pointer: Type) -> u64 {
        self.ty(self.writer.cx.types.pointee(pointer).unwrap_or(pointer))
    }

    #[inline(always)]
    fn push<const N: usize>(&mut self, fields: [u64; N]) {
        self.writer.fields.extend_from_slice(&fields);
    }

    /// A value whose type the reader knows.
    #[inline(always)]
    fn push_value(&mut self, value: Value) {
        self.push([self.distance(value)]);
    }

    /// A value, with its type if the reader has not seen it yet.
    #[inline(always)]
    fn push_any(&mut self, value: Value) {
        match self.distance_back(value) {
            Some(distance) => self.push([distance]),
            None => self.push_forward(value),
        }
    }

    #[cold]
    fn push_forward(&mut self, value: Value) {
        self.push([self.distance(value), self.ty(self.type_of(value))]);
    }

    #[inline(always)]
    fn push_flags(&mut self, flags: u64) {
        if flags != 0 {
            self.push([flags]);
        }
    }

    #[inline(always)]
    fn push_path(&mut self, path: FieldPath) {
        match path.as_single() {
            Some(index) => self.push([index.into()]),
            None => self.writer.fields.extend(self.writer.cx.field_paths.indices(path).into_iter().map(u64::from)),
        }
    }

    fn push_atomicity(&mut self, Atomicity { ordering, single_thread }: Atomicity) {
        self.push([ordering.code().into(), (!single_thread).into()]);
    }

    /// Returns whether the access is atomic.
    #[inline(always)]
    fn push_access(&mut self, Access { align, atomicity }: Access, flags: Flags) -> bool {
        self.push([align.code().into(), is_set(flags, Flags::VOLATILE)]);
        atomicity.map(|atomicity| self.push_atomicity(atomicity)).is_some()
    }
}

/// Records. Each method gathers the fields and returns the code, or writes an abbreviated record and returns `None`.
impl Encoder<'_, '_> {
    #[inline(always)]
    pub fn encode(&mut self, data: &InstData, operands: &[Value]) {
        let code = match data.op {
            Op::Binary(op) => self.binary(op, data.flags, operands),
            Op::Cast(op) => self.cast(op, data.ty, operands[0]),
            Op::Load(access) => self.load(access, data, operands[0]),
            Op::Gep => self.gep(data.flags, operands),
            Op::Ret => self.ret(operands.first().copied()),
            Op::Unreachable => return self.writer.stream.short(short::unreachable(), &[]),
            Op::Call(callee) | Op::Debug(_, callee) => Some(self.call(callee, data, operands)),
            _ => Some(self.never_abbreviated(data, operands)),
        };
        code.into_iter().for_each(|code| self.writer.flush(code));
    }

    #[inline(always)]
    fn binary(&mut self, op: BinaryOp, flags: Flags, operands: &[Value]) -> Option<u32> {
        let (right, opcode) = (self.distance(operands[1]), (op.code() % FLOAT_OP_OFFSET).into());
        match (self.distance_back(operands[0]), encode_flags(flags, op.possible_flags())) {
            (Some(left), 0) => self.writer.stream.short(short::binary(), &[left, right, opcode]),
            (Some(left), flags) => self.writer.stream.short(short::binary_with_flags(), &[left, right, opcode, flags]),
            (None, flags) => {
                self.push_forward(operands[0]);
                self.push([right, opcode]);
                self.push_flags(flags);
                return Some(code::BINARY);
            }
        }
        None
    }

    #[inline(always)]
    fn cast(&mut self, op: CastOp, ty: Type, value: Value) -> Option<u32> {
        let (ty, opcode) = (self.ty(ty), op.code().into());
        let Some(distance) = self.distance_back(value) else {
            self.push_forward(value);
            self.push([ty, opcode]);
            return Some(code::CAST);
        };
        self.writer.stream.short(short::cast(self.writer.type_width), &[distance, ty, opcode]);
        None
    }

    #[inline(always)]
    fn load(&mut self, access: Access, data: &InstData, pointer: Value) -> Option<u32> {
        let (Some(distance), None) = (self.distance_back(pointer), access.atomicity) else {
            self.push_any(pointer);
            self.push([self.ty(data.ty)]);
            return Some(if self.push_access(access, data.flags) { code::ATOMIC_LOAD } else { code::LOAD });
        };
        let fields = [distance, self.ty(data.ty), access.align.code().into(), is_set(data.flags, Flags::VOLATILE)];
        self.writer.stream.short(short::load(self.writer.type_width), &fields);
        None
    }

    #[inline(always)]
    fn gep(&mut self, flags: Flags, operands: &[Value]) -> Option<u32> {
        let head = [is_set(flags, Flags::IN_BOUNDS), self.pointee(self.type_of(operands[0]))];
        operands.iter().for_each(|&operand| self.push_any(operand));
        self.writer.stream.list(short::gep(self.writer.type_width), &head, &self.writer.fields);
        self.writer.fields.clear();
        None
    }

    fn ret(&mut self, value: Option<Value>) -> Option<u32> {
        match value.map(|value| self.distance_back(value).ok_or(value)) {
            None => self.writer.stream.short(short::ret_void(), &[]),
            Some(Ok(distance)) => self.writer.stream.short(short::ret_value(), &[distance]),
            Some(Err(value)) => {
                self.push_forward(value);
                return Some(code::RET);
            }
        }
        None
    }

    #[inline(always)]
    fn call(&mut self, callee: Func, data: &InstData, arguments: &[Value]) -> u32 {
        let (cx, numbering) = (self.writer.cx, &self.writer.numbering);
        let (function, extras) = (&cx.globals[callee], &cx.extras[data.extras]);
        let tail = is_set(data.flags, Flags::TAIL) * bit::CALL_TAIL;
        self.push([
            numbering.attribute_numbers[extras.call_attributes].into(),
            u64::from(extras.call_convention.unwrap_or(function.calling_convention)) << 1
                | tail
                | bit::CALL_EXPLICIT_TYPE,
            self.ty(function.ty()),
            self.distance(cx.globals.function_address(callee).into()),
        ]);
        let params = cx.signature(callee).1;
        for (position, &argument) in arguments.iter().enumerate() {
            match params.get(position) {
                Some(&Type::METADATA) => self.push([self.own_number.wrapping_sub(self.as_metadata(argument)).into()]),
                Some(_) => self.push_value(argument),
                None => self.push_any(argument),
            }
        }
        code::CALL
    }

    /// The number of the metadata that is or wraps `value`.
    fn as_metadata(&self, value: Value) -> u32 {
        match value.kind() {
            ValueKind::Meta(_) => self.absolute(value),
            ValueKind::Const(constant) => self.writer.numbering.wrapped(constant) as u32,
            _ => self.locals.wrappers[(self.absolute(value) - self.locals.first_arg) as usize],
        }
    }

    #[inline(always)]
    fn never_abbreviated(&mut self, data: &InstData, operands: &[Value]) -> u32 {
        match data.op {
            Op::Compare(predicate) => {
                self.push_any(operands[0]);
                self.push([self.distance(operands[1]), predicate.code().into()]);
                self.push_flags(encode_flags(data.flags, Flags::FAST));
                code::COMPARE
            }
            Op::Select => {
                self.push_any(operands[1]);
                self.push_value(operands[2]);
                self.push_any(operands[0]);
                code::SELECT
            }
            Op::Phi => {
                self.push([self.ty(data.ty)]);
                for &[value, source] in operands.as_chunks().0 {
                    self.push([encode_signed((self.distance(value) as i32).into()), self.absolute(source).into()]);
                }
                code::PHI
            }
            Op::ExtractValue(path) | Op::InsertValue(path) => {
                operands.iter().for_each(|&operand| self.push_any(operand));
                self.push_path(path);
                if operands.len() == 1 { code::EXTRACT_VALUE } else { code::INSERT_VALUE }
            }
            Op::Store(access) => {
                self.push_any(operands[0]);
                self.push_any(operands[1]);
                if self.push_access(access, data.flags) { code::ATOMIC_STORE } else { code::STORE }
            }
            Op::Br => {
                self.push([self.absolute(operands[0]).into()]);
                code::BR
            }
            Op::CondBr => {
                self.push([self.absolute(operands[1]).into(), self.absolute(operands[2]).into()]);
                self.push_value(operands[0]);
                code::BR
            }
            _ => self.rare(data, operands),
        }
    }

    fn rare(&mut self, data: &InstData, operands: &[Value]) -> u32 {
        let volatile = is_set(data.flags, Flags::VOLATILE);
        match data.op {
            Op::Switch => {
                self.push([self.ty(self.type_of(operands[0])), self.distance(operands[0])]);
                operands[1..].iter().for_each(|&operand| self.push([self.absolute(operand).into()]));
                code::SWITCH
            }
            Op::Alloca(align) => {
                self.push([self.pointee(data.ty), self.ty(self.type_of(operands[0]))]);
                self.push([self.absolute(operands[0]).into(), u64::from(align.code()) | bit::ALLOCA_EXPLICIT_TYPE]);
                code::ALLOCA
            }
            Op::ExtractElement => {
                self.push_any(operands[0]);
                self.push_any(operands[1]);
                code::EXTRACT_ELEMENT
            }
            Op::InsertElement | Op::ShuffleVector => {
                self.push_any(operands[0]);
                self.push_value(operands[1]);
                self.push_any(operands[2]);
                if data.op == Op::ShuffleVector { code::SHUFFLE } else { code::INSERT_ELEMENT }
            }
            Op::AtomicRmw(op, atomicity) => {
                self.push_any(operands[0]);
                self.push([self.distance(operands[1]), op.code().into(), volatile]);
                self.push_atomicity(atomicity);
                code::ATOMIC_RMW
            }
            Op::CmpXchg { success, failure } => {
                self.push_any(operands[0]);
                self.push_any(operands[1]);
                self.push([self.distance(operands[2]), volatile]);
                self.push_atomicity(success);
                self.push([failure.code().into(), is_set(data.flags, Flags::WEAK)]);
                code::CMPXCHG
            }
            Op::Fence(atomicity) => {
                self.push_atomicity(atomicity);
                code::FENCE
            }
            op => unreachable!("`{}` has a method of its own", op.name()),
        }
    }
}

#[inline(always)]
fn is_set(flags: Flags, flag: Flags) -> u64 {
    flags.contains(flag).into()
}
