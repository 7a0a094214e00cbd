//! Answers a shader's calls into the pipeline, and notes those that have an effect.
//!
//! An answer depends on who asks, how often and with which integers, but never on a float. Otherwise rounding in one
//! shader would change its inputs.

use dxil_ir::Scalar;
use dxil_shader::{DxOp, Effect, OpType, plain_name};

use super::outcome::{Event, Place, Who, words};
use super::world::{World, hash};
use crate::code::I32;
use crate::machine::mix;
use crate::{Call, Callee, Record, Typed};

/// All that a geometry shader emits and cuts is one sequence.
pub(super) const STREAM: Event = Event::Op(DxOp::EmitStream);

impl World<'_> {
    pub(super) fn ordinal(&self, who: Who, event: Event) -> u32 {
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
                Event::External(self.label(hash(&name), || plain_name(name).to_owned()))
            }
        };
        let ordinal =
            self.note(who, event, call.records.iter().flat_map(Record::values).chain(call.args.iter().copied()));
        self.answer(hash(&(who, event, ordinal)), call);
        true
    }

    /// Makes up a call's results, and new contents for its records.
    fn answer(&mut self, key: u64, call: Call<'_>) {
        let mut position = 0;
        let mut make_up = |ty| {
            position += 1;
            self.make_up(mix(key, position - 1), ty, None)
        };
        call.results.iter_mut().for_each(|result| result.bits = make_up(result.ty));
        call.records.iter_mut().for_each(|record| record.fill(|field| make_up(field.ty)));
    }

    /// Whose question an operation is: all threads with the same asker get the same answer.
    fn asker(&self, op: DxOp, thread: u32, args: &[Typed]) -> Who {
        use DxOp::*;
        match op {
            CreateNodeOutputHandle
            | IndexNodeHandle
            | DispatchRaysDimensions
            | RenderTargetGetSampleCount
            | RenderTargetGetSamplePosition
            | StartVertexLocation
            | StartInstanceLocation => Who::default(),
            ViewID
            | GetMeshPayload
            | GetInputRecordCount
            | NodeOutputIsValid
            | GetRemainingRecursionLevels
            | FinishedCrossGroupSharing
            | CreateNodeInputRecordHandle
            | GetNodeRecordPtr => self.who(0),
            AllocateNodeOutputRecords if args.get(2).is_none_or(|per_thread| per_thread.bits == 0) => self.who(0),
            _ => self.who(thread),
        }
    }

    /// The result of an operation that cannot give just any number.
    fn plausible_result(&mut self, op: DxOp, key: u64, call: &Call<'_>) -> Option<u64> {
        use DxOp::*;
        let (who, arg) = (self.who(call.thread), |position: usize| call.args.get(position).map_or(0, |arg| arg.bits));
        let mut random = self.inputs.random(key);
        Some(match op {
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
            _ => return None,
        })
    }

    fn operation(&mut self, op: DxOp, call: Call<'_>) -> bool {
        use DxOp::*;
        let (who, args, event) = (self.who(call.thread), call.args, Event::Op(op));
        let arg = |position: usize| args.get(position).map_or(0, |arg| arg.bits);
        let asker = self.asker(op, call.thread, args);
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
                let ordinal =
                    self.note(who, event, args.iter().copied().chain(call.records.iter().flat_map(Record::values)));
                key = hash(&(op, asker, ordinal));
            }
            _ => {}
        }

        // It only reads its payload.
        if op == DispatchMesh {
            return true;
        }
        let Some(value) = self.plausible_result(op, key, &call) else {
            self.answer(key, call);
            return true;
        };
        call.results.iter_mut().for_each(|result| result.bits = value);
        if op == HitObjectTraceRay {
            self.answer(key, Call { results: &mut [], ..call });
        }
        true
    }
}
