//! Registers, and their allocation.

use super::{Action, Code};

/// The lanes that one row of registers holds. A larger wave has several planes of rows.
pub(crate) const ROW: usize = 32;

/// Thirty-two bits for each lane.
pub(crate) type Row = [u32; ROW];

/// One row, or for a 64-bit scalar two in a row. While code is being decoded, the number of a [`Virtual`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Register(u32);

impl Register {
    /// Takes results that nothing reads.
    pub const NONE: Self = Self(0);
    const WIDE: u32 = 1 << 31;

    pub fn new(index: usize, is_wide: bool) -> Self {
        Self(index as u32 | if is_wide { Self::WIDE } else { 0 })
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & !Self::WIDE) as usize
    }

    #[inline(always)]
    pub fn is_wide(self) -> bool {
        self.0 & Self::WIDE != 0
    }
}

/// A scalar, before it has a register.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Virtual {
    /// The stretch of straight code that makes it.
    pub stretch: u32,
    /// Whether it needs a register of its own, as when another stretch reads it.
    pub is_pinned: bool,
    pub constant: Option<u64>,
    /// The same float without subnormals, once that has been computed. It may be this very register.
    pub flushed: Option<Register>,
}

/// Gives out registers in one backward pass, which also drops the steps whose results are unused. `labels` are
/// positions in the steps.
pub(super) fn allocate(code: &mut Code, virtuals: &[Virtual], labels: &mut [u32]) {
    let mut allocator =
        Allocator { assigned: vec![Register::NONE; virtuals.len()], free: Default::default(), count: 1 };
    let mut is_kept = vec![true; code.steps.len()];
    let mut released = Vec::new();
    for (step, is_kept) in code.steps.iter().zip(&mut is_kept).rev() {
        let (results, args) = code.operands[step.operands()].split_at_mut(step.results as usize);
        for result in results.iter_mut() {
            let is_pinned = virtuals[result.index()].is_pinned;
            // Only a phi can be read before the step that writes it.
            *result = match step.action {
                Action::Move if is_pinned => allocator.assign(*result, true),
                _ => allocator.assigned[result.index()],
            };
            released.extend(Some(*result).filter(|&register| !is_pinned && register != Register::NONE));
        }
        *is_kept = !step.action.is_removable() || results.iter().any(|&result| result != Register::NONE);
        for arg in args.iter_mut().filter(|arg| *is_kept && **arg != Register::NONE) {
            *arg = allocator.assign(*arg, virtuals[arg.index()].is_pinned);
        }
        // Only now, so that no step overwrites its own arguments.
        for register in released.drain(..) {
            allocator.free[usize::from(register.is_wide())].push(register);
        }
    }
    code.register_count = allocator.count;
    let constants = virtuals.iter().zip(&allocator.assigned).filter(|&(_, &register)| register != Register::NONE);
    code.constants = constants.filter_map(|(value, &register)| Some((register, value.constant?))).collect();
    for (register, _) in &mut code.undefined {
        *register = allocator.assigned[register.index()];
    }
    compact(code, &is_kept, labels);
}

struct Allocator {
    assigned: Vec<Register>,
    /// Narrow and wide registers.
    free: [Vec<Register>; 2],
    count: usize,
}

impl Allocator {
    fn assign(&mut self, value: Register, is_pinned: bool) -> Register {
        let assigned = &mut self.assigned[value.index()];
        if *assigned == Register::NONE {
            let reused = if is_pinned { None } else { self.free[usize::from(value.is_wide())].pop() };
            *assigned = reused.unwrap_or_else(|| {
                let register = Register::new(self.count, value.is_wide());
                self.count += 1 + usize::from(value.is_wide());
                register
            });
        }
        *assigned
    }
}

/// Removes the steps that are not kept, and turns the labels in the others into positions.
fn compact(code: &mut Code, is_kept: &[bool], labels: &mut [u32]) {
    let mut positions = Vec::with_capacity(is_kept.len());
    let mut kept = 0;
    for (old, &is_kept) in is_kept.iter().enumerate() {
        positions.push(kept as u32);
        (code.steps[kept], code.origins[kept]) = (code.steps[old], code.origins[old]);
        kept += usize::from(is_kept);
    }
    code.steps.truncate(kept);
    code.origins.truncate(kept);
    labels.iter_mut().for_each(|label| *label = positions[*label as usize]);
    let resolve = |target: &mut u32| *target = labels[*target as usize];
    code.switches.iter_mut().flatten().for_each(resolve);
    for step in &mut code.steps {
        match &mut step.action {
            Action::Jump(target) => resolve(target),
            Action::Branch(targets) => targets.iter_mut().for_each(resolve),
            _ => {}
        }
    }
}
