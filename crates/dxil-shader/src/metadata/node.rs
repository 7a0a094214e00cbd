//! The inputs and outputs of a work graph's nodes as metadata.

use dxil_ir::Meta;

use super::decoder::{Decode, Item, Result};
use super::encoder::{Encode, Encoder};
use super::tags;
use crate::{ComponentType, FlawKind, NodeId, NodePort, RecordGrid};

tags! {
    enum PortTag {
        Target = 0 "node ID",
        Flags = 1 "flags",
        Record = 2 "record type",
        MaxRecords = 3 "maximum records",
        MaxRecordsSharedWith = 4 "maximum records shared with",
        ArraySize = 5 "array size",
        AllowSparseNodes = 6 "sparse nodes",
    }
}

tags! {
    enum RecordTag {
        Size = 0 "size",
        DispatchGrid = 1 "SV_DispatchGrid",
        Alignment = 2 "alignment",
    }
}

impl Decode for NodePort {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let mut port = Self::default();
        port.unknown = item.tagged(|tag, value| {
            match tag {
                PortTag::Target => port.target = Some(value.get()?),
                PortTag::Flags => port.flags = value.get()?,
                PortTag::Record => decode_record(&value, &mut port)?,
                PortTag::MaxRecords => port.max_records = value.get()?,
                PortTag::MaxRecordsSharedWith => port.max_records_shared_with = value.index()?,
                PortTag::ArraySize => port.array_size = value.get()?,
                PortTag::AllowSparseNodes => port.allow_sparse_nodes = value.get()?,
            }
            Ok(())
        })?;
        Ok(port)
    }
}

fn decode_record(item: &Item<'_>, port: &mut NodePort) -> Result<()> {
    port.record_unknown = item.tagged(|tag, value| {
        match tag {
            RecordTag::Size => port.record_size = value.get()?,
            RecordTag::DispatchGrid => port.dispatch_grid = Some(value.get()?),
            RecordTag::Alignment => port.record_alignment = value.get()?,
        }
        Ok(())
    })?;
    Ok(())
}

pub(super) fn encode_port(encoder: &mut Encoder<'_>, port: &NodePort, is_output: bool) -> Option<Meta> {
    let mut record = encoder.tags();
    record.add_if(port.record_size != 0, RecordTag::Size, &port.record_size);
    record.add(RecordTag::DispatchGrid, &port.dispatch_grid);
    record.add_if(port.record_alignment != 0, RecordTag::Alignment, &port.record_alignment);
    let record = record.finish(&port.record_unknown);

    let mut tags = encoder.tags();
    tags.add(PortTag::Flags, &port.flags);
    tags.add(PortTag::Record, &record);
    tags.add_if(is_output || port.max_records != 0, PortTag::MaxRecords, &port.max_records);
    tags.add_if(port.array_size != 0, PortTag::ArraySize, &port.array_size);
    tags.add(PortTag::MaxRecordsSharedWith, &port.max_records_shared_with);
    tags.add_if(port.allow_sparse_nodes, PortTag::AllowSparseNodes, &true);
    tags.add(PortTag::Target, &port.target);
    tags.finish(&port.unknown)
}

impl Decode for RecordGrid {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [offset, ty, count] = item.leading(["offset", "component type", "component count"])?;
        if item.items()?.len() > 3 {
            item.flaw(FlawKind::Malformed("it has more than 3 operands"));
        }
        let component_type = ty.code_or(ComponentType::from_code, ComponentType::Invalid)?;
        Ok(Self { offset: offset.get()?, component_type, component_count: count.get()? })
    }
}

impl Encode for RecordGrid {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        [self.offset, self.component_type.code(), self.component_count].encode(encoder)
    }
}

impl Decode for NodeId {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [name, index] = item.leading(["name", "index"])?;
        Ok(Self { name: name.get()?, index: index.get()? })
    }
}

impl Encode for NodeId {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        encoder.tuple(&[&self.name, &self.index])
    }
}
