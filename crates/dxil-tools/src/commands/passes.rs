//! `dxil passes`.

use anyhow::Result;
use dxil::analysis::{OptionKind, Pass, PassOption};
use dxil::registry::Refusal;
use dxil::{Level, Pipeline, registry};
use serde_json::{Value, json};

use crate::report;

/// List the passes, or show some with their options
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dxil passes\n  dxil passes simplifycfg\n  dxil passes -O1")]
pub struct Passes {
    /// Show these passes with their options
    #[arg(value_name = "NAME", value_parser = Entry::find)]
    named: Vec<Entry>,
    /// List the passes of this level, in the order in which they run; those of the group `lower` run only on high-level IR
    #[arg(short = 'O', value_parser = registry::level, conflicts_with = "named")]
    level: Option<Level>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

/// What a name stands for.
#[derive(Clone, Copy)]
enum Entry {
    Runs(&'static Pass),
    Refused(Refusal),
}

impl Entry {
    fn find(name: &str) -> Result<Self, registry::Error> {
        match registry::find(name) {
            Err(registry::Error::Refused(refusal)) => Ok(Self::Refused(refusal)),
            found => found.map(Self::Runs),
        }
    }

    /// Its name, group and summary.
    fn row(self) -> [String; 3] {
        match self {
            Self::Runs(pass) => [pass.name, pass.group.name(), pass.summary].map(String::from),
            Self::Refused(Refusal { name, group, reason }) => {
                [name.into(), group.to_string(), format!("Refused: {reason}")]
            }
        }
    }

    fn options(self) -> &'static [PassOption] {
        match self {
            Self::Runs(pass) => pass.options,
            Self::Refused(_) => &[],
        }
    }
}

impl Passes {
    pub fn run(self) -> Result<()> {
        let passes: Vec<Entry> = match self.level {
            Some(level) => Pipeline::from(level).steps.iter().map(|step| Entry::Runs(step.pass)).collect(),
            None if !self.named.is_empty() => self.named.clone(),
            None => {
                let mut all: Vec<_> = registry::all().collect();
                all.sort_by_key(|pass| (pass.group, pass.name));
                all.into_iter().map(Entry::Runs).chain(registry::refusals().map(Entry::Refused)).collect()
            }
        };
        report::print(if self.json {
            report::json(&passes.into_iter().map(record).collect::<Vec<_>>())?
        } else if self.named.is_empty() {
            report::table("", passes.into_iter().map(Entry::row))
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

fn details(entry: Entry) -> String {
    let [name, group, summary] = entry.row();
    let options = entry.options().iter().map(|option| {
        let (ty, default) = type_and_default(option);
        let default = if default.is_null() { String::new() } else { format!(" [default: {default}]") };
        [format!("{}=<{ty}>", option.name), format!("{}{default}", option.summary)]
    });
    format!("{name} ({group}): {summary}\n{}", report::table("  ", options))
}

fn record(entry: Entry) -> Value {
    let [name, group, summary] = entry.row();
    let options = entry.options().iter().map(|option| {
        let (ty, default) = type_and_default(option);
        json!({ "name": option.name, "type": ty, "default": default, "summary": option.summary })
    });
    json!({ "name": name, "group": group, "summary": summary, "options": options.collect::<Vec<_>>() })
}
