//! Repairing DXC's modules, so that they pass the verifier.

use dxil_ir::{CastOp, Inst, InstData, Module, Op};
use dxil_shader::FUNCTION_PROPERTIES;

/// Repairs what DXC writes although its own verifier would refuse it.
pub fn mend(module: &mut Module) {
    dxil_shader::debug::mend_whole_pieces(module);
    mend_casts(module);
}

/// DXC's front end reaches a bit-field in groupshared memory by a `bitcast` that changes the address space.
fn mend_casts(Module { cx, bodies }: &mut Module) {
    for (_, body) in bodies.iter_mut().filter(|_| cx.metadata.named(FUNCTION_PROPERTIES).is_some()) {
        let space = |value| cx.types.address_space(cx.type_of(body, value));
        let changes_space = |&inst: &Inst| match (body[inst].op, body.operands(inst)) {
            (Op::Cast(CastOp::Bitcast), &[pointer]) => space(pointer) != space(inst.into()),
            _ => false,
        };
        for cast in body.all_insts().filter(changes_space).collect::<Vec<_>>() {
            body.set_data(cast, InstData { op: Op::Cast(CastOp::AddrSpaceCast), ..body[cast] });
        }
    }
}
