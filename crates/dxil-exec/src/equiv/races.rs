//! Finds synchronization that the second shader has lost, which its results need not show: we run threads in one order.
//!
//! A race is new if the first shader has none in the same resource, or in groupshared memory, under any variation.
//! Compilers hoist loads out of the branches that guard them, so a racing read counts only if its value matters.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Difference;
use super::contest::Contest;
use super::outcome::Outcome;
use super::trial::UNDEFINED_VARIATIONS;
use crate::Error;
use crate::code::Mode;
use crate::machine::{Conflicts, Memory, Occasion, Variation};

impl Contest<'_> {
    /// A race of the second shader alone, on the current trial's inputs.
    pub(super) fn new_race(&mut self, trial: u32) -> Result<Option<Difference>, Error> {
        let (outcome, mut suspects) = self.watch(1, Variation::NONE, FxHashSet::default())?;
        if suspects.is_empty() {
            return Ok(None);
        }
        let (_, old) = self.watch(0, Variation::NONE, FxHashSet::default())?;
        suspects.retain(|memory, _| !old.contains_key(memory));

        let mut harmful = Vec::new();
        for (memory, Conflicts { has_rival_writes, reads }) in suspects {
            let Some(name) = self.name_of(memory) else { continue };
            if has_rival_writes || {
                let (spoilt, _) = self.watch(1, Variation::NONE, reads)?;
                !self.deviations(&outcome, &spoilt).is_empty()
            } {
                harmful.push((memory, name));
            }
        }
        for round in 0..UNDEFINED_VARIATIONS {
            if harmful.is_empty() {
                break;
            }
            let (_, old) = self.watch(0, self.variation(round), FxHashSet::default())?;
            harmful.retain(|(memory, _)| !old.contains_key(memory));
        }
        Ok(harmful.iter().map(|(_, name)| name).min().map(|name| Difference {
            entry: self.world.entries[0].name.clone(),
            trial: Some(trial),
            place: format!("a data race on {name}"),
            values: ["absent", "present"].map(str::to_owned),
            others: harmful.len() - 1,
        }))
    }

    fn watch(
        &mut self,
        side: usize,
        variation: Variation,
        spoilt_reads: FxHashSet<Occasion>,
    ) -> Result<(Outcome, FxHashMap<Memory, Conflicts>), Error> {
        let mode = Mode { varied: variation.is_some(), ..Mode::default() };
        let position = self.machine(side, mode)?;
        self.machines[position].watch_races(spoilt_reads);
        let outcome = self.run_or_mark(side, mode, variation);
        let conflicts = self.machines[position].take_conflicts();
        Ok((outcome?, conflicts))
    }

    /// `None` for memory that is not compared.
    fn name_of(&self, memory: Memory) -> Option<String> {
        let label = match memory {
            Memory::Shared => return Some("groupshared memory".to_owned()),
            Memory::Buffer(_) => return None,
            Memory::Hosted(label) => label,
            Memory::Texture(texture) => self.world.textures[texture.index()].0,
        };
        Some(self.world.labels[label as usize].name.clone())
    }
}
