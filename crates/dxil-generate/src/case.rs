//! What a seed stands for.

use dxil_analysis::{Group, Pass, Settings, Step};
use dxil_opt::{Level, PASSES};
use dxil_shader::Shader;

use crate::dice::{Dice, Purpose};
use crate::occasions::add_unreachable_blocks;
use crate::writer::write;

/// Which passes a case runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Any one.
    Single,
    /// Up to a dozen, in any order.
    Sequence,
    /// Those of `-O3`, or now and then of a lower level.
    Pipeline,
}

impl Plan {
    /// Every plan.
    pub const ALL: [Self; 3] = [Self::Single, Self::Sequence, Self::Pipeline];
}

/// A shader and the passes to try on it. The shader depends only on the seed.
#[derive(Clone, Debug)]
pub struct Case {
    /// What decides all else.
    pub seed: u64,
    /// The shader, without debug information.
    pub shader: Shader,
    /// The passes.
    pub steps: Vec<Step>,
    /// What holds for all of them. Without `strict_float`, the shader is careful about what its fast floats decide.
    pub settings: Settings,
    /// Whether the passes also run on the shader with debug information, where they have to give the same code.
    pub has_debug_twin: bool,
}

impl Case {
    /// Generates a case.
    pub fn new(seed: u64, plan: Plan) -> Self {
        let dice = Dice::new(seed, Purpose::Case);
        let (settings, has_debug_twin) = (Settings { strict_float: dice.one_in(2) }, dice.one_in(8));
        let any_steps = |count| {
            let passes: Vec<&'static Pass> = Self::passes().collect();
            (0..count).map(|_| dice.pick(&passes).into()).collect()
        };
        let steps = match plan {
            Plan::Single => any_steps(1),
            Plan::Sequence => any_steps(2 + dice.below(11)),
            Plan::Pipeline if dice.one_in(6) => dice.pick(&[Level::O1, Level::O2]).pipeline(),
            Plan::Pipeline => Level::O3.pipeline(),
        };
        let mut shader = write(seed, settings);
        if dice.one_in(8) {
            add_unreachable_blocks(&mut shader.module);
        }
        Self { seed, shader, steps, settings, has_debug_twin }
    }

    /// A case that ends with `pass`, after some of the passes that put code into the shapes which others look for.
    pub fn ending_with(seed: u64, pass: &'static Pass) -> Self {
        const OPENERS: [&str; 5] = ["inline", "sroa", "simplify", "simplifycfg", "licm"];
        let dice = Dice::new(seed, Purpose::Openers);
        let is_raw = dice.one_in(3);
        let openers = OPENERS.iter().filter(|_| !is_raw && !dice.one_in(3));
        let openers = openers.filter_map(|&name| Self::passes().find(|opener| opener.name == name));
        let (steps, settings) =
            (openers.chain([pass]).map(Step::from).collect(), Settings { strict_float: dice.one_in(2) });
        // It has no unreachable blocks, whose removal would count as a change by the pass.
        Self { seed, shader: write(seed, settings), steps, settings, has_debug_twin: dice.one_in(8) }
    }

    /// The passes that promise to leave a shader's results alone.
    pub fn passes() -> impl Iterator<Item = &'static Pass> {
        let catalogue = dxil_instrument::PASSES.iter().filter(|pass| pass.group == Group::Catalogue);
        PASSES
            .iter()
            .chain(catalogue)
            .copied()
            .filter(|pass| pass.group != Group::Report && pass.name != "hlsl-dxil-remove-discards")
    }
}
