//! Building calls of high-level operations, as a front end does.

use dxil_ir::{AttributeKind, Emit, Function, Type, Value};
use smallvec::SmallVec;

use super::{HIGH_LEVEL_PREFIX, HlOp};

/// Adds high-level operations to every [`Emit`].
///
/// ```
/// use dxil_ir::{Body, Builder, Context, Type};
/// use dxil_shader::{EmitHl, HlCall, Intrinsic};
///
/// let (mut cx, mut body) = (Context::default(), Body::new(&[]));
/// let (two, block) = (cx.float(Type::F32, 2.0).into(), body.append_block());
/// let root = Builder::at_end(&mut cx, &mut body, block).hl(Intrinsic::Sqrt, Type::F32, &[two]);
///
/// let call = HlCall::of(&cx, &body, root).unwrap();
/// assert_eq!((call.intrinsic(), call.args), (Some(Intrinsic::Sqrt), &[two][..]));
/// assert_eq!(cx.globals[call.callee].symbol.name(), "dx.hl.op..float (i32, float)");
/// ```
pub trait EmitHl<'a>: Emit<'a> {
    /// A call of `op` that gives a `result`, with the arguments after the opcode. Its declaration is added if need be,
    /// and promises nothing about the memory that arguments point to.
    fn hl(&mut self, op: impl Into<HlOp>, result: Type, args: &[Value]) -> Value {
        let HlOp { group, opcode } = op.into();
        let operands: SmallVec<[Value; 8]> = std::iter::once(self.u32(opcode)).chain(args.iter().copied()).collect();
        let params: SmallVec<[Type; 8]> = operands.iter().map(|&operand| self.type_of(operand)).collect();
        let cx = &mut *self.builder().cx;
        let ty = cx.types.function(result, &params);
        let name = format!("{HIGH_LEVEL_PREFIX}{group}..{}", cx.types.display(ty));
        let callee = cx.globals.function_named(&name).unwrap_or_else(|| {
            let mut function = Function::new(&name, ty);
            function.attributes = cx.attributes.of_function(&[AttributeKind::NoUnwind]);
            cx.add_function(function)
        });
        self.call(callee, &operands)
    }
}

impl<'a, E: Emit<'a>> EmitHl<'a> for E {}
