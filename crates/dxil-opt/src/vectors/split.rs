//! Splitting operations on vectors into the scalar ones that every shader model has.
//!
//! ```text
//! %y = call <2 x float> @dx.op.unary.v2f32(i32 13, %x)      =>      %y = < sin(%x[0]), sin(%x[1]) >
//! ```
//!
//! Loads and stores go four components at a time. LLVM's own instructions on vectors are left to `scalarizer`.

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{BinaryOp, Builder, Emit, FieldPath, Flags, Inst, InstData, Op, Type, Value};
use dxil_shader::{DxCall, DxOp, EmitDx};

use super::{COMPONENTS, assemble, element, is_elementwise};
use crate::floats::FloatMode;

pub(crate) static SCALARIZE_OPERATIONS: Pass = Pass {
    name: "hlsl-dxil-scalarize-vector-intrinsics",
    group: Group::Catalogue,
    summary: "Splits DXIL operations on vectors into operations on scalars",
    options: &[],
    run: Run::Function(split_operations),
};

fn split_operations(unit: &mut FunctionUnit<'_>) {
    let (mode, FunctionUnit { cx, body, .. }) = (FloatMode::of(unit), unit);
    for inst in body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Call(_))).collect::<Vec<_>>() {
        let Some(call) = DxCall::of(cx, body, inst) else { continue };
        let (op, args, overload) = (call.op, call.args.to_vec(), call.overload(cx));
        let Some(len) = cx.types.vector_len(overload) else { continue };
        let flags = if mode.is_relaxed(cx, &body[inst]) { Flags::FAST } else { Flags::empty() };
        let (ty, len) = (cx.types.lane(overload), len as usize);
        Split { build: Builder::before(cx, body, inst), inst, ty, len }.operation(op, &args, flags);
    }
}

/// Splits one call, whose overload is `len` elements of `ty`.
struct Split<'a> {
    build: Builder<'a>,
    inst: Inst,
    ty: Type,
    len: usize,
}

