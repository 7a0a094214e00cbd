//! What all instrumentation shares: a shader being worked on, its added buffers and inputs, and code that writes.
//!
//! ```
//! use dxil_instrument::tool::{Atomic, EmitTool, Tool};
//! use dxil_ir::Emit;
//! use dxil_shader::DxOp;
//!
//! /// Counts the barriers that threads reach.
//! fn count_barriers(tool: &mut Tool<'_>) -> dxil_instrument::Result<()> {
//!     let buffer = tool.add_buffer("Barriers", 4)?;
//!     for func in tool.functions() {
//!         for barrier in tool.calls(func, |op| op == DxOp::Barrier) {
//!             let writer = tool.writer(buffer, func);
//!             let mut build = tool.before(func, barrier);
//!             let (offset, one) = (build.u32(0), build.u32(1));
//!             writer.atomic(&mut build, Atomic::Add, offset, one);
//!         }
//!     }
//!     Ok(())
//! }
//! ```

mod buffer;
mod emit;
mod inputs;
mod numbering;
pub mod options;
mod origin;
mod root_signature;

use dxil_analysis::{ModuleUnit, PassError};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Body, Builder, Context, Cursor, Func, Inst, Op, Value};
use dxil_shader::debug::{Positions, SourceLines};
use dxil_shader::{DxCall, DxOp, EntryPoint, Facts, Phase, Shader, Stage, Stages, plain_name};

pub use buffer::{Buffer, Placement, RESERVED_SPACE};

pub use emit::{Atomic, EmitTool, Writer};
pub use inputs::Input;
pub use numbering::Numbering;
pub use origin::{Origin, Source};
pub(crate) use origin::{Subscript, subscripts};
pub use root_signature::reserved_parameters;
pub(crate) use root_signature::{RootRange, root_ranges};

use crate::{BufferBinding, Error, Result, Site, Surroundings};

/// A shader that is being instrumented.
#[derive(Debug)]
pub struct Tool<'a> {
    /// The shader.
    pub shader: &'a mut Shader,
    /// The numbers of its own instructions, as opposed to added ones.
    pub numbering: Numbering,
    /// What is known of the draw or dispatch.
    pub surroundings: Surroundings,
    /// The buffers that the present kind has added.
    pub buffers: Vec<BufferBinding>,
    /// What the user should know of the result.
    pub notes: Vec<String>,
    space: u32,
    next_register: u32,
    /// The handles that each function has made of the added buffers.
    handles: SecondaryMap<Func, Vec<(Buffer, Value)>>,
    positions: Positions,
    sources: SourceLines,
}

impl<'a> Tool<'a> {
    /// Starts on a shader, and numbers its instructions unless its metadata does.
    pub fn new(shader: &'a mut Shader, placement: Placement) -> Result<Self> {
        if shader.facts.phase != Phase::Dxil {
            return Err(Error::HighLevel);
        }
        Ok(Self {
            numbering: Numbering::of(&shader.module),
            surroundings: Surroundings::default(),
            buffers: Vec::new(),
            notes: Vec::new(),
            space: placement.space.map_or_else(|| buffer::free_space(&shader.facts), Ok)?,
            next_register: placement.register,
            handles: SecondaryMap::new(),
            positions: Positions::default(),
            sources: SourceLines::default(),
            shader,
        })
    }

    /// Runs `work` as a pass of DXC's: with buffers in the reserved space unless [`options::SPACE`] and
    /// [`options::REGISTER`] say otherwise, and with its report to write. `work` answers whether it changed anything.
    pub fn run_pass(
        unit: &mut ModuleUnit<'_>,
        work: impl FnOnce(&mut Tool<'_>, &dxil_analysis::Options, &mut String) -> Result<bool>,
    ) -> Result<bool, PassError> {
        let placement = Placement {
            space: Some(options::word(unit.options, &options::SPACE)?),
            register: options::word(unit.options, &options::REGISTER)?,
        };
        Ok(work(&mut Tool::new(unit.shader, placement)?, unit.options, unit.report)?)
    }

    /// Fails unless the shader's stage, or that of one of its entry points, is among `stages`.
    pub fn require_stage(&self, what: &'static str, stages: Stages) -> Result<()> {
        require_stage(&self.shader.facts, what, stages)
    }

    /// Fails unless the numbers are in the module, where a caller that has no map finds them.
    pub fn require_annotation(&self) -> Result<()> {
        let is_empty = self.shader.module.bodies.iter().next().is_none();
        if self.numbering.is_from_metadata() || is_empty { Ok(()) } else { Err(Error::NotNumbered) }
    }

    /// The defined functions, in the module's order.
    pub fn functions(&self) -> Vec<Func> {
        self.shader.module.bodies.iter().map(|(func, _)| func).collect()
    }

    /// Those that are entry points of these stages: one, or in a library any number.
    pub fn shaders(&self, stages: Stages) -> Vec<Func> {
        let entries = self.shader.facts.entry_points.iter().filter(|entry| stages.has(entry.stage));
        entries
            .filter_map(|entry| entry.function)
            .filter(|&func| self.shader.module.bodies.get(func).is_some())
            .collect()
    }

    /// The entry point of one of the [`shaders`](Self::shaders).
    pub(crate) fn entry(&mut self, func: Func) -> &mut EntryPoint {
        let entry = self.shader.facts.entry_points.iter_mut().find(|entry| entry.function == Some(func));
        entry.expect("the function is an entry point")
    }

    /// The module's tables, and the code of `func`.
    pub fn body(&self, func: Func) -> (&Context, &Body) {
        (&self.shader.module.cx, &self.shader.module.bodies[func])
    }

    /// The stage of the entry point that runs `func`, or else the module's.
    pub fn stage_of(&self, func: Func) -> Stage {
        self.shader.facts.entry_of(func).map_or(self.shader.facts.stage, |entry| entry.stage)
    }

    /// The function's own instructions, in layout order: not those that instrumentation has added.
    pub fn code(&self, func: Func) -> Vec<Inst> {
        self.shader.module.bodies[func].all_insts().filter(|&inst| self.numbering.get(func, inst).is_some()).collect()
    }

    /// Those of them that are one of the `wanted` operations.
    pub fn calls(&self, func: Func, wanted: impl Fn(DxOp) -> bool) -> Vec<Inst> {
        let mut code = self.code(func);
        code.retain(|&inst| self.call(func, inst).is_some_and(|call| wanted(call.op)));
        code
    }

    /// The [`code`](Self::code) of all functions.
    pub fn all_code(&self) -> impl Iterator<Item = (Func, Inst)> {
        self.functions().into_iter().flat_map(|func| self.code(func).into_iter().map(move |inst| (func, inst)))
    }

    /// The [`calls`](Self::calls) of `op` in all functions.
    pub fn all_calls(&self, op: DxOp) -> impl Iterator<Item = (Func, Inst)> {
        self.all_code().filter(move |&(func, inst)| self.call(func, inst).is_some_and(|call| call.op == op))
    }

    /// The DXIL operation that `inst` is.
    pub fn call(&self, func: Func, inst: Inst) -> Option<DxCall<'_>> {
        DxCall::of(&self.shader.module.cx, &self.shader.module.bodies[func], inst)
    }

