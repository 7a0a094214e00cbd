//! Reading neighbouring words of a buffer with one load.
//!
//! ```text
//! %a = rawBufferLoad(%particles, %i, offset 16, mask x)
//! %b = rawBufferLoad(%particles, %i, offset 20, mask xy)      =>      %ab = rawBufferLoad(%particles, %i, offset 16, mask xyz)
//! ```
//!
//! The loads are in one block, with nothing between them that could change what they read or end the thread. Bounds
//! are checked for each component, so a wider load reads the same; but its address does not wrap around, as the sum
//! for a second load would, so that has to be ruled out.

use dxil_analysis::{Effects, FunctionUnit, Group, Pass, Places, Ranges, Run};
use dxil_ir::{BinaryOp, Builder, Emit, FieldPath, Inst, InstData, Op, Scalar, Type};
use dxil_shader::{DxCall, DxOp, Lanes, Param, ResourceKind, ShaderFlags};

use crate::arithmetic::Linear;
use crate::edit::{operand_insts, remove_dead};

pub(crate) static LOAD_COMBINE: Pass = Pass {
    name: "load-combine",
    group: Group::Catalogue,
    summary: "Merges loads of neighbouring words of a raw or structured buffer",
    options: &[],
    run: Run::Function(combine_loads),
};

/// The most components of one load.
const WIDEST: i64 = 4;
/// How many earlier loads a new one is compared with.
const WINDOW: usize = 32;

// The positions among a load's operands.
const INDEX: usize = 2;
const ELEMENT_OFFSET: usize = 3;
const MASK: usize = 4;
const ALIGNMENT: usize = 5;

/// A load whose components are only ever extracted.
struct Load {
    inst: Inst,
    /// The position of the operand that counts bytes, and its value.
    position: usize,
    offset: Linear,
    /// The bytes of a component.
    size: i64,
    components: i64,
    /// The bytes of a structured buffer's element.
    stride: Option<u32>,
    reads: Places,
}

fn combine_loads(unit: &mut FunctionUnit<'_>) {
    let (mut open, mut suspects) = (Vec::<Load>::new(), Vec::new());
    for inst in unit.body.all_insts().collect::<Vec<_>>() {
        if unit.body[inst].op.is_terminator() {
            open.clear();
        } else if let Some(load) = Load::of(unit, inst) {
            let partner =
                open.iter().enumerate().rev().find_map(|(at, first)| Some((at, first.distance(unit, &load)?)));
            match partner {
                Some((at, distance)) => open[at].absorb(unit, load, distance, &mut suspects),
                None => open.push(load),
            }
            if open.len() > WINDOW {
                open.remove(0);
            }
        } else if !open.is_empty() {
            let Effects { writes, lanes, .. } = unit.effects(inst);
            let may_end_thread = writes.contains(Places::STATE);
            let changed = if lanes >= Lanes::Quad { writes | Places::RESOURCES } else { writes };
            open.retain(|load| !may_end_thread && !load.reads.intersects(changed));
        }
    }
    remove_dead(unit.cx, unit.facts, unit.body, &mut suspects);
}

impl Load {
    fn of(unit: &FunctionUnit<'_>, inst: Inst) -> Option<Self> {
        let FunctionUnit { cx, body, facts, .. } = unit;
        let call = DxCall::of(cx, body, inst).filter(|it| matches!(it.op, DxOp::RawBufferLoad | DxOp::BufferLoad))?;
        let buffer = facts.handle_info(cx, body, call.get(Param::Handle)?).properties?;
        let (position, stride) = match buffer.kind {
            ResourceKind::RawBuffer => (INDEX, None),
            ResourceKind::StructuredBuffer => (ELEMENT_OFFSET, Some(buffer.stride)),
            _ => return None,
        };
        let (size, effects) = (cx.layout.size(&cx.types, call.overload(cx)) as i64, unit.effects(inst));
        let has_known_size = size >= 4 || (size == 2 && facts.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION));
        let last = body.users(inst).try_fold(None, |last, user| Some(last.max(Some(component(body[user].op)?))))??;
        let is_loaded = call.get(Param::Mask).is_none_or(|mask| cx.bits(mask).is_some_and(|mask| mask >> last != 0));
        (effects.can_merge() && has_known_size && is_loaded).then(|| {
            let offset = Linear::of(cx, body, body.operands(inst)[position]);
            Self { inst, position, offset, size, components: last + 1, stride, reads: effects.reads }
        })
    }

    /// How many components further on `other` starts, if one load can do for both.
    fn distance(&self, FunctionUnit { cx, body, .. }: &FunctionUnit<'_>, other: &Self) -> Option<i64> {
        let [own, others] = [self, other].map(|load| body.operands(load.inst));
        let bytes = i64::from(other.offset.constant.wrapping_sub(self.offset.constant).cast_signed());
        let is_alike = body[self.inst] == body[other.inst]
            && own[..self.position] == others[..self.position]
            && self.offset.terms == other.offset.terms;
        let distance = (is_alike && bytes % self.size == 0).then_some(bytes / self.size)?;
        let span = self.components.max(distance + other.components) - distance.min(0);
        let (low, low_value) = if distance < 0 { (other, others[self.position]) } else { (self, own[self.position]) };
        let (start, bytes) = (u64::from(low.offset.constant), (span * self.size) as u64);
        let fits = match self.stride {
            Some(stride) if low.offset.terms.is_empty() => start + bytes <= stride.into(),
            _ => {
                let period = 1 << low.offset.stride_zeros();
                start % period + bytes <= period
                    || Ranges { cx, body, threads: None }.of(low_value, Scalar::Int(32)).is_natural()
            }
        };
        (span <= WIDEST && fits).then_some(distance)
    }

    fn absorb(&mut self, unit: &mut FunctionUnit<'_>, other: Self, distance: i64, suspects: &mut Vec<Inst>) {
        let (cx, body) = (&mut *unit.cx, &mut *unit.body);
        let has_mask = body.operands(self.inst).len() > MASK;
        for (load, shift) in [(self.inst, -distance.min(0)), (other.inst, distance.max(0))] {
            for user in body.users(load).collect::<Vec<_>>() {
                let field = component(body[user].op).expect("its users extract components") + shift;
                let data = InstData { op: Op::ExtractValue(FieldPath::single(field as u16)), ..body[user] };
                body.rewrite(user, data, &[self.inst.into()]);
            }
        }
        if distance < 0 {
            let (old, step) = (body.operands(self.inst)[self.position], cx.u32((distance * self.size) as u32).into());
            let start = match other.offset.terms.is_empty() {
                true => cx.u32(other.offset.constant).into(),
                false => Builder::before(cx, body, self.inst).binary(BinaryOp::Add, old, step),
            };
            body.set_operand(self.inst, self.position, start);
            if has_mask {
                body.set_operand(self.inst, ALIGNMENT, body.operands(other.inst)[ALIGNMENT]);
            }
            self.offset = other.offset;
        }
        self.components = self.components.max(distance + other.components) - distance.min(0);
        if has_mask {
            body.set_operand(self.inst, MASK, cx.scalar(Type::I8, (1 << self.components) - 1).into());
        }
        suspects.extend(operand_insts(body, other.inst));
        body.remove(other.inst);
    }
}

/// The component that an instruction extracts. The field after the last one is the status of the whole load.
fn component(op: Op) -> Option<i64> {
    let Op::ExtractValue(path) = op else { return None };
    path.as_single().map(i64::from).filter(|&field| field < WIDEST)
}
