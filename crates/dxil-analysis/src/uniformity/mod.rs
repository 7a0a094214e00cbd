//! Uniformity: among which threads a value is the same, and which threads reach a block together.
//!
//! Values start out the same for all and are narrowed until nothing changes. Threads come to differ in three ways:
//!
//! ```text
//! %a = add %thread, 1               ; from an operand
//! %b = phi [0, %then], [1, %else]   ; at the join of a branch that they took differently
//! %c = add %counter, 1              ; after a loop that they left in different rounds
//! ```
//!
//! A claim is about the threads that run an instruction together. It assumes that they meet again after a branch as
//! early as they can, and that no thread writes shared memory or a plain UAV while another reads the same place.

mod joins;
mod operations;
mod solver;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body, Context, Func, Inst, Value, ValueKind};
use dxil_shader::Facts;

use crate::{Analyses, Loop, Loops};

/// A set of threads that agree. Each holds the ones before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// No two need agree.
    Lane,
    /// The four of a quad.
    Quad,
    /// Those of a wave.
    Wave,
    /// Those of a thread group; in a stage without groups, of any wave.
    #[default]
    Group,
}

/// A function and what it is part of.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The module's tables.
    pub cx: &'a Context,
    /// The shader.
    pub facts: &'a Facts,
    /// The function.
    pub func: Func,
    /// Its code.
    pub body: &'a Body,
}

/// The uniformity of one function.
#[derive(Clone, Debug)]
pub struct Uniformity {
    /// For a branch, its condition as seen from there. For an `alloca`, also all that it holds.
    values: SecondaryMap<Inst, Extent>,
    arguments: Extent,
    blocks: SecondaryMap<Block, Extent>,
    /// The threads that leave each loop together.
    exits: SecondaryMap<Loop, Extent>,
    loops: Rc<Loops>,
}

impl Uniformity {
    /// Claims only what is certain, so a transform can rely on it. [`Analyses::uniformity`] caches this.
    pub fn new(subject: Subject<'_>, analyses: &mut Analyses) -> Self {
        solver::solve(subject, analyses, Extent::Lane)
    }

    /// Takes all that the function cannot see, such as arguments and the results of calls, to be the same for all
    /// threads. What it finds to differ is then worth a warning.
    pub fn hopeful(subject: Subject<'_>, analyses: &mut Analyses) -> Self {
        solver::solve(subject, analyses, Extent::Group)
    }

    /// The threads that have the same `value` when they use it in `block`.
    #[inline]
    pub fn at(&self, body: &Body, value: Value, block: Block) -> Extent {
        match value.kind() {
            ValueKind::Inst(inst) if body.block_of(inst) == block => self.values[inst],
            ValueKind::Inst(inst) => {
                self.loops.around(body.block_of(inst)).fold(self.values[inst], |extent, around| {
                    let left_apart = self.exits[around] < extent && !self.loops.contains(around, block);
                    if left_apart { self.exits[around] } else { extent }
                })
            }
            ValueKind::Arg(_) => self.arguments,
            _ => Extent::Group,
        }
    }

    /// The threads that get the same result from `inst`, or that a branch sends the same way.
    #[inline]
    pub fn of(&self, inst: Inst) -> Extent {
        self.values[inst]
    }

    /// Whether all lanes of a wave get the same result from `inst`, or go the same way.
    #[inline]
    pub fn is_wave_uniform(&self, inst: Inst) -> bool {
        self.of(inst) >= Extent::Wave
    }

    /// The threads that run `block` all together or not at all, if they entered the function together.
    #[inline]
    pub fn reaching(&self, block: Block) -> Extent {
        self.blocks[block]
    }

    /// The threads that leave a loop in the same round and by the same way.
    pub fn leaving(&self, of: Loop) -> Extent {
        self.exits[of]
    }
}
