//! What all kinds share: placement, root signatures, plans and maps.

use dxil_container::RootSignature;
use dxil_container::root_signature::RootFlags;
use dxil_instrument::tool::{Placement, Tool};
use dxil_instrument::{Error, Map, Plan, instrument};
use dxil_shader::{ShaderFlags, SubobjectKind};

use crate::support::{instrumented, load, passes, validated};

const HITS: &str = "hlsl-dxil-add-pixel-hit-instrmentation,rt-width=4,num-pixels=8";

#[test]
fn d1_d2_flags_are_derived_and_no_declaration_is_left_unused() {
    let (shader, _) = instrumented("paint.dxil", "overdraw");
    assert!(shader.facts.flags.contains(ShaderFlags::RAW_AND_STRUCTURED_BUFFERS));

    let mut shader = load("paint.dxil");
    passes(&mut shader, "hlsl-dxil-reduce-msaa-to-single hlsl-dxil-constantColor").unwrap();
    let count = |shader: &dxil_shader::Shader| shader.module.cx.globals.functions().count();
    assert_eq!(count(&validated(&shader)), count(&load("paint.dxil")));
}

#[test]
fn d4_the_root_signature_grows_and_lets_the_stage_in() {
    let (shader, map) = instrumented("paint.rooted.dxil", "overdraw");
    let signature = RootSignature::parse(shader.facts.root_signature.as_ref().unwrap()).unwrap();
    assert_eq!((signature.parameters.len(), signature.flags), (2, RootFlags::empty()));
    let buffer = map.buffers().next().unwrap();
    assert_eq!((buffer.space, buffer.register, buffer.root_parameter), (1001, 0, Some(1)));

    let error = instrument(&mut load("paint.full.dxil"), &"overdraw".parse().unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "there is no room in the root signature: it would take 65 of 64 words");
}

#[test]
fn d4_every_global_subobject_gets_every_buffer() {
    let mut shader = load("rooted.dxil");
    let mut tool = Tool::new(&mut shader, Placement::default()).unwrap();
    for name in ["one", "two"] {
        let buffer = tool.add_buffer(name, 4).unwrap();
        tool.writer(buffer, tool.functions()[0]);
    }
    assert_eq!(tool.buffers[1].space, 1001);
    let subobjects = validated(&shader).facts.subobjects;
    let sizes = subobjects.iter().filter_map(|subobject| match &subobject.kind {
        SubobjectKind::RootSignature { serialized, .. } => Some(RootSignature::parse(serialized).unwrap()),
        _ => None,
    });
    assert_eq!(sizes.map(|signature| signature.parameters.len()).collect::<Vec<_>>(), [3, 1, 4]);
}

#[test]
fn d5_two_passes_never_share_a_register() {
    let error = passes(&mut load("paint.dxil"), &format!("{HITS} {HITS}")).unwrap_err();
    assert!(error.0.starts_with("u0 in space 4294967294 is taken by `PIX_CountUAV_Handle`"), "{error}");

    let mut shader = load("paint.dxil");
    passes(&mut shader, &format!("{HITS} {HITS},register=1")).unwrap();
    validated(&shader);
}

#[test]
fn mistakes_in_a_plan_name_the_choices() {
    let advice = |text: &str| text.parse::<Plan>().unwrap_err().to_string();
    assert!(advice("overdrew").starts_with("there is no kind `overdrew`; the choices are "));
    assert!(advice("overdraw,wide=3").contains("the choices are width=, height="));
    assert_eq!(advice("overdraw,width=wide"), "option `width` takes a whole number, not `wide`");
}

#[test]
fn a_map_of_a_later_release_or_with_other_buffers_is_refused() {
    let error = Map::from_json("\u{feff}{\"version\": 2}").unwrap_err();
    assert!(error.to_string().ends_with("it has version 2, and this release reads up to 1"));
    let (_, map) = instrumented("paint.dxil", "overdraw");
    assert_eq!(map.decode(&[[0; 4]; 2]).unwrap_err(), Error::BufferCount { expected: 1, found: 2 });
}

#[test]
fn what_follows_a_buffer_is_not_decoded_and_gets_a_warning_unless_it_is_zero() {
    let (_, map) = instrumented("access.dxil", "non-uniform");
    for (filler, warnings) in [(0, 0), (0xff, 1)] {
        let bytes = [map.buffers().next().unwrap().initial_content(), vec![filler; 64]].concat();
        let report = map.decode(&[bytes]).unwrap().remove(0);
        assert_eq!((report.is_clean(), report.warnings.len()), (true, warnings), "{report}");
    }
}

#[test]
fn buffers_in_the_wrong_order_are_refused() {
    let (_, map) = instrumented("rays.dxil", "ray-log,rays=1");
    assert_eq!(map.decode(&[&[0; 52][..], &[0; 4]]).unwrap_err(), Error::BufferOrder(1, 2));
    assert!(map.decode(&[[0; 52]; 2]).unwrap()[0].is_clean());
}

#[test]
fn an_incomplete_report_says_so_first() {
    let (_, map) = instrumented("mistakes.dxil", "bounds");
    assert!(map.decode(&[[0; 4]]).unwrap()[0].to_string().starts_with("incomplete: the buffer is truncated"));
}
