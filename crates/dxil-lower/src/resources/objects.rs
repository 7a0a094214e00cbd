//! Resources as the objects that high-level IR has, for `lib_6_x`.
//!
//! Such a library is only ever linked. Its functions may pass resources to each other, and which one a handle is for
//! need not be known until then. So there a resource value is what a load from its variable gives, and not two integers:
//!
//! ```text
//! %object = load %class.Texture2D, %class.Texture2D* %parameter
//! %handle = call @dx.op.createHandleForLib(i32 160, %object)
//! ```

use dxil_ir::{Context, Emit, Func, Global, Type, Value};
use dxil_shader::{Facts, Version};

use crate::translate::{Components, Lowering, Step};

/// Whether the resources of a module stay objects. They cannot if it makes one of a handle, as from a heap.
pub(crate) fn keeps_objects(cx: &Context, facts: &Facts) -> bool {
    let handle = cx.types.named("dx.types.Handle");
    let casts_handle = |function: Func| {
        cx.globals[function].name().starts_with("dx.hl.cast.") && cx.signature(function).1.last() == handle.as_ref()
    };
    facts.shader_model == Version::OFFLINE_LIBRARY && !cx.globals.functions().any(casts_handle)
}

/// The object that a path leads to in the variable of a resource.
pub(super) fn load(l: &mut Lowering<'_>, variable: Global, path: &[Step]) -> Value {
    let index = |step: &Step| if let Step::Element { index, .. } = *step { Some(index) } else { None };
    let indices: Components = std::iter::once(l.u32(0)).chain(path.iter().filter_map(index)).collect();
    let address = l.cx().globals.variable_address(variable).into();
    let address = if path.is_empty() { address } else { l.gep(address, &indices) };
    l.load(address)
}

/// The same for a constant buffer, which comes with an index even if it is no array.
pub(super) fn load_buffer(l: &mut Lowering<'_>, variable: Global, index: Value) -> Value {
    let of: Type = l.cx().globals[variable].ty();
    let element = l.cx().types.as_struct(of).is_none().then_some(Step::Element { of, index });
    load(l, variable, element.as_slice())
}
