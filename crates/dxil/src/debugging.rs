//! Stepping through a shader's source.

use std::fmt;

use dxil_container::DebugInput;
use dxil_debug::Recording;
use dxil_exec::pipeline::{Pipeline, RunError};
use dxil_instrument::{Map, Plan};
use dxil_ir::limits::TRACE_BYTES;
use dxil_shader::{Shader, Stage};

use crate::ObserveError::{Instrument, Run};
use crate::instrumenting::attach;
use crate::{Result, load};

/// What to follow through a dispatch or draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The thread of a compute or mesh shader that has this `SV_DispatchThreadID`.
    Thread([u32; 3]),
    /// The same of an amplification shader.
    Amplification([u32; 3]),
    /// The vertex that has this `SV_VertexID` and `SV_InstanceID`.
    Vertex([u32; 2]),
    /// The pixel at this x and y.
    Pixel([u32; 2]),
}

impl Subject {
    fn parts(self) -> (&'static [Stage], [u32; 3]) {
        match self {
            Self::Thread(id) => (&[Stage::Compute, Stage::Mesh], id),
            Self::Amplification(id) => (&[Stage::Amplification], id),
            Self::Vertex([vertex, instance]) => (&[Stage::Vertex], [vertex, instance, 0]),
            Self::Pixel([x, y]) => (&[Stage::Pixel], [x, y, 0]),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Thread([x, y, z]) => write!(f, "thread {x},{y},{z}"),
            Self::Amplification([x, y, z]) => write!(f, "amplification thread {x},{y},{z}"),
            Self::Vertex([vertex, 0]) => write!(f, "vertex {vertex}"),
            Self::Vertex([vertex, instance]) => write!(f, "vertex {vertex} of instance {instance}"),
            Self::Pixel([x, y]) => write!(f, "pixel {x},{y}"),
        }
    }
}

/// Why a run on the CPU gives nothing to step through.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    /// The pipeline has other stages.
    #[error("there is no {0}, since none of the shaders is of its stage")]
    NoStage(Subject),
    /// A shader cannot be instrumented or run.
    #[error(transparent)]
    Observe(#[from] crate::ObserveError),
    /// The subject did not run, or less often than was asked for.
    #[error(transparent)]
    Trace(#[from] dxil_debug::Error),
}

/// Runs containers, bitcode or text as a pipeline file says, and records the first invocation of `subject`.
///
/// ```
/// use dxil::debugger::Moment;
///
/// # let compiled = include_bytes!("../tests/fixtures/debug/loops.od.dxil");
/// # let file = dxil::exec::pipeline::Pipeline::parse(include_str!("../tests/fixtures/debug/compute.yaml"))?;
/// let recording = dxil::debug(&file, &[compiled], dxil::Subject::Thread([3, 0, 0]))?;
/// let end = recording.stack(Moment::after(recording.len() - 1))[0];
/// assert_eq!(recording.evaluate(end, "n").unwrap().to_string(), "3");
/// recording.write_html(&mut Vec::new()).unwrap();
/// # Ok::<(), dxil::Error>(())
/// ```
pub fn debug(file: &Pipeline, inputs: &[impl AsRef<[u8]>], subject: Subject) -> Result<Recording> {
    let shader = |input: &[u8]| Ok(load(input, DebugInput::Embedded)?.into_shader_with_sources()?);
    let shaders = inputs.iter().map(|input| shader(input.as_ref())).collect::<Result<_>>()?;
    Ok(record(file, shaders, subject, 1, &dxil_exec::Options::default())?)
}

/// Opens the first invocation in the buffer that a GPU filled, given the map that [`instrument`](crate::instrument)
/// made, as JSON.
pub fn debug_trace(map: &str, buffer: &[u8]) -> Result<Recording> {
    Ok(Recording::open(&Map::from_json(map)?, buffer, 1).map_err(RecordError::from)?)
}

/// The same as [`debug`] with every choice. `invocation` is counted from one.
///
/// A run that passes its budget gives the steps up to there, since a loop that never ends is worth a look.
pub fn record(
    file: &Pipeline,
    mut shaders: Vec<Shader>,
    subject: Subject,
    invocation: usize,
    options: &dxil_exec::Options,
) -> Result<Recording, RecordError> {
    let (stages, [x, y, z]) = subject.parts();
    let fits = |shader: &Shader| shader.facts.entry_points.iter().any(|entry| stages.contains(&entry.stage));
    let position = shaders.iter().position(fits).ok_or(RecordError::NoStage(subject))?;
    let plan = format!("trace,size={TRACE_BYTES},x={x},y={y},z={z}").parse::<Plan>();
    let mut buffers = Vec::new();
    let map = plan.and_then(|plan| attach(file, &mut shaders, position, plan.requests, &mut buffers));
    let map = map.map_err(|error| Instrument(position, error))?;

    let stopped = match file.run_with(&shaders.iter().collect::<Vec<_>>(), options, &mut buffers) {
        Err(error @ RunError::Shader(_, dxil_exec::Error::Budget { .. })) => Some(error),
        outcome => outcome.map(|_| None).map_err(Run)?,
    };
    let mut recording = Recording::open(&map, &buffers[0].1, invocation).map_err(|error| match (error, &stopped) {
        (_, Some(stopped)) => RecordError::from(Run(stopped.clone())),
        (dxil_debug::Error::NeverRan(_), _) => dxil_debug::Error::NeverRan(subject.to_string()).into(),
        (error, _) => error.into(),
    })?;
    let too_long =
        recording.cut_short.map(|_| format!("a trace on the CPU holds {} MiB of records", TRACE_BYTES >> 22));
    (recording.subject, recording.cut_short) = (subject.to_string(), stopped.map(|it| it.to_string()).or(too_long));
    Ok(recording)
}
