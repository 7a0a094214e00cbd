//! The declarations of operations, and building calls of them.

use std::fmt::Write;

use dxil_ir::{AddressSpace, Context, Emit, Func, Function, Scalar, Type, Types, Value};
use smallvec::SmallVec;

use super::{DX_OP_PREFIX, DxOp, OpType, Param};
use crate::spaces;

impl DxOp {
    /// The name of the declaration for these overload types.
    pub fn function_name(self, types: &Types, overloads: &[Type]) -> String {
        let mut name = String::with_capacity(64);
        name.extend([DX_OP_PREFIX, self.info().class]);
        for &overload in overloads.iter().filter(|&&ty| ty != Type::VOID) {
            name.push('.');
            push_overload_name(&mut name, types, overload);
        }
        name
    }

    /// The declaration for these overload types, added if need be.
    pub fn declare(self, cx: &mut Context, overloads: &[Type]) -> Func {
        let name = self.function_name(&cx.types, overloads);
        cx.globals.function_named(&name).unwrap_or_else(|| {
            let mut function = Function::new(&name, self.function_type(cx, overloads));
            function.attributes = cx.attributes.of_function(self.info().declared.attributes());
            cx.add_function(function)
        })
    }

    /// The type of the declaration for these overload types.
    pub fn function_type(self, cx: &mut Context, overloads: &[Type]) -> Type {
        let result = self.info().result.resolve(cx, overloads);
        let params = self.info().params.iter().map(|param| param.ty.resolve(cx, overloads));
        let params: SmallVec<[Type; 20]> = std::iter::once(Type::I32).chain(params).collect();
        cx.types.function(result, &params)
    }
}

fn push_overload_name(name: &mut String, types: &Types, ty: Type) {
    let ty = types.pointee(ty).unwrap_or(ty);
    if let Some(len) = types.vector_len(ty) {
        _ = write!(name, "v{len}");
    }
    _ = match (types.scalar(types.lane(ty)), types.struct_name(ty)) {
        (Some(Scalar::F32), _) => name.write_str("f32"),
        (Some(Scalar::Int(32)), _) => name.write_str("i32"),
        (Some(scalar), _) => write!(name, "{}{}", if scalar.is_float() { 'f' } else { 'i' }, scalar.bits()),
        (None, Some(struct_name)) => match struct_name.strip_prefix("dx.types.LinAlgMatrix") {
            Some(shape) => write!(name, "m{shape}"),
            None => name.write_str(struct_name),
        },
        (None, None) => write!(name, "{}", types.display(ty)),
    };
}

