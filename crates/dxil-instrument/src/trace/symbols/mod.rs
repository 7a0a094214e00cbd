//! The debug information that a trace's map carries, so that a buffer can be stepped through without its shader.

mod frames;
mod plain;
mod stops;
mod types;
mod variables;

use dxil_ir::limits;
use dxil_shader::debug::DebugInfo;
use dxil_shader::{DxOp, Facts, ShaderFlags, Stage};
use dxil_source::{Orientation, Outline, Source};
use serde::{Deserialize, Serialize};

pub(super) use plain::{of_instructions, of_sites};
pub use types::{Label, Part, Shape, Type, Types};
pub use variables::{Reading, Variable};

use super::history::Program;
use crate::tool::Tool;
use crate::{Error, Result};

/// What a trace's instructions and registers mean in the source. Entries refer to each other by their positions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Symbols {
    /// Whether code may have been moved, merged or dropped.
    pub optimized: bool,
    /// The files that went into the shader, the main one first.
    pub sources: Vec<SourceText>,
    /// The macros that were defined before them, as `NAME=VALUE`.
    pub defines: Vec<String>,
    /// The files that places are in.
    pub paths: Vec<String>,
    /// Each function, once for each call that was inlined. A caller comes before its callees.
    pub frames: Vec<Frame>,
    /// The types. The parts of one come before it.
    pub types: Vec<Type>,
    /// The variables.
    pub declarations: Vec<Declaration>,
    /// In the order of their instructions, those that show where in the source the shader is.
    pub stops: Vec<Stop>,
    /// The stores that belong to the statement of the stop before them.
    pub assignments: Vec<u32>,
    /// The stores that give a variable's value where paths join.
    pub merges: Vec<u32>,
    /// The instructions that may discard a pixel.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub discards: Vec<u32>,
    /// For a shader without debug information, the text of each instruction.
    pub listing: Vec<String>,
}

/// A source file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceText {
    /// Its path, as the compiler found it.
    pub name: String,
    /// Its text.
    pub text: String,
}

/// A function, as one call has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// Its name.
    pub function: String,
    /// The file of its head.
    pub path: usize,
    /// The line of its head.
    pub line: u32,
    /// The call, if it was inlined.
    pub caller: Option<Place>,
}

/// A place in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    /// The function that it is in.
    pub frame: usize,
    /// The file.
    pub path: usize,
    /// Counted from one.
    pub line: u32,
    /// Counted from one; zero if unknown.
    pub column: u32,
}

/// A variable of the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declaration {
    /// Its name.
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    pub ty: usize,
    /// Its function, unless it is static.
    pub frame: Option<usize>,
    /// The line of its name.
    pub line: u32,
}

/// An instruction that shows where in the source the shader is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stop {
    /// Its number.
    pub instruction: u32,
    /// Its place.
    #[serde(flatten)]
    pub place: Place,
    /// What it is.
    pub kind: StopKind,
}

/// What the instruction at a stop does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StopKind {
    /// What runs only where the source does.
    Effect,
    /// It branches on a condition.
    Branch,
    /// It calls a function that was not inlined.
    Call,
    /// It assigns a value, which an optimizer may have computed ahead.
    Value,
    /// The same, and the statement did so just before: its loop is unrolled.
    Repeat,
}

impl Symbols {
    /// Those of an annotated shader, and the registers of its variables.
    pub(super) fn of(tool: &mut Tool<'_>) -> Result<(Self, Vec<Variable>)> {
        let annotations = super::annotate::Annotations::new(&mut tool.shader.module.cx);
        let (tool, info) = (&*tool, tool.shader.debug_info());
        let mut symbols = Self::of_source(info, &tool.shader.facts);
        symbols.optimized = !tool.shader.facts.flags.contains(ShaderFlags::DISABLE_OPTIMIZATIONS);
        symbols.discards =
            tool.all_calls(DxOp::Discard).filter_map(|(func, inst)| tool.numbering.get(func, inst)).collect();

        let (outline, mut frames) = (symbols.outline(), frames::Frames::of(&tool.shader.module));
        let is_row_major = info.arguments().any(|argument| matches!(argument, "-Zpr" | "/Zpr"));
        let orientation = if is_row_major { Orientation::RowMajor } else { Orientation::ColumnMajor };
        let mut declared = variables::of(&tool.shader.module, annotations, &mut frames, &outline, orientation);
        (symbols.types, symbols.declarations) = (declared.types, declared.declarations);
        (symbols.paths, symbols.frames) = (frames.paths.clone(), frames.frames.clone());
        if symbols.frames.is_empty() {
            symbols.listing = plain::listing(tool);
        } else {
            let program = Program::new(&symbols, outline)?;
            stops::add(tool, annotations, &frames, &program, &declared.registers, &mut symbols);
        }
        declared.registers.dedup();
        Ok((symbols, declared.registers))
    }

