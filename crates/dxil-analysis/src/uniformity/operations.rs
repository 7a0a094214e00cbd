//! The uniformity of the results of DXIL operations.

use dxil_ir::{BinaryOp, CastOp, Inst, Op, Value};
use dxil_shader::{DxCall, DxOp, Effect, EntryPoint, Interpolation, Lanes, NodeLaunch, Semantic, Stage, Stages};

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

    /// The threads that agree on an operation whose operands they do not agree on. `uint(SV_Position.x) / 2` is the
    /// same in a quad, unless the pipeline shades coarsely.
    #[inline]
    pub fn of_pixel_block(&self, op: BinaryOp, operands: &[Value]) -> Extent {
        let Subject { cx, body, .. } = self.subject;
        let drops_low_bit = match op {
            BinaryOp::LShr | BinaryOp::AShr => cx.bits(operands[1]).is_some_and(|count| count != 0),
            BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::And => cx.bits(operands[1]).is_some_and(|bits| bits % 2 == 0),
            _ => false,
        };
        if drops_low_bit
            && let Some((Op::Cast(CastOp::FpToUi | CastOp::FpToSi), &[place])) = body.definition(operands[0])
            && let Some(DxCall { op: DxOp::LoadInput, args: &[id, _, column, _], .. }) = DxCall::of(cx, body, place)
            && let (Some(id), Some(0 | 1)) = (cx.bits(id), cx.bits(column))
            && let Some(entry) = self.entry.filter(|entry| entry.stage == Stage::Pixel)
            && entry.signatures.input.get(id as usize).is_some_and(|input| input.semantic == Semantic::Position)
        {
            return self.unknown.min(Extent::Quad);
        }
        Extent::Lane
    }

    fn has_group(&self) -> bool {
        self.entry.is_some_and(|entry| entry.node.as_ref().is_none_or(|node| node.launch != NodeLaunch::Thread))
    }
}
