//! What a row of the operation table says.

use dxil_ir::{AttributeKind, Type, Types};

use super::Param;
use crate::{Stages, Version};

/// All that is known of a DXIL operation.
#[derive(Debug)]
pub struct OpInfo {
    /// The number that a call passes first.
    pub opcode: u32,
    /// The name in DXIL's specification.
    pub name: &'static str,
    /// Operations of one class share their declarations, `dx.op.CLASS.OVERLOAD`.
    pub class: &'static str,
    /// The types that it can be declared for.
    pub overloads: Overloads,
    /// The parameters after the opcode.
    pub params: &'static [Parameter],
    /// The result.
    pub result: OpType,
    /// What it reads and writes.
    pub effect: Effect,
    /// Which other lanes it depends on.
    pub lanes: Lanes,
    /// The attribute on its declaration. It is no guide to the effect.
    pub declared: Declared,
    /// The first shader model that has it.
    pub shader_model: Version,
    /// The stages that have it.
    pub stages: Stages,
}

/// One parameter of an operation.
#[derive(Debug)]
pub struct Parameter {
    /// Its name.
    pub name: Param,
    /// Its type.
    pub ty: OpType,
    /// Whether the argument has to be a constant.
    pub constant: bool,
}

/// What an operation does besides giving its result, and what that result depends on besides its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Nothing: it may run anywhere, with any arguments.
    None,
    /// It reads what no shader can change, but may be unsafe without the guard that it stands under: descriptors,
    /// constant buffers, indexed inputs.
    ReadsFixed,
    /// It reads the resource of its handle, which is fixed unless that is a UAV.
    ReadsResource,
    /// It reads state that [`WritesState`](Self::WritesState) changes: a ray query, whether the lane is a helper.
    ReadsState,
    /// It writes, and may read, the resource of its handle.
    WritesResource,
    /// It writes outputs or the lane's own state, but no memory or resource.
    WritesState,
    /// It makes other threads' writes to resources and shared memory visible, and this one's to them.
    Synchronizes,
    /// It may read and write any resource, any state, and the memory that its arguments point to.
    Anything,
}

/// The lanes whose presence and values are hidden inputs of an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lanes {
    /// Only the lane that runs it.
    Own,
    /// The lanes of its quad, helpers included, through an explicit or implicit derivative.
    Derivative,
    /// The lanes of its quad, by name.
    Quad,
    /// The active lanes of its wave.
    Wave,
    /// All threads of its group, which have to reach it together.
    Group,
}

/// The attribute that DXC puts on an operation's declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "LLVM's attributes, under their own names")]
pub enum Declared {
    /// None but `nounwind`.
    Writes,
    ReadNone,
    ReadOnly,
    ArgMemOnly,
    NoDuplicate,
    NoReturn,
}

impl Declared {
    /// All the attributes of the declaration.
    pub fn attributes(self) -> &'static [AttributeKind] {
        use AttributeKind::*;
        match self {
            Self::Writes => &[NoUnwind],
            Self::ReadNone => &[NoUnwind, ReadNone],
            Self::ReadOnly => &[NoUnwind, ReadOnly],
            Self::ArgMemOnly => &[NoUnwind, ArgMemOnly],
            Self::NoDuplicate => &[NoUnwind, NoDuplicate],
            Self::NoReturn => &[NoUnwind, NoReturn],
        }
    }
}

/// The type of a parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the plain ones are LLVM's types or `%dx.types.*`, under their own names")]
pub enum OpType {
    Void,
    I1,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
    F32Pointer,
    /// `<2 x i32>`.
    Int2,
    /// The overload, or the first of several.
    Overload,
    Overload1,
    Overload2,
    Overload3,
    /// A groupshared pointer to the second overload.
    SharedOverload1,
    /// The element type of the overload.
    Element,
    /// `i1`, or a vector of them if the overload is one.
    ShapedI1,
    /// `i32`, or a vector of them if the overload is one.
    ShapedI32,
    /// A struct of four of the overload.
    Four,
    /// A vector of nine of the overload.
    Nine,
    /// Four of the overload, or one vector, and a status.
    ResRet,
    /// Sixteen bytes of the overload.
    CBufRet,
    Handle,
    ResBind,
    ResourceProperties,
    Dimensions,
    SamplePos,
    SplitDouble,
    TwoI32,
    FourI32,
    I32Carry,
    NodeHandle,
    NodeRecordHandle,
    NodeInfo,
    NodeRecordInfo,
    HitObject,
}

