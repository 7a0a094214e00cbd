//! The tables that all functions of a module share.

use crate::{
    AddressSpace, AttributeKind, Attributes, BinaryOp, Body, Const, ConstExpr, ConstKind, Constants, DataLayout,
    DebugKind, Extras, ExtrasTable, FieldPaths, Flags, Func, Function, Global, Globals, InstData, Meta, Metadata, Op,
    Scalar, Type, Types, Value, ValueKind, Variable, scalar,
};

/// Everything in a module but the functions' code. Passes mostly add to it.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// The target triple; `dxil-ms-dx` in DXIL.
    pub triple: String,
    /// Sizes and alignments.
    pub layout: DataLayout,
    /// The types.
    pub types: Types,
    /// The constants.
    pub constants: Constants,
    /// The global variables and function declarations.
    pub globals: Globals,
    /// The metadata.
    pub metadata: Metadata,
    /// The attribute lists.
    pub attributes: Attributes,
    /// What is attached to instructions.
    pub extras: ExtrasTable,
    /// The indices of `extractvalue` and `insertvalue`.
    pub field_paths: FieldPaths,
}

/// Making constants.
impl Context {
    /// The integer or float of type `ty` with these bits. Surplus high bits are dropped.
    #[inline]
    pub fn scalar(&mut self, ty: Type, bits: u64) -> Const {
        let mask = self.types.scalar(ty).map_or(u64::MAX, Scalar::mask);
        self.constants.scalar(ty, bits & mask)
    }

    /// An `i32`.
    #[inline]
    pub fn u32(&mut self, value: u32) -> Const {
        self.constants.scalar(Type::I32, value.into())
    }

    /// The float of type `ty` that is nearest to `value`.
    pub fn float(&mut self, ty: Type, value: f64) -> Const {
        let bits = self.types.scalar(ty).map_or(0, |scalar| scalar.from_f64(value));
        self.scalar(ty, bits)
    }

    /// `undef`.
    pub fn undef(&mut self, ty: Type) -> Const {
        Const::scalar_undef(ty).unwrap_or_else(|| self.constants.intern(ty, ConstKind::Undef))
    }

    /// The value of `ty` whose bits are all zero.
    pub fn zero(&mut self, ty: Type) -> Const {
        self.constants.zero(&self.types, ty)
    }

    /// The array, vector or struct of these members.
    pub fn aggregate(&mut self, ty: Type, members: &[Const]) -> Const {
        self.constants.aggregate(ty, members)
    }

    /// A constant expression with a result of type `ty`. As in LLVM, one on plain numbers is its result, so that a
    /// number has no second spelling to hide behind.
    pub fn const_expr(&mut self, ty: Type, op: Op, flags: Flags, operands: &[Const]) -> Const {
        if let Some(result) = self.evaluate(InstData::new(op, ty).with_flags(flags), operands) {
            return result;
        }
        self.constants.intern(ty, ConstKind::Expr(Box::new(ConstExpr { op, flags, operands: operands.into() })))
    }

    fn evaluate(&mut self, data: InstData, operands: &[Const]) -> Option<Const> {
        let to = self.types.scalar(data.ty)?;
        let (values, types): (Vec<Value>, Vec<Type>) =
            operands.iter().map(|&it| (Value::from(it), self.constants.ty(it))).unzip();
        let from = self.types.scalar(*types.first()?)?;
        crate::verify::operations::check(self, &data, &values, &types).ok()?;
        if operands.iter().any(|&operand| self.is_undef(operand)) {
            return Some(self.undef(data.ty));
        }
        let bits = match (data.op, &operands.iter().map(|&operand| self.bits(operand)).collect::<Option<Vec<_>>>()?[..])
        {
            (Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem), [_, 0]) => {
                return Some(self.undef(data.ty));
            }
            (Op::Binary(op), &[a, b]) => scalar::binary(op, from, a, b),
            (Op::Compare(predicate), &[a, b]) => scalar::compare(predicate, from, a, b).into(),
            (Op::Cast(op), &[value]) => scalar::cast(op, from, to, value),
            (Op::Select, &[condition, a, b]) => {
                if condition == 0 {
                    b
                } else {
                    a
                }
            }
            _ => return None,
        };
        Some(self.scalar(data.ty, bits))
    }

    /// A member of a constant array, vector or struct, if `index` is in range.
    pub fn member(&mut self, aggregate: Const, index: u64) -> Option<Const> {
        let ty = self.constants.ty(aggregate);
        let member_type = self.types.member(ty, index).filter(|_| Some(index) < self.types.member_count(ty))?;
        match &self.constants[aggregate] {
            ConstKind::Aggregate(members) => members.get(index as usize).copied(),
            ConstKind::Null => Some(self.zero(member_type)),
            ConstKind::Undef => Some(self.undef(member_type)),
            _ => None,
        }
    }
}

