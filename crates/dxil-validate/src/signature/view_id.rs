//! The shape of `dx.viewIdState`. What its tables say is taken on trust.

use dxil_shader::{EntryPoint, Facts, ShaderFlags, SignatureElement, Stage};

use super::register_count;
use crate::Rule;
use crate::findings::Findings;

pub fn check(facts: &Facts, entry: &EntryPoint, findings: &mut Findings) {
    let is_read = facts.validator.at_least(1, 1) && !facts.is_library();
    if let Some(words) = facts.view_id_state.as_deref().filter(|_| is_read) {
        let fits = skip_tables(Words(words), entry, facts.flags.contains(ShaderFlags::VIEW_ID)).is_some();
        findings.require_of(fits, Rule::MetaWellFormed, "!dx.viewIdState does not fit the signatures");
    }
}

/// Goes through all tables, if there are words for them.
fn skip_tables(mut words: Words<'_>, entry: &EntryPoint, has_view_id: bool) -> Option<()> {
    let signatures = &entry.signatures;
    let (inputs, view) = (words.count(&signatures.input, 0)?, usize::from(has_view_id));
    let mut outputs = 0;
    for stream in 0..if entry.stage == Stage::Geometry { 4 } else { 1 } {
        outputs = words.count(&signatures.output, stream)?;
        words.skip(view + inputs, outputs)?;
    }
    match entry.stage {
        Stage::Hull | Stage::Mesh => {
            words.count(&signatures.patch_constant, 0).and_then(|it| words.skip(view + inputs, it))
        }
        Stage::Domain => words.count(&signatures.patch_constant, 0).and_then(|it| words.skip(it, outputs)),
        _ => Some(()),
    }
}

struct Words<'a>(&'a [u32]);

impl Words<'_> {
    /// A number of scalars, which the registers of a stream must be able to hold.
    fn count(&mut self, elements: &[SignatureElement], stream: u32) -> Option<usize> {
        let &count = self.0.split_off_first()?;
        (u64::from(count) <= 4 * register_count(elements, stream)).then_some(count as usize)
    }

    /// A table of `masks` masks of `bits` bits.
    fn skip(&mut self, masks: usize, bits: usize) -> Option<()> {
        self.0.split_off(..masks.checked_mul(bits.div_ceil(32))?).map(drop)
    }
}
