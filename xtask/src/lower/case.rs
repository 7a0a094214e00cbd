//! One high-level file, and the checks on what becomes of it.

use std::cell::Cell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use anyhow::Result;
use dxil::container::DebugInput;
use dxil::shader::Shader;
use dxil::{Level, Log, Pipeline, SaveOptions};

use super::interface;
use crate::dxc::{Dxc, Worker};
use crate::{equiv, samples};

/// Each high-level form, the level that it is meant for, and DXC's results to compare with, the best first.
const FORMS: [(&str, Level, &[&str]); 2] =
    [(".hl.bc", Level::O3, &[".o3.dxil"]), (".hl-debug.bc", Level::O0, &[".od-debug.dxil", ".od.dxil"])];

thread_local!(static LAST_PANIC: Cell<String> = const { Cell::new(String::new()) });

/// Keeps the message of a panic for [`Outcome::Failed`], instead of printing it.
pub fn silence_panics() {
    std::panic::set_hook(Box::new(|panic| LAST_PANIC.set(panic.to_string())));
}

/// A high-level file. It displays as its name.
#[derive(Clone)]
pub struct Case {
    /// The file.
    pub input: PathBuf,
    /// Its path without the ending of its form.
    pub stem: String,
    /// The level at which it is lowered.
    pub level: Level,
    /// What DXC makes of the same source at that level, if that is at hand.
    reference: Option<PathBuf>,
}

/// How closely to look.
#[derive(Default)]
pub struct Checks<'a> {
    /// The sets of inputs for `equiv`; zero to run nothing.
    pub trials: u32,
    /// Whether DXC's validator is asked too.
    pub asks_dxc: bool,
    /// Whether the passes are those that `dxc -Odump` lists.
    pub uses_dxc_passes: bool,
    /// Whether the verifier runs after each pass.
    pub verify_each: bool,
    /// Where results are written, as text.
    pub keep: Option<&'a Path>,
}

/// What became of a [`Case`].
pub enum Outcome {
    /// All is well.
    Passed {
        /// Whether it could be run beside DXC's result.
        was_compared: bool,
        /// The case's level.
        level: Level,
        /// The sizes of our result and of DXC's.
        instructions: [usize; 2],
    },
    /// The input lacks what DXC's front end knew, and says so.
    Refused(String),
    /// The first check that did not pass.
    Failed {
        /// Its name.
        check: &'static str,
        /// What it found.
        detail: String,
    },
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        samples::name(&self.input).fmt(f)
    }
}

impl Case {
    /// The case of a file whose name is that of a high-level form.
    pub fn of(path: &Path) -> Option<Self> {
        FORMS.into_iter().find_map(|(ending, level, references)| {
            let stem = path.to_str()?.strip_suffix(ending)?;
            let reference = references.iter().map(|it| PathBuf::from(format!("{stem}{it}"))).find(|it| it.exists());
            Some(Self { input: path.to_owned(), stem: stem.to_owned(), level, reference })
        })
    }

    /// Lowers the file and judges the result. An error is the harness's own, such as a file that cannot be read.
    pub fn examine(&self, checks: &Checks<'_>) -> Result<Outcome> {
        let input = samples::read(&self.input)?;
        let reference = self.reference.as_deref().map(samples::read_shader).transpose()?;
        let outcome = catch_unwind(AssertUnwindSafe(|| self.judge(&input, reference.as_ref(), checks)));
        let (Ok(outcome) | Err(outcome)) =
            outcome.unwrap_or_else(|_| Err(Outcome::Failed { check: "panic", detail: LAST_PANIC.take() }));
        Ok(outcome)
    }

    fn judge(&self, input: &[u8], reference: Option<&Shader>, checks: &Checks<'_>) -> Result<Outcome, Outcome> {
        let mut program = dxil::load(input, DebugInput::Embedded).map_err(failure("load"))?;
        let pipeline = match checks.uses_dxc_passes {
            true => self.dxc_passes(program.shader()).map_err(failure("pass list"))?,
            false => self.level.into(),
        };
        let pipeline = Pipeline { verify_each: checks.verify_each, ..pipeline.with_wave_size(&wave_size(reference)) };
        pipeline.run(&mut program, &mut Log::default()).map_err(|error| match error {
            dxil::Error::Pass { error, .. } if is_refusal(&error.0) => Outcome::Refused(error.0),
            error => failure("lowering")(error),
        })?;
        if let Some(folder) = checks.keep {
            let text = dxil::text::print(&program.shader().clone().into_module());
            std::fs::write(folder.join(format!("{self}.ll")), text).map_err(failure("keep"))?;
        }
        let is_signable = dxil::is_signable(program.shader());
        let output = dxil::save(program, &SaveOptions::default()).map_err(failure("validator"))?.container;
        if checks.asks_dxc && is_signable {
            Worker::with(|dxc| Ok(dxc.validate(&output)?)).map_err(failure("DXC's validator"))?;
        }
        let ours = samples::shader(&output).map_err(failure("reload"))?;
        let Some(theirs) = reference else {
            return Ok(Outcome::Passed { was_compared: false, level: self.level, instructions: [0; 2] });
        };
        interface::same_signatures(theirs, &ours).map_err(failure("signatures"))?;
        interface::same_properties(theirs, &ours).map_err(failure("properties"))?;
        interface::same_bindings(theirs, &ours).map_err(failure("bindings"))?;
        let verdict = (checks.trials > 0).then(|| equiv::shader_does_the_same(theirs, &ours, checks.trials));
        let was_compared = verdict.flatten().transpose().map_err(failure("equiv"))?.is_some();
        let instructions = [&ours, theirs].map(|shader| shader.module.instruction_count());
        Ok(Outcome::Passed { was_compared, level: self.level, instructions })
    }

    /// The list depends on the level, the shader model and `-Zi`, but not on the source.
    fn dxc_passes(&self, shader: &Shader) -> Result<Pipeline> {
        let profile = format!("-Tcs_6_{}", shader.facts.shader_model.minor.min(9));
        let level: &[&str] = if self.level == Level::O0 { &["-Od", "-Zi"] } else { &["-O3"] };
        let arguments = [&["-Odump", &profile], level].concat();
        let list = Worker::with(|dxc| Ok(dxc.compile(b"[numthreads(1, 1, 1)] void main() {}", &arguments)?))?;
        let lines = str::from_utf8(&list)?.lines().filter(|line| line.starts_with('-'));
        Ok(dxil::dxopt::pipeline(&lines.collect::<Vec<_>>())?)
    }
}

/// High-level IR has no trace of `[WaveSize]`, so that comes from DXC's result.
fn wave_size(reference: Option<&Shader>) -> String {
    let size = reference.and_then(|it| it.facts.entry_points.iter().find_map(|entry| entry.wave_size));
    let Some(size) = size else { return "any".to_owned() };
    let numbers = [size.min, size.max, size.preferred].into_iter().filter(|&number| number != 0);
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

/// Each names the front end's switch that has lost something.
fn is_refusal(message: &str) -> bool {
    message.contains("-fcgl")
}

fn failure<E: fmt::Display>(check: &'static str) -> impl Fn(E) -> Outcome {
    move |error| Outcome::Failed { check, detail: format!("{error:#}") }
}
