//! `dxil debug`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use dxil::debugger::Recording;
use dxil::exec::Options;
use dxil::{RecordError, Subject};
use serde::Deserialize;

use crate::failure::{usage, verdict};
use crate::files::{Claims, Role};
use crate::findings::read_map;
use crate::options::lanes;
use crate::pipeline_file::PipelineFile;
use crate::report;

/// Step through a shader's HLSL: each line that one thread, pixel or vertex runs, with the values that it changes
#[derive(clap::Args)]
#[command(
    override_usage = "dxil debug [OPTIONS] <PIPELINE> <SHADER>...\n       dxil debug [OPTIONS] --trace <MAP> <BUFFER>",
    after_help = "Compile with -Zi; with -Od too, nearly every value is kept. The status is 1 if the steps end early.\n\n\
    Examples:\n  dxil debug test.yaml blur.dxil --thread 3,1,0\n  \
    dxil debug draw.yaml vertex.dxil pixel.dxil --pixel 10,20 --html pixel.html\n  \
    dxil debug --trace traced.dxil.json buffer.bin --json"
)]
pub struct Debug {
    #[command(flatten)]
    target: Target,
    /// Print the steps as JSON
    #[arg(long, conflicts_with = "html")]
    json: bool,
    /// Write a web page that steps both ways; `-` for standard output
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// What to step through. A `launch` request of `dxil dap` has the same fields.
#[derive(clap::Args, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[command(group = clap::ArgGroup::new("subject").args(["thread", "pixel", "vertex", "amplification"]))]
pub struct Target {
    /// A pipeline file, as for `dxil run`
    #[arg(required_unless_present = "trace")]
    pipeline: Option<PathBuf>,
    /// One for each of the file's Shaders, in their order
    #[arg(value_name = "SHADER")]
    shaders: Vec<PathBuf>,
    /// Follow the thread of a compute or mesh shader that has this SV_DispatchThreadID [default: 0,0,0]
    #[arg(long, value_name = "X,Y,Z", value_parser = Id::parse)]
    thread: Option<Id>,
    /// Follow this pixel
    #[arg(long, value_name = "X,Y", value_parser = Id::parse)]
    pixel: Option<Id>,
    /// Follow the vertex that has this SV_VertexID
    #[arg(long, value_name = "N[,INSTANCE]", value_parser = Id::parse)]
    vertex: Option<Id>,
    /// Follow this thread of an amplification shader
    #[arg(long, value_name = "X,Y,Z", value_parser = Id::parse)]
    amplification: Option<Id>,
    /// Run nothing, and read the buffer that a GPU filled for `dxil instrument trace`
    #[arg(long, num_args = 2, value_names = ["MAP", "BUFFER"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["pipeline", "subject", "wave_size", "budget", "pdb_in"])]
    trace: Vec<PathBuf>,
    /// Which of its runs to follow, if it has several, as a pixel under several triangles does [default: 1]
    #[arg(long, value_name = "N")]
    invocation: Option<usize>,
    /// The lanes of a wave: 4, 8, 16, 32, 64 or 128 [default: what the shader prefers, or 32]
    #[arg(long, value_name = "N", value_parser = lanes)]
    wave_size: Option<u32>,
    /// Stop a thread group, or a wave of vertices or pixels, after this many instructions, those of tracing included
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// Take debug information from this PDB, or from the matching ones in this folder
    #[arg(long, value_name = "FILE|DIR")]
    pdb_in: Option<PathBuf>,
}

/// Coordinates, of which those left out are zero. JSON may give them as a number, a list or text.
#[derive(Clone, Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct Id(Vec<u32>);

impl Id {
    fn parse(text: &str) -> Result<Self, String> {
        let numbers = text.split(',').map(|number| number.trim().parse()).collect::<Result<_, _>>();
        numbers.map(Self).map_err(|_| format!("`{text}` is not whole numbers between commas, such as 3,1"))
    }

