//! Counting how many files pass each check.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use rayon::prelude::*;

use crate::samples;

/// How many failures of one check are printed, and how much of each.
const SHOWN: usize = 12;
const LINES_SHOWN: usize = 4;

#[derive(Default)]
struct Score {
    passed: usize,
    skipped: usize,
    failures: Vec<String>,
}

/// The outcomes of checks on one file.
pub struct Sheet<'a> {
    /// The file.
    pub path: &'a Path,
    scores: Vec<(String, Score)>,
}

impl Sheet<'_> {
    /// Runs one check, and gives its result if it passes. A panic is a failure.
    pub fn check<T>(&mut self, name: &str, check: impl FnOnce() -> Result<T>) -> Option<T> {
        let result = catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|_| Err(anyhow!("panic")));
        let failures = result.as_ref().err().map(|error| format!("{}: {error:#}", self.path.display()));
        let score = Score { passed: result.is_ok().into(), failures: failures.into_iter().collect(), skipped: 0 };
        self.scores.push((name.to_owned(), score));
        result.ok()
    }

    /// Runs a check that answers whether it could be made.
    pub fn check_if_possible(&mut self, name: &str, check: impl FnOnce() -> Result<bool>) {
        if self.check(name, check) == Some(false) {
            self.scores.pop();
            self.skip(name);
        }
    }

    /// Notes that a check cannot be made.
    pub fn skip(&mut self, name: &str) {
        self.scores.push((name.to_owned(), Score { skipped: 1, ..Score::default() }));
    }
}

/// Lets `examine` fill in a sheet for each file, on all cores, and prints the totals. Fails if any check does.
pub fn examine_all(paths: &[PathBuf], examine: impl Fn(&mut Sheet<'_>, &[u8]) -> Result<()> + Sync) -> Result<()> {
    let fill = |path: &PathBuf| {
        let mut sheet = Sheet { path, scores: Vec::new() };
        examine(&mut sheet, &samples::read(path)?)?;
        Ok(sheet.scores)
    };
    let mut totals = BTreeMap::<String, Score>::new();
    for (name, score) in paths.par_iter().map(fill).collect::<Result<Vec<_>>>()?.into_iter().flatten() {
        let total = totals.entry(name).or_default();
        total.passed += score.passed;
        total.skipped += score.skipped;
        total.failures.extend(score.failures);
    }
    println!("{} files\n{:>7} {:>7} {:>7}", paths.len(), "passed", "failed", "skipped");
    for (name, Score { passed, skipped, failures }) in &totals {
        println!("{passed:7} {:7} {skipped:7}  {name}", failures.len());
        for failure in failures.iter().take(SHOWN) {
            println!("        {}", failure.lines().take(LINES_SHOWN).collect::<Vec<_>>().join("\n          "));
        }
    }
    let failed: usize = totals.values().map(|score| score.failures.len()).sum();
    ensure!(failed == 0, "{failed} checks failed");
    Ok(())
}

/// Fails with the first line in which two texts differ.
pub fn same_lines<'a>(expected: impl Iterator<Item = &'a str>, actual: impl Iterator<Item = &'a str>) -> Result<()> {
    let (expected, actual): (Vec<_>, Vec<_>) = (expected.collect(), actual.collect());
    match (0..expected.len().max(actual.len())).find(|&line| expected.get(line) != actual.get(line)) {
        None => Ok(()),
        Some(line) => {
            let [expected, actual] = [expected, actual].map(|lines| lines.get(line).copied().unwrap_or("(the end)"));
            bail!("a line differs\n- {expected:.300}\n+ {actual:.300}")
        }
    }
}

/// Fails with the first offset at which two strings of bytes differ.
pub fn same_bytes(expected: &[u8], actual: &[u8]) -> Result<()> {
    let offset = || expected.iter().zip(actual).take_while(|(expected, actual)| expected == actual).count();
    ensure!(expected == actual, "byte {} differs, of {} and now {}", offset(), expected.len(), actual.len());
    Ok(())
}
