//! What the translation needs to know of the declared resources, and what it finds out about them.

use dxil_ir::{Func, Global, Type, Value};
use dxil_shader::{Facts, ResourceClass, Shader, StructAnnotation};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Kind;
use super::provisional::{Source, Tag};
use crate::translate::{Lowering, Place};

#[derive(Debug, Default)]
pub(crate) struct Declarations {
    tags: FxHashMap<Global, Tag>,
    /// Where each struct's annotation is in the list.
    annotations: FxHashMap<Type, usize>,
    /// The handles that a function makes once, at its start, by their tag and properties.
    pub(super) shared_handles: FxHashMap<(Func, Value, Value), Value>,
    /// The members of constant buffers that are read in computed rows, which finalize cannot tell from the code.
    pub(super) indexed_members: FxHashSet<(Type, u32)>,
}

impl Declarations {
    pub fn of(Shader { module, facts }: &Shader) -> Self {
        let mut declarations = Self::default();
        for &class in ResourceClass::ALL {
            for (position, resource) in facts.resources[class].iter().enumerate() {
                let tag = Tag::new(Source::Declared(class, position));
                declarations.tags.extend(resource.variable(&module.cx).map(|variable| (variable, tag)));
            }
        }
        declarations.annotations = facts.annotations.structs.iter().map(|it| it.ty).zip(0..).collect();
        declarations
    }

    /// Runs once all functions are translated.
    pub fn finish(self, Shader { module, facts }: &mut Shader) {
        let variables = facts.resources[ResourceClass::CBuffer].iter().filter_map(|buffer| buffer.variable(&module.cx));
        for ty in variables.map(|variable| module.cx.types.without_arrays(module.cx.globals[variable].ty())) {
            let Some(&position) = self.annotations.get(&ty) else { continue };
            // The only member of a buffer has no mark.
            if let fields @ [_, _, ..] = &mut *facts.annotations.structs[position].fields {
                (0..).zip(fields).for_each(|(index, field)| field.used = self.indexed_members.contains(&(ty, index)));
            }
        }
    }

    pub(super) fn tag(&self, variable: Global) -> Option<Tag> {
        self.tags.get(&variable).copied()
    }

    pub(super) fn annotation<'a>(&self, facts: &'a Facts, ty: Type) -> Option<&'a StructAnnotation> {
        facts.annotations.structs.get(*self.annotations.get(&ty)?)
    }
}

/// The place of a global variable that stands for a resource.
pub(crate) fn declared(l: &mut Lowering<'_>, global: Global) -> Option<Place> {
    Some(Kind::Declared(global, l.module.resources.tag(global)?).place(l.cx().globals[global].ty()))
}
