//! Keeping a source variable visible when the memory that held it goes away.
//!
//! Each `inout` parameter that was inlined declares its argument's memory once more. Such a borrower is only told what
//! is there when its call starts, and what changes during that call. Otherwise records would grow as calls × stores.

use dxil_analysis::{FunctionUnit, Object};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Context, Cursor, DebugKind, DebugRecord, Inst, Location, Meta, Value};
use dxil_shader::ShaderFlags;
use dxil_shader::debug::{BitPiece, DebugInfo, MemoryLayout};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::promote::Slot;
use crate::ssa::{Definition, SsaBuilder};

/// A source variable, or a part of one, that lived in some memory.
struct Declaration {
    /// The records that say so. Unrolling makes several.
    records: SmallVec<[Inst; 1]>,
    variable: Meta,
    location: Option<Location>,
    /// The bits of the whole variable.
    size: u64,
    layout: MemoryLayout,
    /// The inlined call during which it is a borrower.
    call: Option<Meta>,
}

/// The source variables that lived in one object.
pub(super) struct Declarations(Vec<Declaration>);

/// Where instructions and records stand in reverse post-order. It is only counted if a borrower asks.
#[derive(Default)]
pub(super) struct Timeline(Option<SecondaryMap<Inst, u32>>);

impl Declarations {
    pub fn of(FunctionUnit { cx, body, .. }: &FunctionUnit<'_>, object: Object) -> Self {
        let (Object::Local(local), true) = (object, body.has_debug_records()) else { return Self(Vec::new()) };
        let (mut declarations, mut numbers) = (Vec::<Declaration>::new(), FxHashMap::default());
        let (info, is_shared) = (DebugInfo::new(cx), body.debug_users(local).nth(1).is_some());
        for inst in body.debug_users(local) {
            let Some(record @ DebugRecord { kind: DebugKind::Declare, .. }) = body.debug_record(inst) else { continue };
            let location = body.location(inst);
            if is_shared {
                let key = (record.variable, record.expression, location.and_then(|location| location.inlined_at));
                let number = *numbers.entry(key).or_insert(declarations.len());
                if let Some(same) = declarations.get_mut(number) {
                    same.records.push(inst);
                    continue;
                }
            }
            let variable = info.variable(record.variable);
            let is_borrower = is_shared && variable.is_some_and(|variable| variable.parameter.is_some());
            declarations.push(Declaration {
                records: SmallVec::from_elem(inst, 1),
                variable: record.variable,
                location,
                size: variable.and_then(|variable| variable.ty).map_or(0, |ty| ty.size()),
                layout: MemoryLayout::of(cx, body[inst].extras, info.piece(record.expression)),
                call: location.and_then(|location| location.inlined_at).filter(|_| is_borrower),
            });
        }
        Self(declarations)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the records that declare the object out of the code.
    pub fn remove(self, unit: &mut FunctionUnit<'_>) {
        self.0.iter().flat_map(|declaration| &declaration.records).for_each(|&record| unit.body.remove(record));
    }

    /// Says what a slot holds after each of its definitions, which are in reverse post-order, and wherever they meet.
    pub fn describe(
        &self,
        unit: &mut FunctionUnit<'_>,
        (ssa, timeline): (&SsaBuilder, &mut Timeline),
        slot: Slot,
        definitions: impl Iterator<Item = (Inst, Definition)>,
    ) {
        if self.is_empty() {
            return;
        }
        let stores: Vec<(Inst, Value)> = definitions.map(|(store, it)| (store, it.value(unit.body))).collect();
        // Unoptimized code keeps every record, so the last one that ran is right even where no phi says so.
        let is_optimized = !unit.facts.flags.contains(ShaderFlags::DISABLE_OPTIMIZATIONS);
        let (body, unknown) = (&*unit.body, is_optimized.then(|| Value::from(unit.cx.undef(slot.ty))));
        let at_stores = stores.iter().map(|&(store, value)| (body.after(store), value, body.location(store)));
        let at_joins = ssa.joins(body).filter_map(|(join, phi)| {
            Some((body.after_phis(join), phi.or(unknown)?, body.insts(join).find_map(|inst| body.location(inst))))
        });
        let changes: Vec<(Cursor, Value, Option<Location>)> = at_stores.chain(at_joins).collect();

        let mut during = FxHashMap::<Meta, Vec<(Cursor, Value)>>::default();
        if self.0.iter().any(|declaration| declaration.call.is_some()) {
            let info = DebugInfo::new(unit.cx);
            for &(at, value, location) in &changes {
                let innermost = location.and_then(|location| location.inlined_at);
                let calls = std::iter::successors(innermost, |&call| info.location(call)?.inlined_at);
                calls.for_each(|call| during.entry(call).or_default().push((at, value)));
            }
        }
        for declaration in &self.0 {
            let Some(expression) = declaration.expression(unit.cx, slot) else { continue };
            let own = declaration.call.and_then(|call| {
                let start = |&record| Some((Cursor::Before(record), timeline.value_at(unit, ssa, &stores, record)?));
                let starts: Option<Vec<_>> = declaration.records.iter().map(start).collect();
                Some([&starts?[..], during.get(&call).map_or(&[], |changes| changes)].concat())
            });
            let all = changes.iter().map(|&(at, value, _)| (at, value)).take_while(|_| own.is_none());
            for (at, value) in own.iter().flatten().copied().chain(all) {
                let record = DebugRecord { kind: DebugKind::Value, value, variable: declaration.variable, expression };
                unit.body.insert_debug_record(unit.cx, at, record, declaration.location);
            }
        }
    }
}

impl Timeline {
    /// What the variable holds at `record`, if the code has that value without another phi.
    fn value_at(
        &mut self,
        unit: &mut FunctionUnit<'_>,
        ssa: &SsaBuilder,
        stores: &[(Inst, Value)],
        record: Inst,
    ) -> Option<Value> {
        let body = &*unit.body;
        let times = self.0.get_or_insert_with(|| {
            let (mut times, dominators) = (SecondaryMap::new(), unit.analyses.dominators(body));
            let insts = dominators.reverse_post_order().iter().flat_map(|&block| body.insts_with_debug(block));
            insts.zip(0..).for_each(|(inst, time)| times[inst] = time);
            times
        });
        let (earlier, block) =
            (stores.partition_point(|&(store, _)| times[store] < times[record]), body.block_of(record));
        let latest = stores[..earlier].last().filter(|&&(store, _)| body.block_of(store) == block);
        latest.map(|&(_, value)| value).or_else(|| ssa.known_at_start(body, block))
    }
}

impl Declaration {
    /// The expression for the part of the variable that a slot holds, if it holds any.
    fn expression(&self, cx: &mut Context, slot: Slot) -> Option<Meta> {
        let bytes = cx.layout.size(&cx.types, slot.ty);
        let offset = self.layout.offset(slot.offset.checked_div(bytes)?, bytes * 8)?;
        let piece = BitPiece { offset, size: bytes * 8 };
        let is_whole = piece.offset == 0 && piece.size >= self.size;
        (is_whole || piece.offset.checked_add(piece.size)? <= self.size)
            .then(|| BitPiece::expression((!is_whole).then_some(piece), &mut cx.metadata))
    }
}
