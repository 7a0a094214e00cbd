//! Where a pointer points.

use dxil_ir::{Body, CastOp, ConstKind, Context, Global, Inst, Op, Type, Value};
use smallvec::SmallVec;

/// A variable in memory. Different ones never overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Object {
    /// An `alloca`.
    Local(Inst),
    /// A global variable.
    Global(Global),
}

/// A place within an [`Object`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Offset {
    /// This many bytes in, reached by constant indices and no cast. Two scalars at different offsets are disjoint.
    Exact(u64),
    /// Anywhere.
    Unknown,
    /// Outside the object, by constant indices.
    Outside,
}

/// What is known of where a pointer points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// The variable; `None` if it may be any in its address space.
    pub object: Option<Object>,
    /// The place within it.
    pub offset: Offset,
}

impl Address {
    /// Follows `pointer` back through indexing and casts.
    #[inline]
    pub fn of(cx: &Context, body: &Body, pointer: Value) -> Self {
        Self::follow(cx, body, pointer, Some(0))
    }

    /// The same for a pointer that is then moved by `bytes`.
    #[inline]
    fn follow(cx: &Context, body: &Body, mut pointer: Value, mut bytes: Option<i64>) -> Self {
        // Unreachable code may compute a pointer from itself.
        for _ in 0..=body.inst_bound() + dxil_ir::limits::NESTING as usize {
            let expression: SmallVec<[Value; 4]>;
            let (op, operands) = match (body.definition(pointer), cx.const_kind(pointer)) {
                (Some(definition), _) => definition,
                (_, Some(ConstKind::Expr(expr))) => {
                    expression = expr.operands.iter().map(|&operand| operand.into()).collect();
                    (expr.op, &expression[..])
                }
                (_, Some(&ConstKind::Global(global))) => return Self::within(cx, body, Object::Global(global), bytes),
                _ => break,
            };
            match (op, pointer.as_inst()) {
                (Op::Alloca(_), Some(local)) => return Self::within(cx, body, Object::Local(local), bytes),
                (Op::Gep, _) => bytes = bytes.and_then(|bytes| bytes.checked_add(gep_bytes(cx, body, operands)?)),
                (Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast), _) => bytes = None,
                _ => break,
            }
            pointer = operands[0];
        }
        Self { object: None, offset: Offset::Unknown }
    }

    #[inline]
    fn within(cx: &Context, body: &Body, object: Object, bytes: Option<i64>) -> Self {
        let offset = match bytes.and_then(|bytes| Some((bytes, object.ty(cx, body)?))) {
            Some((bytes, ty)) => match (u64::try_from(bytes), cx.layout.size(&cx.types, ty)) {
                // An array without a size, as of resources, has no end.
                (_, 0) => Offset::Unknown,
                (Ok(bytes), size) if bytes < size => Offset::Exact(bytes),
                _ => Offset::Outside,
            },
            None => Offset::Unknown,
        };
        Self { object: Some(object), offset }
    }

    /// The same, with an unknown offset unless an access of type `ty` is of one scalar.
    pub fn accessed_as(self, cx: &Context, ty: Type) -> Self {
        if cx.types.scalar(ty).is_some() { self } else { Self { offset: Offset::Unknown, ..self } }
    }

    /// Whether scalars at the two addresses may overlap.
    pub fn may_alias(self, other: Self) -> bool {
        match (self.object.zip(other.object), self.offset, other.offset) {
            (Some((a, b)), ..) if a != b => false,
            (Some(_), Offset::Exact(a), Offset::Exact(b)) => a == b,
            _ => true,
        }
    }
}

impl Object {
    /// The variable that `pointer` points into, if that is known.
    pub fn of(cx: &Context, body: &Body, pointer: Value) -> Option<Self> {
        Address::follow(cx, body, pointer, None).object
    }

    /// The type of its content; `None` for an `alloca` of several.
    #[inline]
    pub fn ty(self, cx: &Context, body: &Body) -> Option<Type> {
        match self {
            Self::Local(local) => {
                cx.types.pointee(body[local].ty).filter(|_| cx.bits(body.operands(local)[0]) == Some(1))
            }
            Self::Global(global) => Some(cx.globals[global].ty()),
        }
    }

    /// Whether nothing can write it.
    pub fn is_constant(self, cx: &Context) -> bool {
        matches!(self, Self::Global(global) if cx.globals[global].constant)
    }
}

/// How far a `getelementptr` moves its pointer, if its indices are constant.
fn gep_bytes(cx: &Context, body: &Body, operands: &[Value]) -> Option<i64> {
    let (mut ty, mut bytes) = (cx.type_of(body, operands[0]), 0i64);
    for &index in &operands[1..] {
        let index = cx.signed(index)?;
        let member = cx.types.pointee(ty).or_else(|| cx.types.member(ty, index as u64))?;
        let step = match index {
            0 => 0,
            _ if cx.types.as_struct(ty).is_some() => {
                cx.layout.member_offset(&cx.types, ty, index as u64).try_into().ok()?
            }
            _ => index.checked_mul(cx.layout.size(&cx.types, member).try_into().ok()?)?,
        };
        (ty, bytes) = (member, bytes.checked_add(step)?);
    }
    Some(bytes)
}
