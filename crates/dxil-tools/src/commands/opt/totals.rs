//! What the passes did to a whole batch, added up as it goes.

use std::time::Duration;

use dxil::StepRecord;
use indicatif::BinaryBytes;

use crate::files::{Job, Output};
use crate::report::{self, count};
use crate::rewrite::Sizes;

#[derive(Default)]
pub struct Totals {
    shaders: usize,
    first_output: Option<Output>,
    sizes: Sizes,
    steps: Vec<StepRecord>,
}

impl Totals {
    pub fn add(&mut self, job: &Job, sizes: Sizes, steps: &[StepRecord]) {
        self.shaders += 1;
        self.first_output.get_or_insert_with(|| job.output.clone());
        self.sizes += sizes;
        // Only high-level IR takes the steps of lowering, so the lists of two shaders may differ by those.
        let mut position = 0;
        for step in steps {
            match self.steps[position..].iter().position(|total| total.name == step.name) {
                Some(skipped) => {
                    position += skipped;
                    self.steps[position].time += step.time;
                    self.steps[position].instructions += step.instructions;
                }
                None => self.steps.insert(position, *step),
            }
            position += 1;
        }
    }

    /// One line that says what was gained, if any shader was done.
    pub fn summary(&self) -> Option<String> {
        let first_output = self.first_output.as_ref()?;
        let subject =
            if self.shaders == 1 { first_output.to_string() } else { format!("{} shaders", count(self.shaders)) };
        let Sizes { instructions_before: before, instructions_after: after, bytes_before, bytes_after } = self.sizes;
        let percent = 100.0 * (after as f64 - before as f64) / before.max(1) as f64;
        let [bytes_before, bytes_after] = [bytes_before, bytes_after].map(|bytes| BinaryBytes(bytes as u64));
        Some(format!("{subject}: {} ({percent:+.1}%), {bytes_before} -> {bytes_after}\n", self.sizes.instructions()))
    }

    /// A row for each step, if any shader was done.
    pub fn timing_table(&self) -> Option<String> {
        let total: Duration = self.steps.iter().map(|step| step.time).sum();
        let milliseconds = |time: Duration| format!("{:9.3}", time.as_secs_f64() * 1e3);
        let rows = self.steps.iter().zip(1..).map(|(step, number)| {
            let share = 100.0 * step.time.div_duration_f64(total.max(Duration::from_nanos(1)));
            let left = format!("{:>12}", count(step.instructions).to_string());
            [milliseconds(step.time), format!("{share:5.1}%"), left, format!("{number} {}", step.name)]
        });
        let heading = ["       ms", " share", "instructions", "pass"].map(String::from);
        let footing = [milliseconds(total), String::new(), String::new(), "total".into()];
        (self.shaders > 0).then(|| report::table("", [heading].into_iter().chain(rows).chain([footing])))
    }
}
