//! What the four barrier operations ask for, in common terms.

use dxil_ir::Context;
use dxil_shader::{DxCall, DxOp, Param};

mod mode {
    pub const SYNC_GROUP: u64 = 1;
    pub const GLOBAL_UAV_FENCE: u64 = 2;
}

mod memory {
    pub const UAV: u64 = 1;
    pub const GROUP_SHARED: u64 = 2;
    pub const NODE: u64 = 4 | 8;
    /// Stands for whatever memory the stage has, so it demands none.
    pub const ALL: u64 = UAV | GROUP_SHARED | NODE;
}

mod semantics {
    pub const GROUP_SYNC: u64 = 1;
    pub const GROUP_SCOPE: u64 = 2;
    pub const DEVICE_SCOPE: u64 = 4;
    pub const REORDER_SCOPE: u64 = 8;
}

/// What a barrier asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BarrierRequest {
    /// Whether it waits for all threads of the group.
    pub waits_for_group: bool,
    /// Whether it has a meaning only where threads form groups.
    pub needs_group: bool,
    /// Whether it orders a work graph's records.
    pub needs_node: bool,
    /// Whether it orders memory across the reordering of ray-tracing threads.
    pub needs_reordering: bool,
    /// Whether shader model 6.0's `Barrier` can say the same.
    pub is_classic: bool,
}

impl BarrierRequest {
    /// What `call` asks for, if it is a barrier.
    pub fn of(cx: &Context, call: &DxCall<'_>) -> Option<Self> {
        let constant = |param| call.get(param).and_then(|value| cx.bits(value));
        match call.op {
            DxOp::Barrier => {
                let mode = constant(Param::BarrierMode).unwrap_or(mode::GLOBAL_UAV_FENCE);
                Some(Self {
                    waits_for_group: mode & mode::SYNC_GROUP != 0,
                    needs_group: mode != mode::GLOBAL_UAV_FENCE,
                    is_classic: true,
                    ..Self::default()
                })
            }
            DxOp::BarrierByMemoryType | DxOp::BarrierByMemoryHandle | DxOp::BarrierByNodeRecordHandle => {
                let [memory, semantics] =
                    [Param::MemoryTypeFlags, Param::SemanticFlags].map(|it| constant(it).unwrap_or(0));
                Some(Self::from_flags(memory, semantics, call.op == DxOp::BarrierByNodeRecordHandle))
            }
            _ => None,
        }
    }

    fn from_flags(memory: u64, semantics: u64, on_record: bool) -> Self {
        use semantics::*;
        let demanded = if memory == memory::ALL { 0 } else { memory };
        let fences_uavs = memory & memory::UAV != 0 && semantics & (GROUP_SCOPE | DEVICE_SCOPE) != 0;
        let waits_for_group = semantics & GROUP_SYNC != 0;
        Self {
            waits_for_group,
            needs_group: demanded & memory::GROUP_SHARED != 0 || semantics & (GROUP_SYNC | GROUP_SCOPE) != 0,
            needs_node: on_record || demanded & memory::NODE != 0,
            needs_reordering: !on_record && semantics & REORDER_SCOPE != 0,
            is_classic: semantics < REORDER_SCOPE
                && demanded & !(memory::UAV | memory::GROUP_SHARED) == 0
                && (fences_uavs || waits_for_group || memory & memory::GROUP_SHARED != 0),
        }
    }
}
