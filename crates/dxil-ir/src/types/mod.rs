//! Types. They are immutable and interned; a struct is made with its fields, so none is recursive.

mod notation;

use std::ops::Index;

use crate::handle::Interner;
use crate::naming::unused_name;
use crate::{Scalar, handle};

handle! {
    /// A type. Two types are the same exactly when their handles are.
    pub struct Type;
}

/// The types that every module has, in the order of their handles.
const BUILT_IN: [TypeKind; 11] = [
    TypeKind::Int(1),
    TypeKind::Int(8),
    TypeKind::Int(16),
    TypeKind::Int(32),
    TypeKind::Int(64),
    TypeKind::Half,
    TypeKind::Float,
    TypeKind::Double,
    TypeKind::Void,
    TypeKind::Label,
    TypeKind::Metadata,
];

#[expect(missing_docs, reason = "each is the type of that name")]
impl Type {
    pub const I1: Self = Self::from_index(0);
    pub const I8: Self = Self::from_index(1);
    pub const I16: Self = Self::from_index(2);
    pub const I32: Self = Self::from_index(3);
    pub const I64: Self = Self::from_index(4);
    pub const F16: Self = Self::from_index(5);
    pub const F32: Self = Self::from_index(6);
    pub const F64: Self = Self::from_index(7);
    pub const VOID: Self = Self::from_index(8);
    pub const LABEL: Self = Self::from_index(9);
    pub const METADATA: Self = Self::from_index(10);

    /// The scalar types of DXIL.
    pub const SCALARS: [Self; 8] =
        [Self::I1, Self::I8, Self::I16, Self::I32, Self::I64, Self::F16, Self::F32, Self::F64];
}

/// Which memory a pointer points into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AddressSpace(pub u32);

/// What a type is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "LLVM's types, under their own names")]
pub enum TypeKind {
    Void,
    Label,
    Metadata,
    Half,
    Float,
    Double,
    /// An integer of this many bits. The sign belongs to the operations.
    Int(u32),
    Pointer {
        pointee: Type,
        space: AddressSpace,
    },
    Array {
        element: Type,
        len: u64,
    },
    Vector {
        element: Type,
        len: u32,
    },
    Struct(StructType),
    Function {
        result: Type,
        params: Box<[Type]>,
        variadic: bool,
    },
}

/// A struct type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StructType {
    /// `None` for a literal struct such as `{ i32, i1 }`. A name of only digits stands for LLVM's numbered structs,
    /// which have an identity but no name in bitcode.
    pub name: Option<Box<str>>,
    /// The types of the fields.
    pub fields: Box<[Type]>,
    /// Whether the fields follow each other without padding.
    pub packed: bool,
    /// Whether the contents are unknown. Then there are no fields and no size.
    pub opaque: bool,
}

impl StructType {
    /// Whether a struct of this [`name`](Self::name) is a numbered one.
    pub fn is_number(name: &str) -> bool {
        name.bytes().all(|byte| byte.is_ascii_digit())
    }
}

impl TypeKind {
    /// The types that this one is made of, in LLVM's order.
    pub fn children(&self) -> impl Iterator<Item = Type> + '_ {
        let (first, rest): (Option<Type>, &[Type]) = match self {
            Self::Pointer { pointee: ty, .. } | Self::Array { element: ty, .. } | Self::Vector { element: ty, .. } => {
                (Some(*ty), &[])
            }
            Self::Struct(definition) => (None, &definition.fields),
            Self::Function { result, params, .. } => (Some(*result), params),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }
}

/// Facts about a type that would otherwise take a walk over it.
#[derive(Clone, Copy, Debug)]
struct Summary {
    depth: u32,
    parts: u32,
    sized: bool,
    scalar: Option<Scalar>,
    /// The pointer to it that was last asked for.
    pointer: Option<Type>,
}

/// The types of a module.
#[derive(Clone, Debug)]
pub struct Types {
    kinds: Interner<TypeKind>,
    summaries: Vec<Summary>,
    named: foldhash::HashMap<Box<str>, Type>,
}

impl Default for Types {
    fn default() -> Self {
        let kinds = Interner::with_capacity_and_hasher(56, Default::default());
        let mut types = Self { kinds, summaries: Vec::with_capacity(56), named: Default::default() };
        for kind in BUILT_IN {
            types.intern(kind);
        }
        types
    }
}

impl Index<Type> for Types {
    type Output = TypeKind;

