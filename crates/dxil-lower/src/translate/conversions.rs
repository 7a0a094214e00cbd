//! Changing the types of components.

use dxil_ir::{CastOp, Emit, Type, Value};

use super::{Components, Lowering};
use crate::math::Math;

impl Lowering<'_> {
    /// HLSL's conversion of a number.
    pub fn convert(&mut self, value: Value, from_unsigned: bool, to: Type, to_unsigned: bool) -> Value {
        let (from, types) = (self.type_of(value), &self.build.cx.types);
        let (Some(source), Some(target)) = (types.scalar(types.lane(from)), types.scalar(types.lane(to))) else {
            return self.fail("only numbers can be converted");
        };
        let (is_wider, from_unsigned) = (target.bits() > source.bits(), from_unsigned || source.bits() == 1);
        let op = match (source.is_float(), target.is_float()) {
            _ if from == to => return value,
            _ if target.bits() == 1 => return self.truth(value),
            (true, true) if is_wider => CastOp::FpExt,
            (true, true) => CastOp::FpTrunc,
            (true, false) if to_unsigned => CastOp::FpToUi,
            (true, false) => CastOp::FpToSi,
            (false, true) if from_unsigned => CastOp::UiToFp,
            (false, true) => CastOp::SiToFp,
            (false, false) if !is_wider => CastOp::Trunc,
            (false, false) if from_unsigned => CastOp::ZExt,
            (false, false) => CastOp::SExt,
        };
        let value = self.defined(value);
        self.cast(op, value, to)
    }

    /// Whether a number is not zero.
    pub fn truth(&mut self, number: Value) -> Value {
        let number = self.defined(number);
        self.is_nonzero(number)
    }

    /// A scalar as another type of its size.
    #[inline]
    pub fn same_bits(&mut self, value: Value, ty: Type) -> Value {
        let from = self.type_of(value);
        let bits = |ty| self.cx().types.scalar(ty).map(|scalar| scalar.bits());
        match from {
            _ if from == ty => value,
            Type::I1 if ty == Type::I32 => self.cast(CastOp::ZExt, value, ty),
            _ if bits(from).is_some() && bits(from) == bits(ty) => self.cast(CastOp::Bitcast, value, ty),
            _ => {
                let types = &self.cx().types;
                let message = format!("a `{}` cannot stand for a `{}`", types.display(from), types.display(ty));
                self.fail(message);
                self.undef(ty)
            }
        }
    }

    /// The components of a value of type `ty`, given those that memory has for it.
    pub fn registers_from_memory(&mut self, mut components: Components, ty: Type) -> Components {
        let Some(leaf) = self.shapes().leaf(ty) else { return components };
        if components.len() < leaf.count as usize {
            let missing = self.fail("this loads more components than its source has");
            components.resize(leaf.count as usize, missing);
        }
        components.truncate(leaf.count as usize);
        let wanted = self.component_type(ty);
        for component in &mut components {
            *component = if wanted == Type::I1 { self.truth(*component) } else { self.same_bits(*component, wanted) };
        }
        components
    }
}
