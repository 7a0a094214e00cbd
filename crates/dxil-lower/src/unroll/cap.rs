//! `[unroll(n)]` promises that a loop has at most `n` rounds, and HLSL cuts it off there:
//!
//! ```text
//! [unroll(4)] for (i = 0; i < count; i++)      =>      for (i = 0, round = 0; round < 4 && i < count; i++, round++)
//! ```

use dxil_analysis::{FunctionUnit, Loop, Loops};
use dxil_ir::{BinaryOp, Block, Builder, Emit, Inst, Op, Predicate, Type};
use dxil_opt::lowering::{settle, unroll_request};

use crate::error::{Result, error_at};

/// Gives each `[unroll(n)]` loop a counter that ends it.
pub(crate) fn cap_counted_loops(unit: &mut FunctionUnit<'_>) -> Result<()> {
    let loops = unit.analyses.loops(unit.body);
    if loops.all().all(|each| unroll_request(unit.cx, unit.body, &loops, each).is_none_or(|it| it.count.is_none())) {
        return Ok(());
    }
    // `while (true)` and `break` leave branches on constants, which are no tests.
    settle(unit);
    let loops = unit.analyses.loops(unit.body);
    let mut caps = Vec::new();
    for each in loops.all() {
        let Some(request) = unroll_request(unit.cx, unit.body, &loops, each) else { continue };
        let Some(count) = request.count else { continue };
        let Some(count) = u32::try_from(count).ok().filter(|count| (1..=i32::MAX as u32).contains(count)) else {
            let location = unit.body.location(request.branch);
            return Err(error_at(unit.cx, location, "the count of [unroll(n)] has to be at least 1"));
        };
        caps.extend(Cap::of(unit, &loops, each, request.branch, count));
    }
    let counters: Vec<_> = caps.iter().map(|cap| cap.add_counter(unit)).collect();
    caps.iter().zip(counters).for_each(|(cap, counter)| cap.add_exit(unit, counter));
    Ok(())
}

/// How one loop is cut off.
struct Cap {
    header: Block,
    latches: Vec<Block>,
    /// The loop's own test, which every round passes.
    test: Inst,
    exit: Block,
    /// How many rounds may pass the test.
    passes: u32,
}

impl Cap {
    fn of(unit: &mut FunctionUnit<'_>, loops: &Loops, of: Loop, back_edge: Inst, count: u32) -> Option<Self> {
        let (body, dominators) = (&*unit.body, unit.analyses.dominators(unit.body));
        let (header, latches) = (loops.header(of), loops.latches(body, of).collect::<Vec<_>>());
        let tests = || {
            let is_always_passed = |source| dominators.dominates(source, body.block_of(back_edge));
            loops.exits(body, of).filter(move |&(source, _)| is_always_passed(source) && loops.of(source) == Some(of))
        };
        let (source, exit) = tests()
            .find(|&(source, _)| source == body.block_of(back_edge))
            .or_else(|| tests().min_by_key(|&(source, _)| dominators.rank(source)))?;
        // `do` tests after the body, so its last round fails the test.
        let (test, passes) = (body.terminator(source), count - u32::from(source == body.block_of(back_edge)));
        (body[test].op == Op::CondBr).then_some(Self { header, latches, test, exit, passes })
    }

    fn add_counter(&self, FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>) -> Inst {
        let mut build = Builder::at_end(cx, body, self.header);
        let (counter, zero, one) = (build.phi(Type::I32), build.u32(0), build.u32(1));
        build.cursor = build.body.after_phis(self.header);
        let next = build.binary(BinaryOp::Add, counter.into(), one);
        for source in body.predecessors(self.header).collect::<Vec<_>>() {
            body.add_incoming(counter, if self.latches.contains(&source) { next } else { zero }, source);
        }
        counter
    }

    fn add_exit(&self, FunctionUnit { cx, body, .. }: &mut FunctionUnit<'_>, counter: Inst) {
        let (before, location) = (body.block_of(self.test), body.location(self.test));
        let rest = body.cut_block(self.test);
        let mut build = Builder { location, ..Builder::at_end(cx, body, before) };
        let passes = build.u32(self.passes);
        let may_go_on = build.compare(Predicate::Ult, counter.into(), passes);
        build.cond_br(may_go_on, rest, self.exit);
        for phi in body.phis(self.exit).collect::<Vec<_>>() {
            let value = body.incoming_from(phi, rest).expect("a phi lists every edge");
            body.add_incoming(phi, value, before);
        }
    }
}
