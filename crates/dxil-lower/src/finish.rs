//! The end of lowering: the checks that wait for dead code to go, and dropping what only the front end needed.

use dxil_analysis::ModuleUnit;
use dxil_ir::handle::EntitySet;
use dxil_ir::{Global, Linkage};
use dxil_shader::Shader;

use crate::error::{Result, check_planted};
use crate::options::OPTIONS;
use crate::{resources, stepping, unset};

pub(crate) fn finish(unit: &mut ModuleUnit<'_>) -> Result<()> {
    check_planted(&unit.shader.module)?;
    resources::check_offsets(unit.shader)?;
    unset::check(&mut unit.shader.module)?;
    unit.for_each_function(stepping::finish_stops);
    let shader = &mut *unit.shader;
    shader.module.cx.metadata.named.retain(|list| list.name != OPTIONS && list.name != "pauseresume");
    // Without `-Zi` there are only line tables, which have served for errors.
    if !shader.debug_info().is_present() {
        shader.strip_debug_info();
    }
    remove_unused_symbols(shader);
    resources::drop_unused_annotations(shader);
    Ok(())
}

/// The front end declares a variable for each member of a constant buffer, which no other module can mean.
fn remove_unused_symbols(shader: &mut Shader) {
    let Shader { module, facts } = &mut *shader;
    let mut resources = EntitySet::new();
    resources.extend(facts.resources.iter().filter_map(|resource| resource.variable(&module.cx)));
    let is_declaration =
        |global: &Global| module.cx.globals[*global].initializer.is_none() && !resources.contains(*global);
    let declarations: Vec<Global> = module.cx.globals.variables().filter(is_declaration).collect();
    let linkages: Vec<_> = declarations.iter().map(|&global| module.cx.globals[global].symbol.linkage).collect();
    declarations.iter().for_each(|&global| module.cx.globals[global].symbol.linkage = Linkage::Internal);
    let unused = dxil_opt::lowering::unneeded_symbols(shader);
    for (global, linkage) in declarations.into_iter().zip(linkages) {
        shader.module.cx.globals[global].symbol.linkage = linkage;
    }
    shader.remove_symbols(&unused);
}
