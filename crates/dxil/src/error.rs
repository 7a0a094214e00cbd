//! What can go wrong.

use std::path::PathBuf;

use dxil_analysis::PassError;
use dxil_validate::Report;

use crate::Foreign;

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a shader could not be read, changed or written. The message has the place and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is not DXIL in any form.
    #[error(transparent)]
    Foreign(#[from] Foreign),
    /// A PDB was given in place of its shader.
    #[error("this is a PDB, which only describes a shader; give the shader, and the PDB beside it with --pdb-in")]
    PdbAlone,
    /// A PDB was given for bitcode or text.
    #[error("only a container can have a PDB; bitcode and text hold their debug information themselves")]
    PdbOfModule,
    /// A signed container is not what was signed.
    #[error(
        "byte 4: the container's hash does not match its content, so it was damaged or edited after it was signed; \
         if the change is meant, `dxil sign` signs it again"
    )]
    WrongHash,
    /// A container's modules do not make a shader, but each may still be listed.
    #[error("{0}\n  help: `--part dxil` lists the code as it is stored")]
    NoWholeShader(dxil_container::Error),
    /// A part was asked for, and the input is a bare module.
    #[error("only a container or a PDB has parts")]
    NoParts,
    /// The text does not parse.
    #[error(transparent)]
    Text(#[from] dxil_text::Error),
    /// The bitcode is damaged.
    #[error(transparent)]
    Bitcode(#[from] dxil_bitcode::Error),
    /// The container, or the shader in it, cannot be read or written.
    #[error(transparent)]
    Container(#[from] dxil_container::Error),
    /// The module reads, but is ill formed.
    #[error("the code is ill formed: {0}")]
    IllFormed(String),
    /// The module's `dx.*` metadata is missing or makes no sense.
    #[error(transparent)]
    Metadata(#[from] dxil_shader::LoadError),
    /// The shader breaks the validator's rules, so it is not signed.
    #[error("the shader is not valid\n{0}")]
    Invalid(Report),
    /// A valid shader went in, and an invalid one came out.
    #[error(
        "the result is not valid, although the input is. This is a bug in dxil; please report it with the input\n{0}"
    )]
    Spoilt(String),
    /// A container's code is valid, but not with what its other modules add.
    #[error(
        "the code is valid, but its debug information (part ILDB) or reflection (part STAT) is damaged; \
         compile the shader again\n{0}"
    )]
    DamagedDebugInfo(Report),
    /// A pass was asked for what DXIL does not allow, and the result was to be a container.
    #[error(
        "what `{pass}` was asked to make is not legal DXIL, so no container can hold it; \
         write text or bitcode, with an output that ends in `.ll` or `.bc`\n{report}"
    )]
    BeyondDxil {
        /// The name of the pass.
        pass: &'static str,
        /// The rules that the result breaks.
        report: Report,
    },
    /// Something other than a container was to be signed.
    #[error("only a container can be signed; `dxil as` makes one of a module")]
    NotAContainer,
    /// The shader cannot be instrumented, or a buffer not decoded.
    #[error(transparent)]
    Instrument(#[from] dxil_instrument::Error),
    /// A list of passes has a mistake.
    #[error(transparent)]
    PassList(#[from] crate::registry::Error),
    /// A file that a pass's option names cannot be read.
    #[error("{}: {cause}", path.display())]
    PassFile {
        /// The file.
        path: PathBuf,
        /// Why.
        cause: String,
    },
    /// Constant-buffer values cannot be fixed.
    #[error(transparent)]
    Specialize(#[from] dxil_opt::specialize::Error),
    /// A pipeline file has a mistake.
    #[error(transparent)]
    PipelineFile(#[from] dxil_exec::pipeline::FileError),
    /// A pipeline did not run to its end.
    #[error(transparent)]
    Run(#[from] dxil_exec::pipeline::RunError),
    /// There is nothing to step through.
    #[error(transparent)]
    Record(#[from] crate::RecordError),
    /// A shader cannot be executed.
    #[error(transparent)]
    Execute(#[from] dxil_exec::Error),
    /// A pass, or a check after it, failed.
    #[error("pass {number}, `{name}`: {error}")]
    Pass {
        /// Its place in the pipeline, counted from one.
        number: usize,
        /// Its name.
        name: &'static str,
        /// What went wrong.
        error: PassError,
    },
}
