//! One trial: runs two functions in one world, and judges where they disagree.

use std::sync::Arc;

use dxil_ir::{Block, Func};
use dxil_shader::{Shader, Stage, Version};

use super::inputs::Inputs;
use super::outcome::{Kind, Outcome, Place};
use super::pairs::Pair;
use super::tolerance::{Deviation, Tolerance, deviations};
use super::world::World;
use super::{Difference, Options, Report};
use crate::code::{Code, Mode};
use crate::machine::{Arrangement, Variation};
use crate::{Counts, Error, LaneMask, Machine, Resources};

/// Small waves show missing barriers, and large ones code that assumes 32 lanes.
const WAVE_SIZES: [u32; 11] = [32, 32, 16, 32, 64, 32, 8, 32, 32, 128, 32];

/// About how many threads run in a trial.
const THREADS: u32 = 64;

/// The instructions that a group or wave of the first shader may run. It doubles until any trial ends.
const FIRST_BUDGET: u64 = 1 << 19;
const LAST_BUDGET: u64 = 1 << 26;
/// How many times that the second shader may run.
const SECOND_SHADERS_ALLOWANCE: u64 = 8;

/// A trial's later runs may take this many times as long as its first two, and at least the minimum.
const RERUN_ALLOWANCE: u64 = 16;
const LEAST_RERUN_BUDGET: u64 = 1 << 14;

/// An endless trial teaches nothing once another has ended, so it is charged this many budgets more.
const ENDLESS_PENALTY: u64 = 7;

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

/// About how many times as long an instruction takes under a variation.
const VARIED_COST: u64 = 8;

pub(super) enum Verdict {
    Same,
    Different(Difference),
    /// The first shader's own variations disagree as much as the second shader does.
    Unstable,
    /// The first shader ran out of budget.
    Endless(Error),
}

/// Two functions that are being compared.
pub(super) struct Contest<'a> {
    pair: &'a Pair,
    options: &'a Options,
    pub world: World<'a>,
    resources: Resources,
    /// For each side and mode that has been needed; the two plain ones first.
    pub machines: Vec<(usize, Mode, Machine<'a>)>,
    arrangement: Arrangement,
    needs_quads: bool,
    budget: u64,
    has_ended: bool,
    work: u64,
    work_limit: u64,
    /// The most work of one group or wave, in those of this trial's plain runs that ended.
    longest_batch: u64,
    /// The next trial to be searched for races, if it counts.
    next_race_check: u32,
    /// How many lanes of the first shader entered each block in the last trial.
    visits: Vec<u64>,
}

