//! Removal of the declarations and variables that nothing uses, which the validator refuses.

use dxil_shader::Shader;

use super::Needs;

pub(super) fn remove_unused(shader: &mut Shader, needs: &Needs) {
    let globals = &shader.module.cx.globals;
    let unused = shader.unused_symbols(
        |_| true,
        |function, references| {
            references.extend(needs[function].callees.iter().map(|&callee| globals.function_address(callee)));
            references.extend(needs[function].variables.iter().map(|&variable| globals.variable_address(variable)));
        },
    );
    shader.remove_symbols(&unused);
}
