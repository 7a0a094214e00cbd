//! A pipeline file and its shaders.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use dxil::ObserveError;
use dxil::container::DebugInput;
use dxil::exec::Error;
use dxil::exec::pipeline::{FileError, Pipeline, RunError};
use dxil::shader::Shader;

use crate::failure::{Failure, usage};
use crate::files::{Input, PdbSource};

/// A pipeline file, and where its shaders came from.
pub struct Job {
    pub file: Input,
    pub pipeline: Pipeline,
    pub inputs: Vec<Input>,
}

impl Job {
    pub fn load(pipeline: &Path, shaders: &[PathBuf], pdbs: Option<&Path>) -> Result<(Self, Vec<Shader>)> {
        let file = Input::new(pipeline);
        let bytes = file.read().map_err(|error| file.blame(error))?;
        if dxil::Format::from_magic(&bytes).is_some() {
            return Err(usage(format!("{file} is a shader; the pipeline file comes first")));
        }
        let text = String::from_utf8(bytes).with_context(|| format!("{file}: a pipeline file is UTF-8 text"))?;
        let pipeline = Pipeline::parse(&text).map_err(|error| complain(&file, &error))?;

        let (inputs, pdbs): (Vec<_>, _) =
            (shaders.iter().map(|path| Input::new(path)).collect(), pdbs.map(PdbSource::new));
        let files = inputs.iter().map(|input| input.read().map_err(|error| input.blame(error)));
        let files = files.collect::<Result<Vec<_>>>()?;
        // One PDB goes to its own shader. If it has none here, loading the first with it says so.
        let owner = pdbs.as_ref().and_then(|pdb| files.iter().find(|file| pdb.is_of(file)));
        let shaders = inputs.iter().zip(&files).map(|(input, file)| {
            let pdbs = pdbs.as_ref().filter(|_| owner.is_none_or(|owner| owner == file));
            load(file, pdbs).map_err(|error| input.blame(error))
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

fn load(bytes: &[u8], pdbs: Option<&PdbSource>) -> Result<Shader> {
    let pdb = pdbs.map(|pdbs| pdbs.find_for(bytes)).transpose()?.flatten();
    let debug = pdb.map_or(DebugInput::Embedded, |(pdb, _)| DebugInput::Pdb(pdb));
    Ok(dxil::load(bytes, debug)?.into_shader_with_sources()?)
}

/// A mistake in the pipeline file. The place comes first, as LLVM puts it, because the suite's tests match that.
pub fn complain(file: &Input, error: &FileError) -> anyhow::Error {
    Failure::Placed(format!("{file}:{}: error: {}", error.place, error.cause)).into()
}
