//! What a pass is, and what it is given.

use std::convert::Infallible;
use std::rc::Rc;

use dxil_ir::{Body, Context, Func, Inst, coded_enum, limits};
use dxil_shader::{EntryPoint, Facts, Shader};

use crate::{Analyses, Effects, Options, PassOption, Subject, Uniformity};

/// A pass: its row in the registry, and its code.
#[derive(Debug)]
pub struct Pass {
    /// The name on the command line; DXC's, where DXC has such a pass.
    pub name: &'static str,
    /// What it is for.
    pub group: Group,
    /// What it does, in a line.
    pub summary: &'static str,
    /// The options that it accepts.
    pub options: &'static [PassOption],
    /// Its code.
    pub run: Run,
}

impl Pass {
    /// A pass of your own that runs on each defined function, and has no options.
    pub const fn on_functions(name: &'static str, summary: &'static str, run: fn(&mut FunctionUnit<'_>)) -> Self {
        Self { name, group: Group::Optimize, summary, options: &[], run: Run::Function(run) }
    }
}

coded_enum! {
    /// What a pass is for.
    pub enum Group {
        /// Clean-up that every pipeline needs.
        Core = 0 "core",
        /// What `-O2` and `-O3` add.
        Optimize = 1 "optimize",
        /// Makes a shader report on itself, or serves a debugger.
        Instrument = 2 "instrument",
        /// A textbook transform, to be asked for by name.
        Catalogue = 3 "catalogue",
        /// Takes high-level IR to DXIL.
        Lower = 4 "lower",
        /// Prints or draws an analysis, and changes nothing.
        Report = 5 "report",
        /// Is needed in DXC's lists and not here, and changes nothing.
        Accepted = 6 "accepted",
    }
}

/// The code of a pass.
#[derive(Clone, Copy, Debug)]
pub enum Run {
    /// Runs on each defined function. The body's revision tells whether it changed anything.
    Function(fn(&mut FunctionUnit<'_>)),
    /// Runs once, and answers whether it changed anything.
    Module(fn(&mut ModuleUnit<'_>) -> Result<bool, PassError>),
}

/// A pass with its options: one step of a pipeline.
#[derive(Clone, Debug)]
pub struct Step {
    /// The pass.
    pub pass: &'static Pass,
    /// Its options.
    pub options: Options,
}

impl Step {
    /// Whether this is a step of `pass`.
    pub fn runs(&self, pass: &Pass) -> bool {
        self.pass.name == pass.name
    }
}

impl From<&'static Pass> for Step {
    fn from(pass: &'static Pass) -> Self {
        Self { pass, options: Options::default() }
    }
}

/// What holds for all passes of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Makes no rewrite that changes a floating-point result, even where `fast` allows it.
    pub strict_float: bool,
}

/// Why a pass could not do its job.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PassError(pub String);

/// What a function pass works on. The borrows are disjoint, so it can use them all at once.
#[derive(Debug)]
pub struct FunctionUnit<'a> {
    /// The module's tables.
    pub cx: &'a mut Context,
    /// The code.
    pub body: &'a mut Body,
    /// Whose code it is.
    pub func: Func,
    /// The shader that it is part of.
    pub facts: &'a Facts,
    /// Its analyses.
    pub analyses: &'a mut Analyses,
    /// The pass's options.
    pub options: &'a Options,
    /// The run's settings.
    pub settings: Settings,
    /// The instructions of the other functions, if the pass runs on each.
    other_code: usize,
}

impl<'a> FunctionUnit<'a> {
    /// How many instructions may be added before the module has as many as [`limits::CODE_SIZE`].
    pub fn room(&self) -> usize {
        limits::CODE_SIZE.saturating_sub(self.other_code + self.body.instruction_count())
    }

    /// The entry point that runs this function. Unlike [`Facts::entry_of`], it does not search a library's each time.
    pub fn entry(&self) -> Option<&'a EntryPoint> {
        let (entries, last) = (&self.facts.entry_points, &self.analyses.entry_position);
        let runs_it = |entry: &EntryPoint| entry.functions().any(|own| own == self.func);
        if !entries.get(last.get()).is_some_and(runs_it) {
            last.set(entries.iter().position(runs_it)?);
        }
        entries.get(last.get())
    }

    /// What an instruction depends on and does.
    #[inline]
    pub fn effects(&self, inst: Inst) -> Effects {
        Effects::of(self.cx, self.facts, self.body, inst)
    }

    /// Which values and branches are certain to be uniform.
    pub fn uniformity(&mut self) -> Rc<Uniformity> {
        self.analyses.uniformity(Subject { cx: self.cx, facts: self.facts, func: self.func, body: self.body })
    }
}

/// What a module pass works on.
#[derive(Debug)]
pub struct ModuleUnit<'a> {
    /// The shader.
    pub shader: &'a mut Shader,
    /// The pass's options.
    pub options: &'a Options,
    /// The run's settings.
    pub settings: Settings,
    /// Text for the user.
    pub report: &'a mut String,
    pub(crate) analyses: &'a mut Vec<Analyses>,
}

impl ModuleUnit<'_> {
    /// The defined functions.
    pub fn defined_functions(&self) -> Vec<Func> {
        self.shader.module.bodies.iter().map(|(func, _)| func).collect()
    }

    /// One defined function, to work on as a function pass would.
    pub fn function(&mut self, func: Func) -> FunctionUnit<'_> {
        if self.analyses.len() <= func.index() {
            self.analyses.resize_with(func.index() + 1, Analyses::default);
        }
        let Shader { module, facts } = &mut *self.shader;
        FunctionUnit {
            cx: &mut module.cx,
            body: &mut module.bodies[func],
            func,
            facts,
            analyses: &mut self.analyses[func.index()],
            options: self.options,
            settings: self.settings,
            other_code: 0,
        }
    }

    /// Runs `pass` on each defined function, and answers whether it changed any.
    pub fn for_each_function(&mut self, mut pass: impl FnMut(&mut FunctionUnit<'_>)) -> bool {
        let Ok(changed) = self.try_for_each_function(|unit| {
            pass(unit);
            Ok::<_, Infallible>(())
        });
        changed
    }

    /// The same for a pass that can fail.
    pub fn try_for_each_function<E>(
        &mut self,
        mut pass: impl FnMut(&mut FunctionUnit<'_>) -> Result<(), E>,
    ) -> Result<bool, E> {
        let (mut changed, mut code) = (false, self.shader.module.instruction_count());
        for func in self.defined_functions() {
            let mut unit = self.function(func);
            unit.other_code = code - unit.body.instruction_count();
            let before = unit.body.revision();
            pass(&mut unit)?;
            changed |= unit.body.revision() != before;
            code = unit.other_code + unit.body.instruction_count();
        }
        Ok(changed)
    }
}
