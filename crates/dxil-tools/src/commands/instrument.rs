//! `dxil instrument`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use dxil::analysis::OptionKind;
use dxil::instrumentation::tool::Placement;
use dxil::instrumentation::{Kind, Map, Plan, instrument};

use crate::failure::usage;
use crate::files::{Claims, Output, Role};
use crate::report;
use crate::rewrite::{Draft, Rewrite};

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
    pub fn run(self, claims: Claims) -> Result<()> {
        let mut rewriting = self.rewrite.plan(claims)?;
        for position in 0..rewriting.plan.jobs.len() {
            let place = self.place_of_map(&rewriting.plan.jobs[position].output)?;
            rewriting.plan.claim(position, Role::Map, &place)?;
        }
        let plan = Plan { placement: Placement { space: self.space, register: self.register }, ..self.plan.clone() };
        let edit = |Draft { job, program, companions, .. }: &mut Draft<'_>| {
            let (map, place) =
                (program.edit_with_sources(|shader| instrument(shader, &plan))??, self.place_of_map(&job.output)?);
            let text = (!self.quiet).then(|| summary(&map, &job.output, &place));
            companions.push((place, map.to_json().into_bytes()));
            Ok(text)
        };
        let tally = rewriting.run(edit, |_, _, text, printout| {
            printout.remarks.extend(text);
            Ok(())
        })?;
        tally.finish()
    }

    fn place_of_map(&self, shader: &Output) -> Result<Output> {
        let place = self.map.as_deref().map(Output::new).or_else(|| shader.with_added_extension("json"));
        (place.filter(|place| place.path().or(shader.path()).is_some())).ok_or_else(|| {
            usage("with the shader on standard output or a device, the map needs a file; add --map FILE")
        })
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
