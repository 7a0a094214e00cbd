//! Entry points as metadata.
//!
//! The first record of `dx.entryPoints` also speaks for the module: it has the resources and the shader flags. In a
//! library that is all that it does, and the entry points follow it.

use dxil_ir::{Meta, Type};

use super::decoder::{Decode, Item, Result, read_all};
use super::encoder::{Encode, Encoder, Tags};
use super::node::encode_port;
use super::tags;
use crate::{
    DomainState, EntryPoint, Facts, FlawKind, GeometryState, HullState, InputPrimitive, MeshState, MeshTopology,
    NodeLaunch, NodeState, Partitioning, PrimitiveTopology, ShaderFlags, Stage, TessellatorDomain, TessellatorOutput,
    WaveSize,
};

tags! {
    enum Property {
        Flags = 0 "shader flags",
        Geometry = 1 "geometry state",
        Domain = 2 "domain state",
        Hull = 3 "hull state",
        Threads = 4 "numthreads",
        AutoBindingSpace = 5 "automatic binding space",
        PayloadSize = 6 "payload size",
        AttributeSize = 7 "attribute size",
        Stage = 8 "stage",
        Mesh = 9 "mesh state",
        Amplification = 10 "amplification state",
        WaveSize = 11 "wave size",
        RootSignature = 12 "root signature",
        NodeLaunch = 13 "node launch",
        NodeIsProgramEntry = 14 "node is program entry",
        NodeId = 15 "node ID",
        NodeLocalRootArguments = 16 "local root arguments index",
        NodeSharesInputOf = 17 "node shares input of",
        NodeDispatchGrid = 18 "dispatch grid",
        NodeMaxRecursionDepth = 19 "maximum recursion depth",
        NodeInputs = 20 "node inputs",
        NodeOutputs = 21 "node outputs",
        NodeMaxDispatchGrid = 22 "maximum dispatch grid",
        WaveSizeRange = 23 "wave size range",
        GroupSharedLimit = 24 "groupshared limit",
    }
}

const FIELDS: [&str; 5] = ["function", "name", "signatures", "resources", "properties"];

pub(super) fn decode(list: &Item<'_>, facts: &mut Facts) -> Result<()> {
    let mut records = list.items()?;
    let count = records.len();
    let first = records.next().filter(|_| count == 1 || facts.is_library());
    let first = first.ok_or_else(|| list.error(format_args!("expected 1 entry point, found {count}")))?;
    let (mut entry, space) = decode_entry(&first, facts.stage)?;
    let [.., resources, _] = first.fields(FIELDS)?;
    facts.resources = resources.or_default()?;
    facts.flags = std::mem::take(&mut entry.flags);
    facts.auto_binding_space = space;
    if facts.is_library() {
        facts.unknown = entry.unknown;
        facts.entry_points = read_all(records, |record| Ok(decode_entry(&record, Stage::Library)?.0))?;
    } else {
        facts.entry_points = vec![entry];
    }
    Ok(())
}

pub(super) fn encode(encoder: &mut Encoder<'_>, resources: Option<Meta>) -> Vec<Option<Meta>> {
    let facts = encoder.facts;
    let library = EntryPoint { unknown: facts.unknown.clone(), ..EntryPoint::new("", None, Stage::Library) };
    let mut entries = facts.is_library().then_some(&library).into_iter().chain(&facts.entry_points);
    let mut record = |entry: &EntryPoint, resources: Option<Meta>, flags, space| {
        let properties = encode_properties(encoder.tags(), entry, entry.flags | flags, space);
        encoder.tuple(&[&entry.function, &entry.name, &entry.signatures, &resources, &properties])
    };
    let first = entries.next().map(|entry| record(entry, resources, facts.flags, facts.auto_binding_space));
    // DXC gives each entry point of a library a binding space, which means nothing there.
    first.into_iter().chain(entries.map(|entry| record(entry, None, ShaderFlags::empty(), Some(0)))).collect()
}

