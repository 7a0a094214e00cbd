//! Instrumenting, decoding, and both around a run on the CPU.

use dxil_container::Program;
use dxil_exec::pipeline::{Outcome, Pipeline, RunError};
use dxil_exec::{Options, Slot};
use dxil_instrument::tool::{Placement, RESERVED_SPACE};
use dxil_instrument::{Map, Plan, Report, Request, Surroundings};
use dxil_shader::{ResourceClass, Shader, Stage};

use crate::Result;
use crate::rewriting::rewrite;

/// A shader that reports on itself.
#[derive(Clone, Debug)]
pub struct Instrumented {
    /// The signed container.
    pub container: Vec<u8>,
    /// What to bind, and how to decode it.
    pub map: Map,
}

/// Applies `plan` to a container, bitcode or text.
///
/// ```
/// # let compiled = include_bytes!("../../../examples/ui_sdf_text_ps.dxil");
/// let instrumented = dxil::instrument(compiled, &"overdraw,width=2,height=1".parse()?)?;
/// let buffer = instrumented.map.buffers().next().unwrap();
/// assert_eq!((buffer.register, buffer.space, buffer.size), (0, 1000, 16));
///
/// let read_back = [3u32, 1, 0, 0].map(u32::to_le_bytes).concat();
/// let reports = dxil::decode(&instrumented.map.to_json(), &[read_back])?;
/// assert!(reports[0].to_string().starts_with("2 of 2x1 pixels were shaded, 4 times in all"));
/// # Ok::<(), dxil::Error>(())
/// ```
pub fn instrument(input: &[u8], plan: &Plan) -> Result<Instrumented> {
    let edit =
        |program: &mut Program| Ok(program.edit_with_sources(|shader| dxil_instrument::instrument(shader, plan))??);
    let (container, map) = rewrite(input, &Default::default(), edit)?;
    Ok(Instrumented { container, map })
}

/// Decodes what an instrumented shader wrote to the buffers that its map, given as JSON, lists.
pub fn decode(map: &str, buffers: &[impl AsRef<[u8]>]) -> Result<Vec<Report>> {
    Ok(Map::from_json(map)?.decode(buffers)?)
}

/// What a run with instrumentation left behind.
#[derive(Clone, Debug)]
pub struct Observed<'p> {
    /// The pipeline's own results.
    pub outcome: Outcome<'p>,
    /// What each shader reported, in their order.
    pub reports: Vec<Vec<Report>>,
    /// The notes of all their maps, which say what the reports leave out.
    pub notes: Vec<String>,
}

/// Why a run with instrumentation did not get to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ObserveError {
    /// The shader at this position cannot be instrumented.
    #[error("{1}")]
    Instrument(usize, dxil_instrument::Error),
    /// The pipeline cannot run.
    #[error(transparent)]
    Run(#[from] RunError),
}

/// Applies each kind of `plan` to those of the `shaders` that it fits, runs the pipeline, and decodes.
pub fn run_instrumented<'p>(
    pipeline: &'p Pipeline,
    mut shaders: Vec<Shader>,
    plan: &Plan,
    options: &Options,
) -> Result<Observed<'p>, ObserveError> {
    let (mut maps, mut buffers, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for position in 0..shaders.len() {
        let mut requests = plan.requests.clone();
        // A kind that fits no shader stays, for the error that says so.
        requests.retain(|it| it.kind.fits(&shaders[position]) || !shaders.iter().any(|shader| it.kind.fits(shader)));
        let map = attach(pipeline, &mut shaders, position, requests, &mut buffers);
        let (map, stage) =
            (map.map_err(|error| ObserveError::Instrument(position, error))?, shaders[position].facts.stage);
        let owner = if shaders.len() > 1 { format!("in the {stage} shader, ") } else { String::new() };
        notes.extend(map.notes.iter().map(|note| format!("{owner}{note}")));
        maps.push(map);
    }
    let outcome = pipeline.run_with(&shaders.iter().collect::<Vec<_>>(), options, &mut buffers)?;
    let mut buffers = buffers.into_iter().map(|(_, bytes)| bytes);
    let decode = |(position, map): (usize, &Map)| {
        let own: Vec<_> = buffers.by_ref().take(map.buffers().count()).collect();
        map.decode(&own).map_err(|error| ObserveError::Instrument(position, error))
    };
    let reports = maps.iter().enumerate().map(decode).collect::<Result<_, _>>()?;
    Ok(Observed { outcome, reports, notes })
}

/// Instruments one of a pipeline's shaders, and adds its buffers to those that the run is to bind.
pub(crate) fn attach(
    pipeline: &Pipeline,
    shaders: &mut [Shader],
    position: usize,
    requests: Vec<Request>,
    buffers: &mut Vec<(Slot, Vec<u8>)>,
) -> dxil_instrument::Result<Map> {
    let amplified = shaders.iter().any(|shader| shader.facts.stage == Stage::Amplification);
    let surroundings =
        Surroundings { target: pipeline.target_size(), groups: pipeline.groups(), amplified, on_cpu: true };
    let placement = Placement { space: Some(RESERVED_SPACE), register: buffers.len() as u32 };
    // The pipeline file is written for the root signature as it is, and the buffers are bound past it.
    let shader = &mut shaders[position];
    let root_signature = shader.facts.root_signature.take();
    let map = dxil_instrument::instrument(shader, &Plan { requests, placement, surroundings })?;
    shader.facts.root_signature = root_signature;
    dxil_container::derive::update(shader);

    let slot = |register| Slot::Register { class: ResourceClass::Uav, space: RESERVED_SPACE, register };
    buffers.extend(map.buffers().map(|buffer| (slot(buffer.register), buffer.initial_content())));
    Ok(map)
}