/// Asking about values.
impl Context {
    /// The type of a value in `body`.
    #[inline]
    pub fn type_of(&self, body: &Body, value: Value) -> Type {
        match value.kind() {
            ValueKind::Inst(inst) => body[inst].ty,
            ValueKind::Const(constant) => self.constants.ty(constant),
            ValueKind::Arg(arg) => body.arg_type(arg),
            ValueKind::Block(_) => Type::LABEL,
            ValueKind::Meta(_) => Type::METADATA,
        }
    }

    /// The bytes of a type, by the module's [layout](DataLayout::size).
    #[inline]
    pub fn size_of(&self, ty: Type) -> u64 {
        self.layout.size(&self.types, ty)
    }

    /// What kind of constant `value` is, if it is one.
    #[inline]
    pub fn const_kind(&self, value: impl Into<Value>) -> Option<&ConstKind> {
        Some(&self.constants[value.into().as_const()?])
    }

    /// The bits of a constant integer (zero-extended) or float.
    #[inline]
    pub fn bits(&self, value: impl Into<Value>) -> Option<u64> {
        match self.const_kind(value)? {
            ConstKind::Scalar(bits) => Some(*bits),
            _ => None,
        }
    }

    /// A constant integer, sign-extended.
    #[inline]
    pub fn signed(&self, value: impl Into<Value>) -> Option<i64> {
        let constant = value.into().as_const()?;
        Some(self.types.scalar(self.constants.ty(constant))?.to_i64(self.bits(constant)?))
    }

    /// A constant float, exactly.
    #[inline]
    pub fn float_value(&self, value: impl Into<Value>) -> Option<f64> {
        let constant = value.into().as_const()?;
        let scalar = self.types.scalar(self.constants.ty(constant)).filter(|scalar| scalar.is_float())?;
        Some(scalar.to_f64(self.bits(constant)?))
    }

    /// Whether `value` is `undef`.
    #[inline]
    pub fn is_undef(&self, value: impl Into<Value>) -> bool {
        matches!(self.const_kind(value), Some(ConstKind::Undef))
    }

    /// The variable that `value` is the address of.
    #[inline]
    pub fn as_global(&self, value: impl Into<Value>) -> Option<Global> {
        match self.const_kind(value)? {
            ConstKind::Global(global) => Some(*global),
            _ => None,
        }
    }
}

/// Metadata.
impl Context {
    /// The bits of the integer or float that `meta` is.
    pub fn meta_bits(&self, meta: Meta) -> Option<u64> {
        self.bits(self.metadata.as_const(meta)?)
    }

    /// The node that is attached under the kind called `name`.
    #[inline]
    pub fn attached(&self, extras: Extras, name: &str) -> Option<Meta> {
        if extras == Extras::NONE {
            return None;
        }
        self.extras.attachment(extras, self.metadata.find_attachment_kind(name)?)
    }

    /// `extras`, with a tuple of these operands attached under the kind called `name`.
    pub fn attach(&mut self, extras: Extras, name: &str, operands: &[Option<Meta>]) -> Extras {
        let (kind, node) = (self.metadata.attachment_kind(name), self.metadata.tuple(operands));
        self.extras.with_attachment(extras, kind, Some(node))
    }
}

/// Declaring symbols.
impl Context {
    /// Adds a variable. If its name is taken, it gets a numbered suffix.
    pub fn add_variable(&mut self, variable: Variable) -> Global {
        let pointer = self.types.pointer(variable.ty(), variable.space());
        self.globals.add_variable(variable, |global| self.constants.intern(pointer, ConstKind::Global(global)))
    }

    /// Adds a function's declaration. If its name is taken, it gets a numbered suffix.
    pub fn add_function(&mut self, function: Function) -> Func {
        let pointer = self.types.pointer(function.ty(), AddressSpace::default());
        self.globals.add_function(function, |func| self.constants.intern(pointer, ConstKind::Function(func)))
    }

    /// The result and parameter types of a function.
    #[inline]
    pub fn signature(&self, func: Func) -> (Type, &[Type]) {
        self.types.as_function(self.globals[func].ty()).expect("a function has a function type")
    }

    /// The declaration that debug records of this kind call, added if need be.
    pub fn debug_intrinsic(&mut self, kind: DebugKind) -> Func {
        self.globals.function_named(kind.name()).unwrap_or_else(|| {
            let params: &[Type] = match kind {
                DebugKind::Declare => &[Type::METADATA; 3],
                DebugKind::Value => &[Type::METADATA, Type::I64, Type::METADATA, Type::METADATA],
            };
            let mut function = Function::new(kind.name(), self.types.function(Type::VOID, params));
            function.attributes = self.attributes.of_function(&[AttributeKind::NoUnwind, AttributeKind::ReadNone]);
            self.add_function(function)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expression_on_numbers_is_its_result() {
        let mut cx = Context::default();
        let (zero, one, undef) = (cx.u32(0), cx.u32(1), cx.undef(Type::I32));
        let mut binary = |op, a, b| cx.const_expr(Type::I32, Op::Binary(op), Flags::empty(), &[a, b]);
        assert_eq!(binary(BinaryOp::Sub, one, one), zero);
        assert_eq!(binary(BinaryOp::Add, undef, one), undef);
        assert_eq!(binary(BinaryOp::UDiv, one, zero), undef);
    }
}
