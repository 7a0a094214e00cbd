//! Mesh output. `meshes.yaml` runs two amplification groups, each of which launches 1x2 mesh groups.

use dxil_instrument::mesh::{GroupId, Identity, MeshOutput, Meshes, Number};
use dxil_instrument::{Decoded, Findings, Instrument, Shortfall, Words};
use dxil_shader::Shader;

use crate::support::{buffers, instrumented, load, passes, reports, reserved, run, text, validated};

const PAYLOAD: &str = "hlsl-dxil-PIX-add-tid-to-as-payload";
const OUTPUT: &str = "hlsl-dxil-pix-meshshader-output-instrumentation";

fn after(name: &str, list: &str) -> Shader {
    let mut shader = load(name);
    passes(&mut shader, list).unwrap();
    validated(&shader)
}

/// What the mesh shader, which is the last of `shaders`, logs in DXC's layout.
fn logged(pipeline: &str, shaders: &[&Shader], size: u32) -> Decoded<Meshes> {
    let mut extra = [(reserved(0), vec![0; size as usize])];
    run(pipeline, &[shaders, &[&load("meshes.ps.dxil")]].concat(), &mut extra);
    let entry = &shaders.last().unwrap().facts.entry_points[0];
    MeshOutput::new(entry, size, Identity::Flat).decode(&[Words(&extra[0].1)]).unwrap()
}

#[test]
fn d31_every_output_of_every_group_is_logged_and_the_picture_stays() {
    let names = ["meshes.as.dxil", "meshes.ms.dxil", "meshes.ps.dxil"];
    let ((amplification, _), (mesh, map)) =
        (instrumented(names[0], "mesh-output"), instrumented(names[1], "mesh-output"));
    let shaders = [&amplification, &mesh, &load(names[2])];
    let report = &reports("meshes.yaml", &shaders, &map)[0];
    let Findings::MeshOutput(found) = &report.findings else { panic!("{report}") };

    let groups =
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| GroupId::Exact { amplification: [x, 0, 0], mesh: [0, y, 0] });
    assert_eq!(found.meshes.iter().map(|mesh| mesh.group).collect::<Vec<_>>(), groups);
    let last = &found.meshes[3];
    assert_eq!((last.counts, last.position(1)), (Some([3, 2]), Some([2.0, 1.0, 0.0, 2.0])));
    assert_eq!(last.vertices[&1]["SIGN0"], [Some(Number::Integer(-1))]);
    assert_eq!(last.vertices[&1]["WEIGHT0"], [Some(Number::Float(0.5))]);
    let faces: Vec<_> = last.primitives.values().map(|it| (&it.indices[..], it.is_culled)).collect();
    assert_eq!(faces, [(&[0, 2, 1][..], false), (&[0, 1, 2][..], true)]);
    assert!(found.obj().ends_with("o 1,0,0/0,1,0\nv 0.5 0.5 0\nv 1 0.5 0\nv 0.5 1 0\nf 10 12 11\n"));

    let picture = run("meshes.yaml", &names.map(load).each_ref(), &mut []).remove(0).data;
    assert!(picture[0].iter().any(|&byte| byte != 0));
    assert_eq!(run("meshes.yaml", &shaders, &mut buffers(&map))[0].data, picture);
}

#[test]
fn d30_records_past_64_kib_are_kept_and_an_overflow_spoils_none() {
    let with_size = |size: u32| {
        let mesh = after("meshes.ignoring.dxil", &format!("{OUTPUT},UAVSize={size},dispatchArgY=2"));
        logged("meshes.many.yaml", &[&mesh], size)
    };
    let whole = with_size(1 << 20);
    assert_eq!((whole.findings.meshes.len(), whole.overflow), (200, None));
    assert!(whole.findings.meshes.iter().all(|mesh| mesh.drawn().count() == 2 && mesh.counts.is_none()));

    let (group_bytes, part) = (18 * 32 + 2 * 28, with_size(65536 + 1000));
    let needed = 65536 + 200 * group_bytes;
    assert_eq!(part.overflow, Some(Shortfall::Overflowed { needed, options: format!("size={needed}") }));
    assert_eq!(part.findings.meshes[0], whole.findings.meshes[0]);

    let error = passes(&mut load("meshes.ms.dxil"), &format!("{OUTPUT},UAVSize=8192")).unwrap_err();
    assert_eq!(error.0, "option `UAVSize` takes 65540 to 2147483648, not 8192");
}

#[test]
fn d32_d33_both_payloads_grow_and_a_shader_that_ignores_its_own_still_logs() {
    let amplification = after("meshes.as.dxil", PAYLOAD);
    let listing = text(&amplification);
    assert!(listing.find("call void @dx.op.barrier").unwrap() < listing.find("load float").unwrap());
    for name in ["meshes.ms.dxil", "meshes.ignoring.dxil"] {
        let mesh = after(name, &format!("{OUTPUT},expand-payload=1"));
        assert_eq!([&amplification, &mesh].map(|shader| shader.facts.entry_points[0].payload_size), [Some(32); 2]);
        let meshes = logged("meshes.yaml", &[&amplification, &mesh], 1 << 20).findings.meshes;
        let groups =
            [(0, 0), (0, 1), (64, 0), (64, 1)].map(|(amplification, mesh)| GroupId::Flat { amplification, mesh });
        assert_eq!(meshes.iter().map(|mesh| mesh.group).collect::<Vec<_>>(), groups, "{name}");
    }
}

#[test]
fn d14_d32_a_full_payload_or_another_stage_is_refused() {
    let error = |name| passes(&mut load(name), PAYLOAD).unwrap_err().0;
    assert_eq!(error("meshes.large.dxil"), "there is no room in the payload: it would take 16392 of 16384 bytes");
    assert_eq!(error("rays.dxil"), "extending the payload is for as shaders, and this is a library");
}

#[test]
fn both_shaders_declare_the_same_size_whatever_the_alignment() {
    let size = |name| instrumented(name, "mesh-output").0.facts.entry_points[0].payload_size;
    assert_eq!(["meshes.wide.dxil", "meshes.as.dxil", "meshes.ignoring.dxil"].map(size), [Some(32); 3]);
}

#[test]
fn neither_payload_grows_when_the_groups_are_not_to_be_told_apart() {
    let size = |name| instrumented(name, "mesh-output,amplified=0").0.facts.entry_points[0].payload_size;
    assert_eq!(["meshes.as.dxil", "meshes.ms.dxil"].map(size), [Some(16); 2]);
}
