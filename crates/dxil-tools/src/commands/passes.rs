//! `dxil passes`.

use anyhow::Result;
use dxil::analysis::{OptionKind, Pass, PassOption};
use dxil::{Level, registry};
use serde_json::{Value, json};

use crate::report;

/// List the passes, or show some with their options
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dxil passes\n  dxil passes simplifycfg\n  dxil passes -O1")]
pub struct Passes {
    /// Show these passes with their options
    #[arg(value_name = "NAME", value_parser = registry::find)]
    named: Vec<&'static Pass>,
    /// List the passes of this level, in the order in which they run
    #[arg(short = 'O', value_parser = registry::level, conflicts_with = "named")]
    level: Option<Level>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

impl Passes {
    pub fn run(self) -> Result<()> {
        let passes: Vec<&Pass> = match self.level {
            Some(level) => level.pipeline().iter().map(|step| step.pass).collect(),
            None if !self.named.is_empty() => self.named.clone(),
            None => {
                let mut all: Vec<_> = registry::all().collect();
                all.sort_by_key(|pass| (pass.group, pass.name));
                all
            }
        };
        report::print(if self.json {
            report::json(&passes.into_iter().map(record).collect::<Vec<_>>())?
        } else if self.named.is_empty() {
            report::table("", passes.iter().map(|pass| [pass.name, pass.group.name(), pass.summary].map(String::from)))
        } else {
            passes.into_iter().map(details).collect()
        })
    }
}

fn type_and_default(option: &PassOption) -> (&'static str, Value) {
    match option.kind {
        OptionKind::Bool(default) => ("bool", default.into()),
        OptionKind::Int(default) => ("int", default.into()),
        OptionKind::Float(default) => ("float", default.into()),
        OptionKind::Text(default) => ("text", default.into()),
        OptionKind::Ignored => ("any", Value::Null),
    }
}

fn details(pass: &Pass) -> String {
    let options = pass.options.iter().map(|option| {
        let (ty, default) = type_and_default(option);
        let default = if default.is_null() { String::new() } else { format!(" [default: {default}]") };
        [format!("{}=<{ty}>", option.name), format!("{}{default}", option.summary)]
    });
    format!("{} ({}): {}\n{}", pass.name, pass.group, pass.summary, report::table("  ", options))
}

fn record(pass: &Pass) -> Value {
    let options = pass.options.iter().map(|option| {
        let (ty, default) = type_and_default(option);
        json!({ "name": option.name, "type": ty, "default": default, "summary": option.summary })
    });
    json!({ "name": pass.name, "group": pass.group.name(), "summary": pass.summary, "options": options.collect::<Vec<_>>() })
}