impl Split<'_> {
    fn operation(mut self, op: DxOp, args: &[Value], flags: Flags) {
        let is_taken_apart = self.build.body.users(self.inst).all(|user| self.field_of(user).is_some());
        let result = match (op, args) {
            (DxOp::RawBufferVectorLoad, &[handle, index, offset, alignment]) if is_taken_apart => {
                return self.load([handle, index, offset], alignment);
            }
            (DxOp::RawBufferVectorStore, &[handle, index, offset, vector, alignment]) => {
                return self.store([handle, index, offset], vector, alignment);
            }
            // Lanes match if all their elements do.
            (DxOp::WaveMatch, _) if is_taken_apart => {
                let masks = self.each_element(op, args);
                return self.replace_fields(|split, field| {
                    let words: Vec<_> = masks.iter().map(|&mask| split.build.extract_value(mask, field)).collect();
                    split.reduce(BinaryOp::And, Flags::empty(), words)
                });
            }
            (DxOp::VectorReduceAnd | DxOp::VectorReduceOr, &[vector]) => {
                let elements = self.elements(vector);
                let op = if op == DxOp::VectorReduceAnd { BinaryOp::And } else { BinaryOp::Or };
                self.reduce(op, Flags::empty(), elements)
            }
            (DxOp::FDot, &[a, b]) => {
                let pairs = self.elements(a).into_iter().zip(self.elements(b));
                let products = pairs.map(|(a, b)| self.build.op(Op::Binary(BinaryOp::FMul), flags, &[a, b])).collect();
                self.reduce(BinaryOp::FAdd, flags, products)
            }
            _ if is_elementwise(op) => {
                let results = self.each_element(op, args);
                assemble(&mut self.build, &results)
            }
            _ => return,
        };
        self.build.body.replace(self.inst, result);
    }

    fn elements(&mut self, vector: Value) -> Vec<Value> {
        (0..self.len).map(|lane| element(&mut self.build, vector, lane)).collect()
    }

    fn reduce(&mut self, op: BinaryOp, flags: Flags, values: Vec<Value>) -> Value {
        values.into_iter().reduce(|a, b| self.build.op(Op::Binary(op), flags, &[a, b])).expect("a vector has elements")
    }

    /// The scalar operation on each element, with the marks of the original. Scalar arguments go to all.
    fn each_element(&mut self, op: DxOp, args: &[Value]) -> Vec<Value> {
        let (callee, opcode) = (op.declare(self.build.cx, &[self.ty]), self.build.body.operands(self.inst)[0]);
        let data =
            InstData { op: Op::Call(callee), ty: self.build.cx.signature(callee).0, ..self.build.body[self.inst] };
        let mut call = |lane| {
            let mut operands = vec![opcode];
            for &arg in args {
                let ty = self.build.type_of(arg);
                operands.push(if self.build.cx.types.vector_len(ty).is_some() {
                    element(&mut self.build, arg, lane)
                } else {
                    arg
                });
            }
            self.build.emit(data, &operands)
        };
        (0..self.len).map(&mut call).collect()
    }

    fn load(mut self, address: [Value; 3], alignment: Value) {
        // The statuses of several loads cannot be made one.
        if self.len > COMPONENTS && self.build.body.users(self.inst).any(|user| self.field_of(user) != Some(0)) {
            return;
        }
        let (mut components, mut first_load) = (Vec::new(), None);
        for start in (0..self.len).step_by(COMPONENTS) {
            let ([handle, index, offset], [mask, alignment]) = self.piece(address, start, alignment);
            let load = self.build.dx(DxOp::RawBufferLoad, self.ty, &[handle, index, offset, mask, alignment]);
            components
                .extend((0..COMPONENTS.min(self.len - start)).map(|at| self.build.extract_value(load, at as u16)));
            first_load.get_or_insert(load);
        }
        let vector = assemble(&mut self.build, &components);
        self.replace_fields(|split, field| match first_load.filter(|_| field != 0) {
            Some(load) => split.build.extract_value(load, COMPONENTS as u16),
            None => vector,
        });
    }

    fn store(mut self, address: [Value; 3], vector: Value, alignment: Value) {
        let (elements, undef) = (self.elements(vector), self.build.cx.undef(self.ty).into());
        for (values, start) in elements.chunks(COMPONENTS).zip((0..).step_by(COMPONENTS)) {
            let (address, rest) = self.piece(address, start, alignment);
            let values: [Value; COMPONENTS] = std::array::from_fn(|at| values.get(at).copied().unwrap_or(undef));
            self.build.dx(DxOp::RawBufferStore, self.ty, &[&address[..], &values, &rest].concat());
        }
        self.build.body.remove(self.inst);
    }

    /// The address, mask and alignment of the access that begins with element `start`.
    fn piece(&mut self, mut address: [Value; 3], start: usize, mut alignment: Value) -> ([Value; 3], [Value; 2]) {
        let cx = &mut *self.build.cx;
        let mask = cx.scalar(Type::I8, (1 << COMPONENTS.min(self.len - start)) - 1).into();
        let bytes = start as u32 * cx.layout.size(&cx.types, self.ty) as u32;
        if bytes != 0 {
            alignment = cx.u32((cx.bits(alignment).unwrap_or(1) as u32).min(1 << bytes.trailing_zeros())).into();
            // A raw buffer has no offset within an element: its index counts bytes.
            let counter = &mut address[if cx.is_undef(address[2]) { 1 } else { 2 }];
            let step = cx.u32(bytes).into();
            *counter = match cx.bits(*counter) {
                Some(known) => cx.u32((known as u32).wrapping_add(bytes)).into(),
                None => self.build.binary(BinaryOp::Add, *counter, step),
            };
        }
        (address, [mask, alignment])
    }

    fn field_of(&self, user: Inst) -> Option<u16> {
        (0..=COMPONENTS as u16).find(|&field| self.build.body[user].op == Op::ExtractValue(FieldPath::single(field)))
    }

    /// Removes the call, and gives each extraction of a field its new value.
    fn replace_fields(mut self, value_of: impl Fn(&mut Self, u16) -> Value) {
        let mut users: Vec<Inst> = self.build.body.users(self.inst).collect();
        users.sort_unstable();
        for user in users {
            let field = self.field_of(user).expect("its users extract fields");
            let value = value_of(&mut self, field);
            self.build.body.replace(user, value);
        }
        self.build.body.remove(self.inst);
    }
}
