//! `dxil decode`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dxil::instrumentation::{Export, Map, Present, Report};

use crate::failure::{Failure, usage};
use crate::files::{Input, Output};
use crate::report;

/// Turn what an instrumented shader wrote into a report or a picture
#[derive(clap::Args)]
#[command(
    after_help = "The status is 1 if a buffer overflowed or is truncated, or if the shader did something wrong.\n\n\
    Examples:\n  dxil decode traced.dxil.json buffer.bin\n  dxil decode counting.dxil.json buffer.bin -o heat.png"
)]
pub struct Decode {
    /// The map that `dxil instrument` wrote
    map: PathBuf,
    /// The bytes that were read back: a file for each buffer of the map, in its order
    #[arg(value_name = "BUFFER", required = true)]
    buffers: Vec<PathBuf>,
    /// Write to this file: a heat map for .png, meshes for .obj, coverage for .lcov or .info, else the report
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Give the report as JSON [default for OUT.json]
    #[arg(long)]
    json: bool,
}

impl Decode {
    pub fn run(self) -> Result<()> {
        let file = Input::new(&self.map);
        let read_map = || {
            let text = String::from_utf8(file.read()?).context("this is no map; that comes first, and is JSON")?;
            Ok(Map::from_json(&text)?)
        };
        let map = read_map().map_err(|error| file.blame(error))?;
        let inputs = self.buffers.iter().map(|path| Input::new(path));
        let buffers = inputs.map(|input| input.read().map_err(|error| input.blame(error)));
        let reports = map.decode(&buffers.collect::<Result<Vec<_>>>()?).map_err(|error| file.blame(error.into()))?;

        let warnings = reports.iter().flat_map(|report| &report.warnings);
        report::remark(&warnings.map(|warning| format!("warning: {warning}\n")).collect::<String>());

        let output = self.output.as_deref().map_or(Output::Stdout, Output::new);
        let is_json = self.json || output.path().is_some_and(|path| extension(path) == "json");
        let format = output.path().and_then(export_format);
        let bytes = match format {
            Some(format) => {
                export(&reports, format).ok_or_else(|| usage(format!("no kind in the map gives .{format}")))?
            }
            None if is_json => report::json(&reports)?.into_bytes(),
            None => text(&reports).into_bytes(),
        };
        let written = output.write(&bytes);
        if output != Output::Stdout {
            let shortfalls = reports.iter().flat_map(|report| &report.shortfalls);
            report::remark(&shortfalls.map(|shortfall| format!("incomplete: {shortfall}\n")).collect::<String>());
        }
        match written {
            // The verdict stands even if nobody reads the report.
            Err(error) if !matches!(error.downcast_ref(), Some(Failure::ClosedPipe)) => Err(error),
            _ if !reports.iter().all(Report::is_clean) => Err(Failure::Reported.into()),
            written => written,
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The format that a file's name asks for.
pub fn export_format(path: &Path) -> Option<Export> {
    match &*extension(path) {
        "info" => Some(Export::Lcov),
        other => Export::from_name(other),
    }
}

/// The first of the reports that has this format; of coverage all, since LCOV's records add up.
pub fn export<'a>(reports: impl IntoIterator<Item = &'a Report>, format: Export) -> Option<Vec<u8>> {
    let mut files = reports.into_iter().filter_map(|report| report.findings.export(format));
    if format == Export::Lcov { files.reduce(|all, next| [all, next].concat()) } else { files.next() }
}

fn text(reports: &[Report]) -> String {
    match reports {
        [only] => only.to_string(),
        _ => reports.iter().map(|report| format!("== {}\n{report}", report.kind)).collect(),
    }
}
