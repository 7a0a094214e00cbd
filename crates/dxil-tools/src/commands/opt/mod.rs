//! `dxil opt`.

mod totals;

use std::path::PathBuf;

use anyhow::Result;
use dxil::analysis::{Group, PassError, Step};
use dxil::{Level, Log, Pipeline, PrintAfter, SourceWaveSize, StepRecord, registry};
use serde_json::json;

use self::totals::Totals;
use crate::failure::usage;
use crate::files::{Claims, Job, Output, Plan, Role};
use crate::options::{Freedom, Reporting};
use crate::report::{self, JsonList};
use crate::rewrite::{Draft, Rewrite, Sizes};

const EXAMPLES: &str = "\
Examples:
  dxil opt shader.dxil -o optimized.dxil
  dxil opt shader.hl.bc -O3 -o shader.dxil
  dxil opt shaders/ --out-dir optimized/
  dxil opt shader.dxil -p sccp -p dce -o result.ll
  dxil opt shader.dxil -p dot-cfg | dot -Tsvg -o flow.svg
  dxil opt shader.dxil --html passes.html

With a report among the passes, or with --html, the shader need not be written. Reports then go to standard output.";

/// Optimize shaders, or run the named passes on them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_group("destination", |group| group.required(false)))]
pub struct Opt {
    /// How hard to optimize, from 0 (or d) to 3. Every level lowers high-level IR [default: 3, or none with -p]
    #[arg(short = 'O', value_parser = registry::level, overrides_with = "level")]
    level: Option<Level>,
    /// Run this pass, after those of -O; `dxil passes` lists them
    #[arg(short, long = "pass", value_name = "NAME[,KEY=VALUE]...", value_parser = registry::step, allow_hyphen_values = true)]
    passes: Vec<Step>,
    /// The `WaveSize` of high-level compute shaders, whose IR does not say; other input ignores it
    #[arg(long, value_name = "N|MIN,MAX[,PREFERRED]|any", value_parser = wave_size)]
    wave_size: Option<String>,
    #[command(flatten)]
    freedom: Freedom,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    rewrite: Rewrite,
    /// Show how long each pass took
    #[arg(long, help_heading = "Watching passes")]
    time_passes: bool,
    /// Write a web page with each pass's change and time
    #[arg(long, value_name = "FILE", help_heading = "Watching passes")]
    html: Option<PathBuf>,
    /// List the module after this pass, after `all`, or after those that `changed` it
    #[arg(long, value_name = "PASS", help_heading = "Watching passes")]
    print_after: Vec<PrintAfter>,
    /// Check that the code is well formed after each pass
    #[arg(long, help_heading = "Watching passes")]
    verify_each: bool,
    /// Execute the result beside the input; if they differ, name the first pass that changed a result
    #[arg(long, help_heading = "Watching passes")]
    check: bool,
    /// Run only the first N passes, to find the one that does harm
    #[arg(long, value_name = "N", help_heading = "Watching passes")]
    bisect: Option<usize>,
}

impl Opt {
    pub fn run(self, mut claims: Claims) -> Result<()> {
        let (mut pipeline, writes) = (self.pipeline()?, self.rewrite.has_destination());
        if !writes {
            self.require_report(&pipeline)?;
        }
        pipeline.load_files(|path| claims.load(path))?;
        let mut rewriting = self.rewrite.plan(claims)?;
        rewriting.chosen_passes = pipeline.clone();
        let (page, is_batch) = (self.claim_page(&mut rewriting.plan)?, rewriting.plan.jobs.len() > 1);

        let edit = |draft: &mut Draft<'_>| {
            let mut log = Log::default();
            let outcome = run_passes(&pipeline, page.as_ref(), draft, &mut log);
            let (input, printout) = (draft.job.input.to_string(), &mut *draft.printout);
            if writes || outcome.is_err() {
                printout.remarks.extend((!log.text.is_empty()).then(|| format!("; {input}\n{}", log.text)));
            } else {
                // Graphviz skips a line that starts so.
                printout.results.extend(is_batch.then(|| format!("# {}\n", input.replace('\n', " "))));
                printout.results += &log.text;
            }
            outcome.map(|()| log.steps)
        };
        let (mut records, mut totals) = (JsonList::default(), Totals::default());
        let tally = rewriting.run(edit, |job, sizes, steps, printout| {
            totals.add(job, sizes, &steps);
            if self.reporting.json {
                printout.results = records.next(&self.record(job, sizes, &steps))?;
            }
            Ok(())
        })?;

