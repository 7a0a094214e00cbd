//! Code that writes to a tool's buffer.

use dxil_ir::{BinaryOp, Builder, CastOp, Cursor, Emit, Flags, InstData, Op, Predicate, Type, Value};
use dxil_shader::{DxOp, EmitDx};
use smallvec::{SmallVec, smallvec};

/// Writes to one buffer from one function. Offsets are `i32` values in bytes, and so are the words.
#[derive(Clone, Copy, Debug)]
pub struct Writer {
    pub(super) handle: Value,
    /// Whether the shader model has `rawBufferStore` and `rawBufferLoad`.
    pub(super) has_raw_access: bool,
}

/// How an atomic operation combines a word with its operand. The number is DXIL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the operations of HLSL's `Interlocked` functions, unsigned")]
pub enum Atomic {
    Add = 0,
    Or = 2,
    Min = 6,
    Max = 7,
}

impl Writer {
    /// Where a counter stops, so that it never wraps into range again.
    pub(crate) const COUNTER_CEILING: u32 = 1 << 31;

    /// Stores `words` one after the other, four at a time.
    pub fn store(self, build: &mut Builder<'_>, offset: Value, words: &[Value]) {
        let (undef, alignment) = (build.cx.undef(Type::I32).into(), build.u32(4));
        let op = if self.has_raw_access { DxOp::RawBufferStore } else { DxOp::BufferStore };
        let (callee, opcode) = (op.declare(build.cx, &[Type::I32]), build.u32(op.info().opcode));
        for (four, start) in words.chunks(4).zip((0..).step_by(16)) {
            let (at, mask) = (build.add_u32(offset, start), build.cx.scalar(Type::I8, (1 << four.len()) - 1).into());
            let word = |position: usize| four.get(position).copied().unwrap_or(undef);
            let args = [opcode, self.handle, at, undef, word(0), word(1), word(2), word(3), mask, alignment];
            build.insert(InstData::new(Op::Call(callee), Type::VOID), &args[..9 + usize::from(self.has_raw_access)]);
        }
    }

    /// The word at `offset`.
    pub fn load(self, build: &mut Builder<'_>, offset: Value) -> Value {
        let (undef, mask) = (build.cx.undef(Type::I32).into(), build.cx.scalar(Type::I8, 1).into());
        let args = [self.handle, offset, undef, mask, build.u32(4)];
        let result = match self.has_raw_access {
            true => build.dx(DxOp::RawBufferLoad, Type::I32, &args),
            false => build.dx(DxOp::BufferLoad, Type::I32, &args[..3]),
        };
        build.extract_value(result, 0)
    }

    /// Changes the word at `offset` atomically, and gives what it was.
    pub fn atomic(self, build: &mut Builder<'_>, op: Atomic, offset: Value, operand: Value) -> Value {
        let (undef, op) = (build.cx.undef(Type::I32).into(), build.u32(op as u32));
        build.dx(DxOp::AtomicBinOp, Type::I32, &[self.handle, op, offset, undef, undef, operand])
    }

    /// Replaces the word at `offset` atomically if it is `expected`, and gives what it was.
    pub fn compare_exchange(self, build: &mut Builder<'_>, offset: Value, expected: Value, new: Value) -> Value {
        let undef = build.cx.undef(Type::I32).into();
        build.dx(DxOp::AtomicCompareExchange, Type::I32, &[self.handle, offset, undef, undef, expected, new])
    }

    /// Adds `amount` to the counter at `counter`, and gives what it was. The counter goes on past any capacity, so
    /// that it tells the size needed, but stays near 2³¹ once it gets there and so never wraps into range again.
    pub fn reserve(self, build: &mut Builder<'_>, counter: u32, amount: u32) -> Value {
        let (counter, amount, ceiling) = (build.u32(counter), build.u32(amount), build.u32(Self::COUNTER_CEILING));
        let old = self.atomic(build, Atomic::Add, counter, amount);
        let is_high = build.compare(Predicate::Uge, old, ceiling);
        build.when(is_high, |build| _ = self.atomic(build, Atomic::Min, counter, ceiling));
        old
    }
}

