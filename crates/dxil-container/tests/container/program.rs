use dxil_container::parts::{Code, PdbName};
use dxil_container::{Container, DebugInput, DebugOutput, Digest, Error, FourCC, Pdb, Program, SaveOptions, Saved};
use dxil_ir::{BinaryOp, InstData, Op};
use dxil_shader::debug::DebugInfo;

use crate::{containers, fixture};

fn load(name: &str) -> Program {
    Program::load(&fixture(name)).unwrap()
}

fn with_pdb(container: &[u8], pdb: &[u8]) -> Result<Program, Error> {
    Program::load_with(container, DebugInput::Pdb(Pdb::parse(pdb).unwrap()))
}

fn save(program: Program, debug: DebugOutput, pdb_name: Option<&str>) -> Saved {
    let options = SaveOptions { debug, pdb_name: pdb_name.map(str::to_owned) };
    program.finalize(&options).unwrap().into_signed().unwrap()
}

fn save_as_input(program: Program) -> Saved {
    save(program, DebugOutput::AsInput, None)
}

/// Turns the shader's first multiplication into an addition.
fn edited(mut program: Program) -> Program {
    let (_, body) = program.shader_mut().module.bodies.iter_mut().next().unwrap();
    let product = body.all_insts().find(|&inst| body[inst].op == Op::Binary(BinaryOp::FMul)).unwrap();
    body.set_data(product, InstData { op: Op::Binary(BinaryOp::FAdd), ..body[product] });
    program
}

fn part_names(bytes: &[u8]) -> Vec<FourCC> {
    Container::parse(bytes).unwrap().parts.iter().map(|part| part.name).collect()
}

fn resource_names(program: &Program) -> Vec<&str> {
    program.shader().facts.resources.iter().map(|resource| resource.name.as_str()).collect()
}

fn main_source(program: &Program) -> Vec<u8> {
    DebugInfo::new(&program.shader().module.cx).sources().next().unwrap().text.to_vec()
}

const RESOURCE_NAMES: [&str; 3] = ["albedo", "Material", "bilinear"];

#[test]
fn an_unchanged_shader_comes_out_as_it_went_in() {
    for (name, mut bytes) in containers() {
        bytes.extend(b"and what follows");
        assert!(save_as_input(Program::load(&bytes).unwrap()).container == bytes, "{name}");
    }
}

#[test]
fn encoding_afresh_gives_the_parts_that_dxc_wrote() {
    for (name, bytes) in containers() {
        let mut program = Program::load(&bytes).unwrap();
        program.mark_changed();
        let saved = save_as_input(program).container;
        assert_eq!(part_names(&saved), part_names(&bytes), "{name}");
        let (ours, theirs) = (Container::parse(&saved).unwrap(), Container::parse(&bytes).unwrap());
        // DXC writes its debug modules with use-list orders, which are not kept.
        let comparable = theirs.parts.iter().filter(|part| ![FourCC::ILDB, FourCC::PRIV].contains(&part.name));
        for part in comparable {
            assert!(ours.part(part.name) == Some(&part.data), "{name}: {}", part.name);
        }
    }
}

#[test]
fn an_edit_reaches_every_copy_and_loses_nothing() {
    let mut input = Container::parse(&fixture("tint-debug.dxil")).unwrap().into_owned();
    input.set(FourCC::PRIV, b"odd".as_slice());
    let saved = save_as_input(edited(Program::load(&input.to_bytes().unwrap()).unwrap())).container;

    let output = Container::parse(&saved).unwrap();
    let hash = Digest::md5(output.code(FourCC::DXIL).unwrap().bitcode);
    assert_ne!(hash, input.shader_hash().unwrap().digest);
    assert_eq!(output.shader_hash().unwrap().digest, hash);
    assert_eq!(output.pdb_name().unwrap(), Some(PdbName::of_hash(hash)));
    assert_eq!(output.part(FourCC::PRIV), input.part(FourCC::PRIV));
    assert_eq!(output.part(FourCC::RTS0), input.part(FourCC::RTS0));
    assert_eq!(main_source(&Program::load(&saved).unwrap()), fixture("tint.hlsl"));
    assert_eq!(resource_names(&Program::load_with(&saved, DebugInput::Strip).unwrap()), RESOURCE_NAMES);
}

#[test]
fn a_stale_debug_module_is_refused_unless_it_is_stripped() {
    let (plain, other) = (fixture("tint.dxil"), fixture("tint-other.dxil"));
    let mut container = Container::parse(&plain).unwrap();
    container.set(FourCC::ILDB, Container::parse(&other).unwrap().part(FourCC::ILDB).unwrap().to_vec());
    let bytes = container.to_bytes().unwrap();

    let message = Program::load(&bytes).unwrap_err().to_string();
    assert!(message.contains("`main`") && message.contains("--debug strip"), "{message}");
    assert!(save_as_input(Program::load_with(&bytes, DebugInput::Strip).unwrap()).container == plain);
}

#[test]
fn a_debug_module_with_other_bindings_is_stale() {
    let mut rebound = load("tint.dxil");
    rebound.shader_mut().facts.resources.iter_mut().next().unwrap().binding.space = 7;
    let (rebound, debug) = (save_as_input(rebound).container, fixture("tint-debug.dxil"));
    let mut container = Container::parse(&debug).unwrap();
    container.set(FourCC::DXIL, Container::parse(&rebound).unwrap().part(FourCC::DXIL).unwrap().to_vec());
    assert!(matches!(Program::load(&container.to_bytes().unwrap()), Err(Error::StaleDebugInfo(_))));
}