    #[inline]
    fn index(&self, ty: Type) -> &TypeKind {
        &self.kinds[ty.index()]
    }
}

impl Types {
    /// The type of this description. A struct whose name is taken by a different one gets a numbered suffix.
    pub fn intern(&mut self, mut kind: TypeKind) -> Type {
        if let TypeKind::Struct(StructType { name: Some(name), .. }) = &kind
            && let Some(namesake) = self.named(name).filter(|&namesake| self[namesake] == kind)
        {
            return namesake;
        }
        let next = Type::from_index(self.kinds.len());
        if let TypeKind::Struct(StructType { name: Some(name), .. }) = &mut kind {
            *name = unused_name(name, self.named.len(), |name| self.named.contains_key(name));
            self.named.insert(name.clone(), next);
        }
        let (index, is_new) = self.kinds.insert_full(kind);
        if is_new {
            self.summaries.push(self.summarize(&self.kinds[index]));
        }
        Type::from_index(index)
    }

    fn summarize(&self, kind: &TypeKind) -> Summary {
        let depth = kind.children().map(|child| self.depth(child) + 1).max().unwrap_or(0);
        let parts = kind.children().map(|child| self.parts(child)).fold(1, u32::saturating_add);
        let sized = match kind {
            TypeKind::Void | TypeKind::Label | TypeKind::Metadata | TypeKind::Function { .. } => false,
            TypeKind::Struct(definition) if definition.opaque => false,
            TypeKind::Pointer { .. } => true,
            _ => kind.children().all(|child| self.is_sized(child)),
        };
        let scalar = match *kind {
            TypeKind::Int(bits @ 1..=64) => Some(Scalar::Int(bits as u8)),
            TypeKind::Half => Some(Scalar::F16),
            TypeKind::Float => Some(Scalar::F32),
            TypeKind::Double => Some(Scalar::F64),
            _ => None,
        };
        Summary { depth, parts, sized, scalar, pointer: None }
    }

    /// The type of this description, if the module has it.
    pub fn find(&self, kind: &TypeKind) -> Option<Type> {
        self.kinds.get_index_of(kind).map(Type::from_index)
    }

    /// The struct called `name`.
    pub fn named(&self, name: &str) -> Option<Type> {
        self.named.get(name).copied()
    }

    /// Every type, each after those that it is made of.
    pub fn all(&self) -> impl ExactSizeIterator<Item = Type> + use<> {
        (0..self.kinds.len()).map(Type::from_index)
    }

    /// `iN`.
    pub fn int(&mut self, bits: u32) -> Type {
        self.intern(TypeKind::Int(bits))
    }

    /// `pointee addrspace(space)*`.
    #[inline]
    pub fn pointer(&mut self, pointee: Type, space: AddressSpace) -> Type {
        let last = self.summaries[pointee.index()].pointer.filter(|&last| self.address_space(last) == Some(space));
        last.unwrap_or_else(|| {
            let pointer = self.intern(TypeKind::Pointer { pointee, space });
            *self.summaries[pointee.index()].pointer.insert(pointer)
        })
    }

    /// `[len x element]`.
    pub fn array(&mut self, element: Type, len: u64) -> Type {
        self.intern(TypeKind::Array { element, len })
    }

    /// `<len x element>`.
    pub fn vector(&mut self, element: Type, len: u32) -> Type {
        self.intern(TypeKind::Vector { element, len })
    }

    /// `{ fields }`, or `%name = type { fields }`.
    pub fn structure(&mut self, name: Option<&str>, fields: &[Type]) -> Type {
        self.intern(TypeKind::Struct(StructType {
            name: name.map(Into::into),
            fields: fields.into(),
            ..Default::default()
        }))
    }

    /// `result (params)`.
    pub fn function(&mut self, result: Type, params: &[Type]) -> Type {
        self.intern(TypeKind::Function { result, params: params.into(), variadic: false })
    }

    /// `element`, as a vector of the same length if `shape` is one.
    pub fn shaped_like(&mut self, shape: Type, element: Type) -> Type {
        match self[shape] {
            TypeKind::Vector { len, .. } => self.vector(element, len),
            _ => element,
        }
    }

    /// How many levels of other types lie inside `ty`.
    pub fn depth(&self, ty: Type) -> u32 {
        self.summaries[ty.index()].depth
    }

