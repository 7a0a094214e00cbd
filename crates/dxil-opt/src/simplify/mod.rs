//! The fused simplifier: fold, rewrite, value-number and delete, in one sweep down the dominator tree.
//!
//! ```text
//! %a = add i32 %x, 1
//! %b = add i32 %a, 2          %b = add i32 %x, 3
//! %c = add i32 %x, 3     =>   call void @use(i32 %b)
//! call void @use(i32 %c)
//! ```
//!
//! Operands are simplified before their users, so one sweep does what takes separate passes many rounds. A rule
//! builds its replacement through the same machinery, and so never makes what already exists. The named passes are
//! this sweep with some of its [`Powers`].

mod branches;
mod memory;
mod numbering;
mod passes;
mod phis;
mod rules;
mod sweep;

use dxil_analysis::{FunctionUnit, Ranges};
use dxil_ir::{Body, Builder, Context, Cursor, Emit, Inst, InstData, Op, Value};
use dxil_shader::{Facts, ShaderFlags};
use smallvec::SmallVec;

pub(crate) use passes::*;
pub(crate) use sweep::{sweep, sweep_where};

use self::rules::swap_operands;
use crate::floats::FloatMode;
use crate::fold::fold;

bitflags::bitflags! {
    /// What a sweep may do, besides folding constants and deleting what is dead.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Powers: u8 {
        /// Rewrite an instruction to a value that exists.
        const IDENTITIES = 1;
        /// Rewrite it to new instructions, no more than before.
        const COMBINE = 1 << 1;
        /// Rewrite it together with operands that nothing else uses. This is best left until equal instructions
        /// have been merged, for only then do their uses show.
        const ABSORB = 1 << 2;
        /// Replace it by an equal one that dominates it.
        const NUMBER = 1 << 3;
        /// Replace a load by what was last loaded or stored there.
        const LOADS = 1 << 4;
        /// Follow constant branches, and use what a branch's condition says in its arms.
        const BRANCHES = 1 << 5;
        /// Merge equal instructions of which neither dominates, where no path then runs more.
        const HOIST = 1 << 6;
    }
}

type Operands = SmallVec<[Value; 20]>;

/// How deeply rules may call on other rules. It ends any cycle among them.
const DEEPEST_REWRITE: u32 = 6;

/// An [`Emit`] that simplifies what it is given.
pub(crate) struct Simplifier<'a> {
    build: Builder<'a>,
    facts: &'a Facts,
    mode: FloatMode,
    threads: Option<[u32; 3]>,
    /// Whether to leave DXIL operations as opaque as DXC does, because [registers wait](Facts::awaits_registers).
    spares_operations: bool,
    powers: Powers,
    /// There during a sweep, which knows what dominates the cursor.
    numbering: Option<numbering::Numbering>,
    depth: u32,
    /// Instructions that may have become dead.
    suspects: Vec<Inst>,
}

impl<'a> Simplifier<'a> {
    /// A simplifier for new code. It folds and rewrites, but leaves merging to the next sweep.
    pub fn for_new_code(unit: &'a mut FunctionUnit<'_>, cursor: Cursor) -> Self {
        let (mode, threads) = (FloatMode::of(unit), unit.entry().and_then(|entry| entry.threads));
        let spares_operations = unit.facts.awaits_registers();
        let threads = threads.filter(|_| !spares_operations);
        let build = Builder { cx: unit.cx, body: unit.body, cursor, location: None };
        // Code that is meant for stepping stays as it is written.
        let is_stepped = unit.facts.flags.contains(ShaderFlags::DISABLE_OPTIMIZATIONS);
        let powers = if is_stepped { Powers::empty() } else { Powers::IDENTITIES | Powers::COMBINE };
        Self {
            build,
            facts: unit.facts,
            mode,
            threads,
            spares_operations,
            powers,
            numbering: None,
            depth: 0,
            suspects: Vec::new(),
        }
    }

    #[inline]
    fn cx(&self) -> &Context {
        self.build.cx
    }

    #[inline]
    fn body(&self) -> &Body {
        self.build.body
    }

    fn ranges(&self) -> Ranges<'_> {
        Ranges { cx: self.cx(), body: self.body(), threads: self.threads }
    }

    /// A simpler value for an instruction whose operands are in canonical order.
    #[inline]
    fn simplified(&mut self, data: &InstData, operands: &[Value]) -> Option<Value> {
        if let Some(constant) = fold(self.build.cx, self.build.body, self.mode, data, operands) {
            return Some(constant.into());
        }
        if !self.powers.contains(Powers::IDENTITIES) || self.depth == DEEPEST_REWRITE {
            return None;
        }
        self.depth += 1;
        let rewritten = self.rewrite(data, operands);
        self.depth -= 1;
        rewritten
    }

    /// A value for a pure instruction that a rule asks for: a simpler one, an equal one, or if allowed a new one.
    fn make(&mut self, mut data: InstData, operands: &[Value]) -> Option<Value> {
        let mut operands = Operands::from_slice(operands);
        self.canonicalize(&mut data, &mut operands);
        if let Some(value) = self.simplified(&data, &operands).or_else(|| self.reuse(&data, &operands)) {
            return Some(value);
        }
        let inst = self.powers.contains(Powers::COMBINE).then(|| self.build.insert(data, &operands))?;
        if let Some(numbering) = &mut self.numbering {
            numbering.record(self.build.body, inst);
        }
        self.suspects.push(inst);
        Some(inst.into())
    }

    /// An instruction that computes this and dominates the cursor.
    fn existing(&self, data: &InstData, operands: &[Value]) -> Option<Inst> {
        self.numbering.as_ref()?.available(self.body(), data, operands, self.body().block_at(self.build.cursor))
    }

    fn reuse(&mut self, data: &InstData, operands: &[Value]) -> Option<Value> {
        let inst = self.existing(data, operands)?;
        numbering::weaken(self.build.body, inst, data.flags);
        Some(inst.into())
    }
}

impl<'a> Emit<'a> for Simplifier<'a> {
    fn builder(&mut self) -> &mut Builder<'a> {
        &mut self.build
    }

    fn emit(&mut self, mut data: InstData, operands: &[Value]) -> Value {
        let mut ordered = Operands::new();
        let operands = match self.misordered(&data, operands) {
            Some(first) => {
                ordered.extend_from_slice(operands);
                swap_operands(&mut data, &mut ordered, first);
                &ordered
            }
            None => operands,
        };
        match self.simplified(&data, operands) {
            Some(value) if self.cx().is_undef(value) => self.build.cx.zero(data.ty).into(),
            Some(value) => value,
            // What was a phi may have `undef`. A select may not, even in code that is left as it is written.
            None if data.op == Op::Select => {
                let operands: Operands = operands.iter().map(|&it| crate::edit::defined(self.build.cx, it)).collect();
                self.build.emit(data, &operands)
            }
            None => self.build.emit(data, operands),
        }
    }
}
