//! Byte-address and structured buffers, which hold a type as the data layout packs it.
//!
//! An access takes up to four neighbouring components. The shader model decides its form:
//!
//! | From | Operation |
//! |---|---|
//! | 6.0 | `bufferLoad`, with 64-bit numbers as two words |
//! | 6.2 | `rawBufferLoad` |
//! | 6.3 | the same, of 64-bit numbers too |
//! | 6.9 | `rawBufferVectorLoad` for a whole vector or matrix |

use dxil_ir::{Emit, Type, Value};
use dxil_shader::{ComponentType, DxOp, EmitDx, ResourceClass, ResourceKind};
use smallvec::SmallVec;

use super::handles::Handle;
use super::methods::Status;
use super::words;
use crate::translate::{Components, Lowered, Lowering, Place, Step};

/// The bytes from an address or from the start of an element on.
#[derive(Clone, Debug)]
pub(super) struct Bytes {
    handle: Handle,
    /// The element of a structured buffer, or else the address.
    index: Value,
    status: Option<Status>,
}

/// A number of bytes, with the constant part kept apart so that it is added once.
#[derive(Clone, Copy)]
struct Offset {
    computed: Option<Value>,
    constant: u32,
}

impl Offset {
    fn after(self, bytes: u32) -> Self {
        Self { constant: self.constant.wrapping_add(bytes), ..self }
    }

    fn in_element(self, l: &mut Lowering<'_>, index: Value, stride: u32) -> Self {
        if let Some(index) = l.cx().bits(index) {
            return self.after((index as u32).wrapping_mul(stride));
        }
        let bytes = l.scale(index, stride);
        Self { computed: Some(self.computed.map_or(bytes, |outer| l.offset(outer, bytes))), ..self }
    }
}

impl Bytes {
    /// `index` is of the high-level code.
    pub fn new(l: &mut Lowering<'_>, handle: Handle, index: Value, status: Option<Status>) -> Self {
        Self { handle, index: l.index(index), status }
    }

    pub fn never_changes(&self) -> bool {
        self.handle.properties.class == ResourceClass::Srv && self.status.is_none()
    }

    fn is_structured(&self) -> bool {
        self.handle.properties.kind == ResourceKind::StructuredBuffer
    }

    pub fn read(&self, l: &mut Lowering<'_>, place: &Place) -> Lowered {
        let leaf = l.leaf(place.ty);
        let stored = words::stored_type(l, leaf.element);
        if is_one_vector(l, place) {
            let (start, ty) = (self.start_of(l, place), l.build.cx.types.vector(stored, leaf.count));
            let ([handle, index, offset], alignment) = (self.address(l, start), self.alignment(l, stored));
            let loaded = l.dx(DxOp::RawBufferVectorLoad, ty, &[handle, index, offset, alignment]);
            self.status.iter().for_each(|status| status.note(l, loaded));
            let (vector, ty) = (l.extract_value(loaded, 0), l.build.cx.types.vector(leaf.element, leaf.count));
            let vector = Lowered::Native(words::narrow(l, vector, ty));
            return if l.is_native(place.ty) { vector } else { l.split(vector).into() };
        }
        let mut components = Components::new();
        for (start, count) in self.runs(l, place) {
            let numbers = if is_split(l, stored) {
                let halves = self.load(l, start, Type::I32, 2 * count);
                words::join_all(l, &halves, stored)
            } else {
                self.load(l, start, stored, count)
            };
            components.extend(numbers.into_iter().map(|number| words::narrow(l, number, leaf.element)));
        }
        components.into()
    }

    pub fn write(&self, l: &mut Lowering<'_>, place: &Place, content: Lowered) {
        let element = l.leaf(place.ty).element;
        // `bufferStore` takes numbers of minimum precision as they are.
        let stored = if l.has_model(2) || element == Type::I1 { words::stored_type(l, element) } else { element };
        let is_unsigned = element == Type::I16 && self.holds_unsigned(l, place);
        if is_one_vector(l, place) {
            let (start, vector) = (self.start_of(l, place), l.join(content));
            let vector = words::widen(l, vector, stored, is_unsigned);
            let ([handle, index, offset], alignment) = (self.address(l, start), self.alignment(l, stored));
            let ty = l.type_of(vector);
            l.dx(DxOp::RawBufferVectorStore, ty, &[handle, index, offset, vector, alignment]);
            return;
        }
        let mut components = l.split(content).into_iter();
        for (start, count) in self.runs(l, place) {
            let run = components.by_ref().take(count);
            let numbers: Components = run.map(|number| words::widen(l, number, stored, is_unsigned)).collect();
            if is_split(l, stored) {
                let halves = words::split_all(l, &numbers);
                self.store(l, start, Type::I32, &halves);
            } else {
                self.store(l, start, stored, &numbers);
            }
        }
    }

