//! Where each global variable goes: into a resource, into parts, into a local variable, or nowhere new.

use dxil_ir::Global;
use dxil_shader::spaces;

use super::survey::{Origin, Usage};
use super::{Lowering, Place};
use crate::resources;

/// The most scalars that a static array may have and still become a local one for a debugger's sake.
const MOST_INSPECTED: u64 = 256;

/// What all functions do with one global variable.
#[derive(Clone, Default)]
pub(super) struct GlobalUsage {
    merged: Usage,
    functions: u32,
}

impl GlobalUsage {
    /// Takes one more function's usage into account.
    pub fn add(&mut self, usage: &Usage) {
        self.merged.indexed.extend_from_slice(&usage.indexed);
        self.merged.escapes |= usage.escapes;
        self.merged.writes += usage.writes;
        self.functions += 1;
    }
}

impl Lowering<'_> {
    pub(super) fn global_place(&mut self, global: Global) -> Place {
        if let Some(place) = self.statics.get(&Origin::Global(global)).or(self.module.globals.get(&global)) {
            return place.clone();
        }
        let (variable, usage) = (&self.cx().globals[global], self.module.global_usages[global].merged.clone());
        let is_own = variable.initializer.is_some() || variable.space() == spaces::GROUP_SHARED;
        let place = match resources::declared(self, global) {
            Some(place) => place,
            None if usage.escapes || !is_own => self.whole_global(global),
            None => self.global_variable(global, &usage),
        };
        self.module.globals.insert(global, place.clone());
        place
    }

    /// Makes local variables of the static ones that no other code can see while this entry point runs.
    pub(super) fn adopt_statics(&mut self) {
        let written = self.survey.usages.iter().filter(|(_, usage)| usage.writes > 0);
        let mut origins: Vec<Origin> = written.map(|(&origin, _)| origin).collect();
        origins.sort_unstable();
        for origin in origins {
            let Origin::Global(global) = origin else { continue };
            let variable = &self.cx().globals[global];
            let (ty, is_static) =
                (variable.ty(), variable.symbol.linkage.is_local() && variable.space() == spaces::THREAD);
            let Some(initializer) = variable.initializer.filter(|_| is_static) else { continue };
            let is_alone = self.module.global_usages[global].functions == 1 || !self.survey.makes_calls;
            // An array would need a store for each element, where a global one has its initializer.
            let is_cheap = !self.shapes().has_arrays(ty)
                || self.shapes().has_resources(ty)
                || self.cx().is_undef(initializer)
                || matches!(self.survey.usages[&origin], Usage { writes: 1, has_early_read: false, .. })
                || (!self.module.is_optimizing && self.shapes().components(ty) <= MOST_INSPECTED);
            if is_alone && is_cheap {
                let place = self.local_variable(ty, Some(origin));
                self.declare_static(global, &place);
                if !self.cx().is_undef(initializer) {
                    let components = self.constant_components(initializer);
                    self.write(&place, components);
                }
                self.statics.insert(origin, place);
            }
        }
    }
}
