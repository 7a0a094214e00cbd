//! The reflection module of a `STAT` part: a shader's names and annotations, without its code.

mod counters;
mod import;

use dxil_ir::{Bodies, Extras, Linkage, Module};

use self::import::Importer;
use crate::metadata::Form;
use crate::{ResourceClass, Shader, Version, strip};

/// Why a reflection module does not describe a shader.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it describes other `{class}` registers than the code has")]
pub struct ForeignReflection {
    /// The class of resources in which the two differ.
    pub class: ResourceClass,
}

impl Shader {
    /// The module for a `STAT` part: declarations, all annotations, and counts of the present code.
    pub fn reflection_module(&self) -> Module {
        let mut module = Module { cx: self.module.cx.clone(), bodies: Bodies::default() };
        strip::strip_debug_info(&mut module);
        for (function, _) in self.module.bodies.iter() {
            let declaration = &mut module.cx.globals[function];
            (declaration.symbol.linkage, declaration.extras) = (Linkage::External, Extras::NONE);
        }
        // No validator sees it, so version 0.0 lets it say everything.
        let counters = counters::count(&self.module);
        let form = Form {
            validator: Version::default(),
            has_all_reflection: true,
            has_pipeline_objects: false,
            counters: &counters,
        };
        self.facts.encode_as(&mut module.cx, form);
        module
    }

    /// Takes over what only the shader's reflection module says: names of resources, annotations, the root signatures
    /// of a library's entry points, and usage masks before validator 1.5. Even a debug module lacks the annotations
    /// that are newer than its shader model. On an error nothing has changed.
    pub fn adopt_reflection(&mut self, reflection: Shader) -> Result<(), ForeignReflection> {
        let (Self { module, facts }, Self { module: source, facts: mut theirs }) = (self, reflection);
        for &class in ResourceClass::ALL {
            let [ours, theirs] = [&*facts, &theirs].map(|facts| facts.resources[class].iter().map(|it| it.binding));
            if !ours.eq(theirs) {
                return Err(ForeignReflection { class });
            }
        }
        for (ours, theirs) in facts.resources.iter_mut().zip(theirs.resources.iter_mut()) {
            if ours.name.is_empty() {
                ours.name = std::mem::take(&mut theirs.name);
            }
        }
        for (ours, mut theirs) in facts.entry_points.iter_mut().zip(theirs.entry_points) {
            if ours.name != theirs.name {
                continue;
            }
            ours.root_signature = ours.root_signature.take().or(theirs.root_signature);
            if !facts.validator.at_least(1, 5) {
                for (ours, theirs) in ours.signatures.elements_mut().zip(theirs.signatures.elements_mut()) {
                    ours.usage_mask = theirs.usage_mask;
                }
            }
        }
        let imported = Importer::new(&source.cx, &mut module.cx).annotations(theirs.annotations);
        let ours = &mut facts.annotations;
        prefer(&mut ours.structs, imported.structs, |annotation| annotation.ty);
        prefer(&mut ours.functions, imported.functions, |annotation| annotation.function);
        prefer(&mut ours.payloads, imported.payloads, |annotation| annotation.ty);
        Ok(())
    }
}

/// Makes `ours` the `preferred` annotations, then its own of the subjects that those lack.
fn prefer<T, K: Ord>(ours: &mut Vec<T>, mut preferred: Vec<T>, subject: fn(&T) -> K) {
    if !ours.is_empty() {
        let covered: std::collections::BTreeSet<_> = preferred.iter().map(subject).collect();
        preferred.extend(ours.drain(..).filter(|annotation| !covered.contains(&subject(annotation))));
    }
    *ours = preferred;
}
