//! Resources: handles, the memory behind them, their methods and their registers.

use dxil_analysis::ModuleUnit;
use dxil_ir::{Global, Type, Value};
use dxil_shader::{HlCall, HlSubscript, Shader};

use crate::error::Result;
use crate::translate::{Components, Lowered, Lowering, Place};

/// What the translation needs to know of the declared resources.
#[derive(Debug, Default)]
pub(crate) struct Declarations;

impl Declarations {
    pub fn of(_shader: &Shader) -> Self {
        Self
    }

    /// Runs once all functions are translated.
    pub fn finish(self, _shader: &mut Shader) -> Result<()> {
        Ok(())
    }
}

/// The place of a global variable that stands for a resource.
pub(crate) fn declared(_l: &mut Lowering<'_>, _global: Global) -> Option<Place> {
    None
}

/// `dx.hl.createhandle`, `dx.hl.annotatehandle`, and the cast from a handle to a resource. `ty` is the call's.
pub(crate) fn lower_handle(l: &mut Lowering<'_>, _call: HlCall<'_>, _ty: Type) -> Lowered {
    l.fail("handles cannot be lowered yet").into()
}

/// A subscript of a resource, which gives a place. `ty` is the call's.
pub(crate) fn lower_subscript(l: &mut Lowering<'_>, _subscript: HlSubscript, _call: HlCall<'_>, _ty: Type) -> Lowered {
    l.fail("subscripts cannot be lowered yet").into()
}

/// The two components of a resource object that another function has passed.
pub(crate) fn from_object(l: &mut Lowering<'_>, _object: Value) -> Components {
    Components::from_elem(l.fail("a resource cannot be passed to a function that is not inlined"), 2)
}

/// The object of type `ty` that passes a resource to another function.
pub(crate) fn to_object(l: &mut Lowering<'_>, _components: &[Value], _ty: Type) -> Value {
    l.fail("a resource cannot be passed to a function that is not inlined")
}

/// Whether handles still have their provisional form.
pub(crate) fn is_unbound(_shader: &Shader) -> bool {
    false
}

/// Gives each handle its resource and each resource its registers. It is only called while [`is_unbound`].
pub(crate) fn bind(_unit: &mut ModuleUnit<'_>) -> Result<()> {
    Ok(())
}

/// A resource's declaration or content, as a kind of memory.
#[derive(Clone, Debug)]
pub(crate) struct Region;

impl Region {
    /// The components at [`Lowering::positions`] of one leaf, as memory has them.
    pub fn read(&self, l: &mut Lowering<'_>, _leaf: &Place) -> Lowered {
        l.fail("resources cannot be read yet").into()
    }

    pub fn write(&self, l: &mut Lowering<'_>, _leaf: &Place, _content: Lowered) {
        l.fail("resources cannot be written yet");
    }

    /// Whether it never changes, and a copy of a part of it is better left out.
    pub fn is_worth_reading_in_place(&self, _has_arrays: bool) -> bool {
        false
    }
}
