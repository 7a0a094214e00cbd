//! Simplifying only where it counts most: in loops, and without adding an instruction.
//!
//! ```text
//! loop:
//!   %same = or i32 %i, 0
//!   call void @use(i32 %same)      =>      call void @use(i32 %i)
//! ```

use dxil_analysis::{Group, Pass, Run};

use crate::simplify::{Powers, sweep_where};

pub(crate) static INSTSIMPLIFY: Pass = Pass {
    name: "loop-instsimplify",
    group: Group::Catalogue,
    summary: "As instsimplify, but only inside loops",
    options: &[],
    run: Run::Function(|unit| {
        let loops = unit.analyses.loops(unit.body);
        if loops.all().len() > 0 {
            sweep_where(unit, Powers::IDENTITIES, |block| loops.of(block).is_some());
        }
    }),
};
