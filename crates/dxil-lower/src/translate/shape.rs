//! What the types of high-level IR are made of.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Context, Type, TypeKind};
use dxil_shader::Facts;

use crate::resources::{is_resource, keeps_objects};

/// A type that is not taken apart any further: `count` components of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub kind: LeafKind,
    /// The type of a component in memory, where a bool is an `i32`.
    pub element: Type,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeafKind {
    Scalar,
    Vector,
    /// Its type says whether it holds bools, but not in which order memory has its components.
    Matrix {
        rows: u32,
        columns: u32,
        is_bool: bool,
    },
    /// Two integers: which resource, and which element of it.
    Resource,
    /// One of DXIL's own types, such as a hit object.
    Opaque,
}

#[derive(Clone, Debug, Default)]
struct Shape {
    leaf: Option<Leaf>,
    /// How many leaves it has, counting an array's element once.
    leaves: u32,
    /// For each field, how many leaves come before it.
    first_leaves: Box<[u32]>,
    precise_fields: Box<[bool]>,
    /// How many components it has in all. It saturates.
    components: u64,
    has_arrays: bool,
    has_resources: bool,
}

/// The shape of each type that the high-level module has.
#[derive(Debug, Default)]
pub(crate) struct Shapes {
    of: SecondaryMap<Type, Shape>,
    keeps_objects: bool,
}

impl Shapes {
    pub fn new(cx: &Context, facts: &Facts) -> Self {
        let mut shapes = Self { keeps_objects: keeps_objects(cx, facts), ..Self::default() };
        for ty in cx.types.all() {
            shapes.of[ty] = shapes.measure(cx, ty);
        }
        for annotation in facts.annotations.structs.iter().filter(|it| it.fields.iter().any(|field| field.precise)) {
            shapes.of[annotation.ty].precise_fields = annotation.fields.iter().map(|field| field.precise).collect();
        }
        shapes
    }

    fn measure(&self, cx: &Context, ty: Type) -> Shape {
        if let Some(mut leaf) = as_leaf(cx, ty) {
            let has_resources = leaf.kind == LeafKind::Resource;
            if has_resources && self.keeps_objects {
                (leaf.element, leaf.count) = (ty, 1);
            }
            return Shape {
                leaf: Some(leaf),
                leaves: 1,
                components: leaf.count.into(),
                has_resources,
                ..Shape::default()
            };
        }
        let mut shape = Shape::default();
        match &cx.types[ty] {
            &TypeKind::Array { element, len } => {
                let Shape { leaves, components, has_resources, .. } = self.of[element];
                shape = Shape {
                    leaves,
                    components: components.saturating_mul(len),
                    has_arrays: true,
                    has_resources,
                    ..shape
                };
            }
            TypeKind::Struct(definition) => {
                let add = |&field: &Type| {
                    let (inner, first) = (&self.of[field], shape.leaves);
                    shape.leaves += inner.leaves;
                    shape.components = shape.components.saturating_add(inner.components);
                    shape.has_arrays |= inner.has_arrays;
                    shape.has_resources |= inner.has_resources;
                    first
                };
                shape.first_leaves = definition.fields.iter().map(add).collect();
            }
            _ => {}
        }
        shape
    }

    #[inline]
    pub fn leaf(&self, ty: Type) -> Option<Leaf> {
        self.of[ty].leaf
    }

    /// Whether a resource is one component of its own type, rather than two integers.
    pub fn keeps_objects(&self) -> bool {
        self.keeps_objects
    }

    /// How many components a value of this type has.
    pub fn components(&self, ty: Type) -> u64 {
        self.of[ty].components
    }

    pub fn has_arrays(&self, ty: Type) -> bool {
        self.of[ty].has_arrays
    }

    pub fn has_resources(&self, ty: Type) -> bool {
        self.of[ty].has_resources
    }

    pub fn leaf_count(&self, ty: Type) -> usize {
        self.of[ty].leaves as usize
    }

    /// How many leaves of a struct come before this field.
    pub fn leaves_before(&self, of: Type, field: u32) -> usize {
        self.of[of].first_leaves[field as usize] as usize
    }

    pub fn is_precise(&self, of: Type, field: u32) -> bool {
        self.of[of].precise_fields.get(field as usize) == Some(&true)
    }
}

fn as_leaf(cx: &Context, ty: Type) -> Option<Leaf> {
    let leaf = |kind, element, count| Some(Leaf { kind, element, count });
    match &cx.types[ty] {
        TypeKind::Int(_) | TypeKind::Half | TypeKind::Float | TypeKind::Double => leaf(LeafKind::Scalar, ty, 1),
        &TypeKind::Vector { element, len } => leaf(LeafKind::Vector, element, len),
        TypeKind::Struct(definition) => match definition.name.as_deref()? {
            name if name.starts_with("class.matrix.") => {
                let array = *definition.fields.first()?;
                let (rows, row) =
                    (cx.types.member_count(array).filter(|&rows| rows <= 4)? as u32, cx.types.member(array, 0)?);
                let (columns, element) = (cx.types.vector_len(row).filter(|&len| len <= 4)?, cx.types.lane(row));
                let is_bool = element == Type::I1;
                leaf(
                    LeafKind::Matrix { rows, columns, is_bool },
                    if is_bool { Type::I32 } else { element },
                    rows * columns,
                )
            }
            "dx.types.Handle" => leaf(LeafKind::Resource, Type::I32, 2),
            name if name.starts_with("dx.types.") => leaf(LeafKind::Opaque, ty, 1),
            name if is_resource(name) => leaf(LeafKind::Resource, Type::I32, 2),
            _ => None,
        },
        _ => None,
    }
}
