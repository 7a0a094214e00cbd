//! The calls, variables and attachments that mark places in the code, and compute nothing.

use dxil_ir::{AttributeKind, Context, Flags, Func, Function, InstData, Linkage, Op, Type, Value, Variable};

use crate::spaces;

/// The call that is a place to stop while compiling.
pub const NOOP: &str = "dx.noop";
/// The variable whose loads are places to stop in DXIL.
pub const NOTHING: &str = "dx.nothing.a";

/// The variable that says, before shader model 6.6, whether a pixel is a helper. A linker joins them by this name.
pub const HELPER_FLAG: &str = "dx.ishelper";
/// The attachment of an operation whose arithmetic must not be rearranged.
pub const PRECISE: &str = "dx.precise";
/// In a library, the attachment of a resource's address that differs between the lanes of a wave.
pub const NON_UNIFORM: &str = "dx.nonuniform";

/// The address of the zero in the marker variable `name`, which is added if need be.
pub fn marker(cx: &mut Context, name: &str) -> Value {
    let array = cx.types.array(Type::I32, 1);
    let fits = |variable: &Variable| variable.ty() == array && variable.space() == spaces::THREAD;
    let variable = cx.globals.variable_named(name).filter(|&it| fits(&cx.globals[it])).unwrap_or_else(|| {
        let mut variable = Variable::new(name, array, spaces::THREAD);
        (variable.symbol.linkage, variable.constant, variable.initializer) =
            (Linkage::Internal, true, Some(cx.zero(array)));
        cx.add_variable(variable)
    });
    let (pointer, zero) = (cx.types.pointer(Type::I32, spaces::THREAD), cx.u32(0));
    cx.const_expr(pointer, Op::Gep, Flags::IN_BOUNDS, &[cx.globals.variable_address(variable), zero, zero]).into()
}

/// The declaration of a marker call, which is added if need be.
pub fn declare(cx: &mut Context, name: &str, ty: Type, params: &[Type], attributes: &[AttributeKind]) -> Func {
    cx.globals.function_named(name).filter(|&func| cx.signature(func) == (ty, params)).unwrap_or_else(|| {
        let mut function = Function::new(name, cx.types.function(ty, params));
        function.attributes = cx.attributes.of_function(attributes);
        cx.add_function(function)
    })
}

/// A place to stop, while compiling.
pub fn noop(cx: &mut Context) -> InstData {
    InstData::new(Op::Call(declare(cx, NOOP, Type::VOID, &[], &[AttributeKind::Convergent])), Type::VOID)
}
