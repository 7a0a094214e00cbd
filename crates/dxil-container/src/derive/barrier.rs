//! What the four barrier operations ask for, in common terms.

use dxil_ir::Context;
use dxil_shader::barrier::{Memory, Mode, Semantics};
use dxil_shader::{DxCall, DxOp, Param};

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
        let constant = |param| call.get(param).and_then(|value| cx.bits(value)).map(|bits| bits as u32);
        match call.op {
            DxOp::Barrier => {
                let mode = constant(Param::BarrierMode).map_or(Mode::DEVICE_UAVS, Mode::from_bits_retain);
                Some(Self {
                    waits_for_group: mode.contains(Mode::SYNC_GROUP),
                    needs_group: mode != Mode::DEVICE_UAVS,
                    is_classic: true,
                    ..Self::default()
                })
            }
            DxOp::BarrierByMemoryType | DxOp::BarrierByMemoryHandle | DxOp::BarrierByNodeRecordHandle => {
                let memory = Memory::from_bits_retain(constant(Param::MemoryTypeFlags).unwrap_or(0));
                let semantics = Semantics::from_bits_retain(constant(Param::SemanticFlags).unwrap_or(0));
                Some(Self::from_flags(memory, semantics, call.op == DxOp::BarrierByNodeRecordHandle))
            }
            _ => None,
        }
    }

    fn from_flags(memory: Memory, semantics: Semantics, on_record: bool) -> Self {
        let demanded = if memory == Memory::all() { Memory::empty() } else { memory };
        let fences_uavs =
            memory.contains(Memory::UAV) && semantics.intersects(Semantics::GROUP_SCOPE | Semantics::DEVICE_SCOPE);
        let waits_for_group = semantics.contains(Semantics::GROUP_SYNC);
        Self {
            waits_for_group,
            needs_group: demanded.contains(Memory::GROUP_SHARED)
                || semantics.intersects(Semantics::GROUP_SYNC | Semantics::GROUP_SCOPE),
            needs_node: on_record || demanded.intersects(Memory::NODE_INPUT | Memory::NODE_OUTPUT),
            needs_reordering: !on_record && semantics.contains(Semantics::REORDER_SCOPE),
            is_classic: (Semantics::all() - Semantics::REORDER_SCOPE).contains(semantics)
                && (Memory::UAV | Memory::GROUP_SHARED).contains(demanded)
                && (fences_uavs || waits_for_group || memory.contains(Memory::GROUP_SHARED)),
        }
    }
}
