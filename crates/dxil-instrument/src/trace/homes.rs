//! A home in memory for each scalar of each source variable, so that an assignment is a store that can be traced.
//!
//! ```text
//!                                          %home = alloca [1 x float]
//!                                          dbg.declare(%home, "k")
//! dbg.value(float 7.0, "k")       =>       store float 7.0, (%home, 0, 0)
//! ```
//!
//! The store stands where the record stood, so a variable changes when it is assigned, not when its value is computed.
//! What a record does not tell is stored as `undef`, so that no old value shows.

use std::cell::OnceCell;
use std::ops::Range;

use dxil_analysis::{Dominators, Group, Pass, Run};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{
    Body, Builder, Context, DebugKind, DebugRecord, Emit, Inst, InstData, Location, Meta, Module, Op, Value,
};
use dxil_shader::debug::{BitPiece, DebugInfo};
use dxil_shader::{Shader, ShaderFlags};
use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::leaves::{Leaf, convert, leaves, span};
use super::memory::{Route, ScalarCounts};
use super::{Symbols, mirrors, rewritten, segments, statics};
use crate::tool::EmitTool;

/// A larger variable gets homes only for the scalars that are assigned.
const MAX_WHOLE_BITS: u64 = 32 << 10;

pub(crate) static VALUE_TO_DECLARE: Pass = Pass {
    name: "dxil-dbg-value-to-dbg-declare",
    group: Group::Instrument,
    summary: "Keeps each source variable in memory, so that a debug trace shows its assignments",
    options: &[],
    run: Run::Module(|unit| Ok(give_homes(unit.shader, Sharing::AcrossCalls))),
};

/// Whether the inlined calls of a function share the homes of its variables.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    /// As in DXC's pass.
    AcrossCalls,
    /// A call stack needs this, since a parameter may get its records before its call.
    None,
}

/// Answers whether anything changed.
pub(super) fn give_homes(Shader { module: Module { cx, bodies }, facts }: &mut Shader, sharing: Sharing) -> bool {
    if !DebugInfo::new(cx).is_present() {
        return false;
    }
    let (counts, statics) = (ScalarCounts::of(&cx.types), statics::all(cx));
    let defined: HashSet<_> = bodies.iter().map(|(func, _)| func).collect();
    let is_optimized = !facts.flags.contains(ShaderFlags::DISABLE_OPTIMIZATIONS);
    let (outline, mut changed) = (OnceCell::new(), false);
    for (func, body) in bodies.iter_mut() {
        let before = body.revision();
        mirrors::add(&mut Builder::at_end(cx, body, body.entry()), func, &statics, &counts, &defined);
        let outline = || outline.get_or_init(|| Symbols::of_source(DebugInfo::new(cx), facts).outline());
        // The stores that are added would count as uses.
        let suspects = is_optimized.then(|| rewritten::suspect_records(cx, body, outline));
        replace_records(cx, body, &counts, sharing, suspects);
        changed |= body.revision() != before;
    }
    changed
}

/// The homes of one variable.
struct Homes {
    /// In the order of their offsets.
    slots: Vec<(Leaf, Home)>,
    /// The bits of the variable.
    size: u64,
    /// That of its first record.
    location: Option<Location>,
}

/// The memory of one scalar.
struct Home {
    array: Value,
    /// The latest pointer to its only element. Later stores share it where they can, which halves the added code.
    element: Option<Inst>,
}

/// Optimized code has `suspects`, which are the records not to believe.
fn replace_records(
    cx: &mut Context,
    body: &mut Body,
    counts: &ScalarCounts,
    sharing: Sharing,
    suspects: Option<HashSet<Inst>>,
) {
    let (dominators, ray_queries) = (Dominators::new(body), segments::ray_queries(cx, body));
    let (mut variables, mut passed) = (HashMap::<_, Homes>::default(), SecondaryMap::<Inst, bool>::new());
    let (is_optimized, suspects) = (suspects.is_some(), suspects.unwrap_or_default());
    for inst in body.all_insts_with_debug().collect::<Vec<_>>() {
        passed[inst] = true;
        let Some(record @ DebugRecord { kind: DebugKind::Value, .. }) = body.debug_record(inst) else { continue };
        if record.value.as_inst().is_some_and(|value| ray_queries.contains(&value)) {
            continue;
        }
        // Nothing verifies that a record's value is computed before it.
        let (block, mut at, mut value) = (body.block_of(inst), inst, Some(record.value));
        match record.value.as_inst().map(|definition| (definition, body.block_of(definition))) {
            _ if suspects.contains(&inst) => value = None,
            // To reassociate, DXC gives an instruction other operands, and moves it past the record of its old value.
            Some((definition, own)) if own == block && !passed[definition] && is_optimized => value = None,
            Some((definition, own)) if own == block && !passed[definition] => at = definition,
            Some((_, own)) if !dominators.dominates(own, block) => value = None,
            _ => value = value.filter(|value| value.as_meta().is_none()),
        }
        let piece = DebugInfo::new(cx).piece(record.expression);
        let call = body.location(inst).and_then(|location| location.inlined_at).filter(|_| sharing == Sharing::None);
        let homes = variables.entry((record.variable, call)).or_insert_with(|| {
            let size = DebugInfo::new(cx).variable(record.variable).and_then(|it| it.ty).map_or(0, |ty| ty.size());
            let mut homes = Homes { slots: Vec::new(), size, location: body.location(inst) };
            if size <= MAX_WHOLE_BITS {
                homes.add(cx, body, record.variable, 0..size);
            }
            homes
        });
        // DXC leaves out the piece of a base that has one scalar.
        let is_scalar = |it: Value| !cx.is_undef(it) && cx.types.scalar(cx.type_of(body, it)).is_some();
        let first = homes.slots.first().filter(|_| value.is_some_and(is_scalar) && homes.size <= MAX_WHOLE_BITS);
        let bits = piece.map_or(0..first.map_or(homes.size, |(leaf, _)| leaf.width), span);
        if homes.size > MAX_WHOLE_BITS && value.is_some_and(|value| !cx.is_undef(value)) {
            homes.add(cx, body, record.variable, bits.start..bits.end.min(bits.start.saturating_add(MAX_WHOLE_BITS)));
        }
        let cursor = if body[at].op == Op::Phi { body.after_phis(block) } else { body.after(at) };
        homes.assign(&mut Builder { cx, body, cursor, location: None }, bits, value, counts, &dominators);
        if at != inst {
            // These pointers lie further down, so the next records cannot use them.
            homes.slots.iter_mut().for_each(|(_, home)| home.element = None);
        }
        body.remove(inst);
    }
}

