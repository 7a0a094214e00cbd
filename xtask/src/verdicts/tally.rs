//! Comparing two verdicts, and counting how they came out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::panic::catch_unwind;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;
use dxil::validator::{Options, Rule};

use super::stricter::excuse;
use crate::dxc::{Dxc, Failure, Worker};

#[derive(Default)]
struct Counts {
    outcomes: BTreeMap<String, usize>,
    notes: BTreeMap<&'static str, usize>,
    rules: BTreeSet<Rule>,
    differences: Vec<String>,
}

/// The comparisons of one kind of input.
pub struct Tally<'a> {
    title: &'static str,
    keep: Option<&'a Path>,
    counts: Mutex<Counts>,
}

impl<'a> Tally<'a> {
    pub fn new(title: &'static str, keep: Option<&'a Path>) -> Self {
        Self { title, keep, counts: Mutex::default() }
    }

    fn counts(&self) -> std::sync::MutexGuard<'_, Counts> {
        self.counts.lock().expect("nothing panics under the lock")
    }

    /// Notes a case that gives nothing to compare.
    pub fn skip(&self, reason: &str) {
        *self.counts().outcomes.entry(format!("not compared: {reason}")).or_default() += 1;
    }

    /// Notes something about a case that is compared all the same.
    pub fn note(&self, remark: &'static str) {
        *self.counts().notes.entry(remark).or_default() += 1;
    }

    /// Compares the verdicts on a container. Returns whether both accept it.
    pub fn compare(&self, name: &str, container: &[u8], dxc: &mut Worker) -> Result<bool> {
        self.compare_with(name, container, dxc.validate(container).err())
    }

    /// Compares our verdict on a file of any format with what DXC made of it.
    pub fn compare_with(&self, name: &str, input: &[u8], theirs: Option<Failure>) -> Result<bool> {
        let (errors, ours) = match catch_unwind(|| dxil::validate(input, Options::default())) {
            Ok(Ok(report)) => (report.diagnostics.clone(), report.diagnostics.first().map(|_| report.to_string())),
            Ok(Err(unreadable)) => (Vec::new(), Some(unreadable.to_string())),
            Err(_) => return self.differ(name, input, "we panic"),
        };
        let outcome = match (&ours, &theirs) {
            (None, None) => "both accept".to_owned(),
            (Some(_), Some(Failure::Crashed(_))) => "DXC crashes, we refuse".to_owned(),
            (Some(_), Some(Failure::Rejected { message, .. })) if is_bare(message) => {
                "DXC gives a bare code, we refuse".to_owned()
            }
            (Some(_), Some(_)) => "both refuse".to_owned(),
            (None, Some(failure)) => return self.differ(name, input, &format!("we accept, but {failure}")),
            (Some(reason), None) => match excuse(input, &errors) {
                Some(excuse) => format!("only we refuse, as documented: {excuse}"),
                None => return self.differ(name, input, &format!("DXC accepts, but {reason}")),
            },
        };
        let mut counts = self.counts();
        *counts.outcomes.entry(outcome).or_default() += 1;
        counts.rules.extend(errors.iter().map(|error| error.rule));
        Ok(ours.is_none())
    }

    fn differ(&self, name: &str, input: &[u8], how: &str) -> Result<bool> {
        if let Some(folder) = self.keep {
            let stem = name.split(' ').next().unwrap_or_default().replace(['/', '\\', ':'], "_");
            fs::create_dir_all(folder)?;
            fs::write(folder.join(stem).with_added_extension("dxil"), input)?;
        }
        let excerpt: Vec<_> = how.lines().take(3).collect();
        self.counts().differences.push(format!("{name}\n    {}", excerpt.join("\n    ")));
        Ok(false)
    }

    /// Prints the counts and each difference that has no known reason, and returns how many those are.
    pub fn print(self) -> usize {
        let mut counts = self.counts();
        let total = counts.outcomes.values().sum::<usize>() + counts.differences.len();
        println!("{}: {total} cases, breaking {} of {} rules", self.title, counts.rules.len(), Rule::ALL.len());
        counts.outcomes.iter().for_each(|(outcome, count)| println!("{count:8} {outcome}"));
        println!("{:8} differ", counts.differences.len());
        counts.notes.iter().for_each(|(remark, count)| println!("  ({count} {remark})"));
        counts.differences.sort();
        counts.differences.iter().for_each(|difference| println!("  {difference}"));
        counts.differences.len()
    }
}

fn is_bare(message: &str) -> bool {
    message.trim_matches(['\0', '\n']).trim_start_matches("Validation failed.").is_empty()
}
