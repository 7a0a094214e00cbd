//! Memory that keeps its shape, because other code sees it: payloads, attributes, and the parameters of functions that
//! are not inlined.

use dxil_ir::{CastOp, Context, Emit, Global, Type, TypeKind, Value};

use super::{Components, LeafKind, Lowered, Lowering, Place, Root, Shapes, Step};

impl Lowering<'_> {
    pub(super) fn read_whole(&mut self, root: Value, place: &Place) -> Lowered {
        let leaf = self.whole_address(root, &place.path);
        if self.leaf(place.ty).kind == LeafKind::Resource {
            let object = self.load(leaf);
            return crate::resources::from_object(self, object).into();
        }
        if let Some(address) = self.vector_address(leaf, place) {
            let vector = Lowered::Native(self.load_aligned(address));
            return if self.is_native(place.ty) { vector } else { self.split(vector).into() };
        }
        let mut components = self.positions(place);
        for component in &mut components {
            let address = self.component_address(leaf, place.ty, *component);
            *component = self.load_aligned(address);
        }
        components.into()
    }

    pub(super) fn write_whole(&mut self, root: Value, place: &Place, content: Lowered) {
        let leaf = self.whole_address(root, &place.path);
        match self.vector_address(leaf, place) {
            Some(address) => {
                let vector = self.join(content);
                self.store_aligned(address, vector);
            }
            _ if self.leaf(place.ty).kind == LeafKind::Resource => {
                let object = crate::resources::to_object(self, content.values());
                self.store(leaf, object);
            }
            _ => {
                for (position, value) in self.positions(place).into_iter().zip(self.split(content)) {
                    let address = self.component_address(leaf, place.ty, position);
                    self.store_aligned(address, value);
                }
            }
        }
    }

    pub(super) fn address_in_whole(&mut self, root: Value, place: &Place, position: Value) -> Value {
        let leaf = self.whole_address(root, &place.path);
        self.component_address(leaf, place.ty, position)
    }

    fn whole_address(&mut self, root: Value, path: &[Step]) -> Value {
        let mut indices = Components::from_elem(self.u32(0), 1);
        for step in path {
            indices.push(match *step {
                Step::Field { index, .. } => self.u32(index),
                Step::Element { index, .. } => index,
            });
        }
        if path.is_empty() { root } else { self.gep(root, &indices) }
    }

    /// The address at which all of a vector or matrix is accessed at once, where DXIL allows that.
    fn vector_address(&mut self, leaf: Value, place: &Place) -> Option<Value> {
        let is_allowed = self.facts.is_library() || self.is_native(place.ty);
        let is_vector = matches!(self.leaf(place.ty).kind, LeafKind::Vector | LeafKind::Matrix { .. });
        (is_allowed && is_vector && place.picked.is_none() && self.pointee(leaf) == place.ty)
            .then(|| self.as_sequence(leaf, place.ty))
    }

    fn component_address(&mut self, leaf: Value, ty: Type, position: Value) -> Value {
        if matches!(self.leaf(ty).kind, LeafKind::Scalar | LeafKind::Opaque) {
            return leaf;
        }
        let (sequence, zero) = (self.as_sequence(leaf, ty), self.u32(0));
        self.gep(sequence, &[zero, position])
    }

    /// A pointer to a matrix as one to a vector; any other as it is.
    fn as_sequence(&mut self, leaf: Value, ty: Type) -> Value {
        let (shape, pointer) = (self.leaf(ty), self.type_of(leaf));
        if shape.kind == LeafKind::Vector || self.pointee(leaf) != ty {
            return leaf;
        }
        let types = &mut self.build.cx.types;
        let (vector, space) =
            (types.vector(shape.element, shape.count), types.address_space(pointer).unwrap_or_default());
        let pointer = types.pointer(vector, space);
        self.cast(CastOp::Bitcast, leaf, pointer)
    }

    fn pointee(&mut self, pointer: Value) -> Type {
        let ty = self.type_of(pointer);
        self.cx().types.pointee(ty).unwrap_or(Type::VOID)
    }

    /// A pointer to a `ty` that holds what `place` does, for other code. `ty` is the place's own type or its
    /// [plain](Self::plain_type) one. After that code may have written there, [`take_back`](Self::take_back) is due.
    pub fn lend(&mut self, place: &Place, ty: Type, is_read: bool) -> Loan {
        if let (&Root::Whole(root), None) = (&place.root, &place.picked) {
            let pointer = self.whole_address(root, &place.path);
            if self.pointee(pointer) == ty {
                return Loan { pointer, copy: None };
            }
        }
        let pointer = self.alloca(ty);
        let copy = Place::new(Root::Whole(pointer), if place.picked.is_some() { ty } else { place.ty });
        if is_read {
            self.copy(&copy, place);
        }
        Loan { pointer, copy: Some(copy) }
    }

    pub fn take_back(&mut self, place: &Place, loan: Loan) {
        if let Some(copy) = loan.copy {
            self.copy(place, &copy);
        }
    }

    /// `ty` with arrays for its vectors and matrices, as a mesh shader's payload has it.
    pub fn plain_type(&mut self, ty: Type) -> Type {
        plain_type(self.build.cx, &self.module.shapes, ty)
    }

    /// A global variable whose address other code gets.
    pub(super) fn whole_global(&mut self, global: Global) -> Place {
        let old = self.cx().globals[global].clone();
        let mut kept = global;
        if old.space() == dxil_shader::spaces::GROUP_SHARED {
            let ty = self.plain_type(old.ty());
            self.build.cx.globals.rename_variable(global, "");
            let mut plain = dxil_ir::Variable::new(old.name(), ty, old.space());
            (plain.symbol, plain.initializer) = (old.symbol.clone(), Some(self.build.cx.undef(ty)));
            kept = self.build.cx.add_variable(plain);
        }
        Place::new(Root::Whole(self.cx().globals.variable_address(kept).into()), old.ty())
    }
}

/// Memory that other code may use for a while.
pub(crate) struct Loan {
    pub pointer: Value,
    copy: Option<Place>,
}

fn plain_type(cx: &mut Context, shapes: &Shapes, ty: Type) -> Type {
    match (shapes.leaf(ty), cx.types[ty].clone()) {
        (Some(leaf), _) if matches!(leaf.kind, LeafKind::Vector | LeafKind::Matrix { .. }) => {
            cx.types.array(leaf.element, leaf.count.into())
        }
        (None, TypeKind::Array { element, len }) => {
            let element = plain_type(cx, shapes, element);
            cx.types.array(element, len)
        }
        (None, TypeKind::Struct(definition)) => {
            let fields: Box<[Type]> = definition.fields.iter().map(|&field| plain_type(cx, shapes, field)).collect();
            let name = definition.name.map(|name| format!("{name}.plain"));
            if fields == definition.fields { ty } else { cx.types.structure(name.as_deref(), &fields) }
        }
        _ => ty,
    }
}
