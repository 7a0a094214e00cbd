//! Decoded code: a flat list of steps on registers, each of which holds one scalar for every lane.
//!
//! Vectors and structs become several registers, so building and taking them apart costs nothing. Calls are inlined,
//! since DXIL has no recursion. A pointer is two registers: an [`Object`] and an offset.
//!
//! Cheap arithmetic runs on all lanes, active or not. That is safe because a register is shared only among values that
//! live within one block, and a value that outlives its loop is copied under the mask of active lanes.

mod arithmetic;
mod compiler;
mod control;
mod function;
mod instructions;
mod objects;
mod operations;
mod registers;
mod resources;

use std::ops::Range;
use std::sync::Arc;

use dxil_ir::{AtomicOp, Block, Func, Inst, Scalar};
use dxil_shader::{DxOp, ResourceClass, ResourceProperties, Shader};

pub(crate) use self::function::Function;
pub(crate) use self::objects::{Image, Object, Region};
pub(crate) use self::registers::{ROW, Register, Row};
use crate::machine::Kernel;
use crate::{Callee, Error, Field};

pub(crate) const I1: Scalar = Scalar::Int(1);
pub(crate) const I32: Scalar = Scalar::Int(32);
pub(crate) const I64: Scalar = Scalar::Int(64);

/// What the code is decoded for, besides running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mode {
    /// Mistakes are reported, so float results are checked for NaN.
    pub checked: bool,
    /// Arithmetic flushes subnormal 32-bit floats, as GPUs do, unless a function asks to preserve them.
    pub flushing: bool,
    /// Results that DXIL leaves open follow a [`Variation`](crate::machine::Variation).
    pub varied: bool,
    /// Each lane runs alone until it needs the others. The order of memory accesses then does not depend on the shape
    /// of the control flow.
    pub serial: bool,
}

/// A function and all that it calls.
#[derive(Debug, Default)]
pub(crate) struct Code {
    pub mode: Mode,
    pub steps: Vec<Step>,
    /// The instruction that each step comes from.
    pub origins: Vec<(Func, Inst)>,
    pub operands: Vec<Register>,
    pub register_count: usize,
    /// The registers that never change.
    pub constants: Vec<(Register, u64)>,
    /// The registers that stand for `undef`.
    pub undefined: Vec<(Register, Scalar)>,
    pub blocks: Vec<BlockInfo>,
    /// For each switch, the targets of its default and cases.
    pub switches: Vec<Vec<u32>>,
    pub objects: Vec<Object>,
    pub private: Image,
    pub shared: Image,
    pub read_only: Image,
    pub lookups: Vec<HandleLookup>,
    pub calls: Vec<HostCall>,
    pub ray_queries: u32,
    pub uses_quads: bool,
    /// Whether results can depend on the size of a wave.
    pub uses_waves: bool,
    /// Whether groups can tell the order in which they run.
    pub has_resource_atomics: bool,
    /// Whether threads write memory that others can read.
    pub shares_memory: bool,
    /// Whether groups may order their accesses to resources with a fence.
    pub has_device_fence: bool,
}

impl Code {
    pub fn compile(shader: &Shader, func: Func, mode: Mode) -> Result<Self, Error> {
        compiler::Compiler::compile(shader, func, mode)
    }
}

/// An action and its registers: first the results, then the arguments.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub action: Action,
    first: u32,
    results: u32,
    end: u32,
}

impl Step {
    #[inline(always)]
    pub fn operands(&self) -> Range<usize> {
        self.first as usize..self.end as usize
    }

    /// The results and the arguments.
    #[inline(always)]
    pub fn split<'a>(&self, operands: &'a [Register]) -> (&'a [Register], &'a [Register]) {
        operands[self.operands()].split_at(self.results as usize)
    }
}

