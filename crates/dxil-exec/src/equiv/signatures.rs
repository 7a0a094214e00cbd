//! Makes up the inputs of a shader of any stage, and notes its outputs.

use dxil_ir::Scalar;
use dxil_shader::{Interpolation, Semantic, SignatureElement, Stage};

use super::calls::STREAM;
use super::outcome::{Place, words};
use super::world::{World, hash};
use crate::{Cell, Origin, Source, Target, Typed};

/// What identifies an element in both shaders.
fn element_key(element: Option<&SignatureElement>) -> u64 {
    hash(&element.map(|element| (&element.name, element.indices.first(), element.stream)))
}

impl World<'_> {
    pub(super) fn stage_input(&mut self, thread: u32, cell: Cell, source: Source, ty: Scalar, origin: Origin) -> u64 {
        let entry = &self.entries[self.side];
        let signature = match source {
            Source::PatchConstant => &entry.signatures.patch_constant,
            Source::ControlPoint(_) if entry.stage == Stage::Hull => &entry.signatures.output,
            _ => &entry.signatures.input,
        };
        let (element, is_pixel) = (signature.get(cell.element as usize), entry.stage == Stage::Pixel);
        // The pixels of a quad belong to one primitive.
        let owner = self.who(if is_pixel { thread & !3 } else { thread });
        let key = hash(&(element_key(element), cell.row, cell.column, source, owner, ty));
        let base = self.stage_inputs.get(&key).copied().unwrap_or_else(|| {
            let bits = self.make_up(key, ty, Some(origin));
            *self.stage_inputs.entry(key).or_insert(bits)
        });
        let (mut random, corner) = (self.inputs.random(!key), [thread & 1, thread >> 1 & 1]);
        let is_flat = element.is_none_or(|element| element.interpolation == Interpolation::Constant);
        match element.map_or(Semantic::Arbitrary, |element| element.semantic) {
            Semantic::VertexId => {
                let skipped = self.inputs.distant_group().map_or(0, |id| id.iter().sum());
                u64::from(skipped + u32::from(self.batch)) * 128 + u64::from(thread)
            }
            Semantic::IsFrontFace => random.bool().into(),
            Semantic::SampleIndex | Semantic::ViewId => random.u64(..4),
            Semantic::Position if is_pixel && cell.column < 2 => {
                let start = self.inputs.coordinate(&mut random) & !1;
                ty.from_f64(f64::from(start + corner[cell.column as usize]) + 0.5)
            }
            Semantic::Position if is_pixel => ty.from_f64(0.05 + 0.9 * random.f64()),
            _ if is_pixel && ty.is_float() && !is_flat && !matches!(source, Source::Vertex(_)) && corner != [0, 0] => {
                let slopes = corner.map(|step| f64::from(step) * (random.f64() - 0.5) * 0.25);
                ty.from_f64(ty.to_f64(base) + slopes[0] + slopes[1])
            }
            _ => base,
        }
    }

    pub(super) fn stage_output(&mut self, thread: u32, cell: Cell, target: Target, value: Typed) {
        let signatures = &self.entries[self.side].signatures;
        let is_patch = matches!(target, Target::PatchConstant | Target::Primitive(_));
        let element = if is_patch { &signatures.patch_constant } else { &signatures.output }.get(cell.element as usize);
        let name = |element: &SignatureElement| format!("{}{}", element.name, element.indices.first().unwrap_or(&0));
        let element =
            self.label(element_key(element), || element.map_or_else(|| "an undeclared output".to_owned(), name));
        let who = self.who(if matches!(target, Target::Vertex(_) | Target::Primitive(_)) { 0 } else { thread });
        let place = Place::Output { who, target, cell: Cell { element, ..cell }, emitted: self.ordinal(who, STREAM) };
        words(value).take(1).for_each(|(bits, kind)| self.observe(place, bits, kind));
    }

    /// Forgets the outputs that go nowhere: of pixels that were discarded, and after a geometry shader's last vertex.
    pub(super) fn drop_unused_outputs(&mut self) {
        let stage = self.entries[0].stage;
        let is_unused = |place: &&Place| match (**place, stage) {
            (Place::Output { who, .. }, Stage::Pixel) => self.outcome.contains_key(&Place::Discarded(who)),
            (Place::Output { who, emitted, .. }, Stage::Geometry) => emitted == self.ordinal(who, STREAM),
            _ => false,
        };
        if matches!(stage, Stage::Pixel | Stage::Geometry) {
            let unused: Vec<Place> = self.outcome.keys().filter(is_unused).copied().collect();
            unused.iter().for_each(|place| _ = self.outcome.remove(place));
        }
    }
}
