//! Discriminators: the blocks that share a source line are numbered, so that a profiler can tell them apart.
//!
//! ```text
//! if (x < 0) y = 1;      ; the test keeps its scope; the assignment gets !DILexicalBlockFile(discriminator: 1)
//! ```

use dxil_analysis::{FunctionUnit, Group, OptionKind, Pass, PassOption, Run};
use dxil_ir::metadata::{Field, MetaKind, Node, NodeKind};
use dxil_ir::{Block, Inst, Location, Meta};
use rustc_hash::FxHashMap;

const DISABLED: PassOption =
    PassOption { name: "no-discriminators", kind: OptionKind::Bool(false), summary: "Makes the pass do nothing" };

pub(crate) static ADD_DISCRIMINATORS: Pass = Pass {
    name: "add-discriminators",
    group: Group::Catalogue,
    summary: "Numbers the blocks that share a source line, in the debug information",
    options: &[DISABLED],
    // A body's revision does not count changes to locations.
    run: Run::Module(|unit| {
        let functions = if unit.options.bool(&DISABLED) { Vec::new() } else { unit.defined_functions() };
        Ok(functions.into_iter().fold(false, |changed, func| discriminate(&mut unit.function(func)) | changed))
    }),
};

/// One line of one file, in one inlined copy of its function.
type Line = (Option<Meta>, u32, Option<Meta>);

fn discriminate(FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>) -> bool {
    let (mut last_numbers, mut plain) = (FxHashMap::<Line, u64>::default(), Vec::<(Inst, Location, Line)>::new());
    for inst in body.all_insts() {
        let Some(location) = body.location(inst).filter(|location| location.line != 0) else { continue };
        let Some(scope) = cx.metadata.as_node(location.scope) else { continue };
        let (line, number) =
            ((scope.get(Field::File), location.line, location.inlined_at), scope.number(Field::Discriminator));
        let last = last_numbers.entry(line).or_default();
        *last = number.max(*last);
        plain.extend((number == 0).then_some((inst, location, line)));
    }

    let (mut current, mut changed) = (FxHashMap::<Line, (Block, u64)>::default(), false);
    for (inst, location, line @ (file, ..)) in plain {
        let block = body.block_of(inst);
        let (owner, number) = current.entry(line).or_insert((block, 0));
        if *owner != block {
            let last = last_numbers.entry(line).or_default();
            *last += 1;
            (*owner, *number) = (block, *last);
        }
        if *number != 0 {
            let (operands, numbers) = (&[file, Some(location.scope)], &[*number]);
            let scope = cx.metadata.intern(MetaKind::Node(Node {
                kind: NodeKind::LexicalBlockFile,
                distinct: false,
                operands,
                numbers,
            }));
            body.set_location(inst, Some(Location { scope, ..location }));
            changed = true;
        }
    }
    changed
}