    /// Whether a thread may never get past `inst`, or be a helper from then on, whose writes are lost.
    pub fn may_leave(&self, func: Func, inst: Inst) -> bool {
        use DxOp::{AcceptHitAndEndSearch, Discard, IgnoreHit, ReportHit};
        match self.call(func, inst) {
            Some(call) => matches!(call.op, Discard | IgnoreHit | AcceptHitAndEndSearch | ReportHit),
            None => matches!(self.shader.module.bodies[func][inst].op, Op::Call(_)),
        }
    }

    /// A builder that inserts before `inst`, with its source location.
    pub fn before(&mut self, func: Func, inst: Inst) -> Builder<'_> {
        Builder::before(&mut self.shader.module.cx, &mut self.shader.module.bodies[func], inst)
    }

    /// A builder that inserts after `inst`, and after the phis if it is one, with its source location.
    pub fn after(&mut self, func: Func, inst: Inst) -> Builder<'_> {
        let mut build = self.before(func, inst);
        let body = &*build.body;
        build.cursor = if body[inst].op == Op::Phi { body.after_phis(body.block_of(inst)) } else { body.after(inst) };
        build
    }

    /// A builder that inserts before the function's own code, but after its allocas and the added handles.
    pub fn at_start(&mut self, func: Func) -> Builder<'_> {
        self.gather_allocas(func);
        let body = &self.shader.module.bodies[func];
        let is_added_handle = |&inst: &Inst| self.handles[func].iter().any(|&(_, handle)| handle == inst);
        let last_handle = body.insts(body.entry()).filter(is_added_handle).last();
        let first = last_handle.and_then(|handle| body.next_inst(handle)).unwrap_or_else(|| self.first_code(func));
        self.before(func, first)
    }

    /// The number of `inst` and its place in the source.
    pub fn site(&mut self, func: Func, inst: Inst) -> Site {
        let (module, info) = (&self.shader.module, self.shader.debug_info());
        let mut site = Site {
            instruction: self.numbering.get(func, inst).unwrap_or(0),
            function: plain_name(module.cx.globals[func].name()).to_owned(),
            ..Site::default()
        };
        if let Some(position) = module.bodies[func].location(inst).map(|it| self.positions.get(info, it)) {
            (site.file, site.line, site.column) = (position.file.to_owned(), position.line, position.column);
            site.function = position.function.map_or(site.function, |function| function.name.to_owned());
            site.text = self.sources.get(info, position.file, position.line).unwrap_or_default().trim().to_owned();
        }
        site
    }

    /// Whether `inst` gives a handle. The compiler moves those to the top of the function, with the line of one of
    /// their uses.
    pub(crate) fn is_handle(&self, func: Func, inst: Inst) -> bool {
        let (cx, body) = self.body(func);
        cx.types.struct_name(body[inst].ty) == Some("dx.types.Handle")
    }

    /// The first instruction after the leading allocas.
    fn first_code(&self, func: Func) -> Inst {
        let body = &self.shader.module.bodies[func];
        let first = body.insts(body.entry()).find(|&inst| !matches!(body[inst].op, Op::Alloca(_)));
        first.expect("a block ends in a terminator")
    }

    /// Moves the entry block's allocas to its top, where they stay when an added branch splits it.
    fn gather_allocas(&mut self, func: Func) {
        let first = self.first_code(func);
        let body = &mut self.shader.module.bodies[func];
        let later = std::iter::successors(Some(first), |&inst| body.next_inst(inst));
        let is_fixed = |&inst: &Inst| matches!(body[inst].op, Op::Alloca(_)) && body.operands(inst)[0].is_const();
        for alloca in later.filter(is_fixed).collect::<Vec<_>>() {
            body.move_inst(alloca, Cursor::Before(first));
        }
    }
}

pub(crate) fn fits(facts: &Facts, stages: Stages) -> bool {
    stages.has(facts.stage) || facts.entry_points.iter().any(|entry| stages.has(entry.stage))
}

pub(crate) fn require_stage(facts: &Facts, what: &'static str, wanted: Stages) -> Result<()> {
    if fits(facts, wanted) { Ok(()) } else { Err(Error::WrongStage { what, wanted, found: facts.stage }) }
}
