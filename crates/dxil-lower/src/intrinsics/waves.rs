//! Waves, quads and barriers. The enums have DXIL's numbers.

use dxil_ir::{BinaryOp, CastOp, Emit, Type, Value};
use dxil_shader::DxOp;
use dxil_shader::barrier::Mode;

use super::patterns::{direct, each_scalar, operation_with, takes_whole};
use super::{Call, components};
use crate::math::Math;
use crate::translate::{Components, Lowered, Lowering};

#[derive(Clone, Copy)]
pub(super) enum Reduction {
    Sum,
    Product,
    Min,
    Max,
}

#[derive(Clone, Copy)]
pub(super) enum Signedness {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy)]
pub(super) enum Bitwise {
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy)]
pub(super) enum Scan {
    Sum,
    And,
    Or,
    Xor,
    Product,
}

#[derive(Clone, Copy)]
pub(super) enum Across {
    X,
    Y,
    Diagonal,
}

#[derive(Clone, Copy)]
pub(super) enum Vote {
    Any,
    All,
}

pub(super) fn reduce(
    l: &mut Lowering<'_>,
    call: Call<'_>,
    op: DxOp,
    kind: Reduction,
    sign: Signedness,
) -> Option<Lowered> {
    let modes = [l.u8(kind as u8), l.u8(sign as u8)];
    operation_with::<1>(l, call, op, &modes)
}

pub(super) fn bitwise(l: &mut Lowering<'_>, call: Call<'_>, kind: Bitwise) -> Option<Lowered> {
    let kind = l.u8(kind as u8);
    operation_with::<1>(l, call, DxOp::WaveActiveBit, &[kind])
}

pub(super) fn multi_prefix(l: &mut Lowering<'_>, call: Call<'_>, kind: Scan, sign: Signedness) -> Option<Lowered> {
    let ([x, y, z, w], kind, sign) = (call.exactly(l, 1)?, l.u8(kind as u8), l.u8(sign as u8));
    operation_with::<1>(l, call, DxOp::WaveMultiPrefixOp, &[x, y, z, w, kind, sign])
}

/// The lanes that match in every component.
pub(super) fn matching(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let is_whole = takes_whole(l, DxOp::WaveMatch, call.arg(0)?);
    let parts = if is_whole { Components::from_elem(call.whole(l, 0)?, 1) } else { call.numbers(l, 0)? };
    let mut common: Option<[Value; 4]> = None;
    for part in parts {
        let part = widened(l, part);
        let lanes = l.apply(DxOp::WaveMatch, &[part]);
        let words: [Value; 4] = l.members(lanes);
        common = Some(common.map_or(words, |common| std::array::from_fn(|word| l.and(common[word], words[word]))));
    }
    components(common?)
}

/// A bool as an integer, for the operations that take none.
fn widened(l: &mut Lowering<'_>, value: Value) -> Value {
    if l.element_of(value) == Type::I1 { l.change(CastOp::ZExt, value, Type::I32) } else { value }
}

pub(super) fn read_across(l: &mut Lowering<'_>, call: Call<'_>, direction: Across) -> Option<Lowered> {
    let direction = l.u8(direction as u8);
    if l.component_type(call.ty) != Type::I1 {
        return operation_with::<1>(l, call, DxOp::QuadOp, &[direction]);
    }
    each_scalar(l, call, |l, [truth]| {
        let own = widened(l, truth);
        let other = l.apply(DxOp::QuadOp, &[own, direction]);
        l.is_nonzero(other)
    })
}

/// Before shader model 6.7, each lane asks the three others.
pub(super) fn quad_vote(l: &mut Lowering<'_>, call: Call<'_>, vote: Vote) -> Option<Lowered> {
    let (truth, kind) = (call.number(l, 0)?, l.u8(vote as u8));
    if l.has_model(7) {
        return Some(l.apply(DxOp::QuadVote, &[truth, kind]).into());
    }
    let (own, combine) = (widened(l, truth), if matches!(vote, Vote::All) { BinaryOp::And } else { BinaryOp::Or });
    let outcome = [Across::X, Across::Y, Across::Diagonal].into_iter().fold(own, |outcome, direction| {
        let direction = l.u8(direction as u8);
        let other = l.apply(DxOp::QuadOp, &[own, direction]);
        l.binary(combine, outcome, other)
    });
    Some(l.is_nonzero(outcome).into())
}

pub(super) fn fixed_barrier(l: &mut Lowering<'_>, mode: Mode) -> Option<Lowered> {
    let mode = l.u32(mode.bits());
    l.apply(DxOp::Barrier, &[mode]);
    Some(Lowered::NOTHING)
}

/// `Barrier`, of kinds of memory or of one resource.
pub(super) fn barrier(l: &mut Lowering<'_>, call: Call<'_>) -> Option<Lowered> {
    let is_by_kind = l.old_type(call.arg(0)?) == Type::I32;
    direct(l, call, if is_by_kind { DxOp::BarrierByMemoryType } else { DxOp::BarrierByMemoryHandle })
}
