use dxil_container::derive::Needs;
use dxil_container::encode;
use dxil_container::parts::{Code, CompilerVersion, PdbName, PipelineState, ProgramHeader, ShaderHash};
use dxil_container::root_signature::{
    AddressMode, DescriptorFlags, DescriptorKind, DescriptorRange, ParameterKind, Register, RootFlags,
    RootSignatureVersion, Visibility,
};
use dxil_container::{Container, Digest, FourCC, RootSignature};
use dxil_shader::Side;

use crate::{containers, damaged, fixture, patched};

fn part(file: &str, name: FourCC) -> Vec<u8> {
    Container::parse(&fixture(file)).unwrap().part(name).unwrap().to_vec()
}

#[test]
fn facts_encode_to_the_parts_that_dxc_wrote() {
    for (name, bytes) in containers() {
        let container = Container::parse(&bytes).unwrap();
        let shader = container.shader(FourCC::DXIL).unwrap();
        assert_eq!(container.part(FourCC::SFI0).unwrap(), encode::features(&shader.facts), "{name}");
        for side in Side::ALL {
            if let Some(part) = container.part(FourCC::of_signature(side)) {
                assert_eq!(part, encode::signature(&shader.facts, side), "{name}: {side:?}");
            }
        }
        if let Some(part) = container.part(FourCC::PSV0) {
            let state = encode::pipeline_state(&shader, &Needs::of(&shader));
            assert_eq!(PipelineState::parse(part).unwrap(), state, "{name}");
            assert_eq!(part, state.to_bytes(), "{name}");
        }
    }
}

#[test]
fn tied_signature_rows_follow_the_input() {
    let facts = Container::parse(&fixture("stages-vs.dxil")).unwrap().shader(FourCC::DXIL).unwrap().facts;
    let original = part("stages-vs.dxil", FourCC::OSG1);
    let swapped = |row: usize| {
        let mut part = original.clone();
        part[8 + 32 * row..][..64].rotate_left(32);
        part
    };
    // Rows 1 and 2 share a register; rows 2 and 3 do not.
    assert_eq!(encode::signature_like(&facts, Side::Output, &swapped(1)), swapped(1));
    assert_eq!(encode::signature_like(&facts, Side::Output, &swapped(2)), original);
}

#[test]
fn the_code_decides_that_a_binding_has_64_bit_atomics() {
    let bytes = fixture("atomic64.dxil");
    let mut shader = Container::parse(&bytes).unwrap().shader(FourCC::DXIL).unwrap();
    shader.facts.resources[dxil_shader::ResourceClass::Uav][0].has_atomic64_use = false;
    assert_eq!(encode::pipeline_state(&shader, &Needs::of(&shader)).bindings[0].flags.get(), 1);
}

#[test]
fn pipeline_states_differ_by_field() {
    let bytes = part("stages-cs.dxil", FourCC::PSV0);
    let expected = PipelineState::parse(&bytes).unwrap();
    assert_eq!(expected.differences(&expected), []);

    let [difference] = &PipelineState::parse(&patched(&bytes, 44, 5)).unwrap().differences(&expected)[..] else {
        panic!("one field was changed");
    };
    assert_eq!(
        [&difference.field, &difference.found, &difference.expected],
        ["the numbers of threads", "[8, 5, 2]", "[8, 4, 2]"]
    );
    let nameless = PipelineState::parse(&patched(&bytes, 52, 0)).unwrap();
    assert_eq!((nameless.entry_name.as_str(), nameless.unused_names), ("", vec!["cs".to_owned()]));

    let error = PipelineState::parse(&[&bytes[..], &[0; 4]].concat()).unwrap_err();
    assert_eq!(error.to_string(), "byte 100 of part PSV0: the content ends here, but 4 more bytes follow");
}

#[test]
fn a_root_signature_reads_as_it_was_declared() {
    let bytes = part("tint.dxil", FourCC::RTS0);
    let signature = RootSignature::parse(&bytes).unwrap();
    assert_eq!(signature.flags, RootFlags::ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT);
    let [buffer, table, constants] = &signature.parameters[..] else { panic!("it has three parameters") };
    assert!(matches!(buffer.kind, ParameterKind::Cbv(buffer) if buffer.flags == DescriptorFlags::DATA_STATIC));
    assert_eq!(constants.kind, ParameterKind::Constants { register: Register { index: 1, space: 0 }, count: 3 });
    let range = |kind, count, index, space| DescriptorRange {
        kind,
        count,
        register: Register { index, space },
        flags: DescriptorFlags::empty(),
        offset: DescriptorRange::APPEND,
    };
    let ranges =
        vec![range(DescriptorKind::Srv, 1, 1, 2), range(DescriptorKind::Uav, DescriptorRange::UNBOUNDED, 0, 0)];
    assert_eq!((table.visibility, &table.kind), (Visibility::Pixel, &ParameterKind::Table(ranges)));
    assert_eq!(signature.samplers[0].address, [AddressMode::Wrap, AddressMode::Clamp, AddressMode::Wrap]);
    assert_eq!(signature.to_bytes(), bytes);

    // Version 1.0 drops the flags of one root descriptor and two ranges.
    let older = RootSignature { version: RootSignatureVersion::V1_0, ..signature.clone() }.to_bytes();
    assert_eq!(older.len(), bytes.len() - 12);
    assert_eq!(RootSignature::parse(&older).unwrap().parameters[1..], signature.parameters[1..]);
    let error = RootSignature::parse(&patched(&bytes, 0, 9)).unwrap_err();
    assert_eq!(error.to_string(), "byte 0 of part RTS0: 9 is no version that root signatures have");
}

#[test]
fn the_small_parts_are_read_and_written() {
    let bytes = part("tint-pdb.dxil", FourCC::DXIL);
    let code = Code::parse(FourCC::DXIL, &bytes).unwrap();
    assert_eq!(code.header, ProgramHeader { stage: 0, shader_model: (6, 0), dxil_version: (1, 0) });
    assert_eq!(code.to_bytes(), bytes);
    let hash = ShaderHash { includes_source: false, digest: Digest::md5(code.bitcode) };
    assert_eq!(hash.to_bytes(), part("tint-pdb.dxil", FourCC::HASH));
    assert_eq!(PdbName("tint.pdb".into()).to_bytes().unwrap(), part("tint-pdb.dxil", FourCC::ILDN));
    assert_eq!(PdbName::parse(&part("tint-debug.dxil", FourCC::ILDN)).unwrap(), PdbName::of_hash(hash.digest));

    let bytes = part("rays.dxil", FourCC::VERS);
    let version = CompilerVersion::parse(&bytes).unwrap();
    assert_eq!((version.version, version.to_bytes()), ((1, 9), bytes));
}

#[test]
fn damaged_parts_are_refused_or_read_whole() {
    for bytes in damaged(&part("tint.dxil", FourCC::RTS0)) {
        if let Ok(signature) = RootSignature::parse(&bytes) {
            assert_eq!(RootSignature::parse(&signature.to_bytes()).unwrap().parameters, signature.parameters);
        }
    }
    for bytes in damaged(&part("stages-hs.dxil", FourCC::PSV0)) {
        if let Ok(state) = PipelineState::parse(&bytes) {
            assert_eq!(PipelineState::parse(&state.to_bytes()).unwrap().differences(&state), []);
        }
    }
}
