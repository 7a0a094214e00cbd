//! Leaving out a variable that is only a copy of something that does not change.
//!
//! ```text
//! Light lights[8] = g_lights;  lights[i].color      =>      g_lights[i].color
//! ```

use dxil_ir::Inst;

use super::Variable;
use crate::translate::survey::Origin;
use crate::translate::{Lowering, Place, Root};

impl Lowering<'_> {
    /// Makes a variable that only ever holds a copy of something unchanging stand for that. Answers whether it did.
    pub(in crate::translate) fn forward(&mut self, target: &Place, source: &Place) -> bool {
        let (Root::Variable(variable), Some(copy)) = (&target.root, self.module.current) else { return false };
        // A parameter is also written before the code and read after it, which the survey does not see.
        let origin = self.module.variables[*variable].origin.filter(|origin| !matches!(origin, Origin::Argument(_)));
        let usage = origin.and_then(|origin| self.survey.usages.get(&origin));
        let is_only_copy = usage.is_some_and(|usage| usage.is_written_once())
            && target.path.is_empty()
            && !self.module.variables[*variable].is_precise;
        // Without arrays, promotion leaves as little.
        let has_arrays = self.shapes().has_arrays(target.ty);
        let pays = has_arrays || (self.module.is_optimizing && matches!(source.root, Root::Resource(_)));
        let is_forwarded = is_only_copy && pays && self.stays_as_it_is(source, copy);
        if is_forwarded {
            if self.module.is_optimizing || self.shapes().has_resources(target.ty) {
                self.hide_from_debuggers(*variable);
            } else {
                // Only a debugger will look at it.
                self.copy(target, source);
            }
            self.module.variables[*variable].original =
                Some(self.original_of(source).unwrap_or_else(|| source.clone()));
        }
        is_forwarded
    }

    /// The place that one in such a variable stands for.
    pub(super) fn original_of(&self, place: &Place) -> Option<Place> {
        let Root::Variable(variable) = place.root else { return None };
        let original = self.module.variables[variable].original.as_ref()?;
        let path = original.path.iter().chain(&place.path).copied().collect();
        Some(Place { root: original.root.clone(), path, ..place.clone() })
    }

    fn stays_as_it_is(&self, source: &Place, copy: Inst) -> bool {
        match &source.root {
            &Root::Variable(variable) => match &self.module.variables[variable] {
                Variable { is_constant: true, .. } => true,
                // A parameter is written once more than its code shows, but that is before all else.
                Variable { origin: Some(origin), .. } => self.survey.is_settled(self.source, *origin, copy),
                _ => false,
            },
            Root::Resource(region) => region.is_worth_reading_in_place(self.shapes().has_arrays(source.ty)),
            Root::Port(port) => port.is_read_only(),
            Root::Whole(_) | Root::Nowhere => false,
        }
    }
}
