//! The kinds of statement, and the themes that a shader takes its own from.

use Statement::*;
use dxil_ir::Emit;

use super::Writer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statement {
    Observe,
    Assign,
    If,
    Switch,
    Loop,
    Jump,
    Memory,
    Buffer,
    Lanes,
    FastFloats,
    Call,
    TextbookLoop,
    Idiom,
}

/// Statements, and the depth of their expressions. A fault in a pass tends to need several things of one kind in a
/// certain order, which an even mix would seldom bring together.
pub(super) const THEMES: [(&[Statement], u32); 10] = [
    (&[TextbookLoop, Observe, Observe, Assign, If, Loop, Lanes], 3),
    (&[Observe, Observe, Assign, If, If, Switch, Loop, Jump, Memory, Buffer, Lanes, FastFloats, Call], 2),
    (&[Observe, Observe, Observe, Observe, Assign, If], 3),
    (&[FastFloats, FastFloats, FastFloats, Observe, If], 3),
    (&[Observe, Assign, Assign, Assign, If, If, Switch, Loop, Loop, Jump], 2),
    (&[Lanes, Lanes, Lanes, If, If, If, Loop, Loop, Loop, Jump, Jump], 0),
    (&[Lanes, Lanes, Lanes, Assign, If, If, Switch, Loop, Jump, Memory, Buffer, Call], 1),
    (&[Memory, Memory, Memory, Memory, If, If, Loop, Jump], 1),
    (&[Memory, Memory, Buffer, Call, Call, Assign, If, Loop, Jump], 1),
    (&[Idiom, Idiom, Idiom, Idiom, Memory, Assign, If, Loop, Jump], 1),
];

const DEEPEST_LOOP: usize = 3;

impl Writer<'_> {
    pub(super) fn statement(&mut self) {
        self.budget = self.budget.saturating_sub(1);
        let may_nest = self.budget > 0;
        match self.dice.pick(self.style.statements) {
            If if may_nest => self.conditional(),
            Switch if may_nest => self.switch_statement(),
            Loop if may_nest && self.loops.len() < DEEPEST_LOOP => self.loop_statement(),
            Jump if !self.loops.is_empty() => self.conditional_jump(),
            TextbookLoop => self.textbook_loop(),
            Memory => self.memory_statement(),
            Buffer => self.buffer_statement(),
            Idiom => self.idiom(),
            Lanes => self.lane_statement(),
            FastFloats => self.fast_float_statement(),
            Call if let Some(result) = self.call_helper() => {
                if !self.dice.one_in(4) {
                    self.observe(result);
                }
            }
            Observe => {
                let value = self.value(self.any_type(), 3);
                self.observe(value);
            }
            _ => {
                let position = 1 + self.dice.below(2) as usize;
                let ty = self.type_of(self.scope.variables[position]);
                self.scope.variables[position] = self.value(ty, 2);
            }
        }
    }

    /// Up to `most` statements.
    pub(super) fn statements(&mut self, most: u32) {
        for _ in 0..self.dice.below(most + 1).max(self.dice.below(2)) {
            if self.budget > 0 {
                self.statement();
            }
        }
    }
}
