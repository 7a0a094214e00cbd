//! What can go wrong.

use dxil_analysis::{OptionError, PassError};
use dxil_shader::{Stage, Stages};

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a shader could not be instrumented, or a buffer not decoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The shader has no entry point of a stage that fits.
    #[error("{what} is for {} shaders, and this is {}", names(*.wanted), describe(*.found))]
    WrongStage {
        /// What was asked for.
        what: &'static str,
        /// The stages that it fits.
        wanted: Stages,
        /// The shader's.
        found: Stage,
    },
    /// The shader is the front end's output.
    #[error("high-level IR cannot be instrumented; lower it first, as `dxil opt -O0` does")]
    HighLevel,
    /// A pass needs instruction numbers.
    #[error("the instructions have no numbers; run `dxil-annotate-with-virtual-regs` first")]
    NotNumbered,
    /// A list of kinds has a word that is neither a kind nor an option of the one before it.
    #[error("there is no {what} `{name}`; the choices are {choices}")]
    Unknown {
        /// What was expected.
        what: String,
        /// What was written.
        name: String,
        /// What could have been.
        choices: String,
    },
    /// An option's value has the wrong type.
    #[error(transparent)]
    OptionType(#[from] OptionError),
    /// An option's value is out of range, or does not fit the shader.
    #[error("option `{option}` {cause}")]
    BadOption {
        /// Its name.
        option: &'static str,
        /// What is wrong, as the rest of the sentence.
        cause: String,
    },
    /// The shader or a root signature already has something in the register.
    #[error("{register} in space {space} is taken by {owner}; choose another register or space")]
    RegisterTaken {
        /// Its letter and number.
        register: String,
        /// Its space.
        space: u32,
        /// What is there.
        owner: String,
    },
    /// What has to be added does not fit within a limit of Direct3D.
    #[error("there is no room {0}")]
    NoRoom(String),
    /// The shader has something that makes no sense, or that the instrumentation cannot deal with.
    #[error("{0}")]
    Unsupported(String),
    /// The text is no map that this release reads.
    #[error("this is not a usable instrumentation map: {0}")]
    BadMap(String),
    /// The map lists another number of buffers.
    #[error("the map lists {expected} buffer(s), but {found} were given")]
    BufferCount {
        /// How many it lists.
        expected: usize,
        /// How many were given.
        found: usize,
    },
    /// The buffers at these positions, counted from one, have each other's sizes.
    #[error("buffers {0} and {1} have each other's sizes; give them in the map's order")]
    BufferOrder(usize, usize),
    /// A buffer holds what the shader cannot have written.
    #[error("the buffer does not belong to this map, or did not start as zeros: at byte {offset}, {cause}")]
    BadRecord {
        /// Where.
        offset: u32,
        /// What is wrong.
        cause: String,
    },
}

fn names(stages: Stages) -> String {
    Stage::ALL.iter().filter(|&&stage| stages.has(stage)).map(|stage| stage.name()).collect::<Vec<_>>().join(", ")
}

fn describe(stage: Stage) -> String {
    match stage {
        Stage::Library => "a library".to_owned(),
        _ => format!("a {stage} shader"),
    }
}

impl From<Error> for PassError {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}
