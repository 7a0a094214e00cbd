//! The start and the end of a function whose parameters are signatures.
//!
//! An input is read where the code reads it, so that an array of them needs no copy. An output is a variable until the
//! function returns, unless it has arrays and the code never reads it back. An input that the code writes is a
//! variable too.

use std::rc::Rc;

use dxil_ir::{AddressSpace, Emit, Predicate, Type, Value};
use dxil_shader::{DxOp, EmitDx, Passing};

use super::Port;
use super::signature::{Interface, Parameter};
use crate::translate::{Components, Lowered, Lowering, Place, Root, transposed};

/// At the start of a function: if it has signatures, sets its arguments and answers true.
pub(crate) fn enter(l: &mut Lowering<'_>) -> bool {
    let Some(interface) = interface_of(l) else { return false };
    for (position, parameter) in interface.parameters.iter().enumerate() {
        let ty = l.old_type(l.source.arg(position));
        let argument = match l.cx().types.pointee(ty) {
            Some(ty) => memory_of(l, position, parameter, ty).into(),
            None => Lowered::Components(value_of(l, parameter, ty)),
        };
        l.set_argument(position, argument);
    }
    true
}

/// Before each return, given the high-level result: if the function has signatures, writes its outputs and answers true.
pub(crate) fn leave(l: &mut Lowering<'_>, result: Option<Value>) -> bool {
    let Some(interface) = interface_of(l) else { return false };
    if let (Some(parameter), Some(result)) = (&interface.result, result) {
        let mut components = l.components(result);
        if let [channel] = &parameter.channels[..]
            && channel.member.is_transposed
        {
            components = transposed(&components, channel.member.columns);
        }
        l.write(&Port::place(parameter, l.old_type(result)), components);
    }
    for (position, parameter) in interface.parameters.iter().enumerate() {
        if matches!(parameter.passing, Passing::Out | Passing::InOut) {
            let variable = l.place(l.source.arg(position));
            if !matches!(variable.root, Root::Port(_)) {
                l.copy(&Port::place(parameter, variable.ty), &variable);
            }
        }
    }
    true
}

fn interface_of(l: &Lowering<'_>) -> Option<Interface> {
    l.module.entries.interfaces.get(&l.func).cloned()
}

/// What a pointer parameter points to.
fn memory_of(l: &mut Lowering<'_>, position: usize, parameter: &Rc<Parameter>, ty: Type) -> Place {
    use Passing::*;

    let outside = if parameter.passing == Payload { payload(l, ty) } else { Port::place(parameter, ty) };
    let is_variable = match parameter.passing {
        Out => !l.shapes().has_arrays(ty) || l.reads_parameter(position) || parameter.has_array_of_targets(),
        InOut => true,
        // A debugger can only show a variable.
        In if !l.module.is_optimizing && !l.shapes().has_arrays(ty) => true,
        In | InputPatch | OutputPatch | InputPrimitive | Payload => l.writes_parameter(position),
        _ => false,
    };
    if !is_variable {
        return outside;
    }
    let variable = l.parameter_variable(position, ty);
    if parameter.passing != Out {
        l.copy(&variable, &outside);
    }
    variable
}

fn payload(l: &mut Lowering<'_>, ty: Type) -> Place {
    let plain = l.plain_type(ty);
    let pointer = l.build.cx.types.pointer(plain, AddressSpace::default());
    Place::new(Root::Whole(l.dx(DxOp::GetMeshPayload, pointer, &[])), ty)
}

/// A parameter that is passed as a value, with a matrix by rows and a bool as an `i1`.
fn value_of(l: &mut Lowering<'_>, parameter: &Rc<Parameter>, ty: Type) -> Components {
    let mut components = l.read_components(&Port::place(parameter, ty));
    if l.component_type(ty) == Type::I1 {
        let zero = l.u32(0);
        components.iter_mut().for_each(|it| *it = l.compare(Predicate::Ne, *it, zero));
    }
    match &parameter.channels[..] {
        [channel] if channel.member.is_transposed => transposed(&components, channel.member.rows_of_one),
        _ => components,
    }
}
