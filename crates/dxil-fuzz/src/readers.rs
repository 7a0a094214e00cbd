//! The targets that read shaders, their parts, and options.

use std::hint::black_box;

use dxil::container::{Container, Digest, FourCC, Pdb, RootSignature};
use dxil::instrumentation::Plan;
use dxil::{Assignment, DebugInput, Format, Level, Log, Pipeline, validator};

use crate::seeds::SUBJECTS;
use crate::{accept, dice, fixtures, pipelines, shaders};

/// A container, bitcode or text. The first line of a text may name passes, as in the tests of passes.
pub fn shader(input: &[u8]) -> Option<()> {
    let random = &mut dice(input);
    validate(input, None)?;
    match random.u8(..8) {
        0 | 1 => drop(accept(dxil::disassemble(input, None))),
        2 => drop(accept(dxil::describe(input))),
        3 if Format::from_magic(input) == Some(Format::Container) => drop(accept(dxil::sign(input))),
        3 => drop(accept(dxil::dxopt::run(input, &["-S"], &mut String::new()))),
        _ => {}
    }
    let program = accept(dxil::load(input, DebugInput::Embedded))?;
    let lists = str::from_utf8(input).ok().and_then(|text| text.lines().next()?.strip_prefix("; passes:"));
    let own = lists.and_then(|lists| random.choice(lists.split('|').collect::<Vec<_>>()));
    // Few inputs get this far, so each goes two ways.
    shaders::exercise(program.clone(), None, random);
    shaders::exercise(program, own.and_then(|list| list.parse().ok()), random);
    Some(())
}

/// A PDB, with the fixture that it describes.
pub fn pdb(input: &[u8]) -> Option<()> {
    let (pdb, random) = (accept(Pdb::parse(input))?, &mut dice(input));
    accept(pdb.sources());
    accept(if random.bool() { dxil::describe(input).map(drop) } else { dxil::disassemble(input, None).map(drop) });
    let mut strippeds = ["/tint-pdb.dxil", "/tint-slim.dxil", "/packing.apart.dxil", "fixtures/stripped.dxil"]
        .into_iter()
        .flat_map(fixtures::all);
    let shader = strippeds.find(|shader| Container::parse(shader).is_ok_and(|container| pdb.describes(&container)))?;
    validate(shader, Some(&pdb))?;
    shaders::exercise(accept(dxil::load(shader, DebugInput::Pdb(pdb)))?, None, random);
    Some(())
}

/// The content of an `RTS0` part, which is put into a fixture.
pub fn root_signature(input: &[u8]) -> Option<()> {
    let random = &mut dice(input);
    let name = random.choice(["/tint.dxil", "/paint.rooted.dxil", "/mistakes.rooted.dxil", "run/lookup.dxil"])?;
    let mut container = Container::parse(fixtures::file(name)).ok()?;
    container.set(FourCC::RTS0, input);
    container.digest = Digest::default();
    let bytes = container.to_bytes().ok()?;
    validate(&bytes, None)?;
    black_box(accept(RootSignature::parse(input))?.to_bytes());

    let mut program = accept(dxil::load(&bytes, DebugInput::Embedded))?;
    match random.u8(..4) {
        0 => drop(accept(dxil::describe(&bytes)).and(accept(dxil::disassemble(&bytes, None)))),
        1 => drop(pipelines::execute(fixtures::file("run/lookup.yaml"), vec![program.into_shader()], random)),
        2 => drop(shaders::instrument(&mut program, random).and_then(|()| shaders::save(program, random))),
        _ => drop(shaders::exercise(program, None, random)),
    }
    Some(())
}

/// Passes, `dxopt`'s arguments, kinds of instrumentation or assignments: whatever the text can be read as.
pub fn options(input: &[u8]) -> Option<()> {
    let (text, random) = (str::from_utf8(input).ok()?, &mut dice(input));
    let subject = fixtures::file(random.choice(SUBJECTS)?);
    let arguments: Vec<_> = text.split_whitespace().collect();
    let assignments = arguments.iter().map(|it| accept(it.parse::<Assignment>())).collect::<Option<Vec<_>>>();
    if let Some(plan) = accept(text.trim().parse::<Plan>()) {
        accept(dxil::instrument(subject, &plan));
    } else if let Some(pipeline) = accept(text.parse::<Pipeline>()).filter(|_| random.bool()) {
        accept(dxil::optimize(subject, &pipeline));
    } else if accept(dxil::dxopt::pipeline(&arguments)).is_some() {
        accept(dxil::dxopt::run(subject, &arguments, &mut String::new()));
    } else {
        let subject = random.choice(["specialize/cs_6_0.dxil", "specialize/cs_6_7.dxil", "specialize/lib_6_6.dxil"])?;
        let (assignments, mut program) = (assignments?, dxil::load(fixtures::file(subject), DebugInput::Strip).ok()?);
        accept(Pipeline::from(Level::O1).specialize(&mut program, &assignments, &mut Log::default()))?;
        shaders::save(program, random);
    }
    Some(())
}

fn validate(input: &[u8], pdb: Option<&Pdb>) -> Option<String> {
    accept(dxil::validate(input, validator::Options { lints: true, pdb })).map(|report| report.to_string())
}
