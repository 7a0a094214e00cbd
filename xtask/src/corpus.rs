//! `cargo xtask corpus`: what has to hold for every shader, as far as it can be checked without DXC.

use anyhow::{Context, Result, bail, ensure};
use dxil::container::{Container, DebugInput, Digest, FourCC};
use dxil::{Pipeline, bitcode, text};

use crate::equiv;
use crate::lower::{Case, Checks, Outcome};
use crate::samples::{self, Selection};
use crate::scores::{Sheet, examine_all, same_bytes, same_lines};

/// The files whose every byte we reproduce: DXC's release output, without debug information.
const EXACT_FORM: &str = ".o3.dxil";

/// The parts that follow from the code alone. `RDAT` is derived too, but is the only home of subobjects.
const DERIVED: [FourCC; 6] = [FourCC::SFI0, FourCC::ISG1, FourCC::OSG1, FourCC::PSG1, FourCC::PSV0, FourCC::HASH];

/// Check that shaders load, survive round trips and every pipeline, and are encoded as DXC encodes them
#[derive(clap::Args)]
pub struct Corpus {
    #[command(flatten)]
    selection: Selection,
    /// Sets of inputs on which each output is compared with its input
    #[arg(long, default_value_t = 4)]
    trials: u32,
}

impl Corpus {
    /// Fails if any check does.
    pub fn run(self) -> Result<()> {
        let pipelines = samples::pipelines()?;
        examine_all(&self.selection.paths()?, |sheet, bytes| {
            examine(sheet, bytes, &pipelines, self.trials);
            Ok(())
        })
    }
}

fn examine(sheet: &mut Sheet<'_>, bytes: &[u8], pipelines: &[(String, Pipeline)], trials: u32) {
    let Some(modules) = sheet.check("file loads", || {
        dxil::load(bytes, DebugInput::Embedded)?;
        samples::modules(bytes)
    }) else {
        return;
    };
    for (part, module) in modules {
        let place = || part.map_or("bitcode".to_owned(), |part| part.to_string());
        sheet.check("module survives bitcode", || through_bitcode(&module).with_context(place));
        sheet.check("module survives text", || through_text(&module).with_context(place));
    }
    if let Some(case) = Case::of(sheet.path) {
        lower(sheet, &case, trials);
    }
    if !Container::has_magic(bytes) {
        return;
    }
    if sheet.path.to_string_lossy().ends_with(EXACT_FORM) {
        sheet.check("`as` reproduces the DXIL part", || same_parts(bytes, &dxil::assemble(bytes)?, &[FourCC::DXIL]));
        sheet.check("finalize reproduces derived parts and hash", || rederive(bytes));
    }
    sheet.check("`as` changes nothing the second time", || {
        let once = dxil::assemble(bytes)?;
        same_file(&once, &dxil::assemble(&once)?)
    });
    for (name, pipeline) in pipelines {
        let output = sheet.check(&format!("`{name}` gives a file that loads"), || {
            let output = dxil::optimize(bytes, pipeline)?;
            dxil::load(&output, DebugInput::Embedded)?;
            Ok(output)
        });
        let check = format!("`{name}` changes no result");
        match output.map(|output| equiv::does_the_same(bytes, &output, trials)) {
            Some(Some(verdict)) => drop(sheet.check(&check, || verdict)),
            Some(None) => sheet.skip(&check),
            None => {}
        }
    }
}

fn lower(sheet: &mut Sheet<'_>, case: &Case, trials: u32) {
    let check = format!("`-{:?}` lowers high-level IR to a shader like DXC's", case.level);
    match case.examine(&Checks { trials, verify_each: true, ..Checks::default() }) {
        Ok(Outcome::Refused(_)) => sheet.skip(&check),
        outcome => drop(sheet.check(&check, || match outcome? {
            Outcome::Failed { check, detail } => bail!("{check}: {detail}"),
            _ => Ok(()),
        })),
    }
}

fn through_bitcode(original: &[u8]) -> Result<()> {
    let module = bitcode::read(original)?;
    let written = bitcode::write(&module);
    if written == original {
        return Ok(());
    }
    let again = bitcode::read(&written)?;
    same_lines(text::print(&module).lines(), text::print(&again).lines())?;
    same_bytes(&written, &bitcode::write(&again))
}

/// To text, and on through bitcode, whose writer would notice a module that only prints right.
fn through_text(original: &[u8]) -> Result<()> {
    let listing = text::print(&bitcode::read(original)?);
    let again = bitcode::read(&bitcode::write(&text::parse(&listing)?))?;
    same_lines(listing.lines(), text::print(&again).lines())
}

/// Takes the derived parts away, so that none can be carried over, and expects the whole file back.
fn rederive(original: &[u8]) -> Result<()> {
    let mut container = Container::parse(original)?;
    DERIVED.into_iter().for_each(|part| container.remove(part));
    container.digest = Digest::UNSIGNED;
    same_file(original, &dxil::assemble(&container.to_bytes()?)?)
}

fn same_file(expected: &[u8], actual: &[u8]) -> Result<()> {
    let names =
        |bytes| Ok::<Vec<_>, anyhow::Error>(Container::parse(bytes)?.parts.iter().map(|part| part.name).collect());
    let (expected_names, actual_names) = (names(expected)?, names(actual)?);
    ensure!(expected_names == actual_names, "the parts were {expected_names:?}, and are {actual_names:?}");
    same_parts(expected, actual, &expected_names)?;
    same_bytes(expected, actual)
}

/// Fails unless two containers agree in these parts, or lack them alike.
pub(crate) fn same_parts(expected: &[u8], actual: &[u8], names: &[FourCC]) -> Result<()> {
    let (expected, actual) = (Container::parse(expected)?, Container::parse(actual)?);
    names.iter().try_for_each(|&name| {
        same_bytes(expected.part(name).unwrap_or_default(), actual.part(name).unwrap_or_default()).context(name)
    })
}