    /// As much as the [`outline`](Self::outline) needs.
    pub(super) fn of_source(info: DebugInfo<'_>, facts: &Facts) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned();
        let files = info.sources().filter(|file| !file.name.is_empty());
        let sources = files.map(|file| SourceText { name: file.name.to_owned(), text: text(file.text) }).collect();
        Self { sources, defines: defines(info, facts), ..Self::default() }
    }

    pub(super) fn outline(&self) -> Outline {
        let sources: Vec<_> = self.sources.iter().map(|it| Source { name: &it.name, text: &it.text }).collect();
        Outline::new(&sources, &self.defines)
    }

    /// Makes sure that entries refer only to what is there, as in a map that was not edited.
    pub(super) fn check(&self) -> Result<()> {
        let has = |place: &Place, frames: usize| place.frame < frames && place.path < self.paths.len();
        let mut depths = Vec::<u32>::new();
        let frame_fits = |frame: &Frame| {
            let depth = frame.caller.map_or(Some(0), |it| has(&it, depths.len()).then(|| depths[it.frame] + 1));
            depths.extend(depth);
            frame.path < self.paths.len() && depth.is_some_and(|depth| depth <= limits::TRACED_CALLS)
        };
        let fits = |it: &Declaration| it.ty < self.types.len() && it.frame.is_none_or(|it| it < self.frames.len());
        let is_whole = self.frames.iter().all(frame_fits)
            && self.declarations.iter().all(fits)
            && self.stops.iter().all(|stop| has(&stop.place, self.frames.len()));
        is_whole.then_some(()).ok_or_else(|| Error::BadMap("its symbols refer to entries that are not there".into()))
    }
}

/// The compiler's own macros that shaders commonly test, then those of its command line.
fn defines(info: DebugInfo<'_>, facts: &Facts) -> Vec<String> {
    const STAGES: [(&str, Stage); 9] = [
        ("PIXEL", Stage::Pixel),
        ("VERTEX", Stage::Vertex),
        ("GEOMETRY", Stage::Geometry),
        ("HULL", Stage::Hull),
        ("DOMAIN", Stage::Domain),
        ("COMPUTE", Stage::Compute),
        ("LIBRARY", Stage::Library),
        ("MESH", Stage::Mesh),
        ("AMPLIFICATION", Stage::Amplification),
    ];

    let arguments: Vec<_> = info.arguments().collect();
    let values = |option| arguments.windows(2).filter(move |pair| pair[0] == option).map(|pair| pair[1]);
    let mut defines = vec![
        "__hlsl_dx_compiler=1".to_owned(),
        format!("__HLSL_VERSION={}", values("-HV").next_back().unwrap_or("2021")),
        format!("__SHADER_TARGET_MAJOR={}", facts.shader_model.major),
        format!("__SHADER_TARGET_MINOR={}", facts.shader_model.minor),
        format!("__SHADER_TARGET_STAGE={}", facts.stage.code()),
    ];
    defines.extend(STAGES.map(|(name, stage)| format!("__SHADER_STAGE_{name}={}", stage.code())));
    defines.extend(arguments.contains(&"-enable-16bit-types").then(|| "__HLSL_ENABLE_16_BIT=1".to_owned()));
    defines.extend(values("-D").chain(info.defines()).map(str::to_owned));
    defines
}

/// The position of the first item that `is_wanted`, which is made and added if there is none.
fn find_or_add<T>(items: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> usize {
    items.iter().position(is_wanted).unwrap_or_else(|| {
        items.push(make());
        items.len() - 1
    })
}
