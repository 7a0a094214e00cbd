//! Functions, calls and returns.

use dxil_ir::{
    Attribute, AttributeKind, AttributeSlot, Body, Builder, CastOp, Const, Emit, Func, Function, Linkage, Module, Type,
    Value,
};
use dxil_shader::{DxOp, EmitDx, Facts, Stage, spaces};

use super::flow::{Scope, Together};
use super::statements::Statement;
use super::{Style, Writer};
use crate::dice::Dice;

/// Writes up to two internal functions and then the entry point, which it returns. Each may call those before it.
pub(super) fn write_all(module: &mut Module, dice: &Dice, style: &Style, facts: &Facts, globals: &[Const]) -> Func {
    let (mut functions, helper_count) =
        (Vec::new(), if style.statements.contains(&Statement::Call) { dice.below(3) as usize } else { 0 });
    for position in 0..=helper_count {
        let (cx, is_entry) = (&mut module.cx, position == helper_count);
        let function = if is_entry {
            Function::new("main", cx.types.function(Type::VOID, &[]))
        } else {
            let extras = [Type::I1, style.integer, style.float, cx.types.pointer(Type::I32, spaces::THREAD)];
            let signature = cx.types.function(Type::I32, &[Type::I32, dice.pick(&extras), Type::I32]);
            let mut helper = Function::new(&format!("helper{position}"), signature);
            helper.symbol.linkage = Linkage::Internal;
            helper
        };
        let inlining = dice.pick(&[AttributeKind::AlwaysInline, AttributeKind::NoInline, AttributeKind::NoUnwind]);
        let mode = style.denormal_mode.map(|mode| Attribute::String("fp32-denorm-mode".into(), mode.into()));
        let attributes = mode.into_iter().chain((!is_entry).then_some(Attribute::Flag(inlining)));
        let attributes = cx.attributes.intern(attributes.map(|attribute| (AttributeSlot::Function, attribute)));
        let func = cx.add_function(function);
        cx.globals[func].attributes = attributes;

        let (result, mut body) = (cx.signature(func).0, Body::new(cx.signature(func).1));
        let entry = body.append_block();
        let mut build = Builder::at_end(cx, &mut body, entry);
        let thread = if is_entry { thread_number(&mut build, dice, style) } else { build.body.arg(0) };
        let values = std::iter::once(thread).chain(build.body.args().skip(1).map(Value::from)).collect();
        let writer = Writer {
            build,
            dice,
            style,
            facts,
            globals,
            callees: &functions,
            result,
            thread,
            handles: Default::default(),
            scope: Scope { variables: Vec::new(), values },
            together: if is_entry { Together::Group } else { Together::Nobody },
            remaining: Together::Group,
            loops: Vec::new(),
            budget: if is_entry { 2 + dice.below(24 - 5 * style.depth) } else { dice.below(5) },
        };
        writer.write_body();
        module.bodies.insert(func, body);
        functions.push(func);
    }
    functions[helper_count]
}

fn thread_number(build: &mut Builder<'_>, dice: &Dice, style: &Style) -> Value {
    let zero = build.u32(0);
    if style.stage != Stage::Compute {
        let (column, vertex) = (build.cx.zero(Type::I8).into(), build.cx.undef(Type::I32).into());
        let number = build.dx(DxOp::LoadInput, Type::F32, &[zero, zero, column, vertex]);
        return build.cast(CastOp::FpToUi, number, Type::I32);
    }
    match dice.pick(&[DxOp::ThreadId, DxOp::ThreadIdInGroup, DxOp::FlattenedThreadIdInGroup]) {
        op @ DxOp::FlattenedThreadIdInGroup => build.dx(op, Type::I32, &[]),
        op => build.dx(op, Type::I32, &[zero]),
    }
}

impl Writer<'_> {
    fn write_body(mut self) {
        if self.result == Type::VOID {
            self.clear_shared_memory();
            let input = self.load_input(Type::I32);
            self.scope.values.push(input);
        } else if self.dice.one_in(2) {
            self.only_read_reference();
        }
        for ty in [Type::I32, Type::I32, self.any_type()] {
            let value = self.value(ty, 0);
            self.scope.variables.push(value);
        }
        while self.budget > 0 {
            self.statement();
        }
        self.write_return();
    }

    pub(super) fn write_return(&mut self) {
        for variable in self.scope.variables.clone().into_iter().skip(1) {
            self.observe(variable);
        }
        if self.result == Type::VOID {
            self.store_checksum();
            self.ret(None);
        } else {
            let result = if self.dice.one_in(4) { self.u32(1) } else { self.scope.variables[0] };
            self.ret(Some(result));
        }
    }

    /// A call of an earlier function, if there is one. Its first argument is always the thread's number.
    pub(super) fn call_helper(&mut self) -> Option<Value> {
        let callee = (!self.callees.is_empty()).then(|| self.dice.pick(self.callees))?;
        let (mut arguments, params) = (vec![self.thread], self.cx().signature(callee).1[1..].to_vec());
        for ty in params {
            arguments.push(if self.cx().types.pointee(ty).is_some() { self.reference() } else { self.value(ty, 1) });
        }
        Some(self.call(callee, &arguments))
    }
}
