//! The validator wants a way out of every loop.

use dxil_analysis::FunctionUnit;
use dxil_ir::{Builder, Const, Emit, InstData, Op, Type, Value};

use crate::hints::{loop_node, set_loop_node};

/// A loop that has turned out never to end gets an exit that it never takes.
pub(super) fn give_loops_exits(FunctionUnit { cx, body, func, analyses, .. }: &mut FunctionUnit<'_>) {
    let loops = analyses.loops(body);
    for endless in loops.all() {
        if loops.exits(body, endless).next().is_some() {
            continue;
        }
        let (header, Some(latch)) = (loops.header(endless), loops.latches(body, endless).next()) else { continue };
        let hint = loop_node(cx, body, body.terminator(latch));
        set_loop_node(cx, body, body.terminator(latch), None);
        let (last, exit) = (body.split_edge(latch, header), body.append_block());
        body.rewrite(
            body.terminator(last),
            InstData::new(Op::CondBr, Type::VOID),
            &[Const::TRUE.into(), header.into(), exit.into()],
        );
        set_loop_node(cx, body, body.terminator(last), hint);
        let result = Some(cx.signature(*func).0).filter(|&ty| ty != Type::VOID).map(|ty| Value::from(cx.zero(ty)));
        Builder::at_end(cx, body, exit).ret(result);
    }
}
