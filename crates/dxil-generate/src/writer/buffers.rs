//! Resources. A thread reads and writes only its own words, and shares others only by atomics whose order is hidden.

use dxil_ir::{BinaryOp, Emit, Type, Value};
use dxil_shader::{DxOp, EmitDx, EmitHandle, Stage};

use super::Writer;
use crate::interface::{Buffer, COMMON_WORDS, CONSTANT_WORDS, OWN_WORDS, THREADS};

/// The word of the scratch buffer that a thread ends by storing its checksum in. It works on the first four.
const CHECKSUM_WORD: u32 = OWN_WORDS - 1;
/// `atomicBinOp`'s add, xor, signed minimum and unsigned maximum: one for each common word.
const COMMUTING_ATOMICS: [u32; COMMON_WORDS as usize] = [0, 3, 4, 7];
const ATOMIC_KINDS: u32 = 9;

impl Writer<'_> {
    pub(super) fn buffer_statement(&mut self) {
        let buffer = self.dice.pick(&[Buffer::Scratch, Buffer::Scratch, Buffer::Texels]);
        let address = self.any_address(buffer);
        for _ in 0..1 + self.dice.below(3) {
            let value = self.value(Type::I32, 1);
            match self.dice.below(8) {
                0..=2 => self.store_word(buffer, address, value),
                3 => {
                    let word = self.dice.below(COMMON_WORDS);
                    let common = self.u32(4 * (THREADS * OWN_WORDS + word));
                    self.atomic(Buffer::Scratch, common, COMMUTING_ATOMICS[word as usize], value);
                }
                // A helper pixel's atomics have no defined result.
                4 if self.style.stage == Stage::Compute => {
                    let old = self.atomic(buffer, address, self.dice.below(ATOMIC_KINDS), value);
                    self.observe(old);
                }
                _ => {
                    let value = self.load_word(buffer, address);
                    self.scope.values.push(value);
                    self.observe(value);
                }
            }
        }
    }

    pub(super) fn load_input(&mut self, ty: Type) -> Value {
        let address = self.any_address(Buffer::Input);
        let word = self.load_word(Buffer::Input, address);
        self.convert(word, ty)
    }

    pub(super) fn load_constant(&mut self) -> Value {
        let (handle, row) = (self.handle(Buffer::Constants), self.u32(self.dice.below(CONSTANT_WORDS / 4)));
        let row = self.dx(DxOp::CBufferLoadLegacy, Type::I32, &[handle, row]);
        self.extract_value(row, self.dice.below(4) as u16)
    }

    pub(super) fn store_checksum(&mut self) {
        let word = self.u32(CHECKSUM_WORD);
        let address = self.own_address(Buffer::Scratch, word);
        self.store_word(Buffer::Scratch, address, self.scope.variables[0]);
    }

    pub(super) fn store_estimate(&mut self, value: Value) {
        let word = self.u32(self.dice.below(OWN_WORDS));
        let address = self.own_address(Buffer::Estimates, word);
        self.store_word(Buffer::Estimates, address, value);
    }

    fn any_address(&mut self, buffer: Buffer) -> Value {
        let word = if self.dice.one_in(4) { self.value(Type::I32, 0) } else { self.constant(Type::I32) };
        let word = self.masked(word, 3);
        self.own_address(buffer, word)
    }

    pub(super) fn own_address(&mut self, buffer: Buffer, word: Value) -> Value {
        let (stride, two) = (self.u32(OWN_WORDS), self.u32(2));
        let start = self.binary(BinaryOp::Mul, self.thread, stride);
        let index = self.binary(BinaryOp::Add, start, word);
        if buffer == Buffer::Texels { index } else { self.binary(BinaryOp::Shl, index, two) }
    }

    fn load_word(&mut self, buffer: Buffer, address: Value) -> Value {
        self.load_words(buffer, address, 1 + self.dice.below(3))
    }

    /// One of `count` words from `address` on.
    pub(super) fn load_words(&mut self, buffer: Buffer, address: Value, count: u32) -> Value {
        let (handle, undef) = (self.handle(buffer), self.cx().undef(Type::I32).into());
        if buffer == Buffer::Texels {
            let texel = self.dx(DxOp::BufferLoad, Type::I32, &[handle, address, undef]);
            return self.extract_value(texel, 0);
        }
        let (mask, alignment) = (self.int(Type::I8, (1 << count) - 1), self.u32(4));
        let words = self.dx(DxOp::RawBufferLoad, Type::I32, &[handle, address, undef, mask, alignment]);
        self.extract_value(words, self.dice.below(count) as u16)
    }

    pub(super) fn store_word(&mut self, buffer: Buffer, address: Value, value: Value) {
        let (handle, ty) = (self.handle(buffer), self.type_of(value));
        let [offset, none] = [Type::I32, ty].map(|ty| Value::from(self.cx().undef(ty)));
        if buffer == Buffer::Texels {
            let mask = self.int(Type::I8, 0b1111);
            self.dx(DxOp::BufferStore, ty, &[handle, address, offset, value, value, value, value, mask]);
        } else {
            let (mask, alignment) = (self.int(Type::I8, 1), self.u32(4));
            self.dx(DxOp::RawBufferStore, ty, &[handle, address, offset, value, none, none, none, mask, alignment]);
        }
    }

    fn atomic(&mut self, buffer: Buffer, address: Value, kind: u32, value: Value) -> Value {
        let (handle, kind, undef) = (self.handle(buffer), self.u32(kind), self.cx().undef(Type::I32).into());
        self.dx(DxOp::AtomicBinOp, Type::I32, &[handle, kind, address, undef, undef, value])
    }

    /// The function's handle, which is made at its start, or now and then one that is made here.
    pub(super) fn handle(&mut self, buffer: Buffer) -> Value {
        if self.dice.one_in(6) {
            return self.new_handle(buffer);
        }
        self.handles[buffer as usize].unwrap_or_else(|| {
            let start = self.build.body.start_of(self.build.body.entry());
            let here = std::mem::replace(&mut self.build.cursor, start);
            let handle = self.new_handle(buffer);
            self.build.cursor = here;
            *self.handles[buffer as usize].insert(handle)
        })
    }

    fn new_handle(&mut self, buffer: Buffer) -> Value {
        let facts = self.facts;
        self.resource_handle(facts, &facts.resources[buffer.properties().class][buffer.id() as usize])
    }
}