impl<'a> Contest<'a> {
    pub fn new(
        shaders: [&'a Shader; 2],
        pair: &'a Pair,
        options: &'a Options,
        by_name: bool,
        work_limit: u64,
    ) -> Result<Self, Error> {
        let mut contest = Self {
            pair,
            options,
            world: World::new(shaders, &pair.entries, by_name, options.ignored_space),
            resources: Resources::default(),
            machines: Vec::new(),
            arrangement: Arrangement::new(&pair.entries[0], options.wave_size, false)?,
            needs_quads: false,
            budget: FIRST_BUDGET,
            has_ended: false,
            work: 0,
            work_limit,
            longest_batch: 0,
            next_race_check: 0,
            visits: Vec::new(),
        };
        for (side, shader) in shaders.into_iter().enumerate() {
            let machine = contest.machine(side, Mode::default())?;
            contest.needs_quads |=
                contest.machines[machine].2.code().uses_quads && shader.facts.shader_model >= Version::new(6, 6);
        }
        Ok(contest)
    }

    pub fn reached(&self, side: usize) -> impl Iterator<Item = (Func, Block)> {
        self.machines[side].2.reached_blocks()
    }

    /// The first shader's.
    pub fn code(&self) -> &Code {
        self.machines[0].2.code()
    }

    pub fn last_visits(&self) -> &[u64] {
        &self.visits
    }

    /// The instructions that all runs have taken, counted for whole waves.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Half of the limit on work is kept for ending the last trial.
    pub fn is_hopeless(&self) -> bool {
        self.budget > LAST_BUDGET || self.work > self.work_limit / 2
    }

    pub fn trial(&mut self, number: u32, inputs: Inputs, report: &mut Report) -> Result<Verdict, Error> {
        let (entry, wave_size) = (&self.pair.entries[0], self.options.wave_size);
        let varied_size = wave_size.unwrap_or(WAVE_SIZES[inputs.ancestor as usize % WAVE_SIZES.len()]);
        self.arrangement = Arrangement::new(entry, Some(varied_size), self.needs_quads)
            .or_else(|_| Arrangement::new(entry, wave_size, self.needs_quads))?;
        self.world.start_trial(inputs);
        self.resources = Resources::default();
        self.longest_batch = 0;

        let before = [0, 1].map(|side| self.machines[side].2.counts());
        self.visits = self.machines[0].2.visits().to_vec();
        let reference = match self.run(0, Mode::default(), Variation::NONE) {
            Err(error @ (Error::Budget { .. } | Error::TooSlow)) => {
                self.work += if self.has_ended { ENDLESS_PENALTY * self.budget } else { 0 };
                self.budget <<= u32::from(!self.has_ended);
                report.inconclusive_trials += 1;
                return Ok(Verdict::Endless(error));
            }
            other => other?,
        };
        self.has_ended = true;
        self.visits.iter_mut().zip(self.machines[0].2.visits()).for_each(|(lanes, total)| *lanes = total - *lanes);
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
            let now = self.machines[side].2.counts();
            report.sides[side].counts += Counts {
                instructions: now.instructions - before.instructions,
                local_accesses: now.local_accesses - before.local_accesses,
            };
        }
        if wants_race_check && matches!(verdict, Verdict::Same) && self.machines[1].2.code().shares_memory {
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
        let values = first.bits.map(|bits| match (first.place, bits) {
            (Place::Endless, None) => "finite".to_owned(),
            (Place::Endless, Some(_)) => "endless".to_owned(),
            (Place::Discarded(_), _) => if bits.is_some() { "set" } else { "clear" }.to_owned(),
            (_, None) => "absent".to_owned(),
            (_, Some(bits)) => first.kind.show(bits),
        });
        let (entry, place) = (self.pair.entries[0].name.clone(), self.world.describe(first.place));
        Ok(Verdict::Different(Difference { entry, trial: Some(trial), place, values, others: suspects.len() - 1 }))
    }

    pub fn deviations(&self, reference: &Outcome, run: &Outcome) -> Vec<Deviation> {
        deviations(reference, run, |place| self.world.initial(place))
    }

    /// The position of the machine for a side and mode, which is decoded when first needed.
    pub fn machine(&mut self, side: usize, mode: Mode) -> Result<usize, Error> {
        if let Some(position) =
            self.machines.iter().position(|&(own_side, own_mode, _)| (own_side, own_mode) == (side, mode))
        {
            return Ok(position);
        }
        let shader = self.world.shaders[side];
        let code = Arc::new(Code::compile(shader, self.pair.functions[side], mode)?);
        self.machines.push((side, mode, Machine::with_code(shader, code, self.arrangement, crate::Options::default())));
        Ok(self.machines.len() - 1)
    }

    /// Like [`Self::run`], but running out of budget is an outcome.
    pub fn run_or_mark(&mut self, side: usize, mode: Mode, variation: Variation) -> Result<Outcome, Error> {
        match self.run(side, mode, variation) {
            Err(Error::Budget { .. }) => {
                self.world.observe(Place::Endless, 1, Kind::Integer);
                Ok(std::mem::take(&mut self.world.outcome))
            }
            other => other,
        }
    }

    fn run(&mut self, side: usize, mode: Mode, variation: Variation) -> Result<Outcome, Error> {
        let position = self.machine(side, mode)?;
        let Self { world, resources, arrangement, .. } = self;
        let machine = &mut self.machines[position].2;
        let allowance = if side == 1 { SECOND_SHADERS_ALLOWANCE } else { 1 }
            * if mode.serial { arrangement.wave_size.into() } else { 1 };
        let is_rerun = mode != Mode::default();
        let rerun_budget = (RERUN_ALLOWANCE * self.longest_batch).clamp(LEAST_RERUN_BUDGET, self.budget);
        let budget = allowance * if is_rerun { rerun_budget } else { self.budget };
        let cost = if mode.varied { VARIED_COST } else { 1 };
        world.outcome.clear();
        world.start_run(side, resources);

        let mut random = world.inputs.random(0);
        let size = if arrangement.group.is_some() { arrangement.group_size() } else { arrangement.wave_size };
        let batches = (THREADS / size.max(1)).clamp(if arrangement.group.is_some() && size <= 256 { 2 } else { 1 }, 16);
        // Guards against a size let the first group pass most often, and the last one may stand anywhere.
        let mut far = [random.u32(..3), random.u32(..3), random.u32(..4) / 3];
        far[0] += batches - 1;
        let distant = world.inputs.distant_group();
        for batch in 0..batches {
            let affordable = self.work_limit.saturating_sub(self.work) / cost;
            machine.prepare(*arrangement, budget.min(affordable), variation);
            world.batch = batch as u16;
            let result = if arrangement.group.is_some() {
                let id = if batch + 1 == batches { distant.or(random.bool().then_some(far)) } else { None };
                machine.run_group(resources, world, id.unwrap_or([batch, 0, 0]))
            } else {
                // The last pixel of each quad is never a helper.
                let helpers = random.u128(..) & random.u128(..) & random.u128(..) & (LaneMask::MAX / 15 * 7);
                let helpers = if world.entries[0].stage == Stage::Pixel { helpers } else { 0 };
                machine.run_wave(resources, world, size, helpers).map(|discarded| {
                    for lane in (0..size).filter(|&lane| (discarded & !helpers) >> lane & 1 != 0) {
                        world.observe(Place::Discarded(world.who(lane)), 1, Kind::Integer);
                    }
                })
            };
            self.work += machine.work() * cost;
            match result {
                Err(Error::Budget { .. }) if affordable < budget => return Err(Error::TooSlow),
                other => other?,
            }
            if !is_rerun {
                self.longest_batch = self.longest_batch.max(machine.work());
            }
        }
        world.drop_unused_outputs();
        let fresh = Outcome::with_capacity_and_hasher(world.outcome.len(), Default::default());
        Ok(std::mem::replace(&mut world.outcome, fresh))
    }
}