impl Homes {
    /// Gives a home to each leaf within `bits` that has none, in front of all others.
    fn add(&mut self, cx: &mut Context, body: &mut Body, variable: Meta, bits: Range<u64>) {
        let Some(ty) = DebugInfo::new(cx).variable(variable).and_then(|variable| variable.ty) else { return };
        let cursor = body.start_of(body.entry());
        for leaf in leaves(ty, bits).into_iter().filter(|leaf| span(leaf.bits).end <= self.size) {
            let Err(position) = self.slots.binary_search_by_key(&leaf.bits.offset, |(it, _)| it.bits.offset) else {
                continue;
            };
            let array = cx.types.array(leaf.ty(), 1);
            let alloca = InstData::new(Op::Alloca(Default::default()), cx.types.pointer(array, Default::default()));
            let home = body.insert(cursor, alloca, &[cx.u32(1).into()]).into();
            let piece = Some(leaf.bits).filter(|piece| piece.size < self.size);
            let expression = BitPiece::expression(piece, &mut cx.metadata);
            let record = DebugRecord { kind: DebugKind::Declare, value: home, variable, expression };
            body.insert_debug_record(cx, cursor, record, self.location);
            self.slots.insert(position, (leaf, Home { array: home, element: None }));
        }
    }

    /// Stores the scalars of `value` to the leaves within `bits`, in order. Bit-fields share a scalar.
    fn assign(
        &mut self,
        build: &mut Builder<'_>,
        bits: Range<u64>,
        value: Option<Value>,
        counts: &ScalarCounts,
        dominators: &Dominators,
    ) {
        let mut scalars = SmallVec::new();
        if let Some(value) = value {
            let ty = build.type_of(value);
            match counts.behind(&build.cx.types, ty) {
                None => split(build, value, &mut scalars),
                Some(count)
                    if count <= mirrors::MAX_SCALARS && !Route::to(build.cx, build.body, value).base.is_const() =>
                {
                    mirrors::for_each_place(build, [value], &mut |build, [place]| {
                        let content = build.load(place);
                        split(build, content, &mut scalars);
                    });
                }
                Some(_) => {}
            }
        }
        let first = self.slots.partition_point(|(leaf, _)| span(leaf.bits).end <= bits.start);
        let end = self.slots.partition_point(|(leaf, _)| leaf.bits.offset < bits.end).max(first);
        let mut scalars = scalars.into_iter();
        for unit in self.slots[first..end].chunk_by_mut(|(a, _), (b, _)| a.unit() == b.unit()) {
            let (scalar, start) = (scalars.next(), unit[0].0.unit().max(bits.start));
            for (leaf, home) in unit {
                let is_covered = leaf.bits.offset >= start && (!leaf.is_bit_field() || span(leaf.bits).end <= bits.end);
                let known = scalar.filter(|&scalar| is_covered && !build.cx.is_undef(scalar));
                let content = known.and_then(|scalar| convert(build, scalar, leaf, leaf.bits.offset - start));
                let (content, zero) = (content.unwrap_or_else(|| build.cx.undef(leaf.ty()).into()), build.u32(0));
                let here = build.body.block_at(build.cursor);
                let shared = home.element.filter(|&element| dominators.dominates(build.body.block_of(element), here));
                let place = shared.map_or_else(
                    || build.op(Op::Gep, dxil_ir::Flags::IN_BOUNDS, &[home.array, zero, zero]),
                    Value::from,
                );
                home.element = place.as_inst();
                build.store(place, content);
            }
        }
    }
}

/// Appends the numbers in `value`.
fn split(build: &mut Builder<'_>, value: Value, scalars: &mut SmallVec<[Value; 4]>) {
    let ty = build.type_of(value);
    match build.cx.types.member_count(ty) {
        None => scalars.extend(build.cx.types.scalar(ty).map(|_| value)),
        Some(_) if build.cx.types.struct_name(ty).is_some_and(|name| name.starts_with("dx.types.")) => {}
        Some(count) => {
            for index in 0..count.min(u16::MAX.into()) {
                if (scalars.len() as u64) < MAX_WHOLE_BITS {
                    let member = build.member(value, index as u16);
                    split(build, member, scalars);
                }
            }
        }
    }
}
