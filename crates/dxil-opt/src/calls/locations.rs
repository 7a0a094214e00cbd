//! The source locations of inlined code.

use dxil_ir::metadata::{MetaKind, Node, NodeKind};
use dxil_ir::{Body, Context, Inst, Location, Meta};
use dxil_shader::debug::DebugInfo;
use rustc_hash::FxHashMap;

/// Appends the call's place to each copy's chain of places. If it has none, the copies cannot keep theirs.
pub(super) fn relocate(cx: &mut Context, body: &mut Body, copies: &[Inst], site: Option<Location>) {
    let mut chains = FxHashMap::default();
    chains.extend(site.map(|site| (None, location_node(cx, site))));
    for &inst in copies {
        match (site, body.location(inst)) {
            (Some(_), Some(own)) => {
                let inlined_at = Some(extended_chain(cx, &mut chains, own.inlined_at));
                body.set_location(inst, Some(Location { inlined_at, ..own }));
            }
            _ if body[inst].op.is_debug() => body.remove(inst),
            _ => body.set_location(inst, site),
        }
    }
}

fn extended_chain(cx: &mut Context, chains: &mut FxHashMap<Option<Meta>, Meta>, chain: Option<Meta>) -> Meta {
    let (mut unseen, mut link) = (Vec::new(), chain);
    while let Some((node, location)) =
        link.filter(|_| !chains.contains_key(&link)).and_then(|node| Some((node, DebugInfo::new(cx).location(node)?)))
        && unseen.len() < cx.metadata.all().len()
    {
        unseen.push((node, location));
        link = location.inlined_at;
    }
    let mut outer = *chains.get(&link).unwrap_or(&chains[&None]);
    for (node, location) in unseen.into_iter().rev() {
        outer = location_node(cx, Location { inlined_at: Some(outer), ..location });
        chains.insert(Some(node), outer);
    }
    outer
}

/// Distinct, so that two calls on one line stay two.
fn location_node(cx: &mut Context, Location { line, column, scope, inlined_at }: Location) -> Meta {
    let (operands, numbers) = (&[Some(scope), inlined_at], &[line.into(), column.into()]);
    cx.metadata.intern(MetaKind::Node(Node { kind: NodeKind::Location, distinct: true, operands, numbers }))
}
