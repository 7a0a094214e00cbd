//! A brief run of what `cargo xtask fuzz` runs for long.

use dxil_generate::{Case, Coverage, Plan};

fn check(plan: Plan, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        Case::new(seed, plan).check(&mut Coverage::default()).unwrap_or_else(|failure| panic!("{failure}"));
    }
}

#[test]
fn shaders_are_valid_and_well_defined() {
    for seed in 0..500 {
        assert_eq!(Case::new(seed, Plan::Single).check_shader(), Ok(()), "seed {seed}");
    }
}

#[test]
fn passes_keep_results() {
    check(Plan::Single, 0..500);
    check(Plan::Sequence, 500..2500);
    check(Plan::Pipeline, 2500..3000);
}

#[test]
fn every_pass_is_seen_to_fire() {
    const ENOUGH: u64 = 3;
    let fires = |pass| {
        let mut coverage = Coverage::default();
        (0..2000).any(|seed| {
            Case::ending_with(seed, pass).check(&mut coverage).unwrap_or_else(|failure| panic!("{failure}"));
            coverage.of(pass).changes >= ENOUGH
        })
    };
    let idle: Vec<_> = Case::passes().filter(|&pass| !fires(pass)).map(|pass| pass.name).collect();
    assert!(idle.is_empty(), "{idle:?} hardly ever changed a shader");
}

#[test]
fn a_pass_that_changes_results_is_blamed() {
    let harmful = *dxil_opt::PASSES.iter().find(|pass| pass.name == "hlsl-dxil-remove-discards").unwrap();
    let failure = (0..500).find_map(|seed| {
        let mut case = Case::new(seed, Plan::Pipeline);
        case.steps.insert(2, harmful.into());
        case.check(&mut Coverage::default()).err()
    });
    let failure = failure.expect("some shader discards a pixel");
    assert_eq!(failure.passes[2..], [harmful.name]);
    assert!(failure.before.contains("call void @dx.op.discard") && !failure.after.contains("call void @dx.op.discard"));
}
