//! Calls that hold on to a value while its function is rewritten. None outlasts lowering.

use dxil_ir::{AttributeKind, Body, Builder, Context, Emit, Func, Inst, Type, Value};
use dxil_shader::markers::declare;

/// A family of such calls, by the start of its names.
#[derive(Clone, Copy)]
pub(crate) struct Marker(pub &'static str);

impl Marker {
    /// Adds a call that takes `value`, unless that is a constant.
    pub fn hold(self, build: &mut Builder<'_>, value: Value) {
        if !value.is_const() {
            let ty = build.type_of(value);
            let callee = self.holder(build.cx, ty);
            build.call(callee, &[value]);
        }
    }

    /// The function that such a call calls.
    pub fn holder(self, cx: &mut Context, ty: Type) -> Func {
        declare(cx, &self.name(ty), Type::VOID, &[ty], &[AttributeKind::NoUnwind])
    }

    /// The function of this family for values of type `ty`, whose calls may go if their results are not used.
    pub fn pure(self, cx: &mut Context, ty: Type, result: Type, params: &[Type]) -> Func {
        declare(cx, &self.name(ty), result, params, &[AttributeKind::NoUnwind, AttributeKind::ReadNone])
    }

    fn name(self, ty: Type) -> String {
        format!("{}{}", self.0, ty.index())
    }

    /// Adds a call that stands for the first of `values`. The others only tell something about it.
    pub fn wrap(self, build: &mut Builder<'_>, values: &[Value]) -> Value {
        let types: Vec<Type> = values.iter().map(|&value| build.type_of(value)).collect();
        let callee = self.pure(build.cx, types[0], types[0], &types);
        build.call(callee, values)
    }

    /// The calls in a function.
    pub fn calls(self, cx: &Context, body: &Body) -> Vec<Inst> {
        cx.globals.calls_of_family(self.0, body)
    }
}
