//! Where debug information comes from, and where each new PDB goes so that it replaces nothing that is still needed.
//!
//! By default a PDB lies beside its shader, under the name that the shader states. That name comes from the input's
//! content, so the inputs are looked at once before the batch starts.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use clap::ValueEnum;
use dxil::container::{Container, DebugInput, DebugOutput, Digest, FourCC, PdbFile};
use dxil::{Program, SaveOptions};

use crate::batch::Threads;
use crate::failure::usage;
use crate::files::{Claim, Claims, Job, Output, PdbSource, Plan, Role, path};

#[derive(clap::Args)]
pub struct DebugOptions {
    /// Take a stripped shader's debug information from this PDB, or from the one in this folder that has its hash
    #[arg(long, value_name = "FILE|DIR", help_heading = "Debug information")]
    pdb_in: Option<PathBuf>,
    /// Whether the output itself holds debug information [default: if the input did, and there is no --pdb]
    #[arg(long, help_heading = "Debug information")]
    debug: Option<Embedding>,
    /// Write debug information to this PDB, or to one named after each output in this folder
    #[arg(long, value_name = "FILE|DIR", help_heading = "Debug information")]
    pdb: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Embedding {
    Embed,
    Strip,
}

impl DebugOptions {
    pub fn asks_for_pdb(&self) -> bool {
        self.pdb.is_some()
    }
}

/// The PDBs of a batch.
pub struct DebugPlan<'a> {
    options: &'a DebugOptions,
    source: Option<PdbSource<'a>>,
    /// For each job that will write a PDB under a stated name that has no hash in it.
    stated: Vec<Option<StatedName>>,
    /// For each job whose PDB does not get the stated name.
    chosen: Vec<Option<Output>>,
    /// For each PDB that is named after its code's hash, the first job that has written it.
    authors: Mutex<HashMap<Digest, u32>>,
}

struct StatedName {
    place: Output,
    /// Whether that is the very PDB that the job reads.
    is_source: bool,
    /// Whether no shader outside this run can be using that name.
    is_free: bool,
}

impl<'a> DebugPlan<'a> {
    /// Finds the PDB that each job reads, and enters it in `claims`.
    pub fn new(options: &'a DebugOptions, jobs: &mut [Job], threads: &Threads, claims: &mut Claims) -> Result<Self> {
        let (source, mut stated) = (options.pdb_in.as_deref().map(PdbSource::new), Vec::new());
        if let Some(source) = &source {
            jobs.iter_mut().try_for_each(|job| job.input.hold())?;
            let enter = |job: &Job, found: Option<(PathBuf, _)>| {
                found.iter().for_each(|(path, _)| claims.read(path, Role::Pdb, job.number));
                stated.push(found.and_then(|(_, name)| name));
                Ok(())
            };
            threads.in_order(jobs, |job| survey(job, source, options.debug), enter)?;
        }
        Ok(Self { options, source, stated, chosen: Vec::new(), authors: Mutex::default() })
    }

    /// Enters each new PDB in `plan`. One whose stated name may be taken is called `OUT.pdb`.
    pub fn place_pdbs(&mut self, plan: &mut Plan, has_out_dir: bool) -> Result<()> {
        for position in 0..plan.jobs.len() {
            let output = plan.jobs[position].output.clone();
            let chosen = match (&self.options.pdb, self.stated.get(position)) {
                (Some(folder), _) if has_out_dir || path::names_folder(folder) => Some(named_after(&output, folder)?),
                (Some(file), _) => Some(Output::File(file.as_path().into())),
                (None, Some(Some(stated)))
                    if !stated.is_free || plan.claim(position, Role::Pdb, &stated.place).is_err() =>
                {
                    output.with_added_extension("pdb")
                }
                (None, Some(_)) => None,
                (None, None) => break,
            };
            chosen.iter().try_for_each(|place| plan.claim(position, Role::Pdb, place).map(drop))?;
            self.chosen.push(chosen);
        }
        Ok(())
    }

    pub fn load(&self, bytes: &[u8]) -> Result<Program> {
        let debug = match &self.source {
            _ if self.options.debug == Some(Embedding::Strip) && !self.options.asks_for_pdb() => DebugInput::Strip,
            Some(source) => source.find_for(bytes)?.map_or(DebugInput::Embedded, |(pdb, _)| DebugInput::Pdb(pdb)),
            None => DebugInput::Embedded,
        };
        Ok(dxil::load(bytes, debug)?)
    }