#[test]
fn a_pdb_follows_its_shader() {
    let saved = save_as_input(edited(with_pdb(&fixture("tint-pdb.dxil"), &fixture("tint.pdb")).unwrap()));
    let file = saved.pdb.unwrap();
    assert_eq!(file.name, "tint.pdb");
    assert_eq!(part_names(&saved.container), part_names(&fixture("tint-pdb.dxil")));
    assert_eq!(main_source(&with_pdb(&saved.container, &file.bytes).unwrap()), fixture("tint.hlsl"));
    assert!(matches!(with_pdb(&saved.container, &fixture("tint.pdb")), Err(Error::WrongPdb { .. })));
}

#[test]
fn a_changed_shader_stops_naming_a_pdb_that_was_left_behind() {
    let saved = save_as_input(edited(load("tint-pdb.dxil"))).container;
    let container = Container::parse(&saved).unwrap();
    assert_eq!(container.pdb_name().unwrap(), Some(PdbName::of_hash(container.shader_hash().unwrap().digest)));
}

#[test]
fn debug_information_moves_with_its_sources() {
    for change in [|program| program, edited] {
        let apart = save(change(load("tint-debug.dxil")), DebugOutput::AsInput, Some("apart.pdb"));
        assert!(!part_names(&apart.container).contains(&FourCC::ILDB));
        assert_eq!(Container::parse(&apart.container).unwrap().pdb_name().unwrap().unwrap().0, "apart.pdb");
        assert_eq!(main_source(&with_pdb(&apart.container, &apart.pdb.unwrap().bytes).unwrap()), fixture("tint.hlsl"));

        let paired = with_pdb(&fixture("tint-pdb.dxil"), &fixture("tint.pdb")).unwrap();
        let joined = save(change(paired), DebugOutput::Embed, None);
        assert_eq!(joined.pdb, None);
        assert_eq!(main_source(&Program::load(&joined.container).unwrap()), fixture("tint.hlsl"));

        let stripped = save(change(load("tint-private.dxil")), DebugOutput::Strip, None).container;
        assert_eq!(part_names(&stripped), part_names(&fixture("tint-pdb.dxil")));
    }
}

#[test]
fn a_pdb_in_private_data_is_brought_up_to_date() {
    let program = Program::load(&save_as_input(edited(load("tint-private.dxil"))).container).unwrap();
    assert!(program.pdb().unwrap().describes(program.container()));
}

#[test]
fn a_pdb_without_a_debug_module_keeps_its_reflection_and_sources() {
    let old = fixture("tint-slim.pdb");
    let saved = save_as_input(edited(with_pdb(&fixture("tint-slim.dxil"), &old).unwrap()));
    let (new, container) =
        (Pdb::parse(&saved.pdb.unwrap().bytes).unwrap(), Container::parse(&saved.container).unwrap());
    assert!(new.describes(&container) && new.container.part(FourCC::STAT) == container.part(FourCC::STAT));
    assert_eq!(new.sources().unwrap(), Pdb::parse(&old).unwrap().sources().unwrap());
}

#[test]
fn a_pdb_needs_debug_information() {
    let options = SaveOptions { pdb_name: Some("tint.pdb".into()), ..SaveOptions::default() };
    assert!(matches!(load("tint.dxil").finalize(&options), Err(Error::NoDebugInfo)));
}

#[test]
fn a_bare_module_carries_the_root_signature_subobjects_and_reflection() {
    for (name, part) in [("tint.dxil", FourCC::RTS0), ("rays.dxil", FourCC::RDAT)] {
        let original = load(name);
        let saved = save_as_input(Program::from_module(original.clone().into_module()).unwrap()).container;
        let program = Program::load(&saved).unwrap();
        assert_eq!(program.container().part(part), original.container().part(part), "{name}");
        assert_eq!(resource_names(&program), resource_names(&original), "{name}");
    }
}

#[test]
fn an_unsigned_container_has_no_hash() {
    let saved = load("tint.dxil").finalize(&SaveOptions::default()).unwrap().into_unsigned().unwrap();
    assert_eq!(Container::parse(&saved.container).unwrap().digest, Digest::UNSIGNED);
}

#[test]
fn the_validator_is_shown_what_the_dxil_part_holds() {
    for (name, bytes) in containers() {
        for is_changed in [false, true] {
            let mut program = Program::load(&bytes).unwrap();
            program.edit(|_| ((), is_changed));
            let finalized = program.finalize(&SaveOptions::default()).unwrap();
            let bitcode = dxil_bitcode::write(&finalized.shader().clone().into_module());
            assert!(bitcode == finalized.container().code(FourCC::DXIL).unwrap().bitcode, "{name}");
        }
    }
}

#[test]
fn reflection_of_other_bindings_is_carried_as_it_is() {
    let (other, plain) = (fixture("rays.dxil"), fixture("tint.dxil"));
    let (other, mut container) = (Container::parse(&other).unwrap(), Container::parse(&plain).unwrap());
    container.set(FourCC::STAT, other.part(FourCC::STAT).unwrap());
    let saved = save_as_input(edited(Program::load(&container.to_bytes().unwrap()).unwrap())).container;
    assert!(Container::parse(&saved).unwrap().part(FourCC::STAT) == other.part(FourCC::STAT));
}

#[test]
fn a_damaged_module_is_named_by_its_part() {
    let mut container = Container::parse(&fixture("tint.dxil")).unwrap().into_owned();
    let code = container.code(FourCC::STAT).unwrap();
    container.set(FourCC::STAT, Code { bitcode: &code.bitcode[..200], ..code }.to_bytes());
    let message = Program::load(&container.to_bytes().unwrap()).unwrap_err().to_string();
    assert!(message.starts_with("in the module in part STAT: "), "{message}");
}
