//! The tables that describe the nodes of a work graph. An attribute is a record of a kind and one word.

use dxil_shader::{ComponentType, EntryPoint, NodeId, NodePort, NodeState};

use super::{Builder, Section};

enum NodeAttribute {
    Id = 1,
    Threads = 2,
    SharesInputOf = 3,
    DispatchGrid = 4,
    MaxRecursionDepth = 5,
    LocalRootArgumentsIndex = 6,
    MaxDispatchGrid = 7,
}

enum PortAttribute {
    Target = 1,
    MaxRecords = 2,
    MaxRecordsSharedWith = 3,
    RecordSize = 4,
    DispatchGrid = 5,
    ArraySize = 6,
    AllowSparseNodes = 7,
    RecordAlignment = 8,
}

/// Adds a node, and gives its position in the node table.
pub(super) fn add(builder: &mut Builder, entry: &EntryPoint, group_shared_bytes: u32) -> u32 {
    use NodeAttribute::*;
    let undeclared = NodeState::default();
    let node = entry.node.as_ref().unwrap_or(&undeclared);
    let name =
        |builder: &mut Builder, id: Option<&NodeId>| id.filter(|id| !id.name.is_empty()).map(|id| add_id(builder, id));
    let grid = |builder: &mut Builder, grid: Option<[u32; 3]>| {
        grid.filter(|&grid| grid != [0; 3]).map(|grid| builder.list(&grid))
    };
    let attributes = [
        (Id, name(builder, Some(&node.id))),
        (Threads, grid(builder, entry.threads)),
        (LocalRootArgumentsIndex, node.local_root_arguments_index),
        (SharesInputOf, name(builder, node.shares_input_of.as_ref())),
        (DispatchGrid, grid(builder, node.dispatch_grid)),
        (MaxRecursionDepth, unless_zero(node.max_recursion_depth)),
        (MaxDispatchGrid, grid(builder, node.max_dispatch_grid)),
    ];
    let attributes =
        add_attributes(builder, Section::NodeAttributes, &attributes.map(|(kind, value)| (kind as u32, value)));
    let [inputs, outputs] = [&node.inputs, &node.outputs].map(|ports| {
        let ports: Vec<u32> = ports.iter().map(|port| add_port(builder, port)).collect();
        builder.list(&ports)
    });
    builder.record(Section::Nodes, &[node.launch.code(), group_shared_bytes, attributes, outputs, inputs])
}

fn add_port(builder: &mut Builder, port: &NodePort) -> u32 {
    use PortAttribute::*;
    let mut attributes = Vec::new();
    if port.flags & (NodePort::OUTPUT | NodePort::GRANULARITY) == NodePort::OUTPUT {
        attributes.extend([
            (Target, Some(add_id(builder, port.target.as_ref().unwrap_or(&NodeId::default())))),
            (ArraySize, Some(port.array_size)),
            (MaxRecords, unless_zero(port.max_records)),
            (MaxRecordsSharedWith, port.max_records_shared_with.filter(|_| port.max_records == 0)),
            (AllowSparseNodes, unless_zero(port.allow_sparse_nodes.into())),
        ]);
    } else if port.flags & NodePort::INPUT != 0 {
        attributes.push((MaxRecords, unless_zero(port.max_records)));
    }
    if port.record_size != 0 {
        let grid = port.dispatch_grid.filter(|grid| grid.component_type != ComponentType::Invalid);
        let grid =
            grid.map(|grid| grid.component_type.code() << 18 | (grid.component_count & 3) << 16 | grid.offset & 0xffff);
        attributes.extend([
            (RecordSize, Some(port.record_size)),
            (DispatchGrid, grid),
            (RecordAlignment, unless_zero(port.record_alignment)),
        ]);
    }
    let attributes: Vec<_> = attributes.into_iter().map(|(kind, value)| (kind as u32, value)).collect();
    let attributes = add_attributes(builder, Section::PortAttributes, &attributes);
    builder.record(Section::Ports, &[port.flags, attributes])
}

/// Adds those attributes that have a value, and gives their list.
fn add_attributes(builder: &mut Builder, table: Section, attributes: &[(u32, Option<u32>)]) -> u32 {
    let rows: Vec<u32> =
        attributes.iter().filter_map(|&(kind, value)| Some(builder.record(table, &[kind, value?]))).collect();
    builder.list(&rows)
}

fn add_id(builder: &mut Builder, id: &NodeId) -> u32 {
    let name = builder.string(&id.name);
    builder.record(Section::NodeIds, &[name, id.index])
}

fn unless_zero(value: u32) -> Option<u32> {
    (value != 0).then_some(value)
}
