//! Barriers, and the numbers of a thread.

use dxil_container::derive::BarrierRequest;
use dxil_ir::Value;
use dxil_shader::barrier::{Memory, Mode, Semantics};
use dxil_shader::{DxCall, DxOp, NodeLaunch, Param, Stage, Stages};

use super::Walk;
use crate::Rule;

impl Walk<'_, '_> {
    pub(super) fn check_barrier(&mut self, call: DxCall<'_>) {
        let may_have_group = Stages::GROUPS.has(self.stage) || self.stage == Stage::Library;
        if call.op == DxOp::Barrier {
            let Some(mode) = self.constant(call.args[0], "the mode") else { return };
            let (mode, uavs) = (Mode::from_bits_retain(mode as u32), Mode::DEVICE_UAVS | Mode::GROUP_UAVS);
            if self.passes(may_have_group || mode == Mode::DEVICE_UAVS, Rule::InstrBarrierModeForNonCs) {
                self.require(!mode.contains(uavs), Rule::InstrBarrierModeUselessUGroup);
                self.require(mode.intersects(uavs | Mode::GROUP_SHARED), Rule::InstrBarrierModeNoMemory);
            }
            return;
        }
        call.get(Param::MemoryTypeFlags).into_iter().for_each(|kinds| self.check_flags(kinds, Memory::all().bits()));
        let too_new = if self.subject.has_model(9) { Semantics::empty() } else { Semantics::REORDER_SCOPE };
        self.check_flags(call.args[1], (Semantics::all() - too_new).bits());
        let request = BarrierRequest::of(self.cx, &call).unwrap_or_default();
        let may_have_records = matches!(self.stage, Stage::Node | Stage::Library);
        self.require(may_have_records || !request.needs_node, Rule::InstrBarrierRequiresNode);
        self.require(may_have_group || !request.needs_group, Rule::InstrBarrierModeForNonCs);
    }

    fn check_flags(&mut self, flags: Value, known: u32) {
        let bits = self.cx.bits(flags);
        self.require(bits.is_some(), Rule::InstrBarrierNonConstantFlagArgument);
        let unknown = bits.unwrap_or(0) & !u64::from(known);
        self.findings.require_of(unknown == 0, Rule::InstrBarrierFlagInvalid, format_args!("{unknown:#x}"));
    }

    pub(super) fn check_launch(&mut self, op: DxOp) {
        if self.stage == Stage::Node {
            let node = self.subject.entry_of(self.func).and_then(|entry| entry.node.as_ref());
            let launch = node.map_or(NodeLaunch::Invalid, |node| node.launch);
            let is_in_group = matches!(op, DxOp::ThreadIdInGroup | DxOp::FlattenedThreadIdInGroup);
            let has_it = launch == NodeLaunch::Broadcasting || launch == NodeLaunch::Coalescing && is_in_group;
            self.findings.require_of(
                has_it,
                Rule::InstrSvConflictingLaunchMode,
                format_args!("{op} in a {launch} node"),
            );
        }
    }
}