/// The types that an operation can be declared for, as letters: `h`alf, `f`loat, `d`ouble, i`1`, i`8`, `w` for
/// i16, `i` for i32, `l` for i64, `u` for a pointer to a user's struct, `o` for an object. Those after `<` are the
/// elements of vectors. Commas separate the dimensions of an operation with several overloads.
#[derive(Clone, Copy, Debug)]
pub struct Overloads(pub(super) &'static str);

impl Overloads {
    /// How many overload types a declaration has.
    pub fn count(self) -> usize {
        if self.0.is_empty() { 0 } else { self.0.split(',').count() }
    }

    /// Whether `ty` may be the overload of this dimension.
    pub fn allows(self, types: &Types, dimension: usize, ty: Type) -> bool {
        self.allows_shape(types, dimension, ty, types.vector_len(ty).is_some())
    }

    /// Whether a vector of `element` may be the first overload.
    pub fn allows_vectors_of(self, types: &Types, element: Type) -> bool {
        self.allows_shape(types, 0, element, true)
    }

    fn allows_shape(self, types: &Types, dimension: usize, ty: Type, is_vector: bool) -> bool {
        let letters = self.0.split(',').nth(dimension).unwrap_or_default();
        let (scalars, elements) = letters.split_once('<').unwrap_or((letters, ""));
        let letter = match types.lane(ty) {
            Type::F16 => 'h',
            Type::F32 => 'f',
            Type::F64 => 'd',
            Type::I1 => '1',
            Type::I8 => '8',
            Type::I16 => 'w',
            Type::I32 => 'i',
            Type::I64 => 'l',
            other if types.struct_name(other).is_some() => 'o',
            other if types.pointee(other).is_some_and(|pointee| types.as_struct(pointee).is_some()) => 'u',
            _ => return false,
        };
        if is_vector { elements } else { scalars }.contains(letter)
    }
}

macro_rules! operations {
    (@constant :) => { false };
    (@constant # :) => { true };
    ($(
        $opcode:literal $op:ident $name:literal = $class:literal <$overloads:literal>
            ($($param:ident $(# $($mark:lifetime)?)? : $ty:ident),*) -> $result:ident,
            $effect:ident, $lanes:ident, $declared:ident, $major:literal $minor:literal, $($stage:ident)|+;
    )*) => {
        /// A DXIL operation: what a call of a `dx.op.*` function does, by its first argument.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum DxOp {
            $(#[doc = concat!("`", $name, "(", stringify!($($param),*), ")`, opcode ", stringify!($opcode), ".")] $op,)*
        }

        static ROWS: [OpInfo; DxOp::ALL.len()] = [$(OpInfo {
            opcode: $opcode,
            name: $name,
            class: $class,
            overloads: Overloads($overloads),
            params: &[$(Parameter {
                name: Param::$param,
                ty: OpType::$ty,
                constant: operations!(@constant $(# $($mark)?)? :),
            }),*],
            result: OpType::$result,
            effect: Effect::$effect,
            lanes: Lanes::$lanes,
            declared: Declared::$declared,
            shader_model: Version::new($major, $minor),
            stages: Stages::empty()$(.union(Stages::$stage))+,
        }),*];

        impl DxOp {
            /// Every operation, in the order of their opcodes.
            pub const ALL: &'static [Self] = &[$(Self::$op),*];

            /// The operation with this opcode.
            #[inline]
            pub const fn from_opcode(opcode: u64) -> Option<Self> {
                match opcode { $($opcode => Some(Self::$op),)* _ => None }
            }

            /// Its row of the table.
            #[inline]
            pub fn info(self) -> &'static OpInfo {
                &ROWS[self as usize]
            }
        }
    };
}

pub(super) use operations;
