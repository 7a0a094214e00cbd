//! Decoding gives what the source said, and encoding gives the module back.

use dxil_container::FourCC;
use dxil_shader::*;

use crate::{CONTAINERS, HIGH_LEVEL, assert_same, bitcode, high_level_module, module, shader};

fn entry<'a>(facts: &'a Facts, name: &str) -> &'a EntryPoint {
    facts.entry_points.iter().find(|entry| entry.name.contains(name)).unwrap()
}

#[test]
fn every_module_comes_back() {
    let parts =
        CONTAINERS.iter().flat_map(|name| [FourCC::DXIL, FourCC::ILDB, FourCC::STAT].map(|it| module(name, it)));
    for original in parts.chain(HIGH_LEVEL.map(high_level_module)) {
        let shader = Shader::load(original.clone()).unwrap();
        assert_eq!(shader.facts.flaws, []);
        assert_same(&shader.into_module(), &original);
    }
}

#[test]
fn lending_the_module_gives_dxcs_bytes_and_changes_nothing() {
    let mut shader = shader("library", FourCC::DXIL);
    let before = dxil_text::print(&shader.module);
    assert!(!before.contains("!dx."));
    assert!(shader.with_module(dxil_bitcode::write) == bitcode("library", FourCC::DXIL));
    assert_eq!(dxil_text::print(&shader.module), before);
}

#[test]
fn resources_and_signatures() {
    let facts = shader("pixel", FourCC::ILDB).facts;
    assert_eq!((facts.phase, facts.stage, facts.shader_model), (Phase::Dxil, Stage::Pixel, Version::new(6, 0)));
    assert!(facts.flags.contains(ShaderFlags::DISABLE_OPTIMIZATIONS | ShaderFlags::FORCE_EARLY_DEPTH_STENCIL));
    let bindings: Vec<_> = (facts.resources.iter())
        .map(|it| (&*it.name, it.properties.kind, it.binding.space, it.binding.register, it.binding.count))
        .collect();
    let expected = [
        ("albedo", ResourceKind::Texture2D, 0, 3, 4),
        ("hits", ResourceKind::StructuredBuffer, 0, 1, 1),
        ("Frame", ResourceKind::CBuffer, 2, 1, 1),
        ("wrap", ResourceKind::Sampler, 0, 0, 1),
    ];
    assert_eq!(bindings, expected);
    let hits = facts.resources[ResourceClass::Uav][0].properties;
    assert_eq!((hits.stride, hits.has_counter, hits.globally_coherent), (8, true, false));

    let Signatures { input, output, .. } = &entry(&facts, "main").signatures;
    assert_eq!((input[0].interpolation, input[0].columns), (Interpolation::LinearCentroid, 2));
    assert_eq!((&*input[1].name, &input[1].indices[..], input[1].rows), ("NORMAL", &[3, 4][..], 2));
    assert_eq!((input[1].dynamic_index_mask, input[2].usage_mask), (0b111, 0b1));
    assert_eq!((output[0].semantic, output[0].start_row), (Semantic::Target, Some(1)));
}

#[test]
fn the_properties_of_each_stage() {
    let geometry = GeometryState {
        input_primitive: InputPrimitive(2),
        max_vertex_count: 2,
        stream_mask: 0b11,
        output_topology: PrimitiveTopology::PointList,
        instance_count: 3,
    };
    assert_eq!(shader("streams", FourCC::DXIL).facts.entry_points[0].geometry, Some(geometry));
    let compute = shader("vectors", FourCC::DXIL).facts.entry_points.remove(0);
    assert_eq!(compute.threads, Some([8, 2, 1]));
    assert_eq!(compute.wave_size, Some(WaveSize { min: 16, max: 64, preferred: 32 }));

    let Shader { module, facts } = shader("library", FourCC::DXIL);
    assert_eq!((facts.entry_points.len(), facts.auto_binding_space), (9, Some(7)));
    let hit = entry(&facts, "hit");
    assert_eq!((hit.stage, hit.payload_size, hit.attribute_size), (Stage::ClosestHit, Some(12), Some(8)));
    let hull = entry(&facts, "hull").hull.unwrap();
    assert!(module.cx.globals[hull.patch_constant_function.unwrap()].name().contains("factors"));
    assert_eq!((hull.input_control_points, hull.output_control_points, hull.max_factor), (4, 3, 15.0));
    assert_eq!((hull.partitioning, hull.domain), (Partitioning::FractionalOdd, TessellatorDomain::Triangle));
    assert!(entry(&facts, "evaluate").root_signature.is_some());
    assert_eq!(entry(&facts, "flat").flags, ShaderFlags::FORCE_EARLY_DEPTH_STENCIL);
    let (amplify, draw) = (entry(&facts, "amplify"), entry(&facts, "draw"));
    assert_eq!((amplify.threads, amplify.payload_size), (Some([4, 1, 1]), Some(8)));
    let mesh = MeshState { max_vertices: 6, max_primitives: 5, output_topology: MeshTopology::Line };
    assert_eq!((draw.threads, draw.mesh), (Some([2, 3, 1]), Some(mesh)));
}

