//! DXC, the reference that we compare with. `DXC_BIN` names the folder of its programs.
//!
//! [`Library`] runs it in this process, for timing. [`Worker`] runs it in another, which may crash or hang on bad
//! input without harm. Both are a [`Dxc`].

#[expect(unsafe_code, reason = "calls DXC's COM interfaces")]
mod library;
mod optimizer;
#[expect(unsafe_code, reason = "limits the worker's time and memory")]
mod worker;

use std::path::PathBuf;

use anyhow::Context;

pub use library::Library;
pub use optimizer::Optimized;
pub use worker::{WORKER_COMMAND, Worker, serve};

/// The folder of DXC's programs.
pub fn programs() -> anyhow::Result<PathBuf> {
    std::env::var_os("DXC_BIN").map(PathBuf::from).context("set DXC_BIN to the folder that holds the dxc program")
}

/// Something that DXC can do to bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the method of `Dxc` with that name")]
pub enum Operation {
    Compile,
    Optimize,
    Assemble,
    Validate,
    Disassemble,
}

/// Why DXC gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// It refused the input.
    #[error("DXC fails with {status:#010X}: {}", message.trim_end())]
    Rejected {
        /// Its `HRESULT`.
        status: u32,
        /// What it said, which is often nothing.
        message: String,
    },
    /// It took its [`Worker`]'s process down, or ran out of time.
    #[error("DXC crashes ({0})")]
    Crashed(String),
}

/// What DXC can do.
pub trait Dxc {
    /// Does one operation. Only compiling and optimizing take arguments.
    fn run(&mut self, operation: Operation, input: &[u8], arguments: &[&str]) -> Result<Vec<u8>, Failure>;

    /// HLSL to what `dxc -Fo` would write. A file name among the arguments says where includes are looked for.
    fn compile(&mut self, source: &[u8], arguments: &[&str]) -> Result<Vec<u8>, Failure> {
        self.run(Operation::Compile, source, arguments)
    }

    /// A container, bitcode or IR text through passes such as `-dce`, to bitcode. A container's `ILDB` is preferred.
    fn optimize(&mut self, input: &[u8], passes: &[&str]) -> Result<Vec<u8>, Failure> {
        self.run(Operation::Optimize, input, passes)
    }

    /// Bitcode or IR text to an unsigned container.
    fn assemble(&mut self, module: &[u8]) -> Result<Vec<u8>, Failure> {
        self.run(Operation::Assemble, module, &[])
    }

    /// The container with the hash that DXC signs it with, if it is valid.
    fn validate(&mut self, container: &[u8]) -> Result<Vec<u8>, Failure> {
        self.run(Operation::Validate, container, &[])
    }

    /// The listing of a container or of bitcode, as `dxc -dumpbin` prints it.
    fn disassemble(&mut self, input: &[u8]) -> Result<String, Failure> {
        let listing = self.run(Operation::Disassemble, input, &[])?;
        Ok(String::from_utf8_lossy(&listing).trim_end_matches('\0').to_owned())
    }
}
