//! The code that marks a descriptor before each operation on it.

use dxil_ir::{BinaryOp, Builder, Const, Emit, Func, Inst, Predicate, Value, coded_enum};
use dxil_shader::{DxOp, Effect, OpType, Param, ResourceClass, Stage};

use super::shadow::Shadows;
use super::{Access, BUFFER_NAME, ENTRY_BYTES, RangeOf, SLOT_BYTES};
use crate::Result;
use crate::tool::{Atomic, EmitTool, Origin, Source, Tool, Writer};

/// What is done to a resource. The number is the word's position in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Read = 0,
    Write = 1,
    Counter = 2,
}

coded_enum! {
    /// What a heap's descriptor was used as.
    pub(super) enum View {
        Sampler = 1 "sampler",
        Uav = 2 "UAV",
        WrittenUav = 3 "written UAV",
        CBuffer = 4 "CBV",
        Srv = 5 "SRV",
    }
}

impl View {
    /// That through which a resource of `class` is read.
    pub fn reading(class: ResourceClass) -> Self {
        match class {
            ResourceClass::Srv => Self::Srv,
            ResourceClass::Uav => Self::Uav,
            ResourceClass::CBuffer => Self::CBuffer,
            ResourceClass::Sampler => Self::Sampler,
        }
    }

    pub fn class(self) -> ResourceClass {
        ResourceClass::ALL.iter().copied().find(|&class| Self::reading(class) == self).unwrap_or(ResourceClass::Uav)
    }
}

/// A word in a heap's area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HeapMark {
    Inside(Stage, View),
    /// With the low bits of the instruction's number.
    Outside(Stage, u32),
}

impl HeapMark {
    const OUTSIDE: u32 = 1 << 27;
    const NUMBER: u32 = (1 << 24) - 1;

    fn word(self) -> u32 {
        match self {
            Self::Inside(stage, view) => stage.code() << 28 | view.code() << 24,
            Self::Outside(stage, number) => stage.code() << 28 | Self::OUTSIDE | number & Self::NUMBER,
        }
    }

    pub fn from_word(word: u32) -> Option<Self> {
        let stage = Stage::from_code((word >> 28).into())?;
        let mark = match word & Self::OUTSIDE {
            0 => Self::Inside(stage, View::from_code((word >> 24 & 7).into())?),
            _ => Self::Outside(stage, word & Self::NUMBER),
        };
        (mark.word() == word).then_some(mark)
    }
}

/// One operation's use of one handle.
pub(super) struct Touch {
    pub func: Func,
    pub inst: Inst,
    /// Without annotations.
    pub handle: Value,
    /// `None` if the handle is chosen at run time, or comes from outside the function.
    pub origin: Option<Origin>,
    class: ResourceClass,
    actions: &'static [Action],
}

impl Touch {
    pub fn all(tool: &Tool<'_>) -> Vec<Self> {
        let mut touches = Vec::new();
        for (func, inst) in tool.all_code() {
            let Some(call) = tool.call(func, inst) else { continue };
            let (cx, body) = tool.body(func);
            for (param, &arg) in call.op.info().params.iter().zip(call.args) {
                let actions = match (param.ty, param.name) {
                    (OpType::Handle, Param::Handle) => actions(call.op),
                    (OpType::Handle, _) => &[Action::Read],
                    _ => &[],
                };
                if !actions.is_empty() {
                    let class = tool.shader.facts.handle_info(cx, body, arg).properties.unwrap_or_default().class;
                    let handle = tool.bare_handle(func, arg);
                    touches.push(Self { func, inst, handle, origin: tool.origin(func, handle), class, actions });
                }
            }
        }
        touches
    }
}

/// What an operation does to the resource that it works on.
fn actions(op: DxOp) -> &'static [Action] {
    use DxOp::*;
    match op {
        AnnotateHandle | BarrierByMemoryHandle => &[],
        BufferUpdateCounter => &[Action::Counter],
        AtomicBinOp
        | AtomicCompareExchange
        | LinAlgMatrixAccumulateToDescriptor
        | LinAlgVectorAccumulateToDescriptor => &[Action::Read, Action::Write],
        LinAlgMatrixStoreToDescriptor => &[Action::Write],
        _ if op.info().effect == Effect::WritesResource => &[Action::Write],
        _ => &[Action::Read],
    }
}

/// Where a descriptor's marks go, in bytes.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Slot(Value),
    /// The area's first entry, unless it is inside.
    Entry {
        offset: Value,
        is_inside: Value,
    },
}

