//! Running passes. Timing, listings, checks and bisection are written once, here.

use std::fmt::Write;
use std::str::FromStr;
use std::time::{Duration, Instant};

use dxil_analysis::{Pass, PassError, Session, Settings, Step};
use dxil_container::Program;
use dxil_opt::Level;
use dxil_shader::Shader;

use crate::listing::text_of;
use crate::loading::verify;
use crate::result_check::ResultCheck;
use crate::{Error, Result, registry};

/// Passes, and how to run them. It comes from a [`Level`], or from text such as `"-O1 sccp instcombine,NoSink=1"`.
#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    /// The passes, in order.
    pub steps: Vec<Step>,
    /// What holds for all of them.
    pub settings: Settings,
    /// Runs only this many of the steps, to find the one that does harm.
    pub bisect: Option<usize>,
    /// Runs the verifier after each step that changes the shader.
    pub verify_each: bool,
    /// Executes the result beside the input. If they differ, the run fails at the first step that changed a result.
    /// Under [`Settings::strict_float`], floats have to match exactly.
    pub check_results: bool,
    /// Measures each step.
    pub time_passes: bool,
    /// Lists the module after these steps.
    pub print_after: Vec<PrintAfter>,
}

/// Steps after which the module is listed.
#[derive(Clone, Copy, Debug)]
pub enum PrintAfter {
    /// Each one.
    All,
    /// Each that changed the shader.
    Changed,
    /// Each that runs this pass.
    Pass(&'static Pass),
}

/// What a run has to tell. It is filled as the run goes, so it is of use after a failure too.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// The passes' reports, and the listings that were asked for.
    pub text: String,
    /// The steps that ran.
    pub steps: Vec<StepRecord>,
}

/// What one step did.
#[derive(Clone, Copy, Debug)]
pub struct StepRecord {
    /// The name of its pass.
    pub name: &'static str,
    /// Whether it changed the shader.
    pub changed: bool,
    /// How many instructions it left.
    pub instructions: usize,
    /// How long it took; zero without [`Pipeline::time_passes`].
    pub time: Duration,
}

impl Pipeline {
    /// Says which wave size high-level compute shaders ask for, which their IR does not: a number, `MIN,MAX`,
    /// `MIN,MAX,PREFERRED` or `any`. An empty text says nothing.
    ///
    /// Without this, the first `WaveSize` option of any step holds for the run.
    pub fn with_wave_size(mut self, size: &str) -> Self {
        set_wave_size(&mut self.steps, size);
        self
    }

    /// The steps that apply to `shader`, and which [`bisect`](Self::bisect) counts: lowering is only for high-level IR.
    pub fn applicable_steps(&self, shader: &Shader) -> impl Iterator<Item = &Step> {
        let is_lowering = dxil_lower::is_lowering(shader);
        self.steps.iter().filter(move |step| is_lowering || dxil_lower::serves_dxil(step.pass))
    }

    /// The steps that run on `shader`. A lowering that they start is finished.
    fn steps_for(&self, shader: &Shader) -> Vec<Step> {
        let mut steps: Vec<Step> =
            self.applicable_steps(shader).take(self.bisect.unwrap_or(usize::MAX)).cloned().collect();
        steps.extend(dxil_lower::completion(&steps).filter(|_| dxil_lower::is_lowering(shader)));
        // Whichever step comes first does the lowering, so each has to know.
        let mut sizes = self.steps.iter().map(|step| step.options.text(&dxil_lower::WAVE_SIZE));
        set_wave_size(&mut steps, sizes.find(|size| !size.is_empty()).unwrap_or_default());
        steps
    }

    /// Runs the steps. A program that none of them changes is still saved as the bytes that it came in.
    pub fn run(&self, program: &mut Program, log: &mut Log) -> Result<()> {
        self.run_checked(program, log, |_, _| Ok(()))
    }

    /// The same, but `check` sees the shader after each step, and its error ends the run in that step's name.
    pub fn run_checked(
        &self,
        program: &mut Program,
        log: &mut Log,
        check: impl FnMut(&Shader, &StepRecord) -> Result<(), PassError>,
    ) -> Result<()> {
        // A comparison costs as much as hundreds of runs, so steps get theirs only once the end has turned out wrong.
        let needs_culprit = self.check_results && !self.keeps_results(program.clone());
        let mut results = needs_culprit.then(|| ResultCheck::new(program.shader(), self.settings));
        self.run_steps(program, log, |shader| results.as_mut().map_or(Ok(()), |results| results.compare(shader)), check)
    }

