//! `dxil instrument`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use dxil::analysis::OptionKind;
use dxil::instrumentation::tool::Placement;
use dxil::instrumentation::{Kind, Map, Plan, instrument};

use crate::failure::usage;
use crate::files::Output;
use crate::report;
use crate::rewrite::{Rewrite, Rewritten};

/// Make a shader report on itself, and write the map that says what to bind and how to decode it
#[derive(clap::Args)]
#[command(after_help = help())]
pub struct Instrument {
    /// Kinds, each followed by its options as KEY=VALUE, all separated by commas
    #[arg(value_name = "KIND")]
    plan: Plan,
    #[command(flatten)]
    rewrite: Rewrite,
    /// Bind the buffers in this register space [default: the first free one from 1000 on]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..0xffff_fff0))]
    space: Option<u32>,
    /// Bind the first buffer to this u register, and others to those after it
    #[arg(long, value_name = "N", default_value_t = 0)]
    register: u32,
    /// Write the map to this file [default: OUT with .json added]
    #[arg(long, value_name = "FILE", conflicts_with = "out_dir")]
    map: Option<PathBuf>,
    /// Do not say what to bind
    #[arg(short, long)]
    quiet: bool,
}

impl Instrument {
    pub fn run(self) -> Result<()> {
        if self.rewrite.uses_stdout() && self.map.as_deref().is_none_or(|map| Output::new(map) == Output::Stdout) {
            return Err(usage("with the shader on standard output, the map needs a file; add --map FILE"));
        }
        if let Some(map) = &self.map
            && self.rewrite.plan()?.iter().any(|job| job.has_shader_at(map))
        {
            return Err(usage(format!("the map would replace the shader {}", map.display())));
        }
        let plan = Plan { placement: Placement { space: self.space, register: self.register }, ..self.plan.clone() };
        let batch =
            self.rewrite.run(|_, program| Ok(program.edit_with_sources(|shader| instrument(shader, &plan))??))?;
        for Rewritten { output, result: map, .. } in &batch.done {
            let beside = || output.path().map(|path| path.with_added_extension("json"));
            let place = Output::new(&self.map.clone().or_else(beside).context("the map has nowhere to go")?);
            place.write(map.to_json().as_bytes())?;
            if !self.quiet {
                report::remark(&summary(map, output, &place));
            }
        }
        batch.finish()
    }
}

fn summary(map: &Map, shader: &Output, place: &Output) -> String {
    let mut text = format!("{shader}: the map is {place}\n");
    for (entry, buffer) in map.instruments.iter().flat_map(|entry| entry.buffers.iter().map(move |it| (entry, it))) {
        let (kind, size) = (entry.layout.kind(), report::count(buffer.size as usize));
        let content = if buffer.presets.is_empty() { "zeroed bytes" } else { "bytes, filled as the map says," };
        _ = write!(text, "  {kind}: bind {size} {content} to u{}, space{}", buffer.register, buffer.space);
        text.extend(buffer.root_parameter.map(|position| format!(" (root parameter {position})")));
        text.push('\n');
    }
    text.extend(map.notes.iter().map(|note| format!("  note: {note}\n")));
    text
}

fn help() -> String {
    let rows = Kind::ALL.iter().flat_map(|kind| {
        let options = kind.options().iter().map(|option| {
            let value = match option.kind {
                OptionKind::Bool(_) => String::new(),
                OptionKind::Int(default @ 1..) => format!("={default}"),
                OptionKind::Text(_) => "=TEXT".to_owned(),
                _ => "=N".to_owned(),
            };
            [format!("  {}{value}", option.name), format!("  {}", option.summary)]
        });
        [[kind.to_string(), kind.summary().to_owned()]].into_iter().chain(options)
    });
    format!(
        "Kinds:\n{}\nExamples:\n  dxil instrument overdraw,width=1920,height=1080 shader.dxil -o counting.dxil\n  \
        dxil instrument trace,x=3,y=1 shader.dxil -o traced.dxil --space 7",
        report::table("  ", rows)
    )
}