impl OpType {
    /// The type that this stands for in a declaration with these overload types.
    pub fn resolve(self, cx: &mut Context, overloads: &[Type]) -> Type {
        const I32: Type = Type::I32;
        let nth = |position: usize| overloads.get(position).copied().unwrap_or(Type::VOID);
        let (overload, layout, types) = (nth(0), &cx.layout, &mut cx.types);
        let named = |types: &mut Types, name: &str, fields: &[Type]| {
            let name = ["dx.types.", name].concat();
            types.named(&name).unwrap_or_else(|| types.structure(Some(&name), fields))
        };
        let overloaded = |types: &mut Types, prefix: &str, suffix: &str, fields: &[Type]| {
            let mut name = prefix.to_owned();
            push_overload_name(&mut name, types, overload);
            named(types, &(name + suffix), fields)
        };
        let opaque = |types: &mut Types, name: &str| {
            let pointer = types.pointer(Type::I8, AddressSpace::default());
            named(types, name, &[pointer])
        };
        match self {
            Self::Void => Type::VOID,
            Self::I1 => Type::I1,
            Self::I8 => Type::I8,
            Self::I16 => Type::I16,
            Self::I32 => I32,
            Self::I64 => Type::I64,
            Self::F16 => Type::F16,
            Self::F32 => Type::F32,
            Self::F64 => Type::F64,
            Self::F32Pointer => types.pointer(Type::F32, AddressSpace::default()),
            Self::Int2 => types.vector(I32, 2),
            Self::Overload => overload,
            Self::Overload1 => nth(1),
            Self::Overload2 => nth(2),
            Self::Overload3 => nth(3),
            Self::SharedOverload1 => types.pointer(nth(1), spaces::GROUP_SHARED),
            Self::Element => types.lane(overload),
            Self::ShapedI1 => types.shaped_like(overload, Type::I1),
            Self::ShapedI32 => types.shaped_like(overload, I32),
            Self::Four => overloaded(types, "four", "", &[overload; 4]),
            Self::Nine => types.vector(overload, 9),
            Self::ResRet if types.vector_len(overload).is_some() => overloaded(types, "ResRet.", "", &[overload, I32]),
            Self::ResRet => overloaded(types, "ResRet.", "", &[overload, overload, overload, overload, I32]),
            Self::CBufRet => match layout.size(types, overload) {
                2 => overloaded(types, "CBufRet.", ".8", &[overload; 8]),
                8 => overloaded(types, "CBufRet.", "", &[overload; 2]),
                _ => overloaded(types, "CBufRet.", "", &[overload; 4]),
            },
            Self::Handle => opaque(types, "Handle"),
            Self::ResBind => named(types, "ResBind", &[I32, I32, I32, Type::I8]),
            Self::ResourceProperties => named(types, "ResourceProperties", &[I32; 2]),
            Self::Dimensions => named(types, "Dimensions", &[I32; 4]),
            Self::SamplePos => named(types, "SamplePos", &[Type::F32; 2]),
            Self::SplitDouble => named(types, "splitdouble", &[I32; 2]),
            Self::TwoI32 => named(types, "twoi32", &[I32; 2]),
            Self::FourI32 => named(types, "fouri32", &[I32; 4]),
            Self::I32Carry => named(types, "i32c", &[I32, Type::I1]),
            Self::NodeHandle => opaque(types, "NodeHandle"),
            Self::NodeRecordHandle => opaque(types, "NodeRecordHandle"),
            Self::NodeInfo => named(types, "NodeInfo", &[I32; 2]),
            Self::NodeRecordInfo => named(types, "NodeRecordInfo", &[I32; 2]),
            Self::HitObject => opaque(types, "HitObject"),
        }
    }
}

/// Adds DXIL operations to every [`Emit`].
pub trait EmitDx<'a>: Emit<'a> {
    /// A call of `op`, declared for `overload` (void if it has none), with the arguments after the opcode.
    fn dx(&mut self, op: DxOp, overload: Type, args: &[Value]) -> Value {
        let callee = op.declare(self.builder().cx, &[overload]);
        let operands: SmallVec<[Value; 20]> =
            std::iter::once(self.u32(op.info().opcode)).chain(args.iter().copied()).collect();
        self.call(callee, &operands)
    }

    /// The same with arguments by name. Those that are left out are `undef`, as DXIL has unused ones.
    ///
    /// # Panics
    /// If `op` has no such parameter.
    fn dx_named(&mut self, op: DxOp, overload: Type, named: &[(Param, Value)]) -> Value {
        let cx = &mut *self.builder().cx;
        let mut given: SmallVec<[Option<Value>; 20]> = SmallVec::from_elem(None, op.info().params.len());
        for &(param, value) in named {
            given[op.position(param).unwrap_or_else(|| panic!("{op} has no parameter {param:?}"))] = Some(value);
        }
        let mut undef = |ty: OpType| {
            let ty = ty.resolve(cx, &[overload]);
            Value::from(cx.undef(ty))
        };
        let args = given.iter().zip(op.info().params).map(|(value, param)| value.unwrap_or_else(|| undef(param.ty)));
        let args: SmallVec<[Value; 20]> = args.collect();
        self.dx(op, overload, &args)
    }
}

impl<'a, E: Emit<'a>> EmitDx<'a> for E {}
