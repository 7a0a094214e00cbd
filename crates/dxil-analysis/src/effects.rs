//! Whether an instruction may be dropped, merged, moved or copied. Every pass asks here.
//!
//! The set of active lanes is an input of wave, quad, derivative and barrier operations, so they answer no to all
//! that could change it.

use dxil_ir::{AttributeKind, BinaryOp, Body, Context, Flags, Func, Inst, InstData, Op, Predicate, Value, Variable};
use dxil_shader::markers::NOOP;
use dxil_shader::{
    DxCall, DxOp, Effect, Facts, HandleInfo, HlCall, HlEffects, Lanes, Param, Phase, PointeeAccess, ResourceClass,
    ResourceKind, spaces,
};

use crate::Object;

bitflags::bitflags! {
    /// The kinds of storage that can change while a shader runs.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Places: u8 {
        /// A thread's own memory.
        const THREAD = 1;
        /// Memory that threads share: groupshared variables and records.
        const SHARED = 1 << 1;
        /// The contents of UAVs.
        const RESOURCES = 1 << 2;
        /// Outputs, ray queries, and whether the lane is a helper.
        const STATE = 1 << 3;
    }
}

/// What an instruction depends on and does, besides its operands and its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// What it reads.
    pub reads: Places,
    /// What it writes.
    pub writes: Places,
    /// The other lanes that it depends on.
    pub lanes: Lanes,
    /// Whether it is unsafe or costly without the conditions that it stands under.
    pub needs_guard: bool,
    /// Whether each execution counts, even of a read: another thread or the driver is watching.
    pub volatile: bool,
}

/// AMD's extensions are calls encoded as accesses to a UAV in this space.
const AMD_EXTENSION_SPACE: u32 = 0x7fff_0ade;
/// NVIDIA's use a structured buffer with a counter and this stride, in any register.
const NVIDIA_EXTENSION_STRIDE: u32 = 256;

impl Effects {
    /// Those of plain arithmetic.
    pub const NONE: Self = Self {
        reads: Places::empty(),
        writes: Places::empty(),
        lanes: Lanes::Own,
        needs_guard: false,
        volatile: false,
    };
    const GUARDED: Self = Self { needs_guard: true, ..Self::NONE };
    const UNKNOWN: Self = Self { reads: Places::all(), writes: Places::all(), lanes: Lanes::Group, ..Self::GUARDED };

    /// Those of an instruction in a body. A terminator or phi has none of its own.
    #[inline(always)]
    pub fn of(cx: &Context, facts: &Facts, body: &Body, inst: Inst) -> Self {
        let data = &body[inst];
        // Most are these, and cost no call.
        match data.op {
            Op::Binary(BinaryOp::FAdd | BinaryOp::FMul | BinaryOp::FSub | BinaryOp::Add) => Self::NONE,
            Op::Cast(_) | Op::Compare(_) | Op::ExtractValue(_) | Op::Select | Op::Phi | Op::Gep => Self::NONE,
            _ => Self::of_parts(cx, facts, body, data, body.operands(inst)),
        }
    }

