//! The unrolling that is not optional: that of `[unroll]`, which is an order, and that which makes code legal.

mod cap;
mod needs;

use dxil_analysis::{FunctionUnit, Loops};
use dxil_ir::limits;
use dxil_opt::lowering::{is_countable, unroll_request};

pub(crate) use self::cap::cap_counted_loops;
use self::needs::{needed_loops, take_in_exits};
use crate::error::{Result, error_at};

/// Unrolls what has to be. A loop that can be counted, but whose copies would run on other lanes together, stays.
pub(crate) fn unroll(unit: &mut FunctionUnit<'_>) -> Result<()> {
    let requests = |unit: &FunctionUnit<'_>, loops: &Loops| -> Vec<_> {
        loops.all().filter_map(|each| Some((each, unroll_request(unit.cx, unit.body, loops, each)?))).collect()
    };
    take_in_exits(unit);
    let loops = unit.analyses.loops(unit.body);
    if requests(unit, &loops).is_empty() && needed_loops(unit, &loops).is_empty() {
        return Ok(());
    }
    dxil_opt::lowering::unroll(unit, needed_loops);
    let loops = unit.analyses.loops(unit.body);
    for (each, request) in requests(unit, &loops).into_iter().rev() {
        if request.count.is_none() && !is_countable(unit, &loops, each) {
            let first = unit.body.insts(loops.header(each)).find_map(|inst| unit.body.location(inst));
            let message = format_args!(
                "this loop cannot be unrolled: constants do not show that it ends within {} rounds. \
                 [unroll(n)] states its greatest count",
                limits::UNROLLED_ROUNDS
            );
            return Err(error_at(unit.cx, first.or(unit.body.location(request.branch)), message));
        }
    }
    Ok(())
}
