//! `dxil run`.

mod job;
mod json;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use dxil::exec::Options;
use dxil::exec::pipeline::{Listing, Outcome, Pipeline};
use dxil::instrumentation::{Export, Plan, Report};
use dxil::shader::Shader;
use dxil::{ObserveError, Observed};

pub use self::job::Job;
use self::job::complain;
use super::decode::{export, export_format};
use crate::failure::{Failure, usage};
use crate::files::{Input, Output};
use crate::options::Reporting;
use crate::report;

/// Run shaders on the CPU as a pipeline file says, and check its results
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dxil run test.yaml blur.dxil\n  dxil run test.yaml blur.dxil --check --wave-size 64\n  \
    dxil run draw.yaml vertex.dxil pixel.dxil -o picture.png\n  dxil run test.yaml blur.dxil --instrument trace,x=3"
)]
pub struct Run {
    /// A YAML file in the format of LLVM's offload-test-suite; `-` for standard input
    pipeline: PathBuf,
    /// One for each of the file's Shaders, in their order
    #[arg(value_name = "SHADER")]
    shaders: Vec<PathBuf>,
    /// Write the buffers to this file, not to standard output; or an image, if it ends in .png
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write this buffer to OUT as a PNG image [default for .png: the render target]
    #[arg(short = 'r', long, value_name = "NAME", requires = "output")]
    image: Option<String>,
    #[command(flatten)]
    reporting: Reporting,
    /// Report out-of-bounds access, reads of uninitialized memory or inactive lanes, data races, divergent barriers
    /// and the first NaN
    #[arg(long)]
    check: bool,
    /// Instrument the shaders that KIND fits, and show what they report in place of the buffers; see `dxil instrument`.
    /// With it, OUT may also be a heat map (.png), meshes (.obj) or coverage (.lcov)
    #[arg(long, value_name = "KIND", conflicts_with = "check")]
    instrument: Option<Plan>,
    /// The lanes of a wave: 4, 8, 16, 32, 64 or 128 [default: what the shader prefers, or 32]
    #[arg(long, value_name = "N", value_parser = wave_size)]
    wave_size: Option<u32>,
    /// Stop a thread group, or a wave of vertices or pixels, after this many instructions
    #[arg(long, value_name = "N", default_value_t = Options::default().budget)]
    budget: u64,
    /// Spread a dispatch over this many threads; the results stay the same [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Take source lines from this PDB, or from the matching ones in this folder
    #[arg(long, value_name = "FILE|DIR")]
    pdb_in: Option<PathBuf>,
}

pub fn wave_size(text: &str) -> Result<u32, &'static str> {
    let size = text.parse().ok().filter(|size: &u32| size.is_power_of_two() && (4..=128).contains(size));
    size.ok_or("a wave has 4, 8, 16, 32, 64 or 128 lanes")
}

impl Run {
    pub fn run(self) -> Result<()> {
        let (job, shaders) = Job::load(&self.pipeline, &self.shaders, self.pdb_in.as_deref())?;
        let Job { file, pipeline, inputs } = &job;
        let threads = self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let options = Options { wave_size: self.wave_size, threads, check: self.check, budget: self.budget };
        let Observed { outcome, reports, notes } =
            self.observe(pipeline, shaders, &options).map_err(|error| job.blame(error))?;
        notes.iter().for_each(|note| report::remark(&format!("note: {note}\n")));

        let passed = outcome.verdicts().all(|verdict| verdict.passed())
            && outcome.shaders.iter().all(|shader| shader.findings.is_empty());
        let passed = passed && reports.iter().flatten().all(Report::is_clean);
        let mut output = self.output.as_deref().map_or(Output::Stdout, Output::new);
        let format = output.path().and_then(export_format).filter(|_| self.image.is_none());
        let picture = match format.and_then(|format| export(reports.iter().flatten(), format)) {
            Some(exported) => Some(exported),
            None if let Some(format @ (Export::Obj | Export::Lcov)) = format => {
                return Err(usage(format!("no kind of --instrument gives .{format} for these shaders")));
            }
            None => match self.image_buffer(pipeline)? {
                Some(buffer) => Some(outcome.buffers[buffer].to_png().map_err(|error| complain(file, &error))?),
                None => None,
            },
        };
        if let Some(picture) = &picture {
            output.write(picture)?;
            output = Output::Stdout;
        }
        let printed = if self.reporting.json {
            report::json(&json::report(&outcome, &reports, inputs, passed))
                .and_then(|text| output.write(text.as_bytes()))
        } else if self.instrument.is_some() {
            let printed = output.write(self.findings(&reports, inputs).as_bytes());
            report::remark(&self.summary(&outcome, inputs));
            printed
        } else {
            let is_listed = picture.is_none() && (self.output.is_some() || passed && !self.reporting.quiet);
            let printed =
                if is_listed { output.write(Listing(&outcome.buffers).to_string().as_bytes()) } else { Ok(()) };
            report::remark(&self.summary(&outcome, inputs));
            printed
        };
        match printed {
            // A closed pipe must not turn a failure into a success.
            Err(error) if passed || !matches!(error.downcast_ref(), Some(Failure::ClosedPipe)) => Err(error),
            _ if passed => Ok(()),
            _ => Err(Failure::Reported.into()),
        }
    }