/// Adds the code of one function.
#[derive(Clone, Copy)]
pub(super) struct Marker<'a> {
    layout: &'a Access,
    range_of: RangeOf<'a>,
    writer: Writer,
    stage: Stage,
}

impl Access {
    /// Adds the buffer and the code, and answers whether anything is tracked.
    pub(super) fn add_to(&self, tool: &mut Tool<'_>, touches: &[Touch], range_of: RangeOf<'_>) -> Result<bool> {
        let buffer = tool.add_buffer(BUFFER_NAME, self.size())?;
        let mut is_tracking = false;
        for touches in touches.chunk_by(|a, b| a.func == b.func) {
            let func = touches[0].func;
            let marker =
                Marker { layout: self, range_of, writer: tool.writer(buffer, func), stage: tool.stage_of(func) };
            let mut shadows = Shadows::new(marker, func);
            for touch in touches {
                let number = tool.numbering.get(func, touch.inst).unwrap_or(0);
                let mark = |build: &mut Builder<'_>, place| marker.mark(build, place, touch, number);
                match &touch.origin {
                    Some(origin) => {
                        let mut build = tool.before(func, touch.inst);
                        let Some(place) = marker.place(&mut build, origin) else { continue };
                        mark(&mut build, place);
                    }
                    None => shadows.with_place(tool, touch, mark),
                }
                is_tracking = true;
            }
        }
        if touches.is_empty() {
            tool.keep(buffer);
        }
        Ok(is_tracking)
    }
}

impl Marker<'_> {
    /// `None` if the layout leaves the descriptor out.
    pub fn place(self, build: &mut Builder<'_>, origin: &Origin) -> Option<Place> {
        if let Source::Range(class, position) = origin.source {
            let range = &self.layout.ranges[(self.range_of)(class, position)?];
            let index = origin.position(build, range.register);
            let is_inside = self.is_inside(build, index, range.count, range.is_unbounded);
            let (offset, first) = (element(build, range.first_slot * SLOT_BYTES, index, SLOT_BYTES), build.u32(0));
            return Some(Place::Slot(build.choose(is_inside, offset, first)));
        }
        let area = self.layout.area(origin.source);
        if area.is_empty() {
            return None;
        }
        let index = origin.position(build, 0);
        let is_inside = self.is_inside(build, index, (area.len() as u32 / ENTRY_BYTES).saturating_sub(1), true);
        let (offset, first) = (element(build, area.start + ENTRY_BYTES, index, ENTRY_BYTES), build.u32(area.start));
        Some(Place::Entry { offset: build.choose(is_inside, offset, first), is_inside })
    }

    /// Whether `index` is below `count`. If it is not, and more could have been tracked, the buffer says how much.
    fn is_inside(self, build: &mut Builder<'_>, index: Value, count: u32, can_grow: bool) -> Value {
        let is_inside = match build.cx.bits(index) {
            Some(index) => Const::bool(index < count.into()).into(),
            None => build.compare_u32(Predicate::Ult, index, count),
        };
        if can_grow && self.layout.descriptors.is_some() && is_inside != Const::TRUE {
            let (is_past, highest) = (build.compare_u32(Predicate::Uge, index, count), build.u32(self.layout.end));
            build.when(is_past, |build| _ = self.writer.atomic(build, Atomic::Max, highest, index));
        }
        is_inside
    }

    fn mark(self, build: &mut Builder<'_>, place: Place, touch: &Touch, number: u32) {
        for &action in touch.actions {
            let (offset, word) = match place {
                Place::Slot(slot) => (build.add_u32(slot, 4 * action as u32), build.u32(1)),
                Place::Entry { offset, is_inside } => {
                    let is_written = touch.class == ResourceClass::Uav && action != Action::Read;
                    let view = if is_written { View::WrittenUav } else { View::reading(touch.class) };
                    let marks = [HeapMark::Inside(self.stage, view), HeapMark::Outside(self.stage, number)];
                    let [inside, outside] = marks.map(|mark| build.u32(mark.word()));
                    let own = build.add_u32(offset, if action == Action::Write { 0 } else { 4 });
                    (build.choose(is_inside, own, offset), build.choose(is_inside, inside, outside))
                }
            };
            self.writer.store(build, offset, &[word]);
        }
    }
}

/// `start + index * stride`.
fn element(build: &mut Builder<'_>, start: u32, index: Value, stride: u32) -> Value {
    let scaled = match build.cx.bits(index) {
        Some(index) => build.u32((index as u32).wrapping_mul(stride)),
        None => build.with_u32(BinaryOp::Mul, index, stride),
    };
    build.add_u32(scaled, start)
}
