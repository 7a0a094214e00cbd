//! From code to facts: the first step of finalize.
//!
//! Each derivation is a function of a [`Shader`] that changes nothing, so the validator can compare what a shader
//! declares with what its code implies. [`update`] stores them all. Most start from [`Needs`], which one walk over
//! the code collects.

mod barrier;
mod flags;
mod members;
mod model;
mod needs;
mod signatures;
mod survey;
mod symbols;
mod view_id;

use dxil_ir::Module;
use dxil_shader::{DxCall, DxOp, Param, Phase, ResourceClass, Shader, ShaderFlags, Stage};

pub use barrier::BarrierRequest;
pub use flags::CHECKED_FLAGS;
pub use model::Support;
pub use needs::{FunctionNeeds, Needs};
pub use signatures::{ElementUse, SignatureUses, signature_uses};
pub use view_id::view_id_state;

/// Removes the declarations and variables that nothing uses, and brings every derived fact up to date.
/// Resources stay, used or not, and so do their bindings. High-level shaders have no derived facts.
///
/// The result describes the shader as it is afterwards.
pub fn update(shader: &mut Shader) -> Needs {
    let mut needs = Needs::of(shader);
    if shader.facts.phase == Phase::HighLevel {
        return needs;
    }
    symbols::remove_unused(shader, &needs);
    needs.flags = flags::to_declare(&shader.facts, needs.flags, needs.uses_uavs);
    shader.facts.flags = needs.flags;
    for (position, uav) in shader.facts.resources[ResourceClass::Uav].iter_mut().enumerate() {
        uav.has_atomic64_use = needs.has_atomic64_use(position);
    }
    signatures::update(shader, &needs);
    shader.facts.view_id_state = view_id::to_declare(shader, &needs);
    members::update(shader, &needs);
    measure_payloads(shader, &needs);
    needs
}

/// Gives an amplification shader that declares no size for its payload the size of what it passes on.
fn measure_payloads(Shader { module: Module { cx, bodies }, facts }: &mut Shader, needs: &Needs) {
    for entry in facts.entry_points.iter_mut().filter(|entry| entry.stage == Stage::Amplification) {
        let (Some(function), None | Some(0)) = (entry.function, entry.payload_size) else { continue };
        for &(_, inst) in needs[function].operations.iter().filter(|(op, _)| *op == DxOp::DispatchMesh) {
            let body = &bodies[function];
            let pointer = DxCall::of(cx, body, inst).and_then(|call| call.get(Param::Payload));
            let payload = pointer.and_then(|pointer| cx.types.pointee(cx.type_of(body, pointer)));
            entry.payload_size = payload.map(|ty| cx.size_of(ty) as u32);
        }
    }
}

/// `flags` if `condition` holds, and otherwise none.
fn flag_if(condition: bool, flags: ShaderFlags) -> ShaderFlags {
    if condition { flags } else { ShaderFlags::empty() }
}