    /// Whether a run succeeds, and leaves a shader that computes what `program` does.
    fn keeps_results(&self, mut program: Program) -> bool {
        let (mut results, mut log) = (ResultCheck::new(program.shader(), self.settings), Log::default());
        let note = |shader: &Shader| {
            results.note(shader);
            Ok(())
        };
        self.run_steps(&mut program, &mut log, note, |_, _| Ok(())).is_ok()
            && (log.steps.iter().all(|step| !step.changed) || results.compare(program.shader()).is_ok())
    }

    /// The run itself. `compare` sees each changed shader; a program that passes none of its own needs no executor.
    pub(crate) fn run_steps(
        &self,
        program: &mut Program,
        log: &mut Log,
        mut compare: impl FnMut(&Shader) -> Result<(), PassError>,
        mut check: impl FnMut(&Shader, &StepRecord) -> Result<(), PassError>,
    ) -> Result<()> {
        let mut session = Session::new(self.settings);
        for (step, number) in self.steps_for(program.shader()).iter().zip(1..) {
            let (name, start) = (step.pass.name, self.time_passes.then(Instant::now));
            let blame = |error: PassError| Error::Pass { number, name, error };
            let outcome = program.edit(|shader| {
                let outcome = session.run(shader, step);
                // A pass that fails may have got halfway.
                let may_have_changed = outcome != Ok(false);
                (outcome, may_have_changed)
            });
            let time = start.map_or(Duration::ZERO, |start| start.elapsed());
            log.text += &std::mem::take(&mut session.report);

            let shader = program.shader();
            let record = StepRecord {
                name,
                changed: outcome.map_err(blame)?,
                instructions: shader.module.instruction_count(),
                time,
            };
            log.steps.push(record);
            if self.print_after.iter().any(|choice| choice.selects(&record)) {
                let _ = writeln!(log.text, "; After pass {number}, {name}\n{}", text_of(shader));
            }
            if self.verify_each && record.changed {
                let ill_formed = |problems| PassError(format!("it left ill-formed code, which is a bug: {problems}"));
                verify(&shader.module).map_err(ill_formed).map_err(blame)?;
            }
            if record.changed {
                compare(shader).map_err(blame)?;
            }
            check(shader, &record).map_err(blame)?;
        }
        if log.steps.iter().any(|record| record.changed) {
            let is_mended = program.edit(|shader| {
                let changed = dxil_opt::legalize(shader, &mut session);
                (changed, changed)
            });
            if is_mended {
                let blame = |error| Error::Pass { number: log.steps.len() + 1, name: "legalize", error };
                compare(program.shader()).map_err(blame)?;
            }
        }
        Ok(())
    }
}

fn set_wave_size(steps: &mut [Step], size: &str) {
    for step in steps.iter_mut().filter(|step| !size.is_empty() && dxil_lower::is_step(step.pass)) {
        step.options.set(&dxil_lower::WAVE_SIZE, size).expect("the option takes any text");
    }
}

impl From<Level> for Pipeline {
    fn from(level: Level) -> Self {
        Self { steps: dxil_lower::pipeline(level), ..Self::default() }
    }
}

impl FromStr for Pipeline {
    type Err = registry::Error;

    /// Reads levels and passes, separated by white space.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut pipeline = Self::default();
        for word in text.split_whitespace() {
            match word.strip_prefix("-O") {
                Some(digit) => pipeline.steps.extend(dxil_lower::pipeline(registry::level(digit)?)),
                None => pipeline.steps.push(registry::step(word)?),
            }
        }
        Ok(pipeline)
    }
}

impl PrintAfter {
    fn selects(self, record: &StepRecord) -> bool {
        match self {
            Self::All => true,
            Self::Changed => record.changed,
            Self::Pass(pass) => pass.name == record.name,
        }
    }
}

impl FromStr for PrintAfter {
    type Err = registry::Error;

    /// Reads `all`, `changed` or a pass's name.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "all" => Ok(Self::All),
            "changed" => Ok(Self::Changed),
            name => registry::find(name).map(Self::Pass),
        }
    }
}
