//! `!prof` branch weights, which say how often each way of a branch is taken. DXIL has no place for them.

use dxil_ir::{Body, Context, Inst, InstData};

/// Gives a branch a weight for each of its ways, in order. Large ones are scaled down to 32 bits.
pub fn set_branch_weights(cx: &mut Context, body: &mut Body, branch: Inst, weights: &[u64]) {
    let scale = weights.iter().max().map_or(1, |most| most.div_ceil(u32::MAX.into()).max(1));
    let mut entries = vec![Some(cx.metadata.string("branch_weights"))];
    for weight in weights {
        let weight = cx.u32(weight.div_ceil(scale) as u32);
        entries.push(Some(cx.metadata.value(weight)));
    }
    let (kind, node) = (cx.metadata.attachment_kind("prof"), cx.metadata.tuple(&entries));
    let extras = cx.extras.with_attachment(body[branch].extras, kind, Some(node));
    body.set_data(branch, InstData { extras, ..body[branch] });
}
