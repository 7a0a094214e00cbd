//! Choosing kinds, and applying them.

use std::str::FromStr;

use dxil_analysis::{ModuleUnit, Options, PassError};
use dxil_shader::Shader;

use crate::tool::{self, Placement, Tool, options};
use crate::{Entry, Error, Kind, Map, Result};

/// What to apply, and where to bind it. It comes from a [`Kind`], or from text such as `"overdraw,width=640,nan"`.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The kinds, in order.
    pub requests: Vec<Request>,
    /// Where the buffers go.
    pub placement: Placement,
    /// What is known of the draw or dispatch.
    pub surroundings: Surroundings,
}

/// A kind with its options.
#[derive(Clone, Debug)]
pub struct Request {
    /// The kind.
    pub kind: Kind,
    /// Its options.
    pub options: Options,
}

/// What is known of the draw or dispatch. It stands in for options that are not given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Surroundings {
    /// The width and height of the render target.
    pub target: Option<[u32; 2]>,
    /// The groups that the host dispatches.
    pub groups: Option<[u32; 3]>,
    /// Whether an amplification shader runs, instrumented by the same plan.
    pub amplified: bool,
    /// Whether the CPU executor runs it, which links stages by semantic and knows the size of every buffer.
    pub on_cpu: bool,
}

/// Makes `shader` report what `plan` asks for. After an error the shader may be half changed.
pub fn instrument(shader: &mut Shader, plan: &Plan) -> Result<Map> {
    for Request { kind, .. } in &plan.requests {
        tool::require_stage(&shader.facts, kind.name(), kind.stages())?;
        kind.prepare(shader)?;
    }
    let mut tool = Tool::new(shader, plan.placement)?;
    tool.surroundings = plan.surroundings;
    let apply = |Request { kind, options }: &Request| {
        let layout = kind.apply(&mut tool, options)?;
        Ok(Entry { buffers: std::mem::take(&mut tool.buffers), layout })
    };
    let instruments = plan.requests.iter().map(apply).collect::<Result<_>>()?;
    Ok(Map { version: Map::VERSION, notes: tool.notes, instruments })
}

/// Applies a kind as a pass, whose report is the map.
pub(crate) fn run_as_pass(unit: &mut ModuleUnit<'_>, kind: Kind) -> Result<bool, PassError> {
    let placement = Placement {
        space: options::given(unit.options, &options::FREE_SPACE)?,
        register: options::word(unit.options, &options::REGISTER)?,
    };
    let requests = vec![Request { kind, options: unit.options.clone() }];
    unit.report.push_str(&instrument(unit.shader, &Plan { requests, placement, ..Plan::default() })?.to_json());
    Ok(true)
}

impl From<Kind> for Request {
    fn from(kind: Kind) -> Self {
        Self { kind, options: Options::default() }
    }
}

impl From<Kind> for Plan {
    fn from(kind: Kind) -> Self {
        Self { requests: vec![kind.into()], ..Self::default() }
    }
}

impl FromStr for Plan {
    type Err = Error;

    /// Reads kinds, each followed by its options as `KEY=VALUE`, all separated by commas.
    fn from_str(text: &str) -> Result<Self> {
        let mut requests: Vec<Request> = Vec::new();
        for piece in text.split(',').map(str::trim) {
            let (key, value) = piece.split_once('=').unwrap_or((piece, ""));
            if let Some(kind) = Kind::from_name(piece) {
                requests.push(kind.into());
            } else if let Some(request) = requests.last_mut()
                && let Some(option) = request.kind.options().iter().find(|option| option.name == key)
            {
                request.options.set(option, value)?;
            } else {
                return Err(unknown(key, requests.last().map(|request| request.kind)));
            }
        }
        Ok(Self { requests, ..Self::default() })
    }
}

fn unknown(name: &str, after: Option<Kind>) -> Error {
    let options = after.iter().flat_map(|kind| kind.options()).map(|option| format!("{}=", option.name));
    let choices: Vec<_> = options.chain(Kind::ALL.iter().map(Kind::to_string)).collect();
    let what = after.map_or("kind".to_owned(), |kind| format!("kind, or option of `{kind}`, called"));
    Error::Unknown { what, name: name.to_owned(), choices: choices.join(", ") }
}
