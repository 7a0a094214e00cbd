//! Hands the target of `dxil-fuzz` that the variable `READER` names to libFuzzer. See `docs/limits.md`.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use dxil_fuzz::{TARGETS, Target};
use fastrand::Rng;
use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let found = TARGETS.into_iter().find(|target| env::var("READER").is_ok_and(|name| name == target.name));
    found.unwrap_or_else(|| panic!("set READER to one of {:?}", TARGETS.map(|target| target.name)))
});

fuzz_target!(init: write_seeds().expect("the seeds cannot be written"), |input: &[u8]| {
    (TARGET.run)(input);
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    // Now and then, a change that respects no format.
    if seed.is_multiple_of(8) {
        return fuzzer_mutate(buffer, size, max_size);
    }
    let input = buffer[..size].to_vec();
    damage(&input, &input, &mut buffer[..max_size], seed)
});

fuzz_crossover!(|input: &[u8], other: &[u8], buffer: &mut [u8], seed: u32| { damage(input, other, buffer, seed) });

fn damage(input: &[u8], other: &[u8], buffer: &mut [u8], seed: u32) -> usize {
    let damaged = (TARGET.damage)(input, other, &mut Rng::with_seed(seed.into()));
    let size = damaged.len().min(buffer.len());
    buffer[..size].copy_from_slice(&damaged[..size]);
    size
}

fn write_seeds() -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(TARGET.name);
    fs::create_dir_all(&folder)?;
    (TARGET.seeds)()
        .iter()
        .enumerate()
        .try_for_each(|(number, seed)| fs::write(folder.join(format!("seed-{number}")), seed))
}
