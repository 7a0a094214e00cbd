use dxil_container::{Container, Error, FourCC, Pdb};

use crate::{damaged, fixture, patched};

#[test]
fn a_pdb_is_paired_by_hash() {
    let pdb = Pdb::parse(&fixture("tint.pdb")).unwrap();
    assert!(pdb.describes(&Container::parse(&fixture("tint-pdb.dxil")).unwrap()));
    assert!(!pdb.describes(&Container::parse(&fixture("tint-other.dxil")).unwrap()));
}

#[test]
fn a_pdb_is_written_as_dxc_does_but_with_the_right_block_count() {
    let bytes = fixture("tint.pdb");
    assert!(Pdb::parse(&bytes).unwrap().to_bytes().unwrap() == patched(&bytes, 40, bytes.len() as u32 / 512));
}

#[test]
fn a_pdb_whose_directory_spans_blocks_reads_back() {
    let mut pdb = Pdb::parse(&fixture("tint.pdb")).unwrap();
    pdb.container.set(FourCC::PDBI, (0..50_000u32).flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    assert!(Pdb::parse(&pdb.to_bytes().unwrap()).unwrap() == pdb);
}

#[test]
fn sources_and_options_are_unpacked() {
    let sources = Pdb::parse(&fixture("tint.pdb")).unwrap().sources().unwrap().unwrap();
    let [file] = &sources.files[..] else { panic!("it has one file") };
    assert_eq!((file.name.as_str(), &file.content), ("tint.hlsl", &fixture("tint.hlsl")));
    assert!(sources.options.contains(&("D".into(), "GAIN=2".into())));
}

#[test]
fn damage_is_reported_with_its_place() {
    let bytes = fixture("tint-slim.pdb");
    let error = |bytes: &[u8]| Pdb::parse(bytes).unwrap_err().to_string();
    assert_eq!(error(&patched(&bytes, 32, 0)), "byte 32: 0 bytes is no possible size for a block");
    assert_eq!(error(&bytes[..4000]), "byte 3584: stream 5 needs 512 bytes, but only 416 are left");
    for bytes in damaged(&bytes) {
        if let Err(error) = Pdb::parse(&bytes).and_then(|pdb| pdb.sources()) {
            assert!(matches!(error, Error::NotAShaderPdb) || error.to_string().contains("byte "), "{error}");
        }
    }
}
