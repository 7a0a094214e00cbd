use dxil_container::{Container, Digest, FourCC};

use crate::{containers, fixture, patched};

fn error(bytes: &[u8]) -> String {
    Container::parse(bytes).unwrap_err().to_string()
}

#[test]
fn signing_gives_the_bytes_that_dxc_wrote() {
    let mut endings = [false; 2];
    for (name, bytes) in containers().into_iter().filter(|(name, _)| name != "tint-private.dxil") {
        let container = Container { digest: Digest::UNSIGNED, ..Container::parse(&bytes).unwrap() };
        assert!(container.to_signed_bytes().unwrap() == bytes, "{name}");
        endings[usize::from((bytes.len() - 20) % 64 < 56)] = true;
    }
    assert_eq!(endings, [true; 2], "the hash has two endings, and the fixtures must meet both");
}

#[test]
fn every_truncation_is_refused() {
    let bytes = fixture("stages-cs.dxil");
    assert!((0..bytes.len()).all(|length| Container::parse(&bytes[..length]).is_err()));
    assert_eq!(error(&bytes[..100]), "byte 100: the file is cut short: it ends here, but declares 1688 bytes");
}

#[test]
fn damage_is_named_by_its_place() {
    let bytes = fixture("stages-cs.dxil");
    assert_eq!(error(b"float4 main()"), "byte 0: this is not a shader container, which starts with `DXBC`");
    assert_eq!(error(&patched(&bytes, 20, 2)), "byte 20: the container's version is 2, and only 1 exists");
    assert_eq!(error(&patched(&bytes, 24, 8)), "byte 24: 8 bytes is no possible size for a container");
    assert!(error(&patched(&bytes, 28, u32::MAX)).starts_with("byte 32: the table of parts needs"));
    assert_eq!(error(&patched(&bytes, 32, 60)), "byte 56: part 0 must start here, but the table puts it at byte 60");
    assert_eq!(error(&patched(&bytes, 60, 5000)), "byte 56: part SFI0 declares 5000 bytes, but only 1624 are left");
}

#[test]
fn dxbc_is_told_from_dxil() {
    let mut container = Container::default();
    let error = |container: &Container| container.code(FourCC::DXIL).unwrap_err().to_string();
    assert_eq!(error(&container), "the container has no DXIL part (code)");
    container.set(FourCC::SHEX, vec![0; 8]);
    assert!(error(&container).starts_with("part SHEX is DXBC (shader model 5 or older), not DXIL"));
}

#[test]
fn new_parts_go_where_dxc_puts_them() {
    let bytes = fixture("tint-debug.dxil");
    let original = Container::parse(&bytes).unwrap();
    let mut rebuilt = Container::default();
    original.parts.iter().rev().for_each(|part| rebuilt.set(part.name, part.data.clone()));
    assert!(rebuilt.parts == original.parts);
}
