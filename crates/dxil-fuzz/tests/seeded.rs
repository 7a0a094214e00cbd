//! A short, repeatable run of each target.

use dxil_fuzz::{TARGETS, Target};
use libtest_mimic::{Arguments, Failed, Trial};

const INPUTS: usize = 400;

fn main() {
    let trials = TARGETS.iter().map(|target| Trial::test(target.name, || survives(target)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn survives(target: &Target) -> Result<(), Failed> {
    let (seeds, mut random) = ((target.seeds)(), fastrand::Rng::with_seed(1));
    let mut accepted = 0;
    for _ in 0..INPUTS {
        let [seed, other] = [(); 2].map(|()| &seeds[random.usize(..seeds.len())]);
        accepted += usize::from((target.run)(&(target.damage)(seed, other, &mut random)).is_some());
    }
    // Damage that is always refused tests only the door, and damage that never is tests nothing.
    let is_mixed = (INPUTS / 20..INPUTS - INPUTS / 20).contains(&accepted);
    if is_mixed { Ok(()) } else { Err(format!("{accepted} of {INPUTS} damaged inputs were accepted").into()) }
}
