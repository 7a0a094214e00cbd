//! Plays the pipeline around a shader of any stage.
//!
//! What the pipeline answers depends on who asks, how often and with which integers, but never on a float. Otherwise
//! rounding in one shader would change its inputs.

use dxil_ir::Scalar;
use dxil_shader::{DxOp, Effect, Interpolation, OpType, Semantic, SignatureElement, Stage};

use super::outcome::{Event, Place, Who, words};
use super::world::{World, hash};
use crate::code::{I32, unmangled};
use crate::machine::mix;
use crate::{Call, Callee, Cell, Origin, Record, Source, Target, Typed, read_scalar, write_scalar};

/// All that a geometry shader emits and cuts is one sequence.
const STREAM: Event = Event::Op(DxOp::EmitStream);

/// What identifies an element in both shaders.
fn element_key(element: Option<&SignatureElement>) -> u64 {
    hash(&element.map(|element| (&element.name, element.indices.first(), element.stream)))
}

fn contents(records: &[Record]) -> impl Iterator<Item = Typed> {
    records.iter().flat_map(|Record { fields, bytes }| {
        fields
            .iter()
            .map(|field| Typed { ty: field.ty, bits: read_scalar(bytes, field.offset.into(), field.ty).unwrap_or(0) })
    })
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

    fn ordinal(&self, who: Who, event: Event) -> u32 {
        self.ordinals.get(&(who, event)).copied().unwrap_or(0)
    }

    /// Notes one more event, and returns how many like it came before.
    pub(super) fn note(&mut self, who: Who, event: Event, values: impl IntoIterator<Item = Typed>) -> u32 {
        let ordinal = self.ordinal(who, event);
        self.ordinals.insert((who, event), ordinal + 1);
        self.note_at(who, event, ordinal, values);
        ordinal
    }

    fn note_at(&mut self, who: Who, event: Event, ordinal: u32, values: impl IntoIterator<Item = Typed>) {
        // The last word stands for the event itself, which may have no arguments.
        let values = values.into_iter().chain([Typed { ty: I32, bits: 1 }]);
        for (word, (bits, kind)) in (0..).zip(values.flat_map(words)) {
            self.observe(Place::Event { who, event, ordinal, word }, bits, kind);
        }
    }

    pub(super) fn stage_call(&mut self, call: Call<'_>) -> bool {
        let who = self.who(call.thread);
        let event = match call.callee {
            Callee::Op(op) => return self.operation(op, call),
            Callee::Start => {
                self.answer(hash(&who), call);
                return true;
            }
            Callee::Finish => Event::Return,
            Callee::External(func) => {
                let name = self.shaders[self.side].module.cx.globals[func].name();
                Event::External(self.label(hash(&name), || unmangled(name).to_owned()))
            }
        };
        let ordinal = self.note(who, event, contents(call.records).chain(call.args.iter().copied()));
        self.answer(hash(&(who, event, ordinal)), call);
        true
    }

    /// Makes up a call's results, and new contents for its records.
    fn answer(&mut self, key: u64, call: Call<'_>) {
        let mut keys = (0..).map(|position| mix(key, position));
        for (result, key) in call.results.iter_mut().zip(&mut keys) {
            result.bits = self.make_up(key, result.ty, None);
        }
        for Record { fields, bytes } in call.records {
            for (field, key) in fields.iter().zip(&mut keys) {
                write_scalar(
                    bytes,
                    field.offset.into(),
                    Typed { ty: field.ty, bits: self.make_up(key, field.ty, None) },
                );
            }
        }
    }

    fn operation(&mut self, op: DxOp, call: Call<'_>) -> bool {
        use DxOp::*;
        let (who, args, event) = (self.who(call.thread), call.args, Event::Op(op));
        let arg = |position: usize| args.get(position).map_or(0, |arg| arg.bits);
        let is_for_group = match op {
            AllocateNodeOutputRecords => arg(2) == 0,
            ViewID
            | GetMeshPayload
            | GetInputRecordCount
            | NodeOutputIsValid
            | GetRemainingRecursionLevels
            | FinishedCrossGroupSharing
            | CreateNodeInputRecordHandle
            | GetNodeRecordPtr => true,
            _ => false,
        };
        let asker = match op {
            CreateNodeOutputHandle
            | IndexNodeHandle
            | DispatchRaysDimensions
            | RenderTargetGetSampleCount
            | RenderTargetGetSamplePosition
            | StartVertexLocation
            | StartInstanceLocation => Who::default(),
            _ if is_for_group => self.who(0),
            _ => who,
        };
        let integers = args.iter().filter(|arg| !arg.ty.is_float());
        let mut key = integers.fold(hash(&(op, asker)), |key, arg| mix(key, arg.bits));
        match op {
            TempRegLoad | TempRegStore | MinPrecXRegLoad | MinPrecXRegStore => return false,
            _ if op.info().name.starts_with("LinAlg") => return false,
            // It only helps speed, so a compiler may drop it.
            MaybeReorderThread => {}
            EmitStream | CutStream | EmitThenCutStream => {
                for part in [EmitStream, CutStream].into_iter().filter(|&part| op == part || op == EmitThenCutStream) {
                    self.note(who, STREAM, [part.info().opcode.into(), arg(0)].map(|bits| Typed { ty: I32, bits }));
                }
            }
            EmitIndices => self.note_at(self.who(0), event, arg(0) as u32, args[1..].iter().copied()),
            RayTCurrent => key = mix(key, self.ordinal(who, Event::Op(ReportHit)).into()),
            HitObjectAttributes => {}
            _ if op.info().effect >= Effect::WritesResource => {
                let ordinal = self.note(who, event, args.iter().copied().chain(contents(call.records)));
                key = hash(&(op, asker, ordinal));
            }
            _ => {}
        }

        let mut random = self.inputs.random(key);
        let value = match op {
            GetMeshPayload => self.label(key, || format!("the payload of group {}", who.batch)).into(),
            GetNodeRecordPtr => self.label(key, || format!("record {} of allocation {:x}", arg(1), arg(0))).into(),
            OutputControlPointID => {
                (call.thread % self.entries[0].hull.map_or(1, |hull| hull.output_control_points.max(1))).into()
            }
            GSInstanceID => (call.thread % self.entries[0].geometry.map_or(1, |it| it.instance_count.max(1))).into(),
            DispatchRaysIndex | DispatchRaysDimensions => {
                let index = [call.thread % 16, u32::from(who.batch) * 8 + call.thread / 16, 0];
                let (near, axis) = (if op == DispatchRaysIndex { index } else { [24, 136, 1] }, arg(0) as usize % 3);
                (near[axis] + self.inputs.distant_group().unwrap_or_default()[axis]).into()
            }
            GetInputRecordCount => {
                let input = self.entries[0].node.as_ref().and_then(|node| node.inputs.first());
                random.u32(1..=input.map_or(1, |input| input.max_records.max(1))).into()
            }
            ViewID | SampleIndex | GetRemainingRecursionLevels => random.u64(..4),
            RenderTargetGetSampleCount => 4,
            Coverage => random.u64(1..16),
            InnerCoverage => random.u64(..2),
            HitKind => [0, 1, 254, 255][random.usize(..4)],
            RayFlags | HitObjectRayFlags => random.u64(..1024),
            DomainLocation | RayTMin => Scalar::F32.from_f64(random.f64() * 0.5),
            RayTCurrent => Scalar::F32.from_f64(0.5 + random.f64() * random.f64() * 50.0),
            NodeOutputIsValid
            | FinishedCrossGroupSharing
            | ReportHit
            | HitObjectIsHit
            | HitObjectIsMiss
            | HitObjectIsNop => random.u64(..2),
            _ if matches!(op.info().result, OpType::NodeHandle | OpType::NodeRecordHandle | OpType::HitObject) => {
                random.u64(..)
            }
            // It only reads its payload.
            DispatchMesh => return true,
            _ => {
                self.answer(key, call);
                return true;
            }
        };
        call.results.iter_mut().for_each(|result| result.bits = value);
        if op == HitObjectTraceRay {
            self.answer(key, Call { results: &mut [], ..call });
        }
        true
    }
}
