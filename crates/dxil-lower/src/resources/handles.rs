//! High-level handles.
//!
//! Making, annotating and casting one only passes the two integers of its resource along. Code is emitted where an
//! operation needs the handle, from what the nearest annotation says.

use dxil_ir::{BinaryOp, Emit, Type, Value};
use dxil_shader::{DxOp, EmitDx, HlCall, HlGroup, ResourceKind, ResourceProperties};

use super::objects;
use super::provisional::{Provisional, Source, Tag};
use crate::translate::{Components, Lowered, Lowering};

const NOT_INLINED: &str = "a resource cannot be passed to or from a function that is not inlined, except in a `lib_6_x` \
                           library that uses no heap and passes no `ConstantBuffer`";

/// A handle of the new code, and what it is for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handle {
    pub value: Value,
    pub properties: ResourceProperties,
    /// The high-level type of the resource.
    pub ty: Type,
}

impl Handle {
    /// Emits the handle that the high-level one, `old`, stands for.
    pub fn of(l: &mut Lowering<'_>, old: Value) -> Self {
        let (Some((words, properties, object)), components) = (annotation(l, old), l.components(old)) else {
            let value = l.fail("an annotated handle is expected here");
            return Self { value, properties: ResourceProperties::default(), ty: Type::VOID };
        };
        let value = match components[..] {
            [tag, index] => Self::provisional(l, Provisional { tag, index, non_uniform: false }, words, &properties),
            [object] => {
                let ty = l.type_of(object);
                let handle = l.dx(DxOp::CreateHandleForLib, ty, &[object]);
                l.dx(DxOp::AnnotateHandle, Type::VOID, &[handle, words])
            }
            _ => l.fail("a resource is expected here"),
        };
        Self { value, properties, ty: l.old_type(object) }
    }

    fn provisional(l: &mut Lowering<'_>, handle: Provisional, words: Value, properties: &ResourceProperties) -> Value {
        let make = |l: &mut Lowering<'_>| {
            let handle = handle.emit(l);
            l.dx(DxOp::AnnotateHandle, Type::VOID, &[handle, words])
        };
        let key = (l.func, handle.tag, words);
        if !is_shared(l, handle.tag, properties) || !handle.index.is_const() {
            return make(l);
        }
        l.module.resources.shared_handles.get(&key).copied().unwrap_or_else(|| {
            let shared = at_start(l, make);
            l.module.resources.shared_handles.insert(key, shared);
            shared
        })
    }
}

/// The handle for an operation on the resource behind the high-level handle `old`.
pub(crate) fn handle(l: &mut Lowering<'_>, old: Value) -> Value {
    Handle::of(l, old).value
}

/// The properties of an annotated handle, as a constant and decoded, and a value of the resource's type.
fn annotation(l: &Lowering<'_>, old: Value) -> Option<(Value, ResourceProperties, Value)> {
    let HlCall { group: HlGroup::AnnotateHandle, args: &[_, words, object], .. } = HlCall::of(l.cx(), l.source, old)?
    else {
        return None;
    };

    Some((words, ResourceProperties::of_constant(l.cx(), words)?, object))
}

/// Whether one handle serves the whole function. Elsewhere drivers expect an annotation beside each use.
fn is_shared(l: &Lowering<'_>, tag: Value, properties: &ResourceProperties) -> bool {
    let Some(Source::Declared(class, position)) = l.cx().bits(tag).and_then(|bits| Tag(bits as u32).source()) else {
        return false;
    };
    let is_single = l.facts.resources[class].get(position).is_some_and(|resource| resource.binding.count == 1);
    let holds_constants = matches!(properties.kind, ResourceKind::CBuffer | ResourceKind::TBuffer);
    is_single && (holds_constants || !(l.has_model(6) || l.facts.is_library()))
}

fn at_start(l: &mut Lowering<'_>, make: impl FnOnce(&mut Lowering<'_>) -> Value) -> Value {
    let start = l.build.body.after_allocas();
    let before = (std::mem::replace(&mut l.build.cursor, start), l.build.location.take());
    let made = make(l);
    (l.build.cursor, l.build.location) = before;
    made
}

/// `dx.hl.createhandle`, `dx.hl.annotatehandle`, and the cast from a handle to a resource.
pub(crate) fn lower_handle(l: &mut Lowering<'_>, call: HlCall<'_>) -> Lowered {
    match (call.group, call.args) {
        (HlGroup::CreateHandle, &[buffer, index]) => {
            let (variable, index) = (l.cx().as_global(buffer), l.index(index));
            match variable.and_then(|variable| Some((variable, l.module.resources.tag(variable)?))) {
                Some((variable, _)) if l.shapes().keeps_objects() => objects::load_buffer(l, variable, index).into(),
                Some((_, tag)) => Components::from_slice(&[l.u32(tag.0), index]).into(),
                None => l.fail("this constant buffer is not declared").into(),
            }
        }
        (HlGroup::AnnotateHandle, &[inner, words, _]) => {
            let mut resource = l.components(inner);
            let properties = ResourceProperties::of_constant(l.cx(), words);
            let coherence = properties.as_ref().map(Tag::coherence).filter(|&tag| tag != Tag::default());
            if let (Some(coherence), [tag, _]) = (coherence, &mut *resource) {
                let (defined, coherence) = (l.defined(*tag), l.u32(coherence.0));
                *tag = l.binary(BinaryOp::Or, defined, coherence);
            }
            resource.into()
        }
        (_, &[inner]) => l.lowered(inner),
        _ => l.fail("these arguments make no handle").into(),
    }
}

/// `ResourceDescriptorHeap[index]`, or the same of samplers.
pub(super) fn from_heap(l: &mut Lowering<'_>, args: &[Value]) -> Option<Lowered> {
    let &[index, holds_samplers] = args else { return None };
    let heap = if l.cx().bits(holds_samplers)? == 0 { Source::ResourceHeap } else { Source::SamplerHeap };
    Some(Components::from_slice(&[l.u32(Tag::new(heap).0), l.index(index)]).into())
}

/// What a local resource variable's first component holds until it is assigned to.
pub(crate) fn unset(l: &mut Lowering<'_>) -> Value {
    l.u32(Tag::UNSET.0)
}

/// The components of a resource object that another function has passed.
pub(crate) fn from_object(l: &mut Lowering<'_>, object: Value) -> Components {
    if l.shapes().keeps_objects() {
        Components::from_elem(object, 1)
    } else {
        Components::from_elem(l.fail(NOT_INLINED), 2)
    }
}

/// The object that passes a resource to another function.
pub(crate) fn to_object(l: &mut Lowering<'_>, components: &[Value]) -> Value {
    if let [object] = *components { object } else { l.fail(NOT_INLINED) }
}
