//! The `dx.hl.*` calls of high-level IR, and their effects.
//!
//! Many intrinsics share one declaration, and its attributes are no guide: `ddx` shares `readnone` with `sqrt`, and a
//! `readnone` method reads the object that it gets a pointer to. So the effects go by the opcode, as DXC numbers them
//! since version 1.8.2505. Of an older module's calls [nothing is known](crate::Facts::has_unknown_opcodes).

use dxil_ir::{AttributeKind, Body, Context, Func, Op, Value, coded_enum};

use crate::{Effect, Lanes};

/// What the name of every high-level operation's declaration starts with.
pub const HIGH_LEVEL_PREFIX: &str = "dx.hl.";

coded_enum! {
    /// A family of high-level operations, with opcodes of its own. The name is that in the declaration's.
    pub enum HlGroup {
        Intrinsic = 2 "op",
        Cast = 3 "cast",
        Init = 4 "init",
        Binary = 5 "binop",
        Unary = 6 "unop",
        Subscript = 7 "subscript",
        MatrixLoadStore = 8 "matldst",
        Select = 9 "select",
        CreateHandle = 10 "createhandle",
        CreateNodeOutputHandle = 11 "createnodeoutputhandle",
        IndexNodeHandle = 12 "indexnodehandle",
        CreateNodeInputRecordHandle = 13 "createnodeinputrecordhandle",
        AnnotateHandle = 14 "annotatehandle",
        AnnotateNodeHandle = 15 "annotatenodehandle",
        AnnotateNodeRecordHandle = 16 "annotatenoderecordhandle",
    }
}

/// A call of a high-level operation.
#[derive(Clone, Copy, Debug)]
pub struct HlCall<'a> {
    /// Its family.
    pub group: HlGroup,
    /// Its number in the family.
    pub opcode: u32,
    /// The arguments after the opcode. A method's object comes first.
    pub args: &'a [Value],
    /// The declaration that is called.
    pub callee: Func,
}

/// What a high-level operation does besides giving its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HlEffects {
    /// The same as of a DXIL operation. The resource is that of the first argument.
    pub effect: Effect,
    /// Which other lanes it depends on.
    pub lanes: Lanes,
    /// What it does, beyond that, where its arguments point. A subscript gives pointers into resources.
    pub pointees: PointeeAccess,
}

/// What an operation does with the memory that its arguments point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PointeeAccess {
    /// Nothing: it has no pointer, or only computes with it.
    None,
    /// It may read there.
    Reads,
    /// It may read and write there, as for an `out` parameter.
    Writes,
}

impl<'a> HlCall<'a> {
    /// The call that computes `value`, if it is of a high-level operation.
    pub fn of(cx: &Context, body: &'a Body, value: impl Into<Value>) -> Option<Self> {
        let (op, operands) = body.definition(value.into())?;
        Self::from_parts(cx, op, operands)
    }

    /// The same for an instruction that need not be in a body.
    pub fn from_parts(cx: &Context, op: Op, operands: &'a [Value]) -> Option<Self> {
        let (Op::Call(callee), [opcode, args @ ..]) = (op, operands) else { return None };
        let symbol = &cx.globals[callee].symbol;
        let (group, _) = symbol.name().strip_prefix(HIGH_LEVEL_PREFIX)?.split_once('.')?;
        // The front end also gives such names to helpers that have code.
        let group = HlGroup::from_name(group).filter(|_| !symbol.linkage.is_local())?;
        Some(Self { group, opcode: cx.bits(*opcode)?.try_into().ok()?, args, callee })
    }

    /// What the call does.
    pub fn effects(&self, cx: &Context) -> HlEffects {
        use HlGroup::*;
        let (effect, lanes) = match (self.group, self.opcode) {
            (Intrinsic, opcode) => intrinsic_effects(opcode),
            // Signed and unsigned division and remainder, which may stand behind a test for zero.
            (Binary, 2 | 3 | 19 | 20) => (Effect::ReadsFixed, Lanes::Own),
            (Cast | Init | Binary | Unary | MatrixLoadStore | Select, _) => (Effect::None, Lanes::Own),
            _ => (Effect::ReadsFixed, Lanes::Own),
        };
        let declares = |kind| cx.attributes.has(cx.globals[self.callee].attributes, kind);
        let has_pointer = cx.signature(self.callee).1.iter().any(|&ty| cx.types.pointee(ty).is_some());
        let pointees = if !has_pointer || matches!(self.group, Subscript | CreateHandle) {
            PointeeAccess::None
        } else if declares(AttributeKind::ReadNone) || declares(AttributeKind::ReadOnly) {
            PointeeAccess::Reads
        } else {
            PointeeAccess::Writes
        };
        HlEffects { effect, lanes, pointees }
    }
}

