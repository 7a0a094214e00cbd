//! Runs either of two functions in one world, within a limit on their work.

use std::sync::Arc;

use dxil_ir::{Block, Func};
use dxil_shader::{Shader, Stage, Version};

use super::Options;
use super::inputs::Inputs;
use super::outcome::{Kind, Outcome, Place};
use super::pairs::Pair;
use super::tolerance::{Deviation, deviations};
use super::world::World;
use crate::code::{Code, Mode};
use crate::machine::{Arrangement, Variation};
use crate::{Error, LaneMask, Machine, Resources};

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
/// About how many times as long an instruction takes under a variation.
const VARIED_COST: u64 = 8;

/// Two functions that are being compared.
pub(super) struct Contest<'a> {
    pub pair: &'a Pair,
    pub options: &'a Options,
    pub world: World<'a>,
    resources: Resources,
    /// For each side and mode that has been needed; the two plain ones first.
    pub machines: Vec<Machine<'a>>,
    /// The side of each.
    sides: Vec<usize>,
    arrangement: Arrangement,
    needs_quads: bool,
    budget: u64,
    pub has_ended: bool,
    work: u64,
    work_limit: u64,
    /// The most work of one group or wave, in those of this trial's plain runs that ended.
    longest_batch: u64,
    /// The next trial to be searched for races, if it counts.
    pub next_race_check: u32,
    /// How many lanes of the first shader entered each block in the last trial.
    pub visits: Vec<u64>,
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
            sides: Vec::new(),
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
                contest.machines[machine].code().uses_quads && shader.facts.shader_model >= Version::new(6, 6);
        }
        Ok(contest)
    }

    pub fn reached(&self, side: usize) -> impl Iterator<Item = (Func, Block)> {
        self.machines[side].reached_blocks()
    }

    /// The first shader's.
    pub fn code(&self) -> &Code {
        self.machines[0].code()
    }

    /// The instructions that all runs have taken, counted for whole waves.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Half of the limit on work is kept for ending the last trial.
    pub fn is_hopeless(&self) -> bool {
        self.budget > LAST_BUDGET || self.work > self.work_limit / 2
    }

    pub fn deviations(&self, reference: &Outcome, run: &Outcome) -> Vec<Deviation> {
        deviations(reference, run, |place| self.world.initial(place))
    }

    /// Makes a new world, and arranges the threads for it.
    pub fn start_trial(&mut self, inputs: Inputs) -> Result<(), Error> {
        let (entry, wave_size) = (&self.pair.entries[0], self.options.wave_size);
        let varied_size = wave_size.unwrap_or(WAVE_SIZES[inputs.ancestor as usize % WAVE_SIZES.len()]);
        self.arrangement = Arrangement::new(entry, Some(varied_size), self.needs_quads)
            .or_else(|_| Arrangement::new(entry, wave_size, self.needs_quads))?;
        self.world.start_trial(inputs);
        self.resources = Resources::default();
        self.longest_batch = 0;
        Ok(())
    }

    /// Takes note that the first shader ran out of budget.
    pub fn note_endless(&mut self) {
        if self.has_ended {
            self.work += ENDLESS_PENALTY * self.budget;
        } else {
            self.budget *= 2;
        }
    }

    /// The position of the machine for a side and mode, which is decoded when first needed.
    pub fn machine(&mut self, side: usize, mode: Mode) -> Result<usize, Error> {
        let is_it = |(&own, machine): (_, &Machine<'_>)| own == side && machine.code().mode == mode;
        if let Some(position) = self.sides.iter().zip(&self.machines).position(is_it) {
            return Ok(position);
        }
        let shader = self.world.shaders[side];
        let code = Arc::new(Code::compile(shader, self.pair.functions[side], mode)?);
        self.machines.push(Machine::with_code(shader, code, self.arrangement, crate::Options::default()));
        self.sides.push(side);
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

    pub fn run(&mut self, side: usize, mode: Mode, variation: Variation) -> Result<Outcome, Error> {
        let position = self.machine(side, mode)?;
        let Self { world, resources, arrangement, .. } = self;
        let machine = &mut self.machines[position];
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