    /// How many types a walk over `ty` meets, itself included. It saturates.
    pub fn parts(&self, ty: Type) -> u32 {
        self.summaries[ty.index()].parts
    }

    /// Whether values of this type can be stored in memory.
    #[inline]
    pub fn is_sized(&self, ty: Type) -> bool {
        self.summaries[ty.index()].sized
    }

    /// Whether constants and members can have this type. Unlike a sized one, it may be an opaque struct.
    pub fn has_values(&self, ty: Type) -> bool {
        !matches!(self[ty], TypeKind::Void | TypeKind::Label | TypeKind::Metadata | TypeKind::Function { .. })
    }

    /// The arithmetic of `ty`, if it is a float or an integer of at most 64 bits.
    #[inline]
    pub fn scalar(&self, ty: Type) -> Option<Scalar> {
        self.summaries[ty.index()].scalar
    }

    /// The element type of a vector, or else `ty` itself.
    #[inline]
    pub fn lane(&self, ty: Type) -> Type {
        match self[ty] {
            TypeKind::Vector { element, .. } => element,
            _ => ty,
        }
    }

    /// The length of a vector type.
    #[inline]
    pub fn vector_len(&self, ty: Type) -> Option<u32> {
        match self[ty] {
            TypeKind::Vector { len, .. } => Some(len),
            _ => None,
        }
    }

    /// The width of an integer type.
    #[inline]
    pub fn int_width(&self, ty: Type) -> Option<u32> {
        match self[ty] {
            TypeKind::Int(bits) => Some(bits),
            _ => None,
        }
    }

    /// Whether `ty` is `half`, `float` or `double`.
    #[inline]
    pub fn is_float(&self, ty: Type) -> bool {
        matches!(ty, Type::F16 | Type::F32 | Type::F64)
    }

    /// Whether `ty` is an array or a struct.
    pub fn is_aggregate(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Array { .. } | TypeKind::Struct(_))
    }

    /// What a pointer type points to.
    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        match self[ty] {
            TypeKind::Pointer { pointee, .. } => Some(pointee),
            _ => None,
        }
    }

    /// Where a pointer type points.
    #[inline]
    pub fn address_space(&self, ty: Type) -> Option<AddressSpace> {
        match self[ty] {
            TypeKind::Pointer { space, .. } => Some(space),
            _ => None,
        }
    }

    /// The element type and length of an array type.
    #[inline]
    pub fn as_array(&self, ty: Type) -> Option<(Type, u64)> {
        match self[ty] {
            TypeKind::Array { element, len } => Some((element, len)),
            _ => None,
        }
    }

    /// The definition of a struct type.
    #[inline]
    pub fn as_struct(&self, ty: Type) -> Option<&StructType> {
        match &self[ty] {
            TypeKind::Struct(definition) => Some(definition),
            _ => None,
        }
    }

    /// The name of a named struct type.
    pub fn struct_name(&self, ty: Type) -> Option<&str> {
        self.as_struct(ty)?.name.as_deref()
    }

    /// The result and parameters of a function type.
    #[inline]
    pub fn as_function(&self, ty: Type) -> Option<(Type, &[Type])> {
        match &self[ty] {
            TypeKind::Function { result, params, .. } => Some((*result, params)),
            _ => None,
        }
    }

    /// How many members an array, vector or struct has.
    #[inline]
    pub fn member_count(&self, ty: Type) -> Option<u64> {
        match &self[ty] {
            TypeKind::Array { len, .. } => Some(*len),
            TypeKind::Vector { len, .. } => Some(u64::from(*len)),
            TypeKind::Struct(definition) => Some(definition.fields.len() as u64),
            _ => None,
        }
    }

    /// The type of a member. Only a struct's `index` has to be in range.
    #[inline]
    pub fn member(&self, ty: Type, index: u64) -> Option<Type> {
        match &self[ty] {
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => Some(*element),
            TypeKind::Struct(definition) => definition.fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }

    /// The lengths of the arrays that `ty` nests, from the outside in.
    pub fn array_lengths(&self, ty: Type) -> impl Iterator<Item = u64> + '_ {
        std::iter::successors(self.as_array(ty), |&(element, _)| self.as_array(element)).map(|(_, len)| len)
    }

    /// `ty` without the arrays around it.
    #[inline]
    pub fn without_arrays(&self, mut ty: Type) -> Type {
        while let Some((element, _)) = self.as_array(ty) {
            ty = element;
        }
        ty
    }
}
