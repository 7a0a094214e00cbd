//! `dxil decode`.

use std::path::PathBuf;

use anyhow::Result;
use dxil::instrumentation::Report;

use crate::failure::{usage, verdict};
use crate::files::{Claims, Output, Role, path};
use crate::findings::{export, export_format, read_map};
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
    pub fn run(self, mut claims: Claims) -> Result<()> {
        let (file, inputs) = (claims.input(&self.map), Vec::from_iter(self.buffers.iter().map(|it| claims.input(it))));
        let output = claims.output(self.output.as_deref(), Role::Report)?;
        let (map, buffers) =
            (read_map(&file)?, inputs.iter().map(|input| input.parse(Ok)).collect::<Result<Vec<_>>>()?);
        let reports = map.decode(&buffers).map_err(|error| file.blame(error.into()))?;
        report::remark_each("warning", reports.iter().flat_map(|report| &report.warnings));

        let is_json = self.json || output.path().is_some_and(|path| path::extension(path) == "json");
        output.write(match output.path().and_then(export_format) {
            Some(format) => {
                export(&reports, format).ok_or_else(|| usage(format!("no kind in the map gives .{format}")))?
            }
            None if is_json => report::json(&reports)?.into_bytes(),
            None => text(&reports).into_bytes(),
        })?;
        if output != Output::Stdout {
            report::remark_each("incomplete", reports.iter().flat_map(|report| &report.shortfalls));
        }
        verdict(reports.iter().all(Report::is_clean))
    }
}

fn text(reports: &[Report]) -> String {
    match reports {
        [only] => only.to_string(),
        _ => reports.iter().map(|report| format!("== {}\n{report}", report.kind)).collect(),
    }
}
