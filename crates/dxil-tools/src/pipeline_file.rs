//! A pipeline file and its shaders, as `dxil run` and `dxil debug` take them.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use dxil::ObserveError;
use dxil::container::DebugInput;
use dxil::exec::Error;
use dxil::exec::pipeline::{FileError, Pipeline, RunError};
use dxil::shader::Shader;

use crate::failure::{Failure, usage};
use crate::files::{Claims, Input, PdbSource, decode_text};

/// A pipeline file, and where it and its shaders came from.
pub struct PipelineFile {
    pub file: Input,
    pub pipeline: Pipeline,
    pub inputs: Vec<Input>,
}

impl PipelineFile {
    pub fn load(
        path: &Path,
        shaders: &[PathBuf],
        pdbs: Option<&Path>,
        claims: &mut Claims,
    ) -> Result<(Self, Vec<Shader>)> {
        let file = claims.input(path);
        let bytes = file.parse(Ok)?;
        if dxil::Format::from_magic(&bytes).is_some() {
            return Err(usage(format!("{file} is a shader; the pipeline file comes first")));
        }
        let text = decode_text(&bytes).map_err(|error| file.blame(error))?;
        let pipeline = Pipeline::parse(&text).map_err(|error| complain(&file, &error))?;

        let (inputs, pdbs) = (Vec::from_iter(shaders.iter().map(|path| claims.input(path))), pdbs.map(PdbSource::new));
        let contents = inputs.iter().map(|input| input.parse(Ok)).collect::<Result<Vec<_>>>()?;
        // One PDB goes to its own shader. If it has none here, loading the first with it says so.
        let owner = pdbs.as_ref().and_then(|pdb| contents.iter().find(|bytes| pdb.is_of(bytes)));
        let shaders = inputs.iter().zip(&contents).map(|(input, bytes)| {
            let pdbs = pdbs.as_ref().filter(|_| owner.is_none_or(|owner| owner == bytes));
            load_shader(bytes, pdbs, claims).map_err(|error| input.blame(error))
        });
        let shaders = shaders.collect::<Result<_>>()?;
        Ok((Self { file, pipeline, inputs }, shaders))
    }

    /// The error with the name of the file that it is about.
    pub fn blame(&self, error: ObserveError) -> anyhow::Error {
        match error {
            ObserveError::Run(RunError::File(error)) => complain(&self.file, &error),
            ObserveError::Run(RunError::Shader(index, error @ Error::Budget { .. })) => {
                anyhow!("{}: {error} (--budget allows more)", self.inputs[index])
            }
            ObserveError::Run(RunError::Shader(index, error)) => self.inputs[index].blame(error.into()),
            ObserveError::Instrument(index, error) => self.inputs[index].blame(error.into()),
        }
    }
}

fn load_shader(bytes: &[u8], pdbs: Option<&PdbSource>, claims: &mut Claims) -> Result<Shader> {
    let debug = match pdbs.map(|pdbs| pdbs.find_for(bytes)).transpose()?.flatten() {
        Some((pdb, path)) => {
            claims.input(&path);
            DebugInput::Pdb(pdb)
        }
        None => DebugInput::Embedded,
    };
    Ok(dxil::load(bytes, debug)?.into_shader_with_sources()?)
}

/// A mistake in the pipeline file. The place comes first, as LLVM puts it, because the suite's tests match that.
pub fn complain(file: &Input, error: &FileError) -> anyhow::Error {
    Failure::Placed(format!("{file}:{}: error: {}", error.place, error.cause)).into()
}
