//! `dxil validate`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use console::style;
use dxil::container::{Container, Pdb};
use dxil::validator::{Diagnostic, Options, Report, Severity};
use serde::Serialize;

use crate::batch::{Printout, Threads};
use crate::failure;
use crate::files::{Input, Inputs, PdbSource};
use crate::options::Reporting;
use crate::report::{self, JsonList, count};

/// Check shaders against the rules that Direct3D relies on, and say what to do about each that is broken
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dxil validate shader.dxil\n  dxil validate shaders/ --pdb-in symbols/ --json")]
pub struct Validate {
    #[command(flatten)]
    inputs: Inputs,
    /// Find the source lines of a stripped shader in this PDB, or in the one in this folder that has its hash
    #[arg(long, value_name = "FILE|DIR")]
    pdb_in: Option<PathBuf>,
    /// Do not look for what is valid but breaks on some drivers
    #[arg(long)]
    no_lints: bool,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Verdict {
    input: String,
    valid: bool,
    /// Why the rules could not be asked at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    unreadable: Option<String>,
    #[serde(flatten)]
    report: Report,
}

impl Validate {
    pub fn run(self) -> Result<()> {
        let (inputs, pdbs) = (self.inputs.find(None)?, self.pdb_in.as_deref().map(PdbSource::new));
        let judge = |input: &Input, printout: &mut Printout| {
            let (report, unreadable) = match self.examine(input, pdbs.as_ref(), &mut printout.remarks) {
                Ok(report) => (report, None),
                Err(error) if self.reporting.json => (Report::default(), Some(format!("{error:#}"))),
                Err(error) => return Err(error),
            };
            Ok(Verdict {
                input: input.to_string(),
                valid: unreadable.is_none() && report.is_valid(),
                unreadable,
                report,
            })
        };
        let (mut records, mut all_valid) = (JsonList::default(), true);
        let tally = self.threads.run(&inputs, judge, |_, verdict, printout| {
            all_valid &= verdict.valid;
            if self.reporting.json {
                printout.results = records.next(&verdict)?;
            } else if !self.reporting.quiet || !verdict.report.diagnostics.is_empty() {
                printout.results = text(&verdict);
            }
            Ok(())
        })?;
        if self.reporting.json {
            report::print(records.end())?;
        }
        tally.finish().and(failure::verdict(all_valid))
    }

    /// A PDB only gives source lines, so the verdict does not wait for the right one.
    fn examine(&self, input: &Input, pdbs: Option<&PdbSource>, remarks: &mut String) -> Result<Report> {
        let bytes = input.read()?;
        let pdb = pdbs.and_then(|pdbs| {
            let found = matching_pdb(pdbs, &Container::parse(&bytes).ok()?);
            found
                .inspect_err(|error| *remarks += &format!("warning: {input}: judged without a PDB: {error:#}\n"))
                .ok()?
        });
        Ok(dxil::validate(&bytes, Options { lints: !self.no_lints, pdb: pdb.as_ref() })?)
    }
}

fn matching_pdb(pdbs: &PdbSource, container: &Container) -> Result<Option<Pdb>> {
    let Some((pdb, path)) = pdbs.find(container)? else { return Ok(None) };
    ensure!(pdb.describes(container), "{} is another shader's PDB", path.display());
    Ok(Some(pdb))
}

fn text(Verdict { input, valid, report, .. }: &Verdict) -> String {
    let counts = [Severity::Error, Severity::Warning].map(|severity| match report.count(severity) {
        0 => String::new(),
        1 => format!(", 1 {severity}"),
        number => format!(", {} {severity}s", count(number)),
    });
    let diagnostics: String =
        report.diagnostics.iter().map(|diagnostic| format!("{input}: {}\n", coloured(diagnostic))).collect();
    let verdict = if *valid { style("valid").green() } else { style("not valid").red() };
    format!("{diagnostics}{input}: {verdict}{}\n", counts.concat())
}

/// A diagnostic starts with its severity.
fn coloured(diagnostic: &Diagnostic) -> String {
    let label = style(diagnostic.severity).bold();
    let label = if diagnostic.severity == Severity::Error { label.red() } else { label.yellow() };
    diagnostic.to_string().replacen(&diagnostic.severity.to_string(), &label.to_string(), 1)
}
