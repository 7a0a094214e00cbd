//! The state of one function's translation, and what all parts of it build with.

use std::fmt::Display;
use std::rc::Rc;

use dxil_analysis::PassError;
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{
    BinaryOp, Body, Builder, CastOp, ConstKind, Context, Emit, Flags, Func, Inst, InstData, Op, Type, Value, ValueKind,
    typing,
};
use dxil_shader::{Facts, Version};
use rustc_hash::FxHashMap;

use super::shape::{Leaf, LeafKind, Shapes};
use super::survey::{Origin, Survey};
use super::variables::Contents;
use super::{Components, Lowered, ModuleState, Place};
use crate::error::{error_at, plant_error};
use crate::options::Options;
use crate::stepping::Keeper;

/// Writes the new code of one function. As an [`Emit`] it folds constants, and fails rather than panics.
///
/// A parameter called `old` is a value of the high-level code, in [`source`](Self::source). All others are new.
pub(crate) struct Lowering<'a> {
    pub build: Builder<'a>,
    /// The high-level code.
    pub source: &'a Body,
    /// Whose code that is.
    pub func: Func,
    pub facts: &'a Facts,
    pub module: &'a mut ModuleState,
    pub(super) survey: &'a Survey,
    pub(super) values: SecondaryMap<Inst, Option<Lowered>>,
    pub(super) arguments: Vec<Lowered>,
    /// The static variables that are this function's own.
    pub(super) statics: FxHashMap<Origin, Place>,
    pub(super) contents: Contents,
    pub(super) keeper: Keeper,
    pub(super) error: Option<PassError>,
}

/// The target.
impl Lowering<'_> {
    #[inline]
    pub fn cx(&self) -> &Context {
        self.build.cx
    }

    #[inline]
    pub fn shapes(&self) -> &Shapes {
        &self.module.shapes
    }

    pub fn options(&self) -> Options {
        self.module.options
    }

    /// Whether the target is at least shader model 6.`minor`.
    pub fn has_model(&self, minor: u32) -> bool {
        self.facts.shader_model >= Version::new(6, minor)
    }

    /// Whether a value of this high-level type stays a real vector.
    #[inline]
    pub fn is_native(&self, ty: Type) -> bool {
        self.module.has_native_vectors && self.cx().types.vector_len(ty) > Some(1)
    }
}

/// Errors.
impl Lowering<'_> {
    /// Records an error at the current place, unless there is one already, and gives a value to go on with.
    #[cold]
    pub fn fail(&mut self, message: impl Display) -> Value {
        self.error.get_or_insert_with(|| error_at(self.build.cx, self.build.location, message));
        self.undef(Type::I32)
    }

    /// An error that only counts if this code is still there once constants have been folded.
    pub fn fail_if_reached(&mut self, message: impl Display) {
        plant_error(&mut self.build, &message.to_string());
    }
}