    /// Those of an instruction that need not be in the body yet.
    pub fn of_parts(cx: &Context, facts: &Facts, body: &Body, data: &InstData, operands: &[Value]) -> Self {
        match data.op {
            Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem) => {
                Self { needs_guard: matches!(cx.signed(operands[1]), None | Some(0 | -1)), ..Self::NONE }
            }
            Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. } => {
                Self::of_access(cx, facts, body, data, operands[0])
            }
            Op::Call(callee) => match DxCall::from_parts(cx, data.op, operands) {
                Some(call) => Self::of_operation(cx, facts, body, call),
                None => match HlCall::from_parts(cx, data.op, operands) {
                    Some(_) if facts.has_unknown_opcodes => Self::UNKNOWN,
                    Some(call) => Self::of_high_level(cx, facts, body, call),
                    None => Self::of_call(cx, callee),
                },
            },
            Op::Fence(_) => Self::UNKNOWN,
            Op::Alloca(_) => Self::GUARDED,
            _ => Self::NONE,
        }
    }

    fn of_access(cx: &Context, facts: &Facts, body: &Body, data: &InstData, pointer: Value) -> Self {
        let place = place_of(cx, facts, body, pointer);
        // A resource that is only known by a pointer may be coherent.
        let volatile = data.flags.contains(Flags::VOLATILE) || place.contains(Places::RESOURCES);
        let is_constant = || Object::of(cx, body, pointer).is_some_and(|object| object.is_constant(cx));
        match data.op {
            Op::Load(_) if !volatile && place == Places::THREAD && is_constant() => Self::GUARDED,
            Op::Load(access) => {
                Self { reads: place, volatile: volatile || access.atomicity.is_some(), ..Self::GUARDED }
            }
            Op::Store(access) => {
                Self { writes: place, volatile: volatile || access.atomicity.is_some(), ..Self::GUARDED }
            }
            _ => Self { reads: place, writes: place, volatile: true, ..Self::GUARDED },
        }
    }

    #[inline]
    fn of_operation(cx: &Context, facts: &Facts, body: &Body, call: DxCall<'_>) -> Self {
        let info = call.op.info();
        let handle = || call.get(Param::Handle).map(|handle| facts.handle_info(cx, body, handle));
        let mut effects = Self::of_effect(info.effect, info.lanes, handle);
        // A discarded lane writes no more, so what it wrote before is final.
        if call.op == DxOp::Discard {
            effects.reads |= Places::RESOURCES;
        }
        effects
    }

    fn of_high_level(cx: &Context, facts: &Facts, body: &Body, call: HlCall<'_>) -> Self {
        let HlEffects { effect, lanes, pointees } = call.effects(cx);
        let handle = || call.args.first().map(|&handle| facts.handle_info(cx, body, handle));
        let mut effects = Self::of_effect(effect, lanes, handle);
        if pointees != PointeeAccess::None {
            let pointers = call.args.iter().filter(|&&arg| cx.types.pointee(cx.type_of(body, arg)).is_some());
            let places: Places = pointers.map(|&pointer| place_of(cx, facts, body, pointer)).collect();
            effects.reads |= places;
            effects.writes |= if pointees == PointeeAccess::Writes { places } else { Places::empty() };
            effects.volatile |= places.contains(Places::RESOURCES);
            effects.needs_guard = true;
        }
        effects
    }

    #[inline]
    fn of_effect<'a>(effect: Effect, lanes: Lanes, handle: impl FnOnce() -> Option<HandleInfo<'a>>) -> Self {
        let guarded = Self { lanes, ..Self::GUARDED };
        let writing = |places| Self { reads: places, writes: places, ..guarded };
        match effect {
            Effect::None => Self { lanes, ..Self::NONE },
            Effect::ReadsFixed => guarded,
            Effect::ReadsResource => guarded.reading(handle().unwrap_or_default()),
            Effect::ReadsState => Self { reads: Places::STATE, ..guarded },
            // The writes of a helper lane do nothing.
            Effect::WritesResource => Self { reads: Places::RESOURCES | Places::STATE, ..writing(Places::RESOURCES) },
            Effect::WritesState => writing(Places::STATE),
            Effect::Synchronizes => writing(Places::SHARED | Places::RESOURCES),
            Effect::Anything => Self::UNKNOWN,
        }
    }

    fn reading(self, handle: HandleInfo<'_>) -> Self {
        let Some(resource) = handle.properties else {
            return Self { reads: Places::RESOURCES, volatile: true, ..self };
        };
        if resource.class != ResourceClass::Uav {
            return self;
        }
        let is_extension = handle.resource.is_some_and(|declared| declared.binding.space == AMD_EXTENSION_SPACE)
            || (resource.kind == ResourceKind::StructuredBuffer
                && resource.has_counter
                && resource.stride == NVIDIA_EXTENSION_STRIDE);
        Self {
            reads: Places::RESOURCES,
            writes: if is_extension { Places::RESOURCES } else { Places::empty() },
            volatile: resource.globally_coherent || resource.reorder_coherent || resource.rasterizer_ordered,
            ..self
        }
    }

    /// No attribute says whether a function depends on other lanes, so any may.
    fn of_call(cx: &Context, callee: Func) -> Self {
        let function = &cx.globals[callee];
        let has = |kind| cx.attributes.has(function.attributes, kind);
        if function.name().starts_with("llvm.lifetime.") {
            Self { writes: Places::THREAD, ..Self::GUARDED }
        } else if function.name() == NOOP || function.name().starts_with("dx.lower.keep.") {
            Self { writes: Places::STATE, ..Self::GUARDED }
        } else if has(AttributeKind::ReadNone) {
            Self { lanes: Lanes::Wave, ..Self::GUARDED }
        } else if has(AttributeKind::ReadOnly) {
            Self { reads: Places::all(), lanes: Lanes::Wave, ..Self::GUARDED }
        } else {
            Self::UNKNOWN
        }
    }

    /// Whether it may be removed when nothing uses its result.
    #[inline]
    pub fn can_drop(self) -> bool {
        self.writes.is_empty()
    }

    /// Whether an equal instruction that ran before it may stand for it, if nothing that it reads was written in
    /// between and, where it [depends on lanes](Self::depends_on_lanes), the same ones ran both.
    #[inline]
    pub fn can_merge(self) -> bool {
        self.writes.is_empty() && !self.volatile
    }

    /// Whether its result is the same wherever it runs, under its guard or a stricter one.
    #[inline]
    pub fn can_move(self) -> bool {
        self.can_merge() && self.reads.is_empty() && !self.depends_on_lanes()
    }

    /// Whether it may also run where it did not.
    #[inline]
    pub fn can_speculate(self) -> bool {
        self.can_move() && !self.needs_guard
    }

    /// Whether the lanes that run it together matter. Then they must stay the same: it cannot be split into copies
    /// on separate paths, joined with such a copy, or moved across a branch.
    #[inline]
    pub fn depends_on_lanes(self) -> bool {
        self.lanes != Lanes::Own
    }
}

