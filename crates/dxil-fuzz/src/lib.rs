//! Damages input of every kind, and takes it as far as it gets: no input may cause a panic, a long run or a large
//! allocation.
//!
//! There is one [`Target`] for each reader. The seeded test of this crate tries each briefly, and the folder `fuzz`
//! hands them to libFuzzer.

mod damage;
mod fixtures;
mod pipelines;
mod readers;
mod records;
mod seeds;
mod shaders;
mod words;

use fastrand::Rng;

/// A reader, with all that follows it.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// What it reads.
    pub name: &'static str,
    /// Makes sound inputs of the project's fixtures.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Makes one change to an input, perhaps with a piece of a second.
    pub damage: fn(&[u8], &[u8], &mut Rng) -> Vec<u8>,
    /// Reads an input and uses it. `None` if it is refused at the door.
    pub run: fn(&[u8]) -> Option<()>,
}

/// Every target.
pub static TARGETS: [Target; 8] = [
    Target { name: "container", seeds: seeds::containers, damage: damage::container, run: readers::shader },
    Target { name: "pdb", seeds: seeds::pdbs, damage: damage::pdb, run: readers::pdb },
    Target {
        name: "root-signature",
        seeds: seeds::root_signatures,
        damage: damage::words,
        run: readers::root_signature,
    },
    Target { name: "bitcode", seeds: seeds::bitcode, damage: damage::bits, run: readers::shader },
    Target { name: "text", seeds: seeds::listings, damage: words::damage, run: readers::shader },
    Target { name: "options", seeds: seeds::options, damage: words::damage, run: readers::options },
    Target { name: "pipeline", seeds: pipelines::seeds, damage: words::damage, run: pipelines::run },
    Target { name: "records", seeds: records::seeds, damage: damage::container, run: records::run },
];

/// Dice that an input loads, so that it takes the same way each time.
fn dice(input: &[u8]) -> Rng {
    Rng::with_seed(input.iter().fold(0, |hash: u64, &byte| hash.wrapping_mul(31).wrapping_add(byte.into())))
}

/// Prints an error as the command would, since that too may go wrong.
fn accept<T>(outcome: Result<T, impl std::fmt::Display>) -> Option<T> {
    outcome.map_err(|error| assert!(!error.to_string().is_empty(), "a refusal gives no cause")).ok()
}
