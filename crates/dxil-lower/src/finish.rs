//! The end of lowering: errors in code that has turned out to run, and what only the front end needed.

use dxil_analysis::ModuleUnit;
use dxil_ir::{AttributeKind, Builder, Context, Extras, Global, InstData, Op, Type};
use dxil_shader::Shader;
use dxil_shader::markers::declare;

use crate::error::{Result, error_at};
use crate::markers::Marker;
use crate::options::OPTIONS;
use crate::{resources, stepping};

/// The name of both the call and the attachment that holds its message.
const ERROR: &str = "dx.lower.error";

/// Adds a call that becomes an error if it is still there at the end.
pub(crate) fn plant_error(build: &mut Builder<'_>, message: &str) {
    let cx = &mut *build.cx;
    let (callee, text) = (declare(cx, ERROR, Type::VOID, &[], &[AttributeKind::NoUnwind]), cx.metadata.string(message));
    let (kind, node) = (cx.metadata.attachment_kind(ERROR), cx.metadata.tuple(&[Some(text)]));
    let extras = cx.extras.with_attachment(Extras::NONE, kind, Some(node));
    build.insert(InstData { extras, ..InstData::new(Op::Call(callee), Type::VOID) }, &[]);
}

fn planted_message(cx: &Context, extras: Extras) -> Option<&str> {
    let node = cx.extras.attachment(extras, cx.metadata.find_attachment_kind(ERROR)?)?;
    cx.metadata.as_str((*cx.metadata.as_tuple(node)?.first()?)?)
}

pub(crate) fn finish(unit: &mut ModuleUnit<'_>) -> Result<()> {
    let (cx, bodies) = (&unit.shader.module.cx, &unit.shader.module.bodies);
    for (_, body) in bodies.iter() {
        if let Some(&call) = Marker(ERROR).calls(cx, body).first() {
            return Err(error_at(cx, body.location(call), planted_message(cx, body[call].extras).unwrap_or_default()));
        }
    }
    resources::check_offsets(unit.shader)?;
    crate::unset::check(&mut unit.shader.module)?;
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
    let resources: Vec<Global> = facts.resources.iter().filter_map(|resource| resource.variable(&module.cx)).collect();
    let is_declaration =
        |global: &Global| module.cx.globals[*global].initializer.is_none() && !resources.contains(global);
    let declarations: Vec<Global> = module.cx.globals.variables().filter(is_declaration).collect();
    let linkages: Vec<_> = declarations.iter().map(|&global| module.cx.globals[global].symbol.linkage).collect();
    declarations.iter().for_each(|&global| module.cx.globals[global].symbol.linkage = dxil_ir::Linkage::Internal);
    let unused = dxil_opt::lowering::unneeded_symbols(shader);
    for (global, linkage) in declarations.into_iter().zip(linkages) {
        shader.module.cx.globals[global].symbol.linkage = linkage;
    }
    shader.remove_symbols(&unused);
}
