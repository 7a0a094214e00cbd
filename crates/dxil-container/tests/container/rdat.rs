use dxil_container::derive::Needs;
use dxil_container::{Container, FourCC, rdat};
use dxil_shader::SubobjectKind;

use crate::{containers, damaged, fixture};

fn part_of(name: &str) -> Vec<u8> {
    Container::parse(&fixture(name)).unwrap().part(FourCC::RDAT).unwrap().to_vec()
}

#[test]
fn the_part_is_written_as_dxc_wrote_it() {
    let mut libraries = 0;
    let unsigned = ("graph-link.bin".to_owned(), fixture("graph-link.bin"));
    for (name, bytes) in containers().into_iter().chain([unsigned]) {
        let container = Container::parse(&bytes).unwrap();
        let Some(part) = container.part(FourCC::RDAT) else { continue };
        let mut shader = container.shader(FourCC::DXIL).unwrap();
        shader.facts.subobjects = rdat::read_subobjects(part).unwrap();
        assert_eq!(rdat::write(&shader, &Needs::of(&shader)), part, "{name}");
        libraries += 1;
    }
    assert!(libraries >= 5);
}

#[test]
fn subobjects_are_read_in_order() {
    let subobjects = rdat::read_subobjects(&part_of("graph.dxil")).unwrap();
    let names: Vec<&str> = subobjects.iter().map(|subobject| subobject.name.as_str()).collect();
    assert_eq!(names, ["config", "bindings", "record", "surface", "pairing", "sizes", "depth"]);
    let exports = vec!["hit".to_owned(), "surface".to_owned()];
    assert_eq!(subobjects[4].kind, SubobjectKind::ExportsAssociation { subobject: "record".to_owned(), exports });
    assert_eq!(subobjects[5].kind, SubobjectKind::ShaderConfig { max_payload_size: 4, max_attribute_size: 8 });
}

#[test]
fn damage_is_an_error_with_its_place() {
    let part = part_of("graph-v1.6.dxil");
    for length in 0..part.len() {
        assert!(rdat::read_subobjects(&part[..length]).is_err(), "cut to {length} bytes");
    }
    let errors: Vec<_> = damaged(&part).filter_map(|part| rdat::read_subobjects(&part).err()).collect();
    assert!(errors.len() > 50 && errors.iter().all(|error| error.to_string().contains("of part RDAT")));
}
