//! Loading fixtures, running passes and pipelines, and validating.

use dxil_analysis::{PassError, Session, Step};
use dxil_container::{Program, SaveOptions};
use dxil_exec::pipeline::{Buffer, Pipeline};
use dxil_exec::{Options, Slot};
use dxil_instrument::tool::RESERVED_SPACE;
use dxil_instrument::{Map, PASSES, Report, instrument};
use dxil_shader::{ResourceClass, Shader};

/// A file of `tests/shaders`.
pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/shaders/{name}", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

/// The shader in a container or, for a name that ends in `.ll`, in text.
pub fn load(name: &str) -> Shader {
    match name.ends_with(".ll") {
        true => Shader::load(dxil_text::parse_bytes(&fixture(name)).unwrap()).unwrap(),
        false => Program::load_with(&fixture(name), dxil_container::DebugInput::Embedded).unwrap().into_shader(),
    }
}

/// Runs passes, given as `NAME[,KEY=VALUE]...` between spaces, and gives their report.
pub fn passes(shader: &mut Shader, list: &str) -> Result<String, PassError> {
    let mut session = Session::default();
    for text in list.split_whitespace() {
        let mut pieces = text.split(',');
        let name = pieces.next().unwrap();
        let mut step = Step::from(*PASSES.iter().find(|pass| pass.name == name).expect(name));
        for (key, value) in pieces.map(|piece| piece.split_once('=').unwrap()) {
            let option = step.pass.options.iter().find(|option| option.name == key).expect(key);
            step.options.set(option, value).map_err(|error| PassError(error.to_string()))?;
        }
        session.run(shader, &step)?;
        dxil_ir::verify(&shader.module).unwrap();
    }
    Ok(session.report)
}

/// The shader as it is read from its container, which has to be valid.
pub fn validated(shader: &Shader) -> Shader {
    dxil_ir::verify(&shader.module).unwrap();
    let finalized = Program::from_shader(shader.clone()).finalize(&SaveOptions::default()).unwrap();
    let report = dxil_validate::validate_finalized(&finalized);
    assert!(report.is_valid(), "{report}");
    let container = finalized.into_signed().unwrap().container;
    Program::load_with(&container, dxil_container::DebugInput::Embedded).unwrap().into_shader()
}

/// A fixture with the kinds of `plan`, validated, and its map after a round trip through JSON.
pub fn instrumented(name: &str, plan: &str) -> (Shader, Map) {
    let mut shader = load(name);
    let map = instrument(&mut shader, &plan.parse().unwrap()).unwrap();
    assert_eq!(Map::from_json(&map.to_json()).unwrap(), map);
    (validated(&shader), map)
}

/// The listing of a shader's code.
pub fn text(shader: &Shader) -> String {
    dxil_text::print(&shader.module)
}

/// A `u` register in the space of DXC's passes.
pub fn reserved(register: u32) -> Slot {
    Slot::Register { class: ResourceClass::Uav, space: RESERVED_SPACE, register }
}

/// The buffers that a map lists, as they start.
pub fn buffers(map: &Map) -> Vec<(Slot, Vec<u8>)> {
    let slot = |space, register| Slot::Register { class: ResourceClass::Uav, space, register };
    map.buffers().map(|buffer| (slot(buffer.space, buffer.register), buffer.initial_content())).collect()
}

/// Runs a pipeline file with `extra` buffers, and gives its own.
pub fn run(pipeline: &str, shaders: &[&Shader], extra: &mut [(Slot, Vec<u8>)]) -> Vec<Buffer> {
    let pipeline = Pipeline::parse(str::from_utf8(&fixture(pipeline)).unwrap()).unwrap();
    pipeline.run_with(shaders, &Options::default(), extra).unwrap().buffers
}

/// Runs a pipeline file, one of whose shaders has `map`, and decodes.
pub fn reports(pipeline: &str, shaders: &[&Shader], map: &Map) -> Vec<Report> {
    let mut extra = buffers(map);
    run(pipeline, shaders, &mut extra);
    map.decode(&extra.into_iter().map(|(_, bytes)| bytes).collect::<Vec<_>>()).unwrap()
}

/// Little-endian words.
pub fn words(bytes: &[u8]) -> Vec<u32> {
    dxil_instrument::Words(bytes).starting_at(0).collect()
}
