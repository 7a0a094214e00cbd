//! Running a generated shader on the inputs of its seed.

use std::collections::BTreeMap;

use dxil_exec::texture::{Channel, Format};
use dxil_exec::{
    BufferId, BufferView, Cell, Descriptor, Host, LaneMask, Layout, Machine, Options, Origin, Resources, Slot, Source,
    Target, Typed,
};
use dxil_ir::Scalar;
use dxil_shader::{Shader, Stage};

use crate::dice::{Dice, Purpose};
use crate::interface::{Buffer, OWN_WORDS, THREADS};

/// Far more instructions than any generated shader runs.
const BUDGET: u64 = 1 << 20;
/// How far an estimate may move, relative to its size or to one. Its rounding errors stay well below this.
const TOLERANCE: f32 = 1.0 / 256.0;

/// All that a run starts from.
pub(crate) struct Inputs {
    resources: Resources,
    buffers: [BufferId; Buffer::ALL.len()],
    helpers: LaneMask,
}

/// All that it leaves.
pub(crate) struct Outcome {
    resources: Resources,
    discarded: LaneMask,
    signatures: Signatures,
}

/// Gives each pixel or vertex its number as its one input, and keeps its outputs.
#[derive(Default)]
struct Signatures {
    outputs: BTreeMap<(u32, Cell), u64>,
}

impl Host for Signatures {
    fn input(&mut self, thread: u32, _: Cell, _: Source, ty: Scalar, _: Origin) -> u64 {
        ty.from_f64(thread.into())
    }

    fn output(&mut self, thread: u32, cell: Cell, _: Target, value: Typed) {
        self.outputs.insert((thread, cell), value.bits);
    }
}

impl Inputs {
    pub fn new(seed: u64) -> Self {
        let (dice, mut resources) = (Dice::new(seed, Purpose::Inputs), Resources::default());
        let word = |_| if dice.one_in(4) { (dice.float() as f32).to_bits() } else { dice.integer(32) as u32 };
        let words: Vec<u8> = (0..Buffer::Input.words()).map(word).flat_map(u32::to_le_bytes).collect();
        let buffers = Buffer::ALL.map(|buffer| {
            let mut bytes = words.clone();
            bytes.rotate_left(4 * dice.below(Buffer::Input.words()) as usize);
            bytes.truncate(4 * buffer.words() as usize);
            let id = resources.add_buffer(bytes);
            let texels = Layout::Typed(Format::new(Channel::Int32, 1));
            let view = BufferView::new(id, if buffer == Buffer::Texels { texels } else { Layout::Raw });
            let slot = Slot::Register { class: buffer.properties().class, space: 0, register: buffer.register() };
            resources.bind(slot, Descriptor::Buffer(view));
            id
        });
        // The last pixel of each quad is never a helper.
        Self { resources, buffers, helpers: (dice.bits() & dice.bits() & 0x7777).into() }
    }

    /// Runs `shader`. With `check`, it is an error if the shader does anything that DXIL leaves undefined.
    pub fn run(&self, shader: &Shader, check: bool) -> Result<Outcome, String> {
        let is_graphics = shader.facts.stage != Stage::Compute;
        let wave_size = Some(if is_graphics { THREADS } else { THREADS / 2 });
        let options = Options { wave_size, budget: BUDGET, check, ..Options::default() };
        let mut machine = Machine::new(shader, &shader.facts.entry_points[0], &options).map_err(|it| it.to_string())?;
        let (mut resources, mut signatures) = (self.resources.clone(), Signatures::default());
        let discarded = if is_graphics {
            let helpers = if shader.facts.stage == Stage::Pixel { self.helpers } else { 0 };
            machine.run_wave(&mut resources, &mut signatures, THREADS, helpers)
        } else {
            machine.run_group(&mut resources, &mut (), [0; 3]).map(|()| 0)
        };
        match machine.findings().iter().find(|finding| finding.fault != dxil_exec::Fault::Nan) {
            Some(finding) => Err(finding.to_string()),
            None => Ok(Outcome { resources, signatures, discarded: discarded.map_err(|error| error.to_string())? }),
        }
    }

    /// The first difference between two outcomes, as an error. Unless `exact`, estimates may differ a little.
    pub fn compare(&self, expected: &Outcome, actual: &Outcome, exact: bool) -> Result<(), String> {
        if expected.discarded != actual.discarded {
            return Err(format!("the discarded pixels are {:#x}, not {:#x}", actual.discarded, expected.discarded));
        }
        // An output that was never written may become anything.
        for (place @ (thread, cell), bits) in &expected.signatures.outputs {
            if actual.signatures.outputs.get(place) != Some(bits) {
                return Err(format!("{cell:?} of vertex {thread} is no longer {bits:#x}"));
            }
        }
        for (buffer, id) in Buffer::ALL.into_iter().zip(self.buffers) {
            let [expected, actual] = [expected, actual].map(|outcome| outcome.resources[id].as_chunks().0);
            let agree = |&a: &[u8; 4], &b: &[u8; 4]| {
                let (x, y) = (f32::from_le_bytes(a), f32::from_le_bytes(b));
                a == b || (!exact && buffer == Buffer::Estimates && (x - y).abs() <= TOLERANCE * x.abs().max(1.0))
            };
            if let Some(at) = expected.iter().zip(actual).position(|(a, b)| !agree(a, b)) {
                let [expected, actual] = [expected[at], actual[at]].map(u32::from_le_bytes);
                let (thread, word) = (at as u32 / OWN_WORDS, at as u32 % OWN_WORDS);
                return Err(format!("word {word} of thread {thread} in {buffer:?} is {actual:#x}, not {expected:#x}"));
            }
        }
        Ok(())
    }
}