    fn get<const N: usize>(&self, option: &str) -> Result<[u32; N]> {
        let id = std::array::from_fn(|axis| self.0.get(axis).copied().unwrap_or(0));
        (self.0.len() <= N).then_some(id).ok_or_else(|| usage(format!("`{option}` takes at most {N} numbers")))
    }
}

impl TryFrom<serde_json::Value> for Id {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        Self::parse(value.to_string().trim_matches(['"', '[', ']']))
    }
}

impl Debug {
    pub fn run(self, mut claims: Claims) -> Result<()> {
        let recording = self.target.record(&mut claims)?;
        let page = self.html.as_deref().map(|path| claims.output(Some(path), Role::Page)).transpose()?;
        report::remark_each("note", recording.notes());
        match page {
            Some(page) => {
                let mut bytes = Vec::new();
                recording.write_html(&mut bytes)?;
                page.write(&bytes)?;
                report::remark(&format!("{page}: {} steps of {}\n", report::count(recording.len()), recording.subject));
            }
            None if self.json => report::stream(|out| recording.write_json(out))?,
            None => report::stream(|out| recording.write_text(out))?,
        }
        verdict(recording.cut_short.is_none())
    }
}

impl Target {
    /// The files that it names, but for a PDB.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.shaders.iter().chain(&self.pipeline).chain(&self.trace)
    }

    /// Takes relative paths from `folder`.
    pub fn start_from(&mut self, folder: &Path) {
        let paths = self.shaders.iter_mut().chain(&mut self.pipeline).chain(&mut self.trace).chain(&mut self.pdb_in);
        paths.for_each(|path| *path = folder.join(&path));
    }

    pub fn record(&self, claims: &mut Claims) -> Result<Recording> {
        let invocation = self.invocation.unwrap_or(1);
        match (&self.pipeline, &self.trace[..]) {
            (Some(pipeline), []) => self.run(pipeline, invocation, claims),
            (None, [map, buffer]) => {
                let (map, buffer) = (claims.input(map), claims.input(buffer));
                let (parsed, bytes) = (read_map(&map)?, buffer.parse(Ok)?);
                Recording::open(&parsed, &bytes, invocation).with_context(|| format!("{buffer}, with {map}"))
            }
            _ => Err(usage("give either `pipeline` and `shaders`, or `trace` with a map and a buffer")),
        }
    }

    fn subject(&self) -> Result<Option<Subject>> {
        Ok(Some(match (&self.thread, &self.pixel, &self.vertex, &self.amplification) {
            (None, None, None, None) => return Ok(None),
            (Some(id), None, None, None) => Subject::Thread(id.get("thread")?),
            (None, Some(id), None, None) => Subject::Pixel(id.get("pixel")?),
            (None, None, Some(id), None) => Subject::Vertex(id.get("vertex")?),
            (None, None, None, Some(id)) => Subject::Amplification(id.get("amplification")?),
            _ => return Err(usage("give only one of `thread`, `pixel`, `vertex` and `amplification`")),
        }))
    }

    fn run(&self, pipeline: &Path, invocation: usize, claims: &mut Claims) -> Result<Recording> {
        let subject = self.subject()?;
        let (file, shaders) = PipelineFile::load(pipeline, &self.shaders, self.pdb_in.as_deref(), claims)?;
        if shaders.is_empty() {
            return Err(usage("the shaders are missing; they follow the pipeline file"));
        }
        let wave_size = self.wave_size.map(|size| lanes(&size.to_string())).transpose().map_err(usage)?;
        let options =
            Options { wave_size, budget: self.budget.unwrap_or(Options::default().budget), ..Options::default() };
        let chosen = subject.unwrap_or(Subject::Thread([0; 3]));
        dxil::record(&file.pipeline, shaders, chosen, invocation, &options).map_err(|error| match error {
            RecordError::NoStage(_) if subject.is_none() => {
                usage("say what to follow in this draw: a --pixel or a --vertex")
            }
            RecordError::NoStage(_) => usage(error.to_string()),
            RecordError::Observe(error) => file.blame(error),
            RecordError::Trace(error) => anyhow!("{}: {error}", file.file),
        })
    }
}