/// The entry point, and the automatic binding space among its properties.
fn decode_entry(record: &Item<'_>, stage: Stage) -> Result<(EntryPoint, Option<u32>)> {
    let [function, name, signatures, _, properties] = record.fields(FIELDS)?;
    let mut entry = EntryPoint { name: name.get()?, ..EntryPoint::new("", function.get()?, stage) };
    entry.signatures = signatures.or_default()?;
    let mut space = None;
    entry.unknown = properties.optional_tags(|tag, value| {
        match tag {
            Property::Flags => entry.flags = ShaderFlags::from_bits_retain(value.get()?),
            Property::Geometry => entry.geometry = Some(value.get()?),
            Property::Domain => entry.domain = Some(value.get()?),
            Property::Hull => entry.hull = Some(value.get()?),
            Property::Threads => entry.threads = Some(value.get()?),
            Property::AutoBindingSpace => space = value.leading(["space"])?[0].index()?,
            Property::PayloadSize => entry.payload_size = Some(value.get()?),
            Property::AttributeSize => entry.attribute_size = Some(value.get()?),
            Property::Stage => {
                let code = value.get::<u32>()?;
                entry.stage =
                    Stage::from_code(code.into()).ok_or_else(|| value.error(format!("{code} is no stage")))?;
            }
            Property::Mesh => {
                let [threads, vertices, primitives, topology, payload] =
                    value.fields(["numthreads", "vertices", "primitives", "topology", "payload size"])?;
                let output_topology = topology.code_or(MeshTopology::from_code, MeshTopology::Undefined)?;
                entry.mesh = Some(MeshState {
                    max_vertices: vertices.get()?,
                    max_primitives: primitives.get()?,
                    output_topology,
                });
                (entry.threads, entry.payload_size) = (Some(threads.get()?), Some(payload.get()?));
            }
            Property::Amplification => {
                let [threads, payload] = value.fields(["numthreads", "payload size"])?;
                (entry.threads, entry.payload_size) = (Some(threads.get()?), Some(payload.get()?));
            }
            Property::WaveSize | Property::WaveSizeRange => {
                if entry.wave_size.replace(decode_wave_size(&value, tag == Property::WaveSizeRange)?).is_some() {
                    value.flaw(FlawKind::WaveSizeTwice);
                }
            }
            Property::RootSignature => entry.root_signature = Some(value.blob()?),
            Property::GroupSharedLimit => {
                value.needs_shader_model(10);
                entry.group_shared_limit = Some(value.get()?);
            }
            Property::NodeLaunch => {
                node(&mut entry).launch = value.code_or(NodeLaunch::from_code, NodeLaunch::Invalid)?
            }
            Property::NodeIsProgramEntry => node(&mut entry).is_program_entry = value.get()?,
            Property::NodeId => node(&mut entry).id = value.get()?,
            Property::NodeLocalRootArguments => {
                node(&mut entry).local_root_arguments_index = value.index()?.filter(|index| index.cast_signed() >= 0)
            }
            Property::NodeSharesInputOf => node(&mut entry).shares_input_of = Some(value.get()?),
            Property::NodeDispatchGrid => node(&mut entry).dispatch_grid = Some(value.get()?),
            Property::NodeMaxDispatchGrid => node(&mut entry).max_dispatch_grid = Some(value.get()?),
            Property::NodeMaxRecursionDepth => node(&mut entry).max_recursion_depth = value.get()?,
            Property::NodeInputs => node(&mut entry).inputs.extend(value.get::<Vec<_>>()?),
            Property::NodeOutputs => node(&mut entry).outputs.extend(value.get::<Vec<_>>()?),
        }
        Ok(())
    })?;
    entry.signatures.demote_system_values(entry.stage);
    Ok((entry, space))
}

fn node(entry: &mut EntryPoint) -> &mut NodeState {
    entry.node.get_or_insert_default()
}

fn decode_wave_size(value: &Item<'_>, is_range: bool) -> Result<WaveSize> {
    let (model, count) = (value.decoder.shader_model, value.items()?.len());
    if is_range {
        let [min, max, preferred] = value.leading(["least", "greatest", "preferred"])?;
        if !model.at_least(6, 8) {
            value.flaw(FlawKind::WaveSizeRangeTooEarly);
        } else if count != 3 {
            value.flaw(FlawKind::WaveSizeRangeOperands);
        }
        Ok(WaveSize { min: min.get()?, max: max.get()?, preferred: preferred.get()? })
    } else {
        let [size] = value.leading(["size"])?;
        if count != 1 {
            value.flaw(FlawKind::WaveSizeOperands);
        } else if !model.at_least(6, 6) || model.at_least(6, 8) {
            value.flaw(FlawKind::WaveSizeOutsideItsModels);
        }
        Ok(WaveSize { min: size.get()?, ..WaveSize::default() })
    }
}

fn encode_properties(
    mut tags: Tags<'_, '_>,
    entry: &EntryPoint,
    flags: ShaderFlags,
    space: Option<u32>,
) -> Option<Meta> {
    let facts = tags.encoder.facts;
    tags.add_if(!flags.is_empty(), Property::Flags, &flags.bits());
    tags.add_if(entry.stage != facts.stage, Property::Stage, &entry.stage.code());
    if let Some(node) = &entry.node {
        tags.add(Property::NodeLaunch, &node.launch.code());
        encode_wave_size(&mut tags, entry.wave_size);
        encode_node_properties(&mut tags, node);
    }
    match (entry.threads, entry.payload_size, entry.mesh) {
        (Some(threads), payload, Some(MeshState { max_vertices, max_primitives, output_topology })) => {
            let fields: [&dyn Encode; 5] =
                [&threads, &max_vertices, &max_primitives, &output_topology.code(), &payload.unwrap_or(0)];
            tags.add(Property::Mesh, &fields);
        }
        (Some(threads), Some(payload), None) if entry.stage == Stage::Amplification => {
            tags.add(Property::Amplification, &[&threads as &dyn Encode, &payload]);
        }
        (threads, payload, _) => {
            tags.add(Property::Threads, &threads);
            tags.add(Property::PayloadSize, &payload);
        }
    }
    tags.add(Property::AttributeSize, &entry.attribute_size);
    encode_wave_size(&mut tags, entry.wave_size.filter(|_| entry.node.is_none()));
    tags.add(Property::Geometry, &entry.geometry);
    tags.add(Property::Domain, &entry.domain);
    tags.add(Property::Hull, &entry.hull);
    tags.add(Property::GroupSharedLimit, &entry.group_shared_limit);
    tags.add_if(facts.shader_model.at_least(6, 3), Property::AutoBindingSpace, &space.map(|space| [space]));
    if let Some(bytes) = entry.root_signature.as_ref().filter(|_| tags.encoder.any_validator_knows(7)) {
        let node = tags.encoder.array(Type::I8, bytes);
        tags.add(Property::RootSignature, &node);
    }
    tags.finish(&entry.unknown)
}

