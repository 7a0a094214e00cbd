//! Barriers, and the numbers of a thread.

use dxil_container::derive::BarrierRequest;
use dxil_ir::Value;
use dxil_shader::{DxCall, DxOp, NodeLaunch, Param, Stage, Stages};

use super::Walk;
use crate::Rule;

/// The bits of `barrier`'s mode.
mod fence {
    pub const DEVICE_UAVS: u64 = 2;
    pub const GROUP_UAVS: u64 = 4;
    pub const GROUP_SHARED: u64 = 8;
}

/// The flags of the later barriers.
const MEMORY_KINDS: u64 = 0b1111;
const SEMANTICS: u64 = 0b111;
const REORDER_SCOPE: u64 = 0b1000;

impl Walk<'_, '_> {
    pub(super) fn check_barrier(&mut self, call: DxCall<'_>) {
        let may_have_group = Stages::GROUPS.has(self.stage) || self.stage == Stage::Library;
        if call.op == DxOp::Barrier {
            let Some(mode) = self.constant(call.args[0], "the mode") else { return };
            let uavs = fence::DEVICE_UAVS | fence::GROUP_UAVS;
            if self.passes(may_have_group || mode == fence::DEVICE_UAVS, Rule::InstrBarrierModeForNonCs) {
                self.require(mode & uavs != uavs, Rule::InstrBarrierModeUselessUGroup);
                self.require(mode & (uavs | fence::GROUP_SHARED) != 0, Rule::InstrBarrierModeNoMemory);
            }
            return;
        }
        call.get(Param::MemoryTypeFlags).into_iter().for_each(|kinds| self.check_flags(kinds, MEMORY_KINDS));
        self.check_flags(call.args[1], SEMANTICS | if self.subject.has_model(9) { REORDER_SCOPE } else { 0 });
        let request = BarrierRequest::of(self.cx, &call).unwrap_or_default();
        let may_have_records = matches!(self.stage, Stage::Node | Stage::Library);
        self.require(may_have_records || !request.needs_node, Rule::InstrBarrierRequiresNode);
        self.require(may_have_group || !request.needs_group, Rule::InstrBarrierModeForNonCs);
    }

    fn check_flags(&mut self, flags: Value, known: u64) {
        let bits = self.cx.bits(flags);
        self.require(bits.is_some(), Rule::InstrBarrierNonConstantFlagArgument);
        let unknown = bits.unwrap_or(0) & !known;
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
