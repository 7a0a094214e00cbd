//! `dxil dap`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use dxil::debugger::dap::{Launched, serve};
use serde::Deserialize;
use serde_json::Value;

use super::debug::Target;

/// Serve `dxil debug` to an editor: the Debug Adapter Protocol, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "The editor starts this command. Its launch configuration has the options of `dxil debug`.\n\n\
    Examples:\n  { \"request\": \"launch\", \"pipeline\": \"test.yaml\", \"shaders\": [\"blur.dxil\"], \"thread\": [3, 1, 0] }\n  \
    { \"request\": \"launch\", \"trace\": [\"traced.dxil.json\", \"buffer.bin\"] }")]
pub struct Dap {}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Launch {
    #[serde(flatten)]
    target: Target,
    cwd: Option<PathBuf>,
    source_root: Option<PathBuf>,
}

impl Dap {
    pub fn run(self) -> Result<()> {
        let mut launch = |arguments: &Value| launch(arguments).map_err(|error| format!("{error:#}"));
        serve(&mut io::stdin().lock(), &mut io::stdout().lock(), &mut launch).context("cannot talk to the editor")
    }
}

fn launch(arguments: &Value) -> Result<Launched> {
    let Launch { mut target, cwd, source_root } =
        Launch::deserialize(arguments).context("the launch configuration is wrong")?;
    let cwd = std::path::absolute(cwd.as_deref().unwrap_or(Path::new(".")))?;
    target.start_from(&cwd);
    let recording = target.record(&mut Default::default())?;

    let beside = target.files().filter_map(|file| Some(file.parent()?.to_owned()));
    let folders: Vec<_> =
        source_root.map(|root| cwd.join(root)).into_iter().chain([cwd.clone()]).chain(beside).collect();
    let paths = recording.program().files.iter().map(|file| locate(&file.name, &file.lines, &folders)).collect();
    Ok(Launched { recording, paths })
}

/// The file under one of `folders` whose path ends most like `name`. One that has been edited since would mislead.
fn locate(name: &str, lines: &[String], folders: &[PathBuf]) -> Option<PathBuf> {
    let steps: Vec<_> = name.split(['/', '\\']).collect();
    let ends = (0..steps.len()).map(|first| steps[first..].join("/"));
    let is_same = |path: &PathBuf| {
        let bytes = path.is_file().then(|| fs::read(path).ok()).flatten();
        bytes.is_some_and(|it| String::from_utf8_lossy(&it).trim_start_matches('\u{feff}').lines().eq(lines))
    };
    let mut candidates = ends.flat_map(|end| folders.iter().map(move |folder| folder.join(&end)));
    candidates.find(is_same).and_then(|path| std::path::absolute(path).ok())
}