/// Where `pointer` may point. Before lowering its address space does not tell: a subscript gives plain pointers into
/// resources and records, and a parameter may be one of those.
#[inline]
fn place_of(cx: &Context, facts: &Facts, body: &Body, pointer: Value) -> Places {
    let space = match facts.phase {
        Phase::Dxil => cx.types.address_space(cx.type_of(body, pointer)),
        Phase::HighLevel => match Object::of(cx, body, pointer) {
            Some(Object::Local(_)) => Some(spaces::THREAD),
            Some(Object::Global(global)) => Some(cx.globals[global].space()),
            None => return Places::THREAD | Places::SHARED | Places::RESOURCES,
        },
    };
    if space == Some(spaces::THREAD) { Places::THREAD } else { Places::SHARED }
}

/// Whether a constant variable's value must stay unknown. DXC guards a loop's `break` with a load from
/// `dx.break.cond`, which keeps the wave operations before that `break` inside the loop.
pub fn is_opaque_variable(variable: &Variable) -> bool {
    variable.name().contains("dx.break.cond")
}

/// Whether `value` is the condition of such a guard. It always holds, but the guards of a function share it, so nothing
/// may be learnt from having passed one.
pub fn is_break_guard(cx: &Context, body: &Body, value: Value) -> bool {
    let Some((Op::Compare(Predicate::Eq), &[loaded, zero])) = body.definition(value) else { return false };
    let Some((Op::Load(_), &[pointer])) = body.definition(loaded) else { return false };
    let variable = cx.as_global(crate::pointer_base(cx, body, pointer));
    cx.bits(zero) == Some(0) && variable.is_some_and(|variable| is_opaque_variable(&cx.globals[variable]))
}
