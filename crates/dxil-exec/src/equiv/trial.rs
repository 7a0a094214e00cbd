//! One trial: judges where two functions disagree.

use super::contest::Contest;
use super::inputs::Inputs;
use super::outcome::{Outcome, Place};
use super::tolerance::{Deviation, Tolerance};
use super::{Difference, Report};
use crate::code::Mode;
use crate::machine::Variation;
use crate::{Counts, Error};

/// One in this many trials is searched for races.
const TRIALS_PER_RACE_CHECK: u32 = 16;

/// How many variations are tried before a disagreement counts: of what is undefined, and of rounding.
pub(super) const UNDEFINED_VARIATIONS: u64 = 15;
const ROUNDING_VARIATIONS: u64 = 30;
/// If this many of the last variations still surprise, the second shader may well be another surprise.
const LAST_VARIATIONS: u64 = 12;

/// Among thousands of results, a few stand at an edge that only some variations cross. So few suspects get this many
/// times the variations.
const CLOSER_LOOK: u64 = 6;
const FEW_SUSPECTS: usize = 8;

pub(super) enum Verdict {
    Same,
    Different(Difference),
    /// The first shader's own variations disagree as much as the second shader does.
    Unstable,
    /// The first shader ran out of budget.
    Endless(Error),
}

impl Contest<'_> {
    pub fn trial(&mut self, number: u32, inputs: Inputs, report: &mut Report) -> Result<Verdict, Error> {
        self.start_trial(inputs)?;

        let before = [0, 1].map(|side| self.machines[side].counts());
        self.visits = self.machines[0].visits().to_vec();
        let reference = match self.run(0, Mode::default(), Variation::NONE) {
            Err(error @ (Error::Budget { .. } | Error::TooSlow)) => {
                self.note_endless();
                report.inconclusive_trials += 1;
                return Ok(Verdict::Endless(error));
            }
            other => other?,
        };
        self.has_ended = true;
        self.visits.iter_mut().zip(self.machines[0].visits()).for_each(|(lanes, total)| *lanes = total - *lanes);
        let candidate = self.run_or_mark(1, Mode::default(), Variation::NONE)?;
        let suspects = self.deviations(&reference, &candidate);
        let suspect_count = suspects.len();
        let mut verdict = self.judge(number, &reference, suspects, false)?;

        let mut wants_race_check = number >= self.next_race_check;

        // Races and atomics make results depend on the order of lanes, and that on the shape of the code.
        if !matches!(verdict, Verdict::Same) && self.code().shares_memory {
            let serial = Mode { serial: true, ..Mode::default() };
            let outcomes =
                [self.run_or_mark(0, serial, Variation::NONE)?, self.run_or_mark(1, serial, Variation::NONE)?];
            let is_as_before = |before, now| self.deviations(before, now).is_empty();
            let order_matters = [!is_as_before(&reference, &outcomes[0]), !is_as_before(&candidate, &outcomes[1])];
            wants_race_check |= order_matters == [false, true];
            if order_matters.contains(&true) && !outcomes[0].contains_key(&Place::Endless) {
                verdict = self.judge(number, &outcomes[0], self.deviations(&outcomes[0], &outcomes[1]), true)?;
            }
        }

        if let Verdict::Unstable = verdict {
            report.inconclusive_trials += 1;
            return Ok(verdict);
        }
        report.trials += 1;
        report.results += reference.len() as u64;
        report.tolerated_results += if let Verdict::Same = verdict { suspect_count as u64 } else { 0 };
        for (side, before) in before.into_iter().enumerate() {
            let now = self.machines[side].counts();
            report.sides[side].counts += Counts {
                instructions: now.instructions - before.instructions,
                local_accesses: now.local_accesses - before.local_accesses,
            };
        }
        if wants_race_check && matches!(verdict, Verdict::Same) && self.machines[1].code().shares_memory {
            self.next_race_check = number.saturating_add(TRIALS_PER_RACE_CHECK);
            verdict = self.new_race(number)?.map_or(verdict, Verdict::Different);
        }
        Ok(verdict)
    }

    pub fn variation(&self, round: u64) -> Variation {
        let is_strict = self.options.exact;
        Variation { seed: round + 1, rounds: !is_strict && round % 3 != 1, is_strict }
    }

    /// Varies the first shader until that explains all suspects, or there is little hope that it will.
    fn judge(
        &mut self,
        trial: u32,
        reference: &Outcome,
        mut suspects: Vec<Deviation>,
        serial: bool,
    ) -> Result<Verdict, Error> {
        let is_strict = self.options.exact;
        let rounds = UNDEFINED_VARIATIONS + if is_strict { 0 } else { ROUNDING_VARIATIONS };
        let (mut tolerance, mut surprises) = (Tolerance::default(), 0);
        for round in 0..rounds * CLOSER_LOOK {
            let deserves_more =
                !is_strict && !tolerance.is_empty() && suspects.len() <= FEW_SUSPECTS && !self.is_hopeless();
            if suspects.is_empty() || round >= rounds && !deserves_more {
                break;
            }
            let variation = self.variation(round);
            let outcome = self.run_or_mark(0, Mode { varied: true, serial, ..Mode::default() }, variation)?;
            if outcome.contains_key(&Place::Endless) {
                if suspects.iter().any(|suspect| suspect.place == Place::Endless) {
                    return Ok(Verdict::Unstable);
                }
                continue;
            }
            let news = tolerance.learn(&self.deviations(reference, &outcome), !variation.rounds);
            if (rounds - LAST_VARIATIONS.min(rounds / 3)..rounds).contains(&round) {
                surprises = surprises.max(news);
            }
            suspects.retain(|suspect| !tolerance.allows(suspect));
        }
        let Some(first) = suspects.iter().min_by_key(|suspect| (suspect.place != Place::Endless, suspect.time)) else {
            return Ok(Verdict::Same);
        };
        if suspects.len() <= 2 * surprises {
            return Ok(Verdict::Unstable);
        }
        let values = first.values();
        let (entry, place) = (self.pair.entries[0].name.clone(), self.world.describe(first.place));
        Ok(Verdict::Different(Difference { entry, trial: Some(trial), place, values, others: suspects.len() - 1 }))
    }
}
