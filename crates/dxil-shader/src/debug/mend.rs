//! Mending the debug information that DXC writes and LLVM's verifier refuses.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::metadata::Node;
use dxil_ir::{Meta, Module};

use super::{BitPiece, DebugInfo};

/// The numbers that end the expression of a piece: the operation, the offset and the size.
const PIECE_LENGTH: usize = 3;

/// Makes each record whose piece is its whole variable speak of the variable itself.
///
/// DXC leaves such pieces where it splits a vector or struct of one member, and never verifies its debug module.
pub fn mend_whole_pieces(Module { cx, bodies }: &mut Module) {
    let mut sizes = SecondaryMap::<Meta, Option<u64>>::new();
    for (_, body) in bodies.iter_mut().filter(|(_, body)| body.has_debug_records()) {
        let info = DebugInfo::new(cx);
        let records = body.all_insts_with_debug().filter_map(|inst| Some((inst, body.debug_record(inst)?)));
        let whole = records.filter(|(_, record)| {
            let size_of_variable = || info.variable(record.variable).and_then(|it| it.ty).map_or(0, |ty| ty.size());
            matches!(info.piece(record.expression), Some(BitPiece { offset: 0, size })
                if size != 0 && size == *sizes[record.variable].get_or_insert_with(size_of_variable))
        });
        for (inst, record) in whole.collect::<Vec<_>>() {
            let Some(Node { numbers, .. }) = cx.metadata.as_node(record.expression) else { continue };
            let numbers = &numbers[..numbers.len() - PIECE_LENGTH].to_vec();
            let mended = cx.metadata.expression(numbers);
            body.set_operand(inst, body.operands(inst).len() - 1, mended.into());
        }
    }
}
