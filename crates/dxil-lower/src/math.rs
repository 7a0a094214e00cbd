//! The words that formulas are written in. Each works on floats and integers, as scalars and as native vectors.

use dxil_ir::{BinaryOp, CastOp, Emit, Predicate, Type, Value};
use dxil_shader::{DxOp, EmitDx, OpType};

pub(crate) trait Math<'a>: Emit<'a> + Sized {
    /// The type of a scalar, or of a vector's elements.
    fn element_of(&mut self, value: Value) -> Type {
        let ty = self.type_of(value);
        self.builder().cx.types.lane(ty)
    }

    fn is_float(&mut self, value: Value) -> bool {
        matches!(self.element_of(value), Type::F16 | Type::F32 | Type::F64)
    }

    /// `number` in the type of `like`.
    fn constant(&mut self, like: Value, number: f64) -> Value {
        let (ty, element, is_float) = (self.type_of(like), self.element_of(like), self.is_float(like));
        let cx = &mut *self.builder().cx;
        let scalar = match cx.types.int_width(element) {
            Some(_) => cx.scalar(element, number as i64 as u64),
            None if is_float => cx.float(element, number),
            None => cx.undef(element),
        };
        cx.types.vector_len(ty).map_or(scalar, |len| cx.aggregate(ty, &vec![scalar; len as usize])).into()
    }

    /// A conversion of each element.
    fn change(&mut self, op: CastOp, value: Value, element: Type) -> Value {
        let shape = self.type_of(value);
        let ty = self.builder().cx.types.shaped_like(shape, element);
        if ty == shape { value } else { self.cast(op, value, ty) }
    }

    fn add(&mut self, a: Value, b: Value) -> Value {
        let op = if self.is_float(a) { BinaryOp::FAdd } else { BinaryOp::Add };
        self.binary(op, a, b)
    }

    fn sub(&mut self, a: Value, b: Value) -> Value {
        let op = if self.is_float(a) { BinaryOp::FSub } else { BinaryOp::Sub };
        self.binary(op, a, b)
    }

    fn mul(&mut self, a: Value, b: Value) -> Value {
        let op = if self.is_float(a) { BinaryOp::FMul } else { BinaryOp::Mul };
        self.binary(op, a, b)
    }

    fn div(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::FDiv, a, b)
    }

    fn and(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::And, a, b)
    }

    fn or(&mut self, a: Value, b: Value) -> Value {
        self.binary(BinaryOp::Or, a, b)
    }

    /// `x op number`.
    fn with(&mut self, x: Value, op: BinaryOp, number: impl Into<f64>) -> Value {
        let number = self.constant(x, number.into());
        self.binary(op, x, number)
    }

    /// `x * factor`, of a float.
    fn times(&mut self, x: Value, factor: f64) -> Value {
        self.with(x, BinaryOp::FMul, factor)
    }

    /// `number - x`.
    fn subtract_from(&mut self, number: f64, x: Value) -> Value {
        let number = self.constant(x, number);
        self.sub(number, x)
    }

    fn negate(&mut self, x: Value) -> Value {
        self.subtract_from(-0.0, x)
    }

    fn reciprocal(&mut self, x: Value) -> Value {
        let one = self.constant(x, 1.0);
        self.div(one, x)
    }

    /// `x predicate number`.
    fn test(&mut self, x: Value, predicate: Predicate, number: f64) -> Value {
        let number = self.constant(x, number);
        self.compare(predicate, x, number)
    }

    /// `a < b`, of floats or signed integers.
    fn less(&mut self, a: Value, b: Value) -> Value {
        let predicate = if self.is_float(a) { Predicate::FOlt } else { Predicate::Slt };
        self.compare(predicate, a, b)
    }

    fn is_negative(&mut self, x: Value) -> Value {
        let zero = self.constant(x, 0.0);
        self.less(x, zero)
    }

    fn is_nonzero(&mut self, x: Value) -> Value {
        match self.element_of(x) {
            Type::I1 => x,
            Type::F16 | Type::F32 | Type::F64 => self.test(x, Predicate::FUne, 0.0),
            _ => self.test(x, Predicate::Ne, 0.0),
        }
    }

    /// `condition ? number : otherwise`.
    fn unless(&mut self, condition: Value, number: f64, otherwise: Value) -> Value {
        let number = self.constant(otherwise, number);
        self.select(condition, number, otherwise)
    }

    /// A call of `op`, declared for the type of its overloaded arguments, or else of its result.
    fn apply(&mut self, op: DxOp, args: &[Value]) -> Value {
        let info = op.info();
        let overload = match info.params.iter().zip(args).find(|(param, _)| param.ty == OpType::Overload) {
            Some((_, &arg)) => self.type_of(arg),
            None => {
                let types = &self.builder().cx.types;
                let is_allowed = |&ty: &Type| info.overloads.allows(types, 0, ty);
                [Type::I32, Type::F32, Type::I1, Type::F64].into_iter().find(is_allowed).unwrap_or(Type::VOID)
            }
        };
        self.dx(op, overload, args)
    }

    /// The first `N` members of a struct.
    fn members<const N: usize>(&mut self, aggregate: Value) -> [Value; N] {
        std::array::from_fn(|index| self.extract_value(aggregate, index as u16))
    }
}

impl<'a, E: Emit<'a>> Math<'a> for E {}
