//! Runs decoded code: one wave, one group or a whole dispatch.

mod arrangement;
mod buffers;
mod checker;
mod cross_lane;
mod dispatch;
mod kernels;
mod memory;
mod races;
mod rays;
mod run;
mod stage;
mod textures;
mod variation;
mod wave;

use std::sync::Arc;

use dxil_ir::{Block, Func, limits};
use dxil_shader::{EntryPoint, Shader, Version};

pub(crate) use self::arrangement::{Arrangement, grid_position};
use self::checker::Checker;
use self::dispatch::Footprint;
pub(crate) use self::kernels::{Kernel, flushing_kernel, kernel};
use self::memory::Space;
pub(crate) use self::races::{Conflicts, Memory, Occasion};
use self::run::Run;
pub(crate) use self::variation::{Variation, mix};
pub use self::wave::LaneMask;
use self::wave::{Wave, first_lanes};
use crate::code::{Code, Mode, ROW};
use crate::{Counts, Error, Finding, Host, Resources, Thread};

/// How to run a shader.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The lanes of a wave: 4, 8, 16, 32, 64 or 128. By default what the shader prefers, or the nearest to 32; a
    /// large group without wave operations gets larger waves, which are quicker.
    pub wave_size: Option<u32>,
    /// How many threads a dispatch may use. The results do not depend on it.
    pub threads: usize,
    /// Whether to look for mistakes, which [`Machine::findings`] then lists. It takes one thread.
    pub check: bool,
    /// How many instructions the waves of one group may run together, or one wave outside groups.
    pub budget: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { wave_size: None, threads: 1, check: false, budget: limits::GROUP_STEPS }
    }
}

/// One entry point, ready to run.
pub struct Machine<'s> {
    shader: &'s Shader,
    code: Arc<Code>,
    options: Options,
    /// As many as have to wait for each other; their registers are reused.
    waves: Vec<Wave>,
    state: State,
}

/// What outlives a wave.
struct State {
    arrangement: Arrangement,
    thread_ids: [Vec<u32>; 4],
    group_id: [u32; 3],
    /// How many groups, or waves outside groups, have ended.
    serial: u64,
    shared: Space,
    /// How many lanes entered each of the code's blocks.
    visits: Vec<u64>,
    budget: u64,
    fuel: u64,
    variation: Variation,
    checker: Option<Box<Checker>>,
    footprint: Option<Footprint>,
}

impl State {
    fn thread(&self, position: u32) -> Thread {
        let [x, y, z, _] = self.arrangement.thread_id(position);
        match self.arrangement.group {
            Some(_) => Thread::InGroup { group: self.group_id, thread: [x, y, z] },
            None => Thread::InWave { wave: self.serial, lane: position },
        }
    }
}

impl<'s> Machine<'s> {
    /// Decodes an entry point of `shader`, whose module has to be verified.
    pub fn new(shader: &'s Shader, entry: &EntryPoint, options: &Options) -> Result<Self, Error> {
        let func = entry.function.ok_or_else(|| Error::Unsupported("an entry point without code".to_owned()))?;
        let code = Code::compile(shader, func, Mode { checked: options.check, flushing: true, ..Mode::default() })?;
        let needs_quads = code.uses_quads && shader.facts.shader_model >= Version::new(6, 6);
        let mut arrangement = Arrangement::new(entry, options.wave_size, needs_quads)?;
        if options.wave_size.is_none() && entry.wave_size.is_none() && !code.uses_waves {
            arrangement.wave_size = arrangement.group_size().next_power_of_two().clamp(32, 128);
        }
        Ok(Self::with_code(shader, Arc::new(code), arrangement, *options))
    }

    pub(crate) fn with_code(shader: &'s Shader, code: Arc<Code>, arrangement: Arrangement, options: Options) -> Self {
        let state = State {
            arrangement,
            thread_ids: arrangement.thread_ids(),
            group_id: [0; 3],
            serial: 0,
            shared: Space::default(),
            visits: vec![0; code.blocks.len()],
            budget: options.budget,
            fuel: 0,
            variation: Variation::NONE,
            checker: options.check.then(Box::default),
            footprint: None,
        };
        Self { shader, code, options, waves: Vec::new(), state }
    }

