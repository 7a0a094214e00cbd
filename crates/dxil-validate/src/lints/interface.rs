//! Usage masks and view-ID tables that say less than the code does. Drivers drop what they leave out.

use dxil_container::derive::{Needs, signature_uses, view_id_state};
use dxil_shader::{Shader, Side};

use crate::Rule;
use crate::findings::Findings;

pub fn check(shader: &Shader, needs: &Needs, findings: &mut Findings) {
    let facts = &shader.facts;
    let (Some(entry), Some(uses)) = (facts.entry_points.first(), signature_uses(shader, needs)) else { return };
    for (side, uses) in Side::ALL.into_iter().zip(uses) {
        for (element, used) in entry.signatures[side].iter().zip(uses) {
            // Validator 1.5 brought usage masks, and 1.1 those of dynamic indexing.
            let masks = [
                (5, used.plain & !element.usage_mask, ""),
                (1, used.dynamic & !element.dynamic_index_mask, " with a dynamic row"),
            ];
            for (_, missing, how) in
                masks.into_iter().filter(|&(since, missing, _)| missing != 0 && facts.validator.at_least(1, since))
            {
                let columns: String = "xyzw"
                    .chars()
                    .zip(0..)
                    .filter(|(_, column)| missing >> column & 1 != 0)
                    .map(|(name, _)| name)
                    .collect();
                let index = element.indices.first().unwrap_or(&0);
                findings.report(Rule::LintUsageMask, format_args!("{}{index}.{columns}{how}", element.name));
            }
        }
    }
    if let Some(derived) = view_id_state(shader, needs) {
        let declared = facts.view_id_state.as_deref().unwrap_or_default();
        let covers = declared.len() == derived.len()
            && derived.iter().zip(declared).all(|(derived, declared)| derived & !declared == 0);
        findings.require_of(
            covers,
            Rule::LintViewIdState,
            if declared.is_empty() { "the module has none" } else { "" },
        );
    }
}
