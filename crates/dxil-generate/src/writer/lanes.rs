//! What depends on other threads: wave and quad operations, derivatives, `discard`, and groupshared memory.
//!
//! Each stands only where the threads that it needs are certain to be. A thread writes only its own element of
//! groupshared memory, and reads another's only between two barriers.

use dxil_ir::{AtomicOp, Atomicity, BinaryOp, Emit, Flags, Op, Ordering, Predicate, Type, Value};
use dxil_shader::DxOp::*;
use dxil_shader::{EmitDx, Stage, spaces};

use super::Writer;
use super::flow::Together;
use super::memory::declare;
use crate::interface::THREADS;

const SHARED: &str = "shared";
/// `GroupMemoryBarrierWithGroupSync`.
const GROUP_BARRIER: u32 = 9;

impl Writer<'_> {
    pub(super) fn lane_statement(&mut self) {
        let (has_quads, is_pixel) = (self.company() >= Together::Quad, self.style.stage == Stage::Pixel);
        let value = match self.dice.below(8) {
            0 | 1 if is_pixel => {
                let condition = self.value(Type::I1, 2);
                self.dx(Discard, Type::VOID, &[condition]);
                return;
            }
            0..=2 if let Some(shared) = self.shared_memory() => self.share(shared),
            3 if has_quads && (is_pixel || self.style.is_modern) => {
                let value = self.value(Type::F32, 2);
                if value.is_const() {
                    return;
                }
                self.float_call(
                    self.dice.pick(&[DerivCoarseX, DerivCoarseY, DerivFineX, DerivFineY]),
                    Type::F32,
                    &[value],
                )
            }
            4 if has_quads => {
                let (value, kind) = (self.lane_operand(), self.dice.below(3));
                let (op, kind_type) = self.dice.pick(&[(QuadOp, Type::I8), (QuadReadLaneAt, Type::I32)]);
                let kind = self.int(kind_type, kind.into());
                self.dx(op, Type::I32, &[value, kind])
            }
            _ => self.wave_operation(),
        };
        if self.dice.one_in(3) && self.type_of(value) == Type::I32 {
            self.scope.variables[1] = value;
        } else {
            self.scope.values.push(value);
            self.observe(value);
        }
    }

    /// An `i32`, often one that the passes can prove uniform or could mistake for that.
    fn lane_operand(&mut self) -> Value {
        match self.dice.below(4) {
            0 => self.shared_value(self.dice.pick(&[Together::Quad, Together::Group])),
            1 => self.thread,
            _ => self.value(Type::I32, 1),
        }
    }

    fn wave_operation(&mut self) -> Value {
        if self.dice.one_in(3) {
            let condition = self.condition(self.dice.pick(&[Together::Nobody, Together::Group]));
            return match self.dice.pick(&[
                WaveAnyTrue,
                WaveAllTrue,
                WaveAllBitCount,
                WavePrefixBitCount,
                WaveActiveBallot,
            ]) {
                WaveActiveBallot => {
                    let ballot = self.dx(WaveActiveBallot, Type::VOID, &[condition]);
                    self.extract_value(ballot, 0)
                }
                op => self.dx(op, Type::VOID, &[condition]),
            };
        }
        let value = self.lane_operand();
        let [kind, sign] = [4, 2].map(|count| self.dice.below(count).into());
        let [kind, bit_kind, sign] = [kind, kind % 3, sign].map(|code: u64| self.int(Type::I8, code));
        match self.dice.below(9) {
            0 => self.dx(WaveIsFirstLane, Type::VOID, &[]),
            1 => self.dx(WaveActiveAllEqual, Type::I32, &[value]),
            2 => self.dx(WaveActiveBit, Type::I32, &[value, bit_kind]),
            3 => self.dx(WavePrefixOp, Type::I32, &[value, sign, sign]),
            4 => self.dx(WaveReadLaneFirst, Type::I32, &[value]),
            5 => {
                let first = self.dx(WaveReadLaneFirst, Type::I32, &[value]);
                self.compare(Predicate::Eq, first, value)
            }
            6 => {
                let own = self.dx(WaveGetLaneIndex, Type::VOID, &[]);
                let lane = self.dx(WaveReadLaneFirst, Type::I32, &[own]);
                self.dx(WaveReadLaneAt, Type::I32, &[value, lane])
            }
            _ => self.dx(WaveActiveOp, Type::I32, &[value, kind, sign]),
        }
    }

    /// Gives some compute shaders groupshared memory, in which each thread fills its own element.
    pub(super) fn clear_shared_memory(&mut self) {
        if self.style.uses_lanes && self.style.stage == Stage::Compute && self.dice.one_in(2) {
            let ty = self.cx().types.array(Type::I32, THREADS.into());
            let content = self.cx().undef(ty);
            let shared = declare(self.cx(), SHARED, spaces::GROUP_SHARED, content, false);
            let own = self.element_at(shared.into(), self.thread);
            self.store(own, self.thread);
        }
    }

    fn shared_memory(&self) -> Option<Value> {
        let globals = &self.build.cx.globals;
        Some(globals.variable_address(globals.variable_named(SHARED)?).into())
    }

    fn share(&mut self, shared: Value) -> Value {
        let (own, value) = (self.element_at(shared, self.thread), self.value(Type::I32, 1));
        if self.dice.one_in(4) {
            let op = self.dice.pick(&[AtomicOp::Add, AtomicOp::Xchg, AtomicOp::Xor, AtomicOp::UMax]);
            let atomicity = Atomicity { ordering: Ordering::SequentiallyConsistent, single_thread: false };
            return self.op(Op::AtomicRmw(op, atomicity), Flags::empty(), &[own, value]);
        }
        if !self.dice.one_in(3) {
            self.store(own, value);
        }
        if self.company() != Together::Group || self.dice.one_in(4) {
            return self.load(own);
        }
        let (mode, mut index) = (self.u32(GROUP_BARRIER), self.u32(self.dice.below(THREADS)));
        if self.dice.one_in(2) {
            index = self.binary(BinaryOp::Xor, self.thread, index);
        }
        let other = self.element_at(shared, index);
        self.dx(Barrier, Type::VOID, &[mode]);
        let value = self.load(other);
        self.dx(Barrier, Type::VOID, &[mode]);
        value
    }
}
