//! The maps of instrumented shaders, and the pictures, meshes and coverage files that their findings become.

use std::path::Path;

use anyhow::{Context, Result};
use dxil::instrumentation::{Export, Map, Present, Report};

use crate::files::{Input, decode_text, path};

pub fn read_map(file: &Input) -> Result<Map> {
    file.parse(|bytes| {
        Ok(Map::from_json(&decode_text(&bytes).context("this is no map; that comes first, and is JSON")?)?)
    })
}

/// The format that a file's name asks for.
pub fn export_format(path: &Path) -> Option<Export> {
    match &*path::extension(path) {
        "info" => Some(Export::Lcov),
        other => Export::from_name(other),
    }
}

/// The first of the reports that has this format; of coverage all, since LCOV's records add up.
pub fn export<'a>(reports: impl IntoIterator<Item = &'a Report>, format: Export) -> Option<Vec<u8>> {
    let mut files = reports.into_iter().filter_map(|report| report.findings.export(format));
    if format == Export::Lcov { files.reduce(|all, next| [all, next].concat()) } else { files.next() }
}
