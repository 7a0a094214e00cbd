//! Tidying where control ends: one `ret` for a function, and no block that is never reached.
//!
//! ```text
//! a:  ret i32 1                a:    br label %end
//! b:  ret i32 2        =>      b:    br label %end
//!                              end:  %result = phi i32 [ 1, %a ], [ 2, %b ]
//!                                    ret i32 %result
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{Builder, Emit, Inst, InstData, Op, Type};

use super::remove_unreachable;
use crate::edit::{is_selectable, merge_locations};

pub(crate) static MERGE_RETURN: Pass = Pass {
    name: "mergereturn",
    group: Group::Catalogue,
    summary: "Gives each function a single return",
    options: &[],
    run: Run::Function(merge_returns),
};

pub(crate) static UNREACHABLE_BLOCKS: Pass = Pass {
    name: "unreachableblockelim",
    group: Group::Catalogue,
    summary: "Removes the blocks that no path leads to",
    options: &[],
    run: Run::Function(remove_unreachable),
};

/// Each `unreachable` stays, since DXIL wants it right after the call that does not return.
pub(super) fn merge_returns(FunctionUnit { cx, body, func, .. }: &mut FunctionUnit<'_>) {
    let returns: Vec<Inst> =
        body.blocks().map(|block| body.terminator(block)).filter(|&last| body[last].op == Op::Ret).collect();
    let ty = cx.signature(*func).0;
    if returns.len() < 2 || !(ty == Type::VOID || is_selectable(cx, ty)) {
        return;
    }
    let (end, location) = (body.append_block(), body.location(returns[0]));
    let mut build = Builder { location, ..Builder::at_end(cx, body, end) };
    let result = (ty != Type::VOID).then(|| build.phi(ty));
    build.ret(result.map(Into::into));
    for old in returns {
        merge_locations(body, body.terminator(end), old);
        if let Some(phi) = result {
            body.add_incoming(phi, body.operands(old)[0], body.block_of(old));
        }
        body.rewrite(old, InstData::new(Op::Br, Type::VOID), &[end.into()]);
    }
}