#[test]
fn a_node_and_its_ports() {
    let facts = shader("library", FourCC::DXIL).facts;
    let node = entry(&facts, "spread").node.as_ref().unwrap();
    assert_eq!((node.launch, node.is_program_entry), (NodeLaunch::Broadcasting, true));
    assert_eq!((&*node.id.name, node.id.index, node.local_root_arguments_index), ("start", 2, Some(5)));
    assert_eq!((node.dispatch_grid, node.max_dispatch_grid), (None, Some([8, 4, 1])));
    let grid = RecordGrid { offset: 4, component_type: ComponentType::U32, component_count: 2 };
    assert_eq!((node.inputs[0].record_size, node.inputs[0].dispatch_grid), (12, Some(grid)));
    let [leaves, tasks] = &node.outputs[..] else { panic!("the node has two outputs") };
    assert_eq!((leaves.max_records, leaves.record_size, &*leaves.target.as_ref().unwrap().name), (9, 0, "leaf"));
    assert_eq!((tasks.max_records_shared_with, tasks.array_size, tasks.allow_sparse_nodes), (Some(0), 6, true));
}

#[test]
fn annotations() {
    let Shader { module, facts } = shader("pixel", FourCC::STAT);
    let frame = facts.annotations.structs.iter().find(|it| it.fields[0].name.as_deref() == Some("rotation")).unwrap();
    assert!(module.cx.types.struct_name(frame.ty).unwrap().ends_with("Frame"));
    assert_eq!(frame.fields[0].matrix, Some(Matrix { rows: 3, columns: 3, orientation: Orientation::RowMajor }));
    let layout: Vec<_> = frame.fields.iter().map(|field| (field.cbuffer_offset.unwrap(), field.used)).collect();
    assert_eq!(layout, [(0, true), (48, true), (148, false)]);

    let structs = shader("vectors", FourCC::STAT).facts.annotations.structs;
    let packed = structs.iter().flat_map(|it| &it.fields).find(|field| !field.bit_fields.is_empty()).unwrap();
    assert_eq!(packed.bit_fields.iter().map(|part| part.bit_width.unwrap()).collect::<Vec<_>>(), [4, 12]);

    let payloads = shader("library", FourCC::DXIL).facts.annotations.payloads;
    assert_eq!(payloads.iter().map(|it| it.fields[0]).collect::<Vec<_>>(), [0x221, 0x303]);
}

#[test]
fn a_high_level_module_keeps_what_facts_do_not_model() {
    let Shader { module, facts } = Shader::load(high_level_module("library")).unwrap();
    assert_eq!((facts.phase, facts.subobjects.len()), (Phase::HighLevel, 8));
    assert!(["dx.fnprops", "dx.options"].iter().all(|name| module.cx.metadata.named(name).is_some()));
    let group = facts.subobjects.iter().find(|subobject| subobject.name == "group").unwrap();
    let [any_hit, closest_hit, intersection] = ["any", "hit", "intersect"].map(str::to_owned);
    assert_eq!(group.kind, SubobjectKind::HitGroup { geometry: 1, any_hit, closest_hit, intersection });
    assert!(Shader::load(high_level_module("pixel")).unwrap().facts.root_signature.is_some());
}

#[test]
fn an_older_validator_gets_only_the_tags_that_it_knows() {
    let mut shader = shader("pixel", FourCC::DXIL);
    shader.facts.validator = Version::new(1, 0);
    let facts = Shader::load(shader.into_module()).unwrap().facts;
    let input = &facts.entry_points[0].signatures.input[1];
    assert_eq!((input.usage_mask, input.dynamic_index_mask, &facts.view_id_state), (0, 0b111, &None));
}

#[test]
fn removed_symbols_leave_no_dangling_metadata() {
    let mut shader = shader("library", FourCC::STAT);
    let cx = &shader.module.cx;
    let variable = shader.facts.resources[ResourceClass::Sampler][0].variable(cx).unwrap();
    let (annotated, entry) = (shader.facts.annotations.functions.len(), shader.facts.entry_points.remove(0));
    shader.module.remove_symbols(&[variable], &[entry.function.unwrap()]);

    let bytes = dxil_bitcode::write(&shader.into_module());
    let Shader { module, facts } = Shader::load(dxil_bitcode::read(&bytes).unwrap()).unwrap();
    assert!(module.cx.is_undef(facts.resources[ResourceClass::Sampler][0].symbol.unwrap()));
    assert_eq!(facts.annotations.functions.len(), annotated - 1);
}
