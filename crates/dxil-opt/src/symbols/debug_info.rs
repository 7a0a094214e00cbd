//! Removing a part of the debug information: where variables live in memory, or what describes code that is gone.
//!
//! ```text
//! !DICompileUnit(subprograms: !{!main, !inlined, !deleted})      =>      !DICompileUnit(subprograms: !{!main, !inlined})
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::handle::EntitySet;
use dxil_ir::metadata::{Field, MetaKind, Node};
use dxil_ir::{DebugKind, Location, Meta, Metadata, Op};
use dxil_shader::Shader;

pub(crate) static STRIP_DEBUG_DECLARE: Pass = Pass {
    name: "strip-debug-declare",
    group: Group::Catalogue,
    summary: "Removes the debug records that give a variable's address",
    options: &[],
    run: Run::Function(|FunctionUnit { body, .. }| {
        let records = body.all_insts_with_debug().filter(|&it| matches!(body[it].op, Op::Debug(DebugKind::Declare, _)));
        records.collect::<Vec<_>>().into_iter().for_each(|record| body.remove(record));
    }),
};

pub(crate) static STRIP_DEAD_DEBUG_INFO: Pass = Pass {
    name: "strip-dead-debug-info",
    group: Group::Catalogue,
    summary: "Removes the debug information of functions and global variables that are gone",
    options: &[],
    run: Run::Module(|unit| Ok(strip_dead(unit.shader))),
};

fn strip_dead(shader: &mut Shader) -> bool {
    let (in_use, metadata) = (scopes_with_code(shader), &mut shader.module.cx.metadata);
    let mut changed = false;
    for unit in metadata.named("llvm.dbg.cu").unwrap_or_default().to_vec() {
        changed |= retain(metadata, unit, Field::Subprograms, |function, _| in_use.contains(function));
        changed |= retain(metadata, unit, Field::Globals, |_, variable| variable.get(Field::Variable).is_some());
    }
    changed
}

/// The source functions that are defined, and all scopes of which some instruction or record is left.
fn scopes_with_code(shader: &Shader) -> EntitySet<Meta> {
    let (info, bodies, mut in_use) = (shader.debug_info(), &shader.module.bodies, EntitySet::new());
    // Each chain of calls and of scopes is followed only until it meets an earlier one.
    let mut calls = EntitySet::new();
    for (_, body) in bodies.iter() {
        for location in body.all_insts_with_debug().filter_map(|inst| body.location(inst)) {
            let caller = |location: &Location| info.location(location.inlined_at.filter(|&call| calls.insert(call))?);
            for Location { scope, .. } in std::iter::successors(Some(location), caller) {
                info.scopes(scope).take_while(|&scope| in_use.insert(scope)).for_each(drop);
            }
        }
    }
    let defined = info.functions().filter(|function| function.func.is_some_and(|func| bodies.get(func).is_some()));
    in_use.extend(defined.map(|function| function.node));
    in_use
}

/// Shortens the list in a field of `owner`, and answers whether it did.
fn retain(metadata: &mut Metadata, owner: Meta, field: Field, keep: impl Fn(Meta, Node<'_>) -> bool) -> bool {
    let Some(node) = metadata.as_node(owner) else { return false };
    let list = node.get(field).and_then(|list| metadata.as_tuple(list)).unwrap_or_default();
    let is_kept =
        |entry: &Option<Meta>| entry.is_some_and(|it| metadata.as_node(it).is_some_and(|node| keep(it, node)));
    let kept: Vec<_> = list.iter().copied().filter(is_kept).collect();
    let Some(slot) = node.kind.schema().operand_slot(field).filter(|_| kept.len() < list.len()) else { return false };
    let (Node { kind, distinct, .. }, mut operands, numbers) = (node, node.operands.to_vec(), node.numbers.to_vec());
    operands[slot] = Some(metadata.tuple(&kept));
    metadata.define(owner, MetaKind::Node(Node { kind, distinct, operands: &operands, numbers: &numbers }));
    true
}