/// From the old values to the new.
impl Lowering<'_> {
    /// The high-level type of a value.
    #[inline]
    pub fn old_type(&self, old: Value) -> Type {
        self.cx().type_of(self.source, old)
    }

    /// What a type is made of, which has to be a leaf.
    #[inline]
    pub fn leaf(&mut self, ty: Type) -> Leaf {
        self.shapes().leaf(ty).unwrap_or_else(|| {
            let name = self.cx().types.display(ty).to_string();
            self.fail(format_args!("a scalar, vector or matrix is expected here, not a `{name}`"));
            Leaf { kind: LeafKind::Scalar, element: Type::I32, count: 1 }
        })
    }

    /// The type of the components of a value, where a bool is an `i1`.
    pub fn component_type(&mut self, ty: Type) -> Type {
        match self.leaf(ty) {
            Leaf { kind: LeafKind::Matrix { is_bool: true, .. }, .. } => Type::I1,
            leaf => leaf.element,
        }
    }

    #[inline]
    pub fn lowered(&mut self, old: Value) -> Lowered {
        let known = match old.kind() {
            ValueKind::Inst(inst) => match &self.values[inst] {
                // This copies faster than `clone`.
                Some(Lowered::Components(components)) => return Components::from_slice(components).into(),
                other => other.clone(),
            },
            ValueKind::Arg(arg) => self.arguments.get(arg.index()).cloned(),
            ValueKind::Const(constant) => Some(match self.cx().constants[constant] {
                ConstKind::Scalar(_) => old.into(),
                _ => self.lower_constant(constant),
            }),
            _ => None,
        };
        known.unwrap_or_else(|| self.fail("this operand has no value here").into())
    }

    /// The scalars of a value: as many as its type says, and at least one.
    #[inline]
    pub fn components(&mut self, old: Value) -> Components {
        let lowered = self.lowered(old);
        let mut components = self.split(lowered);
        if components.is_empty() && self.shapes().components(self.old_type(old)) != 0 {
            components.push(self.fail("this operand has no components"));
        }
        components
    }

    /// The first scalar of a value.
    #[inline]
    pub fn scalar(&mut self, old: Value) -> Value {
        let first = self.components(old).first().copied();
        first.unwrap_or_else(|| self.fail("a number is expected here"))
    }

    /// A value as one real vector.
    pub fn vector(&mut self, old: Value) -> Value {
        let lowered = self.lowered(old);
        self.join(lowered)
    }

    /// What a pointer points to.
    pub fn place(&mut self, old: Value) -> Place {
        Rc::unwrap_or_clone(self.shared_place(old))
    }

    /// The same, without a copy to change.
    #[inline]
    pub fn shared_place(&mut self, old: Value) -> Rc<Place> {
        match self.lowered(old) {
            Lowered::Place(place) => place,
            _ => self.nowhere("a pointer is expected here").into(),
        }
    }

    /// An integer of any width, as an `i32`.
    pub fn index(&mut self, old: Value) -> Value {
        let index = self.scalar(old);
        let (index, ty) = (self.defined(index), self.type_of(index));
        match self.cx().types.int_width(ty) {
            Some(32) => index,
            Some(1) => self.cast(CastOp::ZExt, index, Type::I32),
            Some(..32) => self.cast(CastOp::SExt, index, Type::I32),
            Some(_) => self.cast(CastOp::Trunc, index, Type::I32),
            None => self.fail("an index has to be an integer"),
        }
    }

    #[inline]
    pub fn split(&mut self, lowered: Lowered) -> Components {
        match lowered {
            Lowered::Components(components) => components,
            Lowered::Native(vector) => {
                let ty = self.type_of(vector);
                (0..self.cx().types.vector_len(ty).unwrap_or_default()).map(|lane| self.extract(vector, lane)).collect()
            }
            Lowered::Place(_) => Components::from_elem(self.fail("a pointer cannot be used as a value"), 1),
        }
    }

    pub fn join(&mut self, lowered: Lowered) -> Value {
        if let Lowered::Native(vector) = lowered {
            return vector;
        }
        let components = self.split(lowered);
        let Some(&first) = components.first() else { return self.fail("a vector is expected here") };
        let element = self.type_of(first);
        let ty = self.build.cx.types.vector(element, components.len() as u32);
        // The constants go in first, which takes no instruction.
        let undef = self.build.cx.undef(element);
        let constants: Vec<_> = components.iter().map(|component| component.as_const().unwrap_or(undef)).collect();
        let start = self.build.cx.aggregate(ty, &constants).into();
        (0..).zip(components).filter(|(_, component)| !component.is_const()).fold(start, |vector, (lane, component)| {
            let lane = self.u32(lane);
            self.op(Op::InsertElement, Flags::empty(), &[vector, component, lane])
        })
    }

    /// One lane of a real vector.
    pub fn extract(&mut self, vector: Value, lane: u32) -> Value {
        let lane = self.u32(lane);
        self.op(Op::ExtractElement, Flags::empty(), &[vector, lane])
    }
}

/// Small pieces of new code.
impl Lowering<'_> {
    pub fn undef(&mut self, ty: Type) -> Value {
        self.build.cx.undef(ty).into()
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        self.build.cx.zero(ty).into()
    }

    /// `value`, or zero for `undef`, which DXIL forbids in arithmetic.
    #[inline]
    pub fn defined(&mut self, value: Value) -> Value {
        match value.as_const() {
            Some(undef) if self.cx().is_undef(undef) => self.zero(self.cx().constants.ty(undef)),
            _ => value,
        }
    }

    #[inline]
    pub fn define_all(&mut self, values: &mut [Value]) {
        values.iter_mut().for_each(|value| *value = self.defined(*value));
    }

    /// `a + b` of two `i32`s, without an instruction if either is zero.
    pub fn offset(&mut self, a: Value, b: Value) -> Value {
        match (self.cx().bits(a), self.cx().bits(b)) {
            (Some(0), _) => b,
            (_, Some(0)) => a,
            _ => self.binary(BinaryOp::Add, a, b),
        }
    }

    /// `index * factor` of an `i32`.
    pub fn scale(&mut self, index: Value, factor: u32) -> Value {
        let constant = self.u32(factor);
        if factor == 1 { index } else { self.binary(BinaryOp::Mul, index, constant) }
    }

    /// Says that all arithmetic behind `value` is `precise`.
    pub fn keep_precise(&mut self, value: Value) {
        crate::precise::mark(&mut self.build, value);
    }
}

impl<'a> Emit<'a> for Lowering<'a> {
    #[inline]
    fn builder(&mut self) -> &mut Builder<'a> {
        &mut self.build
    }

    #[inline]
    fn emit(&mut self, data: InstData, operands: &[Value]) -> Value {
        if self.error.is_some() {
            return self.undef(if data.ty == Type::VOID { Type::I32 } else { data.ty });
        }
        if let Err(problem) = dxil_ir::check_operation(self.build.cx, self.build.body, &data, operands) {
            return self.fail(format_args!("the operands do not fit this operation: {problem}"));
        }
        match dxil_opt::lowering::fold(self.build.cx, self.build.body, &data, operands) {
            Some(constant) => constant.into(),
            None => self.build.emit(data, operands),
        }
    }

    #[inline]
    fn op(&mut self, op: Op, flags: Flags, operands: &[Value]) -> Value {
        match typing::result_type(self.build.cx, self.build.body, op, operands) {
            Some(ty) => self.emit(InstData::new(op, ty).with_flags(flags), operands),
            None => self.fail(format_args!("the operands do not fit a `{}`", op.name())),
        }
    }
}