/// Adds what instrumentation often needs to a [`Builder`].
pub trait EmitTool<'a>: EmitDx<'a> {
    /// Runs the code that `then` adds only where `condition` holds, and continues after it. The builder has to stand
    /// before an instruction that is no phi; that and the rest of its block move to a new block.
    fn when(&mut self, condition: Value, then: impl FnOnce(&mut Builder<'a>)) {
        let build = self.builder();
        let Cursor::Before(next) = build.cursor else { unreachable!("instrumentation goes into finished blocks") };
        let head = build.body.block_of(next);
        let tail = build.body.split_block(next);
        let guarded = build.body.insert_block_after(head);
        let branch = InstData::new(Op::CondBr, Type::VOID);
        build.body.rewrite(build.body.terminator(head), branch, &[condition, guarded.into(), tail.into()]);
        build.cursor = Cursor::Before(build.body.append_jump(guarded, tail));
        then(build);
        build.cursor = Cursor::Before(next);
    }

    /// A pointer to the member at `path` of what `pointer` points to. It extends the `getelementptr` that `pointer` may
    /// be, since dxil-spirv, which Proton runs, crashes on one that starts from another.
    fn member_pointer(&mut self, pointer: Value, path: &[Value]) -> Value {
        let (base, outer) = match self.builder().body.definition(pointer) {
            Some((Op::Gep, &[base, ref outer @ ..])) if !outer.is_empty() => (base, outer.to_vec()),
            _ => (pointer, vec![self.u32(0)]),
        };
        self.gep(base, &[&outer, path].concat())
    }

    /// A lane of a vector, or a member of an aggregate.
    fn member(&mut self, value: Value, index: u16) -> Value {
        let (ty, cx) = (self.type_of(value), &mut *self.builder().cx);
        if let Some(member) = value.as_const().and_then(|constant| cx.member(constant, index.into())) {
            return member.into();
        }
        if cx.types.is_aggregate(ty) {
            return self.extract_value(value, index);
        }
        let lane = self.u32(index.into());
        self.op(Op::ExtractElement, Flags::empty(), &[value, lane])
    }

    /// An index of any width as an `i32`.
    fn index_word(&mut self, index: Value) -> Value {
        match self.type_of(index) {
            Type::I32 => index,
            Type::I64 => self.cast(CastOp::Trunc, index, Type::I32),
            _ => self.cast(CastOp::SExt, index, Type::I32),
        }
    }

    /// Each index times its stride, plus `constant`, as an `i32`.
    fn weighted_sum(&mut self, terms: impl IntoIterator<Item = (Value, u32)>, constant: u32) -> Value {
        let mut sum = None;
        for (index, stride) in terms {
            let index = self.index_word(index);
            let term = if stride == 1 { index } else { self.with_u32(BinaryOp::Mul, index, stride) };
            sum = Some(sum.map_or(term, |sum| self.binary(BinaryOp::Add, sum, term)));
        }
        match sum {
            Some(sum) => self.add_u32(sum, constant),
            None => self.u32(constant),
        }
    }

    /// A select, unless the outcome is known.
    fn choose(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        match self.builder().cx.bits(condition) {
            Some(0) => if_false,
            None if if_true != if_false => self.select(condition, if_true, if_false),
            _ => if_true,
        }
    }

    /// `value + amount`, of `i32`s.
    fn add_u32(&mut self, value: Value, amount: u32) -> Value {
        match (self.builder().cx.bits(value), amount) {
            (_, 0) => value,
            (Some(bits), _) => self.u32((bits as u32).wrapping_add(amount)),
            _ => self.with_u32(BinaryOp::Add, value, amount),
        }
    }

    /// `value op constant`, of `i32`s.
    fn with_u32(&mut self, op: BinaryOp, value: Value, constant: u32) -> Value {
        let constant = self.u32(constant);
        self.binary(op, value, constant)
    }

    /// `value predicate constant`, of `i32`s.
    fn compare_u32(&mut self, predicate: Predicate, value: Value, constant: u32) -> Value {
        let constant = self.u32(constant);
        self.compare(predicate, value, constant)
    }

    /// The bits of a scalar as one word, or as two with the low one first. A narrow integer is zero-extended, a half
    /// is widened to a float, and `undef`, which a shader may not store, is zero.
    fn words_of(&mut self, value: Value) -> SmallVec<[Value; 2]> {
        let ty = self.type_of(value);
        match ty {
            _ if self.builder().cx.is_undef(value) => {
                smallvec![self.u32(0); if matches!(ty, Type::I64 | Type::F64) { 2 } else { 1 }]
            }
            Type::I32 => smallvec![value],
            Type::F32 => smallvec![self.cast(CastOp::Bitcast, value, Type::I32)],
            Type::F16 => {
                let wide = self.cast(CastOp::FpExt, value, Type::F32);
                self.words_of(wide)
            }
            Type::F64 => {
                let halves = self.dx(DxOp::SplitDouble, Type::F64, &[value]);
                smallvec![self.extract_value(halves, 0), self.extract_value(halves, 1)]
            }
            Type::I64 => {
                let shift = self.builder().cx.scalar(Type::I64, 32).into();
                let high = self.binary(BinaryOp::LShr, value, shift);
                [value, high].map(|half| self.cast(CastOp::Trunc, half, Type::I32)).into()
            }
            _ => smallvec![self.cast(CastOp::ZExt, value, Type::I32)],
        }
    }
}

impl<'a> EmitTool<'a> for Builder<'a> {}
