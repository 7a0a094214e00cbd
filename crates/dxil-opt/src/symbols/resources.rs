//! Renaming resources, so that libraries which are linked together share them or keep them apart.
//!
//! ```text
//! Texture2D albedo : register(t3, space1)      prefix=a_                  a_albedo
//!                                              from-binding               albedo.t3.1
//!                                              from-binding,keep-name=0   t3.1
//! ```

use dxil_analysis::{Group, ModuleUnit, OptionKind, Pass, PassError, PassOption, Run};
use dxil_shader::{Binding, Shader};

const PREFIX: PassOption =
    PassOption { name: "prefix", kind: OptionKind::Text(""), summary: "What goes before each name" };
const FROM_BINDING: PassOption = PassOption {
    name: "from-binding",
    kind: OptionKind::Bool(false),
    summary: "Names each resource that has a register after it and its space",
};
const KEEP_NAME: PassOption =
    PassOption { name: "keep-name", kind: OptionKind::Bool(true), summary: "Keeps the old name before the register" };

pub(crate) static RENAME_RESOURCES: Pass = Pass {
    name: "dxil-rename-resources",
    group: Group::Catalogue,
    summary: "Renames resources by a prefix or after their registers",
    options: &[PREFIX, FROM_BINDING, KEEP_NAME],
    run: Run::Module(rename_resources),
};

/// The register of a library's resource that the linker has yet to bind.
const UNBOUND: u32 = u32::MAX;

fn rename_resources(ModuleUnit { shader, options, .. }: &mut ModuleUnit<'_>) -> Result<bool, PassError> {
    let (Shader { module, facts }, prefix, mut changed) = (&mut **shader, options.text(&PREFIX), false);
    for resource in facts.resources.iter_mut() {
        let Binding { space, register, .. } = resource.binding;
        let letter = resource.properties.class.name();
        let bound_name = (options.bool(&FROM_BINDING) && register != UNBOUND).then(|| {
            let kept = if options.bool(&KEEP_NAME) { format!("{}.", resource.name) } else { String::new() };
            format!("{kept}{letter}{register}.{space}")
        });
        if bound_name.is_none() && prefix.is_empty() {
            continue;
        }
        let renamed = |old: &str| format!("{prefix}{}", bound_name.as_deref().unwrap_or(old));
        resource.name = renamed(&resource.name);
        if let Some(variable) = resource.variable(&module.cx) {
            let name = renamed(module.cx.globals[variable].name());
            module.cx.globals.rename_variable(variable, &name);
        }
        changed = true;
    }
    Ok(changed)
}