    /// How to save a job's program, and where its PDB goes unless it gets the stated name.
    pub fn save_options(&self, job: &Job, program: &Program) -> (SaveOptions, Option<&Output>) {
        let (position, is_asked_for) = (job.number as usize, self.options.asks_for_pdb());
        // An unchanged shader keeps its bytes, and shares the PDB that it came with.
        let shares = !is_asked_for
            && !program.is_changed()
            && matches!(self.stated.get(position), Some(Some(StatedName { is_source: true, .. })));
        let chosen = self.chosen.get(position).and_then(Option::as_ref).filter(|_| !shares);
        let debug = match self.options.debug {
            Some(Embedding::Embed) => DebugOutput::Embed,
            Some(Embedding::Strip) => DebugOutput::Strip,
            // Naming a PDB moves debug information there, which only `--pdb` is meant to do.
            None if chosen.is_some() && !is_asked_for && program.container().part(FourCC::ILDB).is_some() => {
                DebugOutput::Embed
            }
            None => DebugOutput::AsInput,
        };
        let pdb_name = chosen.and_then(|place| Some(place.path()?.file_name()?.to_string_lossy().into_owned()));
        (SaveOptions { debug, pdb_name }, chosen)
    }

    /// Has `write` put a job's files in place, and gives it the PDB if that is to be among them.
    pub fn write_with(
        &self,
        job: &Job,
        (pdb, chosen): (PdbFile, Option<&Output>),
        claims: &Claims,
        write: impl FnOnce(Option<(Output, Vec<u8>)>) -> Result<()>,
    ) -> Result<()> {
        if let Some(place) = chosen {
            return write(Some((place.clone(), pdb.bytes)));
        }
        let Some(path) = beside(&job.output, &pdb.name) else {
            bail!("its debug information has nowhere to go; add `--pdb FILE`, `--debug embed` or `--debug strip`");
        };
        let file = Some((Output::File(path.as_path().into()), pdb.bytes));
        match claims.get(&path) {
            Some(Claim::Written { role: Role::Pdb, job: owner }) if owner == job.number => write(file),
            Some(Claim::Read { role: Role::Pdb, heir }) if job.is_in_place && heir == Some(job.number) => write(file),
            // An input's PDB of the same code: either the name is that code's hash, or the shader is unchanged.
            Some(Claim::Read { role: Role::Pdb, .. }) => write(None),
            Some(other) => bail!(other.objection(Role::Pdb, &path)),
            // Shaders that end up with the same code have one hash. The first input's PDB stays, on any threads.
            None => {
                let key = Digest::md5(path.as_os_str().as_encoded_bytes());
                let mut authors = self.authors.lock().unwrap_or_else(PoisonError::into_inner);
                let author = authors.get(&key).map_or(job.number, |&other| other.min(job.number));
                write(file.filter(|_| author == job.number))?;
                authors.insert(key, author);
                Ok(())
            }
        }
    }
}

/// The PDB that `job` reads, and the name that its new one would have. What fails here is reported when the job runs.
fn survey(job: &Job, source: &PdbSource, debug: Option<Embedding>) -> Option<(PathBuf, Option<StatedName>)> {
    let bytes = job.input.read().ok()?;
    let (pdb, pdb_path) = source.find_for(&bytes).ok()??;
    // A PDB without a debug module, as from `dxc -Zs`, cannot be embedded.
    let stays = debug.is_none() || debug == Some(Embedding::Embed) && pdb.container.part(FourCC::ILDB).is_none();
    let name = Container::parse(&bytes).ok().and_then(|container| container.pdb_name().ok()?);
    let name = name.filter(|name| stays && !name.0.contains(&pdb.hash.to_string()));
    let stated = name.and_then(|name| beside(&job.output, &name.0)).map(|place| StatedName {
        is_source: path::resolve(&place) == path::resolve(&pdb_path),
        is_free: is_free_for(job, &place),
        place: Output::File(place.into()),
    });
    Some((pdb_path, stated))
}

/// Whether `place` can be nobody's but this job's. Outputs with new names may all come from one input, at one time.
fn is_free_for(job: &Job, place: &Path) -> bool {
    let Some(output) = job.output.path() else { return false };
    let is_namesake = |other: &Path| other.file_stem() == output.file_stem();
    let is_of_old_output = || fs::read(output).is_ok_and(|old| PdbSource::new(place).is_of(&old));
    let is_in_place = job.input.path().is_some_and(|input| path::resolve(input) == path::resolve(output));
    let keeps_name = job.input.path().is_some_and(is_namesake);
    is_namesake(place) || is_in_place || keeps_name && (!place.exists() || is_of_old_output())
}

fn beside(output: &Output, stated: &str) -> Option<PathBuf> {
    Some(output.ordinary_path()?.with_file_name(PdbSource::file_name(stated)?))
}

fn named_after(output: &Output, folder: &Path) -> Result<Output> {
    let name = output.path().and_then(Path::file_name);
    let name = name.ok_or_else(|| usage("standard output has no name to give its PDB; name a file after --pdb"))?;
    Ok(Output::File(folder.join(name).with_extension("pdb").into()))
}
