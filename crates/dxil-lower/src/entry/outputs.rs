//! The stores of outputs, once their operands are known.
//!
//! A store of `undef` goes, and so it shows whether a system value is never written. A store whose column is chosen at
//! run time becomes a switch, since DXIL wants a constant there.

use dxil_analysis::FunctionUnit;
use dxil_ir::{Body, Builder, Context, Emit, Inst, Op};
use dxil_shader::{DxCall, DxOp, EntryPoint, Semantic, Stage};

use crate::error::{Result, error_at};

/// The position of the column among the operands of each kind of store.
const COLUMN: usize = 3;

pub(super) fn resolve(unit: &mut FunctionUnit<'_>) -> Result<()> {
    let has_outputs = |entry: &&EntryPoint| !entry.signatures.output.is_empty() || entry.stage == Stage::Mesh;
    let Some(entry) = unit.entry().filter(has_outputs) else { return Ok(()) };
    let written = resolve_stores(unit.cx, unit.body, entry);
    check_written(unit.cx, unit.body, entry, &written)
}

/// Gives the columns that are written of each output.
fn resolve_stores(cx: &mut Context, body: &mut Body, entry: &EntryPoint) -> Vec<u8> {
    let mut written = vec![0; entry.signatures.output.len()];
    for inst in body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Call(_))).collect::<Vec<_>>() {
        let Some(DxCall { op, args: &[element, _, column, value, ..], .. }) = DxCall::of(cx, body, inst) else {
            continue;
        };
        let (elements, masks) = match op {
            DxOp::StoreOutput if cx.is_undef(value) => {
                body.remove(inst);
                continue;
            }
            DxOp::StoreOutput | DxOp::StoreVertexOutput => (&entry.signatures.output, &mut written[..]),
            DxOp::StorePrimitiveOutput => (&entry.signatures.patch_constant, &mut [][..]),
            _ => continue,
        };
        let Some(id) = cx.bits(element).map(|id| id as usize).filter(|&id| id < elements.len()) else { continue };
        let columns = match cx.bits(column) {
            Some(column) => 1 << column.min(7),
            None => {
                switch_on_column(cx, body, inst, elements[id].columns);
                u8::MAX
            }
        };
        masks.get_mut(id).into_iter().for_each(|mask| *mask |= columns);
    }
    written
}

fn switch_on_column(cx: &mut Context, body: &mut Body, store: Inst, columns: u8) {
    let (data, mut operands, location) = (body[store], body.operands(store).to_vec(), body.location(store));
    let narrowed = operands[COLUMN];
    let Some((Op::Cast(_), &[column])) = body.definition(narrowed) else { return };
    let (head, rest) = (body.block_of(store), body.cut_block(store));
    body.remove(store);
    narrowed.as_inst().filter(|&inst| !body.is_used(inst)).into_iter().for_each(|inst| body.remove(inst));

    let mut build = Builder { location, ..Builder::at_end(cx, body, head) };
    let (mut cases, mut last) = (Vec::new(), head);
    for number in 0..columns {
        last = build.body.insert_block_after(last);
        cases.push((build.u32(number.into()), last));
        operands[COLUMN] = build.u8(number);
        build.move_to_end(last);
        build.emit(data, &operands);
        build.br(rest);
    }
    build.move_to_end(head);
    build.switch(column, rest, &cases);
}

/// A hull shader may leave its control points unwritten, and a pixel shader its targets.
fn check_written(cx: &Context, body: &Body, entry: &EntryPoint, written: &[u8]) -> Result<()> {
    let is_required =
        |semantic| entry.stage != Stage::Hull && !matches!(semantic, Semantic::Arbitrary | Semantic::Target);
    let mut outputs = entry.signatures.output.iter().zip(written);
    match outputs.find(|(element, mask)| is_required(element.semantic) && mask.trailing_ones() < element.columns.into())
    {
        None => Ok(()),
        Some((element, _)) => {
            let end = body.all_insts().filter(|&inst| body[inst].op == Op::Ret).find_map(|inst| body.location(inst));
            Err(error_at(cx, end, format_args!("`{}` does not write all components of {}", entry.name, element.name)))
        }
    }
}
