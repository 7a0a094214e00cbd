//! Cases after public bug reports: `NAME.hlsl`, whose first line has DXC's arguments, and `NAME.yaml`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::Test;
use super::tools::{Tools, succeed};

pub fn find(folder: &Path, level: &str, we_lower: bool) -> Result<Vec<Test>> {
    let index =
        fs::read_to_string(folder.join("index.tsv")).with_context(|| format!("{}: index.tsv", folder.display()))?;
    let mut rows = index.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let title = format!("reference at {level}");
    let column = rows.next().and_then(|titles| titles.iter().position(|&it| it == title));
    let column = column.with_context(|| format!("index.tsv has no column '{title}'"))?;
    let test = |row: Vec<&str>| {
        let path = folder.join(row[0]).with_extension("hlsl");
        let exclusion = match row.get(column) {
            _ if !path.with_extension("yaml").is_file() => Some("has no pipeline"),
            Some(&"right") => None,
            _ if we_lower => None,
            _ => Some("DXC is wrong"),
        };
        Ok(Test { name: row[0].to_owned(), text: fs::read_to_string(&path)?, path, exclusion })
    };
    rows.map(test).collect()
}

pub fn run(test: &Test, level: &str, tools: &Tools) -> Result<()> {
    let options =
        test.text.lines().next().and_then(|line| line.strip_prefix("// dxc:")).context("no '// dxc:' line")?;
    let shader = tools.scratch(&test.name, level)?.join("shader.dxil");
    let files = ["-Fo", &shader.to_string_lossy(), &test.path.to_string_lossy()].map(str::to_owned);
    tools.compile(
        &test.text,
        level,
        &options.split_whitespace().map(str::to_owned).chain(files).collect::<Vec<_>>(),
    )?;
    succeed(tools.run().arg("--quiet").arg(test.path.with_extension("yaml")).arg(shader))
}