fn encode_node_properties(tags: &mut Tags<'_, '_>, node: &NodeState) {
    tags.add_if(node.is_program_entry, Property::NodeIsProgramEntry, &true);
    tags.add_if(!node.id.name.is_empty(), Property::NodeId, &node.id);
    tags.add(Property::NodeLocalRootArguments, &node.local_root_arguments_index.unwrap_or(u32::MAX));
    tags.add(Property::NodeSharesInputOf, &node.shares_input_of);
    tags.add(Property::NodeDispatchGrid, &node.dispatch_grid);
    tags.add(Property::NodeMaxDispatchGrid, &node.max_dispatch_grid);
    tags.add_if(node.max_recursion_depth != 0, Property::NodeMaxRecursionDepth, &node.max_recursion_depth);
    for (tag, ports, is_output) in
        [(Property::NodeInputs, &node.inputs, false), (Property::NodeOutputs, &node.outputs, true)]
    {
        let ports: Vec<_> = ports.iter().map(|port| encode_port(tags.encoder, port, is_output)).collect();
        tags.add_if(!ports.is_empty(), tag, &ports);
    }
}

fn encode_wave_size(tags: &mut Tags<'_, '_>, size: Option<WaveSize>) {
    let Some(WaveSize { min, max, preferred }) = size else { return };
    if tags.encoder.facts.shader_model.at_least(6, 8) || max != 0 || preferred != 0 {
        tags.add(Property::WaveSizeRange, &[min, max, preferred]);
    } else {
        tags.add(Property::WaveSize, &[min]);
    }
}

impl Decode for GeometryState {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [primitive, vertices, streams, topology, instances] =
            item.fields(["input primitive", "vertices", "stream mask", "topology", "instances"])?;
        Ok(Self {
            input_primitive: InputPrimitive(primitive.get()?),
            max_vertex_count: vertices.get()?,
            stream_mask: streams.get()?,
            output_topology: topology.code_or(PrimitiveTopology::from_code, PrimitiveTopology::Undefined)?,
            instance_count: instances.get()?,
        })
    }
}

impl Encode for GeometryState {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        let Self { input_primitive, max_vertex_count, stream_mask, output_topology, instance_count } = *self;
        [input_primitive.0, max_vertex_count, stream_mask, output_topology.code(), instance_count].encode(encoder)
    }
}

impl Decode for TessellatorDomain {
    fn decode(item: &Item<'_>) -> Result<Self> {
        item.code_or(Self::from_code, Self::Undefined)
    }
}

impl Decode for DomainState {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [domain, points] = item.fields(["domain", "input control points"])?;
        Ok(Self { domain: domain.get()?, input_control_points: points.get()? })
    }
}

impl Encode for DomainState {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        [self.domain.code(), self.input_control_points].encode(encoder)
    }
}

impl Decode for HullState {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [function, inputs, outputs, domain, partitioning, primitive, factor] = item.fields([
            "patch-constant function",
            "input control points",
            "output control points",
            "domain",
            "partitioning",
            "output primitive",
            "maximum factor",
        ])?;
        Ok(Self {
            patch_constant_function: Some(function.get()?),
            input_control_points: inputs.get()?,
            output_control_points: outputs.get()?,
            domain: domain.get()?,
            partitioning: partitioning.code_or(Partitioning::from_code, Partitioning::Undefined)?,
            output_primitive: primitive.code_or(TessellatorOutput::from_code, TessellatorOutput::Undefined)?,
            max_factor: factor.get()?,
        })
    }
}

impl Encode for HullState {
    fn encode(&self, encoder: &mut Encoder<'_>) -> Option<Meta> {
        encoder.tuple(&[
            &self.patch_constant_function,
            &self.input_control_points,
            &self.output_control_points,
            &self.domain.code(),
            &self.partitioning.code(),
            &self.output_primitive.code(),
            &self.max_factor,
        ])
    }
}
