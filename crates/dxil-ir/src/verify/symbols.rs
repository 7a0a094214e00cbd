//! Types, global variables and function declarations.

use super::constants::ConstantTypes;
use super::operations::is_data;
use super::{Check, Errors, attributes, ensure};
use crate::{
    AttributeKind, CastOp, Const, ConstKind, Context, DebugKind, Extras, Func, Linkage, Module, Op, Type, TypeKind,
    Types, Variable,
};

pub fn check_types(cx: &Context, errors: &mut Errors<'_>) {
    let types = &cx.types;
    for ty in types.all() {
        let is_valid = match &types[ty] {
            TypeKind::Int(bits) => *bits != 0,
            TypeKind::Pointer { pointee, .. } => !matches!(*pointee, Type::VOID | Type::LABEL | Type::METADATA),
            &TypeKind::Vector { element, len } => {
                len != 0 && types.is_sized(element) && types.member_count(element).is_none()
            }
            TypeKind::Function { result, params, .. } => {
                (*result == Type::VOID || is_data(types, *result))
                    && params.iter().all(|&param| param == Type::METADATA || is_data(types, param))
            }
            other => other.children().all(|member| is_data(types, member)),
        };
        if !is_valid {
            errors.in_module(format_args!("{} is not a valid type", types.display(ty)));
        }
    }
}

pub fn check_symbols(module: &Module, constants: &ConstantTypes<'_>, errors: &mut Errors<'_>) {
    let globals = &module.cx.globals;
    for variable in globals.variables().map(|global| &globals[global]) {
        if let Err(problem) = check_variable(&module.cx, variable, constants) {
            errors.in_module(format_args!("variable @{}: {problem}", variable.name()));
        }
    }
    for func in globals.functions() {
        if let Err(problem) = check_function(module, func) {
            errors.push(Some(func), None, problem);
        }
    }
    for (func, _) in module.bodies.iter().filter(|&(func, _)| !globals.contains_function(func)) {
        errors.push(Some(func), None, "the function was removed but still has code");
    }
}

fn check_declaration(linkage: Linkage) -> Check {
    ensure(matches!(linkage, Linkage::External | Linkage::ExternalWeak), "a declaration must have external linkage")
}

fn check_variable(cx: &Context, variable: &Variable, constants: &ConstantTypes<'_>) -> Check {
    let (types, linkage) = (&cx.types, variable.symbol.linkage);
    ensure(is_data(types, variable.ty()), "its type has no values")?;
    let Some(initializer) = variable.initializer else { return check_declaration(linkage) };
    ensure(constants.get(initializer)? == variable.ty(), "the initializer is of another type")?;
    let is_blank = cx.constants[initializer].is_zero() && !variable.constant;
    ensure(linkage != Linkage::Common || is_blank, "a common variable must be writable and start as zero")?;
    let element = types.as_array(variable.ty()).map(|(element, _)| element);
    ensure(linkage != Linkage::Appending || element.is_some(), "only arrays can have appending linkage")?;
    let is_well_formed_list = match variable.name() {
        "llvm.global_ctors" | "llvm.global_dtors" => element.is_some_and(|entry| is_constructor_entry(types, entry)),
        "llvm.used" | "llvm.compiler.used" => {
            let members = cx.constants[initializer].operands();
            !members.is_empty() && members.iter().all(|&member| is_named_symbol(cx, member))
        }
        _ => return Ok(()),
    };
    ensure(linkage == Linkage::Appending && is_well_formed_list, "it is not the appending list that LLVM expects")
}

/// `{ i32, void ()* }` or `{ i32, void ()*, i8* }`.
fn is_constructor_entry(types: &Types, entry: Type) -> bool {
    let Some(&[Type::I32, function, ref data @ ..]) = types.as_struct(entry).map(|entry| &*entry.fields) else {
        return false;
    };
    types.pointee(function).and_then(|ty| types.as_function(ty)) == Some((Type::VOID, &[]))
        && data.len() <= 1
        && data.iter().all(|&pointer| types.pointee(pointer) == Some(Type::I8))
}

fn is_named_symbol(cx: &Context, constant: Const) -> bool {
    match &cx.constants[constant] {
        ConstKind::Global(variable) => !cx.globals[*variable].name().is_empty(),
        ConstKind::Function(func) => !cx.globals[*func].name().is_empty(),
        ConstKind::Expr(expr) if matches!(expr.op, Op::Gep | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast)) => {
            is_named_symbol(cx, expr.operands[0])
        }
        _ => false,
    }
}

fn check_function(module: &Module, func: Func) -> Check {
    /// `fastcc`, `coldcc`, and those of PTX and OpenCL.
    const CONVENTIONS_WITHOUT_VARARGS: [u32; 5] = [8, 9, 71, 72, 77];

    let cx = &module.cx;
    let function = &cx.globals[func];
    let TypeKind::Function { result, params, variadic } = &cx.types[function.ty()] else {
        return Err("its type is no function type");
    };
    let linkage = function.symbol.linkage;
    ensure(!matches!(linkage, Linkage::Common | Linkage::Appending), "only variables can have this linkage")?;
    let takes_varargs = !CONVENTIONS_WITHOUT_VARARGS.contains(&function.calling_convention);
    ensure(!variadic || takes_varargs, "its calling convention has no variable arguments")?;
    attributes::check(cx, function.attributes, *result, params)?;
    let has = |kind| cx.attributes.has(function.attributes, kind);
    ensure(!has(AttributeKind::Builtin), "only a call can be 'builtin'")?;
    ensure(!has(AttributeKind::JumpTable) || function.symbol.unnamed_address, "'jumptable' needs 'unnamed_addr'")?;

    let intrinsic = function.name().strip_prefix("llvm.");
    match intrinsic {
        Some(_) => {
            ensure(fits_intrinsic(&cx.types, function.name(), *result, params), "wrong type for this intrinsic")?
        }
        None => ensure(!params.contains(&Type::METADATA), "only intrinsics take metadata")?,
    }
    let Some(body) = module.bodies.get(func) else {
        ensure(function.extras == Extras::NONE, "a declaration cannot have metadata")?;
        return check_declaration(linkage);
    };
    ensure(intrinsic.is_none(), "an intrinsic cannot be defined")?;
    let args = body.args().map(|arg| body.arg_type(arg));
    ensure(args.eq(params.iter().copied()), "its arguments are not those of its type")
}

/// The intrinsics that DXC emits have their types checked. Others are left to whoever would lower them.
fn fits_intrinsic(types: &Types, name: &str, result: Type, params: &[Type]) -> bool {
    let is_bytes = |ty| types.pointee(ty) == Some(Type::I8);
    let is_size = |ty| types.int_width(ty).is_some();
    let params_fit = match (DebugKind::from_name(name), name.split('.').nth(1)) {
        (Some(DebugKind::Declare), _) => params == [Type::METADATA; 3],
        (Some(DebugKind::Value), _) => params == [Type::METADATA, Type::I64, Type::METADATA, Type::METADATA],
        (_, Some("lifetime")) => matches!(*params, [Type::I64, pointer] if is_bytes(pointer)),
        (_, Some("memcpy" | "memmove")) => {
            matches!(*params, [to, from, size, Type::I32, Type::I1] if is_bytes(to) && is_bytes(from) && is_size(size))
        }
        (_, Some("memset")) => {
            matches!(*params, [to, Type::I8, size, Type::I32, Type::I1] if is_bytes(to) && is_size(size))
        }
        _ => return true,
    };
    params_fit && result == Type::VOID
}
