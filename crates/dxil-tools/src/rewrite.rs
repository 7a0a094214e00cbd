//! What all commands that read a shader, change it and write it have in common.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ValueEnum;
use dxil::container::{DebugInput, DebugOutput, FourCC};
use dxil::{Pipeline, Program, SaveOptions};

use crate::batch::{Batch, Threads};
use crate::failure::usage;
use crate::files::pdb_output::{self, PlacedPdbs};
use crate::files::{Input, Inputs, Job, Output, Outputs, PdbSource, Staged, names_folder};
use crate::report;

/// The arguments of such a command.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("destination").args(["output", "out_dir"]).required(true))]
pub struct Rewrite {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    outputs: Outputs,
    /// What to write [default: text for OUT.ll, bitcode for OUT.bc, otherwise a container]
    #[arg(long, value_name = "FORMAT")]
    emit: Option<Emit>,
    /// Write a container even if it is not valid, and leave it unsigned
    #[arg(long)]
    no_validate: bool,
    #[command(flatten)]
    threads: Threads,
    /// Take a stripped shader's debug information from this PDB, or from the one in this folder that has its hash
    #[arg(long, value_name = "FILE|DIR", help_heading = "Debug information")]
    pdb_in: Option<PathBuf>,
    /// Whether the output itself holds debug information [default: if the input did, and there is no --pdb]
    #[arg(long, help_heading = "Debug information")]
    debug: Option<Debug>,
    /// Write debug information to this PDB, or to one named after each output in this folder
    #[arg(long, value_name = "FILE|DIR", help_heading = "Debug information")]
    pdb: Option<PathBuf>,
    /// The passes that the user asked for, which may explain a result that is not valid.
    #[arg(skip)]
    pub chosen_passes: Pipeline,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Emit {
    Container,
    Bitcode,
    Text,
}

impl Emit {
    fn extension(self) -> &'static str {
        match self {
            Self::Container => "dxil",
            Self::Bitcode => "bc",
            Self::Text => "ll",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Debug {
    Embed,
    Strip,
}

/// A shader that was rewritten, and what the command made of it.
pub struct Rewritten<T> {
    pub input: Input,
    pub output: Output,
    pub bytes_before: usize,
    pub bytes_after: usize,
    pub result: T,
}

impl<T> Rewritten<T> {
    fn new(job: &Job, bytes_before: usize, bytes_after: usize, result: T) -> Self {
        Self { input: job.input.clone(), output: job.output.clone(), bytes_before, bytes_after, result }
    }
}

struct VariantJob<'a, V> {
    job: Job,
    variant: &'a (String, V),
}

impl<V> AsRef<Input> for VariantJob<'_, V> {
    fn as_ref(&self) -> &Input {
        &self.job.input
    }
}

impl Rewrite {
    /// Loads each input, has `edit` change it, and writes it.
    pub fn run<T: Send>(&self, edit: impl Fn(&Input, &mut Program) -> Result<T> + Sync) -> Result<Batch<Rewritten<T>>> {
        let jobs = self.plan()?;
        let (source, placed) = (self.pdb_in.as_deref().map(PdbSource::new), PlacedPdbs::default());
        self.threads.run(&jobs, |job| {
            let bytes = job.input.read()?;
            let (mut program, pdb_in) = self.load(&bytes, source.as_ref())?;
            let result = edit(&job.input, &mut program)?;
            let written = self.save(job, &bytes, program, pdb_in.as_deref(), &placed)?;
            Ok(Rewritten::new(job, bytes.len(), written, result))
        })
    }

    /// Whether the shaders are to be written anywhere.
    pub fn has_destination(&self) -> bool {
        self.outputs.output.is_some() || self.outputs.out_dir.is_some()
    }

    /// Each input, with the file that it goes to if there is any.
    pub fn jobs(&self) -> Result<Vec<Job>> {
        if self.has_destination() {
            return self.plan();
        }
        Ok(self.inputs.find(None)?.into_iter().map(|input| Job { input, output: Output::Stdout }).collect())
    }

    /// Loads each input for `look`, and writes nothing.
    pub fn inspect<T: Send>(&self, look: impl Fn(&Input, &mut Program) -> Result<T> + Sync) -> Result<Batch<T>> {
        let source = self.pdb_in.as_deref().map(PdbSource::new);
        self.threads.run(&self.jobs()?, |job| look(&job.input, &mut self.load(&job.input.read()?, source.as_ref())?.0))
    }

    /// Loads the one input, and writes a copy for each variant, changed by `edit` and with the variant in its name.
    pub fn run_variants<V: Sync, T: Send>(
        &self,
        variants: &[(String, V)],
        edit: impl Fn(&V, &mut Program) -> Result<T> + Sync,
    ) -> Result<Batch<Rewritten<T>>> {
        let [Job { input, output: Output::File(path) }] = &self.plan()?[..] else {
            return Err(usage("variants are made of one input, and go to --out-dir"));
        };
        let bytes = input.read().map_err(|error| input.blame(error))?;
        let source = self.pdb_in.as_deref().map(PdbSource::new);
        let (program, pdb_in) = self.load(&bytes, source.as_ref()).map_err(|error| input.blame(error))?;
        let job_of = |variant| {
            let (name, _): &(String, V) = variant;
            let output = Output::File(path.with_extension(format!("{name}.{}", self.format().extension())));
            VariantJob { job: Job { input: input.clone(), output }, variant }
        };
        let placed = PlacedPdbs::default();
        self.threads.run(
            &variants.iter().map(job_of).collect::<Vec<_>>(),
            |VariantJob { job, variant: (name, own) }| {
                let make = || -> Result<_> {
                    let mut program = program.clone();
                    let result = edit(own, &mut program)?;
                    let written = self.save(job, &bytes, program, pdb_in.as_deref(), &placed)?;
                    Ok(Rewritten::new(job, bytes.len(), written, result))
                };
                make().map_err(|error| error.context(format!("variant `{name}`")))
            },
        )
    }

