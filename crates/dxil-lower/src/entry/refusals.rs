//! What `dxc -fcgl` leaves out. Lowering without it would make a wrong shader in silence.

use dxil_analysis::PassError;
use dxil_shader::{Passing, Shader, Stage};

/// Refuses input that visibly lacks something.
pub(super) fn check(Shader { module, facts }: &Shader) -> Result<(), PassError> {
    if facts.has_unknown_opcodes {
        return Err(PassError(
            "this high-level IR is from a DXC older than 1.8.2505, which numbered its intrinsics in another way; \
             make it again with a newer `dxc -fcgl`"
                .into(),
        ));
    }
    // The front end copies each plane to a variable of this name, and keeps to itself which shader has them.
    if (0..6).any(|plane| module.cx.globals.variable_named(&format!("SV_ClipPlane{plane}")).is_some()) {
        return Err(PassError(
            "the shader has [clipplanes], which `dxc -fcgl` does not keep; write SV_ClipDistance instead".into(),
        ));
    }
    for entry in facts.entry_points.iter().filter(|entry| entry.stage == Stage::Node) {
        let mut slots =
            entry.function.and_then(|it| facts.annotations.of_function(it)).into_iter().flat_map(|it| &it.slots);
        if slots.any(|slot| slot.passing() == Some(Passing::NodeRecord)) {
            return Err(PassError(format!(
                "node `{}` has input or output records, which `dxc -fcgl` does not keep; compile it with DXC",
                entry.name
            )));
        }
    }
    Ok(())
}
