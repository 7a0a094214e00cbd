//! Keeping a source variable visible when the memory that held it goes away.

use dxil_analysis::{FunctionUnit, Object};
use dxil_ir::{Context, DebugKind, DebugRecord, Extras, Inst, Location, Meta, Value};
use dxil_shader::debug::{BitPiece, DebugInfo};

use super::promote::Slot;
use crate::ssa::{Definition, SsaBuilder};

/// A source variable, or a part of one, that lived in some memory.
struct Declaration {
    variable: Meta,
    location: Option<Location>,
    /// The bits of the whole variable.
    size: u64,
    /// Where in the variable the memory starts, in bits.
    start: u64,
    /// The stride in bits and the length of each dimension, if the memory holds one member of each element of an array.
    dimensions: Vec<[u64; 2]>,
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
            let (info, layout) = (DebugInfo::new(cx), layout_of(cx, body[inst].extras).unwrap_or_default());
            declarations.push(Declaration {
                variable: record.variable,
                location: body.location(inst),
                size: info.variable(record.variable).and_then(|variable| variable.ty).map_or(0, |ty| ty.size()),
                start: layout.first().copied().or(info.piece(record.expression).map(|piece| piece.offset)).unwrap_or(0),
                dimensions: layout.get(1..).unwrap_or_default().as_chunks().0.to_vec(),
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
        let mut element = slot.offset.checked_div(bytes)?;
        let mut offset =
            self.start.checked_add(if self.dimensions.is_empty() { slot.offset.checked_mul(8)? } else { 0 })?;
        for &[stride, len] in self.dimensions.iter().rev() {
            offset = offset.checked_add(element.checked_rem(len)?.checked_mul(stride)?)?;
            element /= len;
        }
        let piece = BitPiece { offset, size: bytes * 8 };
        let is_whole = piece.offset == 0 && piece.size >= self.size;
        (is_whole || piece.offset.checked_add(piece.size)? <= self.size)
            .then(|| BitPiece::expression((!is_whole).then_some(piece), &mut cx.metadata))
    }
}

/// The numbers of a `!dx.dbg.varlayout`: the start, then the stride and length of each dimension.
fn layout_of(cx: &Context, extras: Extras) -> Option<Vec<u64>> {
    let node = cx.extras.attachment(extras, cx.metadata.find_attachment_kind("dx.dbg.varlayout")?)?;
    cx.metadata.as_tuple(node)?.iter().map(|&number| cx.bits(cx.metadata.as_const(number?)?)).collect()
}
