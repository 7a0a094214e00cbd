//! A call, seen as a DXIL operation.

use dxil_ir::{Body, Context, Func, Op, Type, Value};
use smallvec::SmallVec;

use super::{DX_OP_PREFIX, DxOp, OpType, Param};

/// A call of a DXIL operation with as many arguments as the table asks for. Made for slice patterns:
/// `if let Some(DxCall { op: DxOp::FMax, args: &[a, b], .. }) = DxCall::of(cx, body, value)`.
#[derive(Clone, Copy, Debug)]
pub struct DxCall<'a> {
    /// The operation.
    pub op: DxOp,
    /// The arguments after the opcode.
    pub args: &'a [Value],
    /// The declaration that is called.
    pub callee: Func,
}

impl<'a> DxCall<'a> {
    /// The call that computes `value`, if it is of a DXIL operation.
    #[inline(always)]
    pub fn of(cx: &Context, body: &'a Body, value: impl Into<Value>) -> Option<Self> {
        let inst = value.into().as_inst()?;
        let Op::Call(callee) = body[inst].op else { return None };
        Self::of_call(cx, callee, body.operands(inst))
    }

    /// The same for an instruction that need not be in a body.
    #[inline(always)]
    pub fn from_parts(cx: &Context, op: Op, operands: &'a [Value]) -> Option<Self> {
        let Op::Call(callee) = op else { return None };
        Self::of_call(cx, callee, operands)
    }

    #[inline]
    fn of_call(cx: &Context, callee: Func, operands: &'a [Value]) -> Option<Self> {
        let (opcode, args) = operands.split_first()?;
        let op = DxOp::from_opcode(cx.bits(*opcode)?)?;
        (cx.globals[callee].name().starts_with(DX_OP_PREFIX) && args.len() == op.info().params.len()).then_some(Self {
            op,
            args,
            callee,
        })
    }

    /// The argument for a parameter, if the operation has it.
    #[inline]
    pub fn get(&self, param: Param) -> Option<Value> {
        Some(self.args[self.op.position(param)?])
    }

    /// The arguments for `count` parameters that follow each other, such as coordinates.
    pub fn run(&self, first: Param, count: usize) -> Option<&'a [Value]> {
        self.args.get(self.op.position(first)?..)?.get(..count)
    }

    /// The (first) type that the callee is declared for; void if the operation has no overloads.
    pub fn overload(&self, cx: &Context) -> Type {
        self.op.overload_of(cx, self.callee, 0)
    }

    /// Each type that the callee is declared for. Only matrix operations have several.
    pub fn overloads(&self, cx: &Context) -> SmallVec<[Type; 4]> {
        (0..self.op.info().overloads.count()).map(|dimension| self.op.overload_of(cx, self.callee, dimension)).collect()
    }
}

impl DxOp {
    /// Where a parameter is among the arguments after the opcode.
    #[inline]
    pub fn position(self, param: Param) -> Option<usize> {
        self.info().params.iter().position(|other| other.name == param)
    }

    fn overload_of(self, cx: &Context, callee: Func, dimension: usize) -> Type {
        let (info, (result, params)) = (self.info(), cx.signature(callee));
        let declared = info.params.iter().map(|param| param.ty).zip(params.iter().copied().skip(1));
        let mut slots = std::iter::once((info.result, result)).chain(declared);
        let found = slots.find_map(|(slot, ty)| match (slot, dimension) {
            (OpType::Overload, 0) | (OpType::Overload1, 1) | (OpType::Overload2, 2) | (OpType::Overload3, 3) => {
                Some(ty)
            }
            (OpType::SharedOverload1, 1) => cx.types.pointee(ty),
            (OpType::ResRet | OpType::CBufRet | OpType::Four | OpType::Nine, 0) => cx.types.member(ty, 0),
            _ => None,
        });
        let sole = || Type::SCALARS.into_iter().find(|&ty| info.overloads.allows(&cx.types, dimension, ty));
        found.or_else(sole).unwrap_or(Type::VOID)
    }
}
