//! The nodes of a work graph, and the records that pass between them.

use dxil_ir::coded_enum;

use super::{ComponentType, UnknownTags};

/// The properties of a work graph's node.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeState {
    /// `[NodeLaunch]`.
    pub launch: NodeLaunch,
    /// `[NodeIsProgramEntry]`.
    pub is_program_entry: bool,
    /// `[NodeID]`.
    pub id: NodeId,
    /// `[NodeLocalRootArgumentsTableIndex]`.
    pub local_root_arguments_index: Option<u32>,
    /// `[NodeShareInputOf]`.
    pub shares_input_of: Option<NodeId>,
    /// `[NodeDispatchGrid]`.
    pub dispatch_grid: Option<[u32; 3]>,
    /// `[NodeMaxDispatchGrid]`.
    pub max_dispatch_grid: Option<[u32; 3]>,
    /// `[NodeMaxRecursionDepth]`; zero if it does not recurse.
    pub max_recursion_depth: u32,
    /// The records that it takes.
    pub inputs: Vec<NodePort>,
    /// The nodes that it feeds.
    pub outputs: Vec<NodePort>,
}

/// The name of a node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NodeId {
    /// The name of its array.
    pub name: String,
    /// Its position there.
    pub index: u32,
}

/// An input or output of a node.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodePort {
    /// Direct3D's `NodeIOFlags`.
    pub flags: u32,
    /// The bytes of a record; zero if records are empty.
    pub record_size: u32,
    /// A record's alignment; zero if not stated.
    pub record_alignment: u32,
    /// Where a record holds `SV_DispatchGrid`.
    pub dispatch_grid: Option<RecordGrid>,
    /// The node that an output feeds.
    pub target: Option<NodeId>,
    /// `[MaxRecords]`.
    pub max_records: u32,
    /// `[MaxRecordsSharedWith]`: the position of another output.
    pub max_records_shared_with: Option<u32>,
    /// `[NodeArraySize]`.
    pub array_size: u32,
    /// `[AllowSparseNodes]`.
    pub allow_sparse_nodes: bool,
    /// What this version does not know.
    pub unknown: UnknownTags,
    /// The same of its record type.
    pub record_unknown: UnknownTags,
}

/// The `SV_DispatchGrid` member of a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RecordGrid {
    /// Where it starts, in bytes.
    pub offset: u32,
    /// The type of its components.
    pub component_type: ComponentType,
    /// How many there are.
    pub component_count: u32,
}

impl NodePort {
    /// The bit of [`flags`](Self::flags) that an input has.
    pub const INPUT: u32 = 0x1;
    /// The bit that an output has.
    pub const OUTPUT: u32 = 0x2;
    /// The bit for records without content.
    pub const EMPTY: u32 = 0x8;
    /// The bits that say whether a thread, a group or a whole dispatch shares a record.
    pub const GRANULARITY: u32 = 0x60;
}

coded_enum! {
    /// How records start a node's threads.
    #[derive(Default)]
    pub enum NodeLaunch {
        #[default]
        Invalid = 0 "invalid",
        Broadcasting = 1 "broadcasting",
        Coalescing = 2 "coalescing",
        Thread = 3 "thread",
    }
}

impl NodeLaunch {
    /// The [granularity](NodePort::GRANULARITY) of the records that start such a node.
    pub fn granularity(self) -> Option<u32> {
        match self {
            Self::Thread => Some(0x20),
            Self::Coalescing => Some(0x40),
            Self::Broadcasting => Some(0x60),
            Self::Invalid => None,
        }
    }
}