/// What a step does. Each variant lists its arguments.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    /// A [`Function`], on whole rows.
    Kernel(Kernel),
    /// A [`Function`], for each active lane.
    Compute(Function),
    /// [`arithmetic::evaluate_struct`](dxil_shader::arithmetic::evaluate_struct).
    ComputeStruct(DxOp, Scalar),
    /// One value for each result.
    Move,
    /// `result, arguments...` of a function: the result, or another that DXIL allows as well.
    Vary(Function, Freedom),
    /// `value`.
    CheckNan(Scalar),

    /// The start of one of [`Code::blocks`].
    Enter(u32),
    Jump(u32),
    /// `condition`.
    Branch([u32; 2]),
    /// `selector, cases...`, for one of [`Code::switches`].
    Switch(u32),
    Barrier(Fences),
    /// A barrier that does not wait.
    Fence(Fences),
    /// In serial code, a lane waits here for the others.
    Meet,
    /// In serial code, the lanes go on one by one.
    Part,
    End,

    /// `object, offset`.
    Load(Pointee),
    /// `object, offset, value`.
    Store(Pointee),
    /// `object, offset, value`, then `expected` for an exchange on condition.
    Atomic(AtomicOp, Scalar),
    /// `object`, which becomes uninitialized.
    Forget,

    /// `register or position`, for one of [`Code::lookups`].
    Handle(u32),
    /// `handle, index, offset`.
    BufferLoad(Element),
    /// `handle, index, offset, values...`; a value that is [`Register::NONE`] is skipped.
    BufferStore(Element),
    /// `handle, level, x, y, z`.
    TextureLoad(Element),
    /// `handle, level, x, y, z, values...`.
    TextureStore(Element),
    /// `handle, x, y, z, value`, then `expected` for an exchange on condition.
    ResourceAtomic(AtomicOp, Scalar),
    /// `handle, index, offset`: whether that place in a buffer is in a mapped tile.
    BufferStatus,
    /// `handle, step`.
    Counter,
    /// `handle, level`.
    Dimensions,
    /// `handle, sample`.
    SamplePosition,
    /// See [`Sampling`].
    Sample(Sampling),

    /// `SV_GroupThreadID` on axes 0 to 2, or `SV_GroupIndex`.
    ThreadInGroup(u8),
    GroupId(u8),
    GroupSize(u8),
    /// The operation's own arguments: one that needs no lanes outside the quad.
    Quad(DxOp, Scalar),
    /// The operation's own arguments, and whether helper lanes take part.
    Wave(DxOp, Scalar, bool),
    /// The operation's own arguments.
    Signature(DxOp, Scalar),
    /// The operation's own arguments, except that allocation takes `query, flags`.
    RayQuery(DxOp),
    /// `scalars..., pointers...`, for one of [`Code::calls`].
    Host(u32),
}

impl Action {
    /// Whether the step can go when its results are unused.
    fn is_removable(self) -> bool {
        use Action::*;
        matches!(
            self,
            Kernel(_)
                | Compute(_)
                | ComputeStruct(..)
                | Move
                | Vary(..)
                | Load(_)
                | BufferLoad(_)
                | BufferStatus
                | TextureLoad(_)
        )
    }
}

/// What DXIL leaves open about the result of an instruction.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Freedom {
    /// It is not `precise`.
    pub fast: bool,
    /// It is undefined if it overflows as a signed number.
    pub no_signed_wrap: bool,
    /// Likewise as an unsigned one.
    pub no_unsigned_wrap: bool,
}

/// What a load or store moves, and in which object if that is always the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointee {
    pub ty: Scalar,
    pub object: Option<u32>,
}

/// Which memory a barrier orders.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fences {
    pub shared: bool,
    pub resources: bool,
}

/// The components that a buffer or texture operation moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Element {
    /// Their type in registers.
    pub ty: Scalar,
    /// Their type in an untyped buffer, which is wider for minimum precision.
    pub stored: Scalar,
    /// Whether a narrow integer has a sign.
    pub signed: bool,
    /// Whether the resource may be a UAV.
    pub writable: bool,
}

/// A use of a sampler, on `texture, sampler, coordinates × 4, offsets × 3, reference, detail, clamp, ddx × 3, ddy × 3`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sampling {
    pub kind: SamplingKind,
    pub ty: Scalar,
    pub compares: bool,
    /// The level of detail, if it is constant and there is neither an offset nor a comparison.
    pub plain_level: Option<f32>,
}

/// Where its arguments are.
impl Sampling {
    pub const COORDINATES: usize = 2;
    pub const OFFSETS: usize = 6;
    pub const REFERENCE: usize = 9;
    pub const DETAIL: usize = 10;
    pub const CLAMP: usize = 11;
    pub const DDX: usize = 12;
    pub const DDY: usize = 15;
}

/// What a [`Sampling`] gives, and what its `detail` is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SamplingKind {
    /// A colour, at this level of detail.
    Level,
    /// A colour, with this bias on the gradients' level.
    Gradient,
    /// This channel of four texels.
    Gather,
    /// The gradients' level, clamped if this is true.
    Lod,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BlockInfo {
    pub func: Func,
    pub block: Block,
    pub instructions: u32,
    pub local_accesses: u32,
}

/// Where a handle comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum HandleLookup {
    /// The resource at this position in its class.
    Declared(ResourceClass, usize),
    /// A heap, unless the argument is a handle already.
    Heap(ResourceProperties),
}

#[derive(Clone, Debug)]
pub(crate) struct HostCall {
    pub callee: Callee,
    pub args: Vec<Scalar>,
    pub results: Vec<Scalar>,
    /// The fields and size of what each pointer points to.
    pub records: Vec<(Arc<[Field]>, u32)>,
}