    fn observe<'p>(
        &self,
        pipeline: &'p Pipeline,
        shaders: Vec<Shader>,
        options: &Options,
    ) -> Result<Observed<'p>, ObserveError> {
        let Some(plan) = &self.instrument else {
            let outcome = pipeline.run(&shaders.iter().collect::<Vec<_>>(), options)?;
            return Ok(Observed { outcome, reports: Vec::new(), notes: Vec::new() });
        };
        dxil::run_instrumented(pipeline, shaders, plan, options)
    }

    /// What the instrumented shaders reported, under headings if there are several reports.
    fn findings(&self, reports: &[Vec<Report>], inputs: &[Input]) -> String {
        let all = inputs.iter().zip(reports).flat_map(|(input, reports)| reports.iter().map(move |it| (input, it)));
        let has_headings = all.clone().count() > 1;
        let show = |(input, report): (&Input, &Report)| match has_headings {
            true => format!("== {} of {input}\n{report}", report.kind),
            false => report.to_string(),
        };
        all.filter(|(_, report)| !self.reporting.quiet || !report.is_clean()).map(show).collect()
    }

    /// The buffer to write as an image, if any.
    fn image_buffer(&self, pipeline: &Pipeline) -> Result<Option<usize>> {
        let names =
            || pipeline.buffers().iter().filter(|buffer| buffer.shape.is_some()).map(|buffer| buffer.name.as_str());
        let choices = || match names().collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => "no buffer has OutputProps".to_owned(),
            names => format!("the images are {names}"),
        };
        let is_png = self.output.as_deref().and_then(Path::extension).is_some_and(|it| it.eq_ignore_ascii_case("png"));
        let buffer = match &self.image {
            Some(name) => (pipeline.buffers().iter().position(|buffer| buffer.name == *name))
                .ok_or_else(|| usage(format!("there is no buffer '{name}'; {}", choices())))?,
            None if is_png => (pipeline.render_target()).ok_or_else(|| {
                usage(format!("there is no render target, so name a buffer with --image; {}", choices()))
            })?,
            None => return Ok(None),
        };
        Ok(Some(buffer))
    }

    fn summary(&self, outcome: &Outcome, inputs: &[Input]) -> String {
        let mut text = String::new();
        for (input, shader) in inputs.iter().zip(&outcome.shaders) {
            text.extend(shader.findings.iter().map(|finding| format!("{input}: {finding}\n")));
        }
        if self.check && text.is_empty() && !self.reporting.quiet {
            text += "--check found nothing\n";
        }
        let failures: Vec<_> = outcome.verdicts().filter(|verdict| !verdict.passed()).collect();
        text.extend(failures.iter().map(|verdict| format!("{verdict}\n")));
        let count = outcome.verdicts().count();
        if !failures.is_empty() || count > 0 && !self.reporting.quiet {
            text += &format!("{} of {count} results passed\n", count - failures.len());
        }
        text
    }
}
