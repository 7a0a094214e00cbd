//! Resources: handles, the memory behind them, their methods and their registers.
//!
//! The translation makes two integers of each resource, and a [`provisional`] handle where one is used. Much later,
//! when dead code has gone, [`bind()`] finds the resource behind each handle and gives out registers.

mod atomics;
mod bind;
mod constant_buffers;
mod declarations;
mod dimensions;
mod handles;
mod methods;
mod non_uniform;
mod objects;
mod offsets;
mod provisional;
mod raw_buffers;
mod sampling;
mod texels;
mod type_names;
mod words;

use dxil_analysis::FunctionUnit;
use dxil_ir::{Emit, Global, Type, Value};
use dxil_shader::{HlCall, HlSubscript, ResourceKind};

pub(crate) use self::atomics::{Atomic, update_place};
pub(crate) use self::bind::{bind, drop_unused_annotations, settle_tags};
use self::constant_buffers::ConstantBuffer;
pub(crate) use self::declarations::{Declarations, declared};
use self::handles::Handle;
pub(crate) use self::handles::{from_object, handle, lower_handle, to_object, unset};
pub(crate) use self::methods::lower_intrinsic;
pub(crate) use self::objects::keeps_objects;
pub(crate) use self::offsets::{check_offsets, constant_offsets};
use self::provisional::Tag;
pub(crate) use self::provisional::{Source, source_of};
use self::raw_buffers::Bytes;
use self::texels::Texel;
pub(crate) use self::type_names::is_resource;
use crate::translate::{Components, Lowered, Lowering, Place, Root};

/// A resource's declaration or content, as a kind of memory.
#[derive(Clone, Debug)]
pub(crate) struct Region(Kind);

#[derive(Clone, Debug)]
enum Kind {
    /// The variable of a resource, or of an array of them.
    Declared(Global, Tag),
    Constants(ConstantBuffer),
    Bytes(Box<Bytes>),
    Texel(Box<Texel>),
}

impl Kind {
    fn place(self, ty: Type) -> Place {
        Place::new(Root::Resource(Region(self)), ty)
    }
}

impl Region {
    /// The components at [`Lowering::positions`] of one leaf, as memory has them.
    pub fn read(&self, l: &mut Lowering<'_>, leaf: &Place) -> Lowered {
        match &self.0 {
            &Kind::Declared(variable, _) if l.shapes().keeps_objects() => objects::load(l, variable, &leaf.path).into(),
            Kind::Declared(_, tag) => Components::from_slice(&[l.u32(tag.0), l.flat_index(&leaf.path)]).into(),
            Kind::Constants(buffer) => buffer.read(l, leaf).into(),
            Kind::Bytes(bytes) => bytes.read(l, leaf),
            Kind::Texel(texel) => texel.read(l, leaf).into(),
        }
    }

    pub fn write(&self, l: &mut Lowering<'_>, leaf: &Place, content: Lowered) {
        match &self.0 {
            Kind::Declared(..) => l.fail_if_reached("a global resource cannot be assigned to"),
            Kind::Constants(_) => l.fail_if_reached("a constant buffer cannot be written"),
            Kind::Bytes(bytes) => bytes.write(l, leaf, content),
            Kind::Texel(texel) => texel.write(l, leaf, content),
        }
    }

    /// Whether it never changes, and a copy of a part of it is better left out.
    pub fn is_worth_reading_in_place(&self, has_arrays: bool) -> bool {
        match &self.0 {
            Kind::Declared(..) => true,
            Kind::Constants(_) => has_arrays,
            Kind::Bytes(bytes) => has_arrays && bytes.never_changes(),
            Kind::Texel(_) => false,
        }
    }
}

/// Settles what had to wait until variables are values, and cannot wait for the optimizer.
pub(crate) fn after_promotion(unit: &mut FunctionUnit<'_>) {
    non_uniform::flag_handles(unit.cx, unit.body);
    constant_buffers::check_bounds(unit.cx, unit.body);
}

/// A subscript of a resource, which gives a place. `ty` is the call's.
pub(crate) fn lower_subscript(l: &mut Lowering<'_>, subscript: HlSubscript, call: HlCall<'_>, ty: Type) -> Lowered {
    let (&[object, index, ref level @ ..], Some(ty)) = (call.args, l.cx().types.pointee(ty)) else {
        return l.nowhere("a subscript takes a resource and an index, and gives a pointer").into();
    };
    let handle = Handle::of(l, object);
    let kind = match (subscript, handle.properties.kind) {
        (HlSubscript::ConstantBuffer, _) => Kind::Constants(ConstantBuffer::new(handle)),
        (_, ResourceKind::StructuredBuffer) => Kind::Bytes(Box::new(Bytes::new(l, handle, index, None))),
        _ => {
            let (coordinates, level): (_, Option<Value>) = (l.components(index), level.first().map(|&it| l.index(it)));
            Kind::Texel(Box::new(Texel::new(l, handle, &coordinates, level)))
        }
    };
    kind.place(ty).into()
}
