//! `dxil opt`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use dxil::analysis::{Group, PassError, Step};
use dxil::{Level, Log, Pipeline, PrintAfter, Program, SourceWaveSize, StepRecord, registry};
use indicatif::BinaryBytes;
use serde_json::json;

use crate::failure::usage;
use crate::files::{Input, Output};
use crate::options::{Freedom, Reporting};
use crate::report::{self, count};
use crate::rewrite::{Rewrite, Rewritten};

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
    /// Execute the shader after each pass, and name the first that changes a result
    #[arg(long, help_heading = "Watching passes")]
    check: bool,
    /// Run only the first N passes, to find the one that does harm
    #[arg(long, value_name = "N", help_heading = "Watching passes")]
    bisect: Option<usize>,
}

/// What the passes did to one shader.
struct Gain {
    instructions_before: usize,
    instructions_after: usize,
    steps: Vec<StepRecord>,
}

impl Opt {
    pub fn run(mut self) -> Result<()> {
        let pipeline = self.pipeline()?;
        self.rewrite.chosen_passes = pipeline.clone();
        if let Some(limit) = pipeline.bisect {
            report::remark(&bisection(&pipeline.steps, limit));
        }
        self.check_page()?;
        if !self.rewrite.has_destination() {
            return self.only_look(&pipeline);
        }
        let batch = self.rewrite.run(|input, program| {
            let (instructions_before, mut log) = (program.shader().module.instruction_count(), Log::default());
            let result = self.run_passes(&pipeline, input, program, &mut log);
            if !log.text.is_empty() {
                report::remark(&format!("; {input}\n{}", log.text));
            }
            result?;
            Ok(Gain {
                instructions_before,
                instructions_after: program.shader().module.instruction_count(),
                steps: log.steps,
            })
        })?;

        if self.time_passes && !self.reporting.json {
            report::remark(&timing_table(&batch.done.iter().map(|it| &it.result.steps[..]).collect::<Vec<_>>()));
        }
        let text = match &batch.done[..] {
            done if self.reporting.json => {
                report::json(&done.iter().map(|shader| self.record(shader)).collect::<Vec<_>>())?
            }
            done if self.reporting.quiet || done.is_empty() => String::new(),
            done => summary(done),
        };
        self.rewrite.finish(batch, &text)
    }

    /// Prints the reports, and writes no shader.
    fn only_look(&self, pipeline: &Pipeline) -> Result<()> {
        if self.html.is_none() && pipeline.steps.iter().all(|step| step.pass.group != Group::Report) {
            return Err(usage("the result needs a place: add --output <OUT> (-o), or --out-dir <DIR>"));
        }
        if self.reporting.json {
            return Err(usage("--json describes the shaders that are written; add -o OUT or --out-dir DIR"));
        }
        let batch = self.rewrite.inspect(|input, program| {
            let mut log = Log::default();
            self.run_passes(pipeline, input, program, &mut log).inspect_err(|_| report::remark(&log.text))?;
            Ok((input.to_string(), log))
        })?;
        if self.time_passes {
            report::remark(&timing_table(&batch.done.iter().map(|(_, log)| &log.steps[..]).collect::<Vec<_>>()));
        }
        let text: String = match &batch.done[..] {
            [(_, log)] => log.text.clone(),
            // Graphviz skips a line that starts so.
            done => done.iter().map(|(input, log)| format!("# {}\n{}", input.replace('\n', " "), log.text)).collect(),
        };
        self.rewrite.finish(batch, &text)
    }

    /// The page is written after a failure too, which is when it helps most.
    fn run_passes(&self, pipeline: &Pipeline, input: &Input, program: &mut Program, log: &mut Log) -> Result<()> {
        let Some(path) = &self.html else { return Ok(pipeline.run(program, log)?) };
        let (history, outcome) = pipeline.run_recorded(program, log);
        let page = history.html(&input.to_string(), outcome.as_ref().err().map(ToString::to_string).as_deref());
        let written = Output::new(path).write(page.as_bytes());
        outcome?;
        written
    }

    fn check_page(&self) -> Result<()> {
        let Some(path) = &self.html else { return Ok(()) };
        match &self.rewrite.jobs()?[..] {
            _ if Output::new(path) == Output::Stdout => Err(usage("--html takes a file")),
            [job] if job.has_shader_at(path) => {
                Err(usage(format!("the page would replace the shader {}", path.display())))
            }
            [_, _, ..] => Err(usage("--html shows one shader; give one input")),
            _ => Ok(()),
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

    fn record(&self, shader: &Rewritten<Gain>) -> serde_json::Value {
        let steps = shader.result.steps.iter().map(|step| {
            let seconds = self.time_passes.then_some(step.time.as_secs_f64());
            json!({ "name": step.name, "changed": step.changed, "instructions": step.instructions, "seconds": seconds })
        });
        json!({
            "input": shader.input.to_string(),
            "output": shader.output.to_string(),
            "instructions_before": shader.result.instructions_before,
            "instructions_after": shader.result.instructions_after,
            "bytes_before": shader.bytes_before,
            "bytes_after": shader.bytes_after,
            "passes": steps.collect::<Vec<_>>(),
        })
    }
}

fn wave_size(text: &str) -> Result<String, PassError> {
    text.parse::<SourceWaveSize>().map(|_| text.to_owned())
}

fn bisection(steps: &[Step], limit: usize) -> String {
    let (run, skipped) = steps.split_at(limit.min(steps.len()));
    let last = run.last().map(|step| format!("; the last is `{}`", step.pass.name)).unwrap_or_default();
    let next = skipped.first().map(|step| format!("; the next would be `{}`", step.pass.name)).unwrap_or_default();
    format!("running {} of {} passes{last}{next}\n", run.len(), steps.len())
}

fn summary(done: &[Rewritten<Gain>]) -> String {
    let total = |of: fn(&Rewritten<Gain>) -> usize| done.iter().map(of).sum::<usize>();
    let (before, after) = (total(|it| it.result.instructions_before), total(|it| it.result.instructions_after));
    let [bytes_before, bytes_after] =
        [total(|it| it.bytes_before), total(|it| it.bytes_after)].map(|bytes| BinaryBytes(bytes as u64));
    let subject = match done {
        [only] => only.output.to_string(),
        _ => format!("{} shaders", count(done.len())),
    };
    let percent = 100.0 * (after as f64 - before as f64) / before.max(1) as f64;
    format!(
        "{subject}: {} -> {} instructions ({percent:+.1}%), {bytes_before} -> {bytes_after}\n",
        count(before),
        count(after)
    )
}

/// A row for each step, summed over all shaders.
fn timing_table(done: &[&[StepRecord]]) -> String {
    let Some(first) = done.first() else { return String::new() };
    let all = done.iter().copied().flatten();
    let total: Duration = all.map(|step| step.time).sum();
    let milliseconds = |time: Duration| format!("{:9.3}", time.as_secs_f64() * 1e3);
    let rows = first.iter().enumerate().map(|(position, step)| {
        let records = || done.iter().map(|steps| steps[position]);
        let (time, left) = (records().map(|it| it.time).sum::<Duration>(), records().map(|it| it.instructions).sum());
        let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
        [
            milliseconds(time),
            format!("{share:5.1}%"),
            format!("{:>12}", count(left).to_string()),
            format!("{} {}", position + 1, step.name),
        ]
    });
    let heading = ["       ms", " share", "instructions", "pass"].map(String::from);
    let footing = [milliseconds(total), String::new(), String::new(), "total".into()];
    report::table("", [heading].into_iter().chain(rows).chain([footing]))
}
