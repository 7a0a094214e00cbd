//! What a run tells its caller: errors, findings and counts.

use std::fmt;

use dxil_ir::{Func, Inst, Module};
use dxil_shader::debug::DebugInfo;

/// Why a shader cannot be run, or was stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The module has not been lowered.
    #[error("high-level IR cannot be run; lower it first")]
    HighLevel,
    /// The code uses something that the executor or its host lacks.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The code is past one of [`dxil_ir::limits`].
    #[error("the shader has more than {limit} {what}")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// How much there may be.
        limit: u32,
    },
    /// The wave size is impossible, or not one that the shader accepts.
    #[error("the shader cannot run with a wave size of {0}")]
    WaveSize(u32),
    /// No comparison was possible, since the first shader's results hang on undefined values or on rounding.
    #[error("the first shader's results are too unstable to compare with")]
    Unstable,
    /// A comparison used up the work that its trials allow, in the middle of one.
    #[error("the shaders run too long to tell whether they differ; more trials allow more work")]
    TooSlow,
    /// A group or wave ran past [`Options::budget`](crate::Options::budget).
    #[error("{site}: stopped after {budget} instructions; the shader may never end")]
    Budget {
        /// The budget.
        budget: u64,
        /// Where it ran out.
        site: Site,
    },
}

/// An instruction, as a programmer can find it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// The function's name.
    pub function: String,
    /// The instruction's position in the function, from one.
    pub instruction: usize,
    /// The file, line and column, if the shader has debug information.
    pub source: Option<(String, u32, u32)>,
}

impl Site {
    pub(crate) fn new(module: &Module, func: Func, inst: Inst) -> Self {
        let body = &module.bodies[func];
        let position = body.location(inst).map(|location| DebugInfo::new(&module.cx).position(location));
        let source = position.filter(|it| !it.file.is_empty()).map(|it| (it.file.to_owned(), it.line, it.column));
        let instruction = body.all_insts().take_while(|&other| other != inst).count() + 1;
        Self { function: module.cx.globals[func].name().to_owned(), instruction, source }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Some((file, line, column)) => write!(f, "{file}:{line}:{column}"),
            None => write!(f, "instruction {} of {}", self.instruction, self.function.trim_start_matches('\u{1}')),
        }
    }
}

/// A kind of mistake that [`Options::check`](crate::Options::check) looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// An access outside a resource or an array, or through an empty slot.
    OutOfBounds,
    /// A read of groupshared memory or a local array before any write.
    Uninitialized,
    /// A read of a lane that is not running the same instruction.
    InactiveLane,
    /// Two threads' accesses to one place, one of them a write, with nothing to order them.
    Race,
    /// A barrier that only part of a group reaches.
    DivergentBarrier,
    /// The first result that is not a number.
    Nan,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::OutOfBounds => "out of bounds",
            Self::Uninitialized => "uninitialized memory",
            Self::InactiveLane => "inactive lane",
            Self::Race => "data race",
            Self::DivergentBarrier => "divergent barrier",
            Self::Nan => "first NaN",
        })
    }
}

/// A thread, as a programmer knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thread {
    /// One of a thread group.
    InGroup {
        /// `SV_GroupID`.
        group: [u32; 3],
        /// `SV_GroupThreadID`.
        thread: [u32; 3],
    },
    /// A lane of a wave of vertices or pixels.
    InWave {
        /// How many waves the machine ran before.
        wave: u64,
        /// The lane.
        lane: u32,
    },
}

impl fmt::Display for Thread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InGroup { group: [gx, gy, gz], thread: [x, y, z] } => {
                write!(f, "thread {x},{y},{z} of group {gx},{gy},{gz}")
            }
            Self::InWave { wave, lane } => write!(f, "lane {lane} of wave {wave}"),
        }
    }
}

/// The first time that an instruction made one kind of mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The kind.
    pub fault: Fault,
    /// The instruction.
    pub site: Site,
    /// Who ran it.
    pub thread: Thread,
    /// What happened.
    pub detail: String,
    /// How often the instruction did so in all.
    pub count: u64,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {} {}", self.site, self.fault, self.thread, self.detail)?;
        if self.count > 1 { write!(f, " ({} times in all)", self.count) } else { Ok(()) }
    }
}

/// How much work was done, counting each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Instructions, except phis and debug records.
    pub instructions: u64,
    /// Loads and stores of local arrays and writable static variables.
    pub local_accesses: u64,
}

impl std::ops::AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.instructions += other.instructions;
        self.local_accesses += other.local_accesses;
    }
}