/// Whether `llvm.ident` names a DXC from before the opcodes were pinned, or a private build that may be one.
pub(crate) fn is_from_old_compiler(cx: &Context) -> bool {
    const FIRST_PINNED: [u32; 3] = [1, 8, 2505];

    let is_old = |ident: &str| match ident.split_once(' ') {
        Some((name, version)) if name.starts_with("dxc") => {
            version.split(['.', ' ']).map_while(|number| number.parse::<u32>().ok()).lt(FIRST_PINNED)
        }
        _ => ident.starts_with("clang version 3.7"),
    };
    let ident = |&node| cx.metadata.as_str((*cx.metadata.as_tuple(node)?.first()?)?);
    cx.metadata.named("llvm.ident").unwrap_or_default().iter().filter_map(ident).any(is_old)
}

/// Each row is named for its first and last intrinsic; DXC numbers them alphabetically within each kind of object.
fn intrinsic_effects(opcode: u32) -> (Effect, Lanes) {
    use Effect::*;
    use Lanes::*;
    match opcode {
        // ddx to ddy_fine, fwidth.
        125..=130 | 151 => (None, Derivative),
        // abort, clip, printf, source_mark, and Direct3D 9's tex1D to texCUBEproj.
        102 | 120 | 175 | 190 | 195..=214 => (Anything, Group),
        // AddUint64, D3DCOLORtoUBYTE4, NonUniformResourceIndex, the Process*TessFactors, WaveGetLaneCount.
        1 | 9 | 41 | 48..=57 | 82 => (None, Own),
        // abs to unpack_u8u32, uabs to usign, isnormal.
        103..=220 | 347..=355 | 390 => (None, Own),
        // The memory barriers.
        2 | 3 | 5 | 10 | 11 | 23 | 24 => (Synchronizes, Group),
        // CheckAccessFullyMapped, CreateResourceFromHeap, DispatchRaysDimensions to GetRenderTargetSamplePosition.
        7 | 8 | 13..=22 => (ReadsFixed, Own),
        // A ray's and a hit's system values.
        25 | 27 | 28 | 42..=47 | 64 | 66 | 97..=101 => (ReadsFixed, Own),
        // IsHelperLane, RayTCurrent, WaveGetLaneIndex.
        40 | 65 | 83 => (ReadsState, Own),
        // QuadAll to QuadReadLaneAt.
        58..=63 => (ReadsState, Quad),
        // WaveActiveAllEqual to WaveReadLaneFirst, WaveActiveUMax to WavePrefixUSum.
        70..=96 | 339..=346 => (ReadsState, Wave),
        // CalculateLevelOfDetail, and unclamped.
        228 | 229 => (ReadsFixed, Derivative),
        // GetDimensions, GetSamplePosition, a node input's Count, a node output's IsValid.
        230 | 252 | 328 | 332 => (ReadsFixed, Own),
        // Sample to SampleCmpBias.
        232..=235 => (ReadsResource, Derivative),
        // Load, SampleCmpGrad to Load4.
        231 | 236..=255 => (ReadsResource, Own),
        // WriteSamplerFeedback, and with a bias.
        284 | 285 => (WritesResource, Derivative),
        // The methods InterlockedAdd to WriteSamplerFeedbackLevel, InterlockedUMax and InterlockedUMin.
        256..=287 | 356 | 357 => (WritesResource, Own),
        // AllocateRayQuery, RestartStrip, and a ray query's Abort, commits, Proceed and TraceRayInline.
        4 | 227 | 288 | 305 | 306 | 322 | 325 => (WritesState, Own),
        // Its other methods.
        289..=327 => (ReadsState, Own),
        // A hit object's getters.
        365..=381 | 383..=386 => (ReadsFixed, Own),
        // Calls of other shaders, atomics on pointers, node outputs, and all that is still a preview.
        _ => (Anything, Group),
    }
}