        if self.reporting.json {
            self.rewrite.print(records.end())?;
        } else {
            report::remark(&self.time_passes.then(|| totals.timing_table()).flatten().unwrap_or_default());
            self.rewrite.print(&totals.summary().filter(|_| writes && !self.reporting.quiet).unwrap_or_default())?;
        }
        tally.finish()
    }

    /// A run that writes no shader has to show something else.
    fn require_report(&self, pipeline: &Pipeline) -> Result<()> {
        if self.html.is_none() && pipeline.steps.iter().all(|step| step.pass.group != Group::Report) {
            return Err(usage("the result needs a place: add --output <OUT> (-o), or --out-dir <DIR>"));
        }
        if self.reporting.json {
            return Err(usage("--json describes the shaders that are written; add -o OUT or --out-dir DIR"));
        }
        Ok(())
    }

    fn claim_page(&self, plan: &mut Plan) -> Result<Option<Output>> {
        match self.html.as_deref().map(Output::new) {
            None => Ok(None),
            Some(Output::Stdout) => Err(usage("--html takes a file")),
            Some(_) if plan.jobs.len() > 1 => Err(usage("--html shows one shader; give one input")),
            Some(page) => plan.claim(0, Role::Page, &page).map(|_| Some(page)),
        }
    }

    fn pipeline(&self) -> Result<Pipeline> {
        let level = self.level.or(self.passes.is_empty().then(Level::default));
        let mut steps = level.map(Pipeline::from).unwrap_or_default().steps;
        steps.extend(self.passes.iter().cloned());
        for choice in &self.print_after {
            if let PrintAfter::Pass(pass) = choice
                && steps.iter().all(|step| step.pass.name != pass.name)
            {
                let running: Vec<_> = steps.iter().map(|step| step.pass.name).collect();
                return Err(usage(format!(
                    "--print-after: `{}` is not among the passes that run: {}",
                    pass.name,
                    running.join(" ")
                )));
            }
        }
        let Self { bisect, verify_each, time_passes, check, .. } = *self;
        Ok(Pipeline {
            steps,
            bisect,
            verify_each,
            time_passes,
            print_after: self.print_after.clone(),
            settings: self.freedom.settings(),
            check_results: check,
        }
        .with_wave_size(self.wave_size.as_deref().unwrap_or_default()))
    }

    fn record(&self, job: &Job, sizes: Sizes, steps: &[StepRecord]) -> serde_json::Value {
        let steps = steps.iter().map(|step| {
            let seconds = self.time_passes.then_some(step.time.as_secs_f64());
            json!({ "name": step.name, "changed": step.changed, "instructions": step.instructions, "seconds": seconds })
        });
        let mut record = sizes.record(job);
        record["passes"] = steps.collect();
        record
    }
}

/// The page is written after a failure too, which is when it helps most.
fn run_passes(pipeline: &Pipeline, page: Option<&Output>, draft: &mut Draft<'_>, log: &mut Log) -> Result<()> {
    if let Some(limit) = pipeline.bisect {
        draft.printout.remarks += &bisection(&Vec::from_iter(pipeline.applicable_steps(draft.program.shader())), limit);
    }
    let Some(page) = page else { return Ok(pipeline.run(&mut draft.program, log)?) };
    let (history, outcome) = pipeline.run_recorded(&mut draft.program, log);
    let failure = outcome.as_ref().err().map(ToString::to_string);
    let written = page.write(history.html(&draft.job.input.to_string(), failure.as_deref()));
    outcome?;
    written
}

fn wave_size(text: &str) -> Result<String, PassError> {
    text.parse::<SourceWaveSize>().map(|_| text.to_owned())
}

fn bisection(steps: &[&Step], limit: usize) -> String {
    let (run, skipped) = steps.split_at(limit.min(steps.len()));
    let last = run.last().map(|step| format!("; the last is `{}`", step.pass.name)).unwrap_or_default();
    let next = skipped.first().map(|step| format!("; the next would be `{}`", step.pass.name)).unwrap_or_default();
    format!("running {} of {} passes{last}{next}\n", run.len(), steps.len())
}
