//! Vectors, which shader model 6.9 allows.

use dxil_ir::{BinaryOp, Emit, Flags, Op, Type, Value};

use super::Writer;

impl Writer<'_> {
    pub(super) fn vector_element(&mut self, element: Type, depth: u32) -> Value {
        let len = 2 + self.dice.below(2);
        let vector = self.vector(element, len, depth + 1);
        self.extract(vector, self.dice.below(len))
    }

    fn extract(&mut self, vector: Value, lane: u32) -> Value {
        let lane = self.u32(lane);
        self.op(Op::ExtractElement, Flags::empty(), &[vector, lane])
    }

    fn insert(&mut self, vector: Value, element: Value, lane: u32) -> Value {
        let lane = self.u32(lane);
        self.op(Op::InsertElement, Flags::empty(), &[vector, element, lane])
    }

    pub(super) fn vector(&mut self, element: Type, len: u32, depth: u32) -> Value {
        let ty = self.cx().types.vector(element, len);
        let Some(depth) = depth.checked_sub(1) else {
            let members: Vec<_> = (0..len).filter_map(|_| self.constant(element).as_const()).collect();
            let constant = self.cx().aggregate(ty, &members).into();
            if self.dice.one_in(4) {
                return constant;
            }
            let value = self.value(element, 0);
            return self.insert(constant, value, self.dice.below(len));
        };
        let (first, undef) = (self.vector(element, len, depth), self.cx().undef(ty).into());
        match self.dice.below(6) {
            0 => (0..len).fold(undef, |vector, lane| {
                let value = self.extract(first, if self.dice.one_in(4) { 0 } else { lane });
                self.insert(vector, value, lane)
            }),
            1 => {
                let value = if self.dice.one_in(2) {
                    self.extract(first, self.dice.below(len))
                } else {
                    self.value(element, 0)
                };
                self.insert(first, value, self.dice.below(len))
            }
            2 => {
                let (second, choices) =
                    if self.dice.one_in(2) { (undef, len) } else { (self.vector(element, len, 0), 2 * len) };
                let lanes: Vec<_> = (0..len).map(|_| self.build.cx.u32(self.dice.below(choices))).collect();
                let mask_type = self.cx().types.vector(Type::I32, len);
                let mask = self.cx().aggregate(mask_type, &lanes).into();
                self.op(Op::ShuffleVector, Flags::empty(), &[first, second, mask])
            }
            3 => {
                // Through a variable, of which one element is then set on its own.
                let (variable, value) = (self.alloca(ty), self.value(element, 0));
                self.store(variable, first);
                let indices = [self.u32(0), self.u32(self.dice.below(len))];
                let pointer = self.gep(variable, &indices);
                self.store(pointer, value);
                self.load(variable)
            }
            _ => {
                let second = self.vector(element, len, 0);
                let ops = if self.cx().types.is_float(element) {
                    [BinaryOp::FAdd, BinaryOp::FSub, BinaryOp::FMul]
                } else {
                    [BinaryOp::Add, BinaryOp::Xor, BinaryOp::Mul]
                };
                self.binary(self.dice.pick(&ops), first, second)
            }
        }
    }
}