    /// The handle and the three coordinates by which an atomic operation finds the first component of a place.
    pub fn atomic_address(&self, l: &mut Lowering<'_>, place: &Place) -> Option<[Value; 4]> {
        let &(start, _) = self.runs(l, place).first().filter(|_| self.handle.properties.class == ResourceClass::Uav)?;
        Some(words::padded(&self.address(l, start), l.undef(Type::I32)))
    }

    fn start_of(&self, l: &mut Lowering<'_>, place: &Place) -> Offset {
        let start = Offset { computed: (!self.is_structured()).then_some(self.index), constant: 0 };
        place.path.iter().fold(start, |offset, &step| {
            let at = |of, member| l.cx().layout.member_offset(&l.cx().types, of, member) as u32;
            match step {
                Step::Field { of, index } => offset.after(at(of, index.into())),
                Step::Element { of, index } => {
                    let stride = at(of, 1);
                    offset.in_element(l, index, stride)
                }
            }
        })
    }

    /// The start and length of each run of neighbours among the components of a place.
    fn runs(&self, l: &mut Lowering<'_>, place: &Place) -> SmallVec<[(Offset, usize); 2]> {
        let (start, leaf) = (self.start_of(l, place), l.leaf(place.ty));
        let Some(picked) = &place.picked else { return SmallVec::from_elem((start, leaf.count as usize), 1) };
        let (mut runs, mut next) = (SmallVec::<[(Offset, usize); 2]>::new(), None);
        for &position in picked {
            match (l.cx().bits(position), runs.last_mut()) {
                (constant @ Some(_), Some((_, count))) if constant == next => *count += 1,
                _ => runs.push((start.in_element(l, position, words::size_of(l, leaf.element)), 1)),
            }
            next = l.cx().bits(position).map(|position| position + 1);
        }
        runs
    }

    fn address(&self, l: &mut Lowering<'_>, offset: Offset) -> [Value; 3] {
        let constant = l.u32(offset.constant);
        let bytes = offset.computed.map_or(constant, |computed| l.offset(computed, constant));
        match self.is_structured() {
            true => [self.handle.value, self.index, bytes],
            false => [self.handle.value, bytes, l.undef(Type::I32)],
        }
    }

    /// A byte address is only known to be a multiple of four.
    fn alignment(&self, l: &mut Lowering<'_>, ty: Type) -> Value {
        l.u32(words::size_of(l, ty).min(if self.is_structured() { 8 } else { 4 }))
    }

    fn load(&self, l: &mut Lowering<'_>, start: Offset, ty: Type, count: usize) -> Components {
        let mut numbers = Components::new();
        for first in (0..count).step_by(4) {
            let count = (count - first).min(4);
            let [handle, index, offset] = self.address(l, start.after(first as u32 * words::size_of(l, ty)));
            let loaded = if l.has_model(2) {
                let (mask, alignment) = (words::mask(l, count), self.alignment(l, ty));
                l.dx(DxOp::RawBufferLoad, ty, &[handle, index, offset, mask, alignment])
            } else {
                l.dx(DxOp::BufferLoad, ty, &[handle, index, offset])
            };
            numbers.extend(words::members(l, loaded, count));
            self.status.iter().for_each(|status| status.note(l, loaded));
        }
        numbers
    }

    fn store(&self, l: &mut Lowering<'_>, start: Offset, ty: Type, numbers: &[Value]) {
        for (first, numbers) in (0..).step_by(4).zip(numbers.chunks(4)) {
            let [handle, index, offset] = self.address(l, start.after(first * words::size_of(l, ty)));
            let ([x, y, z, w], mask) = (words::padded(numbers, l.undef(ty)), words::mask(l, numbers.len()));
            if l.has_model(2) {
                let alignment = self.alignment(l, ty);
                l.dx(DxOp::RawBufferStore, ty, &[handle, index, offset, x, y, z, w, mask, alignment]);
            } else {
                l.dx(DxOp::BufferStore, ty, &[handle, index, offset, x, y, z, w, mask]);
            }
        }
    }

    /// Only the annotation of a leaf's field tells a `min16uint` from a `min16int`. The element is a field too.
    fn holds_unsigned(&self, l: &Lowering<'_>, place: &Place) -> bool {
        let as_field = |step: &Step| if let Step::Field { of, index } = *step { Some((of, index)) } else { None };
        let (of, index) = place.path.iter().rev().find_map(as_field).unwrap_or((self.handle.ty, 0));
        let field = l.module.resources.annotation(l.facts, of).and_then(|it| it.fields.get(index as usize));
        field.is_some_and(|field| field.component_type == Some(ComponentType::U16))
    }
}

fn is_one_vector(l: &mut Lowering<'_>, place: &Place) -> bool {
    l.has_model(9) && place.picked.is_none() && l.leaf(place.ty).count > 1
}

fn is_split(l: &Lowering<'_>, ty: Type) -> bool {
    words::is_wide(ty) && !l.has_model(3)
}
