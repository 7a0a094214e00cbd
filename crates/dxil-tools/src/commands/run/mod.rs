//! `dxil run`.

mod json;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use dxil::exec::Options;
use dxil::exec::pipeline::{Listing, Outcome, Pipeline};
use dxil::instrumentation::{Export, Plan, Report};
use dxil::shader::Shader;
use dxil::{ObserveError, Observed};

use crate::failure::{usage, verdict};
use crate::files::{Claims, Input, Output, Role, path};
use crate::findings::{export, export_format};
use crate::options::{Reporting, lanes, thread_count};
use crate::pipeline_file::{PipelineFile, complain};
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
    #[arg(long, value_name = "N", value_parser = lanes)]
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

impl Run {
    pub fn run(self, mut claims: Claims) -> Result<()> {
        let (file, shaders) = PipelineFile::load(&self.pipeline, &self.shaders, self.pdb_in.as_deref(), &mut claims)?;
        let mut output = claims.output(self.output.as_deref(), Role::Report)?;
        let Self { wave_size, check, budget, .. } = self;
        let options = Options { wave_size, threads: thread_count(self.jobs), check, budget };
        let observed = self.observe(&file.pipeline, shaders, &options).map_err(|error| file.blame(error))?;
        let Observed { outcome, reports, notes } = &observed;
        report::remark_each("note", notes);

        let passed = outcome.verdicts().all(|verdict| verdict.passed())
            && outcome.shaders.iter().all(|shader| shader.findings.is_empty())
            && reports.iter().flatten().all(Report::is_clean);
        let picture = self.picture(&file, &observed)?;
        if let Some(picture) = &picture {
            std::mem::replace(&mut output, Output::Stdout).write(picture)?;
        }
        if self.reporting.json {
            output.write(report::json(&json::report(outcome, reports, &file.inputs, passed))?)?;
            return verdict(passed);
        }
        if self.instrument.is_some() {
            output.write(self.findings(reports, &file.inputs))?;
        } else if picture.is_none() && (self.output.is_some() || passed && !self.reporting.quiet) {
            output.write(Listing(&outcome.buffers).to_string())?;
        }
        report::remark(&self.summary(outcome, &file.inputs));
        verdict(passed)
    }

    /// What goes to `-o` in place of text, if anything: an image, or a file of a kind of instrumentation.
    fn picture(&self, file: &PipelineFile, observed: &Observed<'_>) -> Result<Option<Vec<u8>>> {
        let format = self.output.as_deref().and_then(export_format).filter(|_| self.image.is_none());
        if let Some(exported) = format.and_then(|format| export(observed.reports.iter().flatten(), format)) {
            return Ok(Some(exported));
        }
        if let Some(format @ (Export::Obj | Export::Lcov)) = format {
            return Err(usage(format!("no kind of --instrument gives .{format} for these shaders")));
        }
        let image = self.image_buffer(&file.pipeline)?.map(|buffer| observed.outcome.buffers[buffer].to_png());
        image.transpose().map_err(|error| complain(&file.file, &error))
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
        let is_png = self.output.as_deref().is_some_and(|path| path::extension(path) == "png");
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
