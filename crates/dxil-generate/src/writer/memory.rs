//! Local and static variables and constant tables. Each is filled before it is read, and indexed within its bounds.

use dxil_ir::{AddressSpace, Const, Context, Emit, Flags, Linkage, Op, Predicate, Type, Value, Variable};
use dxil_shader::spaces;

use super::values::constant;
use super::{Style, Writer};
use crate::dice::Dice;

/// Adds an internal variable, and gives its address.
pub(super) fn declare(cx: &mut Context, name: &str, space: AddressSpace, content: Const, constant: bool) -> Const {
    let mut variable = Variable::new(name, cx.constants.ty(content), space);
    (variable.symbol.linkage, variable.initializer, variable.constant) = (Linkage::Internal, Some(content), constant);
    let global = cx.add_variable(variable);
    cx.globals.variable_address(global)
}

pub(super) fn declare_globals(cx: &mut Context, dice: &Dice, style: &Style) -> Vec<Const> {
    let mut globals = Vec::new();
    for _ in 0..dice.below(3) {
        let element = dice.pick(&[Type::I32, Type::I32, style.integer, style.float]);
        let members: Vec<Const> = (0..dice.pick(&[1, 2, 4])).map(|_| constant(cx, dice, element)).collect();
        let array = cx.types.array(element, members.len() as u64);
        let content = if let [only] = members[..] { only } else { cx.aggregate(array, &members) };
        let is_table = dice.one_in(3);
        for _ in 0..1 + u32::from(is_table && dice.one_in(2)) {
            globals.push(declare(cx, "global", spaces::THREAD, content, is_table));
        }
    }
    globals
}

impl Writer<'_> {
    pub(super) fn memory_statement(&mut self) {
        let Some(object) = self.object(|_| true).filter(|_| !self.dice.one_in(5)) else {
            let local = self.new_local(self.any_number_type());
            return self.scope.values.push(local);
        };
        let mut pointer = self.element_of(object);
        for _ in 0..1 + self.dice.below(3) {
            let ty = self.pointee(pointer);
            if self.is_writable(object) && self.dice.one_in(2) {
                let value = self.value(ty, 1);
                self.store(pointer, value);
            } else {
                let value = self.load(pointer);
                self.scope.values.push(value);
                self.observe(value);
            }
            if self.dice.one_in(2) {
                pointer = self.element_of(object);
            }
        }
    }

    pub(super) fn load_from_memory(&mut self, ty: Type) -> Option<Value> {
        let object = self.object(|element| element == ty)?;
        let pointer = self.element_of(object);
        Some(self.load(pointer))
    }

    /// A pointer to an `i32` that a callee may write.
    pub(super) fn reference(&mut self) -> Value {
        let object = self.object(|element| element == Type::I32).filter(|&object| self.is_writable(object));
        let object = object.unwrap_or_else(|| self.new_local(Type::I32));
        self.element_of(object)
    }

    /// The condition of DXC's guard on a `break`, which always holds.
    pub(super) fn break_guard(&mut self) -> Value {
        const NAME: &str = "dx.break.cond";
        let cx = self.cx();
        let known = cx.globals.variable_named(NAME).map(|global| cx.globals.variable_address(global));
        let variable = known.unwrap_or_else(|| {
            let ty = cx.types.array(Type::I32, 1);
            let content = cx.zero(ty);
            declare(cx, NAME, spaces::THREAD, content, true)
        });
        let zero = self.u32(0);
        let pointer = self.element_at(variable.into(), zero);
        let value = self.load(pointer);
        self.compare(Predicate::Eq, value, zero)
    }

    /// A variable in scope, whose scalars have a wanted type.
    fn object(&self, is_wanted: impl Fn(Type) -> bool) -> Option<Value> {
        let (cx, types) = (&*self.build.cx, &self.build.cx.types);
        let fits = |ty| types.pointee(ty).is_some_and(|content| is_wanted(types.member(content, 0).unwrap_or(content)));
        let global = (!self.globals.is_empty()).then(|| self.dice.pick(self.globals));
        let global = global.filter(|&global| fits(cx.constants.ty(global))).map(Value::from);
        let [first, second] = self.dice.shuffled(self.known_with(fits), global);
        first.or(second)
    }

    fn is_writable(&self, object: Value) -> bool {
        self.build.cx.as_global(object).is_none_or(|global| !self.build.cx.globals[global].constant)
    }

    fn pointee(&mut self, pointer: Value) -> Type {
        let ty = self.type_of(pointer);
        self.cx().types.pointee(ty).expect("it is a pointer")
    }

    fn new_local(&mut self, element: Type) -> Value {
        let (len, is_table) = (self.dice.pick(&[1, 2, 2, 4]), self.dice.one_in(3));
        let ty = if len == 1 { element } else { self.cx().types.array(element, len.into()) };
        let local = self.alloca(ty);
        for index in 0..len {
            let index = self.u32(index);
            let pointer = if len == 1 { local } else { self.element_at(local, index) };
            if self.dice.one_in(16) {
                let undef = self.cx().undef(element).into();
                self.store(pointer, undef);
            }
            let value = if is_table { self.constant(element) } else { self.value(element, 0) };
            self.store(pointer, value);
        }
        local
    }

    /// A pointer to a scalar in `object`.
    fn element_of(&mut self, object: Value) -> Value {
        let content = self.pointee(object);
        let Some(len) = self.cx().types.member_count(content) else { return object };
        let index = if self.dice.one_in(2) { self.constant(Type::I32) } else { self.value(Type::I32, 0) };
        let index = self.masked(index, len - 1);
        self.element_at(object, index)
    }

    /// A pointer to an element of an array: an instruction, or perhaps a constant.
    pub(super) fn element_at(&mut self, array: Value, index: Value) -> Value {
        let zero = self.u32(0);
        let pointer = self.gep(array, &[zero, index]);
        let constants = [array, zero, index].map(Value::as_const);
        let (Some(inst), [Some(array), Some(zero), Some(index)]) = (pointer.as_inst(), constants) else {
            return pointer;
        };
        if self.dice.one_in(4) {
            return pointer;
        }
        let ty = self.type_of(pointer);
        self.build.body.remove(inst);
        self.cx().const_expr(ty, Op::Gep, Flags::IN_BOUNDS, &[array, zero, index]).into()
    }
}
