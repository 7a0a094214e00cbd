//! Constants. A bad one is only an error where it is used: the table keeps all that were ever made.

use smallvec::SmallVec;

use super::operations::{self, is_data};
use super::{Check, ensure};
use crate::{Const, ConstExpr, ConstKind, Context, InstData, Op, Type, Value};

/// The type of each constant that is well formed.
pub struct ConstantTypes<'a> {
    cx: &'a Context,
    types: Vec<Option<Type>>,
}

impl<'a> ConstantTypes<'a> {
    pub fn new(cx: &'a Context) -> Self {
        let mut table = Self { cx, types: Vec::with_capacity(cx.constants.all().len()) };
        for constant in cx.constants.all() {
            let is_sound = table.unsound_operand(constant).is_none() && table.check(constant).is_ok();
            table.types.push(is_sound.then(|| cx.constants.ty(constant)));
        }
        table
    }

    /// The type of `constant`, or what is wrong with it.
    #[inline]
    pub fn get(&self, constant: Const) -> Result<Type, &'static str> {
        self.types.get(constant.index()).copied().flatten().ok_or_else(|| self.fault(constant))
    }

    #[cold]
    fn fault(&self, constant: Const) -> &'static str {
        let foreign = "a constant belongs to another module";
        if constant.index() >= self.types.len() {
            return foreign;
        }
        let causes = std::iter::successors(Some(constant), |&outer| self.unsound_operand(outer));
        causes.last().and_then(|innermost| self.check(innermost).err()).unwrap_or(foreign)
    }

    fn unsound_operand(&self, constant: Const) -> Option<Const> {
        self.cx.constants[constant].operands().iter().copied().find(|operand| self.types[operand.index()].is_none())
    }

    fn check(&self, constant: Const) -> Check {
        let Context { constants, types, globals, .. } = self.cx;
        let ty = constants.ty(constant);
        ensure(ty.index() < types.all().len(), "a constant's type belongs to another module")?;
        let is_number = || types.is_float(ty) || types.int_width(ty).is_some();
        match &constants[constant] {
            ConstKind::Scalar(_) => ensure(is_number(), "a constant number is of a type that is no number"),
            ConstKind::Undef => ensure(is_data(types, ty), "undef is of a type that has no values"),
            ConstKind::Null => ensure(is_data(types, ty) && !is_number(), "a null constant has the wrong type"),
            ConstKind::Aggregate(members) => {
                let fits = |(&member, index)| types.member(ty, index) == Some(constants.ty(member));
                let complete = types.member_count(ty) == Some(members.len() as u64);
                ensure(complete && members.iter().zip(0..).all(fits), "a constant's members do not fit its type")
            }
            ConstKind::Global(variable) => ensure(globals.contains_variable(*variable), "it uses a removed variable"),
            ConstKind::Function(func) => {
                ensure(globals.contains_function(*func), "it uses a removed function")?;
                ensure(!globals[*func].name().starts_with("llvm."), "it takes the address of an intrinsic")
            }
            ConstKind::Expr(expr) => self.check_expression(ty, expr),
        }
    }

    fn check_expression(&self, ty: Type, expr: &ConstExpr) -> Check {
        let is_arithmetic = matches!(expr.op, Op::Binary(_) | Op::Cast(_) | Op::Compare(_) | Op::Select | Op::Gep);
        let is_on_vectors = matches!(expr.op, Op::ExtractElement | Op::InsertElement | Op::ShuffleVector);
        ensure(is_arithmetic || is_on_vectors, "bitcode has no constant expression of this kind")?;
        let operands: SmallVec<[Value; 4]> = expr.operands.iter().map(|&operand| operand.into()).collect();
        let types: SmallVec<[Type; 4]> = expr.operands.iter().map(|&operand| self.cx.constants.ty(operand)).collect();
        operations::check(self.cx, &InstData::new(expr.op, ty).with_flags(expr.flags), &operands, &types)
            .map_err(|_| "a constant expression's operands do not fit it")
    }
}
