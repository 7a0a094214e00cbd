//! The surroundings of one trial. Each word of input is made up when it is first read, to suit the instruction that
//! reads it, and then stays the same for every run of either shader.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use dxil_ir::Scalar;
use dxil_shader::{EntryPoint, Shader};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::inputs::Inputs;
use super::outcome::{Event, Kind, Outcome, Place, Who, Word, words};
use super::usage::Usage;
use crate::machine::mix;
use crate::ray::Ray;
use crate::scalars::size_of_scalar;
use crate::texture::{Texel, Texture};
use crate::{Call, Cell, Handle, Host, Origin, Request, Resources, Source, Target, TextureId, Typed};

pub(super) fn hash(value: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// A buffer, record, texture, signature element or function.
pub(super) struct Label {
    pub name: String,
    pub key: u64,
    /// The bytes of a buffer's element; one if it has none.
    pub stride: u32,
    /// Where a buffer ends, if it does.
    pub size: Option<u64>,
    is_written: bool,
}

pub(super) struct World<'a> {
    pub shaders: [&'a Shader; 2],
    pub entries: &'a [EntryPoint; 2],
    pub matches_by_name: bool,
    pub ignored_space: Option<u32>,
    usages: [FxHashMap<Origin, Usage>; 2],

    // These last for a trial.
    pub inputs: Inputs,
    pub labels: Vec<Label>,
    label_numbers: FxHashMap<u64, u32>,
    pub handles: FxHashMap<u64, Handle>,
    /// The label and first content of each texture.
    pub textures: Vec<(u32, Arc<Texture>)>,
    initial_words: FxHashMap<(u32, u64), u32>,
    initial_texels: FxHashMap<Place, u32>,
    pub stage_inputs: FxHashMap<u64, u64>,

    // These last for a run.
    pub side: usize,
    pub batch: u16,
    pub outcome: Outcome,
    pub ordinals: FxHashMap<(Who, Event), u32>,
}

impl<'a> World<'a> {
    pub fn new(
        shaders: [&'a Shader; 2],
        entries: &'a [EntryPoint; 2],
        matches_by_name: bool,
        ignored_space: Option<u32>,
    ) -> Self {
        Self {
            shaders,
            entries,
            matches_by_name,
            ignored_space,
            usages: Default::default(),
            inputs: Inputs::new(0, 0, 0),
            labels: Vec::new(),
            label_numbers: FxHashMap::default(),
            handles: FxHashMap::default(),
            textures: Vec::new(),
            initial_words: FxHashMap::default(),
            initial_texels: FxHashMap::default(),
            stage_inputs: FxHashMap::default(),
            side: 0,
            batch: 0,
            outcome: Outcome::default(),
            ordinals: FxHashMap::default(),
        }
    }

    pub fn start_trial(&mut self, inputs: Inputs) {
        self.inputs = inputs;
        self.labels.clear();
        self.label_numbers.clear();
        self.handles.clear();
        self.textures.clear();
        self.initial_words.clear();
        self.initial_texels.clear();
        self.stage_inputs.clear();
    }

    pub fn start_run(&mut self, side: usize, resources: &mut Resources) {
        self.side = side;
        self.ordinals.clear();
        for (texture, (_, initial)) in resources.textures.values_mut().zip(&self.textures) {
            *texture = initial.clone();
        }
    }

    /// The number of the label for `key`, which is made if it is new.
    pub fn label(&mut self, key: u64, name: impl FnOnce() -> String) -> u32 {
        *self.label_numbers.entry(key).or_insert_with(|| {
            self.labels.push(Label { name: name(), key, stride: 1, size: None, is_written: false });
            self.labels.len() as u32 - 1
        })
    }

    pub fn who(&self, thread: u32) -> Who {
        Who { batch: self.batch, thread: thread as u16 }
    }

    /// A scalar for `key` that suits its reader.
    pub fn make_up(&mut self, key: u64, ty: Scalar, origin: Option<Origin>) -> u64 {
        let (shader, unknown) = (self.shaders[self.side], Usage::default());
        let usage = origin.map_or(&unknown, |origin| {
            self.usages[self.side].entry(origin).or_insert_with(|| Usage::of(shader, origin))
        });
        self.inputs.scalar(&mut self.inputs.random(key), ty, usage)
    }

    pub fn observe(&mut self, place: Place, bits: u32, kind: Kind) {
        let time = self.outcome.len() as u32;
        let word = self.outcome.entry(place).or_insert(Word { bits, kind, time });
        (word.bits, word.kind) = (bits, kind);
    }

    /// What a place holds before any write.
    pub fn initial(&self, place: &Place) -> Option<u32> {
        match *place {
            Place::Memory { label, word } => self.initial_words.get(&(label, word)).copied(),
            _ => self.initial_texels.get(place).copied(),
        }
    }

    /// A word of memory, as part number `part` of a scalar of type `ty`, or as several of them.
    fn word(&mut self, label: u32, word: u64, ty: Scalar, part: u64, origin: Option<Origin>) -> u32 {
        let Label { key, is_written, .. } = self.labels[label as usize];
        if is_written && let Some(written) = self.outcome.get(&Place::Memory { label, word }) {
            return written.bits;
        } else if let Some(&bits) = self.initial_words.get(&(label, word)) {
            return bits;
        }
        let key = mix(key, word - part);
        let bits = match size_of_scalar(ty) {
            2 => self.make_up(key, ty, origin) | self.make_up(!key, ty, origin) << 16,
            _ => self.make_up(key, ty, origin) >> (32 * part),
        };
        self.initial_words.insert((label, word), bits as u32);
        bits as u32
    }

    fn is_inside(&self, memory: u32, address: u64, ty: Scalar) -> bool {
        let end = address + u64::from(size_of_scalar(ty));
        self.labels.get(memory as usize).is_some_and(|label| label.size.is_none_or(|size| end <= size))
    }

    /// A place, in words.
    pub fn describe(&self, place: Place) -> String {
        let name = |label: u32| &self.labels[label as usize].name;
        let batch = if self.entries[0].threads.is_some() { "group" } else { "wave" };
        let thread = |who: Who| format!("thread {} of {batch} {}", who.thread, who.batch);
        match place {
            Place::Memory { label, word } => match u64::from(self.labels[label as usize].stride) {
                ..=1 => format!("byte {} of {}", 4 * word, name(label)),
                stride => format!("byte {} of element {} of {}", 4 * word % stride, 4 * word / stride, name(label)),
            },
            Place::Texel { label, position: [x, y, z, _], channel } => {
                format!("channel {channel} of texel {x},{y},{z} of {}", name(label))
            }
            Place::Output { who, target, cell: Cell { element, row, column }, emitted } => {
                let owner = match target {
                    Target::Vertex(index) => format!("vertex {index} of group {}", who.batch),
                    Target::Primitive(index) => format!("primitive {index} of group {}", who.batch),
                    _ if self.entries[0].geometry.is_some() => format!("vertex {emitted} from {}", thread(who)),
                    _ => thread(who),
                };
                let row = if row == 0 { String::new() } else { format!("[{row}]") };
                format!("{}{row}.{} of {owner}", name(element), ['x', 'y', 'z', 'w'][column as usize % 4])
            }
            Place::Event { who, event, ordinal, word } => match event {
                Event::Op(op) => format!("word {word} passed to {op} number {ordinal} by {}", thread(who)),
                Event::External(label) => {
                    format!("word {word} passed to {} number {ordinal} by {}", name(label), thread(who))
                }
                Event::Return => format!("word {word} of the parameters and result that {} leaves", thread(who)),
            },
            Place::Discarded(who) => format!("the discard flag of {}", thread(who)),
            Place::Endless => "the run".to_owned(),
        }
    }
}

impl Host for World<'_> {
    fn input(&mut self, thread: u32, cell: Cell, source: Source, ty: Scalar, origin: Origin) -> u64 {
        self.stage_input(thread, cell, source, ty, origin)
    }

    fn output(&mut self, thread: u32, cell: Cell, target: Target, value: Typed) {
        self.stage_output(thread, cell, target, value);
    }

    fn call(&mut self, call: Call<'_>) -> bool {
        self.stage_call(call)
    }

    fn read(&mut self, memory: u32, address: u64, ty: Scalar, origin: Origin) -> u64 {
        if !self.is_inside(memory, address, ty) {
            return 0;
        }
        let mut part = |part| u64::from(self.word(memory, address / 4 + part, ty, part, Some(origin)));
        if ty.bits() > 32 { part(0) | part(1) << 32 } else { part(0) >> (address % 4 * 8) & ty.mask() }
    }

    fn write(&mut self, memory: u32, address: u64, value: Typed) {
        if !self.is_inside(memory, address, value.ty) {
            return;
        }
        self.labels[memory as usize].is_written = true;
        for (part, (bits, kind)) in (0..).zip(words(value)) {
            let (word, shift) = (address / 4 + part, address % 4 * 8);
            let kept = self.word(memory, word, value.ty, part, None) & !((value.ty.mask() as u32) << shift);
            self.observe(Place::Memory { label: memory, word }, kept | bits << shift, kind);
        }
    }

    fn resolve(&mut self, resources: &mut Resources, request: Request<'_>) -> Option<Handle> {
        Some(self.resource(resources, request))
    }

    fn texel_outside(&mut self, texture: TextureId, position: [u32; 4]) -> Option<Texel> {
        // Our textures are small, and zeros in place of a larger one's texels would hide what chose them.
        let texels = self.textures[texture.index()].1.texels();
        (!self.inputs.has_bounds).then(|| texels[(hash(&position) % texels.len() as u64) as usize])
    }

    fn texel_written(&mut self, texture: TextureId, position: [u32; 4], old: Option<Texel>, new: Texel) {
        let (label, texture) = &self.textures[texture.index()];
        let (label, kind) = (*label, if texture.format().channel().is_float() { Kind::Float } else { Kind::Integer });
        for (channel, bits) in new.into_iter().enumerate() {
            // A write out of bounds counts too: it would have landed in a larger texture.
            let place = Place::Texel { label, position, channel: channel as u8 };
            self.initial_texels.entry(place).or_insert(old.unwrap_or_default()[channel]);
            self.observe(place, bits, kind);
        }
    }

    fn ray_traced(&mut self, thread: u32, ray: &Ray, flags: u32, mask: u32) {
        let floats = ray.origin.into_iter().chain([ray.t_min]).chain(ray.direction).chain([ray.t_max]);
        let floats = floats.map(|float| Typed { ty: Scalar::F32, bits: float.to_bits().into() });
        let integers = [flags, mask].map(|bits| Typed { ty: Scalar::Int(32), bits: bits.into() });
        self.note(
            self.who(thread),
            Event::Op(dxil_shader::DxOp::RayQueryTraceRayInline),
            integers.into_iter().chain(floats),
        );
    }
}
