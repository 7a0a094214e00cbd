//! Statements whose parts repeat with a small difference, as unrolled loops and HLSL's vectors leave them. Independent
//! choices would hardly ever give one.

use dxil_ir::BinaryOp::{self, Add, And, FAdd, FMul, FSub, Mul, Or, Shl, Sub, Xor};
use dxil_ir::{AtomicOp, Atomicity, CastOp, Emit, Flags, Op, Ordering, Predicate, Type, Value};
use dxil_shader::{DxOp, EmitDx, Stage, spaces};

use super::Writer;
use super::memory::declare;
use crate::interface::{Buffer, OUTPUT_COLUMNS, OUTPUT_ROWS, THREADS};

impl Writer<'_> {
    pub(super) fn idiom(&mut self) {
        let (is_entry, stage) = (self.result == Type::VOID, self.style.stage);
        match self.dice.below(12) {
            0 => self.series(),
            1 => self.shared_part(),
            2 => self.wide_constants(),
            3 | 4 => self.array_copy(),
            5 => self.adjacent_loads(),
            6 => self.trigonometry(),
            7 | 8 if self.style.is_modern => self.vector_operation(),
            9..=11 if is_entry && stage == Stage::Vertex => self.write_output(),
            9 if is_entry && stage == Stage::Compute => self.own_atomics(),
            _ => self.componentwise(),
        }
    }

    /// Reads what a pointer among a helper's parameters points to, and leaves the pointer alone from then on.
    pub(super) fn only_read_reference(&mut self) {
        let (cx, body) = (&*self.build.cx, &*self.build.body);
        let position = self.scope.values.iter().position(|&value| cx.types.pointee(cx.type_of(body, value)).is_some());
        if let Some(position) = position {
            self.scope.values[position] = self.load(self.scope.values[position]);
        }
    }

    fn series(&mut self) {
        let (ty, is_product) = (self.style.integer, self.dice.one_in(2));
        let ([base, stride], mut index) = (self.operands(ty, 1), self.dice.below(3).into());
        let [inner, outer] = if is_product { [Add, self.dice.pick(&[Mul, Mul, Shl])] } else { [Mul, Add] };
        let stride = if outer == Shl { self.int(ty, 3) } else { stride };
        let [first, second] = if is_product { [base, stride] } else { [stride, base] };
        for _ in 0..2 + self.dice.below(2) {
            let step = self.int(ty, index);
            let part = self.integer_binary(inner, first, step);
            let whole = self.integer_binary(outer, part, second);
            self.observe(whole);
            index = index.wrapping_add_signed(self.dice.pick(&[1, 1, -1, 2]));
        }
    }

    fn shared_part(&mut self) {
        let op = self.dice.pick(&[Add, Add, Mul, And, Or, Xor]);
        let ([a, b], c) = (self.operands(Type::I32, 1), self.value(Type::I32, 1));
        let (part, inner) = (self.integer_binary(op, c, a), self.integer_binary(op, a, b));
        let whole = self.integer_binary(op, inner, c);
        [part, whole].into_iter().for_each(|value| self.observe(value));
    }

    fn wide_constants(&mut self) {
        for _ in 0..2 {
            let base: u64 = self.dice.pick(&[7 << 32, 7 << 32, (1 << 63) - 4]);
            let (value, constant) =
                (self.value(Type::I64, 0), self.int(Type::I64, base + u64::from(self.dice.below(9))));
            let result = self.binary(self.dice.pick(&[Add, Xor, Mul]), value, constant);
            self.observe(result);
        }
    }

    /// Copies an array, perhaps changes either, and reads both at an index with a constant part.
    fn array_copy(&mut self) {
        const LEN: u32 = 4;
        let ty = self.cx().types.array(Type::I32, LEN.into());
        let arrays @ [original, copy] = [self.alloca(ty), self.alloca(ty)];
        let indices: Vec<Value> = (0..LEN).map(|index| self.u32(index)).collect();
        for &index in &indices {
            let (pointer, value) = (self.element_at(original, index), self.value(Type::I32, 0));
            self.store(pointer, value);
        }
        for &index in &indices {
            let source = if self.dice.one_in(16) { self.dice.pick(&indices) } else { index };
            let (from, to) = (self.element_at(original, source), self.element_at(copy, index));
            let value = self.load(from);
            self.store(to, value);
        }
        self.scope.values.extend(arrays);
        for array in arrays {
            // The variable part is zero and one, or minus one and zero.
            let (source, is_negative) = (self.value(Type::I32, 0), self.dice.one_in(2));
            let (sign, offset) = (self.u32(31), self.u32(u32::from(is_negative) + self.dice.below(LEN - 1)));
            let varying = if is_negative { self.binary(BinaryOp::AShr, source, sign) } else { self.masked(source, 1) };
            let index = self.binary(Add, varying, offset);
            let pointer = self.element_at(array, index);
            let value = self.load(pointer);
            self.observe(value);
        }
    }

    fn adjacent_loads(&mut self) {
        let buffer = self.dice.pick(&[Buffer::Input, Buffer::Scratch]);
        let handle = self.handle(buffer);
        for _ in 0..2 + self.dice.below(3) {
            let word = self.u32(self.dice.below(5));
            let address = self.own_address(buffer, word);
            if buffer == Buffer::Scratch && self.dice.one_in(4) {
                self.store_word(buffer, address, self.scope.variables[0]);
            }
            let words = self.load_all_words(handle, address, 1 + self.dice.below(2));
            words.into_iter().for_each(|word| self.observe(word));
        }
    }

    fn load_all_words(&mut self, handle: Value, address: Value, count: u32) -> Vec<Value> {
        let (undef, mask, alignment) =
            (self.cx().undef(Type::I32).into(), self.int(Type::I8, (1 << count) - 1), self.u32(4));
        let words = self.dx(DxOp::RawBufferLoad, Type::I32, &[handle, address, undef, mask, alignment]);
        (0..count).map(|field| self.extract_value(words, field as u16)).collect()
    }

    /// The same few steps on each of several loaded words, which are then stored together.
    fn componentwise(&mut self) {
        let (count, first) = (2 + self.dice.below(3), self.u32(0));
        let (input, address) = (self.handle(Buffer::Input), self.own_address(Buffer::Input, first));
        let mut words = self.load_all_words(input, address, count);
        for _ in 0..1 + self.dice.below(4) {
            let (step, common) = (self.dice.below(6), self.value(Type::I32, 0));
            let (op, float_op) = (self.dice.pick(&[Add, Sub, Mul, Xor]), self.dice.pick(&[FAdd, FSub, FMul]));
            for lane in 0..words.len() {
                let other = if self.dice.one_in(12) { self.dice.pick(&words) } else { self.constant(Type::I32) };
                words[lane] = self.component_step(step, [op, float_op], words[lane], [other, common]);
            }
        }
        if self.dice.one_in(4) {
            self.observe(self.dice.pick(&words));
        }
        let (scratch, undef) = (self.handle(Buffer::Scratch), self.cx().undef(Type::I32).into());
        words.resize(4, undef);
        let rest = [self.int(Type::I8, (1 << count) - 1), self.u32(4)];
        self.dx(DxOp::RawBufferStore, Type::I32, &[&[scratch, address, undef], &words[..], &rest].concat());
    }

    fn component_step(&mut self, step: u32, ops: [BinaryOp; 2], word: Value, [other, common]: [Value; 2]) -> Value {
        match step {
            0 => self.binary(ops[0], word, common),
            1 => self.dx(DxOp::UMax, Type::I32, &[word, other]),
            2 => {
                let is_less = self.compare(Predicate::Slt, word, other);
                self.select(is_less, word, common)
            }
            3 => {
                let small = self.masked(word, 0xff);
                let number = self.cast(CastOp::UiToFp, small, Type::F32);
                let result = self.binary(ops[1], number, number);
                self.cast(CastOp::FpToSi, result, Type::I32)
            }
            _ => self.binary(ops[0], word, other),
        }
    }

    fn vector_operation(&mut self) {
        let len = 2 + self.dice.below(5);
        let [a, b] = [0, 1].map(|depth| self.vector(Type::I32, len, depth));
        let (ty, first, undef) = (self.type_of(a), self.u32(0), self.cx().undef(Type::I32).into());
        let (address, alignment) = (self.own_address(Buffer::Scratch, first), self.u32(4));
        let vector = match self.dice.below(4) {
            0 => self.dx(DxOp::IMin, ty, &[a, b]),
            1 => self.dx(DxOp::Countbits, ty, &[a]),
            2 => {
                let handle = self.handle(Buffer::Scratch);
                self.dx(DxOp::RawBufferVectorStore, ty, &[handle, address, undef, a, alignment]);
                b
            }
            _ => {
                let handle = self.handle(self.dice.pick(&[Buffer::Input, Buffer::Scratch]));
                let result = self.dx(DxOp::RawBufferVectorLoad, ty, &[handle, address, undef, alignment]);
                self.extract_value(result, 0)
            }
        };
        let (lane, reduction) =
            (self.u32(self.dice.below(len)), self.dice.pick(&[DxOp::VectorReduceAnd, DxOp::VectorReduceOr]));
        for result in [self.op(Op::ExtractElement, Flags::empty(), &[vector, lane]), self.dx(reduction, ty, &[vector])]
        {
            self.observe(result);
        }
    }

    fn trigonometry(&mut self) {
        use DxOp::{Acos, Asin, Atan, Hcos, Hsin, Htan, Tan};
        let (op, source, middle) =
            (self.dice.pick(&[Tan, Asin, Acos, Atan, Hsin, Hcos, Htan]), self.value(Type::I32, 0), self.u32(32));
        let natural = self.masked(source, 63);
        let whole = self.binary(Sub, natural, middle);
        let reach = if matches!(op, Tan | Asin | Acos) { 1.0 } else { self.dice.pick(&[2.0, 16.0]) };
        let (number, scale) =
            (self.cast(CastOp::SiToFp, whole, Type::F32), self.cx().float(Type::F32, reach / 32.0).into());
        let argument = self.binary(FMul, number, scale);
        let result = self.dx(op, Type::F32, &[argument]);
        self.store_estimate(result);
    }

    fn write_output(&mut self) {
        let (row, value) = (self.value(Type::I32, 0), self.value(Type::I32, 1));
        let (element, row) = (self.u32(0), self.masked(row, (OUTPUT_ROWS - 1).into()));
        let column = self.int(Type::I8, self.dice.below(OUTPUT_COLUMNS.into()).into());
        self.dx(DxOp::StoreOutput, Type::I32, &[element, row, column, value]);
    }

    /// Atomics on a groupshared array of which each thread uses only its own element.
    fn own_atomics(&mut self) {
        let ty = self.cx().types.array(Type::I32, THREADS.into());
        let content = self.cx().undef(ty);
        let array = declare(self.cx(), "own", spaces::GROUP_SHARED, content, false);
        let (own, [first, operand]) = (self.element_at(array.into(), self.thread), self.operands(Type::I32, 1));
        self.store(own, first);
        let atomicity = Atomicity { ordering: Ordering::SequentiallyConsistent, single_thread: false };
        let old = if self.dice.one_in(4) {
            let exchange = Op::CmpXchg { success: atomicity, failure: atomicity.ordering };
            let pair = self.op(exchange, Flags::empty(), &[own, operand, self.thread]);
            self.extract_value(pair, self.dice.below(2) as u16)
        } else {
            self.op(Op::AtomicRmw(self.dice.pick(AtomicOp::ALL), atomicity), Flags::empty(), &[own, operand])
        };
        let new = self.load(own);
        [old, new].into_iter().for_each(|value| self.observe(value));
    }
}
