//! Checking a case, and finding the pass to blame.
//!
//! The passes run once, with only the verifier between them, and the result is judged. Only if that fails do they
//! run again, with a judgement after each.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use dxil_analysis::{Pass, Session, Step};
use dxil_container::derive;
use dxil_shader::Shader;

use crate::debug::with_debug_info;
use crate::run::{Inputs, Outcome};
use crate::{Case, occasions};

/// What the cases so far have exercised.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// What each pass has done.
    pub passes: BTreeMap<&'static str, Tally>,
    /// The instructions of all shaders, before their passes and after.
    pub instructions: [u64; 2],
}

/// How often one pass was tried, and seen to fire.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// How often it ran.
    pub runs: u64,
    /// How often it changed the shader.
    pub changes: u64,
}

impl Coverage {
    /// What a pass has done.
    pub fn of(&self, pass: &Pass) -> Tally {
        self.passes.get(pass.name).copied().unwrap_or_default()
    }
}

/// A case that went wrong.
#[derive(Clone, Debug)]
pub struct Failure {
    /// Its seed.
    pub seed: u64,
    /// The passes up to the first after which something is wrong; none if the generated shader itself is.
    pub passes: Vec<&'static str>,
    /// What is wrong.
    pub problem: String,
    /// The shader before the last of those passes, as text.
    pub before: String,
    /// The shader after it, if it can be listed.
    pub after: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, passes, problem, before, after } = self;
        match passes.last() {
            Some(pass) => {
                writeln!(f, "; Passes: {}\n; Before {pass}\n{before}\n; After {pass}\n{after}", passes.join(" "))?;
                write!(f, "seed {seed}: pass {}, {pass}: {problem}", passes.len())
            }
            None => write!(f, "{after}\nseed {seed}: the generated shader: {problem}"),
        }
    }
}

/// A shader on its way through the passes.
struct Progress {
    shader: Shader,
    session: Session,
}

impl Progress {
    fn advance(&mut self, steps: &[Step], coverage: &mut Coverage) -> Result<(), String> {
        for step in steps {
            let tally = coverage.passes.entry(step.pass.name).or_default();
            tally.runs += 1;
            let step = &occasions::provide(step, &mut self.shader);
            if self.session.run(&mut self.shader, step).map_err(|error| error.0)? {
                tally.changes += 1;
                verify(&self.shader)?;
            }
        }
        Ok(())
    }

    /// The shader as it would be saved.
    fn finish(mut self) -> Result<Shader, String> {
        if dxil_opt::legalize(&mut self.shader, &mut self.session) {
            verify(&self.shader)?;
        }
        occasions::strip_weights(&mut self.shader.module);
        derive::update(&mut self.shader);
        Ok(self.shader)
    }
}

impl Case {
    /// Checks that the passes leave a well-formed, valid shader with the same results, whatever its debug information.
    pub fn check(&self, coverage: &mut Coverage) -> Result<(), Box<Failure>> {
        without_panic(|| self.judge(&self.steps, coverage)).map_err(|problem| self.blame(problem).into())
    }

    /// Checks the generator: that the shader is valid, and does nothing that DXIL leaves undefined.
    pub fn check_shader(&self) -> Result<(), String> {
        verify(&self.shader)?;
        Inputs::new(self.seed).run(&self.shader, true)?;
        self.judge(&[], &mut Coverage::default())
    }

    fn start(&self, with_debug: bool) -> Progress {
        let shader = if with_debug { with_debug_info(self.shader.clone(), self.seed) } else { self.shader.clone() };
        Progress { shader, session: Session::new(self.settings) }
    }

    fn optimized(&self, with_debug: bool, steps: &[Step], coverage: &mut Coverage) -> Result<Shader, String> {
        let mut progress = self.start(with_debug);
        progress.advance(steps, coverage)?;
        progress.finish()
    }

    fn judge(&self, steps: &[Step], coverage: &mut Coverage) -> Result<(), String> {
        let shader = self.optimized(false, steps, coverage)?;
        for (total, shader) in coverage.instructions.iter_mut().zip([&self.shader, &shader]) {
            *total += shader.module.instruction_count() as u64;
        }

        let inputs = Inputs::new(self.seed);
        let [expected, actual]: [Result<Outcome, _>; 2] = [&self.shader, &shader].map(|it| inputs.run(it, false));
        inputs.compare(&expected?, &actual?, self.settings.strict_float)?;

        if self.has_debug_twin {
            let mut twin =
                self.optimized(true, steps, coverage).map_err(|it| format!("with debug information, {it}"))?;
            twin.strip_debug_info();
            let [plain, debug] = [&shader, &twin].map(|shader| dxil_text::print(&shader.module));
            if let Some((plain, debug)) = plain.lines().zip(debug.lines()).find(|(plain, debug)| plain != debug) {
                return Err(format!("debug information turns `{}` into `{}`", plain.trim(), debug.trim()));
            }
        }

        let report = dxil_validate::validate_module(shader.into_module(), dxil_validate::Options::default());
        if report.is_valid() { Ok(()) } else { Err(format!("invalid: {report}")) }
    }

    fn blame(&self, problem: String) -> Failure {
        let problem_after = |count: usize| {
            let check = || match count {
                0 => self.check_shader(),
                _ => self.judge(&self.steps[..count], &mut Coverage::default()),
            };
            Some((count, without_panic(check).err()?))
        };
        let (count, problem) = (0..self.steps.len()).find_map(problem_after).unwrap_or((self.steps.len(), problem));
        let listing = |count: usize| {
            let mut progress = self.start(problem.contains("debug information"));
            // The code is worth seeing whatever state the pass left it in.
            _ = without_panic(|| progress.advance(&self.steps[..count], &mut Coverage::default()));
            without_panic(|| Ok(dxil_text::print(&progress.shader.into_module()))).unwrap_or_default()
        };
        let (before, after) = (listing(count.saturating_sub(1)), listing(count));
        let passes = self.steps[..count].iter().map(|step| step.pass.name).collect();
        Failure { seed: self.seed, passes, problem, before, after }
    }
}

fn verify(shader: &Shader) -> Result<(), String> {
    dxil_ir::verify(&shader.module).map_err(|errors| format!("ill formed: {}", errors[0]))
}

fn without_panic<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(format!("panic: {}", message.unwrap_or_default()))
    })
}