    /// Changes how the next groups and waves run.
    pub(crate) fn prepare(&mut self, arrangement: Arrangement, budget: u64, variation: Variation) {
        let state = &mut self.state;
        if arrangement.in_squares != state.arrangement.in_squares {
            state.thread_ids = arrangement.thread_ids();
        }
        self.waves.retain(|wave| wave.planes.len() * ROW >= arrangement.wave_size as usize);
        self.waves.iter_mut().for_each(|wave| wave.planes.truncate((arrangement.wave_size as usize).div_ceil(ROW)));
        (state.arrangement, state.budget, state.variation) = (arrangement, budget, variation);
    }

    pub(crate) fn code(&self) -> &Code {
        &self.code
    }

    /// How many lanes have entered each of the code's blocks.
    pub(crate) fn visits(&self) -> &[u64] {
        &self.state.visits
    }

    /// How much of its budget the last group or wave took.
    pub(crate) fn work(&self) -> u64 {
        self.state.budget - self.state.fuel
    }

    /// The lanes of a wave.
    pub fn wave_size(&self) -> u32 {
        self.state.arrangement.wave_size
    }

    /// Runs one group of a compute, amplification, mesh or node shader.
    pub fn run_group(&mut self, resources: &mut Resources, host: &mut dyn Host, id: [u32; 3]) -> Result<(), Error> {
        self.state.group_id = id;
        self.run_threads(resources, host, self.state.arrangement.group_size(), 0).map(drop)
    }

    /// Runs the first `count` lanes of a wave, of a stage without groups. Each four lanes of a pixel shader are a
    /// quad: upper left, upper right, lower left, lower right. Returns the `helpers` and the lanes that discarded.
    pub fn run_wave(
        &mut self,
        resources: &mut Resources,
        host: &mut dyn Host,
        count: u32,
        helpers: LaneMask,
    ) -> Result<LaneMask, Error> {
        self.run_threads(resources, host, count.min(self.wave_size()), helpers)
    }

    fn run_threads(
        &mut self,
        resources: &mut Resources,
        host: &mut dyn Host,
        count: u32,
        helpers: LaneMask,
    ) -> Result<LaneMask, Error> {
        let Self { shader, code, waves, state, .. } = self;
        let wave_size = state.arrangement.wave_size;
        state.fuel = state.budget;
        state.shared.reset(&code.shared, 1, code.mode.checked, state.variation);
        let mut run = Run { shader, code, resources, host, state, pc: 0 };

        // A wave that waits at a barrier keeps its registers. One that ends hands them to the next.
        let (mut waiting, mut discarded) = (0, 0);
        for first in (0..count).step_by(wave_size as usize) {
            if waves.len() == waiting {
                waves.push(Wave::new(code, wave_size));
            }
            let wave = &mut waves[waiting];
            wave.start(code, first, first_lanes(wave_size.min(count - first)), helpers, run.state.variation);
            run.resume(wave)?;
            discarded = wave.helpers();
            waiting += usize::from(!wave.has_ended());
        }
        while waiting > 0 {
            run.pass_barrier(&waves[..waiting]);
            for index in 0..std::mem::take(&mut waiting) {
                run.resume(&mut waves[index])?;
                if !waves[index].has_ended() {
                    waves.swap(waiting, index);
                    waiting += 1;
                }
            }
        }
        state.serial += 1;
        Ok(discarded)
    }

    /// The mistakes found so far, in the order in which they first happened.
    pub fn findings(&self) -> &[Finding] {
        self.state.checker.as_ref().map_or(&[], |checker| &checker.findings)
    }

    /// The work done so far.
    pub fn counts(&self) -> Counts {
        let mut total = Counts::default();
        for (block, &lanes) in self.code.blocks.iter().zip(&self.state.visits) {
            total.instructions += lanes * u64::from(block.instructions);
            total.local_accesses += lanes * u64::from(block.local_accesses);
        }
        total
    }

    /// The blocks that any lane has entered so far. One of a function with several callers may be listed again.
    pub fn reached_blocks(&self) -> impl Iterator<Item = (Func, Block)> + '_ {
        let reached = self.code.blocks.iter().zip(&self.state.visits).filter(|&(_, &lanes)| lanes > 0);
        reached.map(|(block, _)| (block.func, block.block))
    }
}
