//! Our validator's verdicts beside DXC's: on a corpus, on DXC's own tests, and on seeded mutations.

mod cpp_calls;
mod dxc_tests;
mod mutate_container;
mod mutate_module;
mod stricter;
mod tally;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use dxil::container::parts::Code;
use dxil::container::{Container, FourCC};
use fastrand::Rng;
use rayon::prelude::*;

use self::tally::Tally;
use crate::dxc::{Dxc, Worker};
use crate::samples::{self, Selection};

/// Larger shaders take DXC long, and have nothing that smaller ones lack.
const MAX_MUTATED_BYTES: usize = 48 << 10;

/// Compare our validator's verdicts with DXC's
#[derive(clap::Args)]
pub struct Verdicts {
    #[command(flatten)]
    selection: Selection,
    /// Also take the cases of the validation tests in this checkout of DXC
    #[arg(long, value_name = "DIR")]
    dxc_source: Option<PathBuf>,
    /// How many mutations of the valid shaders to try
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    mutations: u64,
    /// The number of the first mutation, which is all that decides it for a given corpus
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write each file on which the two differ to this folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

impl Verdicts {
    /// Fails if a verdict differs for a reason that `docs/validation.md` does not give.
    pub fn run(self) -> Result<()> {
        let corpus = Tally::new("corpus", self.keep.as_deref());
        let read = self.selection.containers()?.into_par_iter().map(|path| {
            let (name, bytes) = (samples::name(&path), samples::read(&path)?);
            let is_valid = Worker::with(|dxc| corpus.compare(&name, &bytes, dxc))?;
            Ok((is_valid && bytes.len() <= MAX_MUTATED_BYTES).then_some((name, bytes)))
        });
        let valid: Vec<_> = read.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let mut differences = corpus.print();

        if let Some(source) = &self.dxc_source {
            let tests = Tally::new("DXC's tests", self.keep.as_deref());
            dxc_tests::find(source)?.par_iter().try_for_each(|case| Worker::with(|dxc| case.run(&tests, dxc)))?;
            differences += tests.print();
        }

        if self.mutations != 0 {
            ensure!(!valid.is_empty(), "there is no valid shader to mutate");
            let mutants = Tally::new("mutations", self.keep.as_deref());
            (self.seed..self.seed + self.mutations).into_par_iter().try_for_each(|seed| {
                Worker::with(|dxc| {
                    let (description, bytes) = mutate(&valid, &mut Rng::with_seed(seed), dxc)?;
                    mutants.compare(&format!("{seed} {description}"), &bytes, dxc).map(drop)
                })
            })?;
            differences += mutants.print();
        }
        ensure!(differences == 0, "{differences} verdicts differ without a known reason");
        Ok(())
    }
}

/// One of the shaders with one change, and what that is.
fn mutate(shaders: &[(String, Vec<u8>)], random: &mut Rng, dxc: &mut Worker) -> Result<(String, Vec<u8>)> {
    let of_container = random.u8(..5) == 0;
    loop {
        let [(name, bytes), (_, donor)] = [(); 2].map(|()| &shaders[random.usize(..shaders.len())]);
        let mutant = match of_container {
            true => mutate_container::mutate(bytes, donor, random)?,
            false => with_mutated_module(bytes, random, dxc)?,
        };
        if let Some((change, mutant)) = mutant.filter(|(_, mutant)| mutant != bytes) {
            return Ok((format!("{name}: {change}"), mutant));
        }
    }
}

fn with_mutated_module(bytes: &[u8], random: &mut Rng, dxc: &mut Worker) -> Result<Option<(String, Vec<u8>)>> {
    let mut container = Container::parse(bytes)?;
    let (header, mut module) = (container.code(FourCC::DXIL)?.header, container.module(FourCC::DXIL)?);
    let original = dxil::bitcode::write(&module);
    let Some(change) = mutate_module::mutate(&mut module, random) else { return Ok(None) };
    let bitcode = dxil::bitcode::write(&module);
    if bitcode == original {
        return Ok(None);
    }
    // With parts made for it, a module is refused for its own faults or not at all.
    if random.u8(..4) != 0
        && let Ok(assembled) = dxc.assemble(&bitcode)
    {
        return Ok(Some((format!("{change}, assembled by DXC"), assembled)));
    }
    container.set(FourCC::DXIL, Code { header, bitcode: &bitcode }.to_bytes());
    Ok(Some((change, container.to_bytes()?)))
}
