//! The uniformity of the results of DXIL operations.

use dxil_ir::{Inst, Value};
use dxil_shader::{DxCall, DxOp, Effect, EntryPoint, Interpolation, Lanes, NodeLaunch, Stage, Stages};

use super::{Extent, Subject};
use crate::Effects;

/// What the operations of one function depend on besides their arguments.
pub(super) struct Operations<'a> {
    pub subject: Subject<'a>,
    /// The entry point that the function is.
    pub entry: Option<&'a EntryPoint>,
    /// What is assumed of all that cannot be seen.
    pub unknown: Extent,
}

impl Operations<'_> {
    /// The threads that get the same result from `call`, given those that have the same of each argument.
    pub fn result(&self, inst: Inst, call: DxCall<'_>, of: impl Fn(Value) -> Extent) -> Extent {
        use DxOp::*;
        let Subject { cx, facts, body, .. } = self.subject;
        let arguments = call.args.iter().map(|&argument| of(argument)).min().unwrap_or_default();
        let (info, stage) = (call.op.info(), self.entry.map(|entry| entry.stage));
        let constant = || call.args.first().and_then(|&first| cx.bits(first)).map(|bits| bits as usize);
        let limit = match call.op {
            WaveAnyTrue | WaveAllTrue | WaveActiveAllEqual | WaveReadLaneFirst => return arguments.max(Extent::Wave),
            WaveActiveBallot | WaveActiveOp | WaveActiveBit | WaveAllBitCount | GetGroupWaveIndex => {
                return Extent::Wave;
            }
            WaveReadLaneAt => return of(call.args[0]).max(of(call.args[1]).min(Extent::Wave)),
            QuadReadLaneAt => return of(call.args[0]).max(of(call.args[1]).min(Extent::Quad)),
            QuadVote | DerivCoarseX | DerivCoarseY => return arguments.max(Extent::Quad),

            ThreadId | ThreadIdInGroup => {
                let size = self.entry.and_then(|entry| entry.threads?.get(constant()?).copied());
                if size == Some(1) && self.has_group() { Extent::Group } else { Extent::Lane }
            }
            // A quad lies within one primitive of one view.
            LoadInput => {
                let input = self.entry.and_then(|entry| entry.signatures.input.get(constant()?));
                let is_flat = input.is_some_and(|input| input.interpolation == Interpolation::Constant);
                if is_flat && stage == Some(Stage::Pixel) { Extent::Quad } else { Extent::Lane }
            }
            AttributeAtVertex => Extent::Quad,
            ViewID if stage == Some(Stage::Pixel) => self.unknown.max(Extent::Quad),
            ViewID | SampleIndex | StartVertexLocation | StartInstanceLocation => self.unknown,

            // Lanes with different shader records have different resources behind one name.
            CreateHandleForLib | CreateHandleFromBinding => {
                let traces = stage.is_none_or(|stage| (Stage::Library..=Stage::Callable).contains(&stage));
                if traces && facts.is_library() { self.unknown } else { Extent::Group }
            }
            CreateNodeInputRecordHandle | GetRemainingRecursionLevels | FinishedCrossGroupSharing => match self.entry {
                Some(_) if self.has_group() => Extent::Group,
                Some(_) => Extent::Lane,
                None => self.unknown,
            },
            CreateNodeOutputHandle | IndexNodeHandle | AnnotateNodeHandle | AnnotateNodeRecordHandle => Extent::Group,
            GetNodeRecordPtr | GetInputRecordCount | NodeOutputIsValid | GetMeshPayload => Extent::Group,
            GroupId | GetGroupWaveCount | DispatchRaysDimensions | QuadOp => Extent::Group,
            RenderTargetGetSampleCount | RenderTargetGetSamplePosition => Extent::Group,

            // What remains of the system values belongs to certain stages, and to one thread.
            _ if info.stages != Stages::ALL && info.lanes != Lanes::Derivative => Extent::Lane,
            _ => match info.effect {
                Effect::ReadsResource if Effects::of(cx, facts, body, inst).volatile => self.unknown,
                Effect::None | Effect::ReadsFixed | Effect::ReadsResource => Extent::Group,
                _ => Extent::Lane,
            },
        };
        arguments.min(limit)
    }

    fn has_group(&self) -> bool {
        self.entry.is_some_and(|entry| entry.node.as_ref().is_none_or(|node| node.launch != NodeLaunch::Thread))
    }
}
