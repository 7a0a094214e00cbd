//! Steps for pure functions: folded where they can be, and flushed, varied or checked as the mode asks.

use dxil_ir::{BinaryOp, Inst, Scalar};
use dxil_shader::{DxOp, ShaderFlags};
use smallvec::SmallVec;

use super::compiler::{Compiler, Parts};
use super::{Action, Freedom, Function, I32, Register};
use crate::machine::{flushing_kernel, kernel};

impl Compiler<'_> {
    /// Exactly `function(args)`, of type `ty`.
    pub fn compute(&mut self, function: Function, ty: Scalar, args: &[Register]) -> Register {
        if args.iter().all(|&arg| self.known(arg).is_some()) {
            let known: SmallVec<[u64; 8]> = args.iter().filter_map(|&arg| self.known(arg)).collect();
            return self.number(ty, function.evaluate(&known));
        }
        let last = args.last().and_then(|&last| self.known(last));
        // Baseline vector instructions cannot multiply 32-bit lanes, and DXC scales indices that way.
        if let (Function::Binary(BinaryOp::Mul, I32), Some(factor)) =
            (function, last.filter(|last| last.is_power_of_two()))
        {
            let count = self.u32(factor.ilog2());
            return self.compute(Function::Binary(BinaryOp::Shl, I32), ty, &[args[0], count]);
        }
        self.produce(kernel(function, last.is_some()).map_or(Action::Compute(function), Action::Kernel), ty, args)
    }

    /// The shader's own arithmetic, which the denormal mode and the mode apply to.
    pub fn arithmetic(&mut self, function: Function, mut freedom: Freedom, ty: Scalar, mut args: Parts) -> Register {
        let flushes = self.flushes_subnormals()
            && !matches!(function, Function::Dx(DxOp::FAbs | DxOp::BitcastI32toF32 | DxOp::BitcastF32toI32, _));
        if flushes && function.overload() == Scalar::F32 {
            let floats = if function == Function::Dx(DxOp::Dot2AddHalf, Scalar::F32) { 1 } else { args.len() };
            args.iter_mut().take(floats).for_each(|arg| *arg = self.flushed(*arg));
        }
        let mut result = match flushes && ty == Scalar::F32 {
            true => self.compute_flushed(function, &args),
            false => self.compute(function, ty, &args),
        };
        freedom.fast &= !self.shader.facts.flags.contains(ShaderFlags::DISABLE_MATH_REFACTORING);
        if self.code.mode.varied && freedom.matters_to(function) {
            args.insert(0, result);
            result = self.produce(Action::Vary(function, freedom), ty, &args);
        }
        if self.code.mode.checked && ty.is_float() {
            self.emit(Action::CheckNan(ty), &[], &[result]);
        }
        result
    }

    /// Whether the current function's 32-bit arithmetic treats subnormals as zero.
    pub fn flushes_subnormals(&self) -> bool {
        self.frame.flushes_subnormals.unwrap_or(self.code.mode.flushing)
    }

    /// A float without subnormals. Each value is flushed once in a stretch.
    pub fn flushed(&mut self, value: Register) -> Register {
        match self.virtuals[value.index()].flushed {
            Some(twin) if twin == value || self.virtuals[twin.index()].stretch == self.stretch => twin,
            _ => {
                let twin = self.compute(Function::Flush, Scalar::F32, &[value]);
                *self.virtuals[value.index()].flushed.insert(twin)
            }
        }
    }

    /// `function(args)` without subnormals, in one step where that is common.
    fn compute_flushed(&mut self, function: Function, args: &[Register]) -> Register {
        let result = match flushing_kernel(function) {
            Some(kernel) if args.iter().any(|&arg| self.known(arg).is_none()) => {
                self.produce(Action::Kernel(kernel), Scalar::F32, args)
            }
            _ => {
                let result = self.compute(function, Scalar::F32, args);
                if function.can_underflow() { self.flushed(result) } else { result }
            }
        };
        *self.virtuals[result.index()].flushed.insert(result)
    }

    /// Whether the float arithmetic of a call may be rearranged.
    pub fn is_fast_call(&self, inst: Inst) -> bool {
        self.precise.and_then(|kind| self.cx.extras.attachment(self.frame.body[inst].extras, kind)).is_none()
    }
}
