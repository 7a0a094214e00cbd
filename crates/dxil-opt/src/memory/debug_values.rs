//! Keeping a source variable visible when the memory that held it goes away.

use dxil_analysis::{FunctionUnit, Object};
use dxil_ir::{Context, DebugKind, DebugRecord, Inst, Location, Meta, Value};
use dxil_shader::debug::{BitPiece, DebugInfo, MemoryLayout};

use super::promote::Slot;
use crate::ssa::{Definition, SsaBuilder};

/// A source variable, or a part of one, that lived in some memory.
struct Declaration {
    variable: Meta,
    location: Option<Location>,
    /// The bits of the whole variable.
    size: u64,
    layout: MemoryLayout,
}

/// The source variables that lived in one object.
pub(super) struct Declarations(Vec<Declaration>);

impl Declarations {
    /// Takes the records that declare an object out of the code.
    pub fn take(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, object: Object) -> Self {
        let Object::Local(local) = object else { return Self(Vec::new()) };
        let mut declarations = Vec::new();
        for inst in body.debug_users(local).collect::<Vec<_>>() {
            let Some(record @ DebugRecord { kind: DebugKind::Declare, .. }) = body.debug_record(inst) else { continue };
            let info = DebugInfo::new(cx);
            declarations.push(Declaration {
                variable: record.variable,
                location: body.location(inst),
                size: info.variable(record.variable).and_then(|variable| variable.ty).map_or(0, |ty| ty.size()),
                layout: MemoryLayout::of(cx, body[inst].extras, info.piece(record.expression)),
            });
            body.remove(inst);
        }
        Self(declarations)
    }

    /// Says what a slot holds after each of its definitions, and wherever they meet.
    pub fn describe(
        &self,
        unit: &mut FunctionUnit<'_>,
        ssa: &SsaBuilder,
        slot: Slot,
        definitions: impl Iterator<Item = (Inst, Definition)>,
    ) {
        if self.0.is_empty() {
            return;
        }
        let FunctionUnit { cx, body, .. } = unit;
        let unknown = Value::from(cx.undef(slot.ty));
        let at_stores = definitions.map(|(store, definition)| (body.after(store), definition.value(body)));
        let at_joins = ssa.joins(body).map(|(join, phi)| (body.after_phis(join), phi.unwrap_or(unknown)));
        let changes: Vec<_> = at_stores.chain(at_joins).collect();
        for declaration in &self.0 {
            let Some(expression) = declaration.expression(cx, slot) else { continue };
            for &(at, value) in &changes {
                let record = DebugRecord { kind: DebugKind::Value, value, variable: declaration.variable, expression };
                body.insert_debug_record(cx, at, record, declaration.location);
            }
        }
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
