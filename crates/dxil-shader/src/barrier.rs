//! The flags that the barrier operations take.

bitflags::bitflags! {
    /// The argument of shader model 6.0's `Barrier`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Mode: u32 {
        /// It waits for all threads of the group.
        const SYNC_GROUP = 1;
        /// It orders UAVs for the whole device.
        const DEVICE_UAVS = 2;
        /// It orders UAVs within the group.
        const GROUP_UAVS = 4;
        /// It orders groupshared memory.
        const GROUP_SHARED = 8;
    }

    /// The memory that a later barrier orders. All of them stand for whatever the stage has.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Memory: u32 {
        /// UAVs.
        const UAV = 1;
        /// Groupshared memory.
        const GROUP_SHARED = 2;
        /// A node's input records.
        const NODE_INPUT = 4;
        /// A node's output records.
        const NODE_OUTPUT = 8;
    }

    /// Whom a later barrier orders that memory for.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Semantics: u32 {
        /// It waits for all threads of the group.
        const GROUP_SYNC = 1;
        /// The group.
        const GROUP_SCOPE = 2;
        /// The whole device.
        const DEVICE_SCOPE = 4;
        /// A ray-tracing thread itself, once it has been reordered. From shader model 6.9.
        const REORDER_SCOPE = 8;
    }
}