    /// Prints a report where it is in no shader's way, and fails if any job did.
    pub fn finish<T>(&self, batch: Batch<T>, text: &str) -> Result<()> {
        if self.uses_stdout() {
            report::remark(text);
            return batch.finish();
        }
        let printed = report::print(text);
        batch.finish().and(printed)
    }

    /// Which input goes to which output.
    pub fn plan(&self) -> Result<Vec<Job>> {
        let emit = self.format();
        if emit != Emit::Text {
            self.outputs.refuse_terminal()?;
        }
        if emit != Emit::Container && self.pdb.is_some() {
            return Err(usage("only a container can have a PDB"));
        }
        self.outputs.plan(&self.inputs, emit.extension())
    }

    /// Gives the number of bytes written.
    fn save(
        &self,
        job: &Job,
        input: &[u8],
        program: Program,
        pdb_in: Option<&Path>,
        placed: &PlacedPdbs,
    ) -> Result<usize> {
        match self.format() {
            Emit::Container => self.save_container(job, input, program, pdb_in, placed),
            Emit::Bitcode => write(job, &dxil::bitcode::write(&program.into_module())),
            Emit::Text => write(job, dxil::listing(&program.into_module()).file().as_bytes()),
        }
    }

    /// Whether the shader goes to standard output, which then has room for nothing else.
    pub fn uses_stdout(&self) -> bool {
        self.outputs.output.as_deref().map(Output::new) == Some(Output::Stdout)
    }

    fn format(&self) -> Emit {
        let extension = self.outputs.output.as_deref().and_then(Path::extension).unwrap_or_default();
        let named =
            [Emit::Text, Emit::Bitcode].into_iter().find(|emit| extension.eq_ignore_ascii_case(emit.extension()));
        self.emit.or(named).unwrap_or(Emit::Container)
    }

    /// Also gives the path of the PDB that was read.
    fn load(&self, bytes: &[u8], source: Option<&PdbSource>) -> Result<(Program, Option<PathBuf>)> {
        let (debug, path) = match source {
            _ if self.debug == Some(Debug::Strip) && self.pdb.is_none() => (DebugInput::Strip, None),
            Some(source) => match source.find_for(bytes)? {
                Some((pdb, path)) => (DebugInput::Pdb(pdb), Some(path)),
                None => (DebugInput::Embedded, None),
            },
            None => (DebugInput::Embedded, None),
        };
        Ok((dxil::load(bytes, debug)?, path))
    }

    fn save_container(
        &self,
        job: &Job,
        input: &[u8],
        program: Program,
        pdb_in: Option<&Path>,
        placed: &PlacedPdbs,
    ) -> Result<usize> {
        let mut debug = match self.debug {
            Some(Debug::Embed) => DebugOutput::Embed,
            Some(Debug::Strip) => DebugOutput::Strip,
            None => DebugOutput::AsInput,
        };
        let mut path = self.chosen_pdb(&job.output)?;
        if let (None, None, Some(pdb_in)) = (&path, self.debug, pdb_in) {
            path = pdb_output::substitute(job, &program, pdb_in);
            if program.container().part(FourCC::ILDB).is_some() && path.is_some() {
                debug = DebugOutput::Embed;
            }
        }
        let pdb_name = path.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        let save = if self.no_validate { dxil::save_unsigned } else { dxil::save };
        let stays_unsigned = !dxil::is_signable(program.shader());
        if let Some(reason) = dxil::unsigned_reason(program.shader()) {
            report::remark(&format!("warning: {} stays unsigned: {reason}\n", job.output));
        }
        let saved = save(program, &SaveOptions { debug, pdb_name })
            .map_err(|error| error.given_passes(&self.chosen_passes).given_input(input))?;
        if stays_unsigned {
            report::remark(&format!("note: {} stays unsigned: a lib_6_x library is only for the linker\n", job.output));
        }

        let Some(pdb) = saved.pdb else { return write(job, &saved.container) };
        let Some(path) = path.or_else(|| pdb_output::beside(&job.output, &pdb.name)) else {
            bail!("its debug information has nowhere to go; add `--pdb FILE`, `--debug embed` or `--debug strip`");
        };
        placed.claim(job, &path, &pdb)?;
        let staged = Staged::new(&path, &pdb.bytes)?;
        let written = write(job, &saved.container)?;
        staged.commit().map(|()| written)
    }

    /// Where `--pdb` puts the PDB of `output`.
    fn chosen_pdb(&self, output: &Output) -> Result<Option<PathBuf>> {
        let Some(path) = &self.pdb else { return Ok(None) };
        match output.path().and_then(Path::file_name) {
            _ if !names_folder(path) && self.outputs.out_dir.is_none() => Ok(Some(path.clone())),
            Some(name) => Ok(Some(path.join(name).with_extension("pdb"))),
            None => bail!("standard output has no name to give its PDB; name a file after --pdb"),
        }
    }
}

fn write(job: &Job, bytes: &[u8]) -> Result<usize> {
    job.output.write(bytes).map(|()| bytes.len())
}
