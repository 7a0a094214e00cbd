//! `cargo xtask conform`: what DXC makes of the files that we write.

use anyhow::{Context, Result, ensure};
use dxil::container::{Container, FourCC};
use dxil::{Pipeline, bitcode};

use crate::corpus::same_parts;
use crate::dxc::{Dxc, Worker};
use crate::samples::{self, Selection};
use crate::scores::{Sheet, examine_all, same_bytes, same_lines};

/// The sections of DXC's listing that show what an application can ask about a shader.
const REFLECTION: [&str; 3] = ["; Buffer Definitions:", "; Resource Bindings:", "; Subobjects:"];

/// Put our outputs through DXC's validator, and compare them with their inputs as DXC sees both
#[derive(clap::Args)]
pub struct Outputs {
    #[command(flatten)]
    selection: Selection,
}

impl Outputs {
    /// Fails if any check does.
    pub fn run(self) -> Result<()> {
        let pipelines = samples::pipelines()?;
        examine_all(&self.selection.paths()?, |sheet, bytes| {
            Worker::with(|dxc| {
                examine(sheet, bytes, &pipelines, dxc);
                Ok(())
            })
        })
    }
}

fn examine(sheet: &mut Sheet<'_>, input: &[u8], pipelines: &[(String, Pipeline)], dxc: &mut Worker) {
    sheet.check("DXC reads rewritten bitcode as the original", || {
        samples::modules(input)?.iter().try_for_each(|(_, module)| same_module(module, dxc))
    });
    if !Container::has_magic(input) {
        return;
    }
    let is_valid = dxc.validate(input).is_ok();
    let mut reflection = None;
    let jobs = pipelines.iter().map(|(name, pipeline)| (name.as_str(), Some(pipeline)));
    for (job, pipeline) in [("as", None)].into_iter().chain(jobs) {
        let signs = format!("`{job}`: DXC validates it and signs it alike");
        if !is_valid {
            sheet.skip(&signs);
            continue;
        }
        let Some(output) = sheet.check(&signs, || {
            let output = pipeline.map_or_else(|| dxil::assemble(input), |pipeline| dxil::optimize(input, pipeline))?;
            same_bytes(&dxc.validate(&output)?, &output).context("the hash")?;
            Ok(output)
        }) else {
            continue;
        };
        sheet.check(&format!("`{job}`: root signature, subobjects and reflection are intact"), || {
            if output == input {
                return Ok(());
            }
            same_parts(input, &output, &[FourCC::RTS0])?;
            let before = reflection.get_or_insert_with(|| reflection_of(input, dxc)).as_ref();
            let before = before.map_err(|error| anyhow::anyhow!("the input: {error}"))?;
            same_lines(before.lines(), reflection_of(&output, dxc)?.lines())
        });
        if Container::parse(input).is_ok_and(|container| container.part(FourCC::ILDB).is_some()) {
            sheet.check(&format!("`{job}`: the debug module is valid"), || debug_module_is_valid(input, &output, dxc));
        }
    }
}

fn same_module(original: &[u8], dxc: &mut Worker) -> Result<()> {
    let rewritten = bitcode::write(&bitcode::read(original)?);
    if rewritten == original {
        return Ok(());
    }
    let (before, after) = (dxc.disassemble(original)?, dxc.disassemble(&rewritten)?);
    // The order of a block's predecessors is that of its use-list.
    let [before, after] = [&before, &after].map(|it| it.lines().filter_map(|line| line.split("; preds = ").next()));
    same_lines(before, after)
}

/// The [`REFLECTION`] sections of a container's listing. Each runs until two empty comments, or the code.
fn reflection_of(container: &[u8], dxc: &mut Worker) -> Result<String> {
    let listing = dxc.disassemble(container)?;
    let comments = listing.split("\ntarget ").next().unwrap_or_default();
    let sections = REFLECTION.iter().filter_map(|title| comments[comments.find(title)?..].split("\n;\n;\n; ").next());
    let lines: Vec<_> = sections.flat_map(str::lines).filter(|&line| line != ";").collect();
    ensure!(!lines.is_empty(), "DXC's listing shows no reflection");
    Ok(lines.join("\n"))
}

/// DXC's optimizer ends with LLVM's verifier, which judges debug information too.
fn debug_module_is_valid(input: &[u8], output: &[u8], dxc: &mut Worker) -> Result<()> {
    let container = Container::parse(output)?;
    let module = container.code(FourCC::ILDB)?.bitcode;
    ensure!(bitcode::read(module)?.cx.metadata.named("llvm.dbg.cu").is_some(), "it has no debug information");
    // An unchanged shader keeps the module that DXC wrote, and its verifier refuses a few of those.
    if output != input {
        dxc.optimize(module, &[])?;
    }
    Ok(())
}
