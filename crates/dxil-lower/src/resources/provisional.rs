//! Resource values and provisional handles: what the translation leaves for `bind`.
//!
//! A resource value is two integers, a [`Tag`] and an index, so variables, arrays and phis of resources need no rules
//! of their own. A provisional handle is a `createHandle` of those two in a class that does not exist:
//!
//! ```text
//! %h = call @dx.op.createHandle(i32 57, i8 4, i32 %tag, i32 %index, i1 false)
//! %a = call @dx.op.annotateHandle(i32 216, %h, { i32 2, i32 1033 })
//! ```

use dxil_ir::{Body, Const, Context, Inst, Type, Value};
use dxil_shader::{DxCall, DxOp, EmitDx, ResourceClass, ResourceProperties};

const PROVISIONAL_CLASS: u8 = 4;

/// Where a resource value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    ResourceHeap,
    SamplerHeap,
    /// A member of a global struct. High-level IR does not say where that is bound.
    InStruct,
    /// A declaration, by its class and position before `bind`.
    Declared(ResourceClass, usize),
}

/// A source, and the coherence that variables on the way have asked for. Zero is no resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tag(pub u32);

impl Tag {
    const GLOBALLY_COHERENT: u32 = 1;
    const REORDER_COHERENT: u32 = 2;
    /// What a variable holds at first. Merged with another tag, it says that the variable may not have been set.
    pub const UNSET: Self = Self(4);
    const SOURCE_SHIFT: u32 = 3;
    const FIRST_DECLARED: u32 = 4;

    pub fn new(source: Source) -> Self {
        let number = match source {
            Source::ResourceHeap => 1,
            Source::SamplerHeap => 2,
            Source::InStruct => 3,
            Source::Declared(class, position) => Self::FIRST_DECLARED + 4 * position as u32 + class.code(),
        };
        Self(number << Self::SOURCE_SHIFT)
    }

    /// Only the coherence of `properties`, to be combined with another tag by `or`.
    pub fn coherence(properties: &ResourceProperties) -> Self {
        Self(
            u32::from(properties.globally_coherent) * Self::GLOBALLY_COHERENT
                + u32::from(properties.reorder_coherent) * Self::REORDER_COHERENT,
        )
    }

    pub fn source(self) -> Option<Source> {
        Some(match self.0 >> Self::SOURCE_SHIFT {
            0 => return None,
            1 => Source::ResourceHeap,
            2 => Source::SamplerHeap,
            3 => Source::InStruct,
            number => {
                let number = (number - Self::FIRST_DECLARED) as usize;
                Source::Declared(ResourceClass::ALL[number % 4], number / 4)
            }
        })
    }

    pub fn may_be_unset(self) -> bool {
        self.0 & Self::UNSET.0 != 0
    }

    /// What a value is that may be either tag, unless they are of two sources.
    pub fn merge(self, other: Self) -> Option<Self> {
        self.source().zip(other.source()).is_none_or(|(a, b)| a == b).then_some(Self(self.0 | other.0))
    }

    /// Makes `properties` at least as coherent as this.
    pub fn strengthen(self, properties: &mut ResourceProperties) {
        properties.globally_coherent |= self.0 & Self::GLOBALLY_COHERENT != 0;
        properties.reorder_coherent |= self.0 & Self::REORDER_COHERENT != 0;
        properties.reorder_coherent &= !properties.globally_coherent;
    }
}

/// The operands of a provisional handle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Provisional {
    pub tag: Value,
    /// The position in the flattened array, or in the heap.
    pub index: Value,
    pub non_uniform: bool,
}

impl Provisional {
    pub fn of(cx: &Context, body: &Body, handle: impl Into<Value>) -> Option<Self> {
        let DxCall { op: DxOp::CreateHandle, args: &[class, tag, index, flag], .. } = DxCall::of(cx, body, handle)?
        else {
            return None;
        };
        (cx.bits(class) == Some(PROVISIONAL_CLASS.into())).then_some(Self {
            tag,
            index,
            non_uniform: flag == Const::TRUE,
        })
    }

    pub fn emit<'a>(self, to: &mut impl EmitDx<'a>) -> Value {
        let class = to.u8(PROVISIONAL_CLASS);
        to.dx(DxOp::CreateHandle, Type::VOID, &[class, self.tag, self.index, Const::bool(self.non_uniform).into()])
    }
}

/// The source of a provisional handle, if a constant says it.
pub(crate) fn source_of(cx: &Context, body: &Body, handle: Inst) -> Option<Source> {
    Tag(cx.bits(Provisional::of(cx, body, handle)?.tag)? as u32).source()
}
